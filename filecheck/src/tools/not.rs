//! The `not` program, and its rule for exit codes, which lit shares.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use relit_support::{Environment, Invocation, crash_if_out_of_memory, describe_io_error};

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u8),
    /// By this signal.
    Killed(i32),
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Ending {
        status.code().map_or(Ending::Killed(status.signal().unwrap_or(0)), |code| Ending::Exited(code as u8))
    }
}

/// What `not` asks of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negation {
    /// `not`: that it exits with a code other than 0.
    Failure,
    /// `not --crash`: that a signal kills it.
    Crash,
}

impl Negation {
    /// Splits the arguments after `not` into what it asks and the command.
    pub fn parse<T: AsRef<std::ffi::OsStr>>(args: &[T]) -> (Negation, &[T]) {
        match args {
            [flag, command @ ..] if flag.as_ref() == "--crash" => (Negation::Crash, command),
            command => (Negation::Failure, command),
        }
    }

    /// The variables that the command gets unless it has them. They keep LLVM's tools from a slow crash report.
    pub fn environment(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Negation::Failure => &[],
            Negation::Crash => &[("LLVM_DISABLE_CRASH_REPORT", "1"), ("LLVM_DISABLE_SYMBOLIZATION", "1")],
        }
    }

    /// The exit code of `not` around a command that ended so.
    pub fn exit_code(self, ending: Ending) -> u8 {
        let is_abnormal = ending.complaint().is_some();
        u8::from(match self {
            Negation::Failure => is_abnormal || ending == Ending::Exited(0),
            Negation::Crash => !is_abnormal,
        })
    }
}

impl Ending {
    /// What `not` says of an ending that is no ordinary exit. 126 and 127 are a shell's codes for "did not run".
    pub fn complaint(self) -> Option<String> {
        Some(match self {
            Ending::Exited(126) => "Program could not be executed".into(),
            Ending::Exited(127) => "No such file or directory".into(),
            Ending::Exited(_) => return None,
            Ending::Killed(signal) => match signal {
                4 => "Illegal instruction".into(),
                5 => "Trace/breakpoint trap".into(),
                6 => "Aborted".into(),
                8 => "Floating point exception".into(),
                9 => "Killed".into(),
                11 => "Segmentation fault".into(),
                13 => "Broken pipe".into(),
                15 => "Terminated".into(),
                _ => format!("Signal {signal}"),
            },
        })
    }
}

/// `not [--crash] <command>...`
///
/// The command is a child process, and inherits the streams of this process, not those of `invocation`. A caller
/// with streams of its own runs the command itself and asks [`Negation::exit_code`].
pub fn not(invocation: &mut Invocation) -> u8 {
    let (negation, command) = Negation::parse(invocation.args.get(1..).unwrap_or_default());
    let (code, complaint) = match command {
        [] => (1, Some("no command given; usage: not [--crash] <command>...".into())),
        [program, args @ ..] => match run(invocation, negation, program, args) {
            Ok(ending) => (negation.exit_code(ending), ending.complaint()),
            // Even `--crash` fails here, or a missing program would pass for a crash.
            Err(error) => {
                let problem = if error.kind() == ErrorKind::NotFound { "find" } else { "run" };
                let place = if program.as_encoded_bytes().contains(&b'/') { "" } else { " in PATH" };
                let (program, cause) = (program.display(), describe_io_error(&error));
                (1, Some(format!("unable to {problem} `{program}'{place}: {cause}")))
            }
        },
    };
    if let Some(complaint) = complaint {
        _ = writeln!(invocation.stderr, "error: {complaint}");
    }
    code
}

fn run(invocation: &Invocation, negation: Negation, program: &OsString, args: &[OsString]) -> std::io::Result<Ending> {
    let mut command = Command::new(program);
    if let Environment::Given(variables) = invocation.env {
        command.env_clear().envs(variables);
    }
    if !invocation.cwd.as_os_str().is_empty() {
        command.current_dir(invocation.cwd);
    }
    command.envs(negation.environment().iter().copied().filter(|(name, _)| invocation.env.get(name).is_none()));
    command.args(args).status().inspect_err(crash_if_out_of_memory).map(Ending::from)
}
