//! Changes a pattern as little as it takes to match a line. What still matches stays as its author wrote it.

use std::ops::Range;

use relit_filecheck::Options;
use relit_filecheck::written::Part;

use crate::language::{Language, Role, indent_of};
use crate::update::noise::overlap;
use crate::update::pattern::{Pattern, Values};
use crate::update::render::{Escapes, Renderer, anchor_end};

/// How many words beside a regex may change while the regex stays.
const MAX_WORDS_BESIDE_REGEX: usize = 3;

/// How much of its line a changed pattern takes in.
#[derive(PartialEq, Clone, Copy)]
pub enum Reach {
    /// About as many words as it had.
    Words,
    /// A changed end of several words goes on to the end of the line.
    End,
    /// All that is left of the line.
    Line,
}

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

fn push_words(language: Language, text: &str, part: Range<usize>, tokens: &mut Vec<Token>) {
    let mut copied = part.start;
    let values = language.tokens(text).into_iter().filter(|it| it.is_local() && it.text(text).starts_with(['%', '^']));
    let values = values.map(|value| value.range).filter(|range| part.start <= range.start && range.end <= part.end);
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

/// Where each run of words ends. A blank inside a regex or a variable does not end one.
fn word_ends(pattern: Pattern) -> Vec<usize> {
    let texts = pattern.parts().into_iter().filter(|(part, _)| *part == Part::Text).flat_map(|(_, range)| range);
    let bytes = pattern.text.as_bytes();
    let blanks = texts.filter(|&at| bytes[at].is_ascii_whitespace()).chain([bytes.len()]);
    blanks.filter(|&at| at > 0 && !bytes[at - 1].is_ascii_whitespace()).collect()
}

/// The name in `[[NAME]]` or `[[NAME:regex]]`, and whether it is defined there.
fn variable_in(token: &str) -> Option<(&str, bool)> {
    let inner = token.trim_start_matches(['%', '^']).strip_prefix("[[")?.strip_suffix("]]")?;
    Some(inner.split_once(':').map_or((inner, false), |(name, _)| (name, true)))
}

/// What is known at the place of a directive.
pub struct Setting<'a> {
    pub values: &'a Values,
    pub language: Language,
    pub escapes: &'a Escapes,
    pub options: &'a Options,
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
        let (language, parts) = (setting.language, Pattern { text: pattern, is_literal: setting.is_literal }.parts());
        for (_, block) in parts.into_iter().filter(|(part, _)| *part != Part::Text) {
            let text = &pattern[block.clone()];
            let has_sigil = language.has_values() && pattern[copied..block.start].ends_with(['%', '^']);
            let holds_value = variable_in(text)
                .and_then(|(name, _)| setting.values.get(name))
                .is_some_and(|value| value.starts_with('%'));
            let is_value =
                language.has_values() && (has_sigil || holds_value || text.contains(":%") || text.starts_with("{{%"));
            let range = block.start - usize::from(has_sigil)..block.end;
            push_words(language, pattern, copied..range.start, &mut old);
            old.push(Token { kind: if is_value { Kind::Value } else { Kind::Block }, range });
            copied = block.end;
        }
        push_words(language, pattern, copied..pattern.len(), &mut old);
        push_words(language, line, start..line.len(), &mut new);
        // A version or a folder is left out whole, so none of its words may stay.
        let details = setting.escapes.local_details(line);
        new.retain(|token| !details.iter().any(|(range, _)| overlap(range, &token.range)));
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
        let is_word = |token: &Token| self.pattern[token.range.clone()].starts_with(char::is_alphanumeric);
        let weight = |token: &Token| match token.kind {
            Kind::Block => 0.0,
            // With its regex it is one word of the line.
            Kind::Literal if self.pattern[token.range.end..].starts_with("{{") && is_word(token) => 0.0,
            Kind::Literal if is_word(token) => 3.0,
            _ => 1.0,
        };
        let total = self.old.iter().map(weight).sum::<f64>().max(1.0);
        // Values pair up whatever their names. The very value or variable that the pattern names counts for more.
        let is_named = |&&(old, new): &&(usize, usize)| {
            let (written, actual) =
                (&self.pattern[self.old[old].range.clone()], &self.line[self.new[new].range.clone()]);
            let value = variable_in(written)
                .filter(|(_, is_definition)| !is_definition)
                .and_then(|(name, _)| self.setting.values.get(name));
            self.old[old].kind != Kind::Literal
                && (written == actual
                    || value.is_some_and(|value| {
                        actual.trim_start_matches(['%', '^']) == value.trim_start_matches(['%', '^'])
                    }))
        };
        let bonus = 3.0 * self.pairs.iter().filter(is_named).count() as f64;
        (self.pairs.iter().map(|&(old, _)| weight(&self.old[old])).sum::<f64>() + bonus) / (total + bonus)
    }

    /// The new pattern. `None` if a variable would be lost.
    pub fn merge(&self, reach: Reach, renderer: &mut Renderer) -> Option<String> {
        let (mut merged, mut old_at, mut new_at) = (String::new(), 0, self.start);
        let is_whole = reach == Reach::Line;
        for (index, &(old, new)) in self.pairs.iter().enumerate() {
            let (old, new) = (&self.old[old], &self.new[new]);
            let gap = &self.pattern[old_at..old.range.start];
            if index > 0 || is_whole {
                merged += &self.fill(gap, new_at..new.range.start, [true, true], renderer)?;
            } else if !gap.trim().is_empty() {
                merged += &self.fill(gap, self.start_of_lead(gap)..new.range.start, [false, true], renderer)?;
            }
            merged += &self.anchor(old, new, is_whole, renderer);
            (old_at, new_at) = (old.range.end, new.range.end);
        }
        let rest = &self.pattern[old_at..];
        let (code_end, whole_end) = (self.setting.language.code(self.line).end, self.line.trim_end().len().max(new_at));
        let is_full = self.setting.options.match_full_lines;
        if !is_whole && !is_full && self.matches(rest, &self.line[new_at..whole_end], [!self.pairs.is_empty(), false]) {
            return Some(merged + rest);
        }
        // A pattern that had no part in the comment does not get one.
        let has_comment = self.setting.language.code(self.pattern).end < self.pattern.len() || rest.contains('#');
        let line_end = if code_end > indent_of(self.line).len() && code_end >= new_at && !has_comment && !is_full {
            code_end
        } else {
            whole_end
        };
        // As many words as the pattern had, and then to the next blank.
        let (old_done, new_done) = self.pairs.last().map_or((0, 0), |&(old, new)| (old + 1, new + 1));
        let more = (self.old.len() - old_done).saturating_sub(1);
        let is_short =
            !self.pairs.is_empty() && !is_full && (reach == Reach::Words || (reach == Reach::End && more == 0));
        let last = self.new.get(new_done + more).filter(|_| is_short);
        let end = last.and_then(|last| Some(last.range.end + self.line[last.range.end..].find(' ')?));
        let end = end.unwrap_or(line_end).min(line_end);
        merged += &self.fill(rest, new_at..end, [true, true], renderer)?;
        if end == whole_end && !self.setting.is_literal && !is_full && !merged.ends_with("$}}") {
            anchor_end(self.line, &mut merged);
            // What was cut from the pattern's end is now known not to be there.
            if new_at == end && !rest.trim().is_empty() && !merged.ends_with("$}}") {
                merged += "{{ *$}}";
            }
        }
        Some(merged.trim_start().to_owned())
    }

    /// Where the text starts that `lead`, the pattern before the first shared token, stands for.
    fn start_of_lead(&self, lead: &str) -> usize {
        let (old, new) = self.pairs[0];
        let end = self.new[new].range.start;
        if self.matches(lead, &self.line[self.start..end], [false, true]) {
            return self.start;
        }
        // A regex stands for any number of words, so a word in front of one is taken for the opcode.
        let has_regex = self.old[..old].iter().any(|token| token.kind == Kind::Block);
        if has_regex && self.old[0].kind == Kind::Literal {
            let opcode = self.setting.language.tokens(self.line).into_iter().find(|it| it.role == Role::Opcode);
            return opcode.map_or(0, |opcode| opcode.range.start).clamp(self.start, end);
        }
        // As many words as the pattern had, and then back to a blank.
        let first = self.new[new.saturating_sub(old)].range.start;
        self.line[..first].rfind(' ').map_or(0, |blank| blank + 1).max(self.start)
    }

    /// The pattern for a token that both sides have. With `pins_values`, no regex stands for an operand.
    fn anchor(&self, old: &Token, new: &Token, pins_values: bool, renderer: &mut Renderer) -> String {
        let (written, actual) = (&self.pattern[old.range.clone()], &self.line[new.range.clone()]);
        let fits = old.kind == Kind::Literal || self.matches(written, actual, [true, true]);
        match variable_in(written) {
            Some((name, true)) => {
                let sigil = &written[..written.find('[').unwrap_or(0)];
                renderer.uses.insert(actual.into(), format!("{sigil}[[{name}]]"));
                if fits { written.into() } else { format!("{sigil}[[{name}:[^ ,]+]]") }
            }
            None if pins_values && old.kind == Kind::Value => self.render(new.range.clone(), renderer),
            _ if fits => written.into(),
            _ => self.render(new.range.clone(), renderer),
        }
    }

    /// The pattern for what lies between two shared tokens.
    fn fill(&self, written: &str, part: Range<usize>, anchored: [bool; 2], renderer: &mut Renderer) -> Option<String> {
        if written == &self.line[part.clone()] || self.matches(written, &self.line[part.clone()], anchored) {
            return Some(written.into());
        }
        let written = Pattern { text: written, is_literal: self.setting.is_literal };
        if let Some((kept, taken)) = self.regexes_that_fit(written, part.clone()) {
            let before = self.render(part.start..taken.start, renderer);
            return Some([before, written.text[kept].into(), self.render(taken.end..part.end, renderer)].concat());
        }
        (!written.variables().any(|(_, is_definition)| is_definition)).then(|| self.render(part, renderer))
    }

    /// The part of `written` that has all its regexes and variables, and the part of the line that this matches,
    /// if only words beside it have changed.
    fn regexes_that_fit(&self, written: Pattern, part: Range<usize>) -> Option<(Range<usize>, Range<usize>)> {
        let blocks: Vec<_> = written.parts().into_iter().filter(|(part, _)| *part != Part::Text).collect();
        let (first, last) = (blocks.first()?.1.start, blocks.last()?.1.end);
        let text = &self.line[part.clone()];
        let (old_ends, new_ends) = (word_ends(written), word_ends(Pattern { text, is_literal: true }));
        // Without so many words at the start, and at the end.
        let inner = |ends: &[usize], length: usize, (front, back): (usize, usize)| {
            let end = if back == 0 { length } else { ends[ends.len().checked_sub(back + 1)?] };
            Some(if front == 0 { 0 } else { *ends.get(front - 1)? }..end).filter(|range| !range.is_empty())
        };
        let cuts = (1..=MAX_WORDS_BESIDE_REGEX).flat_map(|words| (0..=words).map(move |back| (words - back, back)));
        { cuts }.find_map(|cut| {
            let (kept, taken) = (inner(&old_ends, written.text.len(), cut)?, inner(&new_ends, text.len(), cut)?);
            let fits = kept.start <= first
                && last <= kept.end
                && self.matches(&written.text[kept.clone()], &text[taken.clone()], [true, true]);
            fits.then_some((kept, part.start + taken.start..part.start + taken.end))
        })
    }

    fn render(&self, part: Range<usize>, renderer: &mut Renderer) -> String {
        if self.setting.is_literal { self.line[part].into() } else { renderer.render(self.line, part) }
    }

    /// Whether FileCheck finds `pattern` in `text`, reaching its start and its end where `anchored` says so.
    fn matches(&self, pattern: &str, text: &str, anchored: [bool; 2]) -> bool {
        let Setting { values, options, is_literal, .. } = *self.setting;
        // A pattern may end with the line itself.
        let ends_line = pattern.ends_with("$}}");
        let [left, right] =
            [anchored[0], anchored[1] && !ends_line].map(|anchored| if anchored { "\u{1}" } else { "" });
        let (pattern, text) =
            (format!("{left}{pattern}{right}"), format!("\u{1}{text}{}", if ends_line { "" } else { "\u{1}" }));
        pattern.trim().is_empty() || Pattern { text: &pattern, is_literal }.find(&text, values, options).is_some()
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
