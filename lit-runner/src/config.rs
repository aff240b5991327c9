//! The settings of a folder of tests, whichever kind of file they came from.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;

use crate::options::Options;
use crate::script::Substitution;
use crate::script::condition::Features;
use crate::shell::{Dialect, Variables};

/// The variables that tests get from lit's own environment. All others are withheld, as in LLVM's lit.
const PASSED_VARIABLES: &str = "ADB ADB_SERVER_SOCKET ANDROID_SERIAL ASAN_OPTIONS ASAN_SYMBOLIZER_PATH AVRLIT_BOARD \
    AVRLIT_PORT CLANG CLANG_TOOLCHAIN_PROGRAM_TIMEOUT DFLTCC FILECHECK_OPTS GTEST_FILTER HOME HWASAN_OPTIONS \
    HWASAN_SYMBOLIZER_PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH LLDB LLVM_PROFILE_FILE LLVM_SYMBOLIZER_PATH \
    LSAN_OPTIONS LSAN_SYMBOLIZER_PATH MSAN_OPTIONS MSAN_SYMBOLIZER_PATH QEMU_CPU QEMU_LD_PREFIX RTSAN_OPTIONS \
    SANITIZER_IGNORE_CVE_2016_2143 SOURCE_DATE_EPOCH SSH_AUTH_SOCK SYSTEMROOT TEMP TEMPDIR TERM TMP TMPDIR TSAN_OPTIONS \
    TSAN_SYMBOLIZER_PATH UBSAN_OPTIONS UBSAN_SYMBOLIZER_PATH";
/// By these a tool that Bazel built finds its files.
const RUNFILES_VARIABLES: &str = "JAVA_RUNFILES PYTHON_RUNFILES RUNFILES_DIR RUNFILES_MANIFEST_FILE RUNFILES_MANIFEST_ONLY TEST_SRCDIR TEST_WORKSPACE";

/// Who finds and runs the tests of a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum TestFormat {
    /// Nobody: the config names no format.
    None,
    /// Files with `RUN:` lines.
    Shell(Dialect),
    /// An object in the Python process.
    Python,
}

#[derive(Clone)]
pub struct Config {
    pub format: TestFormat,
    pub suffixes: Vec<String>,
    pub excludes: Vec<String>,
    /// Whether a file is a test only when it is named on the command line.
    pub standalone_tests: bool,
    pub environment: Variables,
    /// `environment` with what the run adds to it, once a test has needed that.
    pub complete_environment: OnceCell<Variables>,
    pub substitutions: Vec<Rc<Substitution>>,
    pub recursion_limit: Option<u32>,
    /// Commands that run before each test's own.
    pub preamble: Vec<String>,
    pub pipefail: bool,
    pub features: Features,
    /// If not empty, a test runs only if it requires one of these.
    pub limit_to_features: Features,
    /// Conditions that every test here has, as if in `REQUIRES:`.
    pub requires: Vec<String>,
    pub unsupported: bool,
    pub retries: u32,
    /// In seconds.
    pub timeout: Option<f64>,
    pub parallelism_group: Option<String>,
    pub forced_tools: Vec<String>,
    pub strict_tools: bool,
    /// The programs to start warm beside those built on LLVM. `None` to start all cold.
    pub warm_start: Option<Vec<String>>,
    /// The config's number in the Python process, if it came from there.
    pub python_id: Option<u64>,
}

impl Config {
    /// What a suite's config starts from.
    pub fn initial(options: &Options) -> Self {
        let passed = |name: &str| Some((name.into(), std::env::var_os(name).filter(|value| !value.is_empty())?));
        let mut environment: Variables =
            PASSED_VARIABLES.split(' ').chain(RUNFILES_VARIABLES.split(' ')).filter_map(passed).collect();
        environment.insert("LLVM_DISABLE_CRASH_REPORT".into(), "1".into());
        environment.insert("PATH".into(), std::env::var_os("PATH").unwrap_or_default());
        prepend_to_path(&mut environment, options.execution.path.iter().map(|folder| crate::paths::absolute(folder)));
        let valgrind = &options.execution.valgrind;
        let valgrind = [("valgrind", valgrind.is_on), ("vg_leak", valgrind.is_on && valgrind.checks_leaks)];
        Config {
            format: TestFormat::Shell(Dialect::Lit),
            suffixes: Vec::new(),
            excludes: Vec::new(),
            standalone_tests: false,
            environment,
            complete_environment: OnceCell::new(),
            substitutions: Vec::new(),
            recursion_limit: None,
            preamble: Vec::new(),
            pipefail: true,
            features: valgrind.into_iter().filter(|&(_, on)| on).map(|(name, _)| name.into()).collect(),
            limit_to_features: Features::new(),
            requires: Vec::new(),
            unsupported: false,
            retries: options.execution.retries.unwrap_or(0),
            timeout: None,
            parallelism_group: None,
            forced_tools: Vec::new(),
            strict_tools: false,
            warm_start: options.execution.warm_start.clone(),
            python_id: None,
        }
    }

    pub fn is_test_file(&self, name: &str) -> bool {
        let has_suffix = name.rfind('.').is_some_and(|at| self.suffixes.iter().any(|suffix| *suffix == name[at..]));
        has_suffix && !name.starts_with('.') && !self.excludes(name)
    }

    pub fn excludes(&self, name: &str) -> bool {
        self.excludes.iter().any(|excluded| excluded == name)
    }
}

pub fn prepend_to_path(environment: &mut Variables, folders: impl Iterator<Item = PathBuf>) {
    let path = environment.entry("PATH".into()).or_default();
    let parts: Vec<OsString> =
        folders.map(OsString::from).chain([path.clone()]).filter(|part| !part.is_empty()).collect();
    *path = parts.join(std::ffi::OsStr::new(":"));
}
