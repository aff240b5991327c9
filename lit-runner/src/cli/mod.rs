//! The edge of the program: arguments come in, and errors go out as text and an exit code.

mod flags;
mod settle;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use relit_support::Stamp;

use crate::console::{print, say};
use crate::error::{Error, OrCannot, Result};
use crate::options::variable;
use crate::outcome::TROUBLE;
use crate::tools::BuiltinTool;
use crate::{os, session};

const MAX_ARGUMENT_FILE_DEPTH: usize = 32;

pub fn main(stamp: &Stamp, tools: &[BuiltinTool]) -> u8 {
    let status = start(stamp, tools);
    match (os::interruption(), status) {
        (Some(signal), _) => os::exit_code_for(signal),
        (None, Ok(status)) => status,
        (None, Err(error)) => {
            say(format_args!("lit: error: {error}"));
            TROUBLE
        }
    }
}

fn start(stamp: &Stamp, tools: &[BuiltinTool]) -> Result<u8> {
    let Arguments { words, files } = Arguments::read()?;
    let matches = flags::command().try_get_matches_from(words).unwrap_or_else(|error| error.exit());
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("completions") {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut flags::command(), "lit", &mut script);
        return print(&String::from_utf8_lossy(&script)).map(|()| 0);
    }
    session::run(settle::options(&matches, files)?, stamp, tools)
}

/// The arguments of this process, with `LIT_OPTS` appended and each `@file` replaced by its lines.
struct Arguments {
    words: Vec<OsString>,
    files: Vec<PathBuf>,
}

impl Arguments {
    fn read() -> Result<Self> {
        let extra = shlex::split(&variable("LIT_OPTS").unwrap_or_default());
        let extra = extra.ok_or_else(|| Error::Usage("LIT_OPTS has an unclosed quote".into()))?;
        let mut arguments = Arguments { words: vec!["lit".into()], files: Vec::new() };
        for arg in std::env::args_os().skip(1).chain(extra.into_iter().map(Into::into)) {
            arguments.add(&arg, 0)?;
        }
        Ok(arguments)
    }

    fn add(&mut self, arg: &OsStr, depth: usize) -> Result<()> {
        let Some(path) = arg.as_bytes().strip_prefix(b"@").map(|path| Path::new(OsStr::from_bytes(path))) else {
            self.words.push(arg.to_owned());
            return Ok(());
        };
        if depth == MAX_ARGUMENT_FILE_DEPTH {
            return Err(Error::Usage(format!("'{}' includes itself", path.display())));
        }
        self.files.push(path.to_owned());
        let bytes = std::fs::read(path).or_cannot("read", path)?;
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).split(|&byte| byte == b'\n');
        let mut lines = lines.filter(|line| !line.trim_ascii().is_empty());
        lines.try_for_each(|line| self.add(OsStr::from_bytes(line.strip_suffix(b"\r").unwrap_or(line)), depth + 1))
    }
}
