//! Copies a constant that is passed to a function into it, where the rewrites of a device can see its value.
//!
//! The argument stays. It is replaced only if the function is private, and each use of it is a call that passes
//! the same constant.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Call;
use relit_core_dialects::quant::Quantized;
use relit_ir::symbols::VISIBILITY;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::IS_VARIABLE;

use super::target::{functions, is_constant};

pub static PASS: Pass<Options> = pass!("tfl-fold-constants-to-subgraph", "Copy constant arguments into subgraphs", run)
    .titled("FoldConstantsToSubgraphPass");

options! {
    pub struct Options {
        /// Copy weights too, not only indices and biases
        fold_all_constants: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut users: Map<Op, Vec<Op>> = Map::default();
    for op in module.walk::<Op>(ir) {
        for function in referenced_functions(ir, op) {
            users.entry(*function).or_default().push(op);
        }
    }
    for function in functions(*module, ir) {
        let (Some(calls), Some(body)) = (users.get(&*function), function.body(ir).entry(ir)) else { continue };
        if !calls.iter().all(|call| call.is::<Call>(ir) && call.operands(ir).len() == body.args(ir).len()) {
            continue;
        }
        let is_closed = function.read(ir, VISIBILITY) == Some("private");
        if !is_closed && !upstream_fault!(ir, "tac-public-constants", "a public function ignores what others pass it") {
            continue;
        }
        for (index, argument) in body.args(ir).to_vec().into_iter().enumerate() {
            let is_wanted = cx.fold_all_constants || holds_wide_integers(argument.ty(ir));
            if let Some(constant) = common_constant(calls, index, ir).filter(|_| is_wanted) {
                let copy = ir.clone_detached(constant, &mut Mapping::new());
                ir.move_op(copy, Place::Start(body));
                ir.replace_all_uses(argument, copy.result(ir));
            }
        }
    }
    Ok(())
}

fn holds_wide_integers(ty: Type) -> bool {
    ty.element().is_int(32) || ty.element().is_int(64) || Quantized::of(ty).is_some_and(|it| it.width() == 32)
}

/// The constant that all of `calls` pass at this position.
fn common_constant(calls: &[Op], index: usize, ir: &Ir) -> Option<Op> {
    let mut sources = calls.iter().map(|call| {
        call.operand(ir, index).defining_op(ir).filter(|&op| is_constant(op, ir) && !op.has_attr(ir, IS_VARIABLE))
    });
    let first = sources.next()??;
    let value = |op: Op| op.attr(ir, "value");
    sources.all(|other| other.is_some_and(|other| value(other) == value(first))).then_some(first)
}
