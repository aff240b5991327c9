//! Removes copies into and out of buffers that are allocated only for that.

use relit_codegen_dialects::linalg::{Generic, LoopIndex};
use relit_core_dialects::func::Func;
use relit_core_dialects::memref::{Alloc, CopyData, Dealloc, Dim, Load};
use relit_core_dialects::shaped::has_layout;
use relit_ir::Use;
use relit_rewrite::prelude::*;

use super::aliases::Aliases;
use super::flow::buffers;

pub static PASS: Pass = pass!("copy-cleanup", "Remove copies into and out of temporary buffers", run);

patterns! {
    static READING for Aliases = [read_the_source];
}

patterns! {
    static WRITING for Aliases = [write_the_target];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    // Forwards, so that a chain of copies is read at its start. The first rule moves no write, which keeps the analysis true.
    READING.with(&mut Aliases::of(function, ir)).apply_once(ir, function)?;
    WRITING.with(&mut Aliases::of(function, ir)).apply_once(ir, function)
}

/// Whether the user only reads this operand, and would take one of any layout.
fn only_reads(operand: Use, ir: &Ir) -> bool {
    let (user, value) = (operand.user(ir), operand.value(ir));
    user.is::<Load>(ir)
        || user.is::<Dim>(ir)
        || user.cast::<CopyData>(ir).is_some_and(|copy| copy.target(ir) != value)
        || user.cast::<Generic>(ir).is_some_and(|generic| !generic.outputs(ir).contains(&value))
}

/// Erases a copy, and the temporary buffer that was one side of it. Its other users take `replacement`.
fn bypass(copy: CopyData, temporary: Alloc, replacement: Value, ir: &mut Ir) -> Rewrite {
    let frees: Vec<Op> = temporary.users(ir).filter(|user| user.is::<Dealloc>(ir)).collect();
    frees.into_iter().try_for_each(|free| ir.erase(free))?;
    ir.erase(copy);
    ir.replace(temporary, [replacement])
}

/// A copy that is only read is its source, for as long as nothing changes that.
fn read_the_source(aliases: &Aliases, copy: CopyData, ir: &mut Ir) -> Rewrite {
    let (source, temporary, block) = (copy.source(ir), ir.producer::<Alloc>(copy.target(ir))?, copy.block(ir)?);
    require(source != copy.target(ir) && source.ty(ir).shape() == temporary.result_type(ir).shape())?;
    let mut lifetime = aliases.order.span(*copy).end..0;
    for operand in copy.target(ir).uses(ir) {
        let user = operand.user(ir);
        if user != *copy && !user.is::<Dealloc>(ir) {
            let outer = block.find_ancestor(ir, user)?;
            require(only_reads(operand, ir) && copy.is_before(ir, outer))?;
            lifetime.end = lifetime.end.max(aliases.order.span(outer).end);
        }
    }
    require(!aliases.may_change(source, lifetime))?;
    bypass(copy, temporary, source, ir)
}

/// What is computed only to be copied at once is computed in the target.
fn write_the_target(aliases: &Aliases, copy: CopyData, ir: &mut Ir) -> Rewrite {
    let (source, target) = (copy.source(ir), copy.target(ir));
    let (temporary, generic) = (ir.producer::<Alloc>(source)?, copy.previous(ir)?.cast::<Generic>(ir)?);
    require(source != target && source.ty(ir).shape() == target.ty(ir).shape())?;
    require(source.users(ir).filter(|user| !user.is::<Dealloc>(ir)).count() == 2)?;
    require(generic.children(ir).all(|op| op.is_effect_free(ir) || op.is::<LoopIndex>(ir)))?;

    let output = generic.outputs(ir).iter().position(|&output| output == source)?;
    let maps = generic.maps(ir);
    let own = maps[generic.inputs(ir).len() + output];
    require(own.is_permutation() && generic.output_args(ir)[output].is_unused(ir))?;
    // An input may be the target itself, if each element is read just before it is written.
    let keeps_pace = |at: usize, input: Value| {
        maps[at] == own
            && input.ty(ir).element() == target.ty(ir).element()
            && !has_layout(input.ty(ir))
            && !has_layout(target.ty(ir))
    };
    for (at, &input) in generic.inputs(ir).iter().enumerate().filter(|(_, input)| input.ty(ir).is_memref()) {
        require(!aliases.may_overlap(input, target) || keeps_pace(at, input))?;
    }
    require(buffers(generic.outputs(ir), ir).into_iter().all(|other| !aliases.may_overlap(other, target)))?;
    bypass(copy, temporary, target, ir)
}
