//! A tool is a function from arguments, environment, working folder and three streams to an exit code.
//! `main` and lit both call it, so library code never touches the process's own state.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::crash_if_out_of_memory;

/// The entry point of a tool.
pub type Tool = fn(&mut Invocation) -> u8;

/// The environment variables that a tool sees.
#[derive(Clone, Copy)]
pub enum Environment<'a> {
    /// Those of this process, read on demand so that start-up copies nothing.
    Process,
    /// Exactly these.
    Given(&'a BTreeMap<OsString, OsString>),
}

impl Environment<'_> {
    pub fn get(self, name: &str) -> Option<OsString> {
        match self {
            Environment::Process => std::env::var_os(name),
            Environment::Given(variables) => variables.get(OsStr::new(name)).cloned(),
        }
    }

    /// Whether to colour a stream when no flag says.
    pub fn wants_color(self, is_terminal: bool) -> bool {
        let is_set = |name| self.get(name).is_some_and(|value| !value.is_empty());
        let is_able = || is_terminal && self.get("TERM").is_some_and(|name| name != "dumb");
        !is_set("NO_COLOR") && (self.get("CLICOLOR_FORCE").is_some_and(|value| value == "1") || is_able())
    }
}

/// Everything that one run of a tool may touch.
pub struct Invocation<'a> {
    /// The command line, starting with the name under which the tool was called.
    pub args: &'a [OsString],
    pub env: Environment<'a>,
    /// The folder that relative paths start from. Empty for the process's own.
    pub cwd: &'a Path,
    pub stdin: &'a mut dyn Read,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
    pub stdout_is_terminal: bool,
    pub stderr_is_terminal: bool,
}

impl Invocation<'_> {
    /// Where a path from the command line really is.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        // An empty name is no file, and not the working folder.
        if path.as_ref().as_os_str().is_empty() { PathBuf::new() } else { self.cwd.join(path) }
    }

    /// The bytes of a file, or of standard input for `-`.
    pub fn read_input(&mut self, path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        if path.as_ref() != Path::new("-") {
            return std::fs::read(self.resolve(path)).inspect_err(crash_if_out_of_memory);
        }
        // Room for a typical input, which then takes one read instead of ten. Untouched pages cost nothing.
        let mut bytes = Vec::with_capacity(64 << 10);
        self.stdin.read_to_end(&mut bytes).inspect_err(crash_if_out_of_memory)?;
        Ok(bytes)
    }
}

/// The whole `main` of a program: runs `tool` on this process's arguments and streams.
pub fn run_as_process(tool: impl FnOnce(&mut Invocation) -> u8) -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().collect();
    let (mut stdin, mut stdout, mut stderr) = (io::stdin(), io::stdout(), io::stderr());
    ExitCode::from(tool(&mut Invocation {
        args: &args,
        env: Environment::Process,
        cwd: Path::new(""),
        stdout_is_terminal: stdout.is_terminal(),
        stderr_is_terminal: stderr.is_terminal(),
        stdin: &mut stdin,
        stdout: &mut stdout,
        stderr: &mut stderr,
    }))
}
