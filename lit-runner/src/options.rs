//! What the user asked for, settled into plain values. `cli` fills them in.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::console::Level;
use crate::outcome::Code;

/// The release of LLVM's lit whose behaviour this one has.
pub const LLVM_VERSION: [u32; 3] = [22, 1, 8];

pub struct Options {
    pub inputs: Vec<PathBuf>,
    /// The files that `@FILE` arguments named.
    pub argument_files: Vec<PathBuf>,
    pub params: BTreeMap<String, String>,
    pub config_prefix: String,
    pub python: Option<PathBuf>,
    /// Standard input is a socket to the Python process that started lit.
    pub python_on_stdin: bool,
    pub debug: bool,
    pub display: Display,
    pub reports: Reports,
    pub selection: Selection,
    pub execution: Execution,
    pub listing: Listing,
    pub update_tests: bool,
    pub add_checks: bool,
    pub dry_run: bool,
    pub lint: bool,
    pub fix: bool,
    pub mutation: Option<Mutation>,
    pub triage: Option<Triage>,
    pub watch: bool,
    /// In a round of `--watch`, the file with its state.
    pub watch_round: Option<PathBuf>,
}

/// What to find out about each test once it has run.
#[derive(Clone, Copy, PartialEq)]
pub enum Triage {
    Reduce,
    Bisect,
}

pub struct Mutation {
    pub seed: u64,
    /// The least share of mutants, in percent, that the tests must catch.
    pub threshold: Option<f64>,
}

pub struct Display {
    pub is_terminal: bool,
    pub color: bool,
    pub test_output: Which,
    pub results: Which,
    pub level: Level,
    pub terse: bool,
    pub progress: bool,
    pub explain: bool,
    pub github: bool,
    pub relative_paths: bool,
    /// The codes whose tests the summary lists, beside the failures.
    pub listed_codes: Vec<Code>,
    pub areas: bool,
    pub times: bool,
}

/// Which tests something is printed for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Which {
    Off,
    Failed,
    All,
}

pub struct Reports {
    pub files: Vec<ReportFile>,
    pub failures_only: bool,
    /// The inputs are the reports of shards, to be joined.
    pub merge: bool,
    pub baseline: BaselineChoice,
    pub write_baseline: Option<PathBuf>,
    pub ignore_failures: bool,
}

pub struct ReportFile {
    pub format: Format,
    pub path: PathBuf,
    /// The report goes beside `path`, under a name that no file has yet.
    pub is_unique: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    JUnit,
    Html,
    ResultDb,
    TimeTrace,
}

#[derive(PartialEq)]
pub enum BaselineChoice {
    /// Those that the suites name.
    Configured,
    Named(PathBuf),
    Off,
}

pub struct Selection {
    pub filter: Option<String>,
    pub filter_out: Option<String>,
    pub only_failed: bool,
    pub allow_empty: bool,
    pub max_tests: Option<usize>,
    pub order: Order,
    pub xfail: Vec<String>,
    pub xfail_not: Vec<String>,
    pub exclude_xfail: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Lexical,
    Random,
    Smart,
}

#[derive(Clone, Copy)]
pub struct Shard {
    /// Counts from 1.
    pub number: u64,
    pub count: u64,
}

pub struct Execution {
    /// `None` for one on each core.
    pub workers: Option<usize>,
    /// Folders in front of the tests' `PATH`.
    pub path: Vec<PathBuf>,
    pub forced_tools: Vec<String>,
    pub no_builtin_tools: bool,
    /// The programs to start warm beside those built on LLVM. `None` to start all cold.
    pub warm_start: Option<Vec<String>>,
    pub exec_root: Option<PathBuf>,
    /// In seconds. 0 lifts the limits of the configs too.
    pub timeout: Option<f64>,
    pub retries: Option<u32>,
    /// How often each test runs.
    pub repeat: u64,
    pub max_failures: Option<u64>,
    pub max_time: Option<Duration>,
    pub no_execute: bool,
    pub per_test_coverage: bool,
    pub records_times: bool,
    pub gtest_sharding: bool,
    pub valgrind: Valgrind,
}

pub struct Valgrind {
    pub is_on: bool,
    pub checks_leaks: bool,
    pub args: Vec<String>,
}

/// What to list in place of a run.
#[derive(Default, PartialEq)]
pub struct Listing {
    pub suites: bool,
    pub tests: bool,
    pub used_features: bool,
}

/// A variable of lit's own environment, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn path_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Execution {
    pub fn worker_count(&self) -> usize {
        self.workers.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Options {
    pub fn edits_tests(&self) -> bool {
        self.update_tests || self.add_checks
    }

    /// Whether anything will show the output of a test that did not fail.
    pub fn wants_all_output(&self) -> bool {
        self.display.test_output == Which::All || self.reports.has(Format::Json) || self.reports.has(Format::ResultDb)
    }
}

impl Reports {
    pub fn has(&self, format: Format) -> bool {
        self.files.iter().any(|file| file.format == format)
    }
}

impl Valgrind {
    /// The command to put in front of a test. Empty without `--vg`.
    pub fn launcher(&self) -> Vec<String> {
        if !self.is_on {
            return Vec::new();
        }
        let fixed = "valgrind -q --run-libc-freeres=no --tool=memcheck --trace-children=yes --error-exitcode=123";
        let leaks = if self.checks_leaks { "--leak-check=full" } else { "--leak-check=no" };
        fixed.split(' ').chain([leaks]).map(String::from).chain(self.args.iter().cloned()).collect()
    }
}
