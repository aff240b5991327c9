//! Runs the command lines of a test.
//!
//! One executor serves two dialects: lit's internal shell, and the scripts that mean the same there as in bash.
//! Any other bash script goes to bash itself.

mod bash;
mod builtins;
mod capture;
mod diff;
mod error;
mod expansion;
mod pipeline;
mod record;
mod spawn;
mod stage;
mod state;
pub mod syntax;
mod transcript;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use crate::os;
use crate::script::{Announce, CommandLine};
use crate::tools::Toolbox;
use crate::warm::Warm;
pub use diff::DiffArgs;
pub use error::ShellError;
use error::{Abort, Misuse};
use pipeline::Finished;
pub use record::{Record, is_comparison};
use state::State;
use syntax::{Connector, Pipeline};
use transcript::Transcript;

pub type Variables = BTreeMap<OsString, OsString>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Lit,
    Bash,
}

/// How a script is to be run.
pub struct Shell<'a> {
    pub dialect: Dialect,
    pub pipefail: bool,
    pub cwd: &'a Path,
    pub env: &'a Variables,
    pub toolbox: &'a Toolbox,
    /// Names that run a built-in tool whatever `PATH` holds.
    pub forced_tools: &'a [String],
    /// What starts programs warm, and the names that the user gave it.
    pub warm: Option<(&'a Warm, &'a [String])>,
    /// Whether a missing program or a refused command line ends the script, even under `not`.
    pub strict_tools: bool,
    /// Whether a FileCheck that finds no directives passes.
    pub allow_no_checks: bool,
    /// The path that the test's scratch files start with.
    pub temp_base: &'a Path,
    /// A command to run bash under, such as valgrind.
    pub bash_launcher: &'a [String],
    pub observe: Observe,
    pub announce: Announce<'a>,
}

/// Which commands to keep a [`Record`] of.
#[derive(Clone, Copy, PartialEq)]
pub enum Observe {
    Nothing,
    /// Those that fail.
    Failures,
    /// Every command. The script goes on after a failed comparison, so that each FileCheck gets its input.
    Everything,
}

/// Whether `program` is FileCheck, perhaps with a folder or a version: `/usr/bin/FileCheck-22`.
pub fn is_file_check(program: impl AsRef<Path>) -> bool {
    let name = program.as_ref().file_name().and_then(|name| name.to_str()).unwrap_or_default();
    name == "FileCheck" || name == "filecheck" || name.starts_with("FileCheck-")
}

/// Whether the program at `path` is PyPI's `filecheck`, a script, and not a link to a native one.
pub fn is_python_file_check(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = |mut file: std::fs::File| std::io::Read::read_exact(&mut file, &mut start);
    path.ends_with("filecheck") && std::fs::File::open(path).and_then(read).is_ok() && start == *b"#!"
}

#[derive(Default)]
pub struct ScriptRun {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// The index of the first line that failed, where that is known.
    pub failed_line: Option<usize>,
    /// Under `strict_tools`: a command did not really run, so the failure is never an expected one.
    pub refused: bool,
    pub records: Vec<Record>,
}

impl Shell<'_> {
    /// Runs `lines` until one fails.
    pub fn run(&self, lines: &[CommandLine]) -> Result<ScriptRun, ShellError> {
        let parse = |line: &CommandLine| match line.text.trim() {
            "" => Ok(Vec::new()),
            text => syntax::parse(text, self.dialect).map_err(|cause| ShellError::Syntax {
                label: line.label().unwrap_or("a command".into()),
                line: text.into(),
                cause,
            }),
        };
        let parsed = lines.iter().map(parse).collect::<Result<Vec<_>, _>>();
        if self.dialect == Dialect::Bash && (parsed.is_err() || bash::is_required(self)) {
            (self.announce)(&CommandLine::unlabelled("the test's script, in bash"));
            return bash::run(self, lines);
        }
        let mut execution = Execution::new(self);
        for (index, (line, pipelines)) in lines.iter().zip(&parsed?).enumerate() {
            (self.announce)(line);
            execution.transcript.start_line(line);
            execution.line = index;
            let status = execution.run_line(pipelines)?;
            let own_records = execution.run.records.iter_mut().rev().take_while(|record| record.line == index);
            own_records.for_each(|record| record.fails_line &= status != 0);
            if status != 0 && execution.run.failed_line.is_none() {
                (execution.run.status, execution.run.failed_line) = (status, Some(index));
            }
            // After a failed comparison the next line can still run. After any other failure, such as of a `cd`, it is not safe to.
            let mut failures =
                execution.run.records.iter().filter(|record| record.line == index && record.fails_line).peekable();
            let may_go_on = self.observe == Observe::Everything
                && failures.peek().is_some()
                && failures.all(|record| is_comparison(&record.args[0]));
            if status != 0 && !may_go_on {
                break;
            }
        }
        Ok(execution.finish())
    }
}

