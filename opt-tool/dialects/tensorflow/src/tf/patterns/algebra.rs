//! Arithmetic identities.

use relit_ir::absorbs_broadcast;

use super::*;

relit_ir::include_rules!("tf/patterns/algebra");

/// Whether a quotient is a product with the reciprocal.
fn may_become_product(quotient: Op, ir: &Ir) -> bool {
    !quotient.is::<TruncateDiv>(ir)
        || upstream_fault!(
            ir,
            "truncate-div-by-root",
            "tf.TruncateDiv by a square root becomes a product, which is not truncated"
        )
}

/// A divisor of `f32`, unless its reciprocal overflows or is subnormal.
fn invertible(divisor: Attr) -> Option<Dense> {
    let divisor = divisor.as_dense().filter(|dense| dense.element_type().is_f32())?;
    let is_invertible = |value: f32| value == 0.0 || !value.is_finite() || value.recip().is_normal();
    divisor.tensor()?.all(|value| is_invertible(value.to_f64() as f32)).then_some(divisor)
}

/// An op that yields zero where `y` is zero is the `Plain` op if `y` never is, and is `y` if `y` always is.
pub fn known_zeros<Plain: OpKind>(op: Op, ir: &mut Ir) -> Rewrite {
    let &[_, y] = op.operands(ir) else { return None };
    let values = ir.producer::<Const>(y)?.value(ir).as_dense()?.tensor()?;
    if values.all(|value| !value.is_zero()) {
        return NewOp::new(Plain::DEF).operands(op.operands(ir)).heir_of(op, ir).replace(op, ir);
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
pub fn shapes_that_broadcast(op: Equality, ir: &mut Ir) -> Rewrite {
    let is_scalar = |ty: Type| ty.rank() == Some(0);
    let broadcasts = op.result_type(ir).rank()? > 0 || op.operand_types(ir).into_iter().all(is_scalar);
    require(broadcasts && !op.incompatible_shape_error(ir))?;
    relit_ir::verify::traits::results_broadcastable_shape(*op, ir).ok()?;
    let strict = NewOp::new(op.def(ir)).operands(op.operands(ir)).attr("incompatible_shape_error", true);
    strict.heir_of(op, ir).replace(op, ir)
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
    NewOp::new(opposite).operands(test.operands(ir)).heir_of(op, ir).inherit_with_defaults(test, ir).replace(op, ir)
}

/// Whether broadcasting with the constant `limit` leaves `x` as large as it is.
fn absorbs(x: Value, limit: Value, ir: &Ir) -> bool {
    limit.constant(ir).and_then(Attr::ty).is_some_and(|limit| absorbs_broadcast(x.ty(ir), limit))
}

/// GPUs have no `tf.Relu` for `i32`.
fn has_relu_kernel(op: Maximum, ir: &Ir) -> bool {
    !(op.result_type(ir).element().is_int(32) && op.read(ir, DEVICE).is_some_and(|device: &str| device.contains("GPU")))
}

/// A scalar is true unless it is zero or the empty string, and any other tensor is true unless it is empty.
pub fn truth_of_ranked(op: ToBool, ir: &mut Ir) -> Rewrite {
    let (input, ty) = (op.input(ir), op.input(ir).ty(ir));
    let shape = ty.shape()?;
    if !shape.is_empty() {
        require(shape.contains(&0) || ty.has_static_shape())?;
        return Const::of(!shape.contains(&0)).replace(op, ir);
    }
    if ty == op.result_type(ir) {
        return ir.replace(op, [input]);
    }
    let zero = if tf_type::is_string(ty) { Attr::string("") } else { splat(ty, 0)?.attr() };
    NotEqual::new(input, constant(ir, zero)).heir_of(op, ir).incompatible_shape_error(false).replace(op, ir)
}
