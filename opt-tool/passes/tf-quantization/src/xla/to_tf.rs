//! Writes XLA's product and its gather of one slice in TensorFlow's own ops, which the quantizer knows.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::messages::{self, GATHER};
use super::{Contraction, sizes_of};

pub static PASS: Pass =
    pass!("quant-convert-tf-xla-op-to-tf-op", "Turn XLA's products and slices into TensorFlow's", run);

patterns! {
    static PATTERNS = [to_einsum, to_slice];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The equation of an einsum, with letters in the order in which the labels first come. `None` if those run out.
pub fn equation(lhs: &[usize], rhs: &[usize], result: &[usize]) -> Option<String> {
    let mut letters = Map::new();
    let [lhs, rhs, result] = [lhs, rhs, result].map(|labels| {
        let letter = |label| {
            let next = ('a'..='z').chain('A'..='Z').nth(letters.len());
            *letters.entry(label).or_insert(next)
        };
        labels.iter().copied().map(letter).collect::<Option<String>>()
    });
    Some(format!("{},{}->{}", lhs?, rhs?, result?))
}

fn to_einsum(op: tf::XlaDotV2, ir: &mut Ir) -> Rewrite {
    let (axes, [lhs, rhs]) = (Contraction::of_dot(*op, ir)?, [op.lhs(ir), op.rhs(ir)]);
    require(
        op.precision_config(ir).is_empty()
            && [lhs, rhs].iter().all(|it| it.ty(ir).element() == op.result_type(ir).element()),
    )?;
    let ranks = [lhs.ty(ir).rank()?, rhs.ty(ir).rank()?];
    let (left, mut right) = (Vec::from_iter(0..ranks[0]), Vec::from_iter(ranks[0]..ranks[0] + ranks[1]));
    for [own, others] in [&axes.batch, &axes.summed] {
        require(own.len() == others.len())?;
        for (&own, &other) in own.iter().zip(others) {
            *right.get_mut(other as usize)? = *left.get(own as usize)?;
        }
    }
    let kept = axes.batch[0].iter().copied().chain(axes.free(0, ranks[0])).map(|axis| axis as usize);
    let result: Vec<usize> = kept.chain(axes.free(1, ranks[1]).into_iter().map(|axis| right[axis as usize])).collect();
    tf::Einsum::new([lhs, rhs]).equation(equation(&left, &right, &result)?.as_str()).replace(op, ir)
}

fn to_slice(op: tf::XlaGather, ir: &mut Ir) -> Rewrite {
    let (message, operand, ty) = (GATHER.read(messages::of(*op, ir)?).ok()?, op.operand(ir), op.result_type(ir));
    let (moved, collapsed): (Vec<i64>, Vec<i64>) =
        (message.ints("start_index_map").collect(), message.ints("collapsed").collect());
    let rank = operand.ty(ir).rank()? as i64;
    require(op.start_indices(ir).ty(ir).shape()? == [moved.len() as i64] && message.int("index_vector") == 0)?;
    require(moved.iter().chain(&collapsed).all(|axis| (0..rank).contains(axis)))?;
    let kept: Vec<i64> = (0..rank).filter(|axis| !collapsed.contains(axis)).collect();
    let given = op.slice_sizes(ir).ints(ir).filter(|sizes| sizes.len() as i64 == rank);
    let given = given.map(|sizes| relit_ir::tensor::permutation::pick(&sizes, &kept));
    let shape = given.or(ty.shape().map(<[i64]>::to_vec)).unwrap_or(vec![DYNAMIC; kept.len()]);
    require(shape.len() == kept.len() && shape.iter().filter(|&&size| size == DYNAMIC).count() <= 1)?;

    let list = Type::tensor(&[rank], Type::i64());
    let wide = |value: Value, ir: &mut Ir| tf::cast(ir, value, value.ty(ir).with_element(Type::i64()));
    let zeros = tf::Const::splat(ir, list, 0.0);
    let places = tf::Const::make(ir, Dense::from_i64s(Type::tensor(&[moved.len() as i64, 1], Type::i64()), moved));
    let starts = tf::TensorScatterUpdate::new(zeros, places, wide(op.start_indices(ir), ir));
    let mut starts = starts.bad_indices_policy("").result(list).value(ir);
    let sizes = wide(op.slice_sizes(ir), ir);
    if !upstream_fault!(ir, "unclamped-slice", "a slice fails where XLA's gather would move it into bounds") {
        let last = tf::Sub::new(sizes_of(operand, Type::i64(), ir), sizes).value(ir);
        starts = tf::Maximum::new(tf::Minimum::new(starts, last).value(ir), zeros).value(ir);
    }
    let size = |axis| kept.iter().position(|&it| it == axis).map_or(1, |at| shape[at]);
    let sliced = if ty.rank().is_some() { ty.with_shape(&Vec::from_iter((0..rank).map(size))) } else { ty };
    let slice = tf::Slice::new(operand, starts, sizes).result(sliced).value(ir);
    tf::Reshape::new(slice, tf::Const::i64s(ir, &relit_ir::tensor::shape::spelled(&shape))).replace(op, ir)
}
