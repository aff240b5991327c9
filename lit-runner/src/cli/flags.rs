//! The flags, and their help.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, Command, value_parser};

use crate::options::Format;

pub const REPORT_FLAGS: [(&str, Format); 5] = [
    ("output", Format::Json),
    ("xunit-xml-output", Format::JUnit),
    ("html-report", Format::Html),
    ("resultdb-output", Format::ResultDb),
    ("time-trace-output", Format::TimeTrace),
];

/// The report that an argument asks for, and its path if the same argument holds that.
pub fn report_named_by(arg: &[u8]) -> Option<(Format, Option<&[u8]>)> {
    if let Some(path) = arg.strip_prefix(b"-o") {
        return Some((Format::Json, (!path.is_empty()).then(|| path.strip_prefix(b"=").unwrap_or(path))));
    }
    REPORT_FLAGS.into_iter().find_map(|(name, format)| {
        match arg.strip_prefix(b"--")?.strip_prefix(name.as_bytes())? {
            [] => Some((format, None)),
            rest => Some((format, Some(rest.strip_prefix(b"=")?))),
        }
    })
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn file(name: &'static str, help: &'static str) -> Arg {
    option(name, "PATH", help).value_parser(value_parser!(PathBuf))
}

fn positive(name: &'static str, help: &'static str) -> Arg {
    option(name, "N", help).value_parser(value_parser!(u64).range(1..))
}

pub fn command() -> Command {
    let amounts = ["off", "failed", "all"];
    let inputs = Arg::new("inputs")
        .value_name("TEST_PATH")
        .help("A test, a folder of tests, FILE:LINE for one '// -----' chunk, or @FILE for arguments, one a line")
        .value_parser(value_parser!(PathBuf))
        .num_args(1..)
        .action(ArgAction::Append)
        .required_unless_present("completions");
    Command::new("lit")
        .about("Runs test suites in the format of LLVM's lit")
        .version(concat!("22.1.8 (relit ", env!("CARGO_PKG_VERSION"), ")"))
        .after_help("Flags in LIT_OPTS are read after the command line.")
        .infer_long_args(true)
        .args_override_self(true)
        .args([
            inputs,
            positive("workers", "How many tests run at once [default: one per core]")
                .short('j')
                .visible_alias("threads"),
            option("config-prefix", "NAME", "Look for NAME.toml, NAME.cfg.py and so on instead of lit.*"),
            option("param", "NAME=VAL", "Give the configs a parameter")
                .short('D')
                .value_parser(value_parser!(std::ffi::OsString))
                .action(ArgAction::Append),
            file("python", "The interpreter for Python configs [env: LIT_PYTHON]"),
            flag("python-on-stdin", "Standard input is a socket to the Python process that started lit").hide(true),
        ])
        .next_help_heading("Output")
        .args([
            option("test-output", "WHICH", "Whose commands and output to print").value_parser(amounts),
            option("print-result-after", "WHICH", "Whose result line to print").value_parser(amounts),
            option("diagnostic-level", "LEVEL", "The least of lit's own messages to print")
                .value_parser(["error", "warning", "note"]),
            flag("terse-summary", "Count only failures in the summary, and leave out the time"),
            flag("no-terse-summary", "Print the whole summary"),
            flag("quiet", "Print only failures and errors").short('q'),
            flag("succinct", "Print progress and failures").short('s'),
            flag("verbose", "Print the commands and output of failed tests").short('v').alias("echo-all-commands"),
            flag("show-all", "Print the commands and output of every test").short('a'),
            flag("explain", "Explain failures, with a command that reproduces each [default on a terminal]"),
            flag("relative-paths", "Name tests by their path from the working folder").short('r'),
            flag("progress-bar", "Show progress [default on a terminal]"),
            flag("no-progress-bar", "Show no progress"),
            flag("show-excluded", "List excluded tests in the summary"),
            flag("show-skipped", "List skipped tests"),
            flag("show-unsupported", "List unsupported tests"),
            flag("show-pass", "List passed tests"),
            flag("show-flakypass", "List tests that passed on a retry"),
            flag("show-xfail", "List tests that failed as expected"),
            flag("show-xpass", "List tests that passed unexpectedly (always on)"),
            flag("show-areas", "Count the passes in each top folder"),
            flag("time-tests", "List the slowest tests, with a histogram"),
        ])
        .next_help_heading("Reports")
        .args([
            file("output", "Write the results as JSON").short('o'),
            file("xunit-xml-output", "Write the results as JUnit XML"),
            file("html-report", "Write the results as one web page"),
            file("resultdb-output", "Write the results as LUCI ResultDB JSON"),
            file("time-trace-output", "Write the tests' times as a Chrome trace"),
            flag("report-failures-only", "Put only failures in the reports"),
            flag("use-unique-output-file-name", "Write a report for r.xml to a new r.XXXXXX.xml, and replace none"),
            file("baseline", "Accept the known failures in this file; fail if a test of it is gone or passes no more"),
            flag("no-baseline", "Ignore the baseline that lit.toml names"),
            file("write-baseline", "Record what passed and what failed"),
            flag("merge-reports", "Run nothing: join the JSON reports of shards, given in place of tests"),
        ])
        .next_help_heading("Execution")
        .args([
            file("path", "Put a folder in front of the tests' PATH").action(ArgAction::Append),
            option("builtin-tools", "NAMES", "Run these tools (or 'all') built in, whatever PATH holds")
                .value_delimiter(',')
                .action(ArgAction::Append),
            flag("no-builtin-tools", "Start a process for every tool, and let none stand in")
                .conflicts_with("builtin-tools"),
            option("warm-start", "NAMES", "Start these programs once and fork them, like those built on LLVM")
                .value_delimiter(',')
                .action(ArgAction::Append),
            flag("no-warm-start", "Start every program anew each time"),
            file("exec-root", "Put each suite's output in a folder of this one"),
            option("timeout", "SECONDS", "End a test after this long; 0 for no limit").value_parser(seconds),
            positive("max-retries-per-test", "Retry a failed test this often, unless it or its config says otherwise"),
            positive("max-failures", "Stop after this many failures"),
            flag("allow-empty-runs", "Succeed if the filters leave no test"),
            flag("ignore-fail", "Exit with 0 even if tests fail"),
            flag("no-execute", "Run no commands, and report passes"),
            flag("per-test-coverage", "Give each RUN line its own LLVM_PROFILE_FILE"),
            flag("skip-test-time-recording", "Do not write .lit_test_times.txt").conflicts_with("time-tests"),
            flag("gtest-sharding", "Run GoogleTest cases in batches [default]").overrides_with("no-gtest-sharding"),
            flag("no-gtest-sharding", "Run all cases of a GoogleTest program in one process"),
            flag("vg", "Run bash scripts and GoogleTest programs under valgrind"),
            flag("vg-leak", "Have valgrind look for leaks"),
            option("vg-arg", "ARG", "One more argument for valgrind")
                .action(ArgAction::Append)
                .allow_hyphen_values(true),
        ])
        .next_help_heading("Selection")
        .args([
            option("filter", "REGEX", "Run only tests whose name matches [env: LIT_FILTER]"),
            option("filter-out", "REGEX", "Leave out tests whose name matches [env: LIT_FILTER_OUT]"),
            flag("filter-failed", "Run only the tests that failed last time"),
            positive("max-tests", "Run at most this many tests"),
            positive("max-time", "Skip what is left after this many seconds"),
            option("order", "ORDER", "smart runs last time's failures first, then the slowest")
                .value_parser(["lexical", "random", "smart"]),
            flag("shuffle", "The same as --order=random"),
            flag("incremental", "The same as --order=smart").short('i'),
            option("xfail", "LIST", "Expect these tests to fail; ';' separates them [env: LIT_XFAIL]"),
            option("xfail-not", "LIST", "Expect these tests to pass after all [env: LIT_XFAIL_NOT]"),
            flag("exclude-xfail", "Do not run tests that are expected to fail"),
            positive("num-shards", "Divide the tests into this many shards [env: LIT_NUM_SHARDS]"),
            positive("run-shard", "Run this shard, counting from 1 [env: LIT_RUN_SHARD]"),
        ])
        .next_help_heading("Working on tests")
        .args([
            flag("update-tests", "Repair failing tests from their output, where that makes them no weaker"),
            flag("add-checks", "Write checks for the functions that have none"),
            flag("lint", "Run nothing: look for checks that check nothing")
                .conflicts_with_all(["update-tests", "add-checks"]),
            flag("fix", "With --lint: apply each obvious cure with which the test still passes").requires("lint"),
            flag("dry-run", "With --update-tests, --add-checks or --fix: show the changes and write nothing")
                .requires("editing"),
            flag("mutate", "Damage each test's output as a bug would, and report what its checks miss"),
            option("mutate-threshold", "PERCENT", "Mutate, and fail if less than this share of the mutants is caught")
                .value_parser(percent),
            option("mutate-seed", "N", "Choose other mutants [default: 0]")
                .value_parser(value_parser!(u64))
                .requires("mutating"),
            flag("reduce", "Where a test's tool crashes or fails, write a minimal test beside it"),
            flag("bisect", "Name the first pass that crashes, fails or changes results, and show its diff"),
            positive("repeat", "Run each test this often, and fail it if any run fails")
                .conflicts_with_all(["editing", "lint"]),
            flag("watch", "Rerun what a changed test, config or tool affects").conflicts_with_all(["editing", "lint"]),
            file("watch-round", "Run one round of --watch, with its state in this file").hide(true),
            flag("show-suites", "List the suites and exit"),
            flag("show-tests", "List the tests and exit"),
            flag("show-used-features", "List the features that tests ask about and exit"),
            flag("debug", "Say which configs are loaded, and why a program starts cold"),
            option("completions", "SHELL", "Print a completion script and exit")
                .value_parser(value_parser!(clap_complete::Shell)),
        ])
        .group(ArgGroup::new("editing").args(["update-tests", "add-checks", "fix"]).multiple(true))
        .group(ArgGroup::new("triage").args(["reduce", "bisect"]).conflicts_with_all([
            "editing",
            "lint",
            "no-execute",
            "merge-reports",
            "watch",
        ]))
        .group(ArgGroup::new("mutating").args(["mutate", "mutate-threshold"]).multiple(true).conflicts_with_all([
            "editing",
            "lint",
            "no-execute",
            "merge-reports",
        ]))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("expected a percentage from 0 to 100")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds)).ok_or("expected a number of seconds, 0 or more")
}
