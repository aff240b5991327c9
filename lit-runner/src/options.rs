//! What the user asked for: the command line, `@file` arguments and the environment, settled into plain values.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::ArgMatches;
use relit_support::cannot;

use crate::diagnostics::Level;
use crate::report::Format;

const MAX_ARGUMENT_FILE_DEPTH: usize = 32;

/// Which tests something is printed for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Which {
    Off,
    Failed,
    All,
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
}

pub struct Options {
    /// Flags that need no settling are read from here by name, with [`Options::has`] and its kin.
    matches: ArgMatches,
    pub inputs: Vec<PathBuf>,
    pub params: BTreeMap<String, String>,
    pub display: Display,
    pub order: Order,
    pub shard: Option<Shard>,
    pub reports: Vec<(Format, PathBuf)>,
}

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The arguments of this process, with `LIT_OPTS` appended and each `@file` replaced by its lines.
pub fn arguments() -> Result<Vec<OsString>, String> {
    fn expand(arg: OsString, depth: usize, args: &mut Vec<OsString>) -> Result<(), String> {
        let Some(path) = arg.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes) else {
            args.push(arg);
            return Ok(());
        };
        if depth == MAX_ARGUMENT_FILE_DEPTH {
            return Err(format!("'{}' includes itself", path.display()));
        }
        let text = std::fs::read_to_string(path).map_err(|error| cannot("read", path, &error))?;
        let mut lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
        lines.try_for_each(|line| expand(line.into(), depth + 1, args))
    }
    let extra = shlex::split(&variable("LIT_OPTS").unwrap_or_default()).ok_or("LIT_OPTS has an unclosed quote")?;
    let mut args = vec!["lit".into()];
    for arg in std::env::args_os().skip(1).chain(extra.into_iter().map(Into::into)) {
        expand(arg, 0, &mut args)?;
    }
    Ok(args)
}

impl Options {
    pub fn new(matches: ArgMatches) -> Result<Self, String> {
        let param = |text: &String| {
            text.split_once('=').map_or((text.clone(), String::new()), |(name, value)| (name.into(), value.into()))
        };
        let order = match in_order(&matches, &["order", "shuffle", "incremental"]).last() {
            Some(("shuffle", _) | (_, "random")) => Order::Random,
            Some((_, "lexical")) => Order::Lexical,
            _ => Order::Smart,
        };
        let report_flags = [
            ("output", Format::Json),
            ("xunit-xml-output", Format::JUnit),
            ("html-report", Format::Html),
            ("resultdb-output", Format::ResultDb),
            ("time-trace-output", Format::TimeTrace),
        ];
        let asked = report_flags
            .into_iter()
            .filter_map(|(flag, format)| Some((format, matches.get_one::<PathBuf>(flag)?.clone())));
        Ok(Options {
            inputs: matches.get_many("inputs").into_iter().flatten().cloned().collect(),
            params: matches.get_many("param").into_iter().flatten().map(param).collect(),
            display: display(&matches),
            order,
            shard: shard(&matches)?,
            reports: asked.chain(variable("XML_OUTPUT_FILE").map(|path| (Format::JUnit, path.into()))).collect(),
            matches,
        })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.matches.get_flag(flag)
    }

    pub fn get<T: Clone + Send + Sync + 'static>(&self, flag: &str) -> Option<T> {
        self.matches.get_one(flag).cloned()
    }

    pub fn list<T: Clone + Send + Sync + 'static>(&self, flag: &str) -> Vec<T> {
        self.matches.get_many(flag).into_iter().flatten().cloned().collect()
    }

    pub fn text_or_variable(&self, flag: &str, name: &str) -> Option<String> {
        self.get(flag).or_else(|| variable(name))
    }

    pub fn config_prefix(&self) -> String {
        self.get("config-prefix").unwrap_or("lit".into())
    }

    /// The command that `--vg` puts in front of a test.
    pub fn valgrind(&self) -> Vec<String> {
        if !self.has("vg") {
            return Vec::new();
        }
        let leaks = if self.has("vg-leak") { "--leak-check=full" } else { "--leak-check=no" };
        let fixed = [
            "valgrind",
            "-q",
            "--run-libc-freeres=no",
            "--tool=memcheck",
            "--trace-children=yes",
            "--error-exitcode=123",
            leaks,
        ];
        fixed.into_iter().map(String::from).chain(self.list("vg-arg")).collect()
    }

    /// Whether anything will show the output of a test that did not fail.
    pub fn wants_all_output(&self) -> bool {
        self.display.test_output == Which::All
            || self.reports.iter().any(|(format, _)| matches!(format, Format::Json | Format::ResultDb))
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
    let mut display = Display {
        is_terminal,
        color: relit_support::Environment::Process.wants_color(is_terminal),
        test_output: Which::Off,
        results: if is_terminal { Which::Failed } else { Which::All },
        level: Level::Note,
        terse: false,
        progress: is_terminal,
        explain: is_terminal,
        github: variable("GITHUB_ACTIONS").is_some_and(|value| value == "true"),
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

fn shard(matches: &ArgMatches) -> Result<Option<Shard>, String> {
    let number_in = |name: &str| {
        variable(name)
            .map(|text| text.parse::<u64>().map_err(|_| format!("{name} is '{text}', not a number")))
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
        _ => return Err("--num-shards and --run-shard must be used together".into()),
    };
    if !(1..=count).contains(&number) {
        return Err("--run-shard must be between 1 and --num-shards (inclusive)".into());
    }
    Ok(Some(Shard { number, count }))
}
