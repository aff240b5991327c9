//! Arithmetic identities.

use relit_ir::absorbs_broadcast;

use super::*;

/// `-x + y` and `y + -x` are `y - x`.
pub fn negated_term(op: AddV2, ir: &mut Ir) -> Rewrite {
    let (x, y) = (op.x(ir), op.y(ir));
    let (negation, other) = [(x, y), (y, x)].into_iter().find_map(|(a, b)| Some((ir.producer::<Neg>(a)?, b)))?;
    heir::<Sub>(op, ir, [other, negation.x(ir)]).replace(op, ir)
}

/// `x - -y` is `x + y`.
pub fn negated_subtrahend(op: Sub, ir: &mut Ir) -> Rewrite {
    let negation = ir.producer::<Neg>(op.y(ir))?;
    heir::<AddV2>(op, ir, [op.x(ir), negation.x(ir)]).replace(op, ir)
}

/// `x / sqrt(y)` is `x * rsqrt(y)`.
pub fn root_divisor(op: Op, ir: &mut Ir) -> Rewrite {
    let (x, root) = (op.operand(ir, 0), ir.producer::<Sqrt>(op.operand(ir, 1))?);
    require(
        !op.is::<TruncateDiv>(ir)
            || upstream_fault!(
                ir,
                "truncate-div-by-root",
                "tf.TruncateDiv by a square root becomes a product, which is not truncated"
            ),
    )?;
    let factor = heir::<Rsqrt>(op, ir, [root.x(ir)]).value(ir);
    if op.is::<Xdivy>(ir) {
        return heir::<MulNoNan>(op, ir, [factor, x]).replace(op, ir);
    }
    heir::<Mul>(op, ir, [x, factor]).replace(op, ir)
}

/// Dividing by a constant of `f32` is multiplying by its reciprocal, unless that overflows or is subnormal.
pub fn constant_divisor(op: RealDiv, ir: &mut Ir) -> Rewrite {
    let divisor = ir.producer::<Const>(op.y(ir))?.value(ir).as_dense().filter(|dense| dense.element_type().is_f32())?;
    let is_invertible = |value: f32| value == 0.0 || !value.is_finite() || value.recip().is_normal();
    require(divisor.tensor()?.all(|value| is_invertible(value.to_f64() as f32)))?;
    let divisor = constant(ir, divisor);
    let factor = heir::<Reciprocal>(op, ir, [divisor]).value(ir);
    heir::<Mul>(op, ir, [op.x(ir), factor]).replace(op, ir)
}

/// An op that yields zero where `y` is zero is the `Plain` op if `y` never is, and is `y` if `y` always is.
pub fn known_zeros<Plain: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    let y = op.operand(ir, 1);
    let values = ir.producer::<Const>(y)?.value(ir).as_dense()?.tensor()?;
    if values.all(|value| !value.is_zero()) {
        return heir::<Plain>(op, ir, op.operands(ir)).replace(op, ir);
    }
    require(values.all(|value| value.is_zero()))?;
    let zeros = if y.ty(ir) == op.result_type(ir) && y.ty(ir).has_static_shape() {
        y
    } else {
        constant(ir, splat(op.result_type(ir), 0)?)
    };
    ir.replace(op, [zeros])
}

/// A ranked result shows that the operands broadcast, unless it is the scalar that says that they do not.
pub fn shapes_that_broadcast(op: Op, ir: &mut Ir) -> Rewrite {
    let is_scalar = |ty: Type| ty.rank() == Some(0);
    let broadcasts = op.result_type(ir).rank()? > 0 || op.operand_types(ir).into_iter().all(is_scalar);
    require(broadcasts && op.read(ir, "incompatible_shape_error") == Some(false))?;
    relit_ir::verify::traits::results_broadcastable_shape(op, ir).ok()?;
    heir_of_kind(op.def(ir), op, ir, op.operands(ir)).attr("incompatible_shape_error", true).replace(op, ir)
}

/// `log(softmax(x))` is `log_softmax(x)`, but for where the softmax underflows.
pub fn log_of_softmax(op: Log, ir: &mut Ir) -> Rewrite {
    let softmax = ir.producer::<Softmax>(op.x(ir))?;
    require(upstream_fault!(
        ir,
        "log-of-softmax",
        "log(softmax(x)) becomes log_softmax(x), which is finite where that is -inf"
    ))?;
    heir::<LogSoftmax>(op, ir, [softmax.logits(ir)]).replace(op, ir)
}

