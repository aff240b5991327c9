//! Positions in check text, and the cursor that every parser of this crate reads with.

use std::ops::Range;

/// A range of bytes in check text. Half the size of a `Range<usize>`, as a big check file holds millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The longest text that spans can address.
    pub const MAX_TEXT: usize = u32::MAX as usize;

    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }
}

pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Whether `byte` can be part of an identifier.
pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The unread part of a range of text. Positions count from the start of the whole text.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    /// The text up to the end of the range.
    text: &'a [u8],
    pub pos: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], range: Range<usize>) -> Cursor<'a> {
        Cursor { text: &text[..range.end], pos: range.start }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.pos..]
    }

    pub fn span(&self) -> Span {
        Span::new(self.pos..self.text.len())
    }

    pub fn is_empty(&self) -> bool {
        self.pos == self.text.len()
    }

    pub fn peek(&self) -> Option<u8> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> Option<u8> {
        self.text.get(self.pos + ahead).copied()
    }

    pub fn bump(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.pos += 1;
        Some(byte)
    }

    #[inline]
    pub fn sees(&self, expected: &str) -> bool {
        self.rest().starts_with(expected.as_bytes())
    }

    #[inline]
    pub fn eat(&mut self, expected: &str) -> bool {
        let seen = self.sees(expected);
        if seen {
            self.pos += expected.len();
        }
        seen
    }

    pub fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !accept(byte)).unwrap_or(rest.len());
        self.pos += length;
        &rest[..length]
    }

    /// Splits off the next `length` bytes as a cursor of their own.
    pub fn take(&mut self, length: usize) -> Cursor<'a> {
        self.pos += length;
        Cursor::new(self.text, self.pos - length..self.pos)
    }

    /// Splits off what precedes the next `separator`, and steps over that.
    pub fn take_before(&mut self, separator: u8) -> Option<Cursor<'a>> {
        let before = self.take(self.rest().iter().position(|&byte| byte == separator)?);
        self.pos += 1;
        Some(before)
    }

    /// Reads a decimal number. Reads nothing if there is none, or if it does not fit.
    pub fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        let mut ahead = *self;
        let number = str::from_utf8(ahead.take_while(|byte| byte.is_ascii_digit())).ok()?.parse().ok()?;
        *self = ahead;
        Some(number)
    }

    pub fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    pub fn trim_end(&mut self) {
        let blanks = self.rest().iter().rev().take_while(|&&byte| is_blank(byte)).count();
        self.text = &self.text[..self.text.len() - blanks];
    }

    /// The text from `start` up to this cursor.
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.pos]
    }
}
