//! The arguments that are bound to a global tensor or an asset.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::{self as saved_model, Asset};

/// The functions of a module, if it is a SavedModel.
pub fn functions(module: Module, ir: &Ir) -> Vec<Function> {
    if saved_model::has_semantics(*module, ir) { module.body_block(ir).ops_of(ir) } else { Vec::new() }
}

/// Each argument of `function` that is bound to a `V`, with that `V`.
pub fn bound<V: View>(function: Function, ir: &Ir) -> Vec<(Value, V)> {
    let binding = |&arg: &Value| Some((arg, saved_model::bound_input(function, ir, arg.index(ir))?.cast(ir)?));
    function.args(ir).iter().filter_map(binding).collect()
}

/// Erases arguments that have lost their uses.
pub fn erase(function: Function, args: impl IntoIterator<Item = Value>, ir: &mut Ir) {
    let indices: Set<usize> = args.into_iter().map(|arg| arg.index(ir)).collect();
    if !indices.is_empty() {
        function.erase_args(ir, |index| indices.contains(&index));
    }
}

/// A constant of this type at the cursor, which holds the path of `asset` in the model's folder.
pub fn asset_path(asset: Asset, folder: &str, ty: Type, ir: &mut Ir) -> Value {
    let file = asset.filename(ir);
    let path = if folder.is_empty() {
        file.to_owned()
    } else {
        format!("{}/{}", folder.trim_end_matches('/'), file.trim_start_matches('/'))
    };
    tf::Const::of(Attr::dense_strings(ty, vec![path.into()])).at(asset.location(ir)).value(ir)
}
