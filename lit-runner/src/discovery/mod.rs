//! Finds the suite that each input belongs to, and the tests in it.

mod toml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::config::{Config, TestFormat};
use crate::error::{Error, OrCannot, Result};
use crate::runtime::Runtime;
use crate::suite::{Suite, Test};
use crate::{os, paths, python};

const SUITE_CONFIGS: [&str; 5] = ["site.cfg.py", "site.cfg", "toml", "cfg.py", "cfg"];
const LOCAL_CONFIGS: [&str; 3] = ["local.toml", "local.cfg.py", "local.cfg"];
const NEVER_SEARCHED: [&str; 3] = ["Output", ".svn", ".git"];

#[derive(Default)]
pub struct Discovered {
    /// Sorted by name, each once.
    pub tests: Vec<Test>,
    /// What was searched: a suite, and a path in it that is empty for the whole.
    pub scopes: Vec<(Rc<Suite>, String)>,
    pub config_files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

pub fn discover(runtime: &Runtime) -> Result<Discovered> {
    let mut search = Search {
        runtime,
        prefix: runtime.options.config_prefix.clone(),
        suites: HashMap::new(),
        configs: HashMap::new(),
        open_folders: Vec::new(),
        found: Discovered::default(),
    };
    for input in &runtime.options.inputs {
        search.input(input)?;
    }
    let mut found = search.found;
    found.tests.sort_by(|a, b| sort_key(a).cmp(&sort_key(b)));
    // The whole file sorts before its chunks, which would share its scratch files.
    found.tests.dedup_by(|later, kept| {
        let same = Rc::ptr_eq(&later.suite, &kept.suite) && later.path == kept.path;
        if same && later.chunk_line != kept.chunk_line {
            kept.chunk_line = None;
        }
        same
    });
    Ok(found)
}

fn sort_key(test: &Test) -> (&str, &str, &Path) {
    (&test.suite.name, &test.path, &test.suite.config_file)
}

/// The file and the line of an input such as `a.mlir:12`.
fn split_line_number(input: &Path) -> Option<(&Path, u32)> {
    let (file, line) = input.to_str()?.rsplit_once(':')?;
    Some((Path::new(file), line.parse().ok()?)).filter(|_| !input.exists())
}

fn child_path(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

struct Search<'a> {
    runtime: &'a Runtime,
    prefix: String,
    /// For each folder that was asked about, the suite whose config is in it.
    suites: HashMap<PathBuf, Option<Rc<Suite>>>,
    configs: HashMap<(*const Suite, String), Rc<Config>>,
    /// The folders that are being searched, to notice a link that leads back to one.
    open_folders: Vec<(u64, u64)>,
    found: Discovered,
}

impl Search<'_> {
    fn input(&mut self, input: &Path) -> Result<()> {
        let (file, chunk_line) = split_line_number(input).map_or((input, None), |(file, line)| (file, Some(line)));
        let absolute = paths::absolute(file);
        let before = self.found.tests.len();
        let mut owner = None;
        for folder in absolute.ancestors() {
            if let Some(suite) = self.suite_in(folder)? {
                owner = Some((suite, absolute.strip_prefix(folder).unwrap_or(&absolute).to_string_lossy()));
                break;
            }
        }
        if owner.is_none() && self.runtime.options.lint {
            owner = Some(self.improvised_suite(&absolute));
        }
        match owner {
            Some((suite, path)) => {
                if let Some(name) = &suite.missing_param {
                    return Err(Error::MissingParam { suite: suite.name.clone(), name: name.clone() });
                }
                self.search(&suite, &path)?;
                self.found.scopes.push((suite, path.into_owned()));
            }
            None => self.runtime.diagnostics.warning(format_args!(
                "unable to find test suite for '{}': no {1}.toml or {1}.cfg.py is in its folder or above",
                input.display(),
                self.prefix
            )),
        }
        self.found.folders.extend(absolute.parent().map(Path::to_owned));
        if self.found.tests.len() == before {
            self.runtime.diagnostics.warning(format_args!("input '{}' contained no tests", input.display()));
        }
        if chunk_line.is_some() {
            match &mut self.found.tests[before..] {
                [] => {}
                [test] if test.python.is_none() => test.chunk_line = chunk_line,
                _ => {
                    return Err(Error::Usage(format!(
                        "'{}': a line number needs one file with RUN lines",
                        input.display()
                    )));
                }
            }
        }
        Ok(())
    }

