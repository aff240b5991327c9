//! Carrying types and constants into the functions and regions that an op runs.

use relit_core_dialects::func;
use relit_ir::Severity;
use relit_ir::interfaces::Call;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::inlining::call_arguments;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use super::Inference;
use super::types::{join, meet};

impl Inference {
    pub(super) fn enter_callees(&mut self, ir: &mut Ir, op: Op) {
        match op.def(ir).mnemonic() {
            "If" | "Case" => self.enter_all(ir, op, |ir, _| Some(op.operand_types(ir).split_off(1))),
            "While" => self.enter_all(ir, op, |ir, callee| Some(carried_types(op, ir, callee.inputs(ir)))),
            "WhileRegion" => self.enter_loop(ir, op),
            "XlaReduceWindow" | "XlaSelectAndScatter" | "XlaVariadicReduceV2" | "XlaVariadicSort" => {
                self.enter_all(ir, op, |ir, callee| {
                    Some(callee.inputs(ir).iter().map(|ty| ty.with_shape(&[])).collect())
                })
            }
            "MapDataset" | "ParallelMapDataset" | "ParallelMapDatasetV2" | "TakeWhileDataset" | "ReduceDataset" => {
                self.enter_all(ir, op, |ir, callee| dataset_function_inputs(op, ir, callee.inputs(ir)))
            }
            _ if op.interface::<Call>(ir).is_some() => _ = self.enter_call(ir, op),
            _ => {}
        }
    }

    fn enter_all(&mut self, ir: &mut Ir, op: Op, inputs: impl Fn(&Ir, Function) -> Option<Vec<Type>>) {
        for callee in referenced_functions(ir, op) {
            if let Some(inputs) = inputs(ir, callee) {
                self.enter(ir, callee, &inputs, false);
            }
        }
    }

    /// Retypes the arguments of `callee` and infers it again, if there is news for it that holds for all its callers.
    pub(super) fn enter(&mut self, ir: &mut Ir, callee: Function, inputs: &[Type], has_new_constants: bool) {
        let differs = callee.args(ir).iter().zip(inputs).any(|(it, &ty)| it.ty(ir) != ty);
        if self.recursive.contains(&callee) || differs && !self.callers_agree(ir, callee) {
            return;
        }
        if self.set_arguments(ir, callee, inputs) || has_new_constants || !self.inferred.contains(&callee) {
            self.infer(ir, callee);
        }
    }

    fn callers_agree(&mut self, ir: &Ir, callee: Function) -> bool {
        let callers = self.callers(callee);
        let Some((first, others)) = callers.split_first() else { return true };
        // The last ones are the least likely to have been refined yet.
        let agrees = |other: &Op| {
            other == first
                || other.interface::<Call>(ir).is_some() && other.operand_types(ir) == first.operand_types(ir)
        };
        if others.iter().rev().all(agrees) {
            return !callers.iter().any(|caller| caller.is::<func::Call>(ir));
        }
        if !self.diagnosed.contains(&*callee) && matches!(first.name(ir), "tf.If" | "tf.Case" | "tf.While") {
            let (name, count) = (callee.sym_name(ir), callers.len());
            let message = format!("expected control flow function @{name} to have exactly 1 use, found {count}.");
            self.report_once(ir, *callee, callee.diagnostic(ir, Severity::Warning, message));
        }
        false
    }

    fn enter_call(&mut self, ir: &mut Ir, call: Op) -> Option<()> {
        let (callee, arguments) = (call.resolve_callee(ir)?.cast::<Function>(ir)?, call_arguments(call, ir).to_vec());
        let mut has_new_constants = false;
        if self.callers(callee).len() == 1 && !self.recursive.contains(&callee) {
            for (&operand, &argument) in arguments.iter().zip(callee.args(ir)) {
                has_new_constants |= self.constants.forward(operand, argument, ir);
            }
        }
        let inputs = ir.types_of(&arguments);
        self.enter(ir, callee, &inputs, has_new_constants);
        if let [end] = callee.returns(ir)[..] {
            for (&returned, &result) in end.operands(ir).iter().zip(call.results(ir)) {
                self.constants.forward(returned, result, ir);
            }
        }
        Some(())
    }

    fn enter_loop(&mut self, ir: &mut Ir, op: Op) {
        let types = carried_types(op, ir, &ir.types_of(op.region(ir, 1).args(ir)));
        for region in op.regions(ir).to_vec() {
            if self.set_region_arguments(ir, region, &types) {
                self.settle(ir, region);
            }
        }
    }
}

/// What holds of a loop's values in every iteration, given the types that its body now takes.
fn carried_types(op: Op, ir: &Ir, arguments: &[Type]) -> Vec<Type> {
    if !op.has_attr(ir, "shape_invariant") {
        return op.operand_types(ir);
    }
    let common = |((initial, last), argument): ((Type, Type), &Type)| match (initial.shape(), last.shape()) {
        _ if initial == last => initial,
        (Some(a), Some(b)) if a.len() == b.len() => join(or_contents_of(last, initial), initial),
        _ => or_contents_of(*argument, initial),
    };
    op.operand_types(ir).into_iter().zip(op.result_types(ir)).zip(arguments).map(common).collect()
}

/// `ty` with the element type of `other`, unless it is a handle that already says what it holds.
fn or_contents_of(ty: Type, other: Type) -> Type {
    if tf_type::subtypes(ty).is_empty() { ty.with_element(other.element()) } else { ty }
}

/// The function of a dataset op takes the state of a reduction, if any, then one element, then what it captures.
fn dataset_function_inputs(op: Op, ir: &Ir, declared: &[Type]) -> Option<Vec<Type>> {
    let (mut dataset, operands) = op.operands(ir).split_first().map(|(&dataset, rest)| (dataset, rest))?;
    // A parallel map's last operand is its number of threads.
    let operands = ir.types_of(if op.name(ir).contains("Parallel") { operands.split_last()?.1 } else { operands });
    let state = if op.is::<tf::ReduceDataset>(ir) { op.results(ir).len() } else { 0 };
    let (state, captured) = operands.split_at_checked(state)?;
    let mut element = declared.get(state.len()..declared.len().checked_sub(captured.len())?)?.to_vec();
    while let Some(identity) = ir.producer::<tf::Identity>(dataset) {
        dataset = identity.operand(ir, 0);
    }
    let shapes: Option<Vec<ShapeAttr>> = dataset.defining_op(ir).and_then(|source| source.read(ir, "output_shapes"));
    for (ty, shape) in element.iter_mut().zip(shapes.unwrap_or_default()) {
        *ty = shape.tensor(ty.element());
    }
    // The state may change its shape from one element to the next.
    let known = [&declared[..state.len()], &element, captured].concat();
    Some(declared.iter().zip(known).map(|(&ty, known)| meet(ty, known)).collect())
}
