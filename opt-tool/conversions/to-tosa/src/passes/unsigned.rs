//! Moves unsigned quantized numbers to signed storage, which is all that TOSA computes with.
//!
//! An op on real numbers just gets other types. Whatever looks at the stored integers, as a function's caller does, keeps
//! its own, with a rescale before or after it.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::{Quantized, Storage};
use relit_ir::tensor::{Element, Tensor};
use relit_tflite_dialects::tfl;
use tosa::RoundingMode;

use crate::build::*;
use crate::integer::Rescale;
use crate::sources::tfl::{casts_reals, is_on_reals};

pub static PASS: Pass = pass!("tosa-convert-tfl-uint8", "Store unsigned quantized numbers with a sign", run);

/// The signed type for the same real numbers.
fn signed(ty: Type, ir: &Ir) -> Option<Type> {
    let is_byte = ty.element().is_unsigned() && ty.element().bit_width() == Some(8) && casts_reals(ir);
    let own =
        if is_byte { Quantized::per_tensor(Storage::new(8, false), Type::f32(), 1.0, 0) } else { Quantized::of(ty)? };
    require(ty.is_tensor() && !own.is_signed() && matches!(own.width(), 8 | 16))?;
    Some(ty.with_element(relit_quantization::with_signedness(own, true)?.ty()))
}

fn takes_signed(op: Op, ir: &Ir) -> bool {
    let has_dense_value = op.cast::<tfl::QConst>(ir).is_some_and(|constant| constant.value(ir).as_dense().is_some());
    has_dense_value || is_on_reals(op, ir) || op.is::<tfl::Quantize>(ir) || op.is::<tfl::Cast>(ir) && casts_reals(ir)
}

/// The rescale between the two storages of the same real numbers, which adds or subtracts half of their range.
fn shift(x: Value, to: Type, ir: &Ir) -> Rescale<'static> {
    let own = Rescale::new(x, &[1.0], to.element(), RoundingMode::SingleRound, ir);
    let bits = stored_type(to).bit_width().unwrap_or(8);
    let zero_point = |ty: Type| crate::lower::stored_zero(ty.element()).filter(|it| (-128..256).contains(it));
    if bits == 8 && zero_point(x.ty(ir)).and(zero_point(to)).is_some() {
        return own;
    }
    let half = 1 << (bits - 1);
    Rescale { zero_points: Some(if signed(to, ir).is_some() { [0, half] } else { [half, 0] }), ..own }
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let ops = function.walk_preorder::<Op>(ir);
    let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let values = blocks.flat_map(|block| block.args(ir)).chain(ops.iter().flat_map(|op| op.results(ir)));
    let unsigned: Vec<(Value, Type)> = values.filter_map(|&value| Some((value, signed(value.ty(ir), ir)?))).collect();
    if unsigned.is_empty() {
        return Ok(());
    }
    for (value, ty) in unsigned {
        match value.defining_op(ir).filter(|&op| takes_signed(op, ir)) {
            Some(op) => produce_signed(op, value, ty, ir),
            None => convert_for_users(value, ty, ir),
        }
        .ok_or_else(|| Diagnostic::error(value.location(ir), format_args!("cannot store '{ty}' with a sign")))?;
    }
    function.walk::<tfl::Concatenation>(ir).into_iter().for_each(|op| match_scales(op, ir));
    Ok(())
}

fn convert_for_users(value: Value, ty: Type, ir: &mut Ir) -> Option<()> {
    if value.users(ir).any(|user| takes_signed(user, ir)) {
        let place = value.defining_op(ir).map_or(Place::Start(value.block(ir)?), Place::After);
        ir.set_cursor(place);
        ir.set_cursor_location(value.location(ir));
        let converted = shift(value, ty, ir).apply(ir)?;
        ir.replace_uses_if(value, converted, |operand, ir| takes_signed(operand.user(ir), ir));
    }
    Some(())
}

fn produce_signed(op: Op, value: Value, ty: Type, ir: &mut Ir) -> Option<()> {
    let declared = value.ty(ir);
    if let Some(constant) = op.cast::<tfl::QConst>(ir) {
        let (stored, bits) = (constant.value(ir).as_dense()?.tensor()?, Quantized::of(ty)?.width());
        // Flipping the highest bit subtracts half of the range.
        let flipped: Tensor =
            stored.map_values(|it: i64| it ^ 1 << (bits - 1))?.cast(Element::Int { width: bits, signed: true })?;
        constant.set_value(ir, Dense::from_tensor(flipped, ty.with_element(Type::int(bits)))?);
        constant.set_qtype(ir, ty);
    } else if let Some(quantize) = op.cast::<tfl::Quantize>(ir) {
        quantize.set_qtype(ir, ty);
    }
    ir.set_type(value, ty);
    let others: Vec<_> = value.uses(ir).filter(|operand| !takes_signed(operand.user(ir), ir)).collect();
    if !others.is_empty() {
        let (back, block) = (shift(value, declared, ir), op.block(ir)?);
        ir.cursor_after(op);
        let zero_points = ir.at(Place::Start(block), |ir| back.zero_point_constants(ir))?;
        let restored = back.apply_with(zero_points, ir)?;
        others.into_iter().for_each(|operand| ir.set_use(operand, restored));
    }
    Some(())
}

/// Only a concatenation of unsigned numbers may change their scales.
fn match_scales(op: tfl::Concatenation, ir: &mut Ir) {
    let Some(output) = Quantized::of(op.result_type(ir)) else { return };
    ir.cursor_before(op);
    let parts = op.values(ir).to_vec();
    let requantized = |part: Value| match part.ty(ir).with_element(output.ty()) {
        ty if ty == part.ty(ir) => part,
        ty => tfl::Quantize::new(part).qtype(ty).value(ir),
    };
    let parts: Vec<Value> = parts.into_iter().map(requantized).collect();
    ir.set_operands(op, parts);
}
