//! Why a test has no verdict.

use std::fmt::{self, Display};

use super::split_path::SplitPath;
use crate::error::{FileError, PythonError, causes};
use crate::names;
use crate::outcome::{Code, Outcome};
use crate::script::ScriptError;
use crate::shell::ShellError;

#[derive(Debug)]
pub enum Unresolved {
    File(FileError),
    Script(ScriptError),
    Shell(ShellError),
    Python(PythonError),
    SplitPath(SplitPath),
    NoRunLine { is_utf16: bool },
    NoSuchLine { line: u32, lines: usize },
    NoFormat,
    NoResult,
}

causes!(Unresolved: File(FileError), Script(ScriptError), Shell(ShellError), Python(PythonError));

impl Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Script(error) => error.fmt(f),
            Self::Shell(error) => error.fmt(f),
            Self::Python(error) => error.fmt(f),
            Self::SplitPath(split) => {
                write!(f, "not run, since it would remove or overwrite another file, or read one: {split}")
            }
            Self::NoRunLine { is_utf16: false } => f.write_str("Test has no 'RUN:' line"),
            Self::NoRunLine { is_utf16: true } => {
                f.write_str("Test has no 'RUN:' line (the file is UTF-16; save it as UTF-8)")
            }
            Self::NoSuchLine { line, lines } => write!(f, "there is no line {line}: the file has {lines} lines"),
            Self::NoFormat => f.write_str("the config sets no test_format; set it to lit.formats.ShTest()"),
            Self::NoResult => f.write_str("the test format returned no result"),
        }
    }
}

impl From<Unresolved> for Outcome {
    fn from(error: Unresolved) -> Outcome {
        Outcome::new(Code::UNRESOLVED, names::show(&error.to_string()))
    }
}
