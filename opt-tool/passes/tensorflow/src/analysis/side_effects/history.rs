//! The latest accesses to each resource, from which an op's predecessors follow.

use relit_rewrite::prelude::*;

use super::accesses::{Accesses, Resource};

/// The latest accesses to one resource. There are several writes only after parallel branches.
#[derive(Clone, Default)]
struct Latest {
    writes: Vec<Op>,
    /// Those writes that no read has followed.
    bare_writes: Vec<Op>,
    reads: Vec<Op>,
    /// Whether the writes, and whether the reads or writes, come after the latest unknown write.
    writes_follow_unknown: bool,
    follows_unknown: bool,
    /// Whether the writes come after the latest unknown reads.
    follows_unknown_reads: bool,
}

impl Latest {
    fn conflicts(&self, writes: bool) -> impl Iterator<Item = Op> {
        let (first, second) = if writes { (&self.bare_writes, &self.reads[..]) } else { (&self.writes, &[][..]) };
        first.iter().chain(second).copied()
    }
}

#[derive(Clone, Default)]
pub struct History {
    unknown: Latest,
    known: Map<Resource, Latest>,
    channels: Map<Resource, Latest>,
}

impl History {
    /// Adds the accesses of `op`, and returns the ops that it must follow, in any order and with repeats.
    pub fn record(&mut self, op: Op, accesses: &Accesses) -> Vec<Op> {
        let mut earlier = Vec::new();
        let writes_anything = accesses.get(&Resource::Unknown) == Some(&true);
        let is_covered =
            |resource: &Resource| writes_anything && matches!(resource, Resource::Handle(_) | Resource::State(..));
        let accesses = || accesses.iter().filter(|(resource, _)| !is_covered(resource));
        accesses().for_each(|(resource, &writes)| self.find_conflicts(resource, writes, &mut earlier));
        accesses().for_each(|(&resource, &writes)| self.update(op, resource, writes));
        earlier
    }

    fn find_conflicts(&self, resource: &Resource, writes: bool, earlier: &mut Vec<Op>) {
        if matches!(resource, Resource::Channel(..) | Resource::Everything) {
            let channels =
                self.channels.iter().filter(|(other, _)| *resource == Resource::Everything || *other == resource);
            earlier.extend(channels.flat_map(|(_, latest)| latest.conflicts(writes)));
        }
        let mut follows_unknown = false;
        let visit = |latest: &Latest| {
            earlier.extend(latest.conflicts(writes));
            follows_unknown |= match writes {
                true => latest.follows_unknown && (latest.follows_unknown_reads || self.unknown.reads.is_empty()),
                false => latest.writes_follow_unknown,
            };
        };
        match resource {
            Resource::Channel(..) => return,
            Resource::Unknown | Resource::Everything => self.known.values().for_each(visit),
            _ => self.known.get(resource).into_iter().for_each(visit),
        }
        if !follows_unknown {
            earlier.extend(self.unknown.conflicts(writes));
        }
    }

    fn update(&mut self, op: Op, resource: Resource, writes: bool) {
        let latest = match resource {
            Resource::Unknown | Resource::Everything => {
                if writes {
                    // Clearing would cost the table's capacity each time.
                    self.known = Map::new();
                }
                self.known.values_mut().for_each(|latest| latest.follows_unknown_reads = false);
                &mut self.unknown
            }
            Resource::Channel(..) => self.channels.entry(resource).or_default(),
            _ => self.known.entry(resource).or_default(),
        };
        if writes {
            let (writes, bare_writes) = (vec![op], vec![op]);
            *latest = Latest {
                writes,
                bare_writes,
                writes_follow_unknown: true,
                follows_unknown_reads: true,
                ..Latest::default()
            };
        } else {
            latest.bare_writes.clear();
            latest.reads.push(op);
        }
        latest.follows_unknown = true;
    }

    /// The history after `branches`, each of which started from this one.
    pub fn join(&self, branches: &[History]) -> History {
        let is_unchanged = |branch: &History| {
            branch.unknown.writes == self.unknown.writes && branch.unknown.reads == self.unknown.reads
        };
        let changing = branches.iter().filter(|branch| !is_unchanged(branch)).count();
        let join_all = |table: fn(&History) -> &Map<Resource, Latest>| {
            let resources: Set<Resource> = branches.iter().flat_map(|branch| table(branch).keys()).copied().collect();
            let join_one = |resource| {
                let sides: Vec<_> = branches.iter().map(|branch| table(branch).get(&resource)).collect();
                // What one branch did to a resource does not follow what another did to unknown ones.
                let follows = |flag: fn(&Latest) -> bool| {
                    let suffices = |(side, branch): (&Option<&Latest>, &History)| {
                        side.is_some_and(flag) && changing <= usize::from(!is_unchanged(branch))
                    };
                    sides.iter().zip(branches).any(suffices)
                };
                let joined = Latest {
                    writes_follow_unknown: follows(|latest| latest.writes_follow_unknown),
                    follows_unknown: follows(|latest| latest.follows_unknown),
                    follows_unknown_reads: follows(|latest| latest.follows_unknown_reads),
                    ..join_accesses(table(self).get(&resource), &sides)
                };
                (resource, joined)
            };
            resources.into_iter().map(join_one).collect()
        };
        let unknown = join_accesses(
            Some(&self.unknown),
            &branches.iter().map(|branch| Some(&branch.unknown)).collect::<Vec<_>>(),
        );
        History { unknown, known: join_all(|history| &history.known), channels: join_all(|history| &history.channels) }
    }
}

/// Keeps what any branch added, and of what was there `before`, what no branch has superseded.
fn join_accesses(before: Option<&Latest>, sides: &[Option<&Latest>]) -> Latest {
    let join = |list: fn(&Latest) -> &Vec<Op>| {
        let old: Set<Op> = before.into_iter().flat_map(list).copied().collect();
        let mut counts: Map<Op, usize> = Map::new();
        sides.iter().flatten().flat_map(|side| list(side)).for_each(|&op| *counts.entry(op).or_default() += 1);
        let mut kept: Vec<Op> = counts
            .into_iter()
            .filter(|(op, count)| !old.contains(op) || *count == sides.len())
            .map(|(op, _)| op)
            .collect();
        kept.sort_unstable();
        kept
    };
    Latest {
        writes: join(|it| &it.writes),
        bare_writes: join(|it| &it.bare_writes),
        reads: join(|it| &it.reads),
        ..Latest::default()
    }
}
