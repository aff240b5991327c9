//! Dominance: whether a definition is sure to have run before a use.

use crate::{Block, Ir, Map, Op, Owner, Region, Value};

/// The dominator tree of the blocks that can be reached in one region.
pub struct BlockTree {
    /// In reverse postorder, so the entry is first and each block follows its dominators.
    position: Map<Block, usize>,
    children: Vec<Vec<Block>>,
    /// Each block's subtree as a range of preorder numbers.
    subtree: Vec<std::ops::Range<usize>>,
}

impl BlockTree {
    /// Computes the tree by the iteration of Cooper, Harvey and Kennedy.
    pub fn new(ir: &Ir, region: Region) -> BlockTree {
        const UNSET: usize = usize::MAX;
        let mut blocks = region.blocks_in_postorder(ir);
        blocks.reverse();
        let position: Map<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut parent = vec![UNSET; blocks.len()];
        parent.iter_mut().take(1).for_each(|entry| *entry = 0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, block) in blocks.iter().enumerate().skip(1) {
                let known = block.predecessors(ir).filter_map(|from| position.get(&from).copied());
                let common = known.filter(|&from| parent[from] != UNSET).reduce(|a, b| meet(&parent, a, b));
                changed |= common.is_some_and(|common| std::mem::replace(&mut parent[at], common) != common);
            }
        }

        let (mut size, mut children) = (vec![1; blocks.len()], vec![Vec::new(); blocks.len()]);
        (1..blocks.len()).rev().for_each(|at| size[parent[at]] += size[at]);
        let mut subtree = vec![0..blocks.len(); blocks.len()];
        let mut next_free = vec![1; blocks.len()];
        for at in 1..blocks.len() {
            let start = next_free[parent[at]];
            (subtree[at], next_free[at]) = (start..start + size[at], start + 1);
            next_free[parent[at]] += size[at];
            children[parent[at]].push(blocks[at]);
        }
        BlockTree { position, children, subtree }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.position.contains_key(&block)
    }

    /// The blocks that `block` immediately dominates.
    pub fn children(&self, block: Block) -> &[Block] {
        self.position.get(&block).map_or(&[], |&at| &self.children[at])
    }

    /// Every block dominates itself, and any block that cannot be reached.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        match (self.position.get(&a), self.position.get(&b)) {
            (Some(&a), Some(&b)) => self.subtree[a].contains(&self.subtree[b].start),
            (_, b) => b.is_none(),
        }
    }
}

fn meet(parent: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        if a > b { a = parent[a] } else { b = parent[b] }
    }
    a
}

/// Answers questions of dominance across regions. It stays valid while no edge between blocks changes.
#[derive(Default)]
pub struct Dominance {
    trees: Map<Region, BlockTree>,
}

impl Dominance {
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &BlockTree {
        self.trees.entry(region).or_insert_with(|| BlockTree::new(ir, region))
    }

    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir) || block.region(ir).is_some_and(|region| self.tree(ir, region).is_reachable(block))
    }

    /// Whether `a` dominates `b`, which may be nested at any depth in `a`'s region.
    pub fn block_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        let Some(region) = a.region(ir) else { return a == b };
        let mut outward = std::iter::successors(Some(b), |block| block.parent(ir)?.block(ir));
        let Some(b) = outward.find(|block| block.region(ir) == Some(region)) else { return false };
        a == b || self.tree(ir, region).dominates(a, b)
    }

    /// Whether `a` is sure to be complete when `b` runs. In a graph region, every op is.
    pub fn op_dominates(&mut self, ir: &Ir, a: Op, b: Op) -> bool {
        let (Some(block), Some(b_block)) = (a.block(ir), b.block(ir)) else { return false };
        match block.find_ancestor(ir, b) {
            Some(b) => a.is_before(ir, b) || block.region(ir).is_some_and(|region| !region.has_dominance(ir)),
            None => self.block_dominates(ir, block, b_block),
        }
    }

    /// Whether `user` may use `value`.
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        match (value.owner(ir), user.block(ir)) {
            (Owner::Op(producer), _) => self.op_dominates(ir, producer, user),
            (Owner::Block(block), Some(user_block)) => self.block_dominates(ir, block, user_block),
            _ => false,
        }
    }
}
