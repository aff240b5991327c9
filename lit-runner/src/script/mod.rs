//! Reads a test's script: its directives, their conditions, and the substitutions that make command lines of them.

pub mod chunks;
pub mod condition;
mod directives;
mod error;
mod substitution;

pub use directives::{KEYWORDS, Script, Step, find_directives};
pub use error::ScriptError;
pub use substitution::{Substitution, default_substitutions, expand};

/// Told of each command line before it runs.
pub type Announce<'a> = &'a dyn Fn(&CommandLine);

/// A command line, and where it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandLine {
    pub origin: Origin,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A `RUN:` directive that starts on this line.
    Line(usize),
    Described(String),
    Unknown,
}

impl CommandLine {
    pub fn unlabelled(text: &str) -> Self {
        CommandLine { origin: Origin::Unknown, text: text.to_owned() }
    }

    pub fn number(&self) -> Option<usize> {
        if let Origin::Line(line) = self.origin { Some(line) } else { None }
    }

    pub fn label(&self) -> Option<String> {
        match &self.origin {
            Origin::Line(line) => Some(format!("RUN: at line {line}")),
            Origin::Described(label) => Some(label.clone()),
            Origin::Unknown => None,
        }
    }
}
