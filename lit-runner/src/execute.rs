//! Runs one test, from its file to its verdict.

use std::path::{Path, PathBuf};

use relit_support::cannot;

use crate::assist::saved_form;
use crate::config::{Config, TestFormat};
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::script::condition::{Features, evaluate};
use crate::script::{self, CommandLine, Origin, Script, Step};
use crate::shell::{Dialect, Observe, ScriptRun, Shell};
use crate::suite::{Expectation, Test};
use crate::{assist, process, python};

/// How much output is kept of each failed attempt that another one follows.
const MAX_ATTEMPT_OUTPUT: usize = 64 * 1024;

pub type Announce<'a> = &'a dyn Fn(&CommandLine);

pub fn execute(test: &Test, runtime: &Runtime, announce: Announce) -> Outcome {
    let executed = match &test.python {
        Some(handle) => python::execute(test, handle, runtime, announce),
        None => execute_script(test, runtime, announce),
    };
    let mut outcome = executed.unwrap_or_else(|message| Outcome::new(Code::UNRESOLVED, message));
    if outcome.code.is_failure
        && test.python.is_none()
        && read_source(test).is_ok_and(|source| saved_form::has_bare_carriage_returns(&source))
    {
        saved_form::add_note(&mut outcome, saved_form::BARE_CARRIAGE_RETURNS);
    }
    outcome
}

fn execute_script(test: &Test, runtime: &Runtime, announce: Announce) -> Result<Outcome, String> {
    if test.config.unsupported {
        return Ok(Outcome::new(Code::UNSUPPORTED, "Test is unsupported"));
    }
    let source = read_source(test)?;
    let script = parse(&source, &test.config)?;
    let expects_failure = expects_failure(test.expectation, &script.xfails, &test.config.features)?;
    if let Some(skipped) =
        reason_to_skip(&script, &test.config, expects_failure && runtime.options.has("exclude-xfail"))?
    {
        return Ok(skipped);
    }
    if runtime.options.has("no-execute") {
        return Ok(judge(Outcome::new(Code::PASS, ""), expects_failure));
    }
    let mut job = Job::for_test(test, runtime)?;
    let subject = match test.chunk_line {
        Some(line) => assist::chunks::isolate(&source, line as usize, &job.temp_base)?,
        None => test.source_path(),
    };
    job.prepare(test, &script, &subject)?;
    let observe = if assist::explain::is_wanted(&runtime.options) { Observe::Failures } else { Observe::Nothing };
    let (mut outcome, run) =
        job.run_with_retries(script.allowed_retries.unwrap_or(test.config.retries), observe, announce);
    if !run.refused {
        outcome = judge(outcome, expects_failure);
    }
    if outcome.code == Code::FAIL {
        assist::explain::annotate(
            &mut outcome,
            &assist::explain::Failure { test, source: &source, subject: &subject, job: &job, run: &run },
        );
        job.split_path().inspect(|split| saved_form::add_note(&mut outcome, &split.cause));
    }
    Ok(outcome)
}

pub fn read_source(test: &Test) -> Result<Vec<u8>, String> {
    let path = test.source_path();
    // Opening a named pipe would never end.
    let read = path.metadata().and_then(|it| {
        if it.is_file() { std::fs::read(&path) } else { Err(std::io::Error::other("not a regular file")) }
    });
    read.map_err(|error| cannot("read", path, &error))
}

/// The script of a test that has commands, with what its config adds to every test.
pub fn parse(source: &[u8], config: &Config) -> Result<Script, String> {
    let mut script = Script::parse(source)?;
    if !script.has_commands() && config.preamble.is_empty() {
        let is_utf16 = source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff");
        return Err(format!(
            "Test has no 'RUN:' line{}",
            if is_utf16 { " (the file is UTF-16; save it as UTF-8)" } else { "" }
        ));
    }
    let preamble = |text: &String| {
        Step::Run(CommandLine { origin: Origin::Described("preamble command line".into()), text: text.clone() })
    };
    script.steps.splice(..0, config.preamble.iter().map(preamble));
    script.requires.extend_from_slice(&config.requires);
    Ok(script)
}

/// Those of `conditions` that come out as `value`.
fn conditions_that_are(value: bool, conditions: &[String], features: &Features) -> Result<Vec<String>, String> {
    let evaluated =
        conditions.iter().map(|condition| Ok((evaluate(condition, features)? == value).then(|| condition.clone())));
    evaluated.filter_map(Result::transpose).collect()
}

pub fn expects_failure(expectation: Expectation, xfails: &[String], features: &Features) -> Result<bool, String> {
    Ok(match expectation {
        Expectation::AsWritten => {
            xfails.iter().any(|it| it == "*") || !conditions_that_are(true, xfails, features)?.is_empty()
        }
        forced => forced == Expectation::Failure,
    })
}

pub const MISSING_FEATURES: &str = "Test requires the following unavailable features: ";

pub fn reason_to_skip(script: &Script, config: &Config, is_excluded: bool) -> Result<Option<Outcome>, String> {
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

/// A script that is ready to run, and its setting.
pub struct Job<'a> {
    pub runtime: &'a Runtime,
    pub config: &'a Config,
    pub dialect: Dialect,
    pub name: String,
    pub source: PathBuf,
    pub cwd: PathBuf,
    pub temp_base: PathBuf,
    pub lines: Vec<CommandLine>,
    /// Whether `%s` is one chunk of the file, which need not have checks for every RUN line.
    pub is_partial: bool,
}

