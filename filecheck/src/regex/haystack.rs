//! The input, and finding literals in it.
//!
//! Each directive of a DAG group or a run of NOTs searches the same text, which is quadratic. So once the
//! searches have cost as much as indexing the input would, they go through an index of its short substrings.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::ops::Range;

use memchr::{memchr_iter, memmem};

/// The lengths of the substrings that are indexed. A literal uses the longest that it can.
const GRAM_LENGTHS: [usize; 3] = [8, 4, 2];
/// How many times a byte can be scanned for the cost of indexing it.
const SCANS_PER_INDEX: usize = 128;
/// Most directives match just ahead. This close, and this few tries, is not worth setting up a search for.
const NEARBY_BYTES: usize = 128;
const NEARBY_TRIES: usize = 3;

pub(crate) struct Haystack<'a> {
    pub(super) exact: &'a [u8],
    /// In lower case, if case is ignored.
    pub(super) text: Cow<'a, [u8]>,
    /// The work so far, in bytes scanned.
    work: Cell<usize>,
    indexes: [OnceCell<GramIndex>; GRAM_LENGTHS.len()],
}

impl<'a> Haystack<'a> {
    pub fn new(exact: &'a [u8], ignore_case: bool) -> Haystack<'a> {
        let text = if ignore_case { Cow::Owned(exact.to_ascii_lowercase()) } else { Cow::Borrowed(exact) };
        Haystack { exact, text, work: Cell::new(0), indexes: Default::default() }
    }

    /// Counts work that an index might have saved.
    pub(super) fn charge(&self, bytes: usize) {
        self.work.set(self.work.get().saturating_add(bytes));
    }

    /// Lower for literals that are likely to occur less often.
    pub(super) fn frequency(&self, literal: &[u8]) -> usize {
        self.candidates(literal).map_or(usize::MAX - literal.len(), |(_, positions)| positions.len())
    }

    /// Where `literal`, which is not empty, first lies within `range`.
    pub fn find(&self, literal: &[u8], range: Range<usize>) -> Option<usize> {
        let text = &self.text[..range.end];
        let is_at = |&position: &usize| text[position..].starts_with(literal);
        let nearby = memchr_iter(literal[0], &text[range.start..range.end.min(range.start + NEARBY_BYTES)]);
        if let Some(found) = nearby.take(NEARBY_TRIES).map(|offset| range.start + offset).find(is_at) {
            return Some(found);
        }
        if range.len() > NEARBY_BYTES
            && let Some((offset, positions)) = self.candidates(literal)
            && positions.len() * literal.len().max(SCANS_PER_INDEX) < self.text.len() * 4
        {
            let first = positions.partition_point(|&position| (position as usize) < range.start + offset);
            let starts = positions[first..].iter().map(|&position| position as usize - offset);
            return starts.take_while(|&start| start < range.end).find(is_at);
        }
        let found = memmem::find(&text[range.clone()], literal);
        self.charge(found.unwrap_or(range.len()));
        found.map(|offset| range.start + offset)
    }

    /// Where the first of `literals` lies within `range`.
    pub(super) fn find_any<'l>(
        &self,
        literals: impl Iterator<Item = &'l [u8]> + Clone,
        range: Range<usize>,
    ) -> Option<usize> {
        // Looking further in steps keeps one that is absent from costing a scan of the whole range each time.
        let (mut start, mut reach) = (range.start, NEARBY_BYTES);
        while start < range.end {
            let within = |literal: &[u8]| start..range.end.min(start + reach + literal.len() - 1);
            if let Some(found) = literals.clone().filter_map(|literal| self.find(literal, within(literal))).min() {
                return Some(found);
            }
            (start, reach) = (start + reach, reach * 16);
        }
        None
    }

    /// A position after which `literal` does not start before `end`. Only the index can tell that cheaply.
    pub(super) fn latest(&self, literal: &[u8], end: usize) -> usize {
        const TRIES: usize = 32;
        let Some((offset, positions)) = self.candidates(literal) else { return end };
        let positions = &positions[..positions.partition_point(|&position| (position as usize) < end)];
        let starts = positions.iter().rev().map(|&position| (position as usize).saturating_sub(offset));
        starts
            .enumerate()
            .find(|&(tried, start)| tried == TRIES || self.text[start..].starts_with(literal))
            .map_or(0, |it| it.1)
    }

    /// If the index is due: the offset of the rarest part of `literal`, and all places where that part may be.
    fn candidates(&self, literal: &[u8]) -> Option<(usize, &[u32])> {
        if self.work.get() / SCANS_PER_INDEX <= self.text.len() || u32::try_from(self.text.len()).is_err() {
            return None;
        }
        let (&length, index) = GRAM_LENGTHS.iter().zip(&self.indexes).find(|&(&length, _)| length <= literal.len())?;
        let index = index.get_or_init(|| GramIndex::new(&self.text, length));
        literal.windows(length).map(|gram| index.positions(gram)).enumerate().min_by_key(|(_, places)| places.len())
    }
}

/// The positions of all substrings of one length, grouped by their hash.
struct GramIndex {
    hash_bits: u32,
    /// Where each hash's group starts in `positions`, and one more entry for the end.
    group_starts: Vec<u32>,
    /// Ascending within each group.
    positions: Vec<u32>,
}

impl GramIndex {
    fn new(text: &[u8], length: usize) -> GramIndex {
        let hash_bits = (text.len() / 8).max(2).ilog2();
        let mut group_starts = vec![0; (1 << hash_bits) + 1];
        text.windows(length).for_each(|gram| group_starts[hash(gram, hash_bits)] += 1);
        let mut total = 0;
        for count in &mut group_starts {
            total += *count;
            *count = total;
        }
        // Filling each group from its end leaves its counter at its start.
        let mut positions = vec![0; total as usize];
        for (position, gram) in text.windows(length).enumerate().rev() {
            let next = &mut group_starts[hash(gram, hash_bits)];
            *next -= 1;
            positions[*next as usize] = position as u32;
        }
        GramIndex { hash_bits, group_starts, positions }
    }

    fn positions(&self, gram: &[u8]) -> &[u32] {
        let group = hash(gram, self.hash_bits);
        &self.positions[self.group_starts[group] as usize..self.group_starts[group + 1] as usize]
    }
}

#[inline]
fn hash(gram: &[u8], bits: u32) -> usize {
    let packed = match gram.try_into() {
        Ok(eight) => u64::from_le_bytes(eight),
        Err(_) => gram.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)),
    };
    (packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
}
