//! Allocates small buffers on the stack, where they do not outlive it.

use relit_core_dialects::func::Func;
use relit_core_dialects::memref::{Alloc, Alloca, AllocaScope, Rank};
use relit_core_dialects::scf;
use relit_ir::interfaces::Call;
use relit_rewrite::prelude::*;

use super::aliases::Aliases;
use super::flow::may_repeat;

pub static PASS: Pass<Options> = pass!("promote-buffers-to-stack", "Allocate small buffers on the stack", run);

options! {
    pub struct Options {
        /// The most bytes that a buffer on the stack may have
        max_alloc_size_in_bytes: i64 = 1024,
        /// The most dimensions that one may have whose dynamic sizes are all ranks
        max_rank_of_allocated_memref: i64 = 1,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let aliases = Aliases::of(function, ir);
    let (mut confined, mut acyclic) = (Map::new(), Map::new());
    let mut promoted = function.walk::<Alloc>(ir);
    promoted.retain(|&op| {
        let Some(scope) = scope(op, ir, &mut acyclic).filter(|_| is_small(op, ir, cx)) else { return false };
        let buffer = aliases.leader(op.memref(ir));
        *confined.entry((buffer, scope)).or_insert_with(|| stays_in(scope, buffer, &aliases, ir))
    });
    for op in promoted {
        ir.cursor_before(op);
        Alloca::new(op.dynamic_sizes(ir), op.symbol_operands(ir)).attrs(op.attrs(ir)).replace(op, ir);
    }
    Ok(())
}

fn is_small(op: Alloc, ir: &Ir, options: &Options) -> bool {
    let ty = op.result_type(ir);
    let Some(count) = ty.element_count() else {
        let has_few_dimensions = ty.rank().is_some_and(|rank| rank as i64 <= options.max_rank_of_allocated_memref);
        return has_few_dimensions && op.dynamic_sizes(ir).iter().all(|&size| ir.producer::<Rank>(size).is_some());
    };
    Dense::element_size(ty.element())
        .is_some_and(|size| count.saturating_mul(size as i64) <= options.max_alloc_size_in_bytes)
}

/// The op whose stack `op` would allocate on. `None` if it may run many times before that stack is released.
fn scope(op: Alloc, ir: &Ir, acyclic: &mut Map<Region, bool>) -> Option<Op> {
    for inner in op.self_and_ancestors(ir) {
        let (region, outer) = (inner.parent_region(ir)?, inner.parent(ir)?);
        require(inner.block(ir)?.is_entry(ir) || *acyclic.entry(region).or_insert_with(|| is_acyclic(region, ir)))?;
        if outer.is::<Function>(ir)
            || outer.is::<AllocaScope>(ir)
            || outer.is::<scf::For>(ir)
            || outer.is::<scf::Parallel>(ir)
        {
            return Some(outer);
        }
        require(!may_repeat(outer, ir))?;
    }
    None
}

fn is_acyclic(region: Region, ir: &Ir) -> bool {
    let mut finished = Set::new();
    region.blocks_in_postorder(ir).into_iter().all(|block| {
        block.successors(ir).iter().all(|successor| finished.contains(successor)) && finished.insert(block)
    })
}

/// Whether nothing frees `buffer`, or takes it out of `scope`. A callee might do either.
fn stays_in(scope: Op, buffer: Value, aliases: &Aliases, ir: &Ir) -> bool {
    let class = aliases.class(buffer);
    let lets_go =
        |user: Op| user.interface::<Call>(ir).is_some() || user.is_region_exit(ir) && user.parent(ir) == Some(scope);
    !class.is_freed && !class.escapes && !class.uses.iter().any(|&position| lets_go(aliases.order.ops[position]))
}
