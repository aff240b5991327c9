//! The edge of the program: arguments come in, and errors go out as text and an exit code.

mod flags;
mod settle;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use relit_support::Stamp;

use crate::console::{print, say};
use crate::error::{Error, Result};
use crate::options::{Options, ReportFile, variable};
use crate::outcome::TROUBLE;
use crate::report::files;
use crate::tools::BuiltinTool;
use crate::{os, session, text_file};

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
    let mut arguments = Arguments::default();
    match parse(&mut arguments).inspect_err(|_| arguments.void_older_reports())? {
        Request::Run(options) => session::run(*options, stamp, tools),
        Request::Print(text) => print(&text).map(|()| 0),
        Request::Refused(error) => {
            arguments.void_older_reports();
            _ = error.print();
            Ok(TROUBLE)
        }
    }
}

enum Request {
    Run(Box<Options>),
    /// The help, the version or a completion script.
    Print(String),
    Refused(clap::Error),
}

fn parse(arguments: &mut Arguments) -> Result<Request> {
    arguments.read()?;
    let matches = match flags::command().try_get_matches_from(&arguments.words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Ok(Request::Refused(error)),
        Err(information) => return Ok(Request::Print(information.to_string())),
    };
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("completions") {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut flags::command(), "lit", &mut script);
        return Ok(Request::Print(String::from_utf8_lossy(&script).into_owned()));
    }
    Ok(Request::Run(Box::new(settle::options(&matches, std::mem::take(&mut arguments.files))?)))
}

/// The arguments of this process, with `LIT_OPTS` appended and each `@file` replaced by its lines.
#[derive(Default)]
struct Arguments {
    words: Vec<OsString>,
    files: Vec<PathBuf>,
}

impl Arguments {
    /// Reads on after an error, since the later words may name reports.
    fn read(&mut self) -> Result<()> {
        let extra = shlex::split(&variable("LIT_OPTS").unwrap_or_default());
        let mut read = extra.as_ref().map(drop).ok_or_else(|| Error::Usage("LIT_OPTS has an unclosed quote".into()));
        self.words.push("lit".into());
        for arg in std::env::args_os().skip(1).chain(extra.into_iter().flatten().map(Into::into)) {
            read = read.and(self.add(&arg, 0));
        }
        read
    }

    /// For a command line that was refused: finds the reports that it names as well as it can.
    fn void_older_reports(&self) {
        let has = |flag: &str| self.words.iter().any(|word| word == flag);
        let (mut reports, mut others) = (Vec::from_iter(settle::bazel_report()), Vec::new());
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            let Some((format, attached)) = flags::report_named_by(word.as_bytes()) else {
                others.push(word.into());
                continue;
            };
            let path = attached.map(OsStr::from_bytes).or_else(|| Some(words.next()?)).unwrap_or_default();
            reports.push(ReportFile { format, path: path.into(), is_unique: has("--use-unique-output-file-name") });
        }
        files::void_older(&reports, &others, has("--merge-reports"), "lit refused its command line");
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
        let bytes = text_file::read_bytes(path)?;
        let lines = bytes.split(|&byte| byte == b'\n');
        let mut lines = lines.filter(|line| !line.trim_ascii().is_empty());
        lines.try_for_each(|line| self.add(OsStr::from_bytes(line.strip_suffix(b"\r").unwrap_or(line)), depth + 1))
    }
}
