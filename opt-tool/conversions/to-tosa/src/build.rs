//! Makes single TOSA ops at the cursor. `ir` comes last, so that calls can nest.
//!
//! Nothing here checks its operands: the [driver](crate::driver) verifies all that a lowering has made.

use relit_ir::OpDef;
use relit_ir::tensor::{Tensor, shape};
pub use relit_rewrite::prelude::*;
pub use relit_tosa::{self as tosa, ConstShape, stored_type};

pub fn shape_of(x: Value, ir: &Ir) -> Option<&'static [i64]> {
    x.ty(ir).shape()
}

pub fn element_of(x: Value, ir: &Ir) -> Type {
    x.ty(ir).element()
}

/// An axis of `x` that counts from the end if it is negative.
pub fn axis_of(x: Value, axis: i64, ir: &Ir) -> Option<usize> {
    shape::axis(axis, x.ty(ir).rank()?)
}

/// The elements of a constant, if they are small enough for sums and products of a few not to overflow.
pub fn sizes_in(x: Value, ir: &Ir) -> Option<Vec<i64>> {
    x.ints(ir).filter(|sizes| sizes.iter().all(|&size| i32::try_from(size).is_ok()))
}

/// A constant of these stored numbers.
pub fn constant(numbers: &Tensor, element: Type, ir: &mut Ir) -> Option<Value> {
    let (stored, ty) = (stored_type(element), Type::tensor(numbers.shape(), element));
    let dense = Dense::from_tensor(numbers.cast(stored.as_element()?)?, ty.with_element(stored))?;
    Some(tosa::Const::new().values(dense).result(ty).value(ir))
}

pub fn integers(shape: &[i64], element: Type, values: impl IntoIterator<Item = i64>, ir: &mut Ir) -> Value {
    let dense = Dense::from_i64s(Type::tensor(shape, stored_type(element)), values);
    tosa::Const::new().values(dense).result(Type::tensor(shape, element)).value(ir)
}

pub fn floats(shape: &[i64], element: Type, values: impl IntoIterator<Item = f64>, ir: &mut Ir) -> Value {
    tosa::Const::make(ir, Dense::from_f64s(Type::tensor(shape, element), values))
}

/// A constant of a static shape that stores this number everywhere.
pub fn filled(shape: &[i64], element: Type, number: f64, ir: &mut Ir) -> Value {
    match stored_type(element).is_integer() {
        true => integers(shape, element, [number as i64], ir),
        false => tosa::Const::splat(ir, Type::tensor(shape, element), number),
    }
}

/// A number with the rank and the elements of `like`.
pub fn scalar(like: Value, number: f64, ir: &mut Ir) -> Value {
    filled(&vec![1; like.ty(ir).rank().unwrap_or(0)], element_of(like, ir), number, ir)
}

/// The operand that tells an op the zero point of `x`.
pub fn zero_point(x: Value, number: i64, ir: &mut Ir) -> Value {
    filled(&[1], stored_type(x.ty(ir)), number as f64, ir)
}

// Moving elements

/// One size may be dynamic.
pub fn reshape(x: Value, shape: &[i64], ir: &mut Ir) -> Value {
    if shape_of(x, ir) == Some(shape) {
        return x;
    }
    tosa::Reshape::new(x, ConstShape::make(ir, shape)).value(ir)
}

/// Adds leading axes of size 1.
pub fn with_rank(x: Value, rank: usize, ir: &mut Ir) -> Value {
    match shape_of(x, ir) {
        Some(shape) if shape.len() < rank => reshape(x, &[&vec![1; rank - shape.len()], shape].concat(), ir),
        _ => x,
    }
}

pub fn transpose(x: Value, order: &[i64], ir: &mut Ir) -> Value {
    if relit_ir::tensor::permutation::is_identity(order) { x } else { tosa::Transpose::new(x).perms(order).value(ir) }
}

/// A dynamic size takes the rest of its axis.
pub fn slice(x: Value, starts: &[i64], sizes: &[i64], ir: &mut Ir) -> Value {
    if shape_of(x, ir) == Some(sizes) && starts.iter().all(|&start| start == 0) {
        return x;
    }
    tosa::Slice::new(x, ConstShape::make(ir, starts), ConstShape::make(ir, sizes)).value(ir)
}

/// `None` if the slice is known not to lie within the axis.
pub fn slice_along(x: Value, axis: usize, start: i64, size: i64, ir: &mut Ir) -> Option<Value> {
    let mut sizes = shape_of(x, ir)?.to_vec();
    let (mut starts, whole) = (vec![0; sizes.len()], *sizes.get(axis)?);
    require(start >= 0 && size > 0 && (whole == DYNAMIC || size <= whole - start))?;
    (starts[axis], sizes[axis]) = (start, size);
    Some(slice(x, &starts, &sizes, ir))
}

pub fn concat(parts: &[Value], axis: usize, ir: &mut Ir) -> Value {
    if let &[only] = parts { only } else { tosa::Concat::new(parts).axis(axis as i64).value(ir) }
}

pub fn reverse(x: Value, axis: usize, ir: &mut Ir) -> Value {
    tosa::Reverse::new(x).axis(axis as i64).value(ir)
}

pub fn tile(x: Value, multiples: &[i64], ir: &mut Ir) -> Value {
    if multiples.is_empty() { x } else { tosa::Tile::new(x, ConstShape::make(ir, multiples)).value(ir) }
}

// Arithmetic

