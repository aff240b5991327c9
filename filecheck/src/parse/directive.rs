//! One directive of a check file.

use std::ops::Range;

use super::pattern::Pattern;
use crate::cursor::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `CHECK:` or `CHECK-COUNT-n:`
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
    Empty,
    /// Written nowhere: it follows the last NOT and DAG directives, and matches the end of the input.
    EndOfInput,
}

impl Kind {
    /// What follows the prefix, such as `-NEXT`.
    pub fn suffix(self) -> &'static str {
        match self {
            Kind::Plain | Kind::EndOfInput => "",
            Kind::Next => "-NEXT",
            Kind::Same => "-SAME",
            Kind::Not => "-NOT",
            Kind::Dag => "-DAG",
            Kind::Label => "-LABEL",
            Kind::Empty => "-EMPTY",
        }
    }
}

/// Its ranges count in the text that [`CheckFile::source_of`](crate::CheckFile::source_of) gives for it.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub kind: Kind,
    /// The `n` of `CHECK-COUNT-n`, otherwise 1.
    pub count: u32,
    /// Whether it has the `{LITERAL}` modifier.
    pub is_literal: bool,
    /// 0 for a pattern from `--implicit-check-not`.
    pub(crate) line: u32,
    /// An index into the check prefixes or, on line 0, into the implicit patterns.
    pub(crate) origin: u32,
    pub(crate) start: u32,
    pub(crate) text: Span,
    pub(crate) pattern: Pattern,
}

impl Directive {
    /// Its line in the check file, from 1. `None` for a pattern from `--implicit-check-not`.
    pub fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line as usize)
    }

    /// From the start of the prefix to the end of the pattern.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.text.end()
    }

    /// The pattern, without the blanks around it unless those count.
    pub fn pattern_range(&self) -> Range<usize> {
        self.text.range()
    }

    /// Whether it only takes effect as part of the next directive that is neither NOT nor DAG.
    pub(crate) fn is_unordered(&self) -> bool {
        matches!(self.kind, Kind::Not | Kind::Dag)
    }
}
