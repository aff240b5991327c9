//! Gives every `qint` value a plain integer type, except between a `tf.Uniform*` op and the casts around it.

use relit_core_dialects::func::Func;
use relit_ir::verify::verify_shell;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{as_integers, constant_integers, drop_idle_casts, has_qint, is_qint, is_uniform_op};

pub static PASS: Pass = pass!("convert-tf-quant-types", "Replace qint types with integers, outside uniform ops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    drop_idle_casts(function, ir);
    let ops = function.walk_preorder::<Op>(ir);
    let converted: Vec<Op> = ops.iter().copied().filter(|&op| has_qint(op, ir)).collect();
    let (mut kept, mut operands) = (Set::new(), Vec::new());
    for &op in ops.iter().filter(|&&op| is_uniform_op(op, ir)) {
        kept.extend(op.results(ir).iter().copied());
        for (index, &operand) in op.operands(ir).iter().enumerate().filter(|(_, it)| is_qint(it.ty(ir))) {
            let is_cast = operand.defining_op(ir).is_some_and(|cast| only_relabels(cast, ir));
            if is_cast && (kept.contains(&operand) || operand.users(ir).all(|it| is_uniform_op(it, ir))) {
                kept.insert(operand);
            } else {
                operands.push((op, index, operand.ty(ir)));
            }
        }
    }
    for &op in &ops {
        if is_uniform_op(op, ir) {
            cast_results(op, ir);
        }
    }
    for op in ops {
        if let Some(constant) = op.cast::<tf::Const>(ir).filter(|it| is_qint(it.result_type(ir))) {
            let integers = constant_integers(constant, ir)?;
            constant.set_value(ir, integers);
        }
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let values = blocks.flat_map(|block| block.args(ir)).chain(op.results(ir)).copied();
        for value in values.filter(|value| !kept.contains(value)).collect::<Vec<_>>() {
            ir.set_type(value, as_integers(value.ty(ir)));
        }
    }
    for (op, index, ty) in operands {
        ir.cursor_before(op);
        let cast = tf::cast(ir, op.operand(ir, index), ty);
        ir.set_operand(op, index, cast);
    }
    let (function, convert) =
        (function.function(), |types: &[Type]| Vec::from_iter(types.iter().map(|&it| as_integers(it))));
    function.set_signature(ir, convert(function.inputs(ir)), convert(function.outputs(ir)));
    let refusal = |op: Op| {
        op.plain_error(ir, format_args!("failed to legalize operation '{}', which needs its qint types", op.name(ir)))
    };
    converted.into_iter().try_for_each(|op| verify_shell(ir, op).map_err(|_| refusal(op)))
}

/// Whether `op` casts between a `qint` type and the integers that store it.
fn only_relabels(op: Op, ir: &Ir) -> bool {
    let Some(cast) = op.cast::<tf::Cast>(ir) else { return false };
    let (from, to) = (cast.x(ir).ty(ir), cast.result_type(ir));
    is_qint(from) != is_qint(to) && as_integers(from).element() == as_integers(to).element()
}

/// Makes the users of each `qint` result take it through a cast to integers, unless they are such casts.
fn cast_results(op: Op, ir: &mut Ir) {
    for index in 0..op.results(ir).len() {
        let result = op.results(ir)[index];
        let is_done = !result.is_unused(ir) && result.users(ir).all(|user| only_relabels(user, ir));
        if is_qint(result.ty(ir)) && !is_done {
            ir.cursor_after(op);
            let integers = tf::cast(ir, result, as_integers(result.ty(ir)));
            ir.replace_uses_if(result, integers, |operand, ir| !only_relabels(operand.user(ir), ir));
        }
    }
}
