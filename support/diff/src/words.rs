//! Finds the words that differ between two lines.

use crate::align;
use std::hash::Hash;
use std::ops::Range;

/// The byte ranges of a line to highlight, in order.
pub type Marks = Vec<Range<usize>>;

/// Splits `text` into words, runs of white space and single other characters. The ranges cover all of it.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let class = |c: char| (c.is_alphanumeric() || c == '_', c.is_whitespace());
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.next()?;
        while class(first) != (false, false) && chars.next_if(|&(_, c)| class(c) == class(first)).is_some() {}
        Some(start..chars.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// The words of each line that the other lacks.
pub fn changed_words(old: &str, new: &str) -> (Marks, Marks) {
    let [old, new] = [old, new].map(|text| words(text).map(|range| (&text[range.clone()], range)).collect::<Vec<_>>());
    changed_tokens(&old, &new)
}

/// Like [`changed_words`], for callers that split lines themselves and say what makes two tokens equal.
pub fn changed_tokens<K: Eq + Hash>(old: &[(K, Range<usize>)], new: &[(K, Range<usize>)]) -> (Marks, Marks) {
    let [old_keys, new_keys] = [old, new].map(|tokens| tokens.iter().map(|(key, _)| key).collect::<Vec<_>>());
    let matches = align(&old_keys, &new_keys);
    (unmatched(old, matches.iter().map(|pair| pair.0)), unmatched(new, matches.iter().map(|pair| pair.1)))
}

fn unmatched<K>(tokens: &[(K, Range<usize>)], matched: impl Iterator<Item = usize>) -> Marks {
    let mut marks = Marks::new();
    let mut next = 0;
    for index in matched.chain([tokens.len()]) {
        if next < index {
            marks.push(tokens[next].1.start..tokens[index - 1].1.end);
        }
        next = index + 1;
    }
    marks
}

/// Cuts `text` at its marks, and says of each piece whether it is marked.
pub(crate) fn pieces<'a>(text: &'a str, marks: &[Range<usize>]) -> impl Iterator<Item = (&'a str, bool)> {
    let mut start = 0;
    let ends = marks.iter().flat_map(|mark| [(mark.start, false), (mark.end, true)]).chain([(text.len(), false)]);
    ends.map(move |(end, marked)| (&text[std::mem::replace(&mut start, end)..end], marked))
        .filter(|(piece, _)| !piece.is_empty())
}

/// A stand-in for a control character, which would otherwise be invisible or steer the terminal.
pub(crate) fn visible(c: char) -> char {
    match c {
        '\t' | '\n' => c,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
