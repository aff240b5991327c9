//! Replaces each argument of an initializer that is bound to an asset with a constant of the asset's path, and erases
//! the assets that nothing is bound to any more.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{Asset, SessionInitializer};

use super::bound_inputs;

pub static PASS: Pass<Options> =
    pass!("tf-saved-model-asset-sinking", "Replace assets with constants of their paths", run);

options! {
    pub struct Options {
        /// The folder that the paths start from
        saved_model_dir: String,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let initializers = SessionInitializer::of_module(*module, ir).map(|op| op.functions(ir)).unwrap_or_default();
    if initializers.is_empty() {
        return Ok(());
    }
    for function in initializers.into_iter().map(|it| it.function()) {
        let Some(entry) = function.entry(ir) else { continue };
        let (assets, mut paths) = (bound_inputs::bound::<Asset>(function, ir), Map::new());
        ir.set_cursor(Place::Start(entry));
        for &(arg, asset) in &assets {
            let make = || bound_inputs::asset_path(asset, &cx.saved_model_dir, arg.ty(ir), ir);
            let path = *paths.entry(*asset).or_insert_with(make);
            ir.replace_all_uses(arg, path);
        }
        bound_inputs::erase(function, assets.into_iter().map(|(arg, _)| arg), ir);
    }
    let bindings = bound_inputs::functions(module, ir).into_iter().flat_map(|it| bound_inputs::bound::<Op>(it, ir));
    let bound: Set<Op> = bindings.map(|(_, symbol)| symbol).collect();
    for asset in module.body_block(ir).ops_of::<Asset>(ir).into_iter().filter(|asset| !bound.contains(&**asset)) {
        ir.erase(asset);
    }
    Ok(())
}
