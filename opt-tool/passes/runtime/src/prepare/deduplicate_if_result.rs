//! Drops each result of a `tf.If` that is equal to an earlier one, because both branches return the same value twice.
//!
//! The op then calls copies of its branches, `NAME/tfrt_dedup_results`, that return only the rest.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SYMBOL_NAME, SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{branches, set_branches};
use crate::functions;

pub static PASS: Pass = pass!("tfrt-deduplicate-if-result", "Drop the results of tf.If that repeat another", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut symbols, mut copies) = (SymbolInserter::new(module), Map::new());
    for (caller, op) in functions::ops_in::<tf::If>(module, ir) {
        let Some(branches) = branches(op, ir) else { continue };
        let (exits, mut first_with) = (branches.map(|branch| branch.returns(ir)[0]), Map::new());
        let first_equal = |(index, ty)| *first_with.entry((exits.map(|it| it.operand(ir, index)), ty)).or_insert(index);
        let firsts: Vec<usize> = op.result_types(ir).into_iter().enumerate().map(first_equal).collect();
        let is_repeat = |index: usize| firsts[index] != index;
        if !(0..firsts.len()).any(is_repeat) {
            continue;
        }
        let names = branches.map(|branch| {
            *copies.entry((branch, firsts.clone())).or_insert_with(|| {
                let copy = Function::wrap(ir.clone_detached(*branch, &mut Mapping::new()));
                ir.set_attr(copy, SYMBOL_NAME, Name::from(format!("{}/tfrt_dedup_results", branch.sym_name(ir))));
                ir.set_visibility(copy, Visibility::Private);
                copy.erase_results(ir, is_repeat);
                symbols.insert(ir, copy, Some(Place::Before(*caller)))
            })
        });
        set_branches(op, ir, names);
        let results = op.results(ir).to_vec();
        for index in (0..results.len()).filter(|&index| is_repeat(index)) {
            ir.replace_all_uses(results[index], results[firsts[index]]);
        }
        ir.erase_results(op, is_repeat);
    }
    Ok(())
}
