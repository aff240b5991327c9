//! Each list op, as ops on a tensor with a row for each item.

use relit_analysis::callees;
use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, edit::standing_for};
use relit_tensorflow_dialects::tf_type;

use super::as_tensors::Lists;
use super::rows::{self, int, ints, joined, sizes_of, vector_of};
use super::{is_list_op, lengths};

/// The tensor for a list of this length, if its type says what it holds.
pub fn list_type(list: Type, length: i64) -> Option<Type> {
    tf_type::only_subtype(list).map(|item| rows::stacked(item, length))
}

/// The first item that is put in `list`, also within the functions and loops that it goes to.
fn first_item(list: Value, depth: usize, ir: &Ir) -> Option<Value> {
    list.uses(ir).find_map(|operand| {
        let user = operand.user(ir);
        let pushed = || user.cast::<tf::TensorListPushBack>(ir).map(|op| op.tensor(ir));
        if let Some(item) = user.cast::<tf::TensorListSetItem>(ir).map(|op| op.item(ir)).or_else(pushed) {
            return Some(item);
        }
        let inner = match callees(user, ir) {
            Some(called) => {
                let index = operand.index(ir).checked_sub(called.first_operand)?;
                called.functions.iter().filter_map(|function| function.args(ir).get(index).copied()).collect()
            }
            None if user.is::<tf::Identity>(ir) || user.is::<tf::Cast>(ir) => user.results(ir).to_vec(),
            None => {
                Vec::from_iter(user.regions(ir).iter().filter_map(|it| it.args(ir).get(operand.index(ir)).copied()))
            }
        };
        inner.into_iter().find_map(|value| first_item(value, depth.checked_sub(1)?, ir))
    })
}

impl Lists<'_> {
    pub fn lower_list_op(&mut self, op: Op, ir: &mut Ir) -> Verdict {
        let results = op.results(ir).to_vec();
        let Some(values) = self.lowered_results(op, ir) else {
            ensure!(op, ir, !is_list_op(op, ir), "cannot be lowered: it needs a list of items with one known shape");
            return Ok(());
        };
        for (old, new) in results.into_iter().zip(values) {
            let new = if tf_type::is_variant(old.ty(ir)) {
                self.lowered.insert(new);
                new
            } else {
                standing_for(old, new, ir)
            };
            ir.replace_all_uses(old, new);
        }
        ir.erase(op);
        Ok(())
    }

    fn lowered_results(&mut self, op: Op, ir: &mut Ir) -> Option<Vec<Value>> {
        let ty = op.results(ir).first()?.ty(ir);
        if let Some(op) = op.cast::<tf::TensorListFromTensor>(ir) {
            // The tensor may have other uses, where it is no list.
            let tensor = op.tensor(ir);
            let is_shared = tensor.users(ir).any(|user| !is_list_op(user, ir));
            return Some(vec![if is_shared {
                tf::Identity::new(tensor).result(tensor.ty(ir)).value(ir)
            } else {
                tensor
            }]);
        }
        if let Some(op) = op.cast::<tf::TensorListReserve>(ir) {
            return Some(vec![self.zeros(*op, op.element_shape(ir), Some(op.num_elements(ir)), ir)?]);
        }
        if let Some(op) = op.cast::<tf::EmptyTensorList>(ir) {
            return Some(vec![self.zeros(*op, op.element_shape(ir), None, ir)?]);
        }
        if let Some(op) = op.cast::<tf::Const>(ir) {
            return Some(vec![constant_list(op, ir)?]);
        }
        let list = op.operands(ir).first().copied().filter(|list| self.lowered.contains(list))?;
        let value = if let Some(op) = op.cast::<tf::TensorListGetItem>(ir) {
            rows::pick(list, op.index(ir), ty, ir)
        } else if let Some(op) = op.cast::<tf::TensorListGather>(ir) {
            rows::pick(list, op.indices(ir), ty, ir)
        } else if let Some(op) = op.cast::<tf::TensorListSetItem>(ir) {
            require(!op.resize_if_index_out_of_bounds(ir))?;
            let set = if self.options.enable_dynamic_update_slice { rows::updated } else { rows::spliced };
            let is_open = self.has_open_sizes && !op.item(ir).ty(ir).has_static_shape();
            let list = if is_open { rows::fitted(list, op.item(ir), ir) } else { list };
            set(list, op.index(ir), op.item(ir), ir)
        } else if op.is::<tf::TensorListStack>(ir) {
            if list.ty(ir) == ty { list } else { tf::Reshape::new(list, sizes_of(list, ir)).result(ty).value(ir) }
        } else if op.is::<tf::TensorListLength>(ir) {
            rows::count(list, ir)
        } else if let Some(op) = op.cast::<tf::TensorListPushBack>(ir) {
            lengths::pushed(list, op.tensor(ir), ir)
        } else if let Some(op) = op.cast::<tf::TensorListPopBack>(ir) {
            return Some(lengths::popped(list, op.tensor(ir).ty(ir), ir).to_vec());
        } else if let Some(op) = op.cast::<tf::TensorListResize>(ir) {
            lengths::resized(op, ir)?
        } else {
            return concatenated(op.cast(ir)?, ir);
        };
        Some(vec![value])
    }

    /// A new list of `count` items, or an empty one.
    fn zeros(&mut self, op: Op, shape: Value, count: Option<Value>, ir: &mut Ir) -> Option<Value> {
        let ty = list_type(op.result_type(ir), if count.is_some() { DYNAMIC } else { 0 })?;
        require(ty.element().as_element().is_some())?;
        let (shape, item) = match self.item_shape(op, shape, ir) {
            Some(shape) => (shape, shape.ints(ir).filter(|sizes| sizes.iter().all(|&size| size >= 0))),
            None => {
                require(self.options.take_sizes_from_items && count.is_some() && shape.ty(ir).rank() == Some(1))?;
                let sizes =
                    Vec::from_iter(shape.ints(ir)?.into_iter().map(|size| if size < 0 { DYNAMIC } else { size }));
                self.has_open_sizes = true;
                let least = Vec::from_iter(sizes.iter().map(|&size| if size == DYNAMIC { 1 } else { size }));
                (ints(ir, &least), Some(sizes))
            }
        };
        let known = count.map_or(Some(0), |count| count.single_int(ir)).filter(|&length| length >= 0).zip(item);
        let ty = known.map_or(ty, |(length, item)| ty.with_shape(&[&[length], &item[..]].concat()));
        let length = match count {
            Some(count) => vector_of(count, int(ir, 0), ir),
            None => ints(ir, &[0]),
        };
        let sizes = joined(&[length, shape], int(ir, 0), ty.rank(), ir);
        Some(tf::Fill::new(sizes, Constant::scalar(ir, ty.element(), 0.0)).result(ty).value(ir))
    }

    /// The shape of the items of the list that `op` makes, of which `given` may say too little.
    fn item_shape(&self, op: Op, given: Value, ir: &mut Ir) -> Option<Value> {
        let known = given.ints(ir).filter(|_| given.ty(ir).rank() == Some(1));
        if given.ty(ir).rank() != Some(0) && known.iter().flatten().all(|&size| size >= 0) {
            return Some(crate::legalize::narrow(ir, given));
        }
        let item = first_item(op.result(ir), 8, ir);
        let is_at_hand = |item: &Value| match item.defining_op(ir) {
            Some(source) => source.block(ir) == op.block(ir) && source.is_before(ir, op),
            None => item.block(ir) == op.block(ir),
        };
        if let Some(item) = item.filter(is_at_hand) {
            return Some(sizes_of(item, ir));
        }
        let types = [tf_type::only_subtype(op.result_type(ir)), item.map(|item| item.ty(ir))];
        if let Some(sizes) = types.into_iter().flatten().find_map(Type::static_shape) {
            return Some(ints(ir, sizes));
        }
        let known = known.filter(|_| self.options.default_to_single_batch)?;
        require(known[1..].iter().all(|&size| size >= 0))?;
        Some(ints(ir, &[&[1], &known[1..]].concat()))
    }
}

