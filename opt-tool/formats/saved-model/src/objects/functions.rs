//! Exporting a function of the library, whose last arguments are the variables and constants that it captured.

use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_ir::{Build, Function, Ir, Location, Name, Place, Type};
use relit_tensorflow_dialects::tf_saved_model::GlobalTensor;
use relit_tensorflow_dialects::{tf, tf_type};

/// A function called `name` that calls `callee`. Nothing in a module may refer to one that is exported.
pub fn wrapper(callee: Function, name: Name, ir: &mut Ir) -> Function {
    ir.set_cursor(Place::Before(*callee));
    ir.set_cursor_location(Location::unknown());
    let function = Func::declare(name, callee.signature(ir)).insert(ir).function();
    let block = ir.add_block(function.body(ir), callee.inputs(ir));
    ir.set_cursor(Place::End(block));
    let call = tf::edit::stateful_call(callee.sym_name(ir), block.args(ir)).results(callee.outputs(ir)).insert(ir);
    Return::new(call.results(ir)).insert(ir);
    function
}

/// Makes `function` public, and its last arguments handles of `globals`. Its ops get what they had before.
pub fn bind(function: Function, globals: &[GlobalTensor], ir: &mut Ir) {
    ir.set_visibility(function, Visibility::Public);
    let Some(first_op) = function.entry(ir).and_then(|block| block.first_op(ir)) else { return };
    ir.cursor_before(first_op);
    let args = function.args(ir).to_vec();
    for (&arg, global) in args[args.len() - globals.len()..].iter().zip(globals) {
        let (old_type, handle_type) = (arg.ty(ir), Type::tensor(&[], tf_type::resource(&[global.r#type(ir)])));
        let uses: Vec<_> = arg.uses(ir).collect();
        ir.set_type(arg, handle_type);
        let as_before = match global.is_mutable(ir) {
            true => tf::cast(ir, arg, old_type),
            false => tf::ReadVariableOp::new(arg).result(old_type).value(ir),
        };
        uses.into_iter().rev().for_each(|operand| ir.set_use(operand, as_before));
    }
    function.update_signature(ir);
}