/// `log(x + 1)` is `log1p(x)`, for a scalar 1 of `f32`.
pub fn log_of_successor(op: Log, ir: &mut Ir) -> Rewrite {
    let sum = ir.producer::<AddV2>(op.x(ir))?;
    let term = ir.producer::<Const>(sum.y(ir))?.value(ir);
    require(term.ty() == Some(Type::tensor(&[], Type::f32())) && is_splat_of(Some(term), 1.0))?;
    heir::<Log1p>(op, ir, [sum.x(ir)]).replace(op, ir)
}

/// `!(x < y)` is `x >= y`, and so on. Only equality has an opposite where there are NaNs.
pub fn negated_comparison(op: LogicalNot, ir: &mut Ir) -> Rewrite {
    let test = op.x(ir).defining_op(ir)?;
    let pairs = [(Equal::DEF, NotEqual::DEF), (Less::DEF, GreaterEqual::DEF), (Greater::DEF, LessEqual::DEF)];
    let (_, opposite) = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(def, _)| *def == test.def(ir))?;
    let is_ordering = ![Equal::DEF, NotEqual::DEF].contains(&opposite);
    require(
        !is_ordering
            || test.operand(ir, 0).ty(ir).element().is_integer()
            || upstream_fault!(ir, "negated-comparison", "not(a < b) of floats becomes a >= b, which differs for NaN"),
    )?;
    heir_of_kind(opposite, op, ir, test.operands(ir)).attrs(attrs_with_defaults(test, ir)).replace(op, ir)
}

/// The first operand, if the second is a splat of `bound` that does not make the result larger.
fn bounded_by(op: Op, ir: &Ir, bound: f64) -> Option<Value> {
    let (x, limit) = (op.operand(ir, 0), op.operand(ir, 1).constant(ir)?);
    (is_splat_of(Some(limit), bound) && absorbs_broadcast(x.ty(ir), limit.ty()?)).then_some(x)
}

/// GPUs have no `tf.Relu` for `i32`.
fn has_relu_kernel(op: Op, ir: &Ir) -> bool {
    !(op.result_type(ir).element().is_int(32) && op.read(ir, DEVICE).is_some_and(|device: &str| device.contains("GPU")))
}

/// `max(x, 0)` is `relu(x)`.
pub fn maximum_with_zero(op: Op, ir: &mut Ir) -> Rewrite {
    let x = bounded_by(op, ir, 0.0).filter(|_| has_relu_kernel(op, ir))?;
    heir::<Relu>(op, ir, [x]).replace(op, ir)
}

/// `relu(min(x, 6))` is `relu6(x)`.
pub fn capped_relu(op: Relu, ir: &mut Ir) -> Rewrite {
    let x = bounded_by(*ir.producer::<Minimum>(op.features(ir))?, ir, 6.0)?;
    heir::<Relu6>(op, ir, [x]).replace(op, ir)
}

/// `square(x - y)` is `squared_difference(x, y)`, for real numbers: that op multiplies by the conjugate.
pub fn squared_difference(op: Square, ir: &mut Ir) -> Rewrite {
    let difference = ir.producer::<Sub>(op.x(ir))?;
    require(op.result_type(ir).element().as_complex().is_none())?;
    require((SquaredDifference::DEF.results[0].constraint.accepts)(op.result_type(ir)))?;
    heir::<SquaredDifference>(op, ir, difference.operands(ir)).replace(op, ir)
}

/// A scalar is true unless it is zero or the empty string, and any other tensor is true unless it is empty.
pub fn truth_of_ranked(op: ToBool, ir: &mut Ir) -> Rewrite {
    let (input, ty) = (op.input(ir), op.input(ir).ty(ir));
    let shape = ty.shape()?;
    if !shape.is_empty() {
        return (shape.contains(&0) || ty.has_static_shape())
            .then(|| Const::of(!shape.contains(&0)).replace(op, ir))?;
    }
    if ty == op.result_type(ir) {
        return ir.replace(op, [input]);
    }
    let zero = if tf_type::is_string(ty) { Attr::string("") } else { splat(ty, 0)?.attr() };
    let zero = constant(ir, zero);
    heir::<NotEqual>(op, ir, [input, zero]).attr("incompatible_shape_error", false).replace(op, ir)
}
