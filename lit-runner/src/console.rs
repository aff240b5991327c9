//! Lit's two streams: text on standard output, its own notes, warnings and errors on standard error, and colour.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

use anstyle::Style;

use crate::error::{Error, Result};
use crate::names;

pub const BOLD: Style = Style::new().bold();

/// `text` in a terminal's style, if colour is wanted.
pub fn paint(color: bool, style: Style, text: &str) -> String {
    if color { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub fn is_on_github() -> bool {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GITHUB_ACTIONS").is_some_and(|it| it == "true"));
    *IS_ON
}

/// Between a fence's two lines, GitHub Actions obeys no workflow command.
pub struct Fence(String);

impl Fence {
    pub fn new() -> Self {
        Fence(format!("lit-{:032x}", fastrand::u128(..)))
    }

    pub fn opening(&self) -> String {
        format!("::stop-commands::{}\n", self.0)
    }

    pub fn closing(&self) -> String {
        format!("::{}::\n", self.0)
    }
}

/// Whole lines that hold a test's output or name, made safe for the log of GitHub Actions.
pub fn fenced(text: String) -> String {
    let has_command =
        || text.contains("##[") || text.split(['\r', '\n']).any(|line| line.trim_start().starts_with("::"));
    if !is_on_github() || !has_command() {
        return text;
    }
    let fence = Fence::new();
    fence.opening() + &text + &fence.closing()
}

/// Writes to standard output. That its reader has gone, as `head` does, is no trouble.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cannot_print(cause)),
        _ => Ok(()),
    }
}

pub fn cannot_print(cause: io::Error) -> Error {
    Error::System { action: "write to standard output", cause }
}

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
    let _ = io::stderr().write_all(fenced(names::show(&format!("{message}\n")).into_owned()).as_bytes());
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
