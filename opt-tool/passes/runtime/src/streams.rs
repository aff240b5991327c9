//! Dividing the ops of a block into streams, each of which one thread runs in order.
//!
//! Each op hangs under the producer of the input that takes longest to compute, which makes a tree. The subtrees under
//! one op can run side by side. One goes on in that op's stream: the one with the terminator, or else the costliest.
//! Any other that reaches the threshold starts a stream. The rest are packed into streams that reach it, and what is
//! left over stays. Since the costliest subtree stays, streams nest only logarithmically deep.

use std::iter::successors;

use relit_rewrite::prelude::*;

/// The stream on which the function itself is called. It has the terminator.
pub const ROOT: usize = 0;

/// Where a stream branches off.
#[derive(Clone, Copy)]
pub struct Fork {
    pub parent: usize,
    /// The op of the parent that it follows. `None` is the start of the block.
    pub after: Option<Op>,
}

pub struct Streams {
    of_op: Map<Op, usize>,
    /// That of each stream but the root, in the order of the block.
    forks: Vec<Fork>,
}

/// An op in the tree. Node 0 is the start of the block.
#[derive(Clone, Default)]
struct Node {
    parent: usize,
    children: Vec<usize>,
    /// The cost of the path from the start to here, and of the subtree from here.
    path: i64,
    subtree: i64,
    leads_to_end: bool,
}

/// The operands of `op`, and what its regions use from outside.
pub fn inputs(op: Op, ir: &Ir) -> impl Iterator<Item = Value> {
    op.operands(ir).iter().copied().chain(op.captures(ir))
}

fn tree(ops: &[Op], cost: &dyn Fn(Op) -> i64, ir: &Ir) -> Vec<Node> {
    let (mut nodes, mut numbers) = (vec![Node::default()], Map::<Op, usize>::new());
    for &op in ops {
        let producers = inputs(op, ir).filter_map(|input| numbers.get(&input.defining_op(ir)?).copied());
        let slowest = producers.reduce(|best, next| if nodes[next].path > nodes[best].path { next } else { best });
        let (number, parent, own) = (nodes.len(), slowest.unwrap_or(0), cost(op));
        nodes[parent].children.push(number);
        nodes.push(Node { parent, path: nodes[parent].path.saturating_add(own), subtree: own, ..Node::default() });
        numbers.insert(op, number);
    }
    nodes[ops.len()].leads_to_end = true;
    for number in (1..nodes.len()).rev() {
        let Node { parent, subtree, leads_to_end, .. } = nodes[number];
        nodes[parent].subtree = nodes[parent].subtree.saturating_add(subtree);
        nodes[parent].leads_to_end |= leads_to_end;
    }
    nodes
}

/// The groups of children of `node` that get a stream each.
fn groups(node: &Node, nodes: &[Node], threshold: i64) -> Vec<Vec<usize>> {
    let heir = node.children.iter().max_by_key(|&&child| (nodes[child].leads_to_end, nodes[child].subtree));
    let (mut groups, mut small, mut load) = (Vec::new(), Vec::new(), 0_i64);
    for &child in node.children.iter().filter(|&child| Some(child) != heir) {
        if nodes[child].subtree >= threshold {
            groups.push(vec![child]);
            continue;
        }
        small.push(child);
        load = load.saturating_add(nodes[child].subtree);
        if load >= threshold {
            groups.push(std::mem::take(&mut small));
            load = 0;
        }
    }
    groups
}

impl Streams {
    /// `ops` are those of a block, in order. Any that is left out counts as ready from the start.
    pub fn new(ops: &[Op], threshold: i64, cost: &dyn Fn(Op) -> i64, ir: &Ir) -> Streams {
        let nodes = tree(ops, cost, ir);
        let (mut streams, mut forks) = (vec![ROOT; nodes.len()], Vec::new());
        for (number, node) in nodes.iter().enumerate() {
            let parent = streams[number];
            node.children.iter().for_each(|&child| streams[child] = parent);
            for group in groups(node, &nodes, threshold) {
                forks.push(Fork { parent, after: number.checked_sub(1).map(|index| ops[index]) });
                group.into_iter().for_each(|child| streams[child] = forks.len());
            }
        }
        Streams { of_op: ops.iter().copied().zip(streams.into_iter().skip(1)).collect(), forks }
    }

    pub fn count(&self) -> usize {
        self.forks.len() + 1
    }

    pub fn of(&self, op: Op) -> Option<usize> {
        self.of_op.get(&op).copied()
    }

    /// `None` for the root.
    pub fn fork(&self, stream: usize) -> Option<Fork> {
        Some(self.forks[stream.checked_sub(1)?])
    }

    /// Whether `earlier` has run when a later op of `stream` starts, without any wait.
    pub fn has_run(&self, earlier: Op, stream: usize, ir: &Ir) -> bool {
        let Some(home) = self.of(earlier).filter(|&home| home != stream) else { return true };
        let mut forks = successors(self.fork(stream), |fork| self.fork(fork.parent));
        forks.any(|fork| fork.parent == home && fork.after.is_some_and(|after| !after.is_before(ir, earlier)))
    }
}
