//! Makes the module's restoring initializer assign each variable the value that the session has for it.

use relit_core_dialects::arith;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{AssignVariableOp, VarHandleOp};
use relit_tensorflow_dialects::tf_saved_model::{EXPORTED_NAMES, INITIALIZER_TYPE, RESTORE_OP, SessionInitializer};

use super::Session;
use crate::resources::variable_name;

pub static PASS: Pass<Options> = pass!(
    "tf-saved-model-initialize-variables-in-session-init",
    "Have the session initializer assign variables their values in the sample session",
    run
);

options! {
    pub struct Options {
        /// Act on a session whose devices cannot be reached
        fail_to_fetch_local_device_manager: bool,
    }
}

const NEW_INITIALIZER: &str = "SessionInitializerFunction";

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if cx.fail_to_fetch_local_device_manager {
        return Err(module.plain_error(ir, "failed to fetch device manager: No Local Device Manager"));
    }
    let (session, mut seen, mut values) = (Session::sample(), Set::new(), Vec::new());
    for handle in module.walk::<VarHandleOp>(ir).into_iter().filter(|&it| seen.insert(variable_name(it, ir))) {
        values.extend(session.fetch(handle.shared_name(ir), *module, ir)?.map(|value| (handle, value)));
    }
    let function = restoring_initializer(module, ir);
    let entry = function.entry(ir).ok_or_else(|| function.error(ir, "has no body to initialize variables in"))?;
    for (handle, value) in values {
        ir.set_cursor(Place::Start(entry));
        ir.set_cursor_location(handle.location(ir));
        let handle = ir.clone_op(handle, &mut Mapping::new());
        ir.cursor_after(handle);
        let value = arith::Constant::of(value.attr()).value(ir);
        AssignVariableOp::new(handle.result(ir), value).insert(ir);
    }
    Ok(())
}

/// Adds one, before the other initializers, if the module has none.
fn restoring_initializer(module: Module, ir: &mut Ir) -> Function {
    let list = SessionInitializer::of_module(*module, ir);
    let others = list.map(|op| op.functions(ir)).unwrap_or_default();
    if let Some(found) = others.iter().find(|it| it.read::<&str>(ir, INITIALIZER_TYPE) == Some(RESTORE_OP)) {
        return found.function();
    }
    let function = Func::declare(NEW_INITIALIZER, Type::function([], [])).annotate(INITIALIZER_TYPE, RESTORE_OP);
    let function = function.at(module.location(ir)).detached(ir);
    let name = SymbolInserter::new(module).insert(ir, function, None);
    ir.set_attr(function, EXPORTED_NAMES, Attr::string_list(&[&name]));
    ir.cursor_after(function);
    let names = std::iter::once(name).chain(others.iter().map(|it| it.function().sym_name(ir)));
    SessionInitializer::new().initializers(Attr::array(names.map(Attr::symbol))).insert(ir);
    list.map(|old| ir.erase(old));
    let body = ir.add_block(function.body(ir), &[]);
    ir.at(Place::End(body), |ir| Return::new([]).insert(ir));
    function.function()
}
