//! Why lit could not do what was asked. What goes wrong with one test is an `execute::Unresolved` instead.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use relit_support::{cannot, describe_io_error};

use crate::pattern::PatternError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    /// The flags, variables or inputs make no sense together.
    Usage(String),
    /// A mistake in a config, a baseline or a report.
    Invalid {
        path: PathBuf,
        line: Option<usize>,
        problem: String,
    },
    File(FileError),
    System {
        action: &'static str,
        cause: io::Error,
    },
    Filter(PatternError),
    Python(PythonError),
    MissingParam {
        suite: String,
        name: String,
    },
    UnlimitedGroup {
        group: String,
        test: String,
    },
    /// A report was to go where `what` is.
    WouldReplace {
        path: PathBuf,
        what: &'static str,
    },
    /// Why no baseline was written.
    BaselineKept(&'static str),
    /// Configs have reported this many errors.
    Reported(u64),
    NoTests,
    Interrupted,
}

impl Error {
    pub fn invalid(path: &Path, line: Option<usize>, problem: impl Display) -> Error {
        Error::Invalid { path: path.to_owned(), line, problem: problem.to_string() }
    }

    /// For `map_err`.
    pub fn system(action: &'static str) -> impl Fn(io::Error) -> Error {
        move |cause| Error::System { action, cause }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Usage(message) => f.write_str(message),
            Error::Invalid { path, line: Some(line), problem } => write!(f, "{}:{line}: {problem}", path.display()),
            Error::Invalid { path, line: None, problem } => write!(f, "{}: {problem}", path.display()),
            Error::File(error) => error.fmt(f),
            Error::System { action, cause } => write!(f, "cannot {action}: {cause}"),
            Error::Filter(error) => error.fmt(f),
            Error::Python(error) => error.fmt(f),
            Error::MissingParam { suite, name } => {
                write!(f, "the suite '{suite}' needs a parameter: pass -D {name}=VALUE")
            }
            Error::UnlimitedGroup { group, test } => {
                write!(f, "the parallelism group '{group}' of '{test}' needs a limit of 1 or more")
            }
            Error::WouldReplace { path, what } => {
                write!(f, "cannot write to '{}': it would replace {what}", path.display())
            }
            Error::BaselineKept(reason) => write!(f, "{reason}, so no baseline was written"),
            Error::Reported(count) => write!(f, "{count} errors, exiting"),
            Error::NoTests => f.write_str("did not discover any tests for provided path(s)"),
            Error::Interrupted => f.write_str("interrupted"),
        }
    }
}

/// An operation on a file that failed.
#[derive(Debug)]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&cannot(self.verb, &self.path, &self.cause))
    }
}

pub trait OrCannot<T> {
    /// Says what was being done to which file.
    fn or_cannot(self, verb: &'static str, path: impl AsRef<Path>) -> Result<T, FileError>;
}

impl<T> OrCannot<T> for io::Result<T> {
    fn or_cannot(self, verb: &'static str, path: impl AsRef<Path>) -> Result<T, FileError> {
        self.map_err(|cause| FileError { verb, path: path.as_ref().to_owned(), cause })
    }
}

#[derive(Debug)]
pub enum PythonError {
    /// No interpreter, or not the one that the user named.
    NotFound(Option<PathBuf>),
    Unpack(io::Error),
    Start(FileError),
    Lost(io::Error),
    /// What Python said, such as a traceback.
    Raised(String),
}

impl Display for PythonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PythonError::NotFound(Some(name)) => write!(f, "cannot find the Python interpreter '{}'", name.display()),
            PythonError::NotFound(None) => f.write_str(
                "this suite's config is written in Python, and no python3 is on PATH. Install Python 3.8 or later \
                 (for example with 'apt install python3'), name one with --python, or give the suite a lit.toml",
            ),
            PythonError::Unpack(cause) => write!(f, "cannot unpack lit's Python package: {cause}"),
            PythonError::Start(error) => error.fmt(f),
            PythonError::Lost(cause) => {
                write!(f, "the Python process ended unexpectedly ({})", describe_io_error(cause))
            }
            PythonError::Raised(text) => f.write_str(text),
        }
    }
}

/// Lets `?` wrap each cause in its variant of an error type.
macro_rules! causes {
    ($error:ident: $($variant:ident($cause:ty)),*) => {
        $(impl From<$cause> for $error {
            fn from(cause: $cause) -> Self {
                $error::$variant(cause)
            }
        })*
    };
}
pub(crate) use causes;

causes!(Error: File(FileError), Filter(PatternError), Python(PythonError));
