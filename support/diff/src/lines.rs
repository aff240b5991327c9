//! Sets the lines of two texts side by side, and groups the changes into hunks.

use crate::{Marks, Side, align, changed_words, words};
use std::collections::HashSet;
use std::ops::Range;

/// How many lines ahead to look for the one that a changed line became.
const PAIRING_WINDOW: usize = 8;
/// How much of a line is read to judge that.
const PAIRING_WORDS: usize = 64;

/// An old and a new line that correspond, by index.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Pair {
    pub old: usize,
    pub new: usize,
    pub changed: bool,
}

/// The comparison of two texts.
#[derive(Debug)]
pub struct Diff<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    pairs: Vec<Pair>,
}

/// Some changes and the lines around them.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hunk<'a> {
    /// The indices of the old lines.
    pub old: Range<usize>,
    /// The indices of the new lines.
    pub new: Range<usize>,
    pub rows: Vec<Row<'a>>,
    /// What the changes lie in, such as a function. It may be empty.
    pub section: String,
}

/// A line that was kept, changed, removed (no `new`) or added (no `old`).
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Row<'a> {
    pub old: Option<Line<'a>>,
    pub new: Option<Line<'a>>,
    pub changed: bool,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Line<'a> {
    /// Counts from 1.
    pub number: usize,
    /// Without its newline.
    pub text: &'a str,
    pub has_newline: bool,
    pub marks: Marks,
}

impl<'a> Line<'a> {
    fn new(lines: &[&'a str], index: usize) -> Line<'a> {
        let stripped = lines[index].strip_suffix('\n');
        let text = stripped.unwrap_or(lines[index]);
        Line { number: index + 1, text, has_newline: stripped.is_some(), marks: Marks::new() }
    }
}

impl Hunk<'_> {
    /// The `@@ -1,2 +1,3 @@` line of a unified diff, and the section.
    pub fn header(&self) -> String {
        let span = |lines: &Range<usize>| format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len());
        let gap = if self.section.is_empty() { "" } else { " " };
        format!("@@ -{} +{} @@{gap}{}", span(&self.old), span(&self.new), self.section)
    }
}

