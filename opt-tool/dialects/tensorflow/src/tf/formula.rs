//! [Formulas](relit_rewrite::formula) of this dialect's ops.

pub use relit_rewrite::formula::values;
use relit_rewrite::formula::{self, Algebra, Operator};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

use super::*;

pub type Site<'a, V = Op> = formula::Site<'a, Kit, V>;
pub type Term<'a> = formula::Term<'a, Kit>;

impl Algebra for Kit {
    fn binary(ir: &mut Ir, operator: Operator, x: Value, y: Value) -> Value {
        match operator {
            Operator::Add => AddV2::new(x, y).value(ir),
            Operator::Sub => Sub::new(x, y).value(ir),
            Operator::Mul => Mul::new(x, y).value(ir),
            Operator::Div => Div::new(x, y).value(ir),
            Operator::BitAnd => LogicalAnd::new(x, y).value(ir),
            Operator::BitOr => LogicalOr::new(x, y).value(ir),
            Operator::Equal => Equal::new(x, y).incompatible_shape_error(true).value(ir),
        }
    }

    fn negate(ir: &mut Ir, x: Value) -> Value {
        Neg::new(x).result(x.ty(ir)).value(ir)
    }

    fn select(ir: &mut Ir, condition: Value, then: Value, otherwise: Value) -> Value {
        SelectV2::new(condition, then, otherwise).value(ir)
    }

    fn cast(ir: &mut Ir, x: Value, ty: Type) -> Value {
        cast(ir, x, ty)
    }
}

/// Joins tensors along `axis`.
pub fn concat<'a>(parts: &[Term], axis: Term<'a>, ty: Type) -> Term<'a> {
    axis.site().make(ConcatV2::new(values(parts), *axis).result(ty))
}

/// Stacks some tensors along a new first dimension. Each has the shape `part`.
pub fn stack<'a>(parts: &[Term<'a>], part: &[i64]) -> Term<'a> {
    let ty = parts[0].like(&[&[parts.len() as i64], part].concat());
    parts[0].site().make(Pack::new(values(parts)).axis(0).result(ty))
}

/// The steps that only this dialect has.
pub trait Steps: Sized {
    fn clip(self, min: Self, max: Self) -> Self;

    /// Its `tf.Shape`, as a vector of `element`.
    fn sizes(self, element: Type) -> Self;

    /// Reshapes to `sizes`, of which `shape` is what is known.
    fn reshape_by(self, sizes: Self, shape: &[i64]) -> Self;

    /// Transposes by `order`, of which `constant` makes the operand.
    fn transpose_by(self, order: &[i64], constant: impl FnOnce(&[i64]) -> Self) -> Self;

    /// Cuts the first dimension, which has the size `count`, into pieces of size 1.
    fn split(self, count: usize, piece: &[i64]) -> Vec<Self>;

    /// The `count` slices along `axis`, each without that dimension.
    fn unpack(self, axis: i64, count: usize, piece: &[i64]) -> Vec<Self>;

    fn sum(self, axes: Self, keep_dims: bool, shape: Option<&[i64]>) -> Self;
}

impl Steps for Term<'_> {
    fn clip(self, min: Self, max: Self) -> Self {
        self.unary(|x| ClipByValue::new(x, *min, *max))
    }

    fn sizes(self, element: Type) -> Self {
        let rank = self.ty().rank().map_or(DYNAMIC, |rank| rank as i64);
        self.site().make(Shape::new(*self).result(Type::tensor(&[rank], element)))
    }

    fn reshape_by(self, sizes: Self, shape: &[i64]) -> Self {
        self.site().make(Reshape::new(*self, *sizes).result(self.like(shape)))
    }

    fn transpose_by(self, order: &[i64], constant: impl FnOnce(&[i64]) -> Self) -> Self {
        let ty = transposed_type(Type::tensor_of(self.shape(), self.element()), order);
        self.site().make(Transpose::new(*self, *constant(order)).result(ty))
    }

    fn split(self, count: usize, piece: &[i64]) -> Vec<Self> {
        let axis = self.site().int(Type::i32(), 0);
        self.site().make_all(Split::new(*axis, *self).results(vec![self.like(piece); count]))
    }

    fn unpack(self, axis: i64, count: usize, piece: &[i64]) -> Vec<Self> {
        self.site().make_all(Unpack::new(*self).axis(axis).results(vec![self.like(piece); count]))
    }

    fn sum(self, axes: Self, keep_dims: bool, shape: Option<&[i64]>) -> Self {
        self.site().make(Sum::new(*self, *axes).keep_dims(keep_dims).result(Type::tensor_of(shape, self.element())))
    }
}
