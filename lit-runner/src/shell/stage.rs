//! Turns a parsed command into something that can run: arguments expanded, program found, files opened.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use relit_filecheck::tools::{Ending, GAVE_UP, Negation};
use relit_support::{Tool, descriptor_named};

use super::expansion::expand;
use super::pipeline::{NOT_STARTED, cannot_start};
use super::state::{self, Change, State};
use super::syntax::{Command, Redirect, Word};
use super::{Abort, Dialect, Misuse, Shell, ShellError, Variables, builtins};
use crate::error::OrCannot;
use crate::names;
use crate::tools::{BuiltinTool, Resolved};

pub struct Stage<'a> {
    /// The program and its arguments, without the `env` and `not` in front.
    pub args: Vec<OsString>,
    pub env: Cow<'a, Variables>,
    pub program: Program,
    /// `None` to read the stage before.
    pub stdin: Option<(File, PathBuf)>,
    /// Where standard output and standard error go.
    pub outputs: [Sink; 2],
    /// Outermost first.
    negations: Vec<Not>,
    tool: Option<BuiltinTool>,
    written: Option<PathBuf>,
}

pub enum Program {
    InProcess(Tool),
    External(PathBuf),
    ChangeState(Change),
    /// Under bash and under the `not` program, a command that cannot start is just a stage that fails.
    Unstartable {
        status: i32,
        message: String,
    },
}

#[derive(Clone)]
pub enum Sink {
    /// The next stage, or after the last one the transcript.
    Onward,
    /// The transcript's record of standard error.
    Errors,
    File(Arc<File>),
}

#[derive(Clone, Copy, PartialEq)]
enum Not {
    /// The internal shell's `not`, which fails after a crash.
    Shell,
    /// `!`, to which a crash is a failure like any other.
    Bang,
    Program(Negation),
}

impl<'a> Stage<'a> {
    pub fn new(args: Vec<OsString>, env: &'a Variables, program: Program) -> Self {
        let (env, outputs) = (Cow::Borrowed(env), [Sink::Onward, Sink::Errors]);
        Stage { args, env, program, stdin: None, outputs, negations: Vec::new(), tool: None, written: None }
    }

    /// The status that the shell sees, given the program's own, which is negative after a signal.
    pub fn negate(&self, mut status: i32, shell: &Shell) -> i32 {
        let is_not_started = status == NOT_STARTED;
        if is_not_started {
            if shell.dialect == Dialect::Lit {
                return 127;
            }
            status = if self.is_negated() { 1 } else { 126 };
        }
        // A tool that gave up has no verdict to invert.
        let is_file_check = || self.args.first().is_some_and(|name| Path::new(name).ends_with("FileCheck"));
        if status == i32::from(GAVE_UP) && (self.tool.is_some() || is_file_check()) {
            return status;
        }
        if status < 0 && self.is_negated() && self.negations.iter().all(|&negation| negation == Not::Shell) {
            return 1;
        }
        let mut negations = self.negations.iter().rev();
        if is_not_started || matches!(self.program, Program::Unstartable { .. }) {
            negations.next();
        }
        for negation in negations {
            let ending = u8::try_from(status).map_or(Ending::Killed(-status), Ending::Exited);
            status = match negation {
                Not::Shell => i32::from(status <= 0),
                Not::Bang => i32::from(status == 0),
                Not::Program(negation) => negation.exit_code(ending).into(),
            };
        }
        if status < 0 && shell.dialect == Dialect::Bash { 128 - status } else { status }
    }

    pub fn is_negated(&self) -> bool {
        !self.negations.is_empty()
    }

    pub fn did_not_run(&self, status: i32) -> bool {
        status == NOT_STARTED
            || matches!(self.program, Program::Unstartable { .. })
            || self.tool.is_some_and(|tool| tool.refused(status))
    }

    pub fn written_file(&self) -> Option<&Path> {
        self.written.as_deref()
    }
}

