//! The order in which TensorFlow prints the nodes of a graph.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use relit_ir::{Map, Name};

use super::Result;
use super::graph::Body;

/// The edges among the nodes of a body, without those that close a loop.
pub struct Edges<'a> {
    body: &'a Body,
    /// For each node, the other end of each edge that leaves it.
    users: Vec<Vec<usize>>,
    /// For each node, how many edges enter it.
    waits: Vec<usize>,
}

impl<'a> Edges<'a> {
    pub fn of(body: &'a Body) -> Edges<'a> {
        let nodes = &body.graph.nodes;
        let (mut users, mut waits) = (vec![Vec::new(); nodes.len()], vec![0; nodes.len()]);
        for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| body.is_kept[index]) {
            let is_back_edge = |source: usize| node.kind() == "Merge" && nodes[source].kind() == "NextIteration";
            for source in node.sources().filter(|&source| !is_back_edge(source)) {
                users[source].push(index);
                waits[index] += 1;
            }
        }
        Edges { body, users, waits }
    }

    fn kept(&self) -> impl Iterator<Item = usize> {
        (0..self.waits.len()).filter(|&node| self.body.is_kept[node])
    }

    fn roots(&self) -> Vec<usize> {
        self.kept().filter(|&node| self.waits[node] == 0).collect()
    }

    /// The place of each node when they come as in the file, but each after its inputs. Controls are listed so.
    pub fn ranks(&self) -> Result<Vec<usize>> {
        let (mut waits, mut ranks) = (self.waits.clone(), vec![0; self.waits.len()]);
        let mut ready: BinaryHeap<_> = self.roots().into_iter().map(Reverse).collect();
        for rank in 0.. {
            let Some(Reverse(node)) = ready.pop() else { break };
            ranks[node] = rank;
            for &user in &self.users[node] {
                waits[user] -= 1;
                ready.extend((waits[user] == 0).then_some(Reverse(user)));
            }
        }
        match self.kept().find(|&node| waits[node] > 0) {
            Some(stuck) => Err(self.body.graph.nodes[stuck].blame("it is in or after a cycle that is no loop")),
            None => Ok(ranks),
        }
    }

    /// The nodes as a depth-first search leaves them, which tries the last name first.
    fn postorder(&self) -> Vec<usize> {
        let by_name = |mut nodes: Vec<usize>| {
            nodes.sort_unstable_by_key(|&node| self.body.graph.nodes[node].name);
            nodes.into_iter().map(|node| (node, false))
        };
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.waits.len()]);
        let mut stack: Vec<_> = by_name(self.roots()).collect();
        while let Some((node, is_done)) = stack.pop() {
            if is_done {
                order.push(node);
            } else if !std::mem::replace(&mut is_seen[node], true) {
                stack.push((node, true));
                stack.extend(by_name(self.users[node].iter().copied().filter(|&user| !is_seen[user]).collect()));
            }
        }
        order
    }

    /// Each node after its inputs. The node that became ready last goes first, and one device goes on while it can.
    pub fn schedule(mut self) -> Vec<usize> {
        let (mut position, mut group) = (vec![0; self.waits.len()], vec![0; self.waits.len()]);
        let mut devices = Map::from([(Name::new(""), 0)]);
        for (at, node) in self.postorder().into_iter().enumerate() {
            let next = devices.len();
            (position[node], group[node]) = (at, *devices.entry(self.body.graph.nodes[node].device).or_insert(next));
        }
        let (mut ready, mut busy_groups) = (vec![Vec::new(); devices.len()], BTreeSet::new());
        let (mut order, mut current, mut released) = (Vec::new(), 0, self.roots());
        loop {
            released.sort_unstable_by_key(|&node| position[node]);
            for node in released.drain(..) {
                ready[group[node]].push(node);
                busy_groups.insert(group[node]);
            }
            if ready[current].is_empty() {
                busy_groups.remove(&current);
                current = busy_groups.first().copied().unwrap_or(current);
            }
            let Some(node) = ready[current].pop() else { return order };
            order.push(node);
            for &user in &self.users[node] {
                self.waits[user] -= 1;
                released.extend((self.waits[user] == 0).then_some(user));
            }
        }
    }
}
