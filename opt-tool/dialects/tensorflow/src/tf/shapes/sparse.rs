//! Sparse and ragged tensors, and the ops that parse text and examples into them.

use super::*;

pub fn decode_raw(node: Node) -> Option<Dims> {
    inserted(node.shape(0)?, -1, DYNAMIC)
}

pub fn decode_padded_raw(node: Node) -> Option<Dims> {
    let width = Dense::element_size(node.op.result_type(node.ir).element())?;
    inserted(node.shape(0)?, -1, known(node.size(1), width as i64, i64::checked_div))
}

pub fn substr(node: Node) -> Option<Dims> {
    broadcast_shapes(&node.shape(0)?, &node.shape(1)?)
}

pub fn ragged_tensor_to_tensor(node: Node) -> Option<Dims> {
    let partitions: Vec<&str> = node.attr("row_partition_types")?;
    let ragged = partitions.iter().filter(|&&kind| kind != "FIRST_DIM_SIZE").count();
    let implied = node.shape(1).and_then(|values| spliced(&values, 0, &vec![DYNAMIC; ragged + 1]));
    merge_known(node.as_shape(0), implied)
}

pub fn sparse_reduce_sum(node: Node) -> Option<Dims> {
    node.as_shape(2).filter(|_| node.ints(2).is_some()).and_then(|it| math::reduced(node, it, 3))
}

pub fn sparse_tensor_dense_mat_mul(node: Node) -> Option<Dims> {
    let a = node.as_shape(2).map_or(Some([DYNAMIC; 2]), |sizes| sizes.try_into().ok())?;
    math::matrix_product(a, node.dims(3)?, node.flag("adjoint_a")?, node.flag("adjoint_b")?)
}

pub fn decode_csv(node: Node) -> Option<Shapes> {
    Some(node.for_all(node.shape(0)?))
}

pub fn parse_example(node: Node) -> Option<Shapes> {
    parsed_examples(node, Some(node.with_rank(0, 1)?))
}

pub fn parse_example_v2(node: Node) -> Option<Shapes> {
    parsed_examples(node, node.shape(0))
}

pub fn ragged_gather(node: Node) -> Option<Shapes> {
    let values = node.shape(node.operand_count().checked_sub(2)?).and_then(|it| spliced(&it, 0, &[DYNAMIC]));
    Some([vec![Some(vec![DYNAMIC]); node.result_count() - 1], vec![values]].concat())
}

pub fn ragged_range(node: Node) -> Option<Shapes> {
    let mut lengths = (0..3).filter_map(|index| node.shape(index)?.first().copied());
    let are_scalars = (0..3).all(|index| node.shape(index) == Some(Vec::new()));
    let rows = if are_scalars { 1 } else { lengths.try_fold(DYNAMIC, merge)? };
    Some(vec![Some(vec![add(rows, 1)]), Some(vec![DYNAMIC])])
}

pub fn ragged_tensor_to_variant(node: Node) -> Option<Shapes> {
    require(!node.flag("batched_input")?)?;
    Some(vec![Some(Vec::new())])
}

pub fn sparse_segment_gradient(node: Node) -> Option<Shapes> {
    Some(vec![node.shape(0).and_then(|gradient| spliced(&gradient, 0, &[DYNAMIC])), Some(vec![DYNAMIC])])
}

pub fn unicode_decode(node: Node) -> Option<Shapes> {
    let strings = node.shape(0).map_or(DYNAMIC, |dims| product(&dims));
    Some(vec![Some(vec![add(strings, 1)]), Some(vec![DYNAMIC]), Some(vec![DYNAMIC])])
}

/// `batch` is the shape of the serialized examples.
fn parsed_examples(node: Node, batch: Option<Dims>) -> Option<Shapes> {
    let rank = batch.as_ref().map_or(DYNAMIC, |batch| batch.len() as i64 + 1);
    let splits = batch.as_ref().map_or(DYNAMIC, |batch| add(product(batch), 1));
    let group = |index, dims: &[i64]| vec![Some(dims.to_vec()); node.op.result_group(node.ir, index).len()];
    let dense = |shape: ShapeAttr| Some([batch.as_deref()?, shape.dims()?].concat());
    let mut shapes = [group(0, &[DYNAMIC, rank]), group(1, &[DYNAMIC]), group(2, &[rank])].concat();
    shapes.extend(node.attr::<Vec<ShapeAttr>>("dense_shapes")?.into_iter().map(dense));
    if node.name() == "ParseExampleV2" {
        shapes.extend([group(4, &[DYNAMIC]), group(5, &[splits])].concat());
    }
    Some(shapes)
}
