//! Suites and their tests.

use std::path::PathBuf;
use std::rc::Rc;

use crate::config::Config;
use crate::paths;

pub struct Suite {
    pub name: String,
    pub config_file: PathBuf,
    pub source_root: PathBuf,
    /// Where tests run.
    pub exec_root: PathBuf,
    /// Where their scratch files and times go: `exec_root`, unless that is read-only.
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
    pub fn new(name: String, config_file: PathBuf, source_root: PathBuf, exec_root: PathBuf, config: Config) -> Self {
        let config = Rc::new(config);
        Suite {
            name,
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
        paths::join(&self.source_root, path.as_ref())
    }

    pub fn exec_path(&self, path: &str) -> PathBuf {
        paths::join(&self.exec_root, path.as_ref())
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
    /// From the suite's root.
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
        format!("{} :: {}", self.suite.name, self.path)
    }

    pub fn source_path(&self) -> PathBuf {
        self.suite.source_path(&self.path)
    }

    /// The folder that the test runs in, and the path that its scratch files start with.
    pub fn exec_paths(&self) -> (PathBuf, PathBuf) {
        let (folder, name) = self.path.rsplit_once('/').unwrap_or(("", &self.path));
        (self.suite.exec_path(folder), self.suite.output_root.join(folder).join("Output").join(name))
    }

    pub fn parallelism_group(&self) -> Option<&str> {
        self.python.as_ref().map_or(&self.config.parallelism_group, |python| &python.parallelism_group).as_deref()
    }
}
