//! The `expected-error` comments of MLIR tests, and the diagnostics that tools print about a file.

use std::ops::Range;

pub const SEVERITIES: [&str; 4] = ["error", "warning", "note", "remark"];

/// An `expected-error @+1 {{text}}` comment. The ranges count in its line.
pub struct Expectation<'a> {
    pub severity: &'a str,
    /// Such as `+1` or `below`.
    pub place: Option<&'a str>,
    /// From `expected-` to the last brace.
    pub whole: Range<usize>,
    pub message: Range<usize>,
}

impl<'a> Expectation<'a> {
    /// Reads `line` as `--verify-diagnostics` does.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_end();
        line.match_indices("expected-").find_map(|(start, word)| {
            let rest = &line[start + word.len()..];
            let severity = SEVERITIES.into_iter().find(|severity| rest.starts_with(severity))?;
            let (head, message) = rest[severity.len()..].strip_suffix("}}")?.split_once("{{")?;
            let place = match head.strip_prefix("-re").unwrap_or(head).trim_matches(' ') {
                "" => None,
                head => Some(head.strip_prefix('@').filter(|place| is_place(place))?),
            };
            let end = line.len() - 2;
            Some(Expectation { severity, place, whole: start..line.len(), message: end - message.len()..end })
        })
    }

    /// The index of the line that it is about, given its own.
    pub fn target(&self, index: usize, lines: &[&str]) -> Option<usize> {
        let is_code = |&other: &usize| Expectation::parse(lines[other]).is_none();
        match self.place {
            None => Some(index),
            Some("below") => (index + 1..lines.len()).find(is_code),
            Some("above") => (0..index).rev().find(is_code),
            Some(offset) => index.checked_add_signed(offset.parse().ok()?),
        }
    }
}

fn is_place(text: &str) -> bool {
    matches!(text, "above" | "below" | "unknown") || (text.starts_with(['+', '-']) && text.parse::<isize>().is_ok())
}

/// The line number and the message of each error that `output` reports in the file `path`.
pub fn errors_in<'a>(output: &'a str, path: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    output.lines().filter_map(move |line| {
        let (place, message) = line.split_once(": error: ")?;
        let mut numbers = place.split_once(path)?.1.strip_prefix(':')?.split(':');
        let first = numbers.next()?;
        // MLIR's tools say `within split at FILE:START offset :LINE:COLUMN`.
        let line = match first.strip_suffix(" offset ") {
            Some(start) => (start.parse::<usize>().ok()? + numbers.next()?.parse::<usize>().ok()?).checked_sub(1)?,
            None => first.parse().ok()?,
        };
        Some((line, message))
    })
}