/// A tensor, or a number that takes the rank and the elements of the other operand.
#[derive(Clone, Copy)]
pub enum Operand {
    Tensor(Value),
    Number(f64),
}

impl From<Value> for Operand {
    fn from(value: Value) -> Operand {
        Operand::Tensor(value)
    }
}

impl From<f64> for Operand {
    fn from(number: f64) -> Operand {
        Operand::Number(number)
    }
}

/// Two operands as tensors of one rank, which is how TOSA broadcasts.
pub fn aligned(a: Operand, b: Operand, ir: &mut Ir) -> [Value; 2] {
    match (a, b) {
        (Operand::Tensor(a), Operand::Tensor(b)) => {
            let rank = a.ty(ir).rank().max(b.ty(ir).rank()).unwrap_or(0);
            [with_rank(a, rank, ir), with_rank(b, rank, ir)]
        }
        (Operand::Tensor(a), Operand::Number(b)) => [a, scalar(a, b, ir)],
        (Operand::Number(a), Operand::Tensor(b)) => [scalar(b, a, ir), b],
        _ => unreachable!("one operand is a tensor"),
    }
}

pub fn unary(def: &'static OpDef, x: Value, ir: &mut Ir) -> Value {
    NewOp::new(def).operand(x).value(ir)
}

/// Any op of two operands that needs no attribute.
pub fn binary(def: &'static OpDef, a: impl Into<Operand>, b: impl Into<Operand>, ir: &mut Ir) -> Value {
    let is_comparison = [tosa::Equal::DEF, tosa::Greater::DEF, tosa::GreaterEqual::DEF].contains(&def);
    NewOp::new(def)
        .operands(aligned(a.into(), b.into(), ir))
        .given(is_comparison.then(Type::i1), Build::element)
        .value(ir)
}

macro_rules! shorthands {
    (unary: $($unary:ident $Unary:ident),*; binary: $($binary:ident $Binary:ident),*) => {
        $(pub fn $unary(x: Value, ir: &mut Ir) -> Value {
            unary(tosa::$Unary::DEF, x, ir)
        })*
        $(pub fn $binary(a: impl Into<Operand>, b: impl Into<Operand>, ir: &mut Ir) -> Value {
            binary(tosa::$Binary::DEF, a.into(), b.into(), ir)
        })*
    };
}

shorthands! {
    unary: abs Abs, ceil Ceil, cos Cos, erf Erf, exp Exp, floor Floor, leading_zeros Clz, log Log, not LogicalNot,
        reciprocal Reciprocal, rsqrt Rsqrt, sigmoid Sigmoid, sin Sin, tanh Tanh;
    binary: add Add, and LogicalAnd, equal Equal, greater Greater, greater_equal GreaterEqual, maximum Maximum,
        minimum Minimum, or LogicalOr, pow Pow, shift_left LogicalLeftShift, sub Sub, xor BitwiseXor
}

pub fn mul(a: impl Into<Operand>, b: impl Into<Operand>, ir: &mut Ir) -> Value {
    mul_shifted(a.into(), b.into(), 0, ir)
}

/// `a * b >> shift`, rounded.
pub fn mul_shifted(a: Operand, b: Operand, shift: i64, ir: &mut Ir) -> Value {
    let [a, b] = aligned(a, b, ir);
    tosa::Mul::new(a, b, integers(&[1], Type::int(8), [shift], ir)).value(ir)
}

pub fn shift_right(x: Value, amount: impl Into<Operand>, rounds: bool, ir: &mut Ir) -> Value {
    let [x, amount] = aligned(x.into(), amount.into(), ir);
    tosa::ArithmeticRightShift::new(x, amount).round(rounds).value(ir)
}

pub fn negate(x: Value, ir: &mut Ir) -> Value {
    let zero = zero_point(x, 0, ir);
    tosa::Negate::new(x, zero, zero).value(ir)
}

pub fn select(condition: Value, on_true: impl Into<Operand>, on_false: impl Into<Operand>, ir: &mut Ir) -> Value {
    let [on_true, on_false] = aligned(on_true.into(), on_false.into(), ir);
    let rank = condition.ty(ir).rank().max(on_true.ty(ir).rank()).unwrap_or(0);
    let [condition, on_true, on_false] = [condition, on_true, on_false].map(|it| with_rank(it, rank, ir));
    tosa::Select::new(condition, on_true, on_false).element(element_of(on_true, ir)).value(ir)
}

/// Holds the stored numbers between two bounds, which must fit their type.
pub fn clamp(x: Value, bounds: [f64; 2], ir: &mut Ir) -> Value {
    let stored = stored_type(x.ty(ir));
    let [low, high] = bounds.map(|bound| match stored.as_float() {
        Some(format) => Attr::float(relit_ir::Float::from_f64(format, bound)),
        None => Attr::int(stored, bound as i64),
    });
    tosa::Clamp::new(x).min_val(low).max_val(high).value(ir)
}

/// Converts the stored numbers. A float rounds to the nearest integer and saturates, and an integer wraps.
pub fn cast(x: Value, element: Type, ir: &mut Ir) -> Value {
    if element_of(x, ir) == element { x } else { tosa::Cast::new(x).element(element).value(ir) }
}

/// Reduces along one axis, which stays.
pub fn reduce_along(def: &'static OpDef, x: Value, axis: usize, ir: &mut Ir) -> Value {
    NewOp::new(def).operand(x).attr("axis", Attr::i32(axis as i64)).value(ir)
}