struct Execution<'a> {
    shell: &'a Shell<'a>,
    state: State<'a>,
    transcript: Transcript,
    run: ScriptRun,
    /// The index of the line that is running.
    line: usize,
}

impl<'a> Execution<'a> {
    fn new(shell: &'a Shell<'a>) -> Self {
        Execution {
            shell,
            state: State::new(shell),
            transcript: Transcript::new(shell.dialect),
            run: <_>::default(),
            line: 0,
        }
    }

    fn finish(self) -> ScriptRun {
        let (stdout, stderr) = self.transcript.finish();
        ScriptRun { stdout, stderr, ..self.run }
    }

    fn run_line(&mut self, pipelines: &[Pipeline]) -> Result<i32, ShellError> {
        let mut status = 0;
        for pipeline in pipelines {
            if matches!((pipeline.connector, status == 0), (Connector::OnSuccess, false) | (Connector::OnFailure, true))
            {
                continue;
            }
            status = match self.run_pipeline(pipeline) {
                Ok(status) => status,
                Err((command, Abort::Misuse(Misuse(message)))) => {
                    self.transcript.add_misuse(command, &message);
                    if self.shell.observe != Observe::Nothing {
                        let args = command.words.iter().map(|word| word.text.clone().into()).collect();
                        let (line, status) = (self.line, pipeline::NOT_STARTED);
                        self.run.records.push(Record {
                            line,
                            args,
                            status,
                            fails_line: true,
                            stderr: message,
                            ..Record::default()
                        });
                    }
                    return Ok(127);
                }
                Err((_, Abort::Unresolved(error))) => return Err(error),
            };
            if self.run.refused || os::interruption().is_some() {
                return Ok(if status == 0 { 1 } else { status });
            }
        }
        Ok(status)
    }

    fn run_pipeline<'p>(&mut self, pipeline: &'p Pipeline) -> Result<i32, (&'p syntax::Command, Abort)> {
        if self.shell.dialect == Dialect::Bash && bash::is_in_doubt(pipeline, &self.state.cwd) {
            let line = CommandLine::unlabelled(&syntax::for_bash(std::slice::from_ref(pipeline)));
            let run = bash::run(self.shell, &[line]).map_err(|error| (&pipeline.commands[0], error.into()))?;
            self.transcript.add_from_bash(&run.stdout, &run.stderr);
            self.run.refused |= run.refused;
            return Ok(run.status);
        }
        let alone = pipeline.commands.len() == 1;
        let mut stages = Vec::with_capacity(pipeline.commands.len());
        for command in &pipeline.commands {
            stages.push(stage::prepare(self.shell, &self.state, command, alone).map_err(|abort| (command, abort))?);
        }
        if let [stage] = &stages[..]
            && let stage::Program::ChangeState(change) = stage.program
        {
            let (command, args, status) = (&pipeline.commands[0], stage.args.clone(), stage.negate(0, self.shell));
            change(&mut self.state, &args[1..]).map_err(|message| (command, Abort::Misuse(message)))?;
            self.transcript.add(command, status, "", "", None);
            return Ok(status);
        }
        let finished = pipeline::run(self.shell, &self.state, &stages).map_err(|cause| {
            (&pipeline.commands[0], ShellError::System { action: "run the pipeline", cause }.into())
        })?;
        let mut result = 0;
        for ((command, stage), Finished { status, stdout, stderr, input }) in
            pipeline.commands.iter().zip(&stages).zip(finished)
        {
            let mut stderr = stderr.into_text();
            let mut verdict = stage.negate(status, self.shell);
            if self.shell.allow_no_checks && is_file_check(&stage.args[0]) && stderr.contains("no check strings found")
            {
                verdict = 0;
            }
            if self.shell.strict_tools && stage.did_not_run(status) {
                stderr.push_str(DID_NOT_RUN);
                (self.run.refused, verdict) = (true, status.max(1));
            }
            let stdout = stdout.into_text();
            self.transcript.add(command, verdict, &stdout, &stderr, stage.written_file());
            if self.shell.observe == Observe::Everything || (self.shell.observe == Observe::Failures && verdict != 0) {
                let (line, fails_line) = (self.line, verdict != 0);
                self.run.records.push(Record {
                    line,
                    status,
                    fails_line,
                    input,
                    stdout,
                    stderr,
                    ..Record::new(stage, &self.state.cwd)
                });
            }
            if verdict != 0 || !self.shell.pipefail {
                result = verdict;
            }
        }
        Ok(result)
    }
}

const DID_NOT_RUN: &str = "lit: a tool is missing or refused its command line, which fails the test (strict-tools)\n";
