//! Which test starts next, given the limits of parallelism groups.

use std::collections::{BTreeMap, VecDeque};

use crate::error::{Error, Result};
use crate::suite::Test;

struct Group {
    free: u32,
    /// Tests whose turn came while the group was full.
    waiting: VecDeque<usize>,
}

pub struct Queue<'a> {
    tests: &'a [Test],
    pending: VecDeque<usize>,
    groups: BTreeMap<&'a str, Group>,
}

impl<'a> Queue<'a> {
    pub fn new(tests: &'a [Test], selected: &[usize], limits: &BTreeMap<String, u32>) -> Result<Self> {
        let mut groups = BTreeMap::new();
        for test in selected.iter().map(|&index| &tests[index]) {
            let Some(name) = test.parallelism_group() else { continue };
            match limits.get(name) {
                Some(&free) if free > 0 => drop(groups.insert(name, Group { free, waiting: VecDeque::new() })),
                _ => return Err(Error::UnlimitedGroup { group: name.into(), test: test.name() }),
            }
        }
        Ok(Queue { tests, pending: selected.iter().copied().collect(), groups })
    }

    fn group(&mut self, index: usize) -> Option<&mut Group> {
        self.groups.get_mut(self.tests[index].parallelism_group()?)
    }

    pub fn next(&mut self) -> Option<usize> {
        loop {
            let index = self.pending.pop_front()?;
            match self.group(index) {
                Some(group) if group.free == 0 => {
                    group.waiting.push_back(index);
                    continue;
                }
                Some(group) => group.free -= 1,
                None => {}
            }
            return Some(index);
        }
    }

    /// Notes that a test has ended.
    pub fn release(&mut self, index: usize) {
        let Some(group) = self.group(index) else { return };
        group.free += 1;
        if let Some(next) = group.waiting.pop_front() {
            self.pending.push_front(next);
        }
    }
}
