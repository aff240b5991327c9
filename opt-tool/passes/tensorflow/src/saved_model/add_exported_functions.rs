//! Gives each exported name a function of that name, which calls the function that was exported under it.
//! Initializers stay as they are, since they must be exported themselves.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func, Return};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::strip_attrs;
use relit_tensorflow_dialects::tf_saved_model::{EXPORTED_NAMES, SessionInitializer, exported_names};

pub static PASS: Pass =
    pass!("tf-saved-model-add-functions-for-exported-names", "Give each exported name its own function", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut inserter, mut new_names) = (SymbolInserter::new(module), Map::new());
    let initializers = SessionInitializer::of_module(*module, ir).map(|op| op.functions(ir)).unwrap_or_default();
    for function in module.body_block(ir).ops_of::<Func>(ir) {
        let (names, own_name) = (exported_names(*function, ir), function.sym_name(ir));
        if names == [own_name] || names.is_empty() || initializers.iter().any(|it| **it == *function) {
            continue;
        }
        let attrs = function.attrs(ir).to_vec();
        function.set_sym_name(ir, format!("{own_name}_internal"));
        let place = function.next(ir).map(Place::Before);
        new_names.insert(own_name, inserter.insert(ir, function, place));
        ir.cursor_before(function);
        ir.set_cursor(Place::Before(module.body_block(ir).first_op(ir).unwrap_or(*function)));
        for name in names {
            let wrapper =
                Func::new().attrs(&attrs).sym_name(name).annotate(EXPORTED_NAMES, Attr::array([name])).insert(ir);
            let body = ir.add_block(wrapper.body(ir), function.function().inputs(ir));
            ir.at(Place::End(body), |ir| {
                let call = Call::to(function, ir, body.args(ir)).insert(ir);
                Return::new(call.results(ir)).insert(ir)
            });
        }
        strip_attrs(function, ir, |attr| attr.name.starts_with("tf_saved_model."));
        ir.set_visibility(function, Visibility::Private);
    }
    ir.rename_symbol_uses(*module, &|name| new_names.get(&name).copied());
    Ok(())
}
