//! Diagnostics as LLVM's tools show them: the place, the message, the source line and a caret.

use std::fmt::{Display, Write};

use relit_ir::{Diagnostic, Location, LocationKind, Severity};

use crate::input::Input;

/// How many callers of an inlined op are shown.
const CALL_STACK_LIMIT: usize = 10;
/// A longer line, such as one with a model's weights, is not worth showing.
const LONGEST_SHOWN_LINE: usize = 4096;
const TAB_STOP: usize = 8;

pub struct Renderer<'a> {
    pub input: &'a Input<'a>,
    pub text: String,
}

impl Renderer<'_> {
    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        let mut previous = diagnostic.location;
        self.message(previous, diagnostic.severity, &diagnostic.message, true);
        let caller_of =
            |location: &Location| match location.find(|kind| matches!(kind, LocationKind::CallSite { .. }))?.kind() {
                LocationKind::CallSite { caller, .. } => Some(*caller),
                _ => None,
            };
        for caller in std::iter::successors(caller_of(&previous), caller_of).take(CALL_STACK_LIMIT) {
            self.message(caller, Severity::Note, "called from", true);
        }
        for (location, note) in &diagnostic.notes {
            self.message(*location, Severity::Note, note, *location != previous);
            previous = *location;
        }
    }

    pub fn message(&mut self, location: Location, severity: Severity, message: impl Display, show_source: bool) {
        let position = location.file_position();
        let _ = match position {
            Some((file, line, column)) => writeln!(self.text, "{file}:{line}:{column}: {severity}: {message}"),
            None if location.is_unknown() => writeln!(self.text, "<unknown>:0: {severity}: {message}"),
            None => writeln!(self.text, "<unknown>:0: {severity}: {location}: {message}"),
        };
        let Some((file, number, column @ 1..)) = position.filter(|_| show_source) else { return };
        let line = match self.input.companion(&file) {
            Some(source) => Input::new(file, source).line(number),
            None => self.input.line(number).filter(|_| file == self.input.name),
        };
        if let Some(line) = line.filter(|line| line.len() <= LONGEST_SHOWN_LINE) {
            self.source_line(line, column as usize);
        }
    }

    fn source_line(&mut self, line: &[u8], column: usize) {
        let expand_tabs = |bytes: &[u8]| {
            let (mut expanded, mut width) = (String::new(), 0);
            for next in String::from_utf8_lossy(bytes).chars() {
                let count = if next == '\t' { TAB_STOP - width % TAB_STOP } else { 1 };
                expanded.extend(std::iter::repeat_n(if next == '\t' { ' ' } else { next }, count));
                width += count;
            }
            (expanded, width)
        };
        let indent = expand_tabs(&line[..line.len().min(column - 1)]).1;
        let _ = writeln!(self.text, "{}\n{:indent$}^", expand_tabs(line).0, "");
    }
}
