//! What lists and variables hold, which only their users can tell.

use relit_ir::Use;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use super::Inference;

/// The values that an operand becomes, if its user only passes it on.
fn passed_on(operand: Use, ir: &Ir) -> Option<Vec<Value>> {
    let (user, index) = (operand.user(ir), operand.index(ir));
    match user.name(ir) {
        "tf.Identity" | "tf.IdentityN" | "tf.StopGradient" => Some(vec![*user.results(ir).get(index)?]),
        "tf.WhileRegion" => user.regions(ir).iter().map(|region| region.args(ir).get(index).copied()).collect(),
        "tf.Yield" => {
            let parent = user.parent(ir)?;
            let is_test = parent.cast::<tf::WhileRegion>(ir).is_some_and(|it| *it.cond_yield(ir) == user);
            Some(vec![*parent.results(ir).get(index.checked_sub(is_test.into())?)?])
        }
        _ => None,
    }
}

/// The type of the slices of `tensor` along its first dimension.
fn slice_type(tensor: Value, ir: &Ir) -> Option<Type> {
    Some(tensor.ty(ir).with_shape(tensor.ty(ir).shape()?.get(1..)?))
}

/// The one static type of all that is ever put into the list that `creator` makes.
/// Ops that ask for its element shape are added to `queries`.
fn written_type(creator: Op, ir: &Ir, queries: &mut Vec<Op>) -> Option<Type> {
    let mut written = Vec::new();
    if creator.is::<tf::TensorListFromTensor>(ir) {
        written.push(slice_type(creator.operand(ir, 0), ir)?);
    }
    let (mut pending, mut seen) = (vec![creator.result(ir)], Set::new());
    while let Some(list) = pending.pop() {
        for operand in list.uses(ir).filter(|&it| seen.insert(it)) {
            let user = operand.user(ir);
            match user.name(ir).strip_prefix("tf.TensorList").filter(|_| operand.index(ir) == 0) {
                Some("PushBack") => written.push(user.operand(ir, 1).ty(ir)),
                Some("SetItem") => written.push(user.operand(ir, 2).ty(ir)),
                Some("ScatterIntoExistingList") => written.push(slice_type(user.operand(ir, 1), ir)?),
                Some("Resize") => {}
                Some("ElementShape") => {
                    queries.push(user);
                    continue;
                }
                Some("Stack" | "Gather" | "ConcatV2" | "Length" | "GetItem") => continue,
                _ => {
                    pending.extend(passed_on(operand, ir)?);
                    continue;
                }
            }
            pending.push(user.result(ir));
        }
    }
    written.first().copied().filter(|first| first.has_static_shape() && written.iter().all(|ty| ty == first))
}

impl Inference {
    pub(super) fn infer_list_from_writes(&mut self, ir: &mut Ir, creator: Op) {
        let mut queries = Vec::new();
        let Some(element) = written_type(creator, ir, &mut queries) else { return };
        // A query would now fold to the refined shape, but at run time it gives the declared one.
        let declared = creator.operand(ir, creator.is::<tf::TensorListFromTensor>(ir).into());
        for query in queries {
            if !query.is_unused(ir) {
                ir.cursor_before(query);
                let ty = declared.ty(ir).with_element(query.result_type(ir).element());
                let shape = if ty == declared.ty(ir) { declared } else { tf::cast(ir, declared, ty) };
                ir.replace_uses_if(query.result(ir), shape, |it, ir| tf::is_tf_op(it.user(ir), ir));
                if !query.is_unused(ir) {
                    let exact = tf::cast(ir, shape, query.result_type(ir));
                    ir.replace_all_uses(query.result(ir), exact);
                }
            }
        }
        self.set_type(ir, creator.result(ir), Type::tensor(&[], tf_type::variant(&[element])));
    }

    /// A variable that is only read and assigned holds what those ops give and take.
    pub(super) fn infer_variable(&mut self, ir: &mut Ir, op: Op) {
        let accessed = |user: Op| match user.name(ir) {
            "tf.ReadVariableOp" => Some(user.result_type(ir)),
            "tf.AssignVariableOp" => Some(user.operand(ir, 1).ty(ir)),
            _ => None,
        };
        // An assignment may change the shape, so the type of one holds only if all have it.
        let mut assigned = op.users(ir).filter(|user| user.is::<tf::AssignVariableOp>(ir)).filter_map(accessed);
        if assigned.next().is_some_and(|first| assigned.any(|other| other != first)) {
            return;
        }
        drop(assigned);
        for ty in op.users(ir).map(accessed).collect::<Option<Vec<_>>>().unwrap_or_default() {
            self.refine(ir, op.result(ir), Type::unranked_tensor(tf_type::resource(&[ty])));
        }
    }

    /// A restored tensor has the shape of the variable that it is assigned to.
    pub(super) fn infer_restored(&mut self, ir: &mut Ir, op: Op) {
        for result in op.results(ir).to_vec() {
            let mut pending: Vec<Op> = result.users(ir).collect();
            while let Some(user) = pending.pop() {
                if user.is::<tf::Cast>(ir) || user.is::<tf::Identity>(ir) {
                    pending.extend(user.users(ir));
                } else if user.is::<tf::AssignVariableOp>(ir)
                    && let Some(held) = tf_type::only_subtype(user.operand(ir, 0).ty(ir))
                {
                    self.refine(ir, result, held);
                }
            }
        }
    }
}
