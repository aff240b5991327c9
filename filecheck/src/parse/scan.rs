//! Finds the directives of a check file: a prefix, a suffix and a colon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use memchr::memmem::Finder;

use super::Kind;
use crate::cursor::{Cursor, is_word};

/// The suffixes that a prefix may have, but for `COUNT-n`.
pub(crate) const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
    ("EMPTY", Kind::Empty),
];

/// What a prefix and the text after it amount to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Head {
    Directive {
        kind: Kind,
        count: u32,
        is_literal: bool,
    },
    Comment,
    /// `CHECK_NEXT:`
    Misspelled,
    /// `CHECK-NOT-DAG:`
    BadNot,
    BadCount,
}

pub(crate) fn is_prefix_byte(byte: u8) -> bool {
    is_word(byte) || byte == b'-'
}

/// Reads what follows a check prefix, through the colon. `None` if that makes no directive.
pub(crate) fn parse_suffix(cursor: &mut Cursor) -> Option<Head> {
    let is_misspelled = cursor.eat("_");
    let head =
        if is_misspelled || cursor.eat("-") { named_suffix(cursor)? } else { modifiers(cursor, Kind::Plain, 1)? };
    Some(if is_misspelled { Head::Misspelled } else { head })
}

fn named_suffix(cursor: &mut Cursor) -> Option<Head> {
    if cursor.eat("COUNT-") {
        let is_negative = cursor.peek_at(1).is_some_and(|byte| byte.is_ascii_digit()) && cursor.eat("-");
        return match cursor.number::<i64>().and_then(|count| i32::try_from(count).ok()) {
            Some(count @ 1..) if !is_negative && matches!(cursor.peek(), Some(b':' | b'{')) => {
                modifiers(cursor, Kind::Plain, count.cast_unsigned())
            }
            _ => Some(Head::BadCount),
        };
    }
    let start = *cursor;
    let &(name, kind) = SUFFIXES.iter().find(|(name, _)| cursor.sees(name))?;
    cursor.pos += name.len();
    if cursor.eat("-") {
        let &(second_name, second) = SUFFIXES.iter().find(|(name, _)| cursor.sees(name))?;
        let is_not_combination = (kind == Kind::Not) != (second == Kind::Not)
            && ![kind, second].contains(&Kind::Label)
            && cursor.peek_at(second_name.len()) == Some(b':');
        *cursor = start;
        return is_not_combination.then_some(Head::BadNot);
    }
    modifiers(cursor, kind, 1)
}

fn modifiers(cursor: &mut Cursor, kind: Kind, count: u32) -> Option<Head> {
    if cursor.eat(":") {
        return Some(Head::Directive { kind, count, is_literal: false });
    }
    let is_space = |byte: u8| byte == 0x0b || byte.is_ascii_whitespace();
    let mut separator = "{";
    while cursor.eat(separator) {
        cursor.take_while(is_space);
        cursor.eat("LITERAL").then_some(())?;
        cursor.take_while(is_space);
        separator = ",";
    }
    (separator == "," && cursor.eat("}:")).then_some(Head::Directive { kind, count, is_literal: true })
}

/// A prefix with a meaningful suffix.
pub(crate) struct Found {
    /// An index into the check prefixes, then the comment prefixes.
    pub prefix: usize,
    pub start: usize,
    pub head: Head,
}

pub(crate) struct Scanner<'a> {
    pub cursor: Cursor<'a>,
    text: &'a [u8],
    check_prefixes: usize,
    finders: Vec<Finder<'a>>,
    /// Each prefix's next occurrence: the earliest first and, in the same place, the longest.
    occurrences: BinaryHeap<(Reverse<usize>, usize, usize)>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], check_prefixes: &[&'a str], comment_prefixes: &[&'a str]) -> Scanner<'a> {
        let finders: Vec<_> =
            check_prefixes.iter().chain(comment_prefixes).map(|&prefix| Finder::new(prefix)).collect();
        let occurrences = finders
            .iter()
            .enumerate()
            .filter_map(|(prefix, finder)| Some((Reverse(finder.find(text)?), finder.needle().len(), prefix)))
            .collect();
        let cursor = Cursor::new(text, 0..text.len());
        Scanner { cursor, text, check_prefixes: check_prefixes.len(), finders, occurrences }
    }

    /// Moves the cursor past the colon of the next directive, or to what is wrong with it.
    pub fn next_head(&mut self) -> Option<Found> {
        loop {
            let (start, prefix) = self.next_occurrence()?;
            let is_word_start = start == self.cursor.pos || !is_prefix_byte(self.text[start - 1]);
            self.cursor.pos = start + self.finders[prefix].needle().len();
            let mut ahead = self.cursor;
            let head = match prefix < self.check_prefixes {
                _ if !is_word_start => None,
                true => parse_suffix(&mut ahead),
                false => ahead.eat(":").then_some(Head::Comment),
            };
            if let Some(head) = head {
                self.cursor = ahead;
                return Some(Found { prefix, start, head });
            }
            self.cursor.take_while(is_prefix_byte);
        }
    }

    pub fn rest_of_line(&mut self) -> Cursor<'a> {
        let rest = self.cursor.rest();
        self.cursor.take(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
    }

    fn next_occurrence(&mut self) -> Option<(usize, usize)> {
        loop {
            let mut first = self.occurrences.peek_mut()?;
            let (Reverse(start), _, prefix) = *first;
            if start >= self.cursor.pos {
                return Some((start, prefix));
            }
            match self.finders[prefix].find(self.cursor.rest()) {
                Some(offset) => first.0 = Reverse(self.cursor.pos + offset),
                None => _ = std::collections::binary_heap::PeekMut::pop(first),
            }
        }
    }
}
