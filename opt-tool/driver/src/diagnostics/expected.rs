//! `--verify-diagnostics`: each diagnostic must be announced by a comment, and each announced one must come.
//! Only [advice](Diagnostic::advice) may come unannounced.

use regex::bytes::Regex;
use relit_ir::{Diagnostic, Location, Map, Severity};
use relit_support::expectation::Expectation;

use super::{Renderer, pattern};
use crate::cli::VerifyDiagnostics;
use crate::input::Input;

/// One `expected-error @+1 {{text}}`.
struct Expected {
    severity: &'static str,
    /// The line that it is about. `None` for `@unknown`.
    line: Option<u32>,
    text: String,
    regex: Option<Regex>,
    /// Where the comment is.
    location: Location,
    was_seen: bool,
}

pub struct Expectations {
    mode: VerifyDiagnostics,
    all: Vec<Expected>,
    by_line: Map<Option<u32>, Vec<usize>>,
    has_failed: bool,
}

impl Expectations {
    /// Reads the comments of the whole input.
    pub fn read(input: &Input, mode: VerifyDiagnostics, errors: &mut Renderer) -> Expectations {
        let mut expectations = Expectations { mode, all: Vec::new(), by_line: Map::new(), has_failed: false };
        let (file, finder) = (Location::file(input.name), memchr::memmem::Finder::new("expected-"));
        // `@above` and `@below` skip other lines with such comments.
        let (mut last_plain_line, mut waiting_below) = (1, Vec::<usize>::new());
        for (number, line) in (1u32..).zip(input.text.split(|&byte| byte == b'\n')) {
            let line = finder.find(line).map(|_| String::from_utf8_lossy(line)).unwrap_or_default();
            let Some(comment) = Expectation::parse(&line) else {
                waiting_below.drain(..).for_each(|waiting| expectations.all[waiting].line = Some(number));
                last_plain_line = number;
                continue;
            };
            let (location, text) = (file.at(number, comment.whole.start as u32 + 1), &line[comment.message]);
            let regex = match comment.is_regex.then(|| pattern::compile(text)).transpose() {
                Ok(regex) => regex,
                Err(problem) => {
                    expectations.fail(errors, location, problem);
                    continue;
                }
            };
            let line = match comment.place {
                None => Some(number),
                Some("unknown") => None,
                Some("above") => Some(last_plain_line),
                Some("below") => {
                    waiting_below.push(expectations.all.len());
                    Some(u32::MAX)
                }
                Some(offset) => {
                    Some(offset.parse().ok().and_then(|by| number.checked_add_signed(by)).unwrap_or(u32::MAX))
                }
            };
            let severity = comment.severity;
            expectations.all.push(Expected { severity, line, text: text.to_owned(), regex, location, was_seen: false });
        }
        for (index, expected) in expectations.all.iter().enumerate() {
            expectations.by_line.entry(expected.line).or_default().push(index);
        }
        expectations
    }

    fn fail(&mut self, errors: &mut Renderer, location: Location, message: String) {
        errors.message(location, Severity::Error, message, true);
        self.has_failed = true;
    }

    pub fn check(&mut self, diagnostic: &Diagnostic, errors: &mut Renderer) {
        let is_optional = diagnostic.is_advice || self.mode == VerifyDiagnostics::OnlyExpected;
        self.check_message(diagnostic.location, diagnostic.severity, &diagnostic.message, is_optional, errors);
        for (location, note) in &diagnostic.notes {
            self.check_message(*location, Severity::Note, note, is_optional, errors);
        }
    }

    fn check_message(
        &mut self,
        location: Location,
        severity: Severity,
        message: &str,
        is_optional: bool,
        errors: &mut Renderer,
    ) {
        let position = location.file_position();
        let is_here = position.is_none_or(|(file, ..)| file == errors.input.name);
        let mut near_miss = None;
        for &index in self.by_line.get(&position.map(|(_, line, _)| line)).filter(|_| is_here).into_iter().flatten() {
            let expected = &mut self.all[index];
            if expected
                .regex
                .as_ref()
                .map_or_else(|| message.contains(&expected.text), |it| it.is_match(message.as_bytes()))
            {
                if expected.severity == severity.to_string() {
                    expected.was_seen = true;
                    return;
                }
                near_miss = Some((expected.location, expected.severity));
            }
        }
        match near_miss {
            _ if is_optional => {}
            Some((comment, wanted)) => {
                self.fail(errors, comment, format!("'{severity}' diagnostic emitted when expecting a '{wanted}'"))
            }
            None => self.fail(errors, location, format!("unexpected {severity}: {message}")),
        }
    }

    /// Reports what never came. Returns whether all was as announced.
    pub fn finish(mut self, errors: &mut Renderer) -> bool {
        for missing in std::mem::take(&mut self.all).into_iter().filter(|expected| !expected.was_seen) {
            self.fail(
                errors,
                missing.location,
                format!("expected {} \"{}\" was not produced", missing.severity, missing.text),
            );
        }
        !self.has_failed
    }
}
