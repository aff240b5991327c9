//! Numbers and sections as bytes. A number takes as many bytes as its first has trailing zeros, plus one.

use std::borrow::Cow;
use std::fmt::Display;

use crate::layout::{PADDING, Section};
use crate::{Fallible, Pieces};

/// A stretch of a file that is yet to be read.
#[derive(Clone, Copy, Default)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// Where in the file it ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Cursor<'a> {
        Cursor { rest: file, end: file.len() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[cold]
    pub fn problem(&self, what: impl Display) -> String {
        format!("{what}, at byte {} of the bytecode", self.offset())
    }

    /// Fails if anything is left after `what`.
    pub fn finish(&self, what: &str) -> Fallible<()> {
        if self.is_empty() { Ok(()) } else { Err(self.problem(format_args!("unexpected bytes after {what}"))) }
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Fallible<&'a [u8]> {
        match self.rest.split_off(..count) {
            Some(taken) => Ok(taken),
            None => Err(self.problem(format_args!("expected {count} more bytes but found {}", self.rest.len()))),
        }
    }

    /// The next `count` bytes, to be read by themselves.
    pub fn part(&mut self, count: usize) -> Fallible<Cursor<'a>> {
        Ok(Cursor { rest: self.bytes(count)?, end: self.offset() })
    }

    #[inline]
    pub fn byte(&mut self) -> Fallible<u8> {
        Ok(self.bytes(1)?[0])
    }

    #[inline]
    pub fn number(&mut self) -> Fallible<u64> {
        let first = self.byte()?;
        if first & 1 == 1 { Ok(u64::from(first >> 1)) } else { self.long_number(first) }
    }

    fn long_number(&mut self, first: u8) -> Fallible<u64> {
        let more = first.trailing_zeros();
        let rest = self.bytes(more as usize)?.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte));
        Ok(if first == 0 { rest } else { (rest << 8 | u64::from(first)) >> (more + 1) })
    }

    /// A number whose sign is its lowest bit.
    pub fn signed(&mut self) -> Fallible<i64> {
        self.number().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// A number with a flag as its lowest bit.
    #[inline]
    pub fn flagged(&mut self) -> Fallible<(u64, bool)> {
        self.number().map(|both| (both >> 1, both & 1 == 1))
    }

    /// How many things follow. Each takes at least a byte, so a damaged count cannot ask for much memory.
    #[inline]
    pub fn count(&mut self) -> Fallible<usize> {
        let count = self.number()?;
        self.plausible(count)
    }

    #[inline]
    pub fn plausible(&self, count: u64) -> Fallible<usize> {
        match usize::try_from(count) {
            Ok(count) if count <= self.rest.len() => Ok(count),
            _ => Err(self.problem(format_args!(
                "a count or size of {count} exceeds the {} bytes that are left",
                self.rest.len()
            ))),
        }
    }

    /// The member of `table` with this number.
    #[inline]
    pub fn look_up<'t, T>(&self, table: &'t [T], number: u64, what: &str) -> Fallible<&'t T> {
        let found = usize::try_from(number).ok().and_then(|at| table.get(at));
        found.ok_or_else(|| self.problem(format_args!("there is no {what} number {number}")))
    }

    /// The member of `table` whose number comes next.
    #[inline]
    pub fn member<T: Copy>(&mut self, table: &[T], what: &str) -> Fallible<T> {
        let number = self.number()?;
        self.look_up(table, number, what).copied()
    }

    /// A size, and then as many bytes.
    pub fn sized(&mut self) -> Fallible<Cursor<'a>> {
        let size = self.count()?;
        self.part(size)
    }

    pub fn until_nul(&mut self) -> Fallible<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == 0).ok_or_else(|| self.problem("a string has no end"))?;
        Ok(&self.bytes(length + 1)?[..length])
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub fn align(&mut self, alignment: u64) -> Fallible<()> {
        if !alignment.is_power_of_two() || alignment > u64::from(u32::MAX) {
            return Err(self.problem(format_args!("{alignment} is not a valid alignment")));
        }
        let padding = self.bytes(self.offset().next_multiple_of(alignment as usize) - self.offset())?;
        if padding.iter().all(|&byte| byte == PADDING) { Ok(()) } else { Err(self.problem("damaged padding")) }
    }

    /// The kind of the next section, and its data.
    pub fn section(&mut self) -> Fallible<(usize, Cursor<'a>)> {
        let (first, size) = (self.byte()?, self.count()?);
        if first & Section::IS_ALIGNED != 0 {
            let alignment = self.number()?;
            self.align(alignment)?;
        }
        Ok((usize::from(first & !Section::IS_ALIGNED), self.part(size)?))
    }
}

/// Smaller data is cheaper to copy than to keep as a piece of its own.
const SMALLEST_PIECE: usize = 1 << 12;

/// Bytes being written. Large constants are not copied into it.
#[derive(Default)]
pub struct Output {
    pieces: Pieces,
    size_of_pieces: usize,
    tail: Vec<u8>,
    /// What its start must be a multiple of, if that is more than 1.
    alignment: usize,
}

impl Output {
    pub fn len(&self) -> usize {
        self.size_of_pieces + self.tail.len()
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.tail.push(byte);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
    }

    pub fn piece(&mut self, piece: Cow<'static, [u8]>) {
        if piece.len() < SMALLEST_PIECE {
            return self.bytes(&piece);
        }
        self.size_of_pieces = self.len() + piece.len();
        self.pieces.extend([std::mem::take(&mut self.tail).into(), piece]);
    }

    #[inline]
    pub fn number(&mut self, number: u64) {
        match (u64::BITS - number.leading_zeros()).div_ceil(7) {
            0 | 1 => self.byte((number as u8) << 1 | 1),
            size @ 2..=8 => self.bytes(&((number << 1 | 1) << (size - 1)).to_le_bytes()[..size as usize]),
            _ => {
                self.byte(0);
                self.bytes(&number.to_le_bytes());
            }
        }
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    #[inline]
    pub fn flagged(&mut self, number: usize, flag: bool) {
        self.count(number << 1 | usize::from(flag));
    }

    pub fn align(&mut self, alignment: usize) {
        self.tail.resize(self.tail.len() + self.len().next_multiple_of(alignment) - self.len(), PADDING);
        self.alignment = self.alignment.max(alignment);
    }

    pub fn append(&mut self, other: Output) {
        other.into_pieces().into_iter().for_each(|piece| self.piece(piece));
    }

    pub fn section(&mut self, kind: Section, data: Output) {
        let (start, alignment) = (self.tail.len(), data.alignment.max(1));
        self.byte(kind as u8);
        self.count(data.len());
        if !self.len().is_multiple_of(alignment) {
            self.tail[start] |= Section::IS_ALIGNED;
            self.count(alignment);
            self.align(alignment);
        }
        self.append(data);
    }

    pub fn into_pieces(mut self) -> Pieces {
        self.pieces.push(self.tail.into());
        self.pieces
    }
}

#[test]
fn numbers_of_every_length_read_back() {
    for number in (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u64::MAX]) {
        let mut out = Output::default();
        out.number(number);
        let bytes = out.into_pieces().concat();
        let mut cursor = Cursor::new(&bytes);
        assert_eq!((cursor.number(), cursor.is_empty()), (Ok(number), true));
    }
}
