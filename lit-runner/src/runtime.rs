//! What every stage of one run shares.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use relit_support::Stamp;

use crate::config::Config;
use crate::console::{Diagnostics, say};
use crate::error::{Error, Result};
use crate::interpreter::Host;
use crate::options::{Options, path_variable};
use crate::shell::Variables;
use crate::suite::Suite;
use crate::tools::{BuiltinTool, Toolbox};
use crate::warm::Warm;
use crate::{os, paths};

/// Tells a lit that a test starts which output folders its ancestors hold, since to wait for those would never end.
const LOCKED_ROOTS_VARIABLE: &str = "LIT_LOCKED_ROOTS";

pub struct Runtime {
    pub options: Options,
    pub diagnostics: Diagnostics,
    pub toolbox: Toolbox,
    /// The limit of each group, as the configs have set them.
    pub parallelism_groups: RefCell<BTreeMap<String, u32>>,
    /// A Python config may set these for the whole run.
    pub config_timeout: Cell<Option<f64>>,
    pub per_test_coverage: Cell<bool>,
    /// Whether a config has added to `lit_config.test_updaters`.
    pub has_test_updaters: Cell<bool>,
    /// Started when the first Python config is met.
    pub python: OnceCell<Host>,
    pub warm: Warm,
    forced_tools: Vec<String>,
    locked_roots: RefCell<Vec<PathBuf>>,
    scratch: tempfile::TempDir,
}

impl Runtime {
    pub fn new(options: Options, stamp: &Stamp, tools: &[BuiltinTool]) -> Result<Self> {
        let tools = if options.execution.no_builtin_tools { &[] } else { tools };
        let toolbox = Toolbox::new(stamp, tools).map_err(Error::system("find lit's own program"))?;
        let scratch = tempfile::Builder::new().prefix("lit-tmp-").permissions(Permissions::from_mode(0o700)).tempdir();
        Ok(Runtime {
            diagnostics: Diagnostics::new(options.display.level),
            forced_tools: toolbox.expand_names(&options.execution.forced_tools)?,
            toolbox,
            parallelism_groups: RefCell::default(),
            config_timeout: Cell::new(None),
            per_test_coverage: Cell::new(options.execution.per_test_coverage),
            has_test_updaters: Cell::new(false),
            python: OnceCell::new(),
            warm: Warm::default(),
            locked_roots: RefCell::new(
                std::env::var_os(LOCKED_ROOTS_VARIABLE)
                    .map(|list| std::env::split_paths(&list).collect())
                    .unwrap_or_default(),
            ),
            scratch: scratch.map_err(Error::system("create a temporary folder"))?,
            options,
        })
    }

    /// A folder that lasts as long as the run.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Settles where a suite's output goes. Its tests still run where its config says, beside their inputs.
    ///
    /// Bazel's sources are read-only, so there a suite that names no folder of its own gets one in Bazel's.
    pub fn place_output(&self, suite: &mut Suite) {
        let bazel = path_variable("TEST_TMPDIR").filter(|_| !suite.names_exec_root);
        if let Some(root) = self.options.execution.exec_root.clone().or(bazel) {
            suite.output_root = claim_folder(&paths::absolute(&root), suite);
            return;
        }
        let output = Some(suite.exec_root.join("Output")).filter(|folder| folder.exists());
        if suite.exec_root == suite.source_root && !os::may_write(output.as_ref().unwrap_or(&suite.exec_root)) {
            suite.output_root = self.scratch().join(suite.exec_root.strip_prefix("/").unwrap_or(&suite.exec_root));
            self.diagnostics.note(format_args!(
                "'{}' is read-only, so scratch files last only for this run; --exec-root DIR keeps them",
                suite.exec_root.display()
            ));
        }
    }

    pub fn forced_tools(&self, config: &Config) -> Vec<String> {
        [&self.forced_tools[..], &config.forced_tools].concat()
    }

    /// In seconds.
    pub fn timeout(&self, config: &Config) -> Option<f64> {
        self.options.execution.timeout.or(config.timeout).or(self.config_timeout.get()).filter(|&seconds| seconds > 0.0)
    }

    /// The variables that the run sets for every test, whatever the config says.
    pub fn imposed_variables(&self) -> Vec<(&'static str, OsString)> {
        let names: &[&str] =
            if std::env::var_os("LIT_PRESERVES_TMP").is_some() { &[] } else { &["TMPDIR", "TMP", "TEMP", "TEMPDIR"] };
        let locked = std::env::join_paths(self.locked_roots.borrow().iter()).unwrap_or_default();
        names.iter().map(|&name| (name, self.scratch().into())).chain([(LOCKED_ROOTS_VARIABLE, locked)]).collect()
    }

    /// The variables that the tests of `config` run with.
    pub fn environment<'a>(&self, config: &'a Config) -> io::Result<&'a Variables> {
        if let Some(environment) = config.complete_environment.get() {
            return Ok(environment);
        }
        let mut environment = config.environment.clone();
        environment.extend(self.imposed_variables().into_iter().map(|(name, value)| (name.into(), value)));
        let path = environment.get(OsStr::new("PATH")).cloned().unwrap_or_default();
        environment
            .insert("PATH".into(), self.toolbox.extend_search_path(&path, &self.forced_tools(config), self.scratch())?);
        Ok(config.complete_environment.get_or_init(|| environment))
    }

    /// Waits until no other run uses any of these output folders. The locks last as long as the files stay open.
    ///
    /// A folder that cannot be made or locked is passed over: its tests will say so if they need it.
    pub fn lock_output_folders<'a>(&self, roots: impl Iterator<Item = &'a Path>) -> Vec<File> {
        let real = |root: &Path| std::fs::create_dir_all(root).and_then(|()| root.canonicalize()).ok();
        // Every run takes its locks in the same order, so two cannot wait for each other.
        let roots: BTreeSet<PathBuf> = BTreeSet::from_iter(roots).into_iter().filter_map(real).collect();
        let mut locks = Vec::new();
        for root in roots {
            let Some(folder) = File::open(&root).ok().filter(|_| !self.locked_roots.borrow().contains(&root)) else {
                continue;
            };
            let is_busy = || matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock));
            if is_busy() {
                say(format_args!("lit: waiting for another run that uses '{}'", root.display()));
                while is_busy() && os::interruption().is_none() {
                    std::thread::sleep(std::time::Duration::from_millis(20));
                }
            }
            self.locked_roots.borrow_mut().push(root);
            locks.push(folder);
        }
        locks
    }
}

/// The suite's own folder in `root`. It has the suite's name, and a number if another suite of that name came first.
fn claim_folder(root: &Path, suite: &Suite) -> PathBuf {
    let name = if suite.name.is_empty() { "_".into() } else { suite.name.replace(['/', '.'], "_") };
    let config_file = suite.config_file.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let config_file = config_file.join(suite.config_file.file_name().unwrap_or_default());
    let is_ours = |folder: &PathBuf| {
        // A link is made in one step, so two runs cannot both get a folder.
        let claim = folder.join(".lit_config");
        if claim.is_symlink() && !claim.exists() {
            // The suite that it names is gone.
            _ = std::fs::remove_file(&claim);
        }
        _ = std::fs::create_dir_all(folder).and_then(|()| std::os::unix::fs::symlink(&config_file, &claim));
        claim.read_link().ok().is_none_or(|owner| owner == config_file)
    };
    let numbered = (2..).map(|number| root.join(format!("{name}.{number}")));
    [root.join(&name)].into_iter().chain(numbered).find(is_ours).expect("numbers do not run out")
}
