//! Brings a converted model into the form that lifting looks for: a product with constant weights, one bias that is
//! broadcast from a vector, and then `maximum` or `clamp` with constants.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{
    Add, BroadcastInDim, Clamp, Constant, Divide, Maximum, Minimum, Multiply, Negate, Reshape, Rsqrt, Sqrt, Subtract,
    Transpose,
};
use relit_ir::tensor::{BinaryOp, Tensor, UnaryOp};
use relit_layers::WEIGHTS;
use relit_rewrite::prelude::*;

use super::model::channels;

pub static PASS: Pass = pass!("stablehlo-prepare-layers", "Fold what scales and shifts channels into layers", run);

patterns! {
    static PATTERNS = [
        evaluate [Add, Divide, Multiply, Negate, Reshape, Rsqrt, Sqrt, Subtract, Transpose],
        fold_into_layer [Add, Multiply, Subtract],
        bound_by_number,
        clamp_by_numbers,
        join_bounds,
    ];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Greedy { top_down: true, ..Greedy::default() }.run(ir, function, &PATTERNS).map(|_| ())
}

fn floats(value: Value, ir: &Ir) -> Option<Tensor<'static>> {
    value.dense(ir).filter(|values| values.element_type().is_f32())?.tensor()
}

fn constant(numbers: Tensor, ir: &mut Ir) -> Option<Value> {
    let ty = Type::tensor(numbers.shape(), Type::f32());
    Some(Constant::make(ir, Dense::from_tensor(numbers, ty)?))
}

/// Weights are computed now, however large they are.
fn evaluate(op: Op, ir: &mut Ir) -> Rewrite {
    let constants: Vec<_> = op.operands(ir).iter().map(|operand| operand.constant(ir)).collect();
    require(constants.iter().all(Option::is_some) && op.result_type(ir).element().is_f32())?;
    let numbers = relit_eval::fold(op, &constants, ir)?.pop()?;
    Constant::of(Dense::from_tensor(numbers, op.result_type(ir))?).replace(op, ir)
}

/// The numbers of a constant, perhaps broadcast, that varies only along `axis`. There is one for each index of that.
fn along(value: Value, axis: i64, ir: &Ir) -> Option<Tensor<'static>> {
    let count = value.ty(ir).dim(axis as usize).filter(|&count| count > 0)?;
    let (mut source, mut own) = (value, Some(axis as usize));
    while let Some(broadcast) = ir.producer::<BroadcastInDim>(source) {
        own = own.and_then(|axis| broadcast.broadcast_dimensions(ir).iter().position(|&to| to == axis as i64));
        source = broadcast.operand(ir);
    }
    let numbers = floats(source, ir)?;
    if let Some(number) = numbers.splat_value() {
        return Tensor::splat(&[count], &number);
    }
    require(numbers.len() as i64 == count && numbers.shape()[own?] == count)?;
    numbers.reshape(&[count])
}

/// `(product + bias) * factors` scales the weights and the bias, and `(product + bias) + shifts` shifts the bias.
fn fold_into_layer(op: Op, ir: &mut Ir) -> Rewrite {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    require(op.result_type(ir).has_static_shape())?;
    fold_step(op, lhs, rhs, ir).or_else(|| require(!op.is::<Subtract>(ir)).and_then(|_| fold_step(op, rhs, lhs, ir)))
}

