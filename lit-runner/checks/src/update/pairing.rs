//! Says which new directive is the successor of which old one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use relit_filecheck::Kind;
use relit_filecheck::written::Part;

use super::pattern::{HOLE, Pattern};

/// More pairs than this are not all weighed: equal outlines then divide the lists first.
const MAX_WEIGHED: usize = 40_000;

/// What counts when two directives are compared.
pub struct Shape {
    /// Only directives of one family succeed each other.
    family: Kind,
    /// A digest of its text with the names of its variables, and one without.
    named: u64,
    outline: u64,
    /// Digests of its words, sorted.
    words: Vec<u64>,
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Shape {
    pub fn new(kind: Kind, pattern: Pattern) -> Shape {
        let (mut outline, mut names) = (String::new(), Vec::new());
        for (part, range) in pattern.parts() {
            match part {
                Part::Text | Part::Regex => outline += &pattern.text[range],
                Part::Definition(name) | Part::Use(name) => {
                    outline.truncate(outline.trim_end_matches(['%', '^', '#', '!']).len());
                    outline.push(HOLE);
                    names.push(name);
                }
            }
        }
        let outline = Vec::from_iter(outline.trim_end_matches(':').split_whitespace());
        let words = outline.iter().flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && c != HOLE));
        let mut words: Vec<u64> = words.filter(|word| !word.is_empty()).map(digest).collect();
        words.sort_unstable();
        let family = if matches!(kind, Kind::Next | Kind::Empty) { Kind::Plain } else { kind };
        Shape { family, named: digest((&outline, names)), outline: digest(&outline), words }
    }

    /// From 0 to 1 by the words that they share, and more than that for equal outlines. `None` across families.
    pub fn likeness(&self, other: &Shape) -> Option<f32> {
        if self.family != other.family {
            return None;
        }
        if self.outline == other.outline {
            return Some(if self.named == other.named { 2.5 } else { 2.0 });
        }
        let mut others = other.words.iter().peekable();
        let is_shared = |word: &&u64| {
            while others.next_if(|other| other < word).is_some() {}
            others.next_if_eq(word).is_some()
        };
        let shared = self.words.iter().filter(is_shared).count();
        Some(0.01 + 2.0 * shared as f32 / (self.words.len() + other.words.len() + 1) as f32)
    }
}

/// For each of `new`, the index of its predecessor in `old`. The indices rise.
pub fn predecessors(old: &[Shape], new: &[Shape]) -> Vec<Option<usize>> {
    let mut found = vec![None; new.len()];
    let is_small = |old: usize, new: usize| old * new <= MAX_WEIGHED;
    let keys = |shapes: &[Shape]| Vec::from_iter(shapes.iter().map(|shape| (shape.family as u8, shape.outline)));
    let same_start = old.iter().zip(new).take_while(|(old, new)| old.family == new.family && old.named == new.named);
    let anchors = match is_small(old.len(), new.len()) {
        true => (0..same_start.count()).map(|index| (index, index)).collect(),
        false => relit_diff::align(&keys(old), &keys(new)),
    };
    let mut done = (0, 0);
    for (from, to) in anchors.into_iter().chain([(old.len(), new.len())]) {
        let (old_gap, new_gap) = (done.0..from, done.1..to);
        if is_small(old_gap.len() / 5, new_gap.len() / 5) {
            weigh(old, old_gap, new, new_gap, &mut found);
        }
        if let Some(slot) = found.get_mut(to) {
            *slot = Some(from);
        }
        done = (from + 1, to + 1);
    }
    found
}

/// Pairs the two gaps so that their likenesses add up to the most.
fn weigh(old: &[Shape], old_gap: Range<usize>, new: &[Shape], new_gap: Range<usize>, found: &mut [Option<usize>]) {
    let (old, new, width) = (&old[old_gap.clone()], &new[new_gap.clone()], new_gap.len() + 1);
    let mut best = vec![0.0f32; (old.len() + 1) * width];
    let if_paired = |best: &[f32], i: usize, j: usize| Some(old[i].likeness(&new[j])? + best[(i + 1) * width + j + 1]);
    for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
        let skipped = best[(i + 1) * width + j].max(best[i * width + j + 1]);
        best[i * width + j] = if_paired(&best, i, j).map_or(skipped, |paired| paired.max(skipped));
    }
    let (mut i, mut j) = (0, 0);
    while i < old.len() && j < new.len() {
        if if_paired(&best, i, j) == Some(best[i * width + j]) {
            found[new_gap.start + j] = Some(old_gap.start + i);
            (i, j) = (i + 1, j + 1);
        } else if best[(i + 1) * width + j] >= best[i * width + j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
}
