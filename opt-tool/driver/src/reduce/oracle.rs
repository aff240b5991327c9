//! What must keep happening while a module shrinks.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use regex::Regex;
use relit_support::{Invocation, cannot};

use super::runner::{Ran, Runner};
use crate::aliases;
use crate::cli::Settings;

/// In a command, the file to try.
pub const FILE: &str = "%s";

pub struct Oracle {
    command: Command,
    wanted: Wanted,
}

enum Wanted {
    Success,
    Failure,
    /// What the first run that fails shows.
    Symptom(Option<Symptom>),
}

#[derive(Clone)]
struct Symptom {
    /// The signal or exit code, and the words of the first message without the numbers and names that may change.
    key: (Option<i32>, Option<i32>, String),
    /// The pattern that changed a result. In a large function it is not always found.
    pattern: Option<String>,
    description: String,
}

impl Oracle {
    /// `candidate` is where modules will be written.
    pub fn new(call: &Invocation, settings: &Settings, candidate: &Path) -> Result<Oracle, String> {
        let (command, wanted) = match (settings.text("reduce"), settings.text("reduction-tree")) {
            (Some(_), Some(_)) => return Err("--reduce and --reduction-tree cannot both be given".into()),
            (_, Some(options)) => (tree_test(call, options, candidate)?, Wanted::Failure),
            (Some("") | None, _) => (own_command(call.args, settings, candidate)?, Wanted::Symptom(None)),
            (Some(script), _) if !script.contains(FILE) => {
                return Err(format!("the command of --reduce needs a {FILE} for the file"));
            }
            (Some(_), _) if !settings.pipeline.stages.is_empty() => {
                return Err("passes have no effect beside the command of --reduce".into());
            }
            (Some(script), _) => {
                let path = candidate.to_string_lossy();
                let mut shell = Command::new("sh");
                shell.arg("-c").arg(script.replace(FILE, &shlex::try_quote(&path).map_err(|error| error.to_string())?));
                (shell, Wanted::Success)
            }
        };
        Ok(Oracle { command, wanted })
    }

    pub fn holds(&mut self, runner: &mut Runner, call: &Invocation, module: &[u8]) -> io::Result<bool> {
        let Some(ran) = runner.run(&mut self.command, call, module)? else { return Ok(false) };
        Ok(match &mut self.wanted {
            Wanted::Success => ran.status.success(),
            Wanted::Failure => !ran.status.success(),
            Wanted::Symptom(known) => {
                Symptom::of(&ran).is_some_and(|seen| known.get_or_insert(seen.clone()).admits(seen))
            }
        })
    }

    pub fn symptom(&self) -> Option<&str> {
        if let Wanted::Symptom(Some(symptom)) = &self.wanted { Some(&symptom.description) } else { None }
    }

    pub fn what_is_missing(&self) -> &'static str {
        match self.wanted {
            Wanted::Success => "the command does not succeed on the whole input",
            Wanted::Failure => "the test does not fail on the whole input",
            Wanted::Symptom(_) => "the passes neither crash, nor fail, nor change a result under --verify-results",
        }
    }
}

/// This command line on another input. It runs in a process of its own, since it may crash.
fn own_command(args: &[OsString], settings: &Settings, candidate: &Path) -> Result<Command, String> {
    let mut args = Vec::from_iter(aliases::expand(args).into_iter().skip(1).filter(|arg| !super::is_flag(arg)));
    let is_input = |at: &usize| args[*at] == settings.input() && (*at == 0 || args[at - 1] != "-o");
    if let Some(at) = (0..args.len()).find(is_input) {
        args.remove(at);
    }
    let mut command = Command::new(aliases::own_program().map_err(|error| error.to_string())?);
    command.args(args).arg(candidate).args(["-o", "/dev/null"]);
    Ok(command)
}

/// From the options of `mlir-reduce`'s pass.
fn tree_test(call: &Invocation, options: &str, candidate: &Path) -> Result<Command, String> {
    let (mut program, mut args) = (None, Vec::new());
    for option in options.split_whitespace() {
        match option.split_once('=') {
            Some(("test", path)) => program = Some(path),
            Some(("test-arg", arg)) => args.push(arg),
            Some(("traversal-mode", "0")) => {}
            _ => return Err(format!("--reduction-tree takes test=, test-arg= and traversal-mode=0, not '{option}'")),
        }
    }
    let program = call.resolve(program.ok_or("--reduction-tree needs test=PATH")?);
    let mut command =
        Command::new(without_carriage_returns(&program, candidate).map_err(|error| cannot("run", &program, &error))?);
    command.args(args).arg(candidate);
    Ok(command)
}

/// The program itself, or if it is a script that was saved with CRLF and so cannot start, a mended copy beside `candidate`.
fn without_carriage_returns(program: &Path, candidate: &Path) -> io::Result<PathBuf> {
    let (content, copy) = (fs::read(program)?, candidate.with_file_name("test"));
    let first_line = content.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if !(first_line.starts_with(b"#!") && first_line.ends_with(b"\r")) {
        return std::path::absolute(program);
    }
    fs::write(&copy, String::from_utf8_lossy(&content).replace("\r\n", "\n"))?;
    fs::set_permissions(&copy, program.metadata()?.permissions()).map(|()| copy)
}

impl Symptom {
    /// Whether `seen` is the same fault. If so, and it names the pattern, later ones are held to that.
    fn admits(&mut self, seen: Symptom) -> bool {
        seen.key == self.key && seen.pattern.is_none_or(|name| *self.pattern.get_or_insert(name.clone()) == name)
    }

    fn of(Ran { status, errors }: &Ran) -> Option<Symptom> {
        let regex = |text| Regex::new(text).expect("it is valid");
        // Where a crash happened; or the first error, with the pattern that changed a result.
        let telling = regex(r"panicked at ([^\n]*):\n|error: ([^\n]*)(?:\n  pattern: ([^ ,\n]*))?");
        let found = telling.captures(errors).filter(|_| !status.success());
        let part = |group| found.as_ref().and_then(|it| it.get(group)).map_or("", |it| it.as_str());
        let changing = regex(r"@[^ ]*|<[^ ]*>|[0-9]+");
        let words = [part(1), &changing.replace_all(part(2), "")].concat();
        let description = match (status.signal(), part(1), part(2)) {
            (Some(signal), "", _) => format!("a crash with signal {signal}"),
            (Some(_), place, _) => format!("a crash at {place}"),
            (None, _, "") => return None,
            (None, _, message) => format!("the error: {message}"),
        };
        Some(Symptom {
            key: (status.signal(), status.code(), words),
            pattern: Some(part(3).to_owned()).filter(|name| !name.is_empty()),
            description,
        })
    }
}
