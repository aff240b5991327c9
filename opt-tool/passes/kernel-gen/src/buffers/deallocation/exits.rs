//! The ways out of the blocks in which an owner's buffer is needed: those that its own block dominates, and from which
//! a use can be reached.
//!
//! Owners that lend to the same values have the same uses, so one sweep up the dominator tree serves them all.

use relit_ir::{BlockTree, Dominance};
use relit_rewrite::prelude::*;

use super::ownership::Ownership;
use crate::buffers::order::{Order, blocks_reaching, within};

#[derive(Clone, Copy)]
pub struct Exit {
    pub block: Block,
    /// The number of the successor. `None` if the buffer is needed in none of them.
    pub edge: Option<usize>,
}

pub fn of_owners(owners: &[Value], ownership: &Ownership, order: &Order, ir: &Ir) -> Map<Value, Vec<Exit>> {
    let (mut exits, mut groups) = (Map::new(), Map::<(Value, Region), Homes>::new());
    for &owner in owners {
        let Some((block, region)) = owner.block(ir).zip(owner.region(ir)) else { continue };
        match region.only_block(ir) {
            Some(_) => _ = exits.insert(owner, vec![Exit { block, edge: None }]),
            None => groups.entry((ownership.loan(owner), region)).or_default().entry(block).or_default().push(owner),
        }
    }
    let mut dominance = Dominance::default();
    for ((loan, region), homes) in groups {
        let live = live_blocks(region, &homes, ownership.uses(loan), order, ir);
        sweep(&homes, &live, dominance.tree(ir, region), order, ir, &mut exits);
    }
    exits
}

/// The owners that each block defines.
type Homes = Map<Block, Vec<Value>>;

/// The blocks after the first home from whose start a use can be reached.
fn live_blocks(region: Region, homes: &Homes, uses: &[usize], order: &Order, ir: &Ir) -> Set<Block> {
    let start = |block: Block| order.block_span(block, ir).start;
    let first = homes.keys().copied().map(start).min().unwrap_or_default();
    let end = region.parent(ir).map_or(first, |parent| order.span(parent).end);
    let in_region = |&position: &usize| {
        order.ops[position].self_and_ancestors(ir).find(|op| op.parent_region(ir) == Some(region))?.block(ir)
    };
    blocks_reaching(within(uses, first..end).iter().filter_map(in_region), &|block| start(block) > first, ir)
}

/// The exits from a block and the live blocks that it dominates.
#[derive(Default)]
struct Border {
    /// Those to where no use follows.
    last: Vec<Exit>,
    /// Those to a live block, which cease to be exits further up the tree.
    passing: Vec<(Exit, Block)>,
}

impl Border {
    fn of(block: Block, live: &Set<Block>, ir: &Ir) -> Border {
        let edges = block.successors(ir).iter().enumerate().map(|(at, &to)| (Exit { block, edge: Some(at) }, to));
        let (passing, last): (Vec<_>, Vec<_>) = edges.partition(|(_, to)| live.contains(to));
        let last = if passing.is_empty() {
            vec![Exit { block, edge: None }]
        } else {
            last.into_iter().map(|(exit, _)| exit).collect()
        };
        Border { last, passing }
    }

    fn absorb(&mut self, mut other: Border) {
        // The longer list stays where it is.
        if other.last.len() > self.last.len() {
            std::mem::swap(&mut self.last, &mut other.last);
        }
        self.last.append(&mut other.last);
        self.passing.append(&mut other.passing);
    }
}

fn sweep(
    homes: &Homes,
    live: &Set<Block>,
    tree: &BlockTree,
    order: &Order,
    ir: &Ir,
    exits: &mut Map<Value, Vec<Exit>>,
) {
    let mut blocks: Vec<Block> =
        live.iter().chain(homes.keys().filter(|home| !live.contains(*home))).copied().collect();
    blocks.sort_by_key(|&block| order.block_span(block, ir).start);
    let mut borders: Map<Block, Border> = Map::new();
    for block in blocks.into_iter().rev() {
        let mut border = Border::of(block, live, ir);
        let children = tree.children(block).iter().filter(|child| live.contains(*child));
        children.filter_map(|child| borders.remove(child)).for_each(|inner| border.absorb(inner));
        border.passing.retain(|&(_, to)| to == block || !tree.dominates(block, to));
        for &owner in homes.get(&block).into_iter().flatten() {
            exits.insert(
                owner,
                border.last.iter().copied().chain(border.passing.iter().map(|&(exit, _)| exit)).collect(),
            );
        }
        borders.insert(block, border);
    }
}
