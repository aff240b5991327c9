//! Settles the flags and the environment into [`Options`]. No other code knows a flag by its name.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgMatches;

use super::flags::REPORT_FLAGS;
use crate::console::{self, Level};
use crate::error::{Error, Result};
use crate::names;
use crate::options::{
    BaselineChoice, Display, Execution, Format, Listing, Mutation, Options, Order, ReportFile, Reports, Selection,
    Shard, Triage, Valgrind, Which, path_variable, variable,
};
use crate::outcome::Code;

pub fn options(matches: &ArgMatches, argument_files: Vec<PathBuf>) -> Result<Options> {
    let param = |text: std::ffi::OsString| {
        let text = names::encode(text);
        text.split_once('=').map_or((text.clone(), String::new()), |(name, value)| (name.into(), value.into()))
    };
    Ok(Options {
        inputs: list(matches, "inputs"),
        argument_files,
        params: list(matches, "param").into_iter().map(param).collect(),
        config_prefix: one(matches, "config-prefix").unwrap_or("lit".into()),
        python: one(matches, "python")
            .or_else(|| path_variable("LIT_PYTHON"))
            .or_else(|| path_variable("LIT_LAUNCHER")),
        python_on_stdin: matches.get_flag("python-on-stdin"),
        debug: matches.get_flag("debug"),
        display: display(matches),
        reports: reports(matches),
        selection: selection(matches)?,
        execution: execution(matches),
        listing: Listing {
            suites: matches.get_flag("show-suites"),
            tests: matches.get_flag("show-tests"),
            used_features: matches.get_flag("show-used-features"),
        },
        update_tests: matches.get_flag("update-tests"),
        add_checks: matches.get_flag("add-checks"),
        dry_run: matches.get_flag("dry-run"),
        lint: matches.get_flag("lint"),
        fix: matches.get_flag("fix"),
        mutation: (matches.get_flag("mutate") || matches.contains_id("mutate-threshold")).then(|| Mutation {
            seed: one(matches, "mutate-seed").unwrap_or(0),
            threshold: one(matches, "mutate-threshold"),
        }),
        triage: [("reduce", Triage::Reduce), ("bisect", Triage::Bisect)]
            .into_iter()
            .find_map(|(flag, it)| matches.get_flag(flag).then_some(it)),
        watch: matches.get_flag("watch"),
        watch_round: one(matches, "watch-round"),
    })
}

fn one<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, flag: &str) -> Option<T> {
    matches.get_one(flag).cloned()
}

fn list<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, flag: &str) -> Vec<T> {
    matches.get_many(flag).into_iter().flatten().cloned().collect()
}

fn count(matches: &ArgMatches, flag: &str) -> Option<usize> {
    one::<u64>(matches, flag).map(|count| count.try_into().unwrap_or(usize::MAX))
}

/// The report that Bazel asks for.
pub fn bazel_report() -> Option<ReportFile> {
    path_variable("XML_OUTPUT_FILE").map(|path| ReportFile { format: Format::JUnit, path, is_unique: false })
}

fn reports(matches: &ArgMatches) -> Reports {
    let is_unique = matches.get_flag("use-unique-output-file-name");
    let asked = |(flag, format)| Some(ReportFile { format, path: one(matches, flag)?, is_unique });
    Reports {
        files: REPORT_FLAGS.into_iter().filter_map(asked).chain(bazel_report()).collect(),
        failures_only: matches.get_flag("report-failures-only"),
        merge: matches.get_flag("merge-reports"),
        baseline: match one(matches, "baseline") {
            Some(path) => BaselineChoice::Named(path),
            None if matches.get_flag("no-baseline") => BaselineChoice::Off,
            None => BaselineChoice::Configured,
        },
        write_baseline: one(matches, "write-baseline"),
        ignore_failures: matches.get_flag("ignore-fail"),
    }
}

fn selection(matches: &ArgMatches) -> Result<Selection> {
    let text = |flag, name| one(matches, flag).or_else(|| variable(name));
    let names = |flag, name| text(flag, name).map_or(Vec::new(), |list| list.split(';').map(String::from).collect());
    Ok(Selection {
        filter: text("filter", "LIT_FILTER").or_else(|| variable("TESTBRIDGE_TEST_ONLY")),
        filter_out: text("filter-out", "LIT_FILTER_OUT"),
        only_failed: matches.get_flag("filter-failed"),
        allow_empty: matches.get_flag("allow-empty-runs"),
        max_tests: count(matches, "max-tests"),
        order: match in_order(matches, &["order", "shuffle", "incremental"]).last() {
            Some(("shuffle", _) | (_, "random")) => Order::Random,
            Some((_, "lexical")) => Order::Lexical,
            _ => Order::Smart,
        },
        xfail: names("xfail", "LIT_XFAIL"),
        xfail_not: names("xfail-not", "LIT_XFAIL_NOT"),
        exclude_xfail: matches.get_flag("exclude-xfail"),
        shard: shard(matches)?,
    })
}

