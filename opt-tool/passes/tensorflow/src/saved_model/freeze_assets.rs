//! Replaces an asset argument with a constant of its path, if it only initializes tables from text files.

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
        let mut assets = bound_inputs::bound::<Asset>(function, ir);
        assets.retain(|(arg, _)| arg.users(ir).all(|user| user.is::<tf::InitializeTableFromTextFileV2>(ir)));
        for &(arg, asset) in &assets {
            ir.set_cursor(Place::Start(entry));
            let path = bound_inputs::asset_path(asset, "", Type::tensor(&[1], tf_type::string()), ir);
            ir.replace_all_uses(arg, path);
        }
        bound_inputs::erase(function, assets.into_iter().map(|(arg, _)| arg), ir);
    }
    Ok(())
}
