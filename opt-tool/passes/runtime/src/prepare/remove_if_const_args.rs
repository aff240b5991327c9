//! Moves the constant inputs of each `tf.If` into its branches, where they can be folded.
//!
//! The new branches, `NAME_removed_const_args_N`, make the constants and call the old ones.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{branches, call, set_branches};
use crate::functions;

pub static PASS: Pass = pass!("tfrt-remove-tf-if-const-args", "Move constant inputs of tf.If into its branches", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut symbols, mut number) = (SymbolInserter::new(module), 0);
    for (caller, op) in functions::ops_in::<tf::If>(module, ir) {
        let constants: Vec<Option<tf::Const>> = op.input(ir).iter().map(|&input| ir.producer(input)).collect();
        let Some(branches) = branches(op, ir).filter(|_| constants.iter().any(Option::is_some)) else { continue };
        ir.erase_operands(op, |index| index > 0 && constants[index - 1].is_some());
        ir.cursor_before(op);
        let wrappers = branches.map(|branch| {
            let place = (format!("{}_removed_const_args_{number}", branch.sym_name(ir)), Place::Before(*caller));
            let wrapper = functions::add(ir, &mut symbols, place, &ir.types_of(op.input(ir)), |ir, args| {
                let mut args = args.iter().copied();
                let argument = |constant: &Option<tf::Const>| match *constant {
                    Some(constant) => Some(ir.clone_op(constant, &mut Mapping::new()).result(ir)),
                    None => args.next(),
                };
                let arguments: Vec<Value> = constants.iter().filter_map(argument).collect();
                let call = call(ir, branch, &arguments, branch.outputs(ir));
                *func::Return::new(call.results(ir)).insert(ir)
            });
            ir.set_visibility(wrapper, Visibility::Private);
            wrapper.sym_name(ir)
        });
        set_branches(op, ir, wrappers);
        number += 1;
    }
    Ok(())
}
