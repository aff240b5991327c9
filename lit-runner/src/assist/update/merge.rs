//! Changes a pattern as little as it takes to match a line. What still matches stays as its author wrote it.

use std::collections::HashMap;
use std::ops::Range;

use relit_filecheck::{CheckFile, Options};

use super::render::{Escapes, Variables, anchor_end, render, values_in};

#[derive(PartialEq, Clone, Copy)]
enum Kind {
    Literal,
    /// `{{regex}}` or `[[variable]]`.
    Block,
    /// An SSA value, however it is written.
    Value,
}

struct Token {
    kind: Kind,
    range: Range<usize>,
}

fn push_words(text: &str, part: Range<usize>, tokens: &mut Vec<Token>) {
    let mut copied = part.start;
    let values = values_in(text)
        .into_iter()
        .map(|value| value.range)
        .filter(|range| part.start <= range.start && range.end <= part.end);
    for value in values.chain(std::iter::once(part.end..part.end)) {
        let words = relit_diff::words(&text[copied..value.start]).map(|word| copied + word.start..copied + word.end);
        tokens.extend(
            words
                .filter(|word| !text[word.clone()].trim().is_empty())
                .map(|range| Token { kind: Kind::Literal, range }),
        );
        copied = value.end;
        tokens.extend((!value.is_empty()).then_some(Token { kind: Kind::Value, range: value }));
    }
}

/// The first `{{...}}` or `[[...]]` from `from` on.
fn next_block(pattern: &str, from: usize) -> Option<Range<usize>> {
    let opens = |&at: &usize| {
        pattern.as_bytes()[at..].starts_with(b"{{")
            || (pattern.as_bytes()[at..].starts_with(b"[[") && !pattern.as_bytes()[at..].starts_with(b"[[["))
    };
    let start = (from..pattern.len()).find(opens)?;
    if pattern[start..].starts_with('{') {
        return Some(start..start + pattern[start..].find("}}")? + 2);
    }
    let (mut depth, mut bytes) = (0, pattern.bytes().enumerate().skip(start + 2));
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return Some(start..(at + 2).min(pattern.len())),
            b'\\' => drop(bytes.next()),
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The name in `[[NAME]]` or `[[NAME:regex]]`, and whether it is defined there.
fn variable_in(token: &str) -> Option<(&str, bool)> {
    let inner = token.trim_start_matches(['%', '^']).strip_prefix("[[")?.strip_suffix("]]")?;
    Some(inner.split_once(':').map_or((inner, false), |(name, _)| (name, true)))
}

/// What is known at the place of a directive.
pub struct Setting<'a> {
    /// The text that each FileCheck variable holds.
    pub values: &'a HashMap<String, String>,
    pub escapes: &'a Escapes,
    pub is_literal: bool,
}

/// A pattern lined up with a line of output.
pub struct Alignment<'a> {
    pattern: &'a str,
    line: &'a str,
    /// Where in the line the pattern may start.
    start: usize,
    old: Vec<Token>,
    new: Vec<Token>,
    pairs: Vec<(usize, usize)>,
    setting: &'a Setting<'a>,
}

