//! Changing the type of a value so that its users stay valid, and the signature of a function to fit its body.

use relit_core_dialects::{func, tensor};
use relit_ir::Use;
use relit_ir::interfaces::InferTypes;
use relit_ir::verify::verify_op;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_device, tf_type};

use super::Inference;
use super::types::{meet, meet_shape};

/// Whether `user` takes an operand of any compatible type.
pub(super) fn accepts_refinement(user: Op, ir: &Ir) -> bool {
    tf::is_tf_op(user, ir)
        || user.dialect_name(ir) == "tf_executor"
        || user.is::<tf_device::Return>(ir)
        || user.interface::<InferTypes>(ir).is_some()
}

/// Whether the signature of a function follows from `op` alone.
fn is_only_return(op: Op, ir: &Ir) -> bool {
    let function = op.parent(ir).filter(|_| op.is::<func::Return>(ir)).and_then(|it| it.cast::<Function>(ir));
    function.is_some_and(|function| function.returns(ir).len() == 1)
}

/// Whether `cast` is used, and only by ops that need the type that it gives.
pub(super) fn is_cast_back(cast: Op, ir: &Ir) -> bool {
    let needs_it = |user: Op| !accepts_refinement(user, ir) && !is_only_return(user, ir);
    !cast.is_unused(ir) && cast.users(ir).all(needs_it)
}

/// Whether `op` is valid, and no other op, function or block depends on the types of its operands.
fn is_valid_alone(op: Op, ir: &Ir) -> bool {
    let stands_alone = !op.might_have(ir, Flags::TERMINATOR) || op.next(ir).is_some();
    stands_alone && op.regions(ir).is_empty() && op.callee_ref(ir).is_none() && verify_op(ir, op).is_ok()
}

/// Describes a cast to `ty`, if some op can cast to it.
fn cast_to(ty: Type, value: Value) -> Option<NewOp> {
    if ty.element().is_index() {
        return Some(tensor::Cast::new(value).result(ty).untyped());
    }
    tf_type::is_dtype(ty.element()).then(|| tf::Cast::new(value).truncate(false).result(ty).untyped())
}

impl Inference {
    /// Gives `value` the type `ty`, and casts it back for the users that need its old one.
    pub(super) fn set_type(&mut self, ir: &mut Ir, value: Value, ty: Type) {
        let old = value.ty(ir);
        if ty == old {
            return;
        }
        let needs_old = |it: &Use| !accepts_refinement(it.user(ir), ir) && !is_only_return(it.user(ir), ir);
        let mut strict_uses: Vec<Use> = value.uses(ir).filter(needs_old).collect();
        if value.defining_op(ir).is_none() && !strict_uses.is_empty() {
            // TensorFlow never casts an argument back, so here only the users that it would break get a cast.
            ir.set_type(value, ty);
            strict_uses.retain(|it| !is_valid_alone(it.user(ir), ir));
            ir.set_type(value, old);
        }
        if !strict_uses.is_empty() {
            let place = value.defining_op(ir).map(Place::After).or(value.argument_of(ir).map(Place::Start));
            let (Some(cast), Some(place)) = (cast_to(old, value), place) else { return };
            let cast = ir.at(place, |ir| cast.at(value.location(ir)).value(ir));
            strict_uses.into_iter().for_each(|operand| ir.set_use(operand, cast));
        }
        ir.set_type(value, ty);
        self.changes += 1;
    }

    pub(super) fn refine(&mut self, ir: &mut Ir, value: Value, known: Type) {
        self.set_type(ir, value, meet(value.ty(ir), known));
    }

    pub(super) fn refine_shape(&mut self, ir: &mut Ir, value: Value, shape: &[i64]) {
        self.set_type(ir, value, meet_shape(value.ty(ir), shape));
    }

    pub(super) fn refine_results(&mut self, ir: &mut Ir, op: Op, known: &[Type]) {
        op.results(ir).to_vec().into_iter().zip(known).for_each(|(result, &ty)| self.refine(ir, result, ty));
    }

    /// Returns whether any argument changed.
    pub(super) fn set_region_arguments(&mut self, ir: &mut Ir, region: Region, known: &[Type]) -> bool {
        let before = self.changes;
        region.args(ir).to_vec().into_iter().zip(known).for_each(|(argument, &ty)| self.set_type(ir, argument, ty));
        self.changes != before
    }

    /// Returns whether any argument changed.
    pub(super) fn set_arguments(&mut self, ir: &mut Ir, function: Function, known: &[Type]) -> bool {
        let changed = self.set_region_arguments(ir, function.body(ir), known);
        if changed {
            function.set_signature(ir, ir.types_of(function.args(ir)), function.outputs(ir));
        }
        changed
    }

    /// Makes `function` declare what it returns, without the casts that would hide it. Returns whether that changed.
    pub(super) fn update_results(&mut self, ir: &mut Ir, function: Function) -> bool {
        let [end] = function.returns(ir)[..] else { return false };
        ir.cursor_before(end);
        for operand in end.operand_uses(ir) {
            let is_cast = |op: &Op| op.is::<tf::Cast>(ir) || op.is::<tensor::Cast>(ir);
            let Some(cast) = operand.value(ir).defining_op(ir).filter(is_cast) else { continue };
            let (input, ty) = (cast.operand(ir, 0), meet(cast.result_type(ir), cast.operand(ir, 0).ty(ir)));
            if ty == cast.result_type(ir) {
                continue;
            }
            let exact = if ty == input.ty(ir) { Some(input) } else { cast_to(ty, input).map(|new| new.value(ir)) };
            ir.set_use(operand, exact.unwrap_or(cast.result(ir)));
            if cast.is_unused(ir) {
                ir.erase(cast);
            }
        }
        let changed = function.outputs(ir) != end.operand_types(ir);
        if changed {
            function.update_signature(ir);
        }
        changed
    }
}
