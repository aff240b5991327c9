//! Ops that place, pad and rank elements.

use relit_hlo::GatherDimensions;
use relit_hlo::types::other_axes;
use relit_ir::tensor::shape::product;

use crate::legalize::indexing::{gather, scatter};
use crate::legalize::kit::*;
use crate::legalize::movement::margins;

patterns! {
    pub static PATTERNS = [diagonal, mirror_pad, placeholder, reverse_sequence, sparse_to_dense, top_k, xla_pad];
}

/// A tensor of twice the rank, which as a square matrix has the elements on its diagonal.
fn diagonal(op: Site<tf::Diag>) -> Rewrite {
    let [x] = op.operands();
    let shape = x.static_dims()?;
    let square = [product(shape); 2];
    let is_on_diagonal = iota(op, &square, Type::i32(), 0).equals(iota(op, &square, Type::i32(), 1));
    let rows = x.reshape(&square[..1]).spread(&square, &[1]);
    finish(op, &[is_on_diagonal.select(rows, x.scalar(0.0).over(rows)).reshape(&shape.repeat(2))])
}

/// A reflection leaves out the element at the edge, and a symmetric padding repeats it.
fn mirror_pad(op: Site<tf::MirrorPad>) -> Rewrite {
    let [mut x, paddings] = op.operands();
    let (low, high) = margins(x, paddings)?;
    let edge = i64::from(op.read(tf::MirrorPad::mode) == tf::MirrorPadMode::Reflect);
    let padded: Vec<_> = (0..x.rank()).filter(|&axis| low[axis] > 0 || high[axis] > 0).collect();
    require(padded.iter().all(|&axis| low[axis].max(high[axis]) < x.dims()[axis].saturating_add(1 - edge)))?;
    for axis in padded {
        let mirrored = |start, limit| x.slice_along(axis, start, limit).reverse(&[axis as i64]);
        let end = x.dims()[axis] - edge;
        x = concat(&[mirrored(edge, edge + low[axis]), x, mirrored(end - high[axis], end)], axis);
    }
    finish(op, &[x])
}

/// Nothing reads its elements.
fn placeholder(op: Site<tf::FakeParam>) -> Rewrite {
    let ty = op.result_type();
    let shape = ty.static_shape()?;
    finish(op, &[op.scalar(ty.element(), 0.0).spread(shape, &[])])
}

/// Within the length of its sequence a step counts down from the last, and beyond that it stays.
fn reverse_sequence(op: Site<tf::ReverseSequence>) -> Rewrite {
    let [x, lengths] = op.operands();
    let (batch, time) =
        (x.axis(op.read(tf::ReverseSequence::batch_dim))?, x.axis(op.read(tf::ReverseSequence::seq_dim))?);
    require(batch != time && lengths.static_dims()? == [x.static_dims()?[batch]])?;
    let picked = [batch.min(time), batch.max(time)];
    let (grid, is_time_first) = ([x.dims()[picked[0]], x.dims()[picked[1]], 1], time < batch);
    let mut places = [0, 1].map(|axis| iota(op, &grid, lengths.element(), axis));
    let steps = places[usize::from(!is_time_first)];
    let mirrored = (lengths - lengths.filled(1.0)).spread(&grid, &[is_time_first.into()]) - steps;
    places[usize::from(!is_time_first)] = mirrored.lt(steps.filled(0.0)).select(steps, mirrored);
    let picked = picked.map(|axis| axis as i64).to_vec();
    let numbers = GatherDimensions {
        offset_dims: other_axes(x.rank(), &[&picked]),
        collapsed_slice_dims: picked.clone(),
        start_index_map: picked,
        index_vector_dim: 2,
        ..Default::default()
    };
    finish(op, &[gather(x, concat(&places, 2), numbers)])
}

/// One value may serve all indices, and an index into a vector may be a scalar.
fn sparse_to_dense(op: Site<tf::SparseToDense>) -> Rewrite {
    let [indices, shape, values, default] = op.operands();
    let shape = shape.ints().filter(|shape| shape.iter().all(|&size| size >= 0))?;
    let table = match *indices.static_dims()? {
        [] => [1, 1],
        [count] => [count, 1],
        [count, depth] => [count, depth],
        _ => return None,
    };
    require(
        table[1] == shape.len() as i64 && default.rank() == 0 && (values.rank() == 0 || values.dims() == &table[..1]),
    )?;
    let indices = if indices.rank() == 2 { indices } else { indices.reshape(&table) };
    let values = if values.rank() == 0 { values.spread(&table[..1], &[]) } else { values };
    finish(op, &[scatter([default.spread(&shape, &[]), indices, values], 1, shape.len(), None)])
}

/// The exact answer is a good approximation.
fn top_k(op: Site<tf::ApproxTopK>) -> Rewrite {
    let ([x], k) = (op.operands(), op.read(tf::ApproxTopK::k));
    let axis = x.axis(op.read(tf::ApproxTopK::reduction_dimension))?;
    require(op.read(tf::ApproxTopK::aggregate_to_topk) && k <= x.static_dims()?[axis])?;
    let ranked = sorted(x, axis, if op.read(tf::ApproxTopK::is_max_k) { Math::gt } else { Math::lt });
    finish(op, &ranked.map(|all| all.slice_along(axis, 0, k)))
}

fn xla_pad(op: Site<tf::XlaPad>) -> Rewrite {
    let [x, value, low, high, gaps] = op.operands();
    let (low, high, gaps) = (low.ints()?, high.ints()?, gaps.ints()?);
    require(value.rank() == 0 && [&low, &high, &gaps].iter().all(|list| list.len() == x.rank()))?;
    let grown = |axis: usize, size: i64| {
        let between = (size - 1).max(0).checked_mul(gaps[axis]).filter(|_| gaps[axis] >= 0)?;
        [between, low[axis], high[axis]].into_iter().try_fold(size, i64::checked_add).filter(|&size| size >= 0)
    };
    require(x.static_dims()?.iter().enumerate().all(|(axis, &size)| grown(axis, size).is_some()))?;
    let pad = hlo::Pad::new(*x, *value).edge_padding_low(&low).edge_padding_high(&high).interior_padding(&gaps);
    finish(op, &[op.make(pad)])
}
