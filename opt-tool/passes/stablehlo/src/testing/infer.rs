//! Answers the questions of `hlo_test_infer` about the op that made their operand.

use relit_core_dialects::func::Func;
use relit_ir::interfaces::InferTypes;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("hlo-test-infer", "Show inferred types and shapes, for tests", run);

patterns! {
    static PATTERNS = [return_types, result_shape];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Greedy { top_down: true, ..Greedy::default() }.run(ir, function, &PATTERNS).map(drop)
}

fn subject(question: Op, name: &str, ir: &Ir) -> Option<Op> {
    require(question.name(ir).strip_prefix("hlo_test_infer.")? == name)?;
    let &[subject] = question.operands(ir) else { return None };
    subject.defining_op(ir)
}

/// The answer has the inferred type of each result in `types0`, `types1` and so on.
fn return_types(question: Op, ir: &mut Ir) -> Rewrite {
    let op = subject(question, "get_return_types", ir)?;
    let types = op.interface::<InferTypes>(ir)?.0(op, ir).ok()?;
    let answer = NewOp::new(ir.registry().op("hlo_test_infer.return_types")).operands(question.operands(ir));
    let with_type = |answer: NewOp, (at, ty): (usize, Type)| answer.attr(&format!("types{at}"), ty);
    types.into_iter().enumerate().fold(answer, with_type).replace(question, ir)
}

/// The answer is the ops that work out the shape at run time.
fn result_shape(question: Op, ir: &mut Ir) -> Rewrite {
    let op = subject(question, "reify_return_type_shapes", ir).filter(|_| question.results(ir).len() == 1)?;
    let shape = super::reify::result_shape(op, ir)?;
    ir.replace(question, [shape])
}
