//! Turns `tf.IfRegion` into `scf.if` and `tf.WhileRegion` into `scf.while`, with casts where `scf` needs equal types.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::{scf, tensor::Extract};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::cast_all;

pub static PASS: Pass = pass!("convert-tf-control-flow-to-scf", "Lower region-based control flow to scf", run);

patterns! {
    static PATTERNS = [convert_if, convert_while];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, module)
}

fn yield_as(end: tf::Yield, ir: &mut Ir, types: &[Type]) {
    ir.cursor_before(end);
    let yielded = end.operands(ir).to_vec();
    scf::Yield::new(cast_all(ir, &yielded, types)).replace(end, ir);
}

fn take_regions(op: Op, ir: &mut Ir) -> [Region; 2] {
    ir.cursor_before(op);
    [0, 1].map(|index| ir.take_region(op.region(ir, index)))
}

fn convert_if(op: tf::IfRegion, ir: &mut Ir) -> Rewrite {
    let (condition, types) = (Extract::of(op.cond(ir), &[], ir).value(ir), op.result_types(ir));
    yield_as(op.then_yield(ir), ir, &types);
    yield_as(op.else_yield(ir), ir, &types);
    scf::If::new(condition).regions(take_regions(*op, ir)).results(types).replace(op, ir)
}

/// Gives the arguments of `block` these types. A user outside TensorFlow still sees the old one.
fn retype_arguments(block: Block, ir: &mut Ir, types: &[Type]) -> Option<()> {
    ir.cursor_before(block.first_op(ir)?);
    for (argument, &ty) in block.args(ir).to_vec().into_iter().zip(types) {
        let old = argument.ty(ir);
        if old != ty && !argument.users(ir).all(|user| tf::is_tf_op(user, ir)) {
            let cast = tf::cast(ir, argument, old);
            ir.replace_uses_if(argument, cast, |operand, ir| !tf::is_tf_op(operand.user(ir), ir));
        }
        ir.set_type(argument, ty);
    }
    Some(())
}

fn convert_while(op: tf::WhileRegion, ir: &mut Ir) -> Rewrite {
    let (cond, body, test) = (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?, op.cond_yield(ir));
    // The initial types hold in every iteration, unless the loop says that shapes may change.
    let types = if op.shape_invariant(ir) { body.arg_types(ir) } else { op.operand_types(ir) };
    let initial = op.operands(ir).to_vec();
    let initial = cast_all(ir, &initial, &types);
    retype_arguments(cond, ir, &types);
    retype_arguments(body, ir, &types);
    yield_as(op.body_yield(ir), ir, &types);

    ir.cursor_before(test);
    let forwarded = if test.operands(ir).len() > 1 { &test.operands(ir)[1..] } else { cond.args(ir) }.to_vec();
    let condition = Extract::of(test.operand(ir, 0), &[], ir).value(ir);
    scf::Condition::new(condition, cast_all(ir, &forwarded, &types)).replace(test, ir);

    let new = scf::While::new(initial).regions(take_regions(*op, ir)).results(types).insert(ir);
    let results = new.op().results(ir).to_vec();
    let results = cast_all(ir, &results, &op.result_types(ir));
    ir.replace(op, results)
}
