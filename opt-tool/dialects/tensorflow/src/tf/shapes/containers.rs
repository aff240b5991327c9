//! Variables, lists, tables and datasets: the handles to them, and what is read from them.

use crate::tf_type::{self, subtypes};

use super::array::rank_of;
use super::slices::{gather, gather_nd};
use super::*;

/// The shape of what operand 0 holds.
pub fn held_shape(node: Node) -> Option<Dims> {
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

pub fn resource_gather(node: Node) -> Option<Dims> {
    gather(node, &held_shape(node)?, Some(node.attr("batch_dims")?))
}

pub fn resource_gather_nd(node: Node) -> Option<Dims> {
    gather_nd(node, &held_shape(node)?)
}

pub fn variable_shape(node: Node) -> Option<Dims> {
    Some(vec![tf_type::only_subtype(node.ty(0)?).map_or(DYNAMIC, rank_of)])
}

pub fn tensor_list_element_shape(node: Node) -> Option<Dims> {
    Some(vec![held_shape(node)?.len() as i64])
}

pub fn tensor_list_get_item(node: Node) -> Option<Dims> {
    element_shape(node, 2)
}

pub fn tensor_list_gather(node: Node) -> Option<Dims> {
    inserted(element_shape(node, 2)?, 0, *node.shape(1)?.first()?)
}

pub fn tensor_list_stack(node: Node) -> Option<Dims> {
    inserted(element_shape(node, 1)?, 0, node.attr("num_elements").map(|it| if it < 0 { DYNAMIC } else { it })?)
}

pub fn tensor_array_read_v3(node: Node) -> Option<Dims> {
    require(is_array(node))?;
    held_shape(node)
}

pub fn tensor_array_gather_v3(node: Node) -> Option<Dims> {
    require(is_array(node))?;
    inserted(node.shape_attr("element_shape")?, 0, node.dims::<1>(1)?[0])
}

pub fn scalar_of_array(node: Node) -> Option<Dims> {
    is_array(node).then(Vec::new)
}

pub fn tensor_list_pop_back(node: Node) -> Option<Shapes> {
    Some(vec![Some(Vec::new()), held_shape(node)])
}

pub fn tensor_list_concat_v2(node: Node) -> Option<Shapes> {
    Some(vec![spliced(&element_shape(node, 1)?, 0, &[DYNAMIC]), Some(vec![DYNAMIC])])
}

pub fn tensor_array_concat_v3(node: Node) -> Option<Shapes> {
    require(is_array(node))?;
    Some(vec![None, Some(vec![DYNAMIC])])
}

pub fn tensor_array_grad_v3(node: Node) -> Option<Shapes> {
    require(is_array(node))?;
    Some(vec![Some(vec![2]), Some(Vec::new())])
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
