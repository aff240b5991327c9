//! Leaves a function only the first of its arguments that are bound to the same global tensor or asset.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use super::bound_inputs;

pub static PASS: Pass =
    pass!("tf-saved-model-dedup-bound-input-binding-pass", "Merge arguments with the same binding", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut firsts, mut repeats) = (Map::new(), Vec::new());
    for (arg, symbol) in bound_inputs::bound::<Op>(function.function(), ir) {
        let first = *firsts.entry(symbol).or_insert(arg);
        if first != arg {
            ir.replace_all_uses(arg, first);
            repeats.push(arg);
        }
    }
    bound_inputs::erase(function.function(), repeats, ir);
    Ok(())
}
