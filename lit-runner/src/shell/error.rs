//! How a script ends other than by the status of a command.

use std::fmt::{self, Display};
use std::io;

use super::syntax::SyntaxError;
use crate::error::{FileError, causes};

/// The script itself is at fault, so the test is unresolved.
#[derive(Debug)]
pub enum ShellError {
    Syntax { label: String, line: String, cause: SyntaxError },
    File(FileError),
    NotOnPath(String),
    System { action: &'static str, cause: io::Error },
}

causes!(ShellError: File(FileError));

impl Display for ShellError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ShellError::Syntax { label, line, cause } => write!(f, "shell parser error on {label}: {line}\n# {cause}"),
            ShellError::File(error) => error.fmt(f),
            ShellError::NotOnPath(name) => write!(f, "this test needs {name}, which is not on PATH"),
            ShellError::System { action, cause } => write!(f, "cannot {action}: {cause}"),
        }
    }
}

/// What the shell prints of a command that was misused or is missing. The test fails.
#[derive(Debug)]
pub struct Misuse(pub String);

impl<T: Into<String>> From<T> for Misuse {
    fn from(message: T) -> Self {
        Misuse(message.into())
    }
}

/// Why a script ended in the middle of a line.
pub enum Abort {
    Misuse(Misuse),
    Unresolved(ShellError),
}

causes!(Abort: Misuse(Misuse), Unresolved(ShellError));
