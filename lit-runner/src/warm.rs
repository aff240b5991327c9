//! Warm start as lit uses it: which commands may have one, and what is owed to a test that fails after one.
//!
//! `relit-warm-start` keeps the parents, and judges whether a program can be forked.

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::SystemTime;

pub use relit_warm_start::Launch;
use relit_warm_start::{Settings, WarmStart};

use crate::console::say;
use crate::os::{self, Pid, SharedNote};
use crate::paths;

/// The variables that lit itself sets anew for each test.
const PER_TEST_VARIABLES: &[&str] = &["LIT_CURRENT_TESTCASE", "PWD"];
/// How a command says that it cannot write a program that is running.
const BUSY_PROGRAM: &str = "Text file busy";

/// Paths of programs, which the runner and its workers can all read.
#[derive(Clone, Copy)]
pub struct Programs(SharedNote);

impl Programs {
    pub fn new() -> io::Result<Self> {
        SharedNote::new().map(Programs)
    }

    pub fn list(self) -> Vec<String> {
        self.0.get().lines().map(String::from).collect()
    }

    pub fn clear(self) {
        self.0.set("");
    }

    fn contains(self, program: &str) -> bool {
        self.0.get().lines().any(|listed| listed == program)
    }

    fn add(self, program: &str) {
        if !self.contains(program) {
            self.0.set(&format!("{}{program}\n", self.0.get()));
        }
    }
}

struct Enabled {
    parents: RefCell<WarmStart>,
    /// The programs of tests that had another result when they ran again cold.
    distrusted: Programs,
    /// By the clock that files are stamped with, which lags the system's.
    began: SystemTime,
}

/// Until it is enabled, every program starts cold.
#[derive(Default)]
pub struct Warm {
    enabled: OnceCell<Enabled>,
    /// While a worker runs a test that may start programs warm: those that it has.
    started: Cell<Option<Programs>>,
}

impl Warm {
    /// For the runner to call before it forks `workers`. `scratch` is a folder that was made for this run.
    pub fn enable(&self, workers: usize, tests: usize, scratch: &Path, says_why_not: bool) -> io::Result<()> {
        let say_why =
            |program: &Path, reason: &str| say(format_args!("lit: '{}' starts cold: {reason}", program.display()));
        let on_refusal = if says_why_not { say_why } else { |_: &Path, _: &str| {} };
        if let Some(parents) =
            WarmStart::new(Settings { workers, tests, per_test_variables: PER_TEST_VARIABLES, on_refusal })
        {
            let began = scratch.metadata()?.modified()?;
            _ = self.enabled.set(Enabled { parents: parents.into(), distrusted: Programs::new()?, began });
        }
        Ok(())
    }

    /// The programs that the next test starts warm go in `started`. Without that, it starts all of them cold.
    pub fn begin_test(&self, started: Option<Programs>) {
        self.started.set(started);
        self.enabled.get().inspect(|enabled| enabled.parents.borrow_mut().begin_test());
    }

    /// The child process that runs the command, unless it must start cold.
    pub fn start(&self, launch: &Launch) -> Option<Pid> {
        let (enabled, started, program) = (self.enabled.get()?, self.started.get()?, launch.program.to_string_lossy());
        if enabled.distrusted.contains(&program) {
            return None;
        }
        // The test's time may run out while a parent is starting. Then too it gets a cold attempt.
        let before = started.0.get();
        started.add(&program);
        let child = enabled.parents.borrow_mut().start(launch).and_then(Pid::from_raw);
        if child.is_none() && os::interruption().is_none() {
            started.0.set(&before);
        }
        child
    }

    /// Whether this test will run again if it does not pass.
    pub fn was_used(&self) -> bool {
        self.started.get().is_some_and(|started| !started.list().is_empty())
    }

    /// A test may have failed to overwrite a program only because a parent is running it. Then it too must run again.
    pub fn note_failure(&self, output: &str) {
        if let (Some(enabled), Some(started), true) =
            (self.enabled.get(), self.started.get(), output.contains(BUSY_PROGRAM))
        {
            enabled
                .parents
                .borrow_mut()
                .end_parents()
                .iter()
                .for_each(|program| started.add(&program.to_string_lossy()));
        }
    }

    /// Removes the `%t` files that a test has made in this run, so that they do not decide its next attempt.
    pub fn undo_attempt(&self, temp_base: &Path) {
        let (Some(enabled), Some(folder)) = (self.enabled.get(), temp_base.parent()) else { return };
        let prefix = paths::with_suffix(temp_base, ".tmp");
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            if path.as_os_str().as_bytes().starts_with(prefix.as_os_str().as_bytes())
                && entry.metadata().and_then(|file| file.created()).is_ok_and(|created| created >= enabled.began)
            {
                _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
            }
        }
    }

    /// From now on every worker starts these cold.
    pub fn distrust(&self, programs: &[String]) {
        self.enabled.get().inspect(|enabled| programs.iter().for_each(|program| enabled.distrusted.add(program)));
    }
}