    /// Lint runs nothing, so it can do without a config.
    fn improvised_suite<'p>(&self, input: &'p Path) -> (Rc<Suite>, std::borrow::Cow<'p, str>) {
        let (root, name) =
            if input.is_dir() { (input, None) } else { (input.parent().unwrap_or(input), input.file_name()) };
        let config = Config {
            suffixes: [".test", ".mlir", ".ll"].map(String::from).into(),
            excludes: vec!["Inputs".into()],
            standalone_tests: name.is_some(),
            ..Config::initial(&self.runtime.options)
        };
        (
            Rc::new(Suite::new(String::new(), root.into(), root.into(), root.into(), config)),
            name.unwrap_or_default().to_string_lossy(),
        )
    }

    fn config_in(&mut self, folder: &Path, kinds: &[&str]) -> Option<PathBuf> {
        let file =
            kinds.iter().map(|kind| folder.join(format!("{}.{kind}", self.prefix))).find(|file| file.exists())?;
        if self.runtime.options.debug {
            self.runtime.diagnostics.note(format_args!("loading config '{}'", file.display()));
        }
        Some(self.found.config_files.push_mut(file).clone())
    }

    fn suite_in(&mut self, folder: &Path) -> Result<Option<Rc<Suite>>> {
        if let Some(known) = self.suites.get(folder) {
            return Ok(known.clone());
        }
        let suite = match self.config_in(folder, &SUITE_CONFIGS) {
            Some(file) if is_toml(&file) => Some(toml::load_suite(&file, self.runtime)?),
            Some(file) => Some(python::load_suite(&file, self.runtime)?),
            None => None,
        };
        let suite = suite.map(|mut suite| {
            self.runtime.make_room_for_output(&mut suite);
            Rc::new(suite)
        });
        self.suites.insert(folder.to_owned(), suite.clone());
        Ok(suite)
    }

    fn local_config(&mut self, suite: &Rc<Suite>, folder: &str) -> Result<Rc<Config>> {
        let key = (Rc::as_ptr(suite), folder.to_owned());
        if let Some(known) = self.configs.get(&key) {
            return Ok(known.clone());
        }
        let parent = match folder {
            "" => suite.config.clone(),
            _ => self.local_config(suite, folder.rsplit_once('/').unwrap_or_default().0)?,
        };
        let file = if suite.ignores_nested_configs {
            None
        } else {
            self.config_in(&suite.source_path(folder), &LOCAL_CONFIGS)
        };
        let config = match (file, parent.python_id) {
            (None, _) => parent,
            (Some(file), None) if is_toml(&file) => Rc::new(toml::load_local(&file, &parent, self.runtime)?),
            (Some(file), Some(id)) if !is_toml(&file) => Rc::new(python::load_local(&file, id, self.runtime)?),
            (Some(file), _) => {
                let suites = suite.config_file.display();
                let problem = format!("a folder's config must be in the language of its suite's, '{suites}'");
                return Err(Error::invalid(&file, None, problem));
            }
        };
        self.configs.insert(key, config.clone());
        Ok(config)
    }

    fn search(&mut self, suite: &Rc<Suite>, path: &str) -> Result<()> {
        let Ok(metadata) = suite.source_path(path).metadata() else { return Ok(()) };
        if metadata.is_dir() {
            use std::os::unix::fs::MetadataExt;
            let identity = (metadata.dev(), metadata.ino());
            if !self.open_folders.contains(&identity) {
                self.open_folders.push(identity);
                self.search_folder(suite, path)?;
                self.open_folders.pop();
            }
            return Ok(());
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let config = self.local_config(suite, folder)?;
        if config.format == TestFormat::Python {
            self.found.tests.extend(python::list_tests(suite, &config, path, false, self.runtime)?);
        } else if config.format == TestFormat::None || config.standalone_tests || config.is_test_file(name) {
            self.found.tests.push(Test::new(suite, &config, path.to_owned()));
        }
        Ok(())
    }

    fn search_folder(&mut self, suite: &Rc<Suite>, path: &str) -> Result<()> {
        if os::interruption().is_some() {
            return Err(Error::Interrupted);
        }
        let config = self.local_config(suite, path)?;
        if config.standalone_tests {
            if !config.suffixes.is_empty() || !config.excludes.is_empty() {
                self.runtime
                    .diagnostics
                    .warning("standalone_tests set in LIT config but suffixes or excludes are also set");
            }
            return Ok(());
        }
        if config.format == TestFormat::Python {
            self.found.tests.extend(python::list_tests(suite, &config, path, true, self.runtime)?);
        }
        let source = suite.source_path(path);
        let mut folders = Vec::new();
        for entry in source.read_dir().or_cannot("list", &source)? {
            let entry = entry.or_cannot("list", &source)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())) {
                folders.push(name);
            } else if matches!(config.format, TestFormat::Shell(_)) && config.is_test_file(&name) {
                self.found.tests.push(Test::new(suite, &config, child_path(path, &name)));
            }
        }
        folders.retain(|name| !NEVER_SEARCHED.contains(&name.as_str()) && !config.excludes(name));
        folders.sort();
        self.found.folders.push(source);
        folders.iter().try_for_each(|name| self.search_subfolder(suite, &child_path(path, name)))
    }

    fn search_subfolder(&mut self, suite: &Rc<Suite>, path: &str) -> Result<()> {
        let nested = match suite.ignores_nested_configs {
            true => None,
            false => match self.suite_in(&suite.exec_path(path))? {
                None => self.suite_in(&suite.source_path(path))?,
                built => built,
            },
        };
        match nested {
            None => self.search(suite, path)?,
            // The build folder lies within the sources.
            Some(nested) if Rc::ptr_eq(&nested, suite) || nested.missing_param.is_some() => {}
            Some(nested) => {
                let before = self.found.tests.len();
                // A suite's sources may be its parent's own folder, which is no loop.
                let outer = std::mem::take(&mut self.open_folders);
                let is_new = !self.found.scopes.iter().any(|(seen, path)| Rc::ptr_eq(seen, &nested) && path.is_empty());
                if is_new {
                    self.found.scopes.push((nested.clone(), String::new()));
                    self.search(&nested, "")?;
                }
                self.open_folders = outer;
                if is_new && self.found.tests.len() == before {
                    self.runtime.diagnostics.warning(format_args!("test suite '{}' contained no tests", nested.name));
                }
            }
        }
        Ok(())
    }
}

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "toml")
}