pub fn prepare<'a>(shell: &Shell, state: &'a State, command: &Command, alone: bool) -> Result<Stage<'a>, Abort> {
    let mut args = Vec::with_capacity(command.words.len());
    for word in &command.words {
        expand(word, &state.cwd, &mut args)?;
    }
    let mut stage = Stage::new(args, &state.env, Program::InProcess(builtins::print_environment));
    if !command.assignments.is_empty() {
        state::edit_variables(
            stage.env.to_mut(),
            &command.assignments.iter().map(|it| names::decode(it).into_owned()).collect::<Vec<_>>(),
        );
    }
    find_program(shell, state, &mut stage, alone)?;
    if !matches!(stage.program, Program::ChangeState(_))
        && let Err(abort) = redirect(shell, &state.cwd, command, &mut stage)
    {
        let (Dialect::Bash, Abort::Unresolved(error)) = (shell.dialect, &abort) else { return Err(abort) };
        stage.program = Program::Unstartable { status: 1, message: error.to_string() };
        stage.negations.clear();
    }
    Ok(stage)
}

/// Takes `env` and `not` off the front of the arguments, and settles what the rest runs.
fn find_program(shell: &Shell, state: &State, stage: &mut Stage, alone: bool) -> Result<(), Misuse> {
    let mut under_env = false;
    loop {
        let name = stage.args[0].to_string_lossy().into_owned();
        // Behind the `not` program there is no shell, so its built-in commands are out of reach.
        let in_shell = !stage.negations.contains(&Not::Program(Negation::Failure));
        let in_lit_shell = in_shell && shell.dialect == Dialect::Lit;
        let expects_crash = stage.negations.contains(&Not::Program(Negation::Crash));
        if in_lit_shell && name == "env" {
            let used = 1 + state::edit_variables(stage.env.to_mut(), &stage.args[1..]);
            if used == stage.args.len() {
                return Ok(());
            }
            stage.args.drain(..used);
            under_env = true;
            continue;
        }
        if in_lit_shell && (name == "not" || name == "!") {
            take_negation(stage, if name == "!" { Not::Bang } else { Not::Shell })
                .ok_or(format!("Error: '{name}' requires a subcommand"))?;
            continue;
        }
        if in_lit_shell && let Some(tool) = builtins::find_stand_in(&stage.args, alone) {
            stage.program = in_place_of_process(tool, shell, state, stage);
            return Ok(());
        }
        if in_lit_shell && let Some(program) = builtins::find(&name, alone) {
            if under_env {
                return Err(Misuse(format!("Error: 'env' cannot call '{name}'")));
            } else if expects_crash {
                return Err(Misuse(format!("Error: 'not --crash' cannot call '{name}'")));
            } else if !alone {
                return Err(Misuse(format!("Unsupported: '{name}' cannot be part of a pipeline")));
            }
            stage.program = program;
            return builtins::check_usage(&stage.args);
        }
        if shell.dialect == Dialect::Bash
            && !stage.is_negated()
            && let Some(tool) = builtins::find_in_bash(&name)
        {
            stage.program = Program::InProcess(tool);
            return Ok(());
        }
        // After `env -i` there is no `PATH`, and the shell's own still finds the program.
        let path = stage.env.get(OsStr::new("PATH")).or(state.env.get(OsStr::new("PATH")));
        stage.program = match shell.toolbox.resolve(&stage.args[0], path, &state.cwd, shell.forced_tools) {
            Some(Resolved::Builtin(tool))
                if tool.name == "not" && take_negation(stage, Not::Program(Negation::Failure)).is_some() =>
            {
                continue;
            }
            Some(Resolved::Builtin(tool)) => {
                stage.tool = Some(tool);
                if expects_crash
                    || !state.limits.is_empty()
                    || stage.args[1..].iter().any(|arg| names_stream(arg, &state.cwd))
                {
                    Program::External(shell.toolbox.own_program().to_owned())
                } else {
                    in_place_of_process(tool.run, shell, state, stage)
                }
            }
            Some(Resolved::External(path)) => Program::External(path),
            None if in_lit_shell && !expects_crash => return Err(Misuse(format!("'{name}': command not found"))),
            None => Program::Unstartable {
                status: if stage.is_negated() { 1 } else { 127 },
                message: format!("{name}: command not found"),
            },
        };
        return Ok(());
    }
}

