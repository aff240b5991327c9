//! A script that is ready to run, and its attempts.

use std::path::{Path, PathBuf};

use super::{Unresolved, command_lines, create_parent, split_path};
use crate::config::{Config, TestFormat};
use crate::outcome::{Code, Outcome};
use crate::runtime::Runtime;
use crate::script::{Announce, CommandLine, Script};
use crate::shell::{Dialect, Observe, ScriptRun, Shell, ShellError};
use crate::suite::Test;
use crate::{names, os};

/// How much output is kept of each failed attempt that another one follows.
const MAX_ATTEMPT_OUTPUT: usize = 64 * 1024;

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
    pub fn for_test(test: &'a Test, runtime: &'a Runtime) -> Result<Self, Unresolved> {
        let TestFormat::Shell(dialect) = test.config.format else {
            return Err(Unresolved::NoFormat);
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
    pub fn prepare(&mut self, test: &Test, script: &Script, subject: &Path) -> Result<(), Unresolved> {
        self.lines = command_lines(test, script, subject, &self.temp_base)?;
        Ok(())
    }

    pub fn run(&self, observe: Observe, announce: Announce) -> Result<ScriptRun, Unresolved> {
        if let Some(split) = split_path::find(&self.lines, self.dialect, [&self.temp_base, &self.source]) {
            return Err(Unresolved::SplitPath(split));
        }
        let env = self.runtime.environment(self.config);
        let mut env = env.map_err(|cause| ShellError::System { action: "link the built-in tools", cause })?.clone();
        env.insert("LIT_CURRENT_TESTCASE".into(), self.name.clone().into());
        let shell = Shell {
            dialect: self.dialect,
            pipefail: self.config.pipefail,
            cwd: &self.cwd,
            env: &env,
            toolbox: &self.runtime.toolbox,
            forced_tools: &self.runtime.forced_tools(self.config),
            warm: self.config.warm_start.as_deref().map(|names| (&self.runtime.warm, names)),
            strict_tools: self.config.strict_tools,
            allow_no_checks: self.is_partial,
            temp_base: &self.temp_base,
            bash_launcher: &self.runtime.options.execution.valgrind.launcher(),
            observe,
            announce,
        };
        if !self.runtime.per_test_coverage.get() {
            return Ok(shell.run(&self.lines)?);
        }
        let stem = names::encode(self.temp_base.file_stem().unwrap_or_default());
        let with_profile = |(index, line): (usize, &CommandLine)| {
            let export =
                crate::shell::syntax::join(["export", &format!("LLVM_PROFILE_FILE={stem}-%p-%m{index}.profraw")]);
            CommandLine {
                text: if line.text.is_empty() { export } else { format!("{export}; {}", line.text) },
                ..line.clone()
            }
        };
        Ok(shell.run(&self.lines.iter().enumerate().map(with_profile).collect::<Vec<_>>())?)
    }

    /// The verdict before `XFAIL` is considered, and the last attempt.
    pub fn run_with_retries(&self, retries: u32, observe: Observe, announce: Announce) -> (Outcome, ScriptRun) {
        let mut failed_attempts = Vec::new();
        loop {
            let (code, run) = match self.run(observe, announce) {
                Ok(run) if run.status != 0 => (Code::FAIL, run),
                Ok(run) => (if failed_attempts.is_empty() { Code::PASS } else { Code::FLAKYPASS }, run),
                Err(error) => {
                    (Code::UNRESOLVED, ScriptRun { status: 1, stdout: format!("# {error}\n"), ..ScriptRun::default() })
                }
            };
            let mut output = format!("Exit Code: {}\n\n", run.status);
            for (stream, text) in
                [("stdout", &run.stdout), ("stderr", &run.stderr)].into_iter().filter(|(_, text)| !text.is_empty())
            {
                output.extend(["Command Output (", stream, "):\n--\n", &names::show(text), "\n--\n"]);
            }
            // After a warm start the whole test runs again, and that has the retries.
            let may_retry = os::interruption().is_none() && !self.runtime.warm.was_used();
            if code == Code::FAIL && failed_attempts.len() < retries as usize && may_retry {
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
