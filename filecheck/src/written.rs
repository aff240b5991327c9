//! A check file as it is written, for tools that edit one. Nothing here fails on a file that FileCheck would refuse.

use std::ops::Range;

use crate::Kind;
use crate::cursor::Cursor;
use crate::parse::blocks::{Block, next_block};
use crate::parse::scan::{Head, Scanner};

/// A directive. Its ranges count in the text itself, not in its canonical form.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    /// The index of its line.
    pub index: usize,
    pub prefix: &'a str,
    pub kind: Kind,
    pub count: u32,
    pub is_literal: bool,
    /// From the prefix through the colon.
    pub head: Range<usize>,
    /// Without the blanks around it.
    pub pattern: Range<usize>,
}

/// The directives of `text` that have one of `prefixes` and that none of `comments` hides.
pub fn directives<'a>(text: &'a str, prefixes: &[&'a str], comments: &[&'a str]) -> Vec<Written<'a>> {
    let mut scanner = Scanner::new(text.as_bytes(), prefixes, comments);
    let (mut found, mut index, mut counted) = (Vec::new(), 0, 0);
    while let Some(next) = scanner.next_head() {
        let head = next.start..scanner.cursor.pos;
        let mut pattern = scanner.rest_of_line();
        let Head::Directive { kind, count, is_literal } = next.head else { continue };
        index += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..head.start]).count();
        counted = head.start;
        pattern.skip_blanks();
        pattern.trim_end();
        let (prefix, pattern) = (prefixes[next.prefix], pattern.span().range());
        found.push(Written { index, prefix, kind, count, is_literal, head, pattern });
    }
    found
}

/// A part of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Text,
    /// `{{regex}}`
    Regex,
    /// `[[NAME:regex]]`, or `[[#NAME:]]` with the `#` in its name.
    Definition(&'a str),
    /// `[[NAME]]`, or a number as in `[[#NAME+1]]` and `[[@LINE]]`: all that is between the brackets.
    Use(&'a str),
}

/// The parts of `pattern`, each with its range, brackets included. What is malformed counts as text.
pub fn parts(pattern: &str) -> Vec<(Part<'_>, Range<usize>)> {
    let (mut cursor, mut parts) = (Cursor::new(pattern.as_bytes(), 0..pattern.len()), Vec::new());
    while !cursor.is_empty() {
        let start = cursor.pos;
        let part = match next_block(&mut cursor) {
            Ok(Block::Text(_)) => Part::Text,
            Ok(Block::Regex(_)) => Part::Regex,
            Ok(Block::Substitution(body)) => {
                let body = &pattern[body.span().range()];
                body.split_once(':').map_or(Part::Use(body), |(name, _)| Part::Definition(name))
            }
            Err(_) => {
                cursor.pos = pattern.len();
                Part::Text
            }
        };
        parts.push((part, start..cursor.pos));
    }
    parts
}
