//! What FileCheck and split-file share of LLVM's command-line conventions.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use relit_support::{Invocation, crash_if_out_of_memory};

/// LLVM's exit code for a command line that it cannot read.
pub(super) const USAGE_ERROR: u8 = 1;

/// Why a command line leads to no run.
#[derive(Debug)]
pub struct EarlyExit {
    /// For standard output if `code` is 0, otherwise for standard error.
    pub text: String,
    pub code: u8,
}

impl EarlyExit {
    pub(super) fn report(self, invocation: &mut Invocation) -> u8 {
        let stream = if self.code == 0 { &mut *invocation.stdout } else { &mut *invocation.stderr };
        _ = writeln!(stream, "{}", self.text.trim_end());
        self.code
    }
}

/// The words of `text`, as a shell would split them.
pub(super) fn split_words(text: &[u8]) -> Option<Vec<OsString>> {
    Some(shlex::bytes::split(text)?.into_iter().map(OsString::from_vec).collect())
}

/// Puts the words in `FILE` in the place of each `@FILE`. As in LLVM, one that names no file stays as it is.
pub(super) fn expand_response_files(invocation: &Invocation) -> Vec<OsString> {
    let words_of = |arg: &OsString| {
        let path = OsStr::from_bytes(arg.as_bytes().strip_prefix(b"@")?);
        let mut text = std::fs::read(invocation.resolve(path)).inspect_err(crash_if_out_of_memory).ok()?;
        text.retain(|&byte| byte != b'\r');
        split_words(&text)
    };
    invocation.args.iter().flat_map(|arg| words_of(arg).unwrap_or_else(|| vec![arg.clone()])).collect()
}

pub(super) fn command(name: &'static str) -> Command {
    let version = concat!("(relit) ", env!("CARGO_PKG_VERSION"), ", compatible with LLVM version 22");
    Command::new(name).version(version).args_override_self(true)
}

/// A flag that is on when given, and that also takes `=true` or `=false`.
pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    let value = |text: &str| match text {
        "" | "1" | "true" | "True" | "TRUE" => Ok(true),
        "0" | "false" | "False" | "FALSE" => Ok(false),
        _ => Err(format!("'{text}' is invalid value for boolean argument! Try 0 or 1")),
    };
    let flag = Arg::new(name).long(name).help(help).action(ArgAction::Set).value_name("BOOL").value_parser(value);
    flag.num_args(0..=1).require_equals(true).default_missing_value("true")
}

pub(super) fn parse(command: Command, args: Vec<OsString>) -> Result<ArgMatches, EarlyExit> {
    let program = command.get_name().to_owned();
    let args = relit_support::flags::normalize(&command, args);
    command.try_get_matches_from(args).map_err(|error| {
        let code = if error.use_stderr() { USAGE_ERROR } else { 0 };
        let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let flag = flag.split([' ', '[']).next().unwrap_or_default();
        let text = match (error.kind(), std::error::Error::source(&error)) {
            (ErrorKind::ValueValidation, Some(cause)) => format!("{program}: for the {flag} option: {cause}"),
            (ErrorKind::InvalidValue, _) => format!("{program}: for the {flag} option: requires a value!"),
            _ if code == 0 => error.to_string(),
            _ => format!("{program}: {error}"),
        };
        EarlyExit { text, code }
    })
}