impl<'a> Alignment<'a> {
    pub fn new(pattern: &'a str, line: &'a str, start: usize, setting: &'a Setting) -> Self {
        let (mut old, mut new, mut copied) = (Vec::new(), Vec::new(), 0);
        while let Some(block) = next_block(pattern, copied).filter(|_| !setting.is_literal) {
            let text = &pattern[block.clone()];
            let has_sigil = pattern[copied..block.start].ends_with(['%', '^']);
            let holds_value = variable_in(text)
                .and_then(|(name, _)| setting.values.get(name))
                .is_some_and(|value| value.starts_with('%'));
            let is_value = has_sigil || holds_value || text.contains(":%") || text.starts_with("{{%");
            let range = block.start - usize::from(has_sigil)..block.end;
            push_words(pattern, copied..range.start, &mut old);
            old.push(Token { kind: if is_value { Kind::Value } else { Kind::Block }, range });
            copied = block.end;
        }
        push_words(pattern, copied..pattern.len(), &mut old);
        push_words(line, start..line.len(), &mut new);
        let key = |kind: Kind, text: &'a str| match (kind, variable_in(text)) {
            (Kind::Value, _) => "%",
            (Kind::Block, Some((name, false))) => setting.values.get(name).map_or(text, String::as_str),
            _ => text,
        };
        let keys = |text: &'a str, tokens: &[Token]| -> Vec<&'a str> {
            tokens.iter().map(|token| key(token.kind, &text[token.range.clone()])).collect()
        };
        let pairs = common_subsequence(&keys(pattern, &old), &keys(line, &new));
        Alignment { pattern, line, start, old, new, pairs, setting }
    }

    /// The share of the pattern that is in the line, from 0 to 1. Words count for more than punctuation.
    pub fn similarity(&self) -> f64 {
        let weight = |token: &Token| match token.kind {
            Kind::Block => 0.0,
            Kind::Literal if self.pattern[token.range.clone()].starts_with(char::is_alphanumeric) => 3.0,
            _ => 1.0,
        };
        self.pairs.iter().map(|&(old, _)| weight(&self.old[old])).sum::<f64>()
            / self.old.iter().map(weight).sum::<f64>().max(1.0)
    }

    /// The new pattern. With `to_the_end`, a changed end of several words takes in the rest of the line. `None` if a variable would be lost.
    pub fn merge(&self, to_the_end: bool, variables: &mut Variables) -> Option<String> {
        let (mut merged, mut old_at, mut new_at) = (String::new(), 0, self.start);
        for (index, &(old, new)) in self.pairs.iter().enumerate() {
            let (old, new) = (&self.old[old], &self.new[new]);
            let gap = &self.pattern[old_at..old.range.start];
            if index > 0 || !gap.trim().is_empty() {
                let start = if index > 0 { new_at } else { self.start_of_lead(gap) };
                merged += &self.fill(gap, start..new.range.start, [index > 0, true], variables)?;
            }
            merged += &self.anchor(old, new, variables);
            (old_at, new_at) = (old.range.end, new.range.end);
        }
        let rest = &self.pattern[old_at..];
        let line_end = self.line.trim_end().len().max(new_at);
        if rest.trim().is_empty() || self.matches(rest, &self.line[new_at..line_end], [!self.pairs.is_empty(), false]) {
            return Some(merged + rest);
        }
        // As many words as the pattern had, and then to the next blank.
        let (old_done, new_done) = self.pairs.last().map_or((0, 0), |&(old, new)| (old + 1, new + 1));
        let more = (self.old.len() - old_done).saturating_sub(1);
        let last = self.new.get(new_done + more).filter(|_| !self.pairs.is_empty() && (!to_the_end || more == 0));
        let end = last
            .and_then(|last| Some(last.range.end + self.line[last.range.end..].find(' ')?))
            .unwrap_or(line_end)
            .min(line_end);
        merged += &self.fill(rest, new_at..end, [true, true], variables)?;
        if end == line_end && !self.setting.is_literal {
            anchor_end(self.line, &mut merged);
            // What was cut from the pattern's end is now known not to be there.
            if new_at == end && !merged.ends_with("$}}") {
                merged += "{{ *$}}";
            }
        }
        Some(merged.trim_start().to_owned())
    }

    /// Where the text starts that `lead`, the pattern before the first shared token, stands for.
    fn start_of_lead(&self, lead: &str) -> usize {
        let (old, new) = self.pairs[0];
        if self.matches(lead, &self.line[self.start..self.new[new].range.start], [false, true]) {
            return self.start;
        }
        // As many words as the pattern had, and then back to a blank.
        let first = self.new[new.saturating_sub(old)].range.start;
        self.line[..first].rfind(' ').map_or(0, |blank| blank + 1).max(self.start)
    }

    /// The pattern for a token that both sides have.
    fn anchor(&self, old: &Token, new: &Token, variables: &mut Variables) -> String {
        let (written, actual) = (&self.pattern[old.range.clone()], &self.line[new.range.clone()]);
        let fits = old.kind == Kind::Literal || self.matches(written, actual, [true, true]);
        match variable_in(written) {
            Some((name, true)) => {
                let sigil = &written[..written.find('[').unwrap_or(0)];
                variables.uses.insert(actual.into(), format!("{sigil}[[{name}]]"));
                if fits { written.into() } else { format!("{sigil}[[{name}:[^ ,]+]]") }
            }
            _ if fits => written.into(),
            _ => self.render(new.range.clone(), variables),
        }
    }

    /// The pattern for what lies between two shared tokens.
    fn fill(
        &self,
        written: &str,
        part: Range<usize>,
        anchored: [bool; 2],
        variables: &mut Variables,
    ) -> Option<String> {
        if written == &self.line[part.clone()] || self.matches(written, &self.line[part.clone()], anchored) {
            return Some(written.into());
        }
        let blocks = std::iter::successors(next_block(written, 0), |block| next_block(written, block.end));
        let defines = blocks.filter_map(|block| variable_in(&written[block])).any(|(_, is_definition)| is_definition);
        (!defines || self.setting.is_literal).then(|| self.render(part, variables))
    }

    fn render(&self, part: Range<usize>, variables: &mut Variables) -> String {
        if self.setting.is_literal {
            self.line[part].into()
        } else {
            render(self.line, part, variables, self.setting.escapes)
        }
    }

    /// Whether FileCheck finds `pattern` in `text`, reaching its start and its end where `anchored` says so.
    fn matches(&self, pattern: &str, text: &str, anchored: [bool; 2]) -> bool {
        let defines = self.setting.values.iter().filter(|(name, _)| pattern.contains(&format!("[[{name}]]")));
        let options = Options {
            defines: defines.map(|(name, value)| format!("{name}={value}").into()).collect(),
            ..Options::default()
        };
        let [left, right] = anchored.map(|anchored| if anchored { "\u{1}" } else { "" });
        let directive = if self.setting.is_literal { "CHECK{LITERAL}" } else { "CHECK" };
        let checks = CheckFile::parse("", format!("{directive}: {left}{pattern}{right}"), options);
        checks.is_ok_and(|checks| checks.check(format!("\u{1}{text}\u{1}").as_bytes()).is_ok())
    }
}

