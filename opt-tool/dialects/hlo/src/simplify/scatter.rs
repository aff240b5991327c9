//! Scatter.

use relit_eval::{Datum, Limits, Machine, datum_of};
use relit_numerics::Indexing;

use super::*;
use crate::mhlo::Scatter;

/// Enough to run a body of several ops for each element that may be folded.
const STEPS: u64 = 16 * MAX_FOLDED_ELEMENTS as u64;

/// Folds a scatter of constants into one input, if every update lands inside it.
pub fn evaluate(op: Scatter, constants: Constants, ir: &mut Ir) -> Fold {
    let &[input, indices, updates] = constants else { return None };
    let (input, indices, updates) = (tensor_of(input)?, tensor_of(indices)?, tensor_of(updates)?);
    require(input.len().max(updates.len()) <= MAX_FOLDED_ELEMENTS as usize)?;
    let mut body = op.update_computation(ir).ops(ir);
    require(op.result_type(ir).element().as_element().is_some() && body.all(|inner| inner.is_effect_free(ir)))?;
    let targets = Indexing::from(op.scatter_dimension_numbers(ir)).targets(input.shape(), &indices, updates.shape())?;
    require(targets.all(|target| target.to_i64() >= Some(0)))?;

    let mut machine = Machine::new(ir, Limits { steps: STEPS, ..Limits::default() });
    for value in op.captures(ir) {
        machine.bind(value, datum_of(value.constant(ir)?)?).ok()?;
    }
    let result = machine.run_op(*op, [input, indices, updates].map(Datum::from).into()).ok()?.pop()?;
    computed(op, ir, || result.into_tensor().ok())
}

/// A scatter without indices, whose one update covers the whole input, is a map over both.
pub fn full_replacement(op: Scatter, ir: &mut Ir) -> Rewrite {
    let &[input, indices, updates] = op.operands(ir) else { return None };
    require(input.ty(ir) == updates.ty(ir) && input.ty(ir) == op.result_type(ir) && dims_of(indices, ir) == [0])?;
    require(op.update_computation(ir).args(ir).iter().all(|arg| arg.ty(ir) == input.ty(ir).with_shape(&[])))?;
    let axes: Vec<_> = (0..dims(input.ty(ir)).len() as i64).collect();
    let body = ir.take_region(op.update_computation(ir));
    mhlo::Map::new([input, updates]).dimensions(&axes).regions([body]).replace(op, ir)
}
