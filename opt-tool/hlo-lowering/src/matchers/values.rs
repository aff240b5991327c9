//! Where the elements of a tensor come from.

use relit_hlo::stablehlo::{BroadcastInDim, Compare, ComparisonDirection, ComparisonType, Iota, Reshape, Transpose};
use relit_hlo::twins::producer;
pub use relit_hlo::types::dims_of as dims;
use relit_ir::tensor::{BinaryOp, Tensor, shape};
use relit_rewrite::prelude::*;

/// Whether the sizes and positions in its tensors fit an `i32`, in which the targets have them.
pub fn has_short_axes(op: Op, ir: &Ir) -> bool {
    let mut sizes = op.operands(ir).iter().chain(op.results(ir)).flat_map(|&value| dims(value, ir));
    sizes.all(|&size| size <= i32::MAX.into())
}

/// The operands of the `V` that defines `value`.
pub fn made_by<V: OpKind, const N: usize>(value: Value, ir: &Ir) -> Option<[Value; N]> {
    producer::<V>(value, ir)?.operands(ir).try_into().ok()
}

/// Whether a comparison treats NaN and the two zeros as IEEE 754 does.
pub fn is_plain_comparison(op: impl View, ir: &Ir) -> bool {
    Compare::wrap(op.op()).compare_type(ir) != Some(ComparisonType::Totalorder)
}

/// The two sides of the plain comparison that defines `value`.
pub fn compared(value: Value, direction: ComparisonDirection, ir: &Ir) -> Option<[Value; 2]> {
    let op = producer::<Compare>(value, ir)?;
    require(op.comparison_direction(ir) == direction && is_plain_comparison(op, ir))?;
    Some([op.lhs(ir), op.rhs(ir)])
}

/// A tensor as a transposed and repeated `source`.
pub struct Spread {
    pub source: Value,
    /// For each axis, the one of `source` that it runs along. `None` if all along it the elements are the same.
    pub axes: Vec<Option<usize>>,
}

impl Spread {
    /// Real programs stack fewer moves. Without a limit, each op of a long chain would walk all of it.
    const MOST_STEPS: usize = 8;

    pub fn of(value: Value, ir: &Ir) -> Spread {
        let long = |(axis, &size): (usize, &i64)| (size != 1).then_some(axis);
        let mut spread = Spread { source: value, axes: dims(value, ir).iter().enumerate().map(long).collect() };
        for _ in 0..Spread::MOST_STEPS {
            let Some(step) = Spread::step(spread.source, ir) else { break };
            spread = Spread { source: step.source, axes: spread.axes.iter().map(|&axis| step.axes[axis?]).collect() };
        }
        spread
    }

    fn step(value: Value, ir: &Ir) -> Option<Spread> {
        let source = *value.defining_op(ir)?.operands(ir).first()?;
        let (from, to) = (dims(source, ir), dims(value, ir));
        let axes = if let Some(op) = producer::<Transpose>(value, ir) {
            op.permutation(ir).into_iter().map(|axis| Some(axis as usize)).collect()
        } else if let Some(op) = producer::<BroadcastInDim>(value, ir) {
            let targets = op.broadcast_dimensions(ir);
            let origin = |axis| targets.iter().position(|&target| target == axis as i64).filter(|&at| from[at] != 1);
            (0..to.len()).map(origin).collect()
        } else {
            producer::<Reshape>(value, ir)?;
            require(from.iter().filter(|&&size| size != 1).eq(to.iter().filter(|&&size| size != 1)))?;
            let mut long = (0..from.len()).filter(|&axis| from[axis] != 1);
            to.iter().map(|&size| if size == 1 { None } else { long.next() }).collect()
        };
        Some(Spread { source, axes })
    }
}

/// The one element that a tensor is known to have everywhere.
pub fn uniform_element(value: Value, ir: &Ir) -> Option<Attr> {
    Spread::of(value, ir).source.constant(ir)?.splat_or_scalar()
}

/// The same as a number.
pub fn uniform_number(value: Value, ir: &Ir) -> Option<f64> {
    let element = uniform_element(value, ir)?;
    element.as_f64().or(element.as_i64().map(|int| int as f64))
}

/// Whether combining with `value` changes nothing.
pub fn is_identity_of(value: Value, operator: BinaryOp, ir: &Ir) -> bool {
    let element = value.ty(ir).element();
    let identity = || {
        let scalar = Tensor::scalar(&operator.identity(element.as_element()?)?)?;
        Dense::from_tensor(scalar, Type::tensor(&[], element))?.splat_value()
    };
    operator == BinaryOp::Add && uniform_number(value, ir) == Some(0.0)
        || uniform_element(value, ir).is_some_and(|own| Some(own) == identity())
}

/// Whether each element is its own position along `axis`.
pub fn counts_along(value: Value, axis: usize, ir: &Ir) -> bool {
    let Spread { source, axes } = Spread::of(value, ir);
    let sizes = dims(source, ir);
    let iota = producer::<Iota>(source, ir).map(|iota| iota.iota_dimension(ir) as usize);
    let Some(own) = axes[axis] else {
        let is_zero = iota.is_some_and(|own| sizes[own] == 1) || uniform_number(source, ir) == Some(0.0);
        return is_zero && dims(value, ir)[axis] == 1;
    };
    let is_listed = |numbers: Dense| {
        let stride = shape::strides(sizes)[own];
        numbers.has_ints() && numbers.i64s().zip(0..).all(|(number, at)| number == at / stride % sizes[own])
    };
    iota == Some(own) || source.dense(ir).is_some_and(is_listed)
}
