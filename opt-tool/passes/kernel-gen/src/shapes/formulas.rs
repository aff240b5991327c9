//! What the ops of the `shape` dialect compute, spelled out at the cursor on extent tensors.

use relit_core_dialects::arith::{self, CmpIPredicate};
use relit_core_dialects::{memref, shape, tensor};
use relit_rewrite::insert_or_fold;
use relit_rewrite::prelude::*;

use super::extents::{self, Aligned, broadcast_size, compare, extent, index, rank, tabulate};

pub fn listing(sizes: &[Value], ir: &mut Ir) -> Value {
    tensor::FromElements::new(sizes).result(shape::extent_tensor(Some(sizes.len()))).value(ir)
}

pub fn are_all_equal(shapes: &[Value], ir: &mut Ir) -> Value {
    let pairs: Vec<Value> = shapes.windows(2).map(|pair| are_equal(pair[0], pair[1], ir)).collect();
    conjunction(&pairs, ir)
}

pub fn size_of(value: Value, axis: Value, ir: &mut Ir) -> Value {
    match value.ty(ir).is_tensor() {
        true => insert_or_fold(ir, tensor::Dim::of(value, axis)),
        false => insert_or_fold(ir, memref::Dim::new(value, axis).result(Type::index())),
    }
}

pub fn rank_of(value: Value, ir: &mut Ir) -> Value {
    match value.ty(ir).rank() {
        Some(rank) => index(ir, rank as i64),
        None if value.ty(ir).is_tensor() => tensor::Rank::new(value).result(Type::index()).value(ir),
        None => memref::Rank::new(value).result(Type::index()).value(ir),
    }
}

pub fn shape_of(value: Value, ir: &mut Ir) -> Value {
    let count = rank_of(value, ir);
    tabulate(ir, count, &mut |ir, axis| size_of(value, axis, ir))
}

pub fn element_count(sizes: Value, ir: &mut Ir) -> Value {
    let (count, one) = (rank(ir, sizes), index(ir, 1));
    extents::fold(ir, count, &[one], &mut |ir, axis, so_far| {
        let size = extent(ir, sizes, axis);
        vec![insert_or_fold(ir, arith::MulI::new(size, so_far[0]))]
    })[0]
}

pub fn concatenation(head: Value, tail: Value, ir: &mut Ir) -> Value {
    let (split, rest) = (rank(ir, head), rank(ir, tail));
    let count = insert_or_fold(ir, arith::AddI::new(split, rest));
    tabulate(ir, count, &mut |ir, axis| {
        let in_tail = |ir: &mut Ir| {
            let axis = insert_or_fold(ir, arith::SubI::new(axis, split));
            extent(ir, tail, axis)
        };
        let is_in_head = compare(ir, CmpIPredicate::Ult, axis, split);
        extents::choose(ir, is_in_head, Type::index(), [&|ir| extent(ir, head, axis), &in_tail])
    })
}

pub fn broadcast(shapes: &[Value], ir: &mut Ir) -> Value {
    let aligned = Aligned::new(ir, shapes);
    tabulate(ir, aligned.rank, &mut |ir, axis| {
        let sizes = aligned.sizes(ir, axis);
        broadcast_size(ir, &sizes)
    })
}

/// Along each axis, every size is 1 or that of the broadcast.
pub fn are_broadcastable(shapes: &[Value], ir: &mut Ir) -> Value {
    let aligned = Aligned::new(ir, shapes);
    extents::all(ir, aligned.rank, &mut |ir, axis| {
        let sizes = aligned.sizes(ir, axis);
        let allowed = [index(ir, 1), broadcast_size(ir, &sizes)];
        let fits = |&size: &Value| {
            let [is_one, is_common] = allowed.map(|allowed| compare(ir, CmpIPredicate::Eq, size, allowed));
            insert_or_fold(ir, arith::OrI::new(is_one, is_common))
        };
        let tests: Vec<Value> = sizes.iter().map(fits).collect();
        conjunction(&tests, ir)
    })
}

fn are_equal(a: Value, b: Value, ir: &mut Ir) -> Value {
    let [count, other_count] = [a, b].map(|sizes| rank(ir, sizes));
    let have_same_sizes = |ir: &mut Ir| {
        extents::all(ir, count, &mut |ir, axis| {
            let [size, other_size] = [a, b].map(|sizes| extent(ir, sizes, axis));
            compare(ir, CmpIPredicate::Eq, size, other_size)
        })
    };
    let have_same_rank = compare(ir, CmpIPredicate::Eq, count, other_count);
    extents::choose(ir, have_same_rank, Type::i1(), [&have_same_sizes, &|ir| arith::Constant::bool(ir, false)])
}

pub fn conjunction(tests: &[Value], ir: &mut Ir) -> Value {
    let all = tests.iter().copied().reduce(|a, b| insert_or_fold(ir, arith::AndI::new(a, b)));
    all.unwrap_or_else(|| arith::Constant::bool(ir, true))
}
