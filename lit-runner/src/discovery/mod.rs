//! Finds the suite that each input belongs to, and the tests in it.

mod toml;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::{DirEntry, WalkDir};

use crate::config::{Config, TestFormat};
use crate::error::{Error, OrCannot, Result};
use crate::runtime::Runtime;
use crate::suite::{Suite, Test};
use crate::{names, os, paths, python};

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
        nested: HashSet::new(),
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
fn split_line_number(input: &Path) -> Option<(PathBuf, u32)> {
    let text = names::encode(input);
    let (file, line) = text.rsplit_once(':')?;
    Some((names::decode(file).into_owned().into(), line.parse().ok()?)).filter(|_| !input.exists())
}

/// Whether a link to a folder leads to one that holds the link, by way of other links too.
fn leads_back_up(link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return false };
    link.ancestors().skip(1).any(|folder| folder.canonicalize().is_ok_and(|folder| folder.starts_with(&target)))
}

/// A folder's files in any order, and then its folders by name.
fn search_order(a: &DirEntry, b: &DirEntry) -> std::cmp::Ordering {
    fn key(entry: &DirEntry) -> Option<&Path> {
        (!entry.file_type().is_file()).then(|| entry.path())
    }
    key(a).map(Path::as_os_str).cmp(&key(b).map(Path::as_os_str))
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
    /// The suites that were met within others, and searched.
    nested: HashSet<*const Suite>,
    found: Discovered,
}

impl Search<'_> {
    fn input(&mut self, input: &Path) -> Result<()> {
        let (file, chunk_line) =
            split_line_number(input).map_or((input.to_owned(), None), |(file, line)| (file, Some(line)));
        let absolute = paths::absolute(&file);
        let before = self.found.tests.len();
        let mut owner = None;
        for folder in absolute.ancestors() {
            if let Some(suite) = self.suite_in(folder)? {
                owner = Some((suite, names::encode(absolute.strip_prefix(folder).unwrap_or(&absolute))));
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
                self.found.scopes.push((suite, path));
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
    fn improvised_suite(&self, input: &Path) -> (Rc<Suite>, String) {
        let (root, name) =
            if input.is_dir() { (input, None) } else { (input.parent().unwrap_or(input), input.file_name()) };
        let config = Config {
            suffixes: [".test", ".mlir", ".ll"].map(String::from).into(),
            excludes: vec!["Inputs".into()],
            standalone_tests: name.is_some(),
            ..Config::initial(&self.runtime.options)
        };
        (
            Rc::new(Suite::new(String::new(), root.into(), root.into(), Some(root.into()), config)),
            names::encode(name.unwrap_or_default()),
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
            self.runtime.place_output(&mut suite);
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
            return self.walk(suite, path);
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

    fn walk(&mut self, suite: &Rc<Suite>, start: &str) -> Result<()> {
        let Some(config) = self.enter(suite, start)? else { return Ok(()) };
        let root = suite.source_path(start);
        // The path and the config of each folder on the way to the present entry.
        let mut open = vec![(start.to_owned(), config)];
        let mut walk = WalkDir::new(&root).min_depth(1).follow_links(true).sort_by(search_order).into_iter();
        while let Some(entry) = walk.next() {
            let (depth, is_folder, is_link, file) = match entry {
                Ok(entry) => (entry.depth(), entry.file_type().is_dir(), entry.path_is_symlink(), entry.into_path()),
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => match error.path().unwrap_or(&root).to_owned() {
                    // A test whose link leads nowhere must not vanish.
                    file if file.is_symlink() && !file.exists() => (error.depth(), false, true, file),
                    file => return Ok(Err(error.into_io_error().expect("it is no loop")).or_cannot("list", file)?),
                },
            };
            open.truncate(depth);
            let (folder, config) = &open[depth - 1];
            let name = names::encode(file.file_name().unwrap_or_default());
            if !is_folder {
                if matches!(config.format, TestFormat::Shell(_)) && config.is_test_file(&name) {
                    self.found.tests.push(Test::new(suite, config, child_path(folder, &name)));
                }
                continue;
            }
            let path = child_path(folder, &name);
            let is_passed_over = NEVER_SEARCHED.contains(&name.as_str())
                || config.excludes(&name)
                || (is_link && leads_back_up(&file))
                || self.search_nested_suite(suite, &path)?;
            match if is_passed_over { None } else { self.enter(suite, &path)? } {
                Some(config) => open.push((path, config)),
                None => walk.skip_current_dir(),
            }
        }
        Ok(())
    }

    /// The config of a folder, if its files are to be searched. Adds the tests that a Python format finds there.
    fn enter(&mut self, suite: &Rc<Suite>, path: &str) -> Result<Option<Rc<Config>>> {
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
            return Ok(None);
        }
        if config.format == TestFormat::Python {
            self.found.tests.extend(python::list_tests(suite, &config, path, true, self.runtime)?);
        }
        self.found.folders.push(suite.source_path(path));
        Ok(Some(config))
    }

    /// Searches the suite whose config is in a folder of `suite`. Returns whether there is one.
    fn search_nested_suite(&mut self, suite: &Rc<Suite>, path: &str) -> Result<bool> {
        if suite.ignores_nested_configs {
            return Ok(false);
        }
        let nested = match self.suite_in(&suite.exec_path(path))? {
            None => self.suite_in(&suite.source_path(path))?,
            built => built,
        };
        let Some(nested) = nested else { return Ok(false) };
        // The suite meets itself where its build folder lies within the sources.
        if !Rc::ptr_eq(&nested, suite) && nested.missing_param.is_none() && self.nested.insert(Rc::as_ptr(&nested)) {
            let before = self.found.tests.len();
            self.found.scopes.push((nested.clone(), String::new()));
            self.search(&nested, "")?;
            if self.found.tests.len() == before {
                self.runtime.diagnostics.warning(format_args!("test suite '{}' contained no tests", nested.name));
            }
        }
        Ok(true)
    }
}

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "toml")
}