fn constant_list(op: tf::Const, ir: &mut Ir) -> Option<Value> {
    require(tf_type::is_variant(op.result_type(ir)))?;
    let items = relit_graphdef::import::list_items(op.value(ir))?;
    let Some(item) = items.first().and_then(|item| item.ty()) else {
        let ty = list_type(op.result_type(ir), 0).filter(|ty| ty.element_count().is_some())?;
        return Some(tf::constant(ir, Dense::from_bytes(ty, Vec::new())));
    };
    require(items.iter().all(|other| other.ty() == Some(item)))?;
    let rows: Vec<Value> = items.iter().map(|&it| tf::constant(ir, it)).collect();
    Some(tf::Pack::new(&rows).axis(0).result(rows::stacked(item, rows.len() as i64)).value(ir))
}

/// The items joined along their first axis, and the size of each along it.
fn concatenated(op: tf::TensorListConcatV2, ir: &mut Ir) -> Option<Vec<Value>> {
    let list = op.input_handle(ir);
    let &[count, ref item @ ..] = list.ty(ir).shape()? else { return None };
    let size = *item.first().filter(|&&size| size != DYNAMIC && count > 0)?;
    let items = tf::Unpack::new(list).axis(0).results(vec![list.ty(ir).with_shape(item); count as usize]).insert(ir);
    let axis = int(ir, 0);
    let whole = tf::Concat::new(axis, items.output(ir)).result(op.tensor(ir).ty(ir)).value(ir);
    let ty = op.lengths(ir).ty(ir);
    let ty = if ty.has_static_shape() { ty } else { ty.with_shape(&[count]) };
    Some(vec![whole, Constant::make(ir, Dense::from_i64s(ty, [if ty.element_count() == Some(0) { 0 } else { size }]))])
}