fn execution(matches: &ArgMatches) -> Execution {
    Execution {
        workers: count(matches, "workers"),
        path: list(matches, "path"),
        forced_tools: list(matches, "builtin-tools"),
        no_builtin_tools: matches.get_flag("no-builtin-tools"),
        warm_start: (!matches.get_flag("no-warm-start")).then(|| list(matches, "warm-start")),
        exec_root: one(matches, "exec-root"),
        timeout: one(matches, "timeout"),
        retries: count(matches, "max-retries-per-test").map(|count| count.try_into().unwrap_or(u32::MAX)),
        repeat: one(matches, "repeat").unwrap_or(1),
        max_failures: one(matches, "max-failures"),
        max_time: one(matches, "max-time").map(Duration::from_secs),
        no_execute: matches.get_flag("no-execute"),
        per_test_coverage: matches.get_flag("per-test-coverage"),
        records_times: !matches.get_flag("skip-test-time-recording") && !matches.get_flag("dry-run"),
        gtest_sharding: !matches.get_flag("no-gtest-sharding"),
        valgrind: Valgrind {
            is_on: matches.get_flag("vg"),
            checks_leaks: matches.get_flag("vg-leak"),
            args: list(matches, "vg-arg"),
        },
    }
}

/// Those of `flags` that were given, in the order of the command line, with their values.
fn in_order<'a>(matches: &'a ArgMatches, flags: &[&'static str]) -> Vec<(&'static str, &'a str)> {
    let is_given = |flag: &&str| matches.value_source(flag) == Some(clap::parser::ValueSource::CommandLine);
    let mut given: Vec<&str> = flags.iter().copied().filter(is_given).collect();
    given.sort_by_key(|flag| matches.index_of(flag));
    let value = |flag| matches.try_get_one::<String>(flag).ok().flatten().map_or("", String::as_str);
    given.into_iter().map(|flag| (flag, value(flag))).collect()
}

fn display(matches: &ArgMatches) -> Display {
    let is_terminal = std::io::stdout().is_terminal() && variable("TERM").is_none_or(|name| name != "dumb");
    let is_listed = |code: &Code| !code.is_failure && matches.get_flag(&format!("show-{}", code.name.to_lowercase()));
    let mut display = Display {
        is_terminal,
        color: relit_support::Environment::Process.wants_color(is_terminal),
        test_output: Which::Off,
        results: if is_terminal { Which::Failed } else { Which::All },
        level: Level::Note,
        terse: false,
        progress: is_terminal,
        explain: is_terminal,
        github: console::is_on_github(),
        relative_paths: matches.get_flag("relative-paths"),
        listed_codes: Code::STANDARD.into_iter().filter(is_listed).collect(),
        areas: matches.get_flag("show-areas"),
        times: matches.get_flag("time-tests"),
    };
    let flags = [
        "test-output",
        "print-result-after",
        "diagnostic-level",
        "terse-summary",
        "no-terse-summary",
        "quiet",
        "succinct",
        "verbose",
        "show-all",
        "progress-bar",
        "no-progress-bar",
    ];
    for (flag, value) in in_order(matches, &flags) {
        let which = match (flag, value) {
            (_, "off") => Which::Off,
            ("show-all", _) | (_, "all") => Which::All,
            _ => Which::Failed,
        };
        match flag {
            "test-output" | "verbose" | "show-all" => {
                (display.test_output, display.results) = (which, display.results.max(which));
                display.explain &= which != Which::Off;
            }
            "print-result-after" | "succinct" => {
                (display.results, display.test_output) = (which, display.test_output.min(which));
                display.progress |= flag == "succinct";
            }
            "quiet" => {
                (display.level, display.test_output, display.results) = (Level::Error, Which::Off, Which::Failed);
                (display.terse, display.explain, display.progress) = (true, false, false);
            }
            "diagnostic-level" if value == "error" => display.level = Level::Error,
            "diagnostic-level" => display.level = if value == "warning" { Level::Warning } else { Level::Note },
            "terse-summary" | "no-terse-summary" => display.terse = flag == "terse-summary",
            _ => display.progress = flag == "progress-bar",
        }
    }
    display.explain |= matches.get_flag("explain");
    display
}

fn shard(matches: &ArgMatches) -> Result<Option<Shard>> {
    let number_in = |name: &str| {
        variable(name)
            .map(|text| text.parse::<u64>().map_err(|_| Error::Usage(format!("{name} is '{text}', not a number"))))
            .transpose()
    };
    let count = matches.get_one("num-shards").copied().or(number_in("LIT_NUM_SHARDS")?);
    let number = matches.get_one("run-shard").copied().or(number_in("LIT_RUN_SHARD")?);
    let (number, count) = match (number, count) {
        (Some(number), Some(count)) => (number, count),
        (None, None) => match (number_in("TEST_SHARD_INDEX")?, number_in("TEST_TOTAL_SHARDS")?) {
            (Some(index), Some(count)) => (index.saturating_add(1), count),
            _ => return Ok(None),
        },
        _ => return Err(Error::Usage("--num-shards and --run-shard must be used together".into())),
    };
    if !(1..=count).contains(&number) {
        return Err(Error::Usage("--run-shard must be between 1 and --num-shards (inclusive)".into()));
    }
    Ok(Some(Shard { number, count }))
}
