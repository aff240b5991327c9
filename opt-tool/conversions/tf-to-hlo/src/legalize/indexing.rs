//! Gathers and scatters.

use relit_core_dialects::func;
use relit_hlo::types::other_axes;
use relit_hlo::{GatherDimensions, ScatterDimensions};
use relit_ir::compatible_shapes;
use relit_ir::tensor::shape::axis as normal_axis;
use relit_tensorflow_dialects::tf::shapes::xla::Message;

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        gather_along,
        gather_nd,
        one_hot,
        scatter_add = |op: Site<tf::TensorScatterAdd>| scatter_nd(op.untyped(), Some(BinaryOp::Add)),
        scatter_max = |op: Site<tf::TensorScatterMax>| scatter_nd(op.untyped(), Some(BinaryOp::Max)),
        scatter_min = |op: Site<tf::TensorScatterMin>| scatter_nd(op.untyped(), Some(BinaryOp::Min)),
        scatter_sub = |op: Site<tf::TensorScatterSub>| scatter_nd(op.untyped(), Some(BinaryOp::Sub)),
        scatter_update = |op: Site<tf::TensorScatterUpdate>| scatter_nd(op.untyped(), None),
        segment_product = |op: Site<tf::UnsortedSegmentProd>| segments(op.untyped(), BinaryOp::Mul),
        segment_sum = |op: Site<tf::UnsortedSegmentSum>| segments(op.untyped(), BinaryOp::Add),
        update_rows,
        xla_scatter,
    ];
}

fn axes(range: std::ops::Range<usize>) -> Vec<i64> {
    range.map(|axis| axis as i64).collect()
}

/// Takes all of each axis that the indices do not pick from.
pub fn gather<'a>(x: Term<'a>, indices: Term<'a>, numbers: GatherDimensions) -> Term<'a> {
    let whole = other_axes(x.rank(), &[&numbers.collapsed_slice_dims, &numbers.operand_batching_dims]);
    let size = |(axis, &size): (usize, &i64)| if whole.contains(&(axis as i64)) { size } else { i64::from(size != 0) };
    let sizes: Vec<_> = x.dims().iter().enumerate().map(size).collect();
    let op = x.site();
    if !sizes.contains(&DYNAMIC) {
        return op.make(
            hlo::Gather::new(*x, *indices)
                .dimension_numbers(numbers.attr(&hlo::DIALECT))
                .indices_are_sorted(false)
                .slice_sizes(&sizes),
        );
    }
    let size = |axis: usize| if sizes[axis] == DYNAMIC { x.size(axis) } else { op.indices(&sizes[axis..=axis]) };
    let mut shape = indices.dims().to_vec();
    if (numbers.index_vector_dim as usize) < shape.len() {
        shape.remove(numbers.index_vector_dim as usize);
    }
    for (&place, &axis) in numbers.offset_dims.iter().zip(&whole) {
        shape.insert(place as usize, sizes[axis as usize]);
    }
    let sizes = concat(&Vec::from_iter((0..x.rank()).map(size)), 0);
    op.make(
        hlo::DynamicGather::new(*x, *indices, *sizes)
            .dimension_numbers(numbers.attr(&hlo::DIALECT))
            .result(x.like(&shape)),
    )
}

/// The axes of `indices` take the place of `axis`, but for the first `batch`, which pair up with those of `x`.
pub fn take<'a>(x: Term<'a>, indices: Term<'a>, axis: usize, batch: usize) -> Term<'a> {
    let after = axis + indices.rank() - batch;
    let numbers = GatherDimensions {
        offset_dims: [axes(batch..axis), axes(after..after + x.rank() - axis - 1)].concat(),
        collapsed_slice_dims: vec![axis as i64],
        operand_batching_dims: axes(0..batch),
        start_indices_batching_dims: axes(0..batch),
        start_index_map: vec![axis as i64],
        index_vector_dim: indices.rank() as i64,
    };
    gather(x, indices, numbers)
}

fn gather_along(op: Site<tf::GatherV2>) -> Rewrite {
    let ([x, indices, axis], batch) = (op.operands(), op.read(tf::GatherV2::batch_dims));
    let (axis, batch) = (x.axis(axis.int()?)?, if batch < 0 { indices.axis(batch)? } else { batch as usize });
    require(batch <= axis.min(indices.rank()) && compatible_shapes(&x.dims()[..batch], &indices.dims()[..batch]))?;
    finish(op, &[take(x, indices, axis, batch)])
}

/// How many axes of `x` each index vector picks from. `None` too if bad indices have a meaning, as HLO gives them another.
fn depth(op: Site, x: Term, indices: Term) -> Option<usize> {
    let policy = op.read(|op, ir| op.attr(ir, "bad_indices_policy")).and_then(Attr::as_str);
    require(policy != Some("IGNORE"))?;
    usize::try_from(*indices.dims().last()?).ok().filter(|&depth| depth <= x.rank())
}

