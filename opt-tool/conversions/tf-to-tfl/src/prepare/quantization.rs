//! Keeps what quantization-aware training has learnt, as pairs of casts right at the layers.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::{Granularity, Quantized};
use relit_quantization::Range;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, ConcatV2, FakeQuantWithMinMaxVars, Mean, Reshape, Transpose};
use relit_tf_lowering::fake_quant::{self, FakeQuant, Levels};
use relit_tflite_dialects::tfl::quantization::CASTS;
use relit_tflite_dialects::tfl::{CustomTf, Dequantize, Quantize};

use super::graph::order;
use crate::raise_custom_ops::unwrap;

patterns! {
    pub static PATTERNS = [
        move_before_casts [Reshape, Transpose],
        move_before_fake_quant [Reshape, Transpose],
        quantize_concatenation,
        quantize_mean,
    ];
}

/// Unwraps the fake quantizations that were kept from folding, and follows them with casts.
pub fn add_casts(function: Func, are_own: bool, ir: &mut Ir) {
    for wrapper in function.walk::<CustomTf>(ir) {
        if wrapper.wrapped(ir).is_some_and(|op| op.is::<tf::FakeQuant>(ir)) {
            unwrap(wrapper, ir);
        }
    }
    fake_quant::add_casts(*function, CASTS, Levels { are_own, is_signed: false }, ir);
}

/// The casts that `value` has just been through.
fn casts_before(value: Value, ir: &Ir) -> Option<Quantize> {
    ir.producer(ir.producer::<Dequantize>(value)?.input(ir))
}

/// `op` on another input, where it has the result type that it had.
fn moved(op: Op, input: Value, ir: &mut Ir) -> Value {
    let operands = [&[input], &op.operands(ir)[1..]].concat();
    NewOp::new(op.def(ir)).operands(operands).attrs(op.attrs(ir)).result(op.result_type(ir)).value(ir)
}

/// Elements are moved before they are quantized, so that weights fold and their casts reach the layer.
fn move_before_casts(op: Op, ir: &mut Ir) -> Rewrite {
    let cast = casts_before(*op.operands(ir).first()?, ir)?;
    let (from, to) = (cast.result_type(ir), op.result_type(ir));
    require(to.rank().is_some() && cast.input(ir).ty(ir).element() == to.element())?;
    let ty = Quantized::of(from)?;
    let ty = match (ty.axis(), op.cast::<Transpose>(ir)) {
        (None, _) => Some(ty).filter(|ty| ty.is_per_tensor())?,
        (Some(axis), Some(op)) => ty.with_axis(order(op.perm(ir), ir)?.iter().position(|&from| from == axis)? as i64),
        (Some(axis), None) => reshaped(ty, from.static_shape()?, axis as usize, to.static_shape()?)?,
    };
    let input = moved(op, cast.input(ir), ir);
    let value = CASTS.round_trip(ir, input, ty, None);
    ir.replace(op, [value])
}

/// The type with the same scale for each element after a reshape. The axis must stay, or be the last of those that merge.
fn reshaped(ty: Quantized, from: &[i64], axis: usize, to: &[i64]) -> Option<Quantized> {
    let inner = |sizes: &[i64], axis: usize| sizes[axis + 1..].iter().product::<i64>();
    let size = *from.get(axis).filter(|&&size| size > 0)?;
    let new_axis = (0..to.len()).rfind(|&new| inner(to, new) == inner(from, axis) && to[new] % size == 0)?;
    let count = to[new_axis] as usize;
    let scales: Vec<f64> = ty.scales().cycle().take(count).collect();
    let zero_points: Vec<i64> = ty.zero_points().cycle().take(count).collect();
    Some(Quantized::uniform(
        ty.storage(),
        ty.expressed()?,
        &scales,
        &zero_points,
        Granularity::PerAxis(new_axis as i64),
    ))
}

/// The same for a fake quantization whose range is not known yet.
fn move_before_fake_quant(op: Op, ir: &mut Ir) -> Rewrite {
    let fake = ir.producer::<FakeQuantWithMinMaxVars>(*op.operands(ir).first()?)?;
    require(fake.outputs(ir).has_one_use(ir))?;
    let input = moved(op, fake.inputs(ir), ir);
    FakeQuantWithMinMaxVars::new(input, fake.min(ir), fake.max(ir)).attrs(fake.attrs(ir)).replace(op, ir)
}

/// The fake quantization with one constant range that `value` comes from, through casts if there are any.
fn fake_quant_before(value: Value, ir: &Ir) -> Option<FakeQuant> {
    let source = casts_before(value, ir).map_or(value, |cast| cast.input(ir));
    FakeQuant::of(*ir.producer::<FakeQuantWithMinMaxVars>(source)?, ir)
}

/// Gives the result of `op` a fake quantization like `model`, unless it has one.
fn quantize_result(op: Op, model: FakeQuant, range: Range, ir: &mut Ir) -> Rewrite {
    require(!op.users(ir).any(|user| user.is::<tf::FakeQuant>(ir) || user.is::<Quantize>(ir)))?;
    let (result, like) = (op.result(ir), model.op);
    let ty = model.with_range(range).quantized(Levels::default(), ir)?;
    ir.cursor_after(op);
    let [min, max] = [range.min, range.max].map(|end| tf::Const::scalar(ir, Type::f32(), end));
    let fake = FakeQuantWithMinMaxVars::new(result, min, max).inherit(like, ir).result(result.ty(ir)).insert(ir);
    let value = CASTS.round_trip(ir, fake.outputs(ir), ty, None);
    ir.replace_uses_if(result, value, |operand, ir| operand.user(ir) != *fake);
    Some(())
}

/// What joins quantized parts gets the range of them all.
fn quantize_concatenation(op: ConcatV2, ir: &mut Ir) -> Rewrite {
    let mut parts: Vec<FakeQuant> =
        op.values(ir).iter().map(|&part| fake_quant_before(part, ir)).collect::<Option<_>>()?;
    let range = parts.iter().map(|part| part.ranges[0]).reduce(Range::union)?;
    let (last, levels) = (parts.pop()?, |part: &FakeQuant| (part.op.num_bits(ir), part.op.narrow_range(ir)));
    require(parts.iter().all(|part| levels(part) == levels(&last)))?;
    quantize_result(*op, last, range, ir)
}

/// A mean stays in the range of its input.
fn quantize_mean(op: Mean, ir: &mut Ir) -> Rewrite {
    let input = fake_quant_before(op.input(ir), ir)?;
    let range = input.ranges[0];
    quantize_result(*op, input, range, ir)
}
