//! Evaluating what is known once a composition has been inlined: casts, lists and constants.

use relit_core_dialects::quant::Quantized;
use relit_core_dialects::{arith, shape};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use super::{ATTR_TYPE, BuildList, Cast, ConstantTensor, Equal, GetElement, cast, source_tensor};
use crate::tfr;

relit_ir::include_rules!("tfr/patterns");

pub fn fold_equal(op: Equal, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let is_equal = constants[0]? == constants[1]?;
    op.result_type(ir).is_int(1).then(|| Attr::bool(is_equal).into())
}

/// Two casts in a row are one, or none, or the TensorFlow ops that check the shape and convert the elements.
/// A quantized type stays, since only its cast says how to read the numbers.
pub fn cast_of_cast(op: Cast, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<Cast>(op.arg(ir))?.arg(ir);
    let [from, between, to] = [source.ty(ir), op.arg(ir).ty(ir), op.result_type(ir)];
    let is_quantized = |ty| Quantized::of(ty).is_some();
    // A cast that converts the elements becomes an op of its own first.
    let origin = Some(from).filter(|from| from.is_tensor()).or_else(|| Some(source_tensor(source, ir)?.ty(ir)));
    let converts =
        between.is_tensor() && origin.is_some_and(|it| !is_quantized(it) && it.element() != between.element());
    if is_quantized(between) || converts {
        return None;
    }
    if from == to {
        return ir.replace(op, [source]);
    }
    if !from.is_tensor() || !to.is_tensor() {
        return Cast::new(source).replace(op, ir);
    }
    let is_plain = |ty: Type| tf_type::is_dtype(ty.element());
    if !is_plain(from) || !is_plain(to) || !relit_ir::have_compatible_shapes(&[from, to]) {
        return None;
    }
    if let Some(value) = source.constant(ir).filter(|value| value.ty() == Some(to)) {
        return tf::Const::of(value).replace(op, ir);
    }
    let mut value = source;
    if to.shape().is_some_and(|shape| from.shape() != Some(shape)) {
        let checked = tf::EnsureShape::new(value).shape(ShapeAttr::new(to.shape()));
        value = checked.result(to.with_element(from.element())).value(ir);
    }
    if value.ty(ir) != to {
        value = tf::cast(ir, value, to);
    }
    ir.replace(op, [value])
}

/// The tensor with the value of a number, a string, a vector or a list of numbers.
pub fn constant_tensor(value: Attr) -> Option<Attr> {
    if let Some(text) = value.as_name() {
        return Some(Attr::dense_strings(Type::tensor(&[], tf_type::string()), vec![text]));
    }
    let dense = match (value.as_dense(), value.as_array()) {
        (Some(dense), _) => dense.with_type(Type::tensor(dense.ty().shape()?, dense.element_type())),
        (_, Some(members)) => numbers(&[members.len() as i64], members)?,
        _ => numbers(&[], &[value])?,
    };
    Some(dense.attr())
}

fn numbers(shape: &[i64], members: &[Attr]) -> Option<Dense> {
    let element = members.first()?.ty().filter(|ty| ty.bit_width().is_some())?;
    Dense::from_elements(Type::tensor(shape, element), members.iter().copied())
}

/// The tensor of a constant is a `tf.Const`.
pub fn known_tensor(op: ConstantTensor, ir: &mut Ir) -> Rewrite {
    let (value, ty) = (constant_tensor(op.arg(ir).constant(ir)?)?, op.result_type(ir));
    value.ty().filter(|&own| tf_type::is_dtype(own.element()) && (own == ty || !ty.is_tensor()))?;
    let tensor = tf::constant(ir, value);
    let tensor = if ty.is_tensor() { tensor } else { cast(ir, tensor, ty) };
    ir.replace(op, [tensor])
}

/// A constant index picks an operand of the op that built the list.
pub fn known_element(op: GetElement, ir: &mut Ir) -> Rewrite {
    let index = usize::try_from(op.index(ir).constant(ir)?.as_i64()?).ok()?;
    let (member, ty) = (*ir.producer::<BuildList>(op.tensor_list(ir))?.tensors(ir).get(index)?, op.result_type(ir));
    match member.ty(ir) {
        own if own == ty => ir.replace(op, [member]),
        own if own.is(&super::TENSOR_TYPE) => Cast::new(member).replace(op, ir),
        _ => None,
    }
}
