//! Suites and their tests.

use std::path::PathBuf;
use std::rc::Rc;

use crate::config::Config;
use crate::{names, paths};

pub struct Suite {
    pub name: String,
    pub config_file: PathBuf,
    pub source_root: PathBuf,
    /// Where tests run.
    pub exec_root: PathBuf,
    pub names_exec_root: bool,
    /// Where their scratch files and times go: `exec_root`, unless that is read-only or the run names another place.
    pub output_root: PathBuf,
    pub config: Rc<Config>,
    pub baseline: Option<PathBuf>,
    pub shows_areas: bool,
    /// Whether configs below the source root are passed over, because that tree belongs to another project.
    pub ignores_nested_configs: bool,
    /// A parameter that the suite needs and was not given.
    pub missing_param: Option<String>,
}

impl Suite {
    /// A suite with none of the settings that only `lit.toml` has.
    pub fn new(
        name: String,
        config_file: PathBuf,
        source_root: PathBuf,
        exec_root: Option<PathBuf>,
        config: Config,
    ) -> Self {
        let names_exec_root = exec_root.is_some();
        let exec_root = exec_root.unwrap_or_else(|| config_file.parent().unwrap_or(&config_file).to_owned());
        let config = Rc::new(config);
        Suite {
            name: names::show(&name).into_owned(),
            names_exec_root,
            config_file,
            source_root,
            output_root: exec_root.clone(),
            exec_root,
            config,
            baseline: None,
            shows_areas: false,
            ignores_nested_configs: false,
            missing_param: None,
        }
    }

    pub fn source_path(&self, path: &str) -> PathBuf {
        paths::join(&self.source_root, names::decode(path).as_ref())
    }

    pub fn exec_path(&self, path: &str) -> PathBuf {
        paths::join(&self.exec_root, names::decode(path).as_ref())
    }
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Expectation {
    /// What the test's `XFAIL:` lines say.
    #[default]
    AsWritten,
    Failure,
    Success,
}

#[derive(Clone)]
pub struct Test {
    pub suite: Rc<Suite>,
    pub config: Rc<Config>,
    /// From the suite's root, as [`names::encode`] gives it.
    pub path: String,
    /// A line of the only `// -----` chunk to run.
    pub chunk_line: Option<u32>,
    pub expectation: Expectation,
    /// Present if a Python format found this test, and will run it.
    pub python: Option<Box<PythonTest>>,
}

#[derive(Clone)]
pub struct PythonTest {
    pub id: u64,
    pub parallelism_group: Option<String>,
    /// If it is a batch, as of GoogleTest, the tests that it stands for.
    pub cases: Vec<Case>,
}

#[derive(Clone)]
pub struct Case {
    /// From the suite's root.
    pub path: String,
    pub is_selected: bool,
    pub expectation: Expectation,
}

pub fn full_name(suite: &str, path: &str) -> String {
    format!("{suite} :: {}", names::show(path))
}

impl Test {
    pub fn new(suite: &Rc<Suite>, config: &Rc<Config>, path: String) -> Self {
        Test {
            suite: suite.clone(),
            config: config.clone(),
            path,
            chunk_line: None,
            expectation: <_>::default(),
            python: None,
        }
    }

    pub fn name(&self) -> String {
        full_name(&self.suite.name, &self.path)
    }

    pub fn cases(&self) -> &[Case] {
        self.python.as_ref().map_or(&[], |python| &python.cases)
    }

    pub fn cases_mut(&mut self) -> &mut [Case] {
        self.python.as_mut().map_or(&mut [], |python| &mut python.cases)
    }

    pub fn source_path(&self) -> PathBuf {
        self.suite.source_path(&self.path)
    }

    /// The folder that the test runs in, and the path that its scratch files start with.
    pub fn exec_paths(&self) -> (PathBuf, PathBuf) {
        let (folder, name) = self.path.rsplit_once('/').unwrap_or(("", &self.path));
        let (cwd, output) =
            (self.suite.exec_path(folder), paths::join(&self.suite.output_root, names::decode(folder).as_ref()));
        let temp_base = output.join("Output").join(names::decode(name));
        // A folder that does not exist holds no inputs, and is not made where the output is not to go.
        (if cwd == output || cwd.is_dir() { cwd } else { output }, temp_base)
    }

    pub fn parallelism_group(&self) -> Option<&str> {
        self.python.as_ref().map_or(&self.config.parallelism_group, |python| &python.parallelism_group).as_deref()
    }
}
