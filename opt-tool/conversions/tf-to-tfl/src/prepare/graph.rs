//! Removes the ops that compute nothing, and brings others to one form.

use relit_core_dialects::arith::Constant;
use relit_ir::tensor::permutation;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

relit_ir::include_rules!("prepare/graph");

patterns! {
    pub static PATTERNS = [..RULES, standard_constant, identity [tf::Identity, tf::IdentityN], fourier_in_two_dimensions];
}

fn standard_constant(op: tf::Const, ir: &mut Ir) -> Rewrite {
    require(crate::is_standard(op, ir))?;
    Constant::of(op.value(ir)).replace(op, ir)
}

fn identity(op: Op, ir: &mut Ir) -> Rewrite {
    let inputs = op.operands(ir).to_vec();
    require(op.results(ir).iter().zip(&inputs).all(|(&old, &new)| tf::can_stand_for(ir, old, new)))?;
    ir.replace(op, inputs)
}

/// A transform along the last axis is one along the last two, if the other has the size 1.
fn fourier_in_two_dimensions(op: tf::RFFT, ir: &mut Ir) -> Rewrite {
    let with_row = |ty: Type| {
        let (last, others) = ty.shape()?.split_last()?;
        Some(ty.with_shape(&[others, &[1, *last]].concat()))
    };
    let (rows, spectra) = (with_row(op.input(ir).ty(ir))?, with_row(op.result_type(ir))?);
    let axis = tf::constant(ir, Attr::i32(-2));
    let input = tf::ExpandDims::new(op.input(ir), axis).result(rows).value(ir);
    let (one, zero) = (tf::Const::indices(ir, &[1]), tf::constant(ir, Attr::i32(0)));
    let lengths = tf::ConcatV2::new([one, op.fft_length(ir)], zero).result(Type::tensor(&[2], Type::i32())).value(ir);
    let transformed = tf::RFFT2D::new(input, lengths).result(spectra).value(ir);
    tf::Squeeze::new(transformed).squeeze_dims(&[-2]).replace(op, ir)
}

/// The transpose of a matrix. Its type is left to shape inference.
fn transposed(ir: &mut Ir, matrix: Value) -> Value {
    let order = Dense::int_vector(Type::i32(), &[1, 0]);
    let order = tf::Const::of(order).result(Type::tensor(&[DYNAMIC], Type::i32())).value(ir);
    tf::Transpose::new(matrix, order).result(Type::unranked_tensor(matrix.ty(ir).element())).value(ir)
}

fn signed(ir: &mut Ir, value: Value) -> Value {
    tf::cast(ir, value, value.ty(ir).with_element(Type::i32()))
}

pub(super) fn order(value: Value, ir: &Ir) -> Option<Vec<i64>> {
    value.ints(ir).filter(|order| permutation::is_valid(order))
}

/// The transpose from one shape to another of the same rank that moves only dimensions of size 1.
fn unit_dims_moved(from: &[i64], to: &[i64]) -> Option<Vec<i64>> {
    require(from.len() == to.len() && from != to)?;
    let (units, others): (Vec<i64>, Vec<i64>) = (0..from.len() as i64).partition(|&axis| from[axis as usize] == 1);
    let (mut units, mut others) = (units.into_iter(), others.into_iter());
    let order: Vec<i64> =
        to.iter().map(|&size| if size == 1 { units.next() } else { others.next() }).collect::<Option<_>>()?;
    (permutation::pick(from, &order) == to).then_some(order)
}
