//! The functions that came out of a `tf.XlaCallModule`, as they come back from XLA.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SYMBOL_NAME;

use crate::legalize::kit::*;
use crate::legalize::transfers::SHARDING;

/// XLA numbers its computations, of which the caller is the first. Of the notes on values it keeps only shardings.
pub fn rename_programs(module: Module, ir: &mut Ir) {
    let (mut names, mut numbers) = (Map::new(), 2..);
    for function in module.children(ir).filter_map(|op| op.cast::<Function>(ir)).collect::<Vec<_>>() {
        if ir.remove_attr(function, tf::FROM_ARTIFACT).is_none() {
            continue;
        }
        let old = function.sym_name(ir);
        let mut candidates = numbers.by_ref().map(|number: u64| Name::from(format!("{old}.{number}").as_str()));
        let new = candidates.find(|&name| ir.lookup_symbol(*module, name).is_none()).expect("the numbers do not end");
        ir.set_attr(function, SYMBOL_NAME, new);
        names.insert(old, new);
        for (list, notes) in
            [("arg_attrs", function.arg_dictionaries(ir)), ("res_attrs", function.result_dictionaries(ir))]
        {
            let kept = |notes: Attr| Attr::dictionary([]).with_entry(SHARDING, notes.get(SHARDING));
            function.set_dictionaries(ir, list, notes.into_iter().map(kept).collect());
        }
    }
    if !names.is_empty() {
        ir.rename_symbol_uses(*module, &|old| names.get(&old).copied());
    }
}
