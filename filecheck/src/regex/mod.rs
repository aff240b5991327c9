//! POSIX extended regexes on bytes, with LLVM's rules for which match and which sub-matches win.
//!
//! [`syntax`] parses a regex into a tree, once for each distinct text. A directive's literals, variable values
//! and trees are then strung together as a [`Program`], which costs little more than copying them. A [`Searcher`]
//! finds candidates through a literal that every match holds, and confirms them on a backtracking machine that
//! never visits a state twice. The machine stops at its first success if the program is flat, goes on to the
//! longest match if it has alternatives, and runs on a budget, which only back-references come near.
//!
//! No regex library will do: none has these sub-match rules, and compiling a pattern with one takes longer than
//! all that we do with it.

mod bracket;
mod byte_set;
pub(crate) mod escapes;
mod haystack;
mod machine;
mod program;
mod search;
mod starts;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod visited;

pub(crate) use byte_set::ByteSet;
pub(crate) use haystack::Haystack;
pub(crate) use program::Program;
pub(crate) use search::Searcher;

/// A search needed more time or memory than any reasonable pattern does.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TooComplex;