/// The internal shell's `cd` takes any name, and it is the next process that fails to start. So must its stand-in.
fn in_place_of_process(tool: Tool, shell: &Shell, state: &State, stage: &Stage) -> Program {
    match std::fs::metadata(state.cwd.join(".")) {
        Err(error) if shell.dialect == Dialect::Lit => {
            let message = format!("{}: '{}'", cannot_start(stage, &error).trim_end(), state.cwd.display());
            Program::Unstartable { status: NOT_STARTED, message }
        }
        _ => Program::InProcess(tool),
    }
}

/// A tool that opens `/dev/stdin` or its kin needs a process of its own, or it would get the worker's. So does one that
/// opens a named pipe, whose other end may be a stage that would only run after it.
fn names_stream(arg: &OsStr, cwd: &Path) -> bool {
    let arg = names::encode(arg);
    if ["/dev/std", "/dev/fd/", "/proc/self/"].iter().any(|path| arg.contains(path)) {
        return true;
    }
    let name = if arg.starts_with('-') { arg.split_once('=').map(|(_, value)| value) } else { Some(&*arg) };
    let Some(path) = name.map(|name| cwd.join(names::decode(name))) else { return false };
    match path.symlink_metadata() {
        Ok(link) if link.is_symlink() => {
            descriptor_named(&path).is_some() || path.metadata().is_ok_and(|file| file.file_type().is_fifo())
        }
        found => found.is_ok_and(|file| file.file_type().is_fifo()),
    }
}

/// Moves a leading `not` or `not --crash` to the negations, unless no command follows it.
fn take_negation(stage: &mut Stage, plain: Not) -> Option<()> {
    let crash = stage.args.get(1)? == "--crash";
    let used = 1 + usize::from(crash);
    stage.args.get(used)?;
    stage.args.drain(..used);
    for (name, value) in Negation::Crash.environment().iter().filter(|_| crash) {
        stage.env.to_mut().entry(name.into()).or_insert(value.into());
    }
    stage.negations.push(if crash { Not::Program(Negation::Crash) } else { plain });
    Some(())
}

fn redirect(shell: &Shell, cwd: &Path, command: &Command, stage: &mut Stage) -> Result<(), Abort> {
    let open = |target: &Word, options: &std::fs::OpenOptions| {
        let mut names = Vec::new();
        expand(target, cwd, &mut names)?;
        let [name] = &names[..] else {
            return Err(Abort::Misuse("Unsupported: glob in redirect expanded to multiple files".into()));
        };
        let path = cwd.join(name);
        let is_refused = shell.dialect == Dialect::Lit && path.is_dir();
        let file = if is_refused { Err(std::io::ErrorKind::IsADirectory.into()) } else { options.open(&path) };
        let file = file.or_cannot("open", &path).map_err(ShellError::File)?;
        Ok((file, path))
    };
    // A name such as `/dev/stdout` means the command's own stream, which a file opened here would not be.
    let descriptor = |name: &Word| descriptor_named(&cwd.join(names::decode(&name.text)));
    let unsupported = |text: &str| Err(Misuse(format!("Unsupported redirect: '{text}'")).into());
    for (index, redirect) in command.redirects.iter().enumerate() {
        match *redirect {
            Redirect::Unsupported(ref text) => return unsupported(text),
            Redirect::Duplicate { stream, source } => {
                stage.outputs[usize::from(stream) - 1] = stage.outputs[usize::from(source) - 1].clone();
            }
            Redirect::Read(ref source) if let Some(fd) = descriptor(source) => match fd {
                0 => {}
                _ => return unsupported(&source.text),
            },
            Redirect::Write { stream, ref target, .. } if let Some(fd) = descriptor(target) => match fd {
                1 | 2 => stage.outputs[usize::from(stream) - 1] = stage.outputs[fd as usize - 1].clone(),
                _ => return unsupported(&target.text),
            },
            Redirect::Read(ref source) => stage.stdin = Some(open(source, File::options().read(true))?),
            Redirect::Write { stream, append, ref target } => {
                let next = command.redirects.get(index + 1);
                let is_replaced = matches!(next, Some(&Redirect::Write { stream: later, .. }) if later == stream);
                if is_replaced && shell.dialect == Dialect::Lit {
                    continue;
                }
                let (file, path) =
                    open(target, File::options().create(true).write(true).append(append).truncate(!append))?;
                stage.outputs[usize::from(stream) - 1] = Sink::File(Arc::new(file));
                stage.written = Some(path);
            }
        }
    }
    Ok(())
}
