//! Turns each mutable global tensor of a saved model into a variable, which a session initializer gives its value.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{self as saved_model, GlobalTensor, SessionInitializer};
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("unfreeze-mutable-global-tensors", "Turn mutable global tensors into variables", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let globals = module.children(ir).filter_map(|op| op.cast::<GlobalTensor>(ir));
    let globals: Vec<GlobalTensor> = globals.filter(|global| global.is_mutable(ir)).collect();
    if globals.is_empty() {
        return Ok(());
    }
    for function in module.walk::<Function>(ir) {
        let bound = |index, ir: &Ir| saved_model::bound_input(function, ir, index)?.cast::<GlobalTensor>(ir);
        let Some(body) = function.entry(ir) else { continue };
        let mut is_replaced = vec![false; body.args(ir).len()];
        for (index, argument) in body.args(ir).to_vec().into_iter().enumerate() {
            let Some(global) = bound(index, ir).filter(|global| global.is_mutable(ir)) else { continue };
            ir.set_cursor(Place::Start(body));
            let handle = handle(global, argument.ty(ir), ir);
            ir.replace_all_uses(argument, handle);
            is_replaced[index] = true;
        }
        function.erase_args(ir, |index| is_replaced[index]);
    }
    let start = initializer(module, ir).body(ir).entry(ir).and_then(|block| block.first_op(ir));
    for global in globals {
        if let (Some(start), Some(value)) = (start, global.value(ir)) {
            ir.cursor_before(start);
            let handle = handle(global, Type::tensor(&[], tf_type::resource(&[global.r#type(ir)])), ir);
            let value = tf::constant(ir, value);
            tf::AssignVariableOp::new(handle, value).validate_shape(false).insert(ir);
        }
        ir.erase(global);
    }
    Ok(())
}

fn handle(global: GlobalTensor, ty: Type, ir: &mut Ir) -> Value {
    ir.set_cursor_location(global.location(ir));
    tf::VarHandleOp::new().shared_name(global.sym_name(ir)).result(ty).value(ir)
}

/// The first session initializer. It is made if there is none.
fn initializer(module: Module, ir: &mut Ir) -> Func {
    let list = SessionInitializer::of_module(*module, ir);
    if let Some(&function) = list.map(|list| list.functions(ir)).unwrap_or_default().first() {
        return function;
    }
    ir.set_cursor_location(module.location(ir));
    let function = Func::declare("NoOp", Type::function([], [])).detached(ir);
    let body = ir.add_block(function.body(ir), &[]);
    ir.at(Place::End(body), |ir| Return::new([]).insert(ir));
    let start = module.region(ir, 0).entry(ir).map(Place::Start);
    let name = SymbolInserter::new(module).insert(ir, function, start);
    let exported = format!("__tf_saved_model_session_initializer_{name}");
    ir.set_attr(function, saved_model::EXPORTED_NAMES, Attr::string_list(&[&exported]));
    ir.set_attr(function, saved_model::INITIALIZER_TYPE, Attr::string(saved_model::INIT_OP));
    ir.cursor_before(function);
    SessionInitializer::new().initializers(Attr::array([Attr::symbol(name)])).insert(ir);
    list.map(|empty| ir.erase(empty));
    function
}
