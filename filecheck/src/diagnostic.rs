//! Messages in LLVM's form: `file:line:column: error: text`, the source line, and a caret.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use crate::Source;

/// The terminal colours that LLVM uses. All are bold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Color {
    Plain,
    Grey,
    Red,
    Green,
    Blue,
    Magenta,
    Cyan,
    CyanBackground,
}

/// A stream that takes colours, or drops them.
pub(crate) struct Terminal<'a> {
    pub out: &'a mut dyn Write,
    pub colored: bool,
}

impl Terminal<'_> {
    pub fn set(&mut self, color: Color) -> io::Result<()> {
        self.escape(match color {
            Color::Plain => "1",
            Color::Grey => "0;1;30",
            Color::Red => "0;1;31",
            Color::Green => "0;1;32",
            Color::Blue => "0;1;34",
            Color::Magenta => "0;1;35",
            Color::Cyan => "0;1;36",
            Color::CyanBackground => "0;1;46",
        })
    }

    pub fn reset(&mut self) -> io::Result<()> {
        self.escape("0")
    }

    fn escape(&mut self, code: &str) -> io::Result<()> {
        if self.colored { write!(self.out, "\x1b[{code}m") } else { Ok(()) }
    }

    pub fn paint(&mut self, color: Color, text: impl AsRef<[u8]>) -> io::Result<()> {
        self.set(color)?;
        self.out.write_all(text.as_ref())?;
        self.reset()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Remark,
    Note,
}

/// One message. It owns its line of source, so it outlives the text that it is about.
#[derive(Clone, Debug)]
pub(crate) enum Diagnostic {
    Located {
        severity: Severity,
        message: String,
        position: String,
        line: Vec<u8>,
        marked: Range<usize>,
    },
    /// A line of text that points nowhere.
    Bare(String),
}

const TAB_STOP: usize = 8;

impl Diagnostic {
    /// The caret stands at the start of `range`, and the rest of it is underlined.
    pub fn new(severity: Severity, source: &Source, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        let line = source.line_around(range.start);
        let marked = range.start - line.start..range.end.min(line.end) - line.start;
        let position = format!("{}:{}:{}: ", source.name(), source.line_number(range.start), marked.start + 1);
        Diagnostic::Located { severity, message: message.into(), position, line: source.text()[line].to_vec(), marked }
    }

    pub fn write(&self, terminal: &mut Terminal) -> io::Result<()> {
        let (severity, message, position, line, marked) = match self {
            Diagnostic::Located { severity, message, position, line, marked } => {
                (severity, message, position, line, marked)
            }
            Diagnostic::Bare(text) => return writeln!(terminal.out, "{text}"),
        };
        terminal.paint(Color::Plain, position)?;
        match severity {
            Severity::Error => terminal.paint(Color::Red, "error: ")?,
            Severity::Remark => terminal.paint(Color::Blue, "remark: ")?,
            Severity::Note => terminal.paint(Color::Grey, "note: ")?,
        }
        terminal.paint(Color::Plain, format!("{message}\n"))?;
        terminal
            .out
            .write_all(&widen_at_tabs(line, line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte })))?;
        // Bytes and columns differ outside ASCII, where a caret would point at the wrong place.
        if line.is_ascii() {
            let carets = (0..marked.end.max(marked.start + 1)).map(|column| match column.cmp(&marked.start) {
                std::cmp::Ordering::Less => b' ',
                std::cmp::Ordering::Equal => b'^',
                std::cmp::Ordering::Greater => b'~',
            });
            terminal.paint(Color::Green, widen_at_tabs(line, carets))?;
        }
        Ok(())
    }
}

/// Makes a line of `cells`, in which each that stands over a tab of `line` is repeated up to the next tab stop.
fn widen_at_tabs(line: &[u8], cells: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut widened = Vec::new();
    for (column, cell) in cells.enumerate() {
        widened.push(cell);
        if line.get(column) == Some(&b'\t') {
            widened.resize(widened.len().next_multiple_of(TAB_STOP), cell);
        }
    }
    widened.push(b'\n');
    widened
}

/// What a parser finds wrong, before it is tied to a [`Source`].
#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    pub offset: usize,
    pub message: String,
    is_spaced: bool,
}

impl SyntaxError {
    pub fn at(offset: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError { offset, message: message.into(), is_spaced: false }
    }

    /// LLVM prints an empty line after each error in a name, a numeric block or a `-D`.
    pub fn spaced(self) -> SyntaxError {
        SyntaxError { is_spaced: true, ..self }
    }

    pub fn locate(self, source: &Source) -> Error {
        let mut error = Error::from(Diagnostic::new(Severity::Error, source, self.offset..self.offset, self.message));
        error.diagnostics.extend(self.is_spaced.then(|| Diagnostic::Bare(String::new())));
        error
    }
}

/// Why a check file was refused or an input did not pass. It prints as `FileCheck` would report it.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn bare(text: impl Into<String>) -> Error {
        Diagnostic::Bare(text.into()).into()
    }

    pub(crate) fn write(&self, terminal: &mut Terminal) -> io::Result<()> {
        self.diagnostics.iter().try_for_each(|diagnostic| diagnostic.write(terminal))
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut Terminal { out: &mut text, colored: false }).map_err(|_| fmt::Error)?;
        formatter.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

/// The same as `Display`, so that `unwrap` in a test shows a readable report.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}
