//! Turns each `tf.If` and `tf.While` directly in a function into blocks that call its functions.

use relit_core_dialects::cf::{Br, CondBr, Target};
use relit_core_dialects::func::Func;
use relit_core_dialects::tensor::Extract;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{call, cast_all};

pub static PASS: Pass = pass!("tf-functional-control-flow-to-cfg", "Lower tf.If and tf.While to blocks", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let body = function.body(ir);
    // From the end, so that each split moves only the ops since the last one.
    for op in body.ops(ir).collect::<Vec<_>>().into_iter().rev() {
        ir.cursor_before(op);
        let lowered = match (op.cast(ir), op.cast(ir)) {
            (Some(op), _) => lower_if(op, ir, body),
            (_, Some(op)) => lower_while(op, ir, body),
            _ => continue,
        };
        ensure!(op, ir, lowered.is_some(), "refers to a function that does not exist");
    }
    Ok(())
}

fn predicate(ir: &mut Ir, condition: Value) -> Value {
    let flag = tf::ToBool::new(condition).result(Type::tensor(&[], Type::i1())).value(ir);
    Extract::of(flag, &[], ir).value(ir)
}

fn jump(ir: &mut Ir, to: Block, values: &[Value]) {
    let values = cast_all(ir, values, &to.arg_types(ir));
    Br::to(&Target::new(to, values)).insert(ir);
}

/// Replaces `op` with the arguments of a new block that holds the ops after it.
/// Leaves the cursor at the end of the old block.
fn continuation(op: Op, ir: &mut Ir, types: &[Type]) -> Option<Block> {
    let (head, tail) = (op.block(ir)?, ir.split_block(op));
    ir.cursor_before(op);
    let arguments: Vec<Value> = types.iter().map(|&ty| ir.add_arg(tail, ty, op.location(ir))).collect();
    let results = cast_all(ir, &arguments, &op.result_types(ir));
    ir.set_cursor(Place::End(head));
    ir.replace(op, results);
    Some(tail)
}

fn block_before(next: Block, ir: &mut Ir, body: Region, types: &[Type]) -> Block {
    let block = ir.new_block(types);
    ir.move_block(block, body, Some(next));
    block
}

fn lower_if(op: tf::If, ir: &mut Ir, body: Region) -> Rewrite {
    let (branches, inputs) = ([op.then_function(ir)?, op.else_function(ir)?], op.input(ir).to_vec());
    let condition = predicate(ir, op.cond(ir));
    let merge = continuation(*op, ir, &op.result_types(ir))?;
    let [then, otherwise] = branches.map(|branch| {
        let block = block_before(merge, ir, body, &[]);
        ir.at(Place::End(block), |ir| {
            let results = call(ir, branch, &inputs);
            jump(ir, merge, &results);
        });
        Target::new(block, [])
    });
    CondBr::to(condition, &then, &otherwise).insert(ir);
    Some(())
}

fn lower_while(op: tf::While, ir: &mut Ir, body: Region) -> Rewrite {
    let (cond, step, inputs) = (op.cond_function(ir)?, op.body_function(ir)?, op.operands(ir).to_vec());
    let carried = step.function().inputs(ir);
    let exit = continuation(*op, ir, carried)?;
    let test = block_before(exit, ir, body, cond.function().inputs(ir));
    let iteration = block_before(exit, ir, body, carried);
    jump(ir, test, &inputs);

    ir.set_cursor(Place::End(test));
    let arguments = test.args(ir).to_vec();
    let flag = *call(ir, cond, &arguments).first()?;
    let (condition, values) = (predicate(ir, flag), cast_all(ir, &arguments, carried));
    CondBr::to(condition, &Target::new(iteration, values.clone()), &Target::new(exit, values)).insert(ir);

    ir.set_cursor(Place::End(iteration));
    let arguments = iteration.args(ir).to_vec();
    let next = call(ir, step, &arguments);
    jump(ir, test, &next);
    Some(())
}
