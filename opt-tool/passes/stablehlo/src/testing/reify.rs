//! Makes the ops that work out the shape of an op's result from its operands, at run time.

use relit_core_dialects::{arith, shape, tensor};
use relit_hlo::broadcast::shape_of;
use relit_hlo::chlo;
use relit_hlo::stablehlo::*;
use relit_hlo::types::other_axes;
use relit_ir::tensor::permutation::pick;
use relit_rewrite::prelude::*;

use relit_hlo::types::dims;

/// A vector of sizes, at the cursor.
pub fn result_shape(op: Op, ir: &mut Ir) -> Option<Value> {
    let &first = op.operands(ir).first()?;
    if op.is::<chlo::BroadcastBinary>(ir) || op.is::<chlo::BroadcastSelect>(ir) {
        return broadcast_shape(op, ir);
    }
    let given = op.cast::<DynamicIota>(ir).map(|op| op.output_shape(ir));
    let given = given.or_else(|| Some(op.cast::<DynamicReshape>(ir)?.output_shape(ir)));
    if let Some(given) = given.or_else(|| Some(op.cast::<DynamicBroadcastInDim>(ir)?.output_dimensions(ir))) {
        return Some(given);
    }
    if op.has(ir, Flags::ELEMENTWISE) || op.is::<Reverse>(ir) || op.is::<chlo::ConstantLike>(ir) {
        return Some(shape_of(ir, first));
    }
    let sizes = result_sizes(op, first, ir)?;
    Some(tensor::FromElements::new(&sizes).result(Type::tensor(&[sizes.len() as i64], Type::index())).value(ir))
}

fn broadcast_shape(op: Op, ir: &mut Ir) -> Option<Value> {
    if let Some(axes) = op.cast(ir).and_then(|op| chlo::unusual_axes(op, ir)) {
        chlo::warn_of_axes(op, &axes, ir);
        return None;
    }
    let shapes: Vec<_> = op.operands(ir).to_vec().into_iter().map(|operand| shape_of(ir, operand)).collect();
    let rank = op.result_type(ir).rank().map_or(DYNAMIC, |rank| rank as i64);
    Some(shape::Broadcast::new(shapes).result(Type::tensor(&[rank], Type::index())).value(ir))
}

fn index(ir: &mut Ir, number: i64) -> Value {
    arith::Constant::of(Attr::index(number)).value(ir)
}

fn indices(ir: &mut Ir, numbers: &[i64]) -> Vec<Value> {
    numbers.iter().map(|&number| index(ir, number)).collect()
}

fn sizes_of(ir: &mut Ir, x: Value) -> Vec<Value> {
    let axes = indices(ir, &Vec::from_iter(0..dims(x.ty(ir)).len() as i64));
    axes.into_iter().map(|axis| tensor::Dim::new(x, axis).result(Type::index()).value(ir)).collect()
}

fn entry(ir: &mut Ir, list: Value, at: usize) -> Value {
    let at = index(ir, at as i64);
    let entry = tensor::Extract::of(list, &[at], ir).value(ir);
    if entry.ty(ir).is_index() { entry } else { arith::IndexCast::new(entry).result(Type::index()).value(ir) }
}

fn add(ir: &mut Ir, a: Value, b: Value) -> Value {
    arith::AddI::new(a, b).value(ir)
}

fn padded(ir: &mut Ir, size: Value, [low, high, interior]: [Value; 3]) -> Value {
    let (zero, one) = (index(ir, 0), index(ir, 1));
    let is_empty = arith::CmpI::new(size, one).predicate(arith::CmpIPredicate::Slt).value(ir);
    let fewer = arith::SubI::new(size, one).value(ir);
    let gaps = arith::Select::new(is_empty, zero, fewer).value(ir);
    let between = arith::MulI::new(interior, gaps).value(ir);
    [size, low, high].into_iter().fold(between, |sum, term| add(ir, sum, term))
}

/// `(limit - start) / stride`, rounded up.
fn sliced(ir: &mut Ir, [start, limit, stride]: [Value; 3]) -> Value {
    let (span, one) = (arith::SubI::new(limit, start).value(ir), index(ir, 1));
    let beyond = add(ir, stride, span);
    arith::DivSI::new(arith::SubI::new(beyond, one).value(ir), stride).value(ir)
}

fn result_sizes(op: Op, first: Value, ir: &mut Ir) -> Option<Vec<Value>> {
    let rank = first.ty(ir).rank()?;
    Some(if let Some(op) = op.cast::<Broadcast>(ir) {
        [indices(ir, &op.broadcast_sizes(ir)), sizes_of(ir, first)].concat()
    } else if let Some(op) = op.cast::<Transpose>(ir) {
        pick(&sizes_of(ir, first), &op.permutation(ir))
    } else if let Some(op) = op.cast::<Reduce>(ir) {
        pick(&sizes_of(ir, first), &other_axes(rank, &[&op.dimensions(ir)]))
    } else if let Some(op) = op.cast::<Concatenate>(ir) {
        let all: Vec<_> = op.inputs(ir).to_vec().into_iter().map(|input| sizes_of(ir, input)).collect();
        let (axis, mut sizes) = (op.dimension(ir) as usize, all[0].clone());
        sizes[axis] = all[1..].iter().fold(sizes[axis], |sum, other| add(ir, sum, other[axis]));
        sizes
    } else if let Some(op) = op.cast::<DotGeneral>(ir) {
        let (axes, lhs, rhs) = (op.dot_dimension_numbers(ir), sizes_of(ir, first), sizes_of(ir, op.rhs(ir)));
        let from_lhs = [&axes.lhs_batching_dimensions[..], &axes.lhs_free_dimensions(rank)].concat();
        [pick(&lhs, &from_lhs), pick(&rhs, &axes.rhs_free_dimensions(rhs.len()))].concat()
    } else if let Some(op) = op.cast::<Gather>(ir) {
        gathered(op, ir)
    } else if let Some(op) = op.cast::<Pad>(ir) {
        let lists = [op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir)];
        let (sizes, lists) = (sizes_of(ir, first), lists.map(|list| indices(ir, &list)));
        (0..rank).map(|axis| padded(ir, sizes[axis], lists.each_ref().map(|list| list[axis]))).collect()
    } else if let Some(op) = op.cast::<DynamicPad>(ir) {
        let (sizes, lists) =
            (sizes_of(ir, first), [op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir)]);
        let size = |axis| {
            let padding = lists.map(|list| entry(ir, list, axis));
            padded(ir, sizes[axis], padding)
        };
        (0..rank).map(size).collect()
    } else {
        let op = op.cast::<RealDynamicSlice>(ir)?;
        let lists = [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)];
        let size = |axis| {
            let range = lists.map(|list| entry(ir, list, axis));
            sliced(ir, range)
        };
        (0..rank).map(size).collect()
    })
}

/// The batch axes of the indices, with those of a slice at `offset_dims`.
fn gathered(op: Gather, ir: &mut Ir) -> Vec<Value> {
    let (axes, slice, batch) = (op.dimension_numbers(ir), op.slice_sizes(ir), sizes_of(ir, op.start_indices(ir)));
    let mut sizes = pick(&batch, &other_axes(batch.len(), &[&[axes.index_vector_dim]]));
    let kept = other_axes(slice.len(), &[&axes.collapsed_slice_dims, &axes.operand_batching_dims]);
    for (&at, size) in axes.offset_dims.iter().zip(pick(&slice, &kept)) {
        sizes.insert(at as usize, index(ir, size));
    }
    sizes
}
