//! Runs one test, from its file to its verdict. Explaining a failure is a later stage, which gets its record.

mod error;
mod job;
pub mod saved_form;
mod split_path;

use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::error::{FileError, OrCannot};
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::script::condition::{Features, evaluate};
use crate::script::{self, Announce, CommandLine, Origin, Script, ScriptError, Step, chunks};
use crate::shell::{Dialect, Observe, ScriptRun};
use crate::suite::{Expectation, Test};
use crate::{paths, text_file};
pub use error::Unresolved;
pub use job::Job;

/// The record of a script that ran.
pub struct Executed<'a> {
    pub test: &'a Test,
    pub source: Vec<u8>,
    /// The file that was `%s`.
    pub subject: PathBuf,
    pub job: Job<'a>,
    pub run: ScriptRun,
}

impl Executed<'_> {
    /// Whether bash itself ran the script, so that none of its commands was observed.
    pub fn needed_bash(&self) -> bool {
        self.run.records.is_empty() && self.job.dialect == Dialect::Bash
    }
}

/// Runs a test that has RUN lines.
pub fn run<'a>(
    test: &'a Test,
    runtime: &'a Runtime,
    observe: Observe,
    announce: Announce,
) -> Result<(Outcome, Option<Executed<'a>>), Unresolved> {
    if test.config.unsupported {
        return Ok((Outcome::new(Code::UNSUPPORTED, "Test is unsupported"), None));
    }
    let source = read_source(test)?;
    let script = parse(&source, &test.config)?;
    let expects_failure = expects_failure(test.expectation, &script.xfails, &test.config.features)?;
    let is_excluded = expects_failure && runtime.options.selection.exclude_xfail;
    if let Some(skipped) = reason_to_skip(&script, &test.config, is_excluded)? {
        return Ok((skipped, None));
    }
    if runtime.options.execution.no_execute {
        return Ok((judge(Outcome::new(Code::PASS, ""), expects_failure), None));
    }
    let mut job = Job::for_test(test, runtime)?;
    let subject = subject(test, &source, &job)?;
    job.prepare(test, &script, &subject)?;
    let (outcome, run) = job.run_with_retries(script.allowed_retries.unwrap_or(test.config.retries), observe, announce);
    let outcome = judge(outcome, expects_failure && !run.refused);
    Ok((outcome, Some(Executed { test, source, subject, job, run })))
}

/// The file that is `%s`: the test, or a copy with just the part at its `:LINE`.
pub fn subject(test: &Test, source: &[u8], job: &Job) -> Result<PathBuf, Unresolved> {
    let Some(line) = test.chunk_line else { return Ok(test.source_path()) };
    let lacks_line = || Unresolved::NoSuchLine { line, lines: String::from_utf8_lossy(source).lines().count() };
    let part = chunks::isolate(source, line as usize).ok_or_else(lacks_line)?;
    if part == source {
        let path = paths::shorten(&job.source).display();
        job.runtime
            .diagnostics
            .note(format_args!("{path}:{line} is in no chunk or function apart from others, so the whole file runs"));
    }
    Ok(write_variant(&job.temp_base, ".chunk", &part)?)
}

pub fn read_source(test: &Test) -> Result<Vec<u8>, FileError> {
    let path = test.source_path();
    // Opening a named pipe would never end.
    let read = path.metadata().and_then(|it| {
        if it.is_file() { std::fs::read(&path) } else { Err(std::io::Error::other("not a regular file")) }
    });
    read.or_cannot("read", path)
}

/// The script of a test that has commands, with what its config adds to every test.
pub fn parse(source: &[u8], config: &Config) -> Result<Script, Unresolved> {
    let mut script = Script::parse(source)?;
    if !script.has_commands() && config.preamble.is_empty() {
        return Err(Unresolved::NoRunLine { is_utf16: text_file::is_utf16(source) });
    }
    let preamble = |text: &String| {
        Step::Run(CommandLine { origin: Origin::Described("preamble command line".into()), text: text.clone() })
    };
    script.steps.splice(..0, config.preamble.iter().map(preamble));
    script.requires.extend_from_slice(&config.requires);
    Ok(script)
}

/// Those of `conditions` that come out as `value`.
fn conditions_that_are(value: bool, conditions: &[String], features: &Features) -> Result<Vec<String>, ScriptError> {
    let evaluated =
        conditions.iter().map(|condition| Ok((evaluate(condition, features)? == value).then(|| condition.clone())));
    evaluated.filter_map(Result::transpose).collect()
}

pub fn expects_failure(expectation: Expectation, xfails: &[String], features: &Features) -> Result<bool, ScriptError> {
    Ok(match expectation {
        Expectation::AsWritten => {
            xfails.iter().any(|it| it == "*") || !conditions_that_are(true, xfails, features)?.is_empty()
        }
        forced => forced == Expectation::Failure,
    })
}

pub const MISSING_FEATURES: &str = "Test requires the following unavailable features: ";

pub fn reason_to_skip(script: &Script, config: &Config, is_excluded: bool) -> Result<Option<Outcome>, ScriptError> {
    if is_excluded {
        return Ok(Some(Outcome::new(Code::EXCLUDED, "excluding XFAIL tests")));
    }
    let missing = conditions_that_are(false, &script.requires, &config.features)?;
    let present = conditions_that_are(true, &script.unsupported, &config.features)?;
    let reason = if !missing.is_empty() {
        format!("{MISSING_FEATURES}{}", missing.join(", "))
    } else if !present.is_empty() {
        format!("Test does not support the following features and/or targets: {}", present.join(", "))
    } else if !config.limit_to_features.is_empty()
        && conditions_that_are(false, &script.requires, &(&config.features - &config.limit_to_features))?.is_empty()
    {
        let wanted: Vec<&str> = config.limit_to_features.iter().map(String::as_str).collect();
        format!("Test does not require any of the features specified in limit_to_features: {}", wanted.join(", "))
    } else {
        return Ok(None);
    };
    Ok(Some(Outcome::new(Code::UNSUPPORTED, reason)))
}

pub fn judge(mut outcome: Outcome, expects_failure: bool) -> Outcome {
    outcome.code = match outcome.code {
        Code::PASS if expects_failure => Code::XPASS,
        Code::FAIL if expects_failure => Code::XFAIL,
        code => code,
    };
    outcome
}

pub fn create_parent(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    let created = if folder.is_dir() { Ok(()) } else { std::fs::create_dir_all(folder) };
    created.or_cannot("create", folder)
}

/// Writes a variant of a test among its scratch files, under the test's own name, to be run as `%s`.
pub fn write_variant(temp_base: &Path, kind: &str, content: &[u8]) -> Result<PathBuf, FileError> {
    let path = paths::with_suffix(temp_base, kind).join(temp_base.file_name().unwrap_or_default());
    create_parent(&path)?;
    std::fs::write(&path, content).or_cannot("write", &path)?;
    Ok(path)
}

/// The commands of `script` after every substitution, with `subject` as `%s`.
pub fn command_lines(
    test: &Test,
    script: &Script,
    subject: &Path,
    temp_base: &Path,
) -> Result<Vec<CommandLine>, ScriptError> {
    let config = &test.config;
    let source = test.source_path();
    let mut substitutions = config.substitutions.clone();
    substitutions.extend(script::default_substitutions(subject, source.parent().unwrap_or(&source), temp_base));
    script::expand(&script.steps, substitutions, &config.features, config.recursion_limit)
}
