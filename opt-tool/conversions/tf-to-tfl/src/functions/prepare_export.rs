//! Leaves a module with just what a model file has: functions, of which one is known as the entry.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SYMBOL_NAME, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{EXPORTED_NAMES, INITIALIZER_TYPE, SessionInitializer};

pub static PASS: Pass = pass!("tfl-prepare-export", "Drop the session initializer, and name the entry function", run);

const ENTRY_FUNCTION: &str = "tf.entry_function";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // By now a `tfl.call_once` runs each initializer.
    if let Some(list) = SessionInitializer::of_module(*module, ir) {
        for function in list.functions(ir) {
            for name in [EXPORTED_NAMES, INITIALIZER_TYPE, ENTRY_FUNCTION] {
                ir.remove_attr(function, name);
            }
            ir.set_visibility(function, Visibility::Private);
        }
        ir.erase(list);
    }
    let public: Vec<Function> = module.walk::<Function>(ir).into_iter().filter(|it| it.is_public(ir)).collect();
    let main = Name::new("main");
    if let [only] = public[..]
        && !only.has_attr(ir, ENTRY_FUNCTION)
        && ir.lookup_symbol(*module, main).is_none()
    {
        let old = only.sym_name(ir);
        ir.set_attr(only, SYMBOL_NAME, main);
        ir.rename_symbol_uses(*module, &|name| (name == old).then_some(main));
    }
    Ok(())
}
