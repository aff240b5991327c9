//! Lines up a pattern with an input line, word by word.
//!
//! An ordinary diff will not do: a regex stands for any words that it could match, and a pattern need not cover
//! the start or the end of its line.

use std::ops::Range;

use relit_diff::{Marks, changed_words, words};

use crate::cursor::Cursor;
use crate::matching::value_of;
use crate::parse::Piece;
use crate::parse::blocks::{Block, next_block};
use crate::regex::ByteSet;
use crate::regex::syntax::alphabet;
use crate::{CheckFile, Event};

/// Past this many pairs of words, the plain diff is used.
const MAX_CELLS: usize = 4 << 20;

/// A pattern with its variables filled in. What is still open is shown as it is written.
pub(super) struct Expected {
    pub text: String,
    /// Each open part, with the bytes that it can match.
    wildcards: Vec<(Range<usize>, ByteSet)>,
    is_full_line: bool,
    ignores_case: bool,
}

/// A word, or a wildcard together with the letters that touch it.
struct Token {
    range: Range<usize>,
    alphabet: Option<ByteSet>,
}

impl Expected {
    pub fn new(checks: &CheckFile, event: &Event) -> Expected {
        let directive = &event.directive;
        let (is_full_line, ignores_case) = (checks.wants_full_line(directive), checks.options().ignore_case);
        let mut expected = Expected { text: String::new(), wildcards: Vec::new(), is_full_line, ignores_case };
        let mut pieces = checks.pieces_of(directive).iter();
        if pieces.len() == 0 {
            expected.text = String::from_utf8_lossy(checks.pattern_of(directive)).into();
        }
        // Each block of the pattern became one piece, or a capture around at most one.
        let mut pattern = Cursor::new(checks.source_of(directive).text(), directive.pattern_range());
        while let Some(mut piece) = pieces.next() {
            if matches!(piece, Piece::StartCapture { .. }) {
                piece = pieces.next().unwrap_or(piece);
                if !matches!(piece, Piece::EndCapture { .. }) {
                    pieces.next();
                }
            }
            let start = pattern.pos;
            let is_text = matches!(next_block(&mut pattern), Ok(Block::Text(_)));
            let value = value_of(piece, &event.substitutions);
            let shown_from = expected.text.len();
            expected.text += &String::from_utf8_lossy(value.unwrap_or(pattern.since(start)));
            if !is_text && value.is_none() {
                let bytes = match *piece {
                    Piece::Regex { regex, .. } => alphabet(&checks.patterns.regexes[regex as usize].0.nodes),
                    Piece::EndCapture { .. } => ByteSet::default(),
                    _ => ByteSet::NOT_NEWLINE,
                };
                expected.wildcards.push((shown_from..expected.text.len(), bytes));
            }
        }
        expected
    }

    fn tokens(&self) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut start = 0;
        let end = (self.text.len()..self.text.len(), ByteSet::default());
        for (wildcard, bytes) in self.wildcards.iter().chain([&end]) {
            let plain = words(&self.text[start..wildcard.start]);
            let plain = plain.map(|word| Token { range: start + word.start..start + word.end, alphabet: None });
            let open = (!wildcard.is_empty()).then(|| Token { range: wildcard.clone(), alphabet: Some(*bytes) });
            for token in plain.chain(open) {
                let joined = tokens.last().and_then(|last| Some(self.letters(last)?.union(self.letters(&token)?)));
                match (tokens.last_mut(), joined) {
                    (Some(last), Some(bytes)) => {
                        *last = Token { range: last.range.start..token.range.end, alphabet: Some(bytes) }
                    }
                    _ => tokens.push(token),
                }
            }
            start = wildcard.end;
        }
        tokens
    }

    /// The bytes of a token that can be part of a longer word.
    fn letters(&self, token: &Token) -> Option<ByteSet> {
        let text = &self.text[token.range.clone()];
        let is_word = text.starts_with(|first: char| first.is_alphanumeric() || first == '_');
        token.alphabet.or_else(|| is_word.then(|| ByteSet::of(text.bytes())))
    }

    /// The words of this pattern that `line` lacks, and those of `line` that are in the way.
    pub fn differences(&self, line: &str) -> (Marks, Marks) {
        let line_words = words(line).filter(|word| !self.is_full_line || !is_margin(line, word));
        let (tokens, line_words): (_, Vec<_>) = (self.tokens(), line_words.collect());
        if (tokens.len() + 1) * (line_words.len() + 1) > MAX_CELLS {
            return changed_words(&self.text, line);
        }
        let fits = |token: usize, word: usize| {
            let (text, word) = (&self.text[tokens[token].range.clone()], &line[line_words[word].clone()]);
            match tokens[token].alphabet {
                Some(bytes) => word.bytes().all(|byte| bytes.contains(byte)),
                None if self.ignores_case => text.eq_ignore_ascii_case(word),
                // The outer words of a pattern may be parts of longer ones.
                None => match (token == 0 && !self.is_full_line, token + 1 == tokens.len() && !self.is_full_line) {
                    (true, true) => word.contains(text),
                    (true, false) => word.ends_with(text),
                    (false, true) => word.starts_with(text),
                    (false, false) => word == text,
                },
            }
        };
        let is_wildcard: Vec<_> = tokens.iter().map(|token| token.alphabet.is_some()).collect();
        let (missing, unwanted) = align(&is_wildcard, line_words.len(), self.is_full_line, fits);
        let length = |token: &Token| if token.alphabet.is_none() { token.range.len() } else { 0 };
        let missing_length: usize = missing.iter().map(|&token| length(&tokens[token])).sum();
        let length: usize = tokens.iter().map(length).sum();
        if missing.len() > 2 && !unwanted.is_empty() && 2 * missing_length > length {
            // The two have next to nothing in common, and marks would only be clutter.
            return Default::default();
        }
        let mut missing = join(&self.text, missing.into_iter().map(|token| tokens[token].range.clone()));
        let unwanted = join(line, unwanted.into_iter().map(|word| line_words[word].clone()));
        if missing.is_empty() && unwanted.is_empty() {
            // The words agree, so the fault lies in what a regex asks of their order or number.
            let specific = self.wildcards.iter().filter(|(_, bytes)| *bytes != ByteSet::NOT_NEWLINE);
            missing = join(&self.text, specific.map(|(range, _)| range.clone()));
        }
        (missing, unwanted)
    }
}

