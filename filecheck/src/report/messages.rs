//! Each event as LLVM's errors, remarks and notes. Tests match these words.

use std::fmt::Write;
use std::ops::Range;

use super::Report;
use crate::diagnostic::{Diagnostic, Severity};
use crate::matching::line_starts;
use crate::{Event, Kind, Outcome, Substitution};

pub(crate) const TOO_COMPLEX: &str = "gave up: this pattern needs too much work on this input; \
    make its repetitions more specific, or define and use its variables in separate directives";

impl Report<'_> {
    pub(super) fn messages(&self, event: &Event, intended: Option<usize>) -> Vec<Diagnostic> {
        let directive = &event.directive;
        let source = self.checks.source_of(directive);
        let name = self.checks.name_of(directive);
        let pattern = directive.pattern_range().start;
        let headline = |severity, text: &str| {
            let progress = match directive.count {
                1 => String::new(),
                count => format!(" ({} out of {count})", event.repetition),
            };
            Diagnostic::new(severity, source, pattern..pattern, format!("{name}: {text}{progress}"))
        };
        let scanning = || self.note_at(event.searched.start, "scanning from here");
        let found_here = |found: &Range<usize>| self.note(found.clone(), "found here");
        let mut messages = match &event.outcome {
            Outcome::Found(found) | Outcome::Discarded { found, .. } => {
                vec![headline(Severity::Remark, "expected string found in input"), found_here(found)]
            }
            Outcome::Excluded(found) => {
                vec![headline(Severity::Error, "excluded string found in input"), found_here(found)]
            }
            Outcome::Absent => vec![headline(Severity::Remark, "excluded string not found in input"), scanning()],
            Outcome::NotFound => vec![headline(Severity::Error, "expected string not found in input"), scanning()],
            Outcome::TooComplex => vec![headline(Severity::Error, TOO_COMPLEX), scanning()],
            Outcome::Invalid(problems) => problems
                .iter()
                .map(|(range, message)| Diagnostic::new(Severity::Error, source, range.start..range.start, message))
                .collect(),
            Outcome::WrongLine(found) => return self.wrong_line(event, found),
        };
        messages.extend(self.variable_notes(event).map(|(range, text)| self.note(range, text)));
        if let Outcome::Discarded { earlier, .. } = &event.outcome {
            messages.push(self.note(earlier.clone(), "match discarded, overlaps earlier DAG match here"));
        }
        messages.extend(intended.map(|position| self.note_at(position, "possible intended match here")));
        messages
    }

    /// What the pattern's variables stood for and what it captured, each with its place in the input.
    pub(super) fn variable_notes(&self, event: &Event) -> impl Iterator<Item = (Range<usize>, String)> {
        let text = self.checks.source_of(&event.directive).text();
        let start = event.outcome.found().unwrap_or(event.searched.clone()).start;
        let uses = event.substitutions.iter().map(move |substitution| {
            let name = escape(&text[substitution.name.clone()]);
            (start..start, format!("with \"{name}\" equal to {}", quoted_value(substitution)))
        });
        let definitions = event.captures.iter().map(|capture| {
            (capture.value.clone(), format!("captured var \"{}\"", text[capture.name.clone()].escape_ascii()))
        });
        uses.chain(definitions)
    }

    fn wrong_line(&self, event: &Event, found: &Range<usize>) -> Vec<Diagnostic> {
        let directive = &event.directive;
        let next_line = line_starts(self.input.text(), event.searched.start..found.start).next();
        let complaint = match (directive.kind, next_line) {
            (Kind::Same, _) => "is not on the same line as the previous match",
            (_, None) => "is on the same line as previous match",
            (_, Some(_)) => "is not on the line after the previous match",
        };
        let message = format!("{}{}: {complaint}", self.checks.prefix_of(directive), directive.kind.suffix());
        let pattern = directive.pattern_range().start;
        let mut messages = vec![
            Diagnostic::new(Severity::Error, self.checks.source(), pattern..pattern, message),
            self.note_at(found.start, "'next' match was here"),
            self.note_at(event.searched.start, "previous match ended here"),
        ];
        if let Some(line) = next_line.filter(|_| directive.kind != Kind::Same) {
            messages.push(self.note_at(line, "non-matching line after previous match is here"));
        }
        messages
    }

    fn note(&self, range: Range<usize>, text: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Note, self.input, range, text)
    }

    fn note_at(&self, position: usize, text: &str) -> Diagnostic {
        self.note(position..position, text)
    }
}

fn is_printable(byte: u8) -> bool {
    byte == b' ' || byte.is_ascii_graphic()
}

fn quoted_value(substitution: &Substitution) -> String {
    if substitution.value.iter().all(|&byte| is_printable(byte) && byte != b'"') {
        format!("\"{}\"", String::from_utf8_lossy(&substitution.value))
    } else {
        format!("\"{}\" (escaped value)", escape(&substitution.value))
    }
}

/// As in a C string, with octal escapes.
fn escape(text: &[u8]) -> String {
    let mut escaped = String::new();
    for &byte in text {
        match byte {
            b'\\' | b'"' | b'\t' | b'\n' => escaped.extend(byte.escape_ascii().map(char::from)),
            _ if is_printable(byte) => escaped.push(char::from(byte)),
            _ => _ = write!(escaped, "\\{byte:03o}"),
        }
    }
    escaped
}
