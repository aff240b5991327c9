//! Where each owner frees its buffer: after its last use, or on the edges along which it is not needed any more.

use relit_codegen_dialects::tf_framework;
use relit_core_dialects::cf::{Br, Target};
use relit_core_dialects::memref;
use relit_rewrite::prelude::*;

use super::exits::{self, Exit};
use super::ownership::Ownership;
use crate::buffers::aliases::Aliases;
use crate::buffers::order::{Order, within};

pub enum Site {
    At(Place),
    /// On the way from a branch to its successor of this number.
    OnEdge(Op, usize),
}

/// Where to free which owner. One that a return has `handed_over` is not freed on that path.
pub fn plan(aliases: &Aliases, ownership: &Ownership, handed_over: &Set<(Op, Value)>, ir: &Ir) -> Vec<(Site, Value)> {
    let owners: Vec<Value> = aliases.values.iter().copied().filter(|&value| ownership.is_owner(value)).collect();
    let (exits, mut frees) = (exits::of_owners(&owners, ownership, &aliases.order, ir), Vec::new());
    for owner in owners {
        for &Exit { block, edge } in exits.get(&owner).into_iter().flatten() {
            let Some(end) = block.last_op(ir).filter(|&end| !handed_over.contains(&(end, owner))) else { continue };
            let site = match edge.filter(|_| end.successors(ir).len() > 1) {
                Some(successor) => Some(Site::OnEdge(end, successor)),
                None => after_last_use(owner, block, ownership.uses(owner), &aliases.order, ir).map(Site::At),
            };
            frees.extend(site.map(|site| (site, owner)));
        }
    }
    frees
}

/// A terminator that is the last user gets a copy, or passes the buffer to no use, so it can go before that.
fn after_last_use(owner: Value, block: Block, uses: &[usize], order: &Order, ir: &Ir) -> Option<Place> {
    let definition = owner.defining_op(ir).filter(|op| op.block(ir) == Some(block));
    let range = definition.map_or(order.block_span(block, ir), |op| order.after(op, ir));
    let last_user = within(uses, range).last().and_then(|&position| order.in_block(block, position, ir));
    match last_user.or(definition) {
        Some(end) if end.has(ir, Flags::TERMINATOR) => end.regions(ir).is_empty().then_some(Place::Before(end)),
        Some(op) if op.next(ir).is_none() => None,
        Some(op) => Some(Place::After(op)),
        None => Some(Place::Start(block)),
    }
}

/// Puts a new block on an edge, and returns it. `None` if the branch does not say what it passes.
pub fn split_edge(branch: Op, successor: usize, ir: &mut Ir) -> Option<Block> {
    branch.forwarded_operands(ir, successor)?;
    let (target, between) = (Target::of(branch, ir, successor), ir.new_block(&[]));
    ir.move_block(between, branch.parent_region(ir)?, branch.block(ir)?.next(ir));
    ir.at(Place::End(between), |ir| Br::to(&target).at(branch.location(ir)).insert(ir));
    ir.set_forwarded(branch, &[(successor, Vec::new())]);
    ir.set_successor(branch, successor, between);
    Some(between)
}

pub fn insert(frees: Vec<(Site, Value)>, ir: &mut Ir) {
    for (site, owner) in frees {
        let place = match site {
            Site::At(place) => Some(place),
            Site::OnEdge(branch, at) => {
                let successor = branch.successors(ir)[at];
                let is_only_way_in = successor.incoming(ir).len() == 1;
                if is_only_way_in { Some(successor) } else { split_edge(branch, at, ir) }.map(Place::Start)
            }
        };
        if let Some(place) = place {
            ir.set_cursor(place);
            ir.set_cursor_location(owner.location(ir));
            free(owner, ir);
        }
    }
}

/// What the framework has allocated, it frees.
fn free(buffer: Value, ir: &mut Ir) {
    let allocating = ir.producer::<tf_framework::Alloc>(buffer).map(|op| op.ctx(ir));
    match allocating.or_else(|| ir.producer::<tf_framework::JitExecute>(buffer)?.ctx(ir)) {
        Some(context) => tf_framework::Dealloc::new(context, buffer).untyped(),
        None => memref::Dealloc::new(buffer).untyped(),
    }
    .insert(ir);
}
