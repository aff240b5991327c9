//! Evaluating the ops on quantized tensors, once the types of those are known.

use relit_core_dialects::arith;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{BuildList, Call, Cast, Constant, QuantQparam, QuantRawData, QuantRescale, QuantScaleFactor};
use super::{attribute, cast, source_tensor, tensor};

fn constant(ir: &mut Ir, value: impl Into<Attr>, ty: Type) -> Value {
    let value = tf::constant(ir, value);
    cast(ir, value, ty)
}

/// The scales and zero points of a tensor of a uniform type are constants.
pub fn known_parameters(op: QuantQparam, ir: &mut Ir) -> Rewrite {
    let ty = Quantized::of(source_tensor(op.input(ir), ir)?.ty(ir))?;
    let channels = [ty.scales().len() as i64];
    let shape = if ty.is_per_tensor() { &[][..] } else { ty.is_per_axis().then_some(&channels)? };
    let scales = Dense::from_f64s(Type::tensor(shape, Type::f32()), ty.scales());
    let zero_points = Dense::from_i64s(Type::tensor(shape, Type::int(32)), ty.zero_points());
    let types = op.result_types(ir);
    let results = [constant(ir, scales, types[0]), constant(ir, zero_points, types[1])];
    ir.replace(op, results)
}

/// What holds the numbers of a cast from a quantized type: the tensor that was given that type, or else the cast.
fn stored(value: Value, ir: &Ir) -> Option<Value> {
    let quantized = source_tensor(value, ir).filter(|source| Quantized::of(source.ty(ir)).is_some())?;
    let original = ir.producer::<Cast>(quantized).map(|cast| cast.arg(ir));
    Some(original.filter(|original| original.ty(ir) == value.ty(ir)).unwrap_or(value))
}

/// The raw data of a quantized tensor, or of a list of them, is the same numbers.
pub fn raw_data(op: QuantRawData, ir: &mut Ir) -> Rewrite {
    let Some(list) = ir.producer::<BuildList>(op.input(ir)) else { return ir.replace(op, [stored(op.input(ir), ir)?]) };
    let members: Option<Vec<Value>> = list.tensors(ir).iter().map(|&member| stored(member, ir)).collect();
    BuildList::new(members?).replace(op, ir)
}

/// The factor is the input's scale times the filter's, of each channel, over the output's.
pub fn known_scale_factor(op: QuantScaleFactor, ir: &mut Ir) -> Rewrite {
    let scales = |value| source_tensor(value, ir)?.dense(ir).filter(|dense| dense.element_type().is_f32());
    let &[input, filter] = ir.producer::<BuildList>(op.in_scales(ir))?.tensors(ir) else { return None };
    let input = scales(input)?.splat_value()?.as_f64()? as f32;
    let (filter, output) = (scales(filter)?, op.out_scale(ir).constant(ir)?.as_f64()? as f32);
    let stored = filter.f64s().take(if filter.is_splat() { 1 } else { usize::MAX });
    let factors = Dense::from_f64s(filter.ty(), stored.map(|scale| f64::from(input * scale as f32 / output)));
    let factors = constant(ir, factors, op.result_type(ir));
    ir.replace(op, [factors])
}

/// With a constant zero point, rescaling is `i32(round(f32(input) * scale) + zero_point)`.
pub fn expand_rescale(op: QuantRescale, ir: &mut Ir) -> Rewrite {
    let (zero_point, origin) = (op.zp(ir).constant(ir)?, op.zp(ir).defining_op(ir)?);
    let zero_point = ir.at(Place::Before(origin), |ir| constant(ir, zero_point, tensor()));
    let call = |name: &str, arguments: &[Value]| Call::new(arguments).callee(name);
    let conversion = |ir: &mut Ir, value, to: Type| {
        let to = Constant::new().with_value(to).result(attribute()).value(ir);
        call("tf__cast", &[value, to, arith::Constant::bool(ir, false)])
    };
    let input = conversion(ir, op.input(ir), Type::f32()).result(tensor()).value(ir);
    let scaled = call("tf__mul", &[input, op.scale(ir)]).result(tensor()).value(ir);
    let rounded = call("tf__round", &[scaled]).result(tensor()).value(ir);
    let zero_point = conversion(ir, zero_point, Type::f32()).result(tensor()).value(ir);
    let shifted = call("tf__add", &[rounded, zero_point]).result(tensor()).value(ir);
    conversion(ir, shifted, Type::int(32)).replace(op, ir)
}
