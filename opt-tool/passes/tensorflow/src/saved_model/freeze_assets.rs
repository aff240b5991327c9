//! Gives each op that initializes a table from an asset a constant of its path, and erases the bindings that this leaves
//! unused. Those ops spell out their defaults, and lose their device and other discardable attributes.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{Heir, InitializeTableFromTextFileV2 as Loader};
use relit_tensorflow_dialects::tf_saved_model::Asset;
use relit_tensorflow_dialects::tf_type;

use super::bound_inputs;

pub static PASS: Pass =
    pass!("tf-saved-model-freeze-assets", "Replace the assets of lookup tables with their paths", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for function in bound_inputs::functions(module, ir) {
        let Some(entry) = function.entry(ir) else { continue };
        let mut frozen = Vec::new();
        for (arg, asset) in bound_inputs::bound::<Asset>(function, ir) {
            // As in TensorFlow, an asset that stays gets its constant too.
            ir.set_cursor(Place::Start(entry));
            let path = bound_inputs::asset_path(asset, "", Type::tensor(&[1], tf_type::string()), ir);
            for old in arg.users(ir).filter_map(|user| user.cast::<Loader>(ir)).collect::<Vec<_>>() {
                ir.cursor_before(old);
                Loader::new(old.table_handle(ir), path).inherit_with_defaults(old, ir).replace(old, ir);
            }
            frozen.extend(arg.is_unused(ir).then_some(arg));
        }
        bound_inputs::erase(function, frozen, ir);
    }
    Ok(())
}
