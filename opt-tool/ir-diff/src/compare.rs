//! Diffs two modules in three stages: pair up lines, derive the renaming, and check each pair under it.
//!
//! Pairing is a guess, made with hashes. A poor guess makes the diff longer but never wrong, because the check
//! compares text.

use std::ops::Range;

use foldhash::HashMap;
use relit_diff::{Diff, Hunk, Line, Pair, Side, Style};

use crate::names::Resolved;
use crate::pairing::{LIKENESSES, pair_lines};
use crate::{Ir, scan};

/// The unchanged lines shown around a change.
const CONTEXT: usize = 3;
/// In a longer diff, a few lines more or less are not worth a second search.
const MAX_RETRIED_LINES: usize = 200;

/// The difference between two modules.
pub struct Comparison<'a> {
    old: Resolved<'a>,
    new: Resolved<'a>,
    checked: Checked<'a>,
}

/// What follows from one way to pair the lines.
struct Checked<'a> {
    renaming: Renaming,
    /// The old and the new lines that the diff is of: all but the constants that only moved.
    shown: [Vec<usize>; 2],
    diff: Diff<'a>,
}

/// A one-to-one map from old definitions to new ones.
struct Renaming {
    to_new: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Renaming {
    /// Does nothing if either already has a partner.
    fn link(&mut self, old: usize, new: usize) {
        if self.to_new[old].is_none() && !self.taken[new] {
            (self.to_new[old], self.taken[new]) = (Some(new), true);
        }
    }
}

/// A word, or a name as the definition in the new module that it stands for.
#[derive(PartialEq, Eq, Hash)]
enum Word<'a> {
    Text(&'a str),
    Name(Option<usize>),
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Ir, new: &'a Ir) -> Comparison<'a> {
        // Most passes change nothing, and two empty modules give that answer at no cost.
        let [old, new] = [old, new].map(|ir| Resolved::new(if old == new { "" } else { ir.text() }));
        let mut checked = check(&old, &new, &pair_lines(&old, &new, &LIKENESSES));
        // Among similar ops a strict likeness can mislead, so a short diff is tried again without the strictest.
        for skipped in [1, 3] {
            let (removed, added) = checked.diff.removed_and_added();
            if removed.min(added) > 0 && removed + added <= MAX_RETRIED_LINES {
                let other = check(&old, &new, &pair_lines(&old, &new, &LIKENESSES[skipped..]));
                if other.diff.removed_and_added() < (removed, added) {
                    checked = other;
                }
            }
        }
        Comparison { old, new, checked }
    }

    pub fn is_same(&self) -> bool {
        self.checked.diff.is_same()
    }

    /// Whether a constant has another place in its function. That is no change.
    pub fn has_moved_constants(&self) -> bool {
        self.checked.shown[0].len() < self.old.lines.len()
    }

    /// Counts lines. A changed line is one of each.
    pub fn removed_and_added(&self) -> (usize, usize) {
        self.checked.diff.removed_and_added()
    }

    /// The changes, with changed words and operands marked, and the names of their functions. Line numbers count in
    /// [`Ir::text`].
    pub fn hunks(&self) -> Vec<Hunk<'a>> {
        let Checked { renaming, shown: [old_shown, new_shown], diff } = &self.checked;
        let mark = |old: &Line, new: &Line| {
            let old = words(&self.old, old_shown[old.number - 1], |definition| renaming.to_new[definition]);
            relit_diff::changed_tokens(&old, &words(&self.new, new_shown[new.number - 1], Some))
        };
        let mut hunks = diff.hunks_marked_by(CONTEXT, mark, |side, line| match side {
            Side::Old => self.old.lines[old_shown[line]].function,
            Side::New => self.new.lines[new_shown[line]].function,
        });
        for hunk in &mut hunks {
            for (span, shown) in [(&mut hunk.old, old_shown), (&mut hunk.new, new_shown)] {
                *span = shown.get(span.start).map_or(span.clone(), |&start| start..start + span.len());
            }
            for row in &mut hunk.rows {
                row.old.iter_mut().for_each(|line| line.number = old_shown[line.number - 1] + 1);
                row.new.iter_mut().for_each(|line| line.number = new_shown[line.number - 1] + 1);
            }
            if !hunk.section.is_empty() {
                hunk.section.insert(0, '@');
            }
        }
        hunks
    }

    /// Appends a unified diff, which is empty if the modules are the same.
    pub fn write_terminal(&self, style: Style, out: &mut String) {
        relit_diff::write_terminal(&self.hunks(), style, out);
    }
}

