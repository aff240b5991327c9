//! Named texts in FileCheck's canonical form, and positions in them.

use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr, memchr_iter, memchr2, memmem, memrchr2};

use crate::cursor::is_blank;

/// A check file or an input as FileCheck sees it: CRLF is LF and, unless white space is strict, each run of
/// blanks is one space. All ranges of this crate count in that form; [`OffsetMap`] leads back to the original.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: Vec<u8>,
    /// Where the newlines are. Only reports need that.
    newlines: OnceLock<Vec<usize>>,
}

impl Source {
    /// `name` is what diagnostics call the text.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>, strict_whitespace: bool) -> Source {
        let mut text = text.into();
        canonicalize(&mut text, strict_whitespace);
        Source::verbatim(name, text)
    }

    pub(crate) fn verbatim(name: impl Into<String>, text: Vec<u8>) -> Source {
        Source { name: name.into(), text, newlines: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The line that holds `offset`, from 1. Lines are the same in the original text.
    pub fn line_number(&self, offset: usize) -> usize {
        let newlines = self.newlines.get_or_init(|| memchr_iter(b'\n', &self.text).collect());
        newlines.partition_point(|&newline| newline < offset) + 1
    }

    /// The line around `offset`, without its line break.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let start = memrchr2(b'\n', b'\r', &self.text[..offset]).map_or(0, |at| at + 1);
        let end = memchr2(b'\n', b'\r', &self.text[offset..]).map_or(self.text.len(), |at| offset + at);
        start..end
    }

    /// The line and column of `offset`, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        (self.line_number(offset), offset - memrchr2(b'\n', b'\r', &self.text[..offset]).map_or(0, |at| at + 1) + 1)
    }
}

fn canonicalize(text: &mut Vec<u8>, strict_whitespace: bool) {
    if memchr(b'\r', text).is_some() {
        let mut kept = 0;
        for at in 0..text.len() {
            text[kept] = text[at];
            kept += usize::from(!text[at..].starts_with(b"\r\n"));
        }
        text.truncate(kept);
    }
    if strict_whitespace {
        return;
    }
    if memchr(b'\t', text).is_some() {
        text.iter_mut().for_each(|byte| *byte = if *byte == b'\t' { b' ' } else { *byte });
    }
    let two_spaces = memmem::Finder::new(b"  ");
    let (mut read, mut kept) = (0, 0);
    while read < text.len() {
        let end = two_spaces.find(&text[read..]).map_or(text.len(), |at| read + at + 1);
        if read != kept {
            text.copy_within(read..end, kept);
        }
        kept += end - read;
        read = end + text[end..].iter().take_while(|&&byte| byte == b' ').count();
    }
    text.truncate(kept);
}

/// Turns offsets in a [`Source`] into offsets in the text that it was made from, for tools that edit that text.
pub struct OffsetMap {
    /// From each canonical offset on, how many bytes were dropped before it.
    shifts: Vec<(usize, usize)>,
}

impl OffsetMap {
    pub fn new(original: &[u8], strict_whitespace: bool) -> OffsetMap {
        let mut shifts = Vec::new();
        let mut dropped = 0;
        for (at, pair) in original.windows(2).enumerate() {
            // Of each such pair, the second byte counts as dropped: a range that ends a line then excludes its CR.
            if pair == b"\r\n" || (!strict_whitespace && is_blank(pair[0]) && is_blank(pair[1])) {
                shifts.push((at + 1 - dropped, dropped + 1));
                dropped += 1;
            }
        }
        OffsetMap { shifts }
    }

    pub fn offset(&self, canonical: usize) -> usize {
        let passed = self.shifts.partition_point(|&(from, _)| from <= canonical);
        canonical + self.shifts[..passed].last().map_or(0, |&(_, dropped)| dropped)
    }

    pub fn range(&self, canonical: Range<usize>) -> Range<usize> {
        self.offset(canonical.start)..self.offset(canonical.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGINAL: &[u8] = b"  a \t b\r\n\tc\rd  \r\n";

    #[test]
    fn blanks_and_line_breaks_become_canonical() {
        assert_eq!(Source::new("", ORIGINAL, false).text(), b" a b\n c\rd \n");
        assert_eq!(Source::new("", ORIGINAL, true).text(), b"  a \t b\n\tc\rd  \n");
    }

    #[test]
    fn ranges_lead_back_to_the_original() {
        let map = OffsetMap::new(ORIGINAL, false);
        assert_eq!(&ORIGINAL[map.range(1..4)], b"a \t b");
        assert_eq!(&ORIGINAL[map.range(5..11)], b"\tc\rd  \r\n");
    }
}
