//! Guesses, with hashes, which line of one module became which line of another.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::names::{Definition, Resolved};
use crate::scan::Head;

fn hash<T: Hash>(seed: u64, items: impl IntoIterator<Item = T>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    seed.hash(&mut hasher);
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// Ever looser ways to recognize a line. Each pairs up what the ones before it left over.
#[derive(Clone, Copy)]
pub enum Likeness {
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

pub const LIKENESSES: [Likeness; 5] =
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
        let skeletons: Vec<_> = (0..count).map(|line| hash(0, side.skeleton(line))).collect();
        let mut histories = Vec::with_capacity(count);
        for (index, line) in side.lines.iter().enumerate() {
            // The parent keeps a common line, such as `}`, from pairing with one in another function.
            let seed = hash(skeletons[index], line.parent.filter(|_| !line.is_constant).map(|it| skeletons[it]));
            let operands = side.names(index).map(|definition| side.definitions[definition]);
            histories.push(hash(seed, operands.map(|at| (histories.get(at.line).copied(), at.position))));
        }
        let mut roles = histories.clone();
        for user in (0..count).rev() {
            for (position, definition) in side.names(user).enumerate() {
                let source = side.definitions[definition].line;
                roles[source] = hash(roles[source], [(histories[user], position)]);
            }
        }
        Keys { side, skeletons, histories, roles, partners: vec![None; count] }
    }

    /// Tells a constant by its function and its value.
    fn constant(&self, line: usize) -> Option<u64> {
        self.side.lines[line].is_constant.then(|| hash(self.skeletons[line], [self.side.lines[line].function]))
    }

    fn key(&self, likeness: Likeness, line: usize) -> u64 {
        let origin = |definition: usize| {
            let Definition { line: source, position } = self.side.definitions[definition];
            match self.side.lines[source].is_constant {
                true => (Err((self.skeletons[source], 0)), position),
                false => (self.partners[source].ok_or((self.skeletons[source], line.wrapping_sub(source))), position),
            }
        };
        match likeness {
            Likeness::Role => self.roles[line],
            Likeness::History => self.histories[line],
            Likeness::Neighbors => hash(self.skeletons[line], self.side.names(line).map(origin)),
            Likeness::Skeleton => self.skeletons[line],
            Likeness::Head => {
                let text = self.side.lines[line].text;
                hash(0, [(text.trim_start().bytes().next(), Head::of(text))])
            }
        }
    }
}

/// The pairs rise on both sides.
pub fn pair_lines(old: &Resolved, new: &Resolved, likenesses: &[Likeness]) -> Vec<(usize, usize)> {
    let (mut old_keys, mut new_keys) = (Keys::new(old), Keys::new(new));
    let [old_constants, new_constants] = [&old_keys, &new_keys]
        .map(|keys| (0..keys.skeletons.len()).filter_map(|line| keys.constant(line)).collect::<HashSet<_>>());
    let mut pairs = vec![(old.lines.len(), new.lines.len())];
    // Constants may move, so they get only the gaps that the other lines leave.
    let rounds =
        [false, true].into_iter().flat_map(|of_constants| likenesses.iter().map(move |&it| (it, of_constants)));
    for (likeness, of_constants) in rounds {
        let candidates = |keys: &Keys, gap: std::ops::Range<usize>, others: &HashSet<_>| -> (Vec<usize>, Vec<u64>) {
            let takes_part = |&line: &usize| match keys.constant(line) {
                // One that the other side has too did not turn into another.
                Some(constant) => of_constants && !(matches!(likeness, Likeness::Head) && others.contains(&constant)),
                None => !of_constants,
            };
            gap.filter(takes_part).map(|line| (line, keys.key(likeness, line))).unzip()
        };
        let (mut old_start, mut new_start) = (0, 0);
        for (old_end, new_end) in std::mem::take(&mut pairs) {
            if old_start < old_end && new_start < new_end {
                let (old_lines, old_gap) = candidates(&old_keys, old_start..old_end, &new_constants);
                let (new_lines, new_gap) = candidates(&new_keys, new_start..new_end, &old_constants);
                for (a, b) in relit_diff::align(&old_gap, &new_gap) {
                    let (a, b) = (old_lines[a], new_lines[b]);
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