/// Finds the renaming that `pairs` imply, and the lines that differ under it.
fn check<'a>(old: &Resolved<'a>, new: &Resolved<'a>, pairs: &[(usize, usize)]) -> Checked<'a> {
    let alike: Vec<_> = pairs.iter().map(|&(a, b)| old.skeleton(a).eq(new.skeleton(b))).collect();
    let mut renaming = link_definitions(old, new, pairs, &alike);
    let uses = || {
        let pairs = pairs.iter().zip(&alike).filter(|(_, alike)| **alike);
        pairs.flat_map(|(&(a, b), _)| old.names(a).zip(new.names(b)))
    };
    let moved = link_moved_constants(old, new, pairs, uses(), &mut renaming);
    // What is left is defined on lines that show as changed. If one such op took over the uses of another, it
    // replaced it, and the users have not changed.
    uses().for_each(|(from, to)| renaming.link(from, to));

    let shown = moved.map(|moved| Vec::from_iter((0..moved.len()).filter(|&line| !moved[line])));
    let place = |side: usize, line: usize| shown[side].partition_point(|&other| other < line);
    let checked = pairs.iter().zip(&alike).map(|(&(a, b), alike)| {
        let renamed = old.names(a).map(|definition| renaming.to_new[definition]);
        Pair { old: place(0, a), new: place(1, b), changed: !alike || !renamed.eq(new.names(b).map(Some)) }
    });
    let lines = |side: &Resolved<'a>, shown: &[usize]| shown.iter().map(|&line| side.lines[line].text).collect();
    let diff = Diff::from_pairs(lines(old, &shown[0]), lines(new, &shown[1]), checked.collect());
    Checked { renaming, shown, diff }
}

/// Links the constants that are in no pair to their equals in the same function: first as `uses` suggest, then in order.
/// Says of each old and each new line whether it is one of them.
fn link_moved_constants(
    old: &Resolved,
    new: &Resolved,
    pairs: &[(usize, usize)],
    uses: impl Iterator<Item = (usize, usize)>,
    renaming: &mut Renaming,
) -> [Vec<bool>; 2] {
    let mut loose = [old, new].map(|side| Vec::from_iter(side.lines.iter().map(|line| line.is_constant)));
    pairs.iter().for_each(|&(a, b)| (loose[0][a], loose[1][b]) = (false, false));
    let value = |side: &Resolved<'_>, line: usize| {
        (side.lines[line].function.to_owned(), String::from_iter(side.skeleton(line)))
    };
    let mut moved = [old, new].map(|side| vec![false; side.lines.len()]);
    let mut link = |a: usize, b: usize| {
        let is_free = loose[0][a] && loose[1][b] && !moved[0][a] && !moved[1][b];
        if is_free && value(old, a) == value(new, b) {
            old.defined_by(a).zip(new.defined_by(b)).for_each(|(from, to)| renaming.link(from, to));
            (moved[0][a], moved[1][b]) = (true, true);
        }
        (moved[0][a], moved[1][b])
    };
    uses.for_each(|(from, to)| _ = link(old.definitions[from].line, new.definitions[to].line));
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::default();
    (0..new.lines.len()).rev().filter(|&b| loose[1][b]).for_each(|b| waiting.entry(value(new, b)).or_default().push(b));
    for a in (0..old.lines.len()).filter(|&a| loose[0][a]) {
        let Some(equals) = waiting.get_mut(&value(old, a)) else { continue };
        while let Some(&b) = equals.last() {
            let (is_placed, is_taken) = link(a, b);
            equals.truncate(equals.len() - usize::from(is_taken));
            if is_placed {
                break;
            }
        }
    }
    moved
}

fn words<'a>(
    side: &Resolved<'a>,
    line: usize,
    rename: impl Fn(usize) -> Option<usize>,
) -> Vec<(Word<'a>, Range<usize>)> {
    let text = side.lines[line].text;
    let mut words: Vec<(Word, Range<usize>)> = Vec::new();
    let mut names = side.mentions(line).iter().filter_map(|mention| Some((mention.definition?, &mention.range)));
    for stretch in side.stretches(line) {
        let ranges =
            relit_diff::words(&text[stretch.clone()]).map(|word| stretch.start + word.start..stretch.start + word.end);
        words.extend(ranges.map(|range| (Word::Text(&text[range.clone()]), range)));
        words.extend(names.next().map(|(definition, range)| (Word::Name(rename(definition)), range.clone())));
    }
    words
}

/// `alike` says which pairs have the same skeleton.
fn link_definitions(old: &Resolved, new: &Resolved, pairs: &[(usize, usize)], alike: &[bool]) -> Renaming {
    let mut renaming =
        Renaming { to_new: vec![None; old.definitions.len()], taken: vec![false; new.definitions.len()] };
    for (&(a, b), &alike) in pairs.iter().zip(alike) {
        // Arguments keep their places when a signature changes in some other way.
        let has_results =
            || old.mentions(a).first().is_some_and(|first| first.range.end < scan::results_length(old.lines[a].text));
        if alike || !has_results() && old.defined_by(a).count() == new.defined_by(b).count() {
            old.defined_by(a).zip(new.defined_by(b)).for_each(|(from, to)| renaming.link(from, to));
        }
    }
    renaming
}
