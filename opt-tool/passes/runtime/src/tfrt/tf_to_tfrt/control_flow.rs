//! Calls, branches and loops. Each passes a chain to its functions and gets one back.

use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{corert, tfrt, tfrt_fallback, tfrt_fallback_async};
use relit_tensorflow_dialects::tf;

use super::Lowering;
use crate::functions;
use crate::lowering::{self, LoopOps, Lowered};

pub static LOOP_OPS: LoopOps = LoopOps {
    runtime: "tfrt",
    call: |callee, arguments| tfrt::Call::new(arguments).callee(callee).untyped(),
    exit: tfrt::Return::DEF,
    predicate: tfrt_fallback_async::Predicate::DEF,
    chains: 1,
};

patterns! {
    pub(super) static PATTERNS for Lowering = [Lowering::branch, Lowering::case, Lowering::repeat, Lowering::call];
}

impl Lowering {
    fn branch(&mut self, op: tf::If, ir: &mut Ir, converter: &Converter) -> Lowered {
        let mut operands = self.chain_and_operands(op, ir, converter);
        let test = tfrt_fallback_async::Predicate::new(operands.remove(1)).result(Type::i1()).value(ir);
        let new = tfrt::Cond::new(test, operands).a_true_fn(op.then_branch(ir)).b_false_fn(op.else_branch(ir));
        self.replace_chained(op, new, ir, converter)
    }

    fn case(&mut self, op: tf::Case, ir: &mut Ir, converter: &Converter) -> Lowered {
        let mut operands = self.chain_and_operands(op, ir, converter);
        operands.remove(1);
        let handle = self.as_handle(op.branch_index(ir), converter, ir);
        let index = corert::TensorhandleToInt32::new(handle).result(Type::int(32)).value(ir);
        self.replace_chained(op, tfrt::Case::new(index, operands).inherit(op, ir), ir, converter)
    }

    fn repeat(&mut self, op: tf::While, ir: &mut Ir, converter: &Converter) -> Lowered {
        let overlaps = self.shared.options.scheduling.enable_while_parallel_iterations;
        let width = if overlaps { op.parallel_iterations(ir) } else { 1 };
        let carried = self.chain_and_operands(op, ir, converter);
        let parts = self.shared.loops.start(ir, op, &carried, tfrt_fallback::tensor(), &format!("_{width}"));
        let new = tfrt::While::new(parts.first_answer, parts.carried).body_fn(parts.body).parallel_iterations(width);
        self.replace_chained(op, new, ir, converter)
    }

    fn call(&mut self, op: Op, ir: &mut Ir, converter: &Converter) -> Attempt {
        require(functions::is_call(op, ir))?;
        let new = tfrt::Call::new(self.chain_and_operands(op, ir, converter));
        Some(lowering::callee(op, ir).and_then(|callee| self.replace_chained(op, new.callee(callee), ir, converter)))
    }

    fn chain_and_operands(&self, op: impl View, ir: &mut Ir, converter: &Converter) -> Vec<Value> {
        [vec![self.chains.before(op, ir)], converter.operands(op, ir)].concat()
    }

    /// Replaces `op` with a `new` one that gives a chain and then its results.
    pub(super) fn replace_chained(
        &mut self,
        op: impl View,
        new: impl Build,
        ir: &mut Ir,
        converter: &Converter,
    ) -> Lowered {
        self.replace(op, new.result(tfrt::chain()).results(converter.types(&op.op().result_types(ir))), ir)
    }
}
