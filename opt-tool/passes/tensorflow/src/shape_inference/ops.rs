//! One step of inference: what an op's operands, regions and callees say about its results.

use relit_analysis::callees;
use relit_core_dialects::tensor;
use relit_ir::interfaces::{Call, CompatibleResults, InferTypes};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::shapes::{self, Node};
use relit_tensorflow_dialects::{tf, tf_device, tf_executor, tf_type};

use super::Inference;
use super::retype::accepts_refinement;
use super::types::{has_open_results, join, meet};

/// Whether the op's definition gives its result types in full. That of other `tf` ops gives only a default.
fn infers_itself(op: Op, ir: &Ir) -> bool {
    !tf::is_tf_op(op, ir)
        || op.is::<tf::SameTypeResolvingRef>(ir)
        || op.interface::<CompatibleResults>(ir).is_some()
        || matches!(op.name(ir), "tf.Conv2D" | "tf.Conv3D" | "tf.ToBool")
}

impl Inference {
    pub(super) fn visit(&mut self, ir: &mut Ir, op: Op) {
        if let Some(InferTypes(infer)) = op.interface(ir).filter(|_| infers_itself(op, ir)) {
            let types = has_open_results(op, ir).then(|| infer(op, ir).ok()).flatten().unwrap_or_default();
            for (result, ty) in op.results(ir).to_vec().into_iter().zip(types) {
                // An op that keeps its operand's type takes a ranked one even if that says less.
                let is_exact = op.is::<tf::SameTypeResolvingRef>(ir) && ty.rank().is_some();
                self.set_type(ir, result, if is_exact { ty } else { meet(result.ty(ir), ty) });
            }
        } else if tf::is_tf_op(op, ir) {
            self.fold(ir, op);
            let own_changes = self.changes;
            self.enter_callees(ir, op);
            self.changes = own_changes;
            self.infer_tf_op(ir, op);
        } else {
            self.infer_other_op(ir, op);
        }
        self.constants.follow(op, ir);
    }

    fn infer_other_op(&mut self, ir: &mut Ir, op: Op) {
        if op.is::<tf_executor::Graph>(ir) || op.is::<tf_executor::Island>(ir) {
            // These have exactly the types that they are given, even ones that say less than before.
            let given = op.region(ir, 0).terminator(ir).map(|end| end.operand_types(ir)).unwrap_or_default();
            op.results(ir).to_vec().into_iter().zip(given).for_each(|(result, ty)| self.set_type(ir, result, ty));
        } else if op.is::<tf_device::Launch>(ir) || op.is::<tf_device::Cluster>(ir) {
            self.infer_from_regions(ir, op);
        } else if let Some(sink) = op.cast::<tf_executor::NextIterationSink>(ir) {
            if let Some(source) = sink.source(ir) {
                self.refine(ir, source.result(ir), sink.input(ir).ty(ir));
            }
        } else if op.is::<tensor::Cast>(ir) {
            self.infer_cast(ir, op);
        } else if op.interface::<Call>(ir).is_some() {
            self.infer_from_callees(ir, op);
        }
    }

    fn infer_tf_op(&mut self, ir: &mut Ir, op: Op) {
        match op.def(ir).mnemonic() {
            "XlaHostCompute" => self.infer_host_function(ir, op),
            _ if !has_open_results(op, ir) => {}
            "Identity" | "IdentityN" | "StopGradient" | "XlaSharding" => {
                self.refine_results(ir, op, &op.operand_types(ir))
            }
            "AddN" if tf_type::is_variant(op.result_type(ir)) => {
                op.operand_types(ir).into_iter().for_each(|ty| self.refine(ir, op.result(ir), ty))
            }
            "Cast" => self.infer_cast(ir, op),
            "If" | "Case" => self.infer_from_callees(ir, op),
            "IfRegion" | "CaseRegion" => self.infer_from_regions(ir, op),
            "While" | "WhileRegion" => _ = self.infer_loop(ir, op),
            "VarHandleOp" => self.infer_variable(ir, op),
            "Restore" | "RestoreV2" => self.infer_restored(ir, op),
            "_XlaHostComputeMlir" => _ = self.infer_host_module(ir, op),
            "XlaCallModule" => {
                self.infer_artifact(ir, View::wrap(op));
                self.apply_rule(ir, op);
            }
            "EmptyTensorList" | "TensorListReserve" | "TensorListFromTensor" => {
                self.infer_list_from_writes(ir, op);
                self.apply_rule(ir, op);
            }
            _ if op.interface::<Call>(ir).is_some() => self.infer_from_callees(ir, op),
            _ => self.apply_rule(ir, op),
        }
    }

