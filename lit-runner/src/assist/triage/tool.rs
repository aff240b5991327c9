//! The commands of a test that read IR, each with its input in a file of its own.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use relit_checks::language::Language;
use tempfile::TempDir;

use super::NEEDS_BASH;
use crate::assist::reproduce;
use crate::execute::{self, Job};
use crate::runtime::Runtime;
use crate::shell::Variables;
use crate::shell::is_comparison;
use crate::shell::syntax::{self, Redirect};
use crate::suite::Test;
use crate::{paths, reason};

/// Programs that hand IR on and run no passes, and those that only act on files.
const FILTERS: [&str; 5] = ["cat", "sed", "grep", "head", "tail"];
const FILE_COMMANDS: [&str; 8] = ["cp", "mv", "rm", "ln", "touch", "tee", "echo", "split-file"];

pub struct Tool {
    /// The number of its RUN line.
    pub line: usize,
    pub program: String,
    /// Its arguments, without those that name its input and output.
    pub flags: Vec<String>,
    pub input: PathBuf,
    pub language: Language,
    /// How it ends, unless it succeeds.
    pub failure: Option<Failure>,
    pub bench: Bench,
}

/// Where a test's programs run.
pub struct Bench {
    pub cwd: PathBuf,
    pub temp_base: PathBuf,
    pub scratch: TempDir,
    environment: Variables,
}

pub struct Failure {
    /// As a shell gives it: 128 and more for a signal.
    pub status: i32,
    pub message: String,
}

impl Failure {
    fn of(output: &Output) -> Option<Failure> {
        let status =
            output.status.code().or(output.status.signal().map(|signal| 128 + signal)).filter(|&it| it != 0)?;
        Some(Failure {
            status,
            message: reason::message_in(&String::from_utf8_lossy(&output.stderr)).unwrap_or_default().into(),
        })
    }

    pub fn is_crash(&self) -> bool {
        self.status > 128
    }

    pub fn describe(&self) -> String {
        let how = if self.is_crash() { format!("crashes with signal {}", self.status - 128) } else { "fails".into() };
        if self.message.is_empty() { how } else { format!("{how}: {}", reason::shortened(&self.message)) }
    }
}

impl Bench {
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf, String> {
        std::fs::write(self.file(name), content)
            .map(|()| self.file(name))
            .map_err(|error| format!("cannot write {name}: {error}"))
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let search_path = self.environment.get(std::ffi::OsStr::new("PATH"))?;
        paths::find_program(program.as_ref(), search_path, &self.cwd).map(|(path, _)| path)
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.environment).current_dir(&self.cwd).stdin(Stdio::null());
        // To look up the names of a stack takes far longer than to crash.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command
    }
}

pub fn output_of(command: &mut Command) -> Result<Output, String> {
    command.output().map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))
}

impl Tool {
    /// Runs it on `input`, with more flags.
    pub fn run(&self, input: &Path, more: &[&str]) -> Result<Output, String> {
        let input = std::fs::File::open(input).map_err(|error| error.to_string())?;
        output_of(self.bench.command(&self.program).args(&self.flags).args(more).stdin(input))
    }

    pub fn name(&self) -> &str {
        self.program.rsplit('/').next().unwrap_or_default()
    }

    /// The tools of `test` in order, up to the first that fails.
    pub fn all(test: &Test, runtime: &Runtime) -> Result<Vec<Tool>, String> {
        let (source, mut job) = (execute::read_source(test)?, Job::for_test(test, runtime)?);
        let subject = execute::subject(test, &source, &job)?;
        job.prepare(test, &execute::parse(&source, &test.config)?, &subject)?;
        let mut tools = Vec::new();
        for line in job.lines.iter().filter(|line| !line.text.trim().is_empty()) {
            for pipeline in syntax::parse(&line.text, job.dialect).map_err(|_| NEEDS_BASH)? {
                let mut piped = None;
                for command in &pipeline.commands {
                    let scratch = tempfile::tempdir().map_err(|error| format!("cannot make a folder: {error}"))?;
                    let environment = reproduce::environment(test, runtime);
                    let bench = Bench { cwd: job.cwd.clone(), temp_base: job.temp_base.clone(), scratch, environment };
                    let Some(mut tool) = Tool::read(command, piped.take(), line.number().unwrap_or(1), bench)? else {
                        break;
                    };
                    let output = tool.run(&tool.input, &[])?;
                    (tool.failure, piped) = (Failure::of(&output), Some(output.stdout));
                    if FILTERS.contains(&tool.name()) {
                        continue;
                    }
                    if tools.push_mut(tool).failure.is_some() {
                        return Ok(tools);
                    }
                }
            }
        }
        Ok(tools)
    }

    /// `None` for a command that reads no IR, that compares, or that is meant to fail.
    fn read(
        command: &syntax::Command,
        piped: Option<Vec<u8>>,
        line: usize,
        mut bench: Bench,
    ) -> Result<Option<Tool>, String> {
        let mut words = command.words.iter().map(|word| word.text.clone()).peekable();
        let mut assignments = command.assignments.clone();
        if words.next_if(|word| word == "env").is_some() {
            assignments.extend(std::iter::from_fn(|| words.next_if(|word| word.contains('='))));
        }
        bench.environment.extend(
            assignments.iter().filter_map(|it| it.split_once('=')).map(|(name, value)| (name.into(), value.into())),
        );
        let is_examined = |program: &String| {
            let is_named = |name: &&str| Path::new(program).ends_with(name);
            !is_comparison(program.as_ref()) && !is_named(&"not") && !FILE_COMMANDS.iter().any(is_named)
        };
        let Some(program) = words.next().filter(is_examined) else { return Ok(None) };

        let read = |name: &str| std::fs::read(Some(bench.cwd.join(name)).filter(|path| path.is_file())?).ok();
        let redirected =
            command.redirects.iter().find_map(|it| if let Redirect::Read(name) = it { read(&name.text) } else { None });
        let (mut content, mut flags) = (redirected.or(piped), Vec::new());
        while let Some(word) = words.next() {
            if word == "-o" {
                words.next();
            } else if let Some(named) = read(&word).filter(|it| content.is_none() && language_of(it).is_some()) {
                content = Some(named);
            } else if word != "-" && !word.starts_with("-o=") {
                flags.push(word);
            }
        }
        let Some((language, content)) = content.and_then(|it| Some((language_of(&it)?, it))) else { return Ok(None) };
        let input = bench.write(if language == Language::Mlir { "input.mlir" } else { "input.ll" }, content)?;
        Ok(Some(Tool { line, program, flags, input, language, failure: None, bench }))
    }
}

/// MLIR or LLVM IR, if `content` is either.
fn language_of(content: &[u8]) -> Option<Language> {
    if content.starts_with(b"ML\xefR") {
        return Some(Language::Mlir);
    }
    let text = String::from_utf8_lossy(content);
    let code = text.lines().filter(|line| !line.trim_start().starts_with([';', '/']) && !line.trim().is_empty());
    Some(Language::of(&Vec::from_iter(code))).filter(|language| matches!(language, Language::Mlir | Language::LlvmIr))
}
