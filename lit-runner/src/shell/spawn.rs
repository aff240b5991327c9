//! The one place where a test's outside programs are started.

use std::ffi::OsStr;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::io::Errno;

use super::stage::Stage;
use super::state::State;
use super::{Dialect, Shell, bash};
use crate::os::{self, Pid};
use crate::warm::Launch;

/// Standard input, output and error. The program gets copies.
type Streams<'a> = [BorrowedFd<'a>; 3];

/// Starts `program` with the arguments and variables of `stage`, in the folder and under the limits of `state`.
pub fn start(shell: &Shell, program: &Path, stage: &Stage, state: &State, streams: Streams) -> io::Result<Pid> {
    match start_warm(shell, program, stage, state, streams) {
        Some(child) => Ok(child),
        // The signal that ended a parent on its way to `main` would not reach a program that starts now.
        None if os::interruption().is_some() => Err(io::ErrorKind::Interrupted.into()),
        None => start_cold(shell.dialect, program, stage, state, streams),
    }
}

fn start_warm(shell: &Shell, program: &Path, stage: &Stage, state: &State, streams: Streams) -> Option<Pid> {
    // A `ulimit` must hold while the program is loaded too.
    let (warm, names) = shell.warm.filter(|_| state.limits.resources.is_empty())?;
    warm.start(&Launch {
        program,
        args: &stage.args,
        env: &stage.env,
        folder: &state.cwd,
        streams,
        umask: state.limits.umask,
        is_named: names.iter().any(|name| program.file_name() == Path::new(name).file_name()),
    })
}

/// The ordinary way, which any thread may take.
pub fn start_cold(dialect: Dialect, program: &Path, stage: &Stage, state: &State, streams: Streams) -> io::Result<Pid> {
    // A script sees the path that it was started by, and bash passes on the one that was written.
    let written = Path::new(&stage.args[0]);
    let is_written = stage.args[0].as_encoded_bytes().contains(&b'/') && state.cwd.join(written) == program;
    let program = if dialect == Dialect::Bash && is_written { written } else { program };
    let start = |program: &Path, name: &OsStr, script: Option<&Path>| {
        let [stdin, stdout, stderr] = streams.map(|fd| fd.try_clone_to_owned().map(Stdio::from));
        let mut command = Command::new(program);
        command.arg0(name).args(script).args(&stage.args[1..]).env_clear().envs(&*stage.env).current_dir(&state.cwd);
        state.limits.apply_to(&mut command);
        command.stdin(stdin?).stdout(stdout?).stderr(stderr?).spawn().map(|child| Pid::from_child(&child))
    };
    match start(program, &stage.args[0], None) {
        // Bash takes an executable file without `#!` for a script of its own. The `not` program does not.
        Err(error)
            if Errno::from_io_error(&error) == Some(Errno::NOEXEC)
                && dialect == Dialect::Bash
                && !stage.is_negated() =>
        {
            start(&bash::find_helper("bash", &state.env, &state.cwd).ok_or(error)?, "bash".as_ref(), Some(program))
        }
        started => started,
    }
}
