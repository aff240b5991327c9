//! A product is one of stacks of matrices, between transposes and reshapes.

use relit_hlo::{DotDimensions, mhlo};
use relit_ir::tensor::permutation::pick;
use relit_ir::tensor::shape::product;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{convert, finish, int, make, reshape, transpose};
use crate::matchers::values::dims;

/// `dot` sums over the last axis of one side and the first of the other.
pub fn dot(op: mhlo::Dot, ir: &mut Ir) -> Rewrite {
    let axes = DotDimensions {
        lhs_contracting_dimensions: vec![dims(op.lhs(ir), ir).len() as i64 - 1],
        rhs_contracting_dimensions: vec![0],
        ..Default::default()
    };
    mhlo::DotGeneral::new(op.lhs(ir), op.rhs(ir)).dot_dimension_numbers(&axes).replace(op, ir)
}

/// An operand, and what each of its axes is for.
struct Factor {
    value: Value,
    batch: Vec<i64>,
    free: Vec<i64>,
    summed: Vec<i64>,
    is_left: bool,
}

impl Factor {
    /// The axes that become the rows of a matrix, and those that become its columns.
    fn rows_and_columns(&self) -> [&[i64]; 2] {
        if self.is_left { [&self.free, &self.summed] } else { [&self.summed, &self.free] }
    }

    fn in_order(&self, ir: &mut Ir) -> Value {
        let [rows, columns] = self.rows_and_columns();
        transpose(ir, self.value, &[&self.batch[..], rows, columns].concat())
    }

    fn stack_shape(&self, ir: &Ir) -> Vec<i64> {
        let sizes = dims(self.value, ir);
        [pick(sizes, &self.batch), self.rows_and_columns().map(|axes| product(&pick(sizes, axes))).to_vec()].concat()
    }

    /// Makes a stack of matrices of what [`Factor::in_order`] gave.
    fn flatten<T: Target>(&self, ordered: Value, ir: &mut Ir) -> Value {
        let (own, shape) = (dims(self.value, ir), self.stack_shape(ir));
        if !own.contains(&DYNAMIC) {
            return reshape::<T>(ir, ordered, &shape);
        }
        let sizes = sizes_of::<T>(self.value, ir);
        // The segment -1 is left out.
        let segments = [&self.free, &self.summed].map(|axes| {
            let numbers: Vec<i64> = (0..own.len() as i64).map(|axis| i64::from(axes.contains(&axis)) - 1).collect();
            T::SizeConst::indices(ir, &numbers)
        });
        let one = int::<T::SizeConst>(ir, Type::i32(), 1);
        let [free, summed] = segments.map(|ids| make::<T::SegmentProduct>(ir, &[sizes, ids, one], vector(1)));
        let mut parts = Vec::new();
        match &shape[..self.batch.len()] {
            [] => {}
            batch if batch.contains(&DYNAMIC) => parts.push(picked::<T>(sizes, &self.batch, ir)),
            batch => parts.push(T::SizeConst::indices(ir, batch)),
        }
        parts.extend(if self.is_left { [free, summed] } else { [summed, free] });
        reshape_by::<T>(ordered, &parts, &shape, ir)
    }
}

fn vector(length: usize) -> Type {
    Type::tensor(&[length as i64], Type::i32())
}

fn sizes_of<T: Target>(value: Value, ir: &mut Ir) -> Value {
    let ty = vector(dims(value, ir).len());
    make::<T::Shape>(ir, &[value], ty)
}

fn picked<T: Target>(sizes: Value, axes: &[i64], ir: &mut Ir) -> Value {
    T::pick_sizes(sizes, T::SizeConst::i64s(ir, axes)).result(vector(axes.len())).value(ir)
}

fn reshape_by<T: Target>(input: Value, parts: &[Value], shape: &[i64], ir: &mut Ir) -> Value {
    let sizes = match parts {
        [only] => *only,
        _ => T::join_sizes(ir, parts).result(vector(shape.len())).value(ir),
    };
    T::reshape(ir, input, sizes).result(input.ty(ir).with_shape(shape)).value(ir)
}

fn factors(op: mhlo::DotGeneral, ir: &mut Ir) -> [Factor; 2] {
    let (axes, element) = (op.dot_dimension_numbers(ir), op.result_type(ir).element());
    let (mut lhs, mut rhs) = (op.lhs(ir), op.rhs(ir));
    // Only bytes have a kernel that sums in a wider type.
    if element != Type::i32() || [lhs, rhs].iter().any(|side| side.ty(ir).element() != Type::int(8)) {
        (lhs, rhs) = (convert(ir, lhs, element), convert(ir, rhs, element));
    }
    // The order of the sum is free, and this one often spares a transpose.
    let mut pairs: Vec<_> = axes.lhs_contracting_dimensions.iter().zip(&axes.rhs_contracting_dimensions).collect();
    pairs.sort();
    let (left, right) = pairs.into_iter().unzip::<&i64, &i64, Vec<i64>, Vec<i64>>();
    let free = (axes.lhs_free_dimensions(dims(lhs, ir).len()), axes.rhs_free_dimensions(dims(rhs, ir).len()));
    [
        Factor { value: lhs, batch: axes.lhs_batching_dimensions, free: free.0, summed: left, is_left: true },
        Factor { value: rhs, batch: axes.rhs_batching_dimensions, free: free.1, summed: right, is_left: false },
    ]
}

pub fn dot_general<T: Target>(op: mhlo::DotGeneral, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let result_shape = ty.shape()?;
    require(!ty.element().is_unsigned() && !ty.element().is_int(1))?;
    let [left, right] = factors(op, ir);
    let (lhs, rhs) = (left.in_order(ir), right.in_order(ir));
    let is_layer = left.batch.is_empty() && !left.free.is_empty() && right.free.len() == 1 && right.summed.len() == 1;
    if is_layer && !ty.has_static_shape() {
        // One matrix is broadcast to all the rows, so their number need not be worked out.
        return T::matmul(lhs, rhs).replace(op, ir);
    }
    let (lhs, rhs) = (left.flatten::<T>(lhs, ir), right.flatten::<T>(rhs, ir));
    let mut shape = left.stack_shape(ir);
    shape.pop();
    shape.extend(right.stack_shape(ir).last());
    let stack = T::matmul(lhs, rhs).result(ty.with_shape(&shape)).value(ir);
    if ty.has_static_shape() {
        let result = reshape::<T>(ir, stack, result_shape);
        return finish(op, result, ir);
    }
    let sizes = [sizes_of::<T>(left.value, ir), sizes_of::<T>(right.value, ir)];
    let kept = sizes.into_iter().zip([[left.batch, left.free].concat(), right.free]);
    let parts: Vec<_> =
        kept.filter(|(_, axes)| !axes.is_empty()).map(|(all, axes)| picked::<T>(all, &axes, ir)).collect();
    let result = reshape_by::<T>(stack, &parts, result_shape, ir);
    finish(op, result, ir)
}