impl<'a> Job<'a> {
    /// A job with no lines yet, whose folders exist.
    pub fn for_test(test: &'a Test, runtime: &'a Runtime) -> Result<Self, String> {
        let TestFormat::Shell(dialect) = test.config.format else {
            return Err("the config sets no test_format; set it to lit.formats.ShTest()".into());
        };
        let (cwd, temp_base) = test.exec_paths();
        create_parent(&temp_base)?;
        let is_partial = test.chunk_line.is_some();
        Ok(Job {
            runtime,
            config: &test.config,
            dialect,
            name: test.name(),
            source: test.source_path(),
            cwd,
            temp_base,
            lines: Vec::new(),
            is_partial,
        })
    }

    /// Makes the lines from `script`, with `subject` as `%s`.
    pub fn prepare(&mut self, test: &Test, script: &Script, subject: &Path) -> Result<(), String> {
        self.lines = command_lines(test, script, subject, &self.temp_base)?;
        Ok(())
    }

    fn split_path(&self) -> Option<saved_form::SplitPath> {
        saved_form::split_path(&self.lines, [&self.temp_base, &self.source])
    }

    pub fn run(&self, observe: Observe, announce: Announce) -> Result<ScriptRun, String> {
        if let Some(split) = self.split_path().filter(|split| split.is_harmful) {
            return Err(format!("# not run, since it would remove or overwrite another file: {}\n", split.cause));
        }
        let mut env = self
            .runtime
            .environment(self.config)
            .map_err(|error| format!("# cannot link the built-in tools: {error}\n"))?
            .clone();
        env.insert("LIT_CURRENT_TESTCASE".into(), self.name.clone().into());
        let shell = Shell {
            dialect: self.dialect,
            pipefail: self.config.pipefail,
            cwd: &self.cwd,
            env: &env,
            toolbox: &self.runtime.toolbox,
            forced_tools: &self.runtime.forced_tools(self.config),
            strict_tools: self.config.strict_tools,
            allow_no_checks: self.is_partial,
            temp_base: &self.temp_base,
            bash_launcher: &self.runtime.options.valgrind(),
            observe,
            announce,
        };
        if !self.runtime.per_test_coverage.get() {
            return shell.run(&self.lines);
        }
        let stem = self.temp_base.file_stem().unwrap_or_default().to_string_lossy();
        let with_profile = |(index, line): (usize, &CommandLine)| {
            let export =
                crate::shell::syntax::join(["export", &format!("LLVM_PROFILE_FILE={stem}-%p-%m{index}.profraw")]);
            CommandLine {
                text: if line.text.is_empty() { export } else { format!("{export}; {}", line.text) },
                ..line.clone()
            }
        };
        shell.run(&self.lines.iter().enumerate().map(with_profile).collect::<Vec<_>>())
    }

    /// The verdict before `XFAIL` is considered, and the last attempt.
    pub fn run_with_retries(&self, retries: u32, observe: Observe, announce: Announce) -> (Outcome, ScriptRun) {
        let mut failed_attempts = Vec::new();
        loop {
            let (code, run) = match self.run(observe, announce) {
                Ok(run) if run.status != 0 => (Code::FAIL, run),
                Ok(run) => (if failed_attempts.is_empty() { Code::PASS } else { Code::FLAKYPASS }, run),
                Err(stdout) => (Code::UNRESOLVED, ScriptRun { status: 1, stdout, ..ScriptRun::default() }),
            };
            let mut output = format!("Exit Code: {}\n\n", run.status);
            for (stream, text) in
                [("stdout", &run.stdout), ("stderr", &run.stderr)].into_iter().filter(|(_, text)| !text.is_empty())
            {
                output.extend(["Command Output (", stream, "):\n--\n", text, "\n--\n"]);
            }
            if code == Code::FAIL && failed_attempts.len() < retries as usize && process::interruption().is_none() {
                failed_attempts.push(
                    output[output.floor_char_boundary(output.len().saturating_sub(MAX_ATTEMPT_OUTPUT))..].to_owned(),
                );
                continue;
            }
            let mut outcome = Outcome::new(code, output);
            if !failed_attempts.is_empty() {
                let details = outcome.details_mut();
                (details.failed_attempts, details.allowed_attempts) = (failed_attempts, u64::from(retries) + 1);
            }
            return (outcome, run);
        }
    }
}

pub fn create_parent(path: &Path) -> Result<(), String> {
    let folder = path.parent().unwrap_or(path);
    let created = if folder.is_dir() { Ok(()) } else { std::fs::create_dir_all(folder) };
    created.map_err(|error| cannot("create", folder, &error))
}

/// The commands of `script` after every substitution, with `subject` as `%s`.
pub fn command_lines(
    test: &Test,
    script: &Script,
    subject: &Path,
    temp_base: &Path,
) -> Result<Vec<CommandLine>, String> {
    let config = &test.config;
    let source = test.source_path();
    let mut substitutions = config.substitutions.clone();
    substitutions.extend(script::default_substitutions(subject, source.parent().unwrap_or(&source), temp_base));
    script::expand(&script.steps, substitutions, &config.features, config.recursion_limit)
}