fn gather_nd(op: Site<tf::GatherNd>) -> Rewrite {
    let [x, indices] = op.operands();
    let (depth, count) = (depth(op.untyped(), x, indices)?, indices.rank() - 1);
    let numbers = GatherDimensions {
        offset_dims: axes(count..count + x.rank() - depth),
        collapsed_slice_dims: axes(0..depth),
        start_index_map: axes(0..depth),
        index_vector_dim: count as i64,
        ..Default::default()
    };
    finish(op, &[gather(x, indices, numbers)])
}

/// The first `count` axes of the operands after `x` run through the updates, and each index vector has `depth` entries.
pub fn scatter<'a>(
    [x, indices, updates]: [Term<'a>; 3],
    count: usize,
    depth: usize,
    operator: Option<BinaryOp>,
) -> Term<'a> {
    let numbers = ScatterDimensions {
        update_window_dims: axes(count..updates.rank()),
        inserted_window_dims: axes(0..depth),
        scatter_dims_to_operand_dims: axes(0..depth),
        index_vector_dim: count as i64,
        ..Default::default()
    };
    let element = x.element();
    let body = x.site().edit(|_, ir| combiner(operator, element, ir));
    let new = hlo::Scatter::new([*x], *indices, [*updates]).scatter_dimension_numbers(numbers.attr(&hlo::DIALECT));
    x.site().make(new.indices_are_sorted(false).unique_indices(false).regions([body]).result(x.ty()))
}

fn scatter_nd(op: Site, operator: Option<BinaryOp>) -> Rewrite {
    let [x, indices, updates] = op.operands();
    let (depth, count) = (depth(op, x, indices)?, indices.rank() - 1);
    require(compatible_shapes(updates.dims(), &[&indices.dims()[..count], &x.dims()[depth..]].concat()))?;
    finish(op, &[scatter([x, indices, updates], count, depth, operator)])
}

/// In both dialects, a row with a negative index is dropped.
fn segments(op: Site, operator: BinaryOp) -> Rewrite {
    let ([rows, indices], shape) = (op.operands(), op.result_type().static_shape()?);
    require(shape.first() > Some(&0))?;
    finish(
        op,
        &[scatter([rows.identity(operator).spread(shape, &[]), indices, rows], indices.rank(), 1, Some(operator))],
    )
}

/// One row is a slice.
fn update_rows(op: Site<tf::InplaceUpdate>) -> Rewrite {
    let [x, indices, rows] = op.operands();
    require(indices.rank() == 1 && rows.rank() == x.rank() && x.rank() > 0)?;
    if indices.dims() != [1] {
        return finish(op, &[scatter([x, indices, rows], 1, 1, None)]);
    }
    let mut starts = vec![*indices.scalar(0.0); x.rank()];
    starts[0] = *indices.reshape(&[]);
    finish(op, &[op.make(hlo::DynamicUpdateSlice::new(*x, *rows, starts))])
}

fn xla_scatter(op: Site<tf::XlaScatter>) -> Rewrite {
    let [x, indices, updates] = op.operands();
    let attr = |name| op.read(|op, ir| op.attr(ir, name));
    let (message, callee) =
        (Message::parse(attr("dimension_numbers")?.as_name()?.as_bytes())?, attr("update_computation")?);
    let list = |field| message.all(field).into_iter().map(|axis| axis as i64).collect();
    let numbers = ScatterDimensions {
        update_window_dims: list(1),
        inserted_window_dims: list(2),
        scatter_dims_to_operand_dims: list(3),
        index_vector_dim: message.one(4) as i64,
        input_batching_dims: list(5),
        scatter_indices_batching_dims: list(6),
    };
    let scalar = x.like(&[]);
    let body = op.edit(|_, ir| {
        let body = ir.new_region();
        let call = |pair: &[Value]| NewOp::new(func::Call::DEF).operands(pair).attr("callee", callee).result(scalar);
        fill_body(body, &[scalar.element(); 2], ir, |pair, ir| call(pair).value(ir));
        body
    });
    let new = hlo::Scatter::new([*x], *indices, [*updates]).scatter_dimension_numbers(numbers.attr(&hlo::DIALECT));
    let new = new.indices_are_sorted(op.read(tf::XlaScatter::indices_are_sorted)).unique_indices(false);
    finish(op, &[op.make(new.regions([body]).result(x.ty()))])
}

/// Narrow indices are widened, as the depth may be more than they can count.
fn one_hot(op: Site<tf::OneHot>) -> Rewrite {
    let [indices, depth, on, off] = op.operands();
    let (axis, mut shape) =
        (normal_axis(op.read(tf::OneHot::axis), indices.rank() + 1)?, indices.static_dims()?.to_vec());
    shape.insert(axis, depth.int().filter(|&depth| depth >= 0)?);
    let indices = if indices.element().bit_width() < Some(32) { indices.cast(Type::i32()) } else { indices };
    let places = iota(op, &shape, indices.element(), axis);
    let is_hot = indices.spread(&shape, &other_axes(shape.len(), &[&[axis as i64]])).is(Direction::Eq, places);
    finish(op, &[is_hot.select(on.repeat(&shape), off.repeat(&shape))])
}