    fn apply_rule(&mut self, ir: &mut Ir, op: Op) {
        let node = Node { op, ir, facts: &self.constants };
        if let Err(problem) = shapes::check(node) {
            return self.report_once(ir, op, problem);
        }
        let (shapes, held) = (shapes::shapes(node), shapes::held(node));
        for (result, shape) in op.results(ir).to_vec().into_iter().zip(shapes) {
            if let Some(shape) = shape {
                self.refine_shape(ir, result, &shape);
            }
        }
        if let Some(held) = held {
            let handle = op.result(ir);
            self.refine(ir, handle, tf_type::with_subtypes(handle.ty(ir), &held));
        }
    }

    /// A cast that every user would have to undo stays as it is.
    fn infer_cast(&mut self, ir: &mut Ir, op: Op) {
        if op.users(ir).any(|user| accepts_refinement(user, ir)) {
            self.refine(ir, op.result(ir), op.operand(ir, 0).ty(ir));
        }
    }

    fn infer_from_regions(&mut self, ir: &mut Ir, op: Op) {
        let ends = op.regions(ir).iter().filter_map(|region| region.terminator(ir));
        self.refine_to_common(ir, op, &ends.map(|end| end.operand_types(ir)).collect::<Vec<_>>());
    }

    fn infer_from_callees(&mut self, ir: &mut Ir, op: Op) {
        let functions = callees(op, ir).map(|callees| callees.functions).unwrap_or_default();
        match functions[..] {
            // Outside TensorFlow, a call has exactly its callee's types, unless it never agreed with them.
            [callee] if !tf::is_tf_op(op, ir) => {
                for (result, &ty) in op.results(ir).to_vec().into_iter().zip(callee.outputs(ir)) {
                    if tf_type::are_cast_compatible(&[result.ty(ir), ty]) {
                        self.set_type(ir, result, ty);
                    }
                }
            }
            _ => self.refine_to_common(ir, op, &functions.iter().map(|it| it.outputs(ir).to_vec()).collect::<Vec<_>>()),
        }
    }

    /// Refines each result on whose type all `alternatives` agree.
    fn refine_to_common(&mut self, ir: &mut Ir, op: Op, alternatives: &[Vec<Type>]) {
        let Some((first, others)) = alternatives.split_first() else { return };
        for (index, (result, ty)) in op.results(ir).to_vec().into_iter().zip(first).enumerate() {
            if others.iter().all(|other| other.get(index) == Some(ty)) {
                self.refine(ir, result, *ty);
            }
        }
    }

    /// A loop keeps the shapes of its operands, unless it has `shape_invariant`: then it has what those and its body's
    /// results have in common, as the body may not run.
    fn infer_loop(&mut self, ir: &mut Ir, op: Op) -> Option<()> {
        let mut types = op.operand_types(ir);
        if op.has_attr(ir, "shape_invariant") {
            let next = match op.cast::<tf::WhileRegion>(ir) {
                Some(op) => op.body_yield(ir).operand_types(ir),
                None => tf::function_of(op, ir, "body")?.function().outputs(ir).to_vec(),
            };
            for ((ty, next), result) in types.iter_mut().zip(next).zip(op.result_types(ir)) {
                let says_more = meet(next, result).shape() == next.shape();
                *ty = if says_more { join(next, *ty) } else { Type::unranked_tensor(next.element()) };
            }
        }
        self.refine_results(ir, op, &types);
        Some(())
    }
}
