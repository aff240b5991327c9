//! A tensor list becomes its buffer, with its size as a companion. Only an empty list with a greatest size can grow.

use super::buffer;
use super::*;

pub static PASS: Pass =
    pass!("tf-tensor-list-ops-decomposition", "Replace tensor lists with tensors of a fixed size", run);

static LISTS: Kind = Kind {
    noun: "tensor list",
    suffix: "tensorlist_decomposed",
    is_value: true,
    hides_callees: true,
    rewrite,
    passed: Decomposer::passed_whole,
};

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    decompose(&LISTS, module, ir)
}

/// A list that an op gives, and the op's other result if it has one.
type Made = (Value, Container, Option<Value>);

fn rewrite(lists: &mut Decomposer, op: Op, ir: &mut Ir) -> Result<bool, Diagnostic> {
    let made = match create(op, ir)? {
        Some(made) => Some(made),
        None => change(lists, op, ir)?,
    };
    if let Some((rows, list, other)) = made {
        lists.containers.insert(rows, list);
        lists.replace(op, &Vec::from_iter([rows].into_iter().chain(other)), ir);
    } else if let Some(value) = read(lists, op, ir)? {
        let is_buffer = lists.containers.contains_key(&value);
        let value = if is_buffer { copy(ir, value) } else { value };
        lists.stacked.extend(value.defining_op(ir).filter(|_| is_buffer));
        lists.replace(op, &[value], ir);
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// From the type of the list that `op` makes, or else from its constant `shape`.
fn element_type(op: Op, shape: Value, ir: &Ir) -> Result<Type, Diagnostic> {
    let stated = tf_type::only_subtype(op.result_type(ir));
    let constant = || Some(stated?.with_shape(&shape.ints(ir).filter(|dims| dims.iter().all(|&dim| dim >= 0))?));
    let element = stated.filter(|ty| ty.has_static_shape()).or_else(constant);
    element.ok_or_else(|| op.error(ir, "unknown tensor list element shape"))
}

fn create(op: Op, ir: &mut Ir) -> Result<Option<Made>, Diagnostic> {
    let (rows, size, is_fixed) = if let Some(list) = op.cast::<tf::EmptyTensorList>(ir) {
        let element = element_type(op, list.element_shape(ir), ir)?;
        let rows = buffer::zeros(op, capacity(list.max_num_elements(ir), op, ir)?, element, ir)?;
        (rows, tf::Const::indices(ir, &[0]), false)
    } else if let Some(list) = op.cast::<tf::TensorListReserve>(ir) {
        let element = element_type(op, list.element_shape(ir), ir)?;
        let rows = buffer::zeros(op, capacity(list.num_elements(ir), op, ir)?, element, ir)?;
        (rows, buffer::reshape(ir, list.num_elements(ir), &[1]), true)
    } else if let Some(tensor) = op.cast::<tf::TensorListFromTensor>(ir).map(|list| list.tensor(ir)) {
        let count = tensor.ty(ir).static_shape().and_then(<[i64]>::first);
        let count = *count.ok_or_else(|| op.error(ir, "TensorListFromTensorOp input has unknown shape."))?;
        (copy(ir, tensor), tf::Const::indices(ir, &[count]), true)
    } else {
        return Ok(None);
    };
    Ok(Some((rows, Container::of_size(size, is_fixed), None)))
}

/// A buffer stands for one list, so one with the same rows needs a value of its own.
fn copy(ir: &mut Ir, rows: Value) -> Value {
    tf::Identity::new(rows).result(rows.ty(ir)).value(ir)
}

fn change(lists: &Decomposer, op: Op, ir: &mut Ir) -> Result<Option<Made>, Diagnostic> {
    let list_of = |rows: Value, ir: &Ir| lists.container(rows, op, ir);
    Ok(Some(if let Some(push) = op.cast::<tf::TensorListPushBack>(ir) {
        let list = list_of(push.input_handle(ir), ir)?;
        ensure!(op, ir, !list.is_fixed, "cannot push on a fixed-size tensor list");
        let rows = buffer::set(ir, push.input_handle(ir), list.size(), push.tensor(ir));
        (rows, Container::of_size(buffer::increment(ir, list.size()), false), None)
    } else if let Some(pop) = op.cast::<tf::TensorListPopBack>(ir) {
        let list = list_of(pop.input_handle(ir), ir)?;
        ensure!(op, ir, !list.is_fixed, "cannot pop on a fixed-size tensor list");
        let (rows, size) = (copy(ir, pop.input_handle(ir)), buffer::decrement(ir, list.size()));
        (rows, Container::of_size(size, false), Some(buffer::get(ir, rows, size)))
    } else if let Some(set) = op.cast::<tf::TensorListSetItem>(ir) {
        let list = list_of(set.input_handle(ir), ir)?;
        ensure!(op, ir, !set.resize_if_index_out_of_bounds(ir), "unknown max element count, since the list may grow");
        let position = buffer::reshape(ir, set.index(ir), &[1]);
        (buffer::set(ir, set.input_handle(ir), position, set.item(ir)), list, None)
    } else if let Some(scatter) = op.cast::<tf::TensorListScatterIntoExistingList>(ir) {
        let (rows, indices) = (scatter.input_handle(ir), scatter.indices(ir));
        let (list, count) = (list_of(rows, ir)?, indices.ty(ir).element_count());
        let stays_within = indices.ints(ir).is_none_or(|all| all.iter().all(|&at| at < buffer::shape(rows, ir)[0]));
        ensure!(op, ir, list.is_fixed && stays_within, "may make its tensor list grow");
        let indices = buffer::reshape(ir, indices, &[count.unwrap_or(DYNAMIC), 1]);
        let updated = tf::TensorScatterUpdate::new(rows, indices, scatter.tensor(ir)).bad_indices_policy("");
        (updated.result(rows.ty(ir)).value(ir), list, None)
    } else if let Some((&first, list)) = op.operands(ir).first().and_then(|it| lists.containers.get_key_value(it))
        && (op.is::<tf::AddN>(ir) || op.is::<tf::ZerosLike>(ir))
    {
        // These work on buffers as they do on lists.
        let is_like_first = |rows: &Value| lists.containers.contains_key(rows) && rows.ty(ir) == first.ty(ir);
        ensure!(op, ir, op.operands(ir).iter().all(is_like_first), "adds tensor lists of different capacities");
        (NewOp::like(op, ir).result(first.ty(ir)).value(ir), list.clone(), None)
    } else {
        return Ok(None);
    }))
}

fn read(lists: &Decomposer, op: Op, ir: &mut Ir) -> Result<Option<Value>, Diagnostic> {
    let known = |rows: Value, ir: &Ir| lists.container(rows, op, ir).map(|list| (rows, list));
    Ok(Some(if let Some(get) = op.cast::<tf::TensorListGetItem>(ir) {
        let (rows, _) = known(get.input_handle(ir), ir)?;
        let position = buffer::reshape(ir, get.index(ir), &[1]);
        buffer::get(ir, rows, position)
    } else if let Some(gather) = op.cast::<tf::TensorListGather>(ir) {
        let (rows, _) = known(gather.input_handle(ir), ir)?;
        buffer::gather(ir, rows, gather.indices(ir))
    } else if let Some(stack) = op.cast::<tf::TensorListStack>(ir) {
        let (rows, list) = known(stack.input_handle(ir), ir)?;
        let is_full = list.is_fixed || op.result_type(ir) == rows.ty(ir);
        if is_full { rows } else { buffer::filled_rows(ir, rows, list.size()) }
    } else if let Some(length) = op.cast::<tf::TensorListLength>(ir) {
        let (rows, list) = known(length.input_handle(ir), ir)?;
        let capacity = buffer::shape(rows, ir)[0];
        if list.is_fixed { buffer::int(ir, capacity) } else { buffer::reshape(ir, list.size(), &[]) }
    } else if let Some(shape) = op.cast::<tf::TensorListElementShape>(ir) {
        let (rows, _) = known(shape.input_handle(ir), ir)?;
        tf::Const::vector(ir, op.result_type(ir).element(), &buffer::shape(rows, ir)[1..])
    } else {
        return Ok(None);
    }))
}
