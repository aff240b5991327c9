//! The targets have no sort and no total order. They have a top-k that keeps ties in order, and order integers.

use relit_hlo::mhlo::{self, ComparisonDirection as Direction};
use relit_hlo::types::other_axes;
use relit_ir::tensor::permutation::{inverse, pick};
use relit_ir::tensor::shape::product;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{convert, index_type, int, reshape, transpose};
use crate::matchers::order::{Key, keys};
use crate::matchers::values::{dims, is_plain_comparison};

/// A constant of the shape of `like`, which is static, with the element of `scalar` everywhere.
fn everywhere(ir: &mut Ir, scalar: Dense, like: &[i64]) -> Value {
    let (ty, scalar) = (scalar.ty().with_shape(like), mhlo::Constant::of(scalar).value(ir));
    mhlo::BroadcastInDim::new(scalar).broadcast_dimensions(&[]).result(ty).value(ir)
}

fn filled(ir: &mut Ir, like: Value, number: i64) -> Value {
    let ty = like.ty(ir);
    everywhere(ir, Dense::from_i64s(ty.with_shape(&[]), [number]), dims(like, ir))
}

/// The `i32` or `i64` in which numbers of this type are ranked.
fn rank_type(element: Type) -> Option<Type> {
    index_type(element).filter(|_| element.as_complex().is_none())
}

/// Integers that are in the order of `numbers`. The bits of a negative float count away from zero, so they are turned.
fn ranks(ir: &mut Ir, numbers: Value, element: Type, is_total: bool) -> Value {
    if !numbers.ty(ir).element().is_float() {
        return convert(ir, numbers, element);
    }
    let (float, least) = if element == Type::i32() { (Type::f32(), i32::MIN.into()) } else { (Type::f64(), i64::MIN) };
    let wide = convert(ir, numbers, float);
    let bits = mhlo::BitcastConvert::new(wide).result(wide.ty(ir).with_element(element)).value(ir);
    let [zero, least] = [0, least].map(|number| filled(ir, bits, number));
    let negative = mhlo::Minimum::new(bits, filled(ir, bits, -1)).value(ir);
    let mut turned = mhlo::Subtract::new(least, negative).value(ir);
    if is_total {
        turned = mhlo::Subtract::new(turned, filled(ir, bits, 1)).value(ir);
    }
    let is_negative = mhlo::Compare::new(bits, zero).comparison_direction(Direction::Lt).value(ir);
    mhlo::Select::new(is_negative, turned, bits).value(ir)
}

/// Floats compare in total order as their ranks do.
pub fn total_comparison(op: mhlo::Compare, ir: &mut Ir) -> Rewrite {
    let (sides, direction) = ([op.lhs(ir), op.rhs(ir)], op.comparison_direction(ir));
    require(!is_plain_comparison(op, ir) && sides.iter().all(|side| side.ty(ir).has_static_shape()))?;
    let element = rank_type(sides[0].ty(ir).element())?;
    let [a, b] = sides.map(|side| ranks(ir, side, element, true));
    mhlo::Compare::new(a, b).comparison_direction(direction).replace(op, ir)
}

/// Computes for whole tensors of this shape what `scalar` is for one element. `known` starts with the arguments.
fn lifted(ir: &mut Ir, scalar: Value, shape: &[i64], known: &mut Map<Value, Value>) -> Value {
    if let Some(&whole) = known.get(&scalar) {
        return whole;
    }
    let op = scalar.defining_op(ir).expect("the arguments are known");
    let whole = match scalar.dense(ir) {
        Some(constant) => everywhere(ir, constant, shape),
        None => {
            let operands = op.operands(ir).to_vec().into_iter().map(|operand| lifted(ir, operand, shape, known));
            let operands: Vec<Value> = operands.collect();
            NewOp::new(op.def(ir))
                .operands(operands)
                .attrs(op.attrs(ir))
                .result(scalar.ty(ir).with_shape(shape))
                .value(ir)
        }
    };
    known.insert(scalar, whole);
    whole
}

/// For each place in a matrix, the flat position of the element that a stable sort of the rows puts there.
fn sources<T: Target>(ir: &mut Ir, numbers: Value, key: &Key, element: Type) -> Value {
    let mut ranks = ranks(ir, numbers, element, key.is_total);
    if !key.is_descending {
        // Unlike a negation, this cannot overflow.
        ranks = mhlo::Subtract::new(filled(ir, ranks, -1), ranks).value(ir);
    }
    let (ty, shape) = (ranks.ty(ir), dims(ranks, ir));
    let (count, indices) = (int::<T::Const>(ir, Type::i32(), shape[1]), ty.with_element(Type::i32()));
    let columns = T::top_k(ranks, count).results([ty, indices]).insert(ir).results(ir)[1];
    let starts = Dense::from_i64s(indices.with_shape(&shape[..1]), (0..shape[0]).map(|row| row * shape[1]));
    let starts = mhlo::BroadcastInDim::new(mhlo::Constant::of(starts).value(ir)).broadcast_dimensions(&[0]);
    let positions = mhlo::Add::new(columns, starts.result(indices).value(ir)).value(ir);
    reshape::<T>(ir, positions, &[shape[0], shape[1], 1])
}

/// The sorted axis goes last. Then the rows are sorted by each key in turn, from the one that counts least.
pub fn sort<T: Target>(op: mhlo::Sort, ir: &mut Ir) -> Rewrite {
    let (inputs, comparator) = (op.inputs(ir).to_vec(), op.comparator(ir));
    let shape = inputs.first()?.ty(ir).static_shape()?;
    require(inputs.iter().map(|input| input.ty(ir)).eq(op.result_types(ir)))?;
    require(inputs.iter().all(|&input| dims(input, ir) == shape) && (1..=i32::MAX.into()).contains(&product(shape)))?;
    let axis = relit_ir::tensor::shape::axis(op.dimension(ir), shape.len())? as i64;
    let keys = keys(comparator, ir)?;
    let elements = keys.iter().map(|key| rank_type(key.scalar.ty(ir).element())).collect::<Option<Vec<_>>>()?;

    let order = [other_axes(shape.len(), &[&[axis]]), vec![axis]].concat();
    let (count, length) = (product(shape), shape[axis as usize]);
    let matrix = [count / length, length];
    let mut tables = inputs;
    for table in &mut tables {
        let moved = transpose(ir, *table, &order);
        *table = reshape::<T>(ir, moved, &matrix);
    }
    for (key, element) in keys.iter().zip(elements).rev() {
        let mut known = comparator.args(ir).iter().copied().step_by(2).zip(tables.iter().copied()).collect();
        let numbers = lifted(ir, key.scalar, &matrix, &mut known);
        let sources = sources::<T>(ir, numbers, key, element);
        for table in &mut tables {
            let flat = reshape::<T>(ir, *table, &[count]);
            *table = T::gather_nd(flat, sources).result(table.ty(ir)).value(ir);
        }
    }
    for table in &mut tables {
        let moved = reshape::<T>(ir, *table, &pick(shape, &order));
        *table = transpose(ir, moved, &inverse(&order));
    }
    ir.replace(op, tables)
}
