//! Variables, lists, tables and datasets: the handles to them, and what is read from them.

use relit_tensorflow_dialects::tf_type::{self, subtypes};

use super::array::rank_of;
use super::slices::{gather, gather_nd};
use super::*;

/// The shape of what operand 0 holds.
fn held_shape(node: Node) -> Option<Dims> {
    Some(tf_type::only_subtype(node.ty(0)?)?.shape()?.to_vec())
}

/// The shape of a list's elements, by its type and by the operand `declared`.
fn element_shape(node: Node, declared: usize) -> Option<Dims> {
    merge_known(held_shape(node), node.as_shape(declared))
}

/// Whether operand 0 can be the handle of a tensor array, which has two elements.
fn is_array(node: Node) -> bool {
    node.dims(0).is_some_and(|[size]| merge(size, 2).is_some())
}

pub fn shape(node: Node) -> Option<Dims> {
    match node.name() {
        "ReadVariableOp" => held_shape(node),
        "ResourceGather" => gather(node, &held_shape(node)?, Some(node.attr("batch_dims")?)),
        "ResourceGatherNd" => gather_nd(node, &held_shape(node)?),
        "VariableShape" => Some(vec![tf_type::only_subtype(node.ty(0)?).map_or(DYNAMIC, rank_of)]),
        "TensorListElementShape" => Some(vec![held_shape(node)?.len() as i64]),
        "TensorListGetItem" => element_shape(node, 2),
        "TensorListGather" => inserted(element_shape(node, 2)?, 0, *node.shape(1)?.first()?),
        "TensorListStack" => {
            inserted(element_shape(node, 1)?, 0, node.attr("num_elements").map(|it| if it < 0 { DYNAMIC } else { it })?)
        }
        "TensorArrayReadV3" if is_array(node) => held_shape(node),
        "TensorArrayGatherV3" if is_array(node) => {
            inserted(node.shape_attr("element_shape")?, 0, node.dims::<1>(1)?[0])
        }
        "TensorArrayScatterV3" | "TensorArraySizeV3" | "TensorArraySplitV3" | "TensorArrayWriteV3" => {
            is_array(node).then(Vec::new)
        }
        "ReduceDataset" | "MapDataset" | "TakeWhileDataset" => None,
        name if name.trim_end_matches(['V', '2', '3', '4']).ends_with("Dataset") => Some(Vec::new()),
        _ => None,
    }
}

pub fn shapes(node: Node) -> Option<Shapes> {
    match node.name() {
        "TensorListPopBack" => Some(vec![Some(Vec::new()), held_shape(node)]),
        "TensorListConcatV2" => Some(vec![spliced(&element_shape(node, 1)?, 0, &[DYNAMIC]), Some(vec![DYNAMIC])]),
        "TensorArrayConcatV3" if is_array(node) => Some(vec![None, Some(vec![DYNAMIC])]),
        "TensorArrayGradV3" if is_array(node) => Some(vec![Some(vec![2]), Some(Vec::new())]),
        _ => None,
    }
}

/// What the handle that is the first result holds.
pub fn held(node: Node) -> Option<Vec<Type>> {
    let declared = || tf_type::only_subtype(node.op.result_type(node.ir));
    match node.name() {
        "EmptyTensorList" | "TensorListReserve" => Some(vec![declared()?.with_shape(&node.as_shape(0)?)]),
        "TensorListFromTensor" => Some(vec![Type::tensor_of(node.as_shape(1).as_deref(), node.ty(0)?.element())]),
        "TensorListPopBack"
        | "TensorListPushBack"
        | "TensorListResize"
        | "TensorListScatterIntoExistingList"
        | "TensorListSetItem"
        | "TPUReplicatedInput" => Some(subtypes(node.ty(0)?)),
        "TensorArrayV3" if node.op.results(node.ir).first()?.ty(node.ir).rank() != Some(0) => {
            let element = node.attr::<ShapeAttr>("element_shape")?.tensor(node.attr("dtype")?);
            (element.has_static_shape() || node.flag("identical_element_shapes")?).then(|| vec![element])
        }
        "OptionalFromValue" => Some(node.op.operand_types(node.ir)),
        _ => None,
    }
}
