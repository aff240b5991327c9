//! Diffs two modules in three stages: pair up lines, derive the renaming, and check each pair under it.
//!
//! Pairing is a guess, made with hashes. A poor guess makes the diff longer but never wrong, because the check
//! compares text.

use crate::Ir;
use crate::names::{Definition, Resolved};
use crate::scan::{self, Head};
use foldhash::quality::FixedState;
use relit_diff::{Diff, Hunk, Pair, Style};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

/// The unchanged lines shown around a change.
const CONTEXT: usize = 3;
/// In a longer diff, a few lines more or less are not worth a second search.
const MAX_RETRIED_LINES: usize = 200;

/// The difference between two modules.
pub struct Comparison<'a> {
    old: Resolved<'a>,
    new: Resolved<'a>,
    renaming: Renaming,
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
        let (mut renaming, mut diff) = check(&old, &new, &pair_lines(&old, &new, &LIKENESSES));
        // Among similar ops a strict likeness can mislead, so a short diff is tried again without the strictest.
        for skipped in [1, 3] {
            let (removed, added) = diff.removed_and_added();
            if removed.min(added) > 0 && removed + added <= MAX_RETRIED_LINES {
                let other = check(&old, &new, &pair_lines(&old, &new, &LIKENESSES[skipped..]));
                if other.1.removed_and_added() < (removed, added) {
                    (renaming, diff) = other;
                }
            }
        }
        Comparison { old, new, renaming, diff }
    }

    pub fn is_same(&self) -> bool {
        self.diff.is_same()
    }

    /// Counts lines. A changed line is one of each.
    pub fn removed_and_added(&self) -> (usize, usize) {
        self.diff.removed_and_added()
    }

    /// The changes, with changed words and operands marked. Line numbers count in [`Ir::text`].
    pub fn hunks(&self) -> Vec<Hunk<'a>> {
        self.diff.hunks_marked_by(CONTEXT, |old, new| {
            let old = words(&self.old, old.number - 1, |definition| self.renaming.to_new[definition]);
            relit_diff::changed_tokens(&old, &words(&self.new, new.number - 1, Some))
        })
    }

    /// Appends a unified diff, which is empty if the modules are the same.
    pub fn write_terminal(&self, style: Style, out: &mut String) {
        relit_diff::write_terminal(&self.hunks(), style, out);
    }
}

/// Finds the renaming that `pairs` imply, and the lines that differ under it.
fn check<'a>(old: &Resolved<'a>, new: &Resolved<'a>, pairs: &[(usize, usize)]) -> (Renaming, Diff<'a>) {
    let alike: Vec<_> = pairs.iter().map(|&(a, b)| skeleton(old, a).eq(skeleton(new, b))).collect();
    let renaming = find_renaming(old, new, pairs, &alike);
    let checked = pairs.iter().zip(alike).map(|(&(a, b), alike)| {
        let renamed = names(old, a).map(|definition| renaming.to_new[definition]);
        Pair { old: a, new: b, changed: !alike || !renamed.eq(names(new, b).map(Some)) }
    });
    let lines = |side: &Resolved<'a>| side.lines.iter().map(|line| line.text).collect();
    let diff = Diff::from_pairs(lines(old), lines(new), checked.collect());
    (renaming, diff)
}

/// The definitions that a line mentions, in order.
fn names(side: &Resolved, line: usize) -> impl Iterator<Item = usize> {
    side.mentions(line).iter().filter_map(|mention| mention.definition)
}

/// The stretches of a line before, between and after its names, without indentation and newline.
fn stretches(side: &Resolved, line: usize) -> impl Iterator<Item = Range<usize>> {
    let text = side.lines[line].text.trim_end();
    let mut start = text.len() - text.trim_start().len();
    let names = side.mentions(line).iter().filter(|mention| mention.definition.is_some());
    let stops = names.map(|mention| (mention.range.start, mention.range.end)).chain([(text.len(), text.len())]);
    stops.map(move |(end, next)| std::mem::replace(&mut start, next)..end)
}

/// A line without its names.
fn skeleton<'a>(side: &Resolved<'a>, line: usize) -> impl Iterator<Item = &'a str> {
    let text = side.lines[line].text;
    stretches(side, line).map(move |range| &text[range])
}

fn words<'a>(
    side: &Resolved<'a>,
    line: usize,
    rename: impl Fn(usize) -> Option<usize>,
) -> Vec<(Word<'a>, Range<usize>)> {
    let text = side.lines[line].text;
    let mut words: Vec<(Word, Range<usize>)> = Vec::new();
    let mut names = side.mentions(line).iter().filter_map(|mention| Some((mention.definition?, &mention.range)));
    for stretch in stretches(side, line) {
        let ranges =
            relit_diff::words(&text[stretch.clone()]).map(|word| stretch.start + word.start..stretch.start + word.end);
        words.extend(ranges.map(|range| (Word::Text(&text[range.clone()]), range)));
        words.extend(names.next().map(|(definition, range)| (Word::Name(rename(definition)), range.clone())));
    }
    words
}

