//! The latest accesses to each resource, from which an op's predecessors follow.

use relit_rewrite::prelude::*;

use super::accesses::{Accesses, Resource};

/// The latest accesses to one resource.
#[derive(Default)]
struct Latest {
    /// There are several only after parallel branches.
    writes: Vec<Op>,
    /// Those since the writes.
    reads: Vec<Op>,
    /// Whether the writes, and whether the reads or writes, come after the latest unknown write.
    writes_follow_unknown: bool,
    follows_unknown: bool,
    /// Whether the writes come after the latest unknown reads.
    follows_unknown_reads: bool,
}

impl Latest {
    fn conflicts(&self, writes: bool) -> &[Op] {
        if writes && !self.reads.is_empty() { &self.reads } else { &self.writes }
    }
}

/// A group of parallel branches. It notes only what they change, so that it costs no more than they do.
#[derive(Default)]
struct Fork {
    /// The writes that the current branch has replaced.
    replaced: Map<Resource, Vec<Op>>,
    /// How many finished branches changed each resource, and their last accesses to it.
    changed: Map<Resource, (usize, Vec<Op>)>,
    finished: usize,
}

#[derive(Default)]
pub struct History {
    unknown: Latest,
    known: Map<Resource, Latest>,
    channels: Map<Resource, Latest>,

    /// The resources that have been used since the latest edge of a branch.
    unsettled: Vec<Resource>,
    /// Outermost first.
    forks: Vec<Fork>,
}

impl History {
    /// Adds the accesses of `op`, and returns the ops that it must follow, in any order and with repeats.
    pub fn record(&mut self, op: Op, accesses: &Accesses) -> Vec<Op> {
        let mut earlier = Vec::new();
        let writes_anything = accesses.get(&Resource::Unknown) == Some(&true);
        // An unknown write stands for all else but the channels.
        let is_implied =
            |resource: &Resource| writes_anything && matches!(resource, Resource::Handle(_) | Resource::State(..));
        let accesses = || accesses.iter().filter(|(resource, _)| !is_implied(resource));
        accesses().for_each(|(resource, &writes)| self.find_conflicts(resource, writes, &mut earlier));
        accesses().for_each(|(&resource, &writes)| self.update(op, resource, writes));
        earlier
    }

    fn find_conflicts(&self, resource: &Resource, writes: bool, earlier: &mut Vec<Op>) {
        let mut follows_unknown = false;
        let visit = |latest: &Latest| {
            earlier.extend(latest.conflicts(writes));
            follows_unknown |= match writes {
                true => latest.follows_unknown && (latest.follows_unknown_reads || self.unknown.reads.is_empty()),
                false => latest.writes_follow_unknown,
            };
        };
        match resource {
            Resource::Channel(..) => return self.channels.get(resource).into_iter().for_each(visit),
            Resource::Unknown => self.known.values().for_each(visit),
            Resource::Everything => {
                self.known.values().for_each(visit);
                earlier.extend(self.channels.values().flat_map(|latest| latest.conflicts(writes)));
            }
            _ => self.known.get(resource).into_iter().for_each(visit),
        }
        if !follows_unknown {
            earlier.extend(self.unknown.conflicts(writes));
        }
    }

    fn update(&mut self, op: Op, resource: Resource, writes: bool) {
        let resource = if resource == Resource::Everything { Resource::Unknown } else { resource };
        match resource {
            Resource::Unknown if writes => {
                for (resource, latest) in std::mem::take(&mut self.known) {
                    self.note_replaced(resource, latest.writes);
                }
            }
            Resource::Unknown => self.known.values_mut().for_each(|latest| latest.follows_unknown_reads = false),

            _ => {}
        }
        self.unsettled.push(resource);
        if writes {
            let old = self.set_writes(resource, vec![op]);
            self.note_replaced(resource, old);
        }
        let latest = self.latest(resource);
        latest.follows_unknown = true;
        if writes {
            (latest.writes_follow_unknown, latest.follows_unknown_reads) = (true, true);
        } else {
            latest.reads.push(op);
        }
    }

    fn latest(&mut self, resource: Resource) -> &mut Latest {
        match resource {
            Resource::Unknown => &mut self.unknown,
            Resource::Channel(..) => self.channels.entry(resource).or_default(),
            _ => self.known.entry(resource).or_default(),
        }
    }

    /// Forgets all about `resource` but these writes, and returns those that it had.
    fn set_writes(&mut self, resource: Resource, writes: Vec<Op>) -> Vec<Op> {
        let is_empty = writes.is_empty();
        let old = std::mem::replace(self.latest(resource), Latest { writes, ..Latest::default() });
        if is_empty {
            self.known.remove(&resource);
        }
        old.writes
    }

    fn note_replaced(&mut self, resource: Resource, writes: Vec<Op>) {
        if let Some(fork) = self.forks.last_mut() {
            fork.replaced.entry(resource).or_insert(writes);
        }
    }

    /// Keeps only what crosses the edge of a branch: the reads since the writes, or else those.
    fn settle(&mut self) {
        for resource in std::mem::take(&mut self.unsettled) {
            let latest = std::mem::take(self.latest(resource));
            self.set_writes(resource, latest.conflicts(true).to_vec());
            self.note_replaced(resource, latest.writes);
        }
    }

    /// Starts the first branch of a group.
    pub fn fork(&mut self) {
        self.settle();
        self.forks.push(Fork::default());
    }

    /// Ends a branch, and goes back to where its group started.
    pub fn next_branch(&mut self) {
        self.settle();
        let mut fork = self.forks.pop().expect("a group is open");
        for (resource, old) in std::mem::take(&mut fork.replaced) {
            let (branches, writes) = fork.changed.entry(resource).or_default();
            *branches += 1;
            writes.extend(self.set_writes(resource, old));
        }
        fork.finished += 1;
        self.forks.push(fork);
    }

    /// Ends the last branch of a group. What comes next follows what any branch left.
    pub fn join(&mut self) {
        self.next_branch();
        let fork = self.forks.pop().expect("a group is open");
        for (resource, (branches, mut writes)) in fork.changed {
            if branches < fork.finished {
                writes.extend(&self.latest(resource).writes);
            }
            writes.sort_unstable();
            writes.dedup();
            let old = self.set_writes(resource, writes);
            self.note_replaced(resource, old);
        }
    }
}