/// The indices of equal tokens. Of the longest answers it prefers one whose tokens follow each other, so that a
/// short pattern is not spread over the punctuation of a long line.
fn common_subsequence(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    const MAX_CELLS: usize = 1 << 20;
    let width = new.len() + 1;
    if (old.len() + 1) * width > MAX_CELLS {
        return relit_diff::align(old, new);
    }
    // The best score from each pair of positions on: without, and with, a match just before them.
    let mut best = vec![[0u32; 2]; (old.len() + 1) * width];
    let if_matched = |best: &[[u32; 2]], i: usize, j: usize, follows: usize| {
        let weight = if old[i].starts_with(char::is_alphanumeric) { 6 } else { 2 };
        (old[i] == new[j]).then(|| weight + 3 * follows as u32 + best[(i + 1) * width + j + 1][1])
    };
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        let skipped = best[(i + 1) * width + j][0].max(best[i * width + j + 1][0]);
        best[i * width + j] = [0, 1].map(|follows| if_matched(&best, i, j, follows).unwrap_or(0).max(skipped));
    }
    let (mut pairs, mut i, mut j, mut follows) = (Vec::new(), 0, 0, 0);
    while i < old.len() && j < new.len() {
        if if_matched(&best, i, j, follows) == Some(best[i * width + j][follows]) {
            pairs.push((i, j));
            (i, j, follows) = (i + 1, j + 1, 1);
        } else if best[(i + 1) * width + j][0] >= best[i * width + j + 1][0] {
            (i, follows) = (i + 1, 0);
        } else {
            (j, follows) = (j + 1, 0);
        }
    }
    pairs
}
