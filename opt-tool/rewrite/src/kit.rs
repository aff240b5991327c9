//! Constants, reshapes and transposes, written once for all dialects. Everything is made at the cursor.

use relit_ir::tensor::{Tensor, permutation};
use relit_ir::{Build, Dense, Ir, NewOp, Type, Value};

/// A dialect's op for constant tensors: `tf::Const::i64s(ir, &[2, 3])`.
pub trait ConstantOp {
    fn make(ir: &mut Ir, value: Dense) -> Value;

    /// A list of integers of the type `element`.
    fn vector(ir: &mut Ir, element: Type, values: &[i64]) -> Value {
        Self::make(ir, Dense::int_vector(element, values))
    }

    fn i64s(ir: &mut Ir, values: &[i64]) -> Value {
        Self::vector(ir, Type::i64(), values)
    }

    /// A list of `i32`, or of `i64` if one of `values` needs that.
    fn indices(ir: &mut Ir, values: &[i64]) -> Value {
        Self::make(ir, Dense::i32_vector(values).unwrap_or_else(|| Dense::int_vector(Type::i64(), values)))
    }

    /// A tensor that has `number` everywhere. `ty` must have a static shape, and numbers or bools as elements.
    fn splat(ir: &mut Ir, ty: Type, number: f64) -> Value {
        let dense = || Dense::from_tensor(Tensor::splat(ty.shape()?, &ty.element().as_element()?.of_f64(number))?, ty);
        Self::make(ir, dense().expect("the type is a static tensor of numbers"))
    }

    /// A [`ConstantOp::splat`] without dimensions.
    fn scalar(ir: &mut Ir, element: Type, number: f64) -> Value {
        Self::splat(ir, Type::tensor(&[], element), number)
    }
}

/// How a dialect of tensors says the things that all of them can: `tfl::Kit::reshape(ir, x, &[2, 3])`.
pub trait Vocabulary {
    type Const: ConstantOp;

    /// Makes the constants that a reshape needs, and describes the reshape but for its type.
    fn reshaping(ir: &mut Ir, input: Value, shape: &[i64]) -> NewOp;

    /// The same for a transpose.
    fn transposing(ir: &mut Ir, input: Value, order: &[i64]) -> NewOp;

    /// One size of `shape` may be dynamic, except in HLO.
    fn reshape(ir: &mut Ir, input: Value, shape: &[i64]) -> Value {
        let ty = input.ty(ir).with_shape(shape);
        Self::reshaping(ir, input, shape).result(ty).value(ir)
    }

    fn transpose(ir: &mut Ir, input: Value, order: &[i64]) -> Value {
        let ty = transposed_type(input.ty(ir), order);
        Self::transposing(ir, input, order).result(ty).value(ir)
    }
}

/// `ty` with its dimensions in this order. Without a rank it stays as it is.
pub fn transposed_type(ty: Type, order: &[i64]) -> Type {
    ty.shape().map_or(ty, |shape| ty.with_shape(&permutation::pick(shape, order)))
}
