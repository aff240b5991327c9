//! What can be wrong with a test's script. The words are those of LLVM's lit, where tests match them.

use std::fmt::{self, Display};

use crate::error::causes;
use crate::pattern::PatternError;

#[derive(Debug)]
pub enum ScriptError {
    NotUtf8 {
        keyword: String,
        line: usize,
    },
    /// A directive ends in a backslash, and `next` is not of its kind.
    Unterminated {
        keyword: String,
        first: usize,
        last: usize,
        next: Option<String>,
    },
    UnterminatedConditions(&'static str),
    NoRetryCount(String),
    Unreadable(String),
    Unexpected {
        wanted: &'static str,
        found: Option<String>,
    },
    /// A directive, a definition or a `%if` is not of its form.
    Malformed(&'static str),
    /// The name of a `DEFINE:` or `REDEFINE:`, and what is wrong with it.
    Definition(String, DefinitionError),
    TooDeep {
        what: &'static str,
        limit: usize,
    },
    TooLong {
        megabytes: usize,
    },
    Unsettled {
        line: String,
        limit: u32,
    },
    Pattern(PatternError),
    /// Where the error is.
    In(String, Box<ScriptError>),
}

#[derive(Debug)]
pub enum DefinitionError {
    Malformed,
    AlreadyDefined,
    Undefined,
    Inexact,
    Ambiguous,
}

causes!(ScriptError: Pattern(PatternError));

impl ScriptError {
    pub(super) fn within(self, place: impl Into<String>) -> Self {
        ScriptError::In(place.into(), Box::new(self))
    }

    pub(super) fn in_directive(self, keyword: &str, line: usize) -> Self {
        self.within(format!("{keyword} directive on test line {line}"))
    }
}

impl Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotUtf8 { keyword, line } => {
                write!(f, "the {keyword} directive on test line {line} is not valid UTF-8")
            }
            Self::Unterminated { keyword, first, last, next } => {
                let start = next.as_ref().map_or("Test has".into(), |next| format!("Directive '{next}' cannot follow"));
                let place =
                    if first == last { format!("at line {first}") } else { format!("from line {first} to {last}") };
                write!(f, "{start} unterminated '{keyword}' directive (with '\\') {place}")
            }
            Self::UnterminatedConditions(keyword) => write!(f, "Test has unterminated '{keyword}' lines (with '\\')"),
            Self::NoRetryCount(text) => {
                write!(f, "INTEGER parser requires the input to be an integer, 0 or more (got {text})")
            }
            Self::Unreadable(text) => write!(f, "couldn't parse text: '{text}'"),
            Self::Unexpected { wanted, found: Some(token) } => write!(f, "expected: {wanted}\nhave: '{token}'"),
            Self::Unexpected { wanted, found: None } => write!(f, "expected: {wanted}\nhave: <end of expression>"),
            Self::Malformed(problem) => f.write_str(problem),
            Self::Definition(name, problem) => f.write_str(&problem.describe(name)),
            Self::TooDeep { what, limit } => write!(f, "{what} nested more than {limit} deep"),
            Self::TooLong { megabytes } => write!(f, "substitutions made a command line of more than {megabytes} MB"),
            Self::Unsettled { line, limit } => {
                write!(
                    f,
                    "Recursive substitution of '{line}' did not complete in the provided recursion limit ({limit})"
                )
            }
            Self::Pattern(error) => error.fmt(f),
            Self::In(place, error) => write!(f, "{error}\nin {place}"),
        }
    }
}

impl DefinitionError {
    fn describe(&self, name: &str) -> String {
        match self {
            Self::Malformed => format!(
                "Substitution name '{name}' is malformed: it must be '%{{', a letter or underscore, then letters, \
                 digits, '-', '_' or ':', and '}}'"
            ),
            Self::AlreadyDefined => format!("Substitution whose pattern contains '{name}' is already defined"),
            Self::Undefined => format!("No substitution for '{name}' is defined"),
            Self::Inexact => {
                format!("Existing substitution whose pattern contains '{name}' does not have that exact pattern")
            }
            Self::Ambiguous => format!("Multiple substitutions whose patterns contain '{name}' are defined"),
        }
    }
}
