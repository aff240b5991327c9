//! What a module of StableHLO needs to stand as a model by itself.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SYMBOL_NAME;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

pub static RENAME: Pass = pass!("rename-entrypoint-to-main", "Name a model's entry function @main", rename);
pub static KEEP_CONSTANTS: Pass =
    pass!("tfl-keep-stablehlo-constants", "Have a model file's constants read back as stablehlo's", keep_constants);

/// The signature that stands for a SavedModel which has several.
const DEFAULT_SIGNATURE: &str = "serving_default";
const METADATA: &str = "tfl.metadata";

fn rename(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let main = Name::new("main");
    if ir.lookup_symbol(*module, main).is_some() {
        return Ok(());
    }
    let initializers = SessionInitializer::of_module(*module, ir).map(|list| list.functions(ir)).unwrap_or_default();
    let is_entry = |op: &Op| op.is::<Function>(ir) && op.is_public(ir) && initializers.iter().all(|it| it.op() != *op);
    let entries: Vec<Op> = module.children(ir).filter(is_entry).collect();
    let default = entries.iter().find(|entry| entry.symbol_name(ir).is_some_and(|name| name == DEFAULT_SIGNATURE));
    let ((&[entry], _) | (_, Some(&entry))) = (&entries[..], default) else {
        let message = format!("of {} public functions, none is @main or @{DEFAULT_SIGNATURE}", entries.len());
        return Err(module.plain_error(ir, message));
    };
    let old = entry.symbol_name(ir);
    ir.set_attr(entry, SYMBOL_NAME, main);
    ir.rename_symbol_uses(*module, &|name| (Some(name) == old).then_some(main));
    Ok(())
}

fn keep_constants(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let metadata = module.attr(ir, METADATA).unwrap_or(Attr::dictionary([]));
    ir.set_attr(module, METADATA, metadata.with_entry("keep_stablehlo_constant", Some(Attr::string("true"))));
    Ok(())
}