impl<'a> Diff<'a> {
    /// Compares exactly: a different line end, or a missing last one, is a change.
    pub fn new(old: &'a str, new: &'a str) -> Diff<'a> {
        let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let pairs = align(&old, &new).into_iter().map(|(old, new)| Pair { old, new, changed: false }).collect();
        Diff { old, new, pairs }
    }

    /// Takes the caller's own idea of which lines correspond. `pairs` must rise on both sides, and lines include
    /// their newlines.
    pub fn from_pairs(old: Vec<&'a str>, new: Vec<&'a str>, pairs: Vec<Pair>) -> Diff<'a> {
        Diff { old, new, pairs }
    }

    pub fn is_same(&self) -> bool {
        self.removed_and_added() == (0, 0)
    }

    /// Counts lines. A changed line is one of each.
    pub fn removed_and_added(&self) -> (usize, usize) {
        let kept = self.pairs.iter().filter(|pair| !pair.changed).count();
        (self.old.len() - kept, self.new.len() - kept)
    }

    /// The changes, each with up to `context` lines before and after it.
    pub fn hunks(&self, context: usize) -> Vec<Hunk<'a>> {
        self.hunks_marked_by(context, |old, new| changed_words(old.text, new.text), |_, _| "")
    }

    /// Like [`Diff::hunks`], but `mark` finds the changed words of a changed line, and no hunk has changes in two
    /// sections. `section` names that of a line, given its index.
    pub fn hunks_marked_by(
        &self,
        context: usize,
        mark: impl Fn(&Line, &Line) -> (Marks, Marks),
        section: impl Fn(Side, usize) -> &'a str,
    ) -> Vec<Hunk<'a>> {
        let rows = self.rows();
        let section_of = |row: &RowSpan| match row.new.is_empty() {
            true => section(Side::Old, row.old.start),
            false => section(Side::New, row.new.start),
        };
        let mut groups: Vec<(Range<usize>, &str)> = Vec::new();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.changed) {
            let mut around = index.saturating_sub(context)..rows.len().min((index + 1).saturating_add(context));
            match groups.last_mut().filter(|(group, _)| group.end >= around.start) {
                Some((group, name)) if *name == section_of(row) => group.end = around.end,
                Some((group, name)) => {
                    // The two share out the lines between them.
                    let is_free = |&before: &usize| !rows[before].changed && section_of(&rows[before]) != *name;
                    around.start = (around.start..index).rev().take_while(is_free).last().unwrap_or(index);
                    group.end = group.end.min(around.start);
                    groups.push((around, section_of(row)));
                }
                None => groups.push((around, section_of(row))),
            }
        }
        let row = |span: &RowSpan| {
            let mut old = span.old.clone().next().map(|index| Line::new(&self.old, index));
            let mut new = span.new.clone().next().map(|index| Line::new(&self.new, index));
            if let (true, Some(old), Some(new)) = (span.changed, &mut old, &mut new) {
                (old.marks, new.marks) = mark(old, new);
            }
            Row { old, new, changed: span.changed }
        };
        let hunk = |(group, section): (Range<usize>, &str)| {
            let (first, last) = (&rows[group.start], &rows[group.end - 1]);
            let (old, new) = (first.old.start..last.old.end, first.new.start..last.new.end);
            Hunk { old, new, rows: rows[group].iter().map(row).collect(), section: section.into() }
        };
        groups.into_iter().map(hunk).collect()
    }

    fn rows(&self) -> Vec<RowSpan> {
        let mut rows = Vec::new();
        let (mut old, mut new) = (0, 0);
        for pair in &self.pairs {
            self.push_gap(old..pair.old, new..pair.new, &mut rows);
            (old, new) = (pair.old + 1, pair.new + 1);
            rows.push(RowSpan { old: pair.old..old, new: pair.new..new, changed: pair.changed });
        }
        self.push_gap(old..self.old.len(), new..self.new.len(), &mut rows);
        rows
    }

    /// Lays out lines that have no partner. Each line of the shorter side goes beside its likeliest successor.
    fn push_gap(&self, mut old: Range<usize>, mut new: Range<usize>, rows: &mut Vec<RowSpan>) {
        while !old.is_empty() || !new.is_empty() {
            let (removed, added) = (&self.old[old.clone()], &self.new[new.clone()]);
            let (shorter, longer) = if old.len() < new.len() { (removed, added) } else { (added, removed) };
            let candidates = &longer[..longer.len().min(PAIRING_WINDOW).min(longer.len() - shorter.len() + 1)];
            let skipped = shorter.first().map_or(longer.len(), |line| most_alike(line, candidates));
            let one_sided = if old.len() < new.len() { (0, 1) } else { (1, 0) };
            let both_sides = (!shorter.is_empty()).then_some((1, 1));
            for (old_count, new_count) in std::iter::repeat_n(one_sided, skipped).chain(both_sides) {
                let row = RowSpan {
                    old: old.start..old.start + old_count,
                    new: new.start..new.start + new_count,
                    changed: true,
                };
                (old.start, new.start) = (row.old.end, row.new.end);
                rows.push(row);
            }
        }
    }
}

/// A row as the lines that it takes from each side: one or none.
struct RowSpan {
    old: Range<usize>,
    new: Range<usize>,
    changed: bool,
}

/// The index of the first candidate that shares the most text with `line`.
fn most_alike(line: &str, candidates: &[&str]) -> usize {
    fn leading_words(line: &str) -> impl Iterator<Item = &str> {
        words(line).take(PAIRING_WORDS).map(|range| &line[range])
    }
    if candidates.len() == 1 {
        return 0;
    }
    let known: HashSet<_> = leading_words(line).collect();
    let score = |other| -> isize {
        leading_words(other).map(|word| if known.contains(word) { 2 * word.len() as isize } else { -1 }).sum()
    };
    (0..candidates.len()).rev().max_by_key(|&index| score(candidates[index])).unwrap_or(0)
}