fn fold_step(op: Op, input: Value, other: Value, ir: &mut Ir) -> Rewrite {
    let add = ir.producer::<Add>(input);
    let sums = add.map_or(input, |add| add.lhs(ir));
    let product = sums.defining_op(ir).filter(|_| input.has_one_use(ir) && sums.has_one_use(ir))?;
    let (weights_axis, axis) = channels(product, ir)?;
    let numbers = along(other, axis, ir)?;
    let bias = match add {
        Some(add) => Some(along(add.rhs(ir), axis, ir)?),
        None => None,
    };
    let bias = if op.is::<Multiply>(ir) {
        require(numbers.all(|factor| factor.to_f64().is_finite()))?;
        let weights = floats(product.operand(ir, WEIGHTS), ir)?;
        let shape: Vec<i64> =
            (0..weights.rank() as i64).map(|at| if at == weights_axis { numbers.len() as i64 } else { 1 }).collect();
        let scaled = weights.binary(BinaryOp::Mul, &numbers.borrowed().reshape(&shape)?)?;
        let bias = bias.and_then(|bias| bias.binary(BinaryOp::Mul, &numbers));
        let scaled = ir.at(Place::Before(product), |ir| constant(scaled, ir))?;
        ir.set_operand(product, WEIGHTS, scaled);
        bias
    } else {
        let is_vector = ir.producer::<BroadcastInDim>(other).is_some_and(|it| {
            it.broadcast_dimensions(ir) == [axis]
                && it.operand(ir).ty(ir).shape() == Some(numbers.shape())
                && it.operand(ir).constant(ir).is_some()
        });
        let is_done = op.is::<Add>(ir)
            && add.is_none()
            && op.operand(ir, 0) == input
            && (is_vector || other.constant(ir).is_some() && numbers.is_splat());
        require(!is_done)?;
        let shifts = if op.is::<Subtract>(ir) { numbers.unary(UnaryOp::Neg)? } else { numbers };
        Some(match bias {
            Some(bias) => bias.binary(BinaryOp::Add, &shifts)?,
            None => shifts,
        })
    };
    let Some(bias) = bias else { return ir.replace(op, [sums]) };
    let spread = BroadcastInDim::new(constant(bias, ir)?).broadcast_dimensions(&[axis]).result(sums.ty(ir)).value(ir);
    Add::new(sums, spread).replace(op, ir)
}

/// The one number of a constant, which is perhaps broadcast.
fn number(mut value: Value, ir: &Ir) -> Option<f64> {
    while let Some(broadcast) = ir.producer::<BroadcastInDim>(value) {
        value = broadcast.operand(ir);
    }
    Some(floats(value, ir)?.splat_value()?.to_f64())
}

/// `maximum` takes its bound last, and as a constant.
fn bound_by_number(op: Maximum, ir: &mut Ir) -> Rewrite {
    let (lhs, rhs, ty) = (op.lhs(ir), op.rhs(ir), op.result_type(ir));
    require(rhs.constant(ir).is_none() && ty.has_static_shape())?;
    let (input, bound) = number(rhs, ir).map(|bound| (lhs, bound)).or_else(|| Some((rhs, number(lhs, ir)?)))?;
    Maximum::new(input, Constant::splat(ir, ty, bound)).replace(op, ir)
}

fn clamp(op: Op, input: Value, bounds: [f64; 2], ir: &mut Ir) -> Rewrite {
    let [min, max] = bounds.map(|bound| Constant::scalar(ir, Type::f32(), bound));
    Clamp::new(min, input, max).replace(op, ir)
}

fn clamp_by_numbers(op: Clamp, ir: &mut Ir) -> Rewrite {
    require(op.min(ir).constant(ir).is_none() || op.max(ir).constant(ir).is_none())?;
    clamp(*op, op.operand(ir), [number(op.min(ir), ir)?, number(op.max(ir), ir)?], ir)
}

/// `minimum(maximum(x, a), b)` is `clamp(a, x, b)`.
fn join_bounds(op: Minimum, ir: &mut Ir) -> Rewrite {
    let (inner, max) = [(op.lhs(ir), op.rhs(ir)), (op.rhs(ir), op.lhs(ir))]
        .into_iter()
        .find_map(|(input, bound)| Some((ir.producer::<Maximum>(input)?, number(bound, ir)?)))?;
    clamp(*op, inner.lhs(ir), [number(inner.rhs(ir), ir)?, max], ir)
}
