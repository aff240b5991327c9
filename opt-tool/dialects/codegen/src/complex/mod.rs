//! The `complex` dialect: arithmetic on single complex numbers.

use relit_core_dialects::arith::{self, FAST_MATH_ENUM, FastMath};
use relit_eval::{Operands, OrFault};
use relit_ir::tensor::{BinaryOp, Predicate, Scalar, Tensor, UnaryOp};
use relit_numerics::BinaryFunction;
use relit_rewrite::prelude::*;

relit_ir::include_ops!("complex");

type Computed = relit_eval::Result<Tensor<'static>>;

const NUMBERS: &str = "numbers of this type";

fn part_type(complex: Type) -> Type {
    complex.as_complex().unwrap_or(complex)
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    match value.as_array() {
        Some(_) => ty.as_complex().map(|_| Constant::new().with_value(value).result(ty).value(ir)),
        None => arith::Constant::can_hold(value, ty).then(|| arith::Constant::of(value).value(ir)),
    }
}

fn verify_constant(op: Constant, ir: &Ir) -> Verdict {
    let &[real, imaginary] = op.value(ir) else {
        return Err(op.error(ir, "requires 'value' to be a complex constant, represented as array of two values"));
    };
    let number_type = |part: Attr| part.ty().filter(|_| part.as_float().is_some() || part.as_int().is_some());
    let (Some(real), Some(imaginary)) = (number_type(real), number_type(imaginary)) else {
        return Err(op.error(ir, "requires attribute's elements to be float or integer attributes"));
    };
    let wanted = part_type(op.result_type(ir));
    ensure!(
        op,
        ir,
        real == wanted && imaginary == wanted,
        "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's return \
         type ('{wanted}')"
    );
    Ok(())
}

fn constant(op: Constant, ir: &Ir, _: &Operands) -> relit_eval::Result<Scalar> {
    let part = |at: usize| relit_eval::datum_of(op.value(ir)[at]).valid()?.scalar();
    Ok(Scalar::complex(part(0)?, part(1)?))
}

fn unary(op: Neg, ir: &Ir, args: &Operands, function: UnaryOp) -> Computed {
    args.tensor(op.complex(ir))?.unary(function).or_unsupported(NUMBERS)
}

fn binary(op: Add, ir: &Ir, args: &Operands, function: BinaryOp) -> Computed {
    args.tensor(op.lhs(ir))?.binary(function, args.tensor(op.rhs(ir))?).or_unsupported(NUMBERS)
}

fn elementary(op: Neg, ir: &Ir, args: &Operands, function: relit_numerics::Function) -> Computed {
    function.apply(args.tensor(op.complex(ir))?).or_unsupported(NUMBERS)
}

fn binary_function(op: Add, ir: &Ir, args: &Operands, function: BinaryFunction) -> Computed {
    function.apply(args.tensor(op.lhs(ir))?, args.tensor(op.rhs(ir))?).or_unsupported(NUMBERS)
}

fn compare(op: Equal, ir: &Ir, args: &Operands, direction: Predicate) -> relit_eval::Result<bool> {
    direction.apply(&args.scalar(op.lhs(ir))?, &args.scalar(op.rhs(ir))?).valid()
}