fn hash<T: Hash>(seed: u64, items: impl IntoIterator<Item = T>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    seed.hash(&mut hasher);
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// Ever looser ways to recognize a line. Each pairs up what the ones before it left over.
#[derive(Clone, Copy)]
enum Likeness {
    /// The same history, and users with the same histories. This tells duplicates apart.
    Role,
    /// The same computation, all the way up from the arguments.
    History,
    /// The same op, on operands that are already paired or are made as many lines up by the same op.
    Neighbors,
    /// The same but for names.
    Skeleton,
    /// The same kind of op, or the same function.
    Head,
}

const LIKENESSES: [Likeness; 5] =
    [Likeness::Role, Likeness::History, Likeness::Neighbors, Likeness::Skeleton, Likeness::Head];

struct Keys<'a> {
    side: &'a Resolved<'a>,
    skeletons: Vec<u64>,
    histories: Vec<u64>,
    roles: Vec<u64>,
    /// For each paired line, a number that its partner has too.
    partners: Vec<Option<usize>>,
}

impl<'a> Keys<'a> {
    fn new(side: &'a Resolved) -> Keys<'a> {
        let count = side.lines.len();
        let skeletons: Vec<_> = (0..count).map(|line| hash(0, skeleton(side, line))).collect();
        let mut histories = Vec::with_capacity(count);
        for (index, line) in side.lines.iter().enumerate() {
            // The parent keeps a common line, such as `}`, from pairing with one in another function.
            let seed = hash(skeletons[index], line.parent.map(|parent| skeletons[parent]));
            let operands = names(side, index).map(|definition| side.definitions[definition]);
            histories.push(hash(seed, operands.map(|at| (histories.get(at.line).copied(), at.position))));
        }
        let mut roles = histories.clone();
        for user in (0..count).rev() {
            for (position, definition) in names(side, user).enumerate() {
                let source = side.definitions[definition].line;
                roles[source] = hash(roles[source], [(histories[user], position)]);
            }
        }
        Keys { side, skeletons, histories, roles, partners: vec![None; count] }
    }

    fn key(&self, likeness: Likeness, line: usize) -> u64 {
        let origin = |definition: usize| {
            let Definition { line: source, position } = self.side.definitions[definition];
            (self.partners[source].ok_or((self.skeletons[source], line.wrapping_sub(source))), position)
        };
        match likeness {
            Likeness::Role => self.roles[line],
            Likeness::History => self.histories[line],
            Likeness::Neighbors => hash(self.skeletons[line], names(self.side, line).map(origin)),
            Likeness::Skeleton => self.skeletons[line],
            Likeness::Head => {
                let text = self.side.lines[line].text;
                hash(0, [(text.trim_start().bytes().next(), Head::of(text))])
            }
        }
    }
}

fn pair_lines(old: &Resolved, new: &Resolved, likenesses: &[Likeness]) -> Vec<(usize, usize)> {
    let (mut old_keys, mut new_keys) = (Keys::new(old), Keys::new(new));
    let mut pairs = vec![(old.lines.len(), new.lines.len())];
    for &likeness in likenesses {
        let (mut old_start, mut new_start) = (0, 0);
        for (old_end, new_end) in std::mem::take(&mut pairs) {
            if old_start < old_end && new_start < new_end {
                let old_gap: Vec<_> = (old_start..old_end).map(|line| old_keys.key(likeness, line)).collect();
                let new_gap: Vec<_> = (new_start..new_end).map(|line| new_keys.key(likeness, line)).collect();
                for (a, b) in relit_diff::align(&old_gap, &new_gap) {
                    let (a, b) = (old_start + a, new_start + b);
                    (old_keys.partners[a], new_keys.partners[b]) = (Some(b), Some(b));
                    pairs.push((a, b));
                }
            }
            pairs.push((old_end, new_end));
            (old_start, new_start) = (old_end + 1, new_end + 1);
        }
    }
    pairs.pop();
    pairs
}

/// `alike` says which pairs have the same skeleton.
fn find_renaming(old: &Resolved, new: &Resolved, pairs: &[(usize, usize)], alike: &[bool]) -> Renaming {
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
    // What is left is defined on lines that show as changed. If one such op took over the uses of another, it
    // replaced it, and the users have not changed.
    for (&(a, b), _) in pairs.iter().zip(alike).filter(|(_, alike)| **alike) {
        names(old, a).zip(names(new, b)).for_each(|(from, to)| renaming.link(from, to));
    }
    renaming
}
