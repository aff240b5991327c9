//! Calls, branches and loops. Each passes a chain to its functions and gets one back.

use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{corert, tfrt, tfrt_fallback, tfrt_fallback_async};
use relit_tensorflow_dialects::tf;

use super::Lowering;
use crate::lowering::{LoopOps, refusal};

pub static LOOP_OPS: LoopOps = LoopOps {
    runtime: "tfrt",
    call: tfrt::Call::DEF,
    exit: tfrt::Return::DEF,
    predicate: tfrt_fallback_async::Predicate::DEF,
    chains: 1,
};

impl Lowering<'_> {
    pub(super) fn lower_control_flow(&mut self, op: Op, converter: &Converter, ir: &mut Ir) -> Verdict {
        let (chain, operands) = (self.chains.before(op, ir), &converter.operands(op, ir)[..]);
        let choice = |def, selector| NewOp::new(def).operands([selector, chain]).operands(&operands[1..]);
        let new = if let Some(op) = op.cast::<tf::If>(ir) {
            let test = tfrt_fallback_async::Predicate::build().operand(operands[0]).result(Type::i1()).value(ir);
            choice(tfrt::Cond::DEF, test)
                .attr("a_true_fn", Attr::symbol(op.then_branch(ir)))
                .attr("b_false_fn", Attr::symbol(op.else_branch(ir)))
        } else if op.is::<tf::Case>(ir) {
            let handle = self.as_handle(op.operand(ir, 0), converter, ir);
            let index = corert::TensorhandleToInt32::build().operand(handle).result(Type::int(32)).value(ir);
            choice(tfrt::Case::DEF, index).optional_attr("branches", op.attr(ir, "branches"))
        } else if let Some(op) = op.cast::<tf::While>(ir) {
            let width = if self.shared.overlaps_iterations { op.parallel_iterations(ir) } else { 1 };
            let (carried, suffix) = ([&[chain], operands].concat(), format!("_{width}"));
            let parts = self.shared.loops.start(ir, op, self.function, &carried, tfrt_fallback::tensor(), &suffix);
            let new = NewOp::new(tfrt::While::DEF).operands(parts.operands).attr("body_fn", parts.body);
            new.attr("parallel_iterations", Attr::i64(width))
        } else {
            let callee = op.callee_ref(ir).filter(|callee| callee.as_symbol().is_some());
            let callee = callee.ok_or_else(|| refusal(op, ir, "its callee is in another module"))?;
            NewOp::new(tfrt::Call::DEF).attr("callee", callee).operand(chain).operands(operands)
        };
        let new = new.result(tfrt::chain()).results(converter.types(&op.result_types(ir))).insert(ir);
        self.replace(op, new, ir);
        Ok(())
    }
}
