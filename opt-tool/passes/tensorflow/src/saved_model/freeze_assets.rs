//! Gives each op that initializes a table from an asset a constant of its path, and erases the bindings that this leaves
//! unused. Those ops spell out their defaults, and lose their device and other discardable attributes.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::Asset;
use relit_tensorflow_dialects::{tf, tf_type};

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
            let is_loader = |user: &Op| user.is::<tf::InitializeTableFromTextFileV2>(ir);
            for user in arg.users(ir).filter(is_loader).collect::<Vec<_>>() {
                let attrs = tf::attrs_with_defaults(user, ir);
                let operands = [user.operand(ir, 0), path];
                ir.cursor_before(user);
                tf::InitializeTableFromTextFileV2::build().operands(operands).attrs(&attrs).replace(user, ir);
            }
            frozen.extend(arg.is_unused(ir).then_some(arg));
        }
        bound_inputs::erase(function, frozen, ir);
    }
    Ok(())
}
