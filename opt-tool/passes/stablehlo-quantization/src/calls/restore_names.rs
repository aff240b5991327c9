//! Gives the function of each layer the name that it had before it went through an artifact.

use relit_core_dialects::builtin::Module;
use relit_layers::Layer;
use relit_rewrite::prelude::*;

use super::ORIGINAL_NAME;

pub static PASS: Pass = pass!("tf-stablehlo-restore-function-name", "Name the functions of layers as they were", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let layers: Vec<Layer> = module.walk::<Op>(ir).into_iter().filter_map(|op| Layer::of(op, ir)).collect();
    let (mut renamed, mut seen) = (Map::new(), Set::new());
    for Layer { call, function } in layers {
        let Some(name) = call.read::<Name>(ir, ORIGINAL_NAME) else { continue };
        let is_free = ir.lookup_symbol(*module, name).is_none() && !renamed.contains_key(&name);
        if is_free && seen.insert(*function) {
            renamed.insert(function.function().sym_name(ir), name);
            function.set_sym_name(ir, name);
        }
    }
    ir.rename_symbol_uses(*module, &|old| renamed.get(&old).copied());
    Ok(())
}
