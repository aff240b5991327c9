//! Moves a `tfl.dequantize` past an op that only picks some of its elements, so that fewer are dequantized.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::SameScales;
use relit_tflite_dialects::tfl::{Activation, Dequantize, Fused, Gather, Slice, kernels};

pub static PASS: Pass =
    pass!("tfl-optimize-op-order", "Dequantize after the ops that shrink a tensor", run).titled("OptimizeOpOrderPass");

patterns! {
    static PATTERNS = [dequantize_later];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The number of elements, with each dynamic dimension taken as 1.
fn known_size(ty: Type) -> Option<i64> {
    ty.shape()?.iter().filter(|&&size| size != DYNAMIC).try_fold(1i64, |product, &size| product.checked_mul(size))
}

/// Whether each slice along `channels` of the first operand of `op` keeps its position, and so its scale.
fn keeps_channels(op: Op, channels: usize, ir: &Ir) -> Option<bool> {
    let (input, output) = (op.operand(ir, 0).ty(ir).shape()?, op.result_type(ir).shape()?);
    let Some(gather) = op.cast::<Gather>(ir) else {
        return Some(op.is::<Slice>(ir) && input.get(channels)? == output.get(channels)?);
    };
    let axis = shape::axis(gather.axis(ir), input.len())?;
    Some(channels < axis || channels > axis && input.len() == output.len())
}

/// A dequantization goes after its only user, if that keeps scales, takes no other data and gives fewer elements.
fn dequantize_later(op: Dequantize, ir: &mut Ir) -> Rewrite {
    let (input, floats) = (op.input(ir), op.result(ir));
    let element = Quantized::of(input.ty(ir))?;
    let operand = floats.only_use(ir)?;
    let user = operand.user(ir);
    let has_activation = user.cast::<Fused>(ir).is_some_and(|it| it.fused_activation_function(ir) != Activation::None);
    require(!user.interface::<SameScales>(ir)?.blends && !has_activation)?;
    let &[picked] = user.results(ir) else { return None };
    let ty = picked.ty(ir);
    let takes_only_indices = user.operands(ir).iter().all(|&it| it == floats || it.ty(ir).element().is_integer());
    require(takes_only_indices && ty.element().is_float() && known_size(ty)? < known_size(floats.ty(ir))?)?;
    require(element.is_per_tensor() || keeps_channels(user, element.axis()? as usize, ir)?)?;
    let types: Vec<Type> = user.operands(ir).iter().map(|&it| if it == floats { input } else { it }.ty(ir)).collect();
    kernels::check_with(user, &types, &[ty.with_element(element.ty())], ir).ok()?;
    ir.replace_all_uses(picked, floats);
    ir.set_use(operand, input);
    ir.set_type(picked, ty.with_element(element.ty()));
    ir.move_op(op, Place::After(user));
    op.set_input(ir, picked);
    ir.set_type(floats, ty);
    Some(())
}
