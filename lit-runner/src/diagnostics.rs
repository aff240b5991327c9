//! Lit's own notes, warnings and errors, which go to standard error.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Error,
    Warning,
    Note,
}

pub struct Diagnostics {
    level: Level,
    pub errors: Cell<u64>,
    pub warnings: Cell<u64>,
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn say(message: impl Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}

impl Diagnostics {
    pub fn new(level: Level) -> Self {
        Diagnostics { level, errors: Cell::new(0), warnings: Cell::new(0) }
    }

    pub fn note(&self, message: impl Display) {
        self.report("note", &format!("lit: note: {message}"));
    }

    pub fn warning(&self, message: impl Display) {
        self.report("warning", &format!("lit: warning: {message}"));
    }

    pub fn error(&self, message: impl Display) {
        self.report("error", &format!("lit: error: {message}"));
    }

    /// Counts a message of the given kind, and prints it if the level allows.
    pub fn report(&self, kind: &str, line: &str) {
        let (level, counter) = match kind {
            "note" => (Level::Note, None),
            "warning" => (Level::Warning, Some(&self.warnings)),
            _ => (Level::Error, Some(&self.errors)),
        };
        counter.inspect(|counter| counter.set(counter.get() + 1));
        if level <= self.level {
            say(line);
        }
    }
}
