//! The `expected-error @+1 {{text}}` comments of MLIR tests, which opt-tool checks and lit repairs.

use std::ops::Range;

pub const SEVERITIES: [&str; 4] = ["error", "warning", "note", "remark"];

/// One such comment. The ranges count in its line.
pub struct Expectation<'a> {
    /// One of [`SEVERITIES`].
    pub severity: &'static str,
    /// Whether the message may hold regexes, as in `expected-error-re`.
    pub is_regex: bool,
    /// What follows the `@`, such as `+1` or `below`.
    pub place: Option<&'a str>,
    /// From `expected-` to the last brace.
    pub whole: Range<usize>,
    pub message: Range<usize>,
}

impl<'a> Expectation<'a> {
    /// The comment on `line`. Like MLIR, it takes anything that is not well formed for prose.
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
            let (is_regex, end) = (head.starts_with("-re"), line.len() - 2);
            Some(Expectation { severity, is_regex, place, whole: start..line.len(), message: end - message.len()..end })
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
    matches!(text, "above" | "below" | "unknown") || (text.starts_with(['+', '-']) && text.parse::<i64>().is_ok())
}
