//! How a buffer gets from one value to another.

use relit_codegen_dialects::{bufferization, gpu};
use relit_core_dialects::{builtin, memref};
use relit_ir::Use;
use relit_ir::control_flow::{LoopLike, RegionBranch};
use relit_ir::effects::EffectKind;
use relit_rewrite::prelude::*;

pub fn is_buffer(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is_memref()
}

pub fn buffers(values: &[Value], ir: &Ir) -> Vec<Value> {
    values.iter().copied().filter(|&value| is_buffer(value, ir)).collect()
}

/// A buffer that control flow hands to a block argument or to the result of an op with regions: a *merge*.
#[derive(Clone, Copy)]
pub struct Flow {
    pub operand: Use,
    pub merge: Value,
}

/// The flows along the branch `op`, or into, between and out of its regions.
pub fn flows(op: Op, ir: &Ir) -> Vec<Flow> {
    let mut pairs: Vec<(Use, Value)> = Vec::new();
    op.region_edges(ir).for_each(|edge| pairs.extend(edge.flows(ir, op)));
    if let Some(branch) = op.interface::<relit_ir::interfaces::Branch>(ir) {
        for (at, successor) in op.successors(ir).iter().enumerate() {
            let operands = op.operand_uses(ir).skip((branch.forwarded)(op, ir, at).start);
            pairs.extend(operands.zip(successor.args(ir).iter().copied()));
        }
    }
    pairs
        .into_iter()
        .filter(|&(_, merge)| is_buffer(merge, ir))
        .map(|(operand, merge)| Flow { operand, merge })
        .collect()
}

/// Whether the op that defines `value` allocates it, on the heap or on the stack.
pub fn is_allocated(value: Value, ir: &Ir) -> bool {
    let effects = value.defining_op(ir).and_then(|op| op.effects(ir)).unwrap_or_default();
    effects.iter().any(|effect| effect.kind == EffectKind::Allocate && effect.value == Some(value))
}

/// The buffer that `value` is certainly another view of.
pub fn viewed(value: Value, ir: &Ir) -> Option<Value> {
    let op = value.defining_op(ir)?;
    if let Some(reshape) = op.cast::<memref::Reshape>(ir) {
        return Some(reshape.source(ir));
    }
    require(op.def(ir).dialect == Some(&memref::DIALECT) && op.has(ir, Flags::NO_MEMORY_EFFECT))?;
    let &[source] = &buffers(op.operands(ir), ir)[..] else { return None };
    Some(source)
}

/// `value` without its views.
pub fn base(mut value: Value, ir: &Ir) -> Value {
    while let Some(source) = viewed(value, ir) {
        value = source;
    }
    value
}

/// The buffers that `value` may be, if it is neither allocated nor a merge.
pub fn sources(value: Value, ir: &Ir) -> Vec<Value> {
    if let Some(source) = viewed(value, ir) {
        return vec![source];
    }
    let owner = value.defining_op(ir).or_else(|| value.argument_of(ir)?.parent(ir));
    match owner.filter(|owner| !owner.has(ir, Flags::ISOLATED_FROM_ABOVE)) {
        Some(owner) => buffers(&[owner.operands(ir), &owner.captures(ir)].concat(), ir),
        None => Vec::new(),
    }
}

/// Whether the user keeps the buffer in something that is no buffer, where its further uses cannot be seen.
pub fn hides(operand: Use, ir: &Ir) -> bool {
    let user = operand.user(ir);
    user.is::<bufferization::ToTensor>(ir)
        || user.is::<builtin::UnrealizedConversionCast>(ir)
        || user.is::<memref::ExtractAlignedPointerAsIndex>(ir)
        || user.cast::<memref::Store>(ir).is_some_and(|store| store.value(ir) == operand.value(ir))
        || user.cast::<gpu::LaunchFunc>(ir).is_some_and(|launch| launch.async_token(ir).is_some())
}

pub fn is_return(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::RETURN_LIKE) && op.parent(ir).is_some_and(|parent| parent.is::<Function>(ir))
}

/// Whether `op` may run one of its regions more than once.
pub fn may_repeat(op: Op, ir: &Ir) -> bool {
    op.interface::<RegionBranch>(ir).is_none() || op.interface::<LoopLike>(ir).is_some()
}