fn is_margin(line: &str, word: &Range<usize>) -> bool {
    (word.start == 0 || word.end == line.len()) && &line[word.clone()] == " "
}

/// The tokens and the words that the cheapest alignment leaves over or swaps.
fn align(
    is_wildcard: &[bool],
    words: usize,
    is_full_line: bool,
    fits: impl Fn(usize, usize) -> bool,
) -> (Vec<usize>, Vec<usize>) {
    #[derive(Clone, Copy)]
    enum Step {
        Keep,
        Swap,
        Missing,
        Unwanted,
        /// A wildcard takes one more word, or no more.
        Absorb,
        Close,
    }
    // A swap is the cheapest edit, so that a wrong word at the edge of the pattern is shown with its counterpart.
    const SWAP: u32 = 3;
    const GAP: u32 = 4;
    let (tokens, width) = (is_wildcard.len(), words + 1);
    // The cheapest way on from each token and word.
    let mut table = vec![(0, Step::Unwanted); (tokens + 1) * width];
    for word in (0..words).filter(|_| is_full_line) {
        table[tokens * width + word].0 = GAP * (words - word) as u32;
    }
    for (token, word) in (0..tokens).rev().flat_map(|token| (0..width).rev().map(move |word| (token, word))) {
        let cost = |tokens_on: usize, words_on: usize| table[(token + tokens_on) * width + word + words_on].0;
        let has_word = word < words;
        let fit = has_word && fits(token, word);
        let options = [
            fit.then(|| (cost(1, 1), Step::Keep)),
            (fit && is_wildcard[token]).then(|| (cost(0, 1), Step::Absorb)),
            has_word.then(|| (cost(1, 1) + SWAP, Step::Swap)),
            Some(if is_wildcard[token] { (cost(1, 0), Step::Close) } else { (cost(1, 0) + GAP, Step::Missing) }),
            has_word.then(|| (cost(0, 1) + GAP, Step::Unwanted)),
        ];
        table[token * width + word] = options.into_iter().flatten().min_by_key(|&(cost, _)| cost).unwrap_or(table[0]);
    }
    let mut word = if is_full_line { 0 } else { (0..width).min_by_key(|&word| table[word].0).unwrap_or(0) };
    let (mut token, mut missing, mut unwanted) = (0, Vec::new(), Vec::new());
    while token < tokens || (is_full_line && word < words) {
        let step = table[token * width + word].1;
        missing.extend(matches!(step, Step::Swap | Step::Missing).then_some(token));
        unwanted.extend(matches!(step, Step::Swap | Step::Unwanted).then_some(word));
        token += usize::from(!matches!(step, Step::Unwanted | Step::Absorb));
        word += usize::from(!matches!(step, Step::Missing | Step::Close));
    }
    (missing, unwanted)
}

/// Makes one mark of those that only a space parts.
fn join(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> Marks {
    let mut marks = Marks::new();
    for range in ranges {
        match marks.last_mut() {
            Some(last) if text[last.end..range.start].trim().is_empty() => last.end = range.end,
            _ => marks.push(range),
        }
    }
    marks
}
