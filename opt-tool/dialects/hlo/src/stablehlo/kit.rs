//! This dialect's words for constants, reshapes, transposes and arithmetic.

use relit_rewrite::formula::{Algebra, Operator};
use relit_rewrite::prelude::*;

use super::*;
use crate::broadcast;

/// The [`Vocabulary`] of `stablehlo`.
pub struct Kit;

impl ConstantOp for Constant {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Constant::of(value).value(ir)
    }
}

impl Vocabulary for Kit {
    type Const = Constant;

    fn reshaping(_: &mut Ir, input: Value, _: &[i64]) -> NewOp {
        Reshape::new(input).untyped()
    }

    fn transposing(_: &mut Ir, input: Value, order: &[i64]) -> NewOp {
        Transpose::new(input).permutation(order).untyped()
    }
}

/// Of all shapes, only one without dimensions broadcasts.
impl Algebra for Kit {
    fn binary(ir: &mut Ir, operator: Operator, x: Value, y: Value) -> Value {
        let (x, y) = match (x.ty(ir).rank(), y.ty(ir).rank()) {
            (Some(0), Some(1..)) => (broadcast::scalar_like(ir, x, y), y),
            (Some(1..), Some(0)) => (x, broadcast::scalar_like(ir, y, x)),
            _ => (x, y),
        };
        match operator {
            Operator::Add => Add::new(x, y).value(ir),
            Operator::Sub => Subtract::new(x, y).value(ir),
            Operator::Mul => Multiply::new(x, y).value(ir),
            Operator::Div => Divide::new(x, y).value(ir),
            Operator::BitAnd => And::new(x, y).value(ir),
            Operator::BitOr => Or::new(x, y).value(ir),
            Operator::Equal => Compare::new(x, y).comparison_direction(ComparisonDirection::Eq).value(ir),
        }
    }

    fn negate(ir: &mut Ir, x: Value) -> Value {
        Negate::new(x).value(ir)
    }

    fn select(ir: &mut Ir, condition: Value, then: Value, otherwise: Value) -> Value {
        Select::new(condition, then, otherwise).value(ir)
    }

    fn cast(ir: &mut Ir, x: Value, ty: Type) -> Value {
        Convert::new(x).result(ty).value(ir)
    }
}
