//! The verifier. It interprets each op's definition, and checks the rules that hold for all ops.

mod constraints;
mod dominance;
mod functions;
pub mod traits;

pub use constraints::{check_attr, constraints, input_constraints, region_blocks};
pub use functions::{function_body, function_signature};

use crate::interfaces::{AttrSite, VerifyDialectAttr};
use crate::{Block, Diagnostic, Flags, Ir, NamedAttr, Op, Verdict, ensure, parallel};

/// Below this many ops, threads cost more than they save.
const OPS_WORTH_THREADS: usize = 20_000;

/// Verifies an op and all inside it. Each isolated op, such as a function, reports its first error.
pub fn verify(ir: &Ir, op: Op) -> Verdict {
    verify_tree(ir, op)?;
    dominance::verify(ir, op)
}

fn is_worth_threads(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_none() && ir.op_count() > OPS_WORTH_THREADS
}

fn is_isolated(ir: &Ir, op: Op) -> bool {
    op.has(ir, Flags::ISOLATED_FROM_ABOVE) && !op.regions(ir).is_empty()
}

fn verify_tree(ir: &Ir, op: Op) -> Verdict {
    verify_op(ir, op)?;
    if !op.regions(ir).is_empty() {
        let mut isolated = Vec::new();
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            for child in block.ops(ir) {
                if !child.successors(ir).is_empty() && child.next(ir).is_some() {
                    return Err(
                        child.plain_error(ir, "operation with block successors must terminate its parent block")
                    );
                }
                if is_isolated(ir, child) { isolated.push(child) } else { verify_tree(ir, child)? }
            }
            verify_block_end(ir, block, op)?;
        }
        Diagnostic::all(parallel::map(isolated, is_worth_threads(ir, op), |child| verify(ir, child)))?;
    }
    op.def(ir).region_checks.iter().try_for_each(|check| check(op, ir))
}

/// Verifies an op whose inner ops have each been verified.
pub fn verify_shell(ir: &Ir, op: Op) -> Verdict {
    verify_op(ir, op)?;
    op.def(ir).region_checks.iter().try_for_each(|check| check(op, ir))
}

/// Verifies an op without looking at the ops inside it.
pub fn verify_op(ir: &Ir, op: Op) -> Verdict {
    let def = op.def(ir);
    for &attr in op.attrs(ir) {
        dialect_attr(ir, op, AttrSite::Op, attr)?;
    }
    if def.flags.contains(Flags::UNREGISTERED) {
        if let Some(problem) = def.refusal() {
            return Err(op.plain_error(ir, problem));
        }
    } else {
        constraints::counts(op, ir)?;
        def.checks.iter().try_for_each(|check| check(op, ir))?;
    }
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        let is_graph = def.flags.contains(Flags::GRAPH_REGION);
        ensure!(op, ir, !is_graph || entry.next(ir).is_none(), "expects graph region #{index} to have 0 or 1 blocks");
        if entry.incoming(ir).len() > 0 {
            return Err(Diagnostic::error(op.location(ir), "entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

/// Lets a dialect check an attribute that is named after it.
fn dialect_attr(ir: &Ir, op: Op, site: AttrSite, attr: NamedAttr) -> Verdict {
    let hook = ir.registry().dialect_of(&attr.name).and_then(|dialect| dialect.interfaces.get::<VerifyDialectAttr>());
    hook.map_or(Ok(()), |hook| hook.0(op, ir, site, attr))
}

fn may_lack_terminator(ir: &Ir, block: Block, parent: Op) -> bool {
    block.is_entry(ir) && block.next(ir).is_none() && parent.might_have(ir, Flags::NO_TERMINATOR)
}

fn verify_block_end(ir: &Ir, block: Block, parent: Op) -> Verdict {
    let Some(last) = block.last_op(ir) else {
        let error = || Diagnostic::error(parent.location(ir), "empty block: expect at least a terminator");
        return if may_lack_terminator(ir, block, parent) { Ok(()) } else { Err(error()) };
    };
    let stays_in_region = last.successors(ir).iter().all(|successor| successor.region(ir) == block.region(ir));
    ensure!(last, ir, stays_in_region, "branching to block of a different region");
    if !last.might_have(ir, Flags::TERMINATOR) && !may_lack_terminator(ir, block, parent) {
        return Err(last.plain_error(ir, format_args!("block with no terminator, has '{}'", last.name(ir))));
    }
    Ok(())
}
