//! Merges the `tf.If` ops of a block that have the same operands into one, at the place of the first.
//!
//! Its branches, `FUNCTION_merged_if_ROUND_N_then` and `_else`, do what the old ones did in turn, simplified. The next
//! round merges the ops that have come together there. An op with side effects never moves past another.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::inlining::inline_call;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{BRANCHES, branches, call};
use crate::functions;

pub static PASS: Pass = pass!("tfrt-merge-tf-if-ops", "Merge the tf.If ops that have the same operands", run);

/// Branches that call themselves could be merged for ever.
const MOST_ROUNDS: usize = 10;

fn run(module: Module, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let (mut symbols, mut pending) = (SymbolInserter::new(module), functions::defined_in(module, ir));
    let Some(&any) = pending.first() else { return Ok(()) };
    let simplify = cx.pipeline(ir, any, "canonicalize,cse")?;
    for round in 0..MOST_ROUNDS {
        for function in std::mem::take(&mut pending) {
            let groups: Vec<_> = function.body(ir).blocks(ir).flat_map(|block| mergeable(block, ir)).collect();
            for (number, group) in groups.iter().enumerate() {
                let stem = format!("{}_merged_if_{round}_{number}", function.sym_name(ir));
                pending.extend(merge(ir, &mut symbols, group, &stem, function));
            }
        }
        pending.iter().try_for_each(|&branch| cx.run(&simplify, ir, branch))?;
    }
    Ok(())
}

/// Ops with their branches.
type Group = Vec<(tf::If, [Function; 2])>;

fn mergeable(block: Block, ir: &Ir) -> Vec<Group> {
    // For each list of operands: its latest group, and how many side effects there had been when that last grew.
    let (mut groups, mut latest, mut effects) = (Vec::<Group>::new(), Map::new(), 0);
    for op in block.ops(ir) {
        let has_effects = tf::may_have_side_effects(op, ir);
        if let Some(member) = op.cast::<tf::If>(ir).and_then(|op| Some((op, branches(op, ir)?))) {
            let key = (op.operands(ir), op.attr(ir, tf::DEVICE));
            let (group, seen) = latest.entry(key).or_insert((groups.len(), effects));
            if has_effects && *seen != effects {
                (*group, *seen) = (groups.len(), effects);
            }
            *seen += usize::from(has_effects);
            groups.resize_with(groups.len().max(*group + 1), Vec::new);
            groups[*group].push(member);
        }
        effects += usize::from(has_effects);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// Returns the new branches.
fn merge(ir: &mut Ir, symbols: &mut SymbolInserter, group: &Group, stem: &str, caller: Function) -> [Function; 2] {
    let first = group[0].0;
    let inputs = ir.types_of(first.input(ir));
    ir.cursor_before(first);
    let merged = [(0, "then"), (1, "else")].map(|(side, suffix)| {
        let mut calls = Vec::new();
        let place = (format!("{stem}_{suffix}"), Place::Before(*caller));
        let branch = functions::add(ir, symbols, place, &inputs, |ir, args| {
            calls.extend(group.iter().map(|(op, branches)| call(ir, branches[side], args, &op.result_types(ir))));
            let results: Vec<Value> = calls.iter().flat_map(|call| call.results(ir)).copied().collect();
            *func::Return::build().operands(results).insert(ir)
        });
        ir.set_visibility(branch, Visibility::Private);
        calls.into_iter().zip(group).for_each(|(call, (_, branches))| _ = inline_call(ir, call, branches[side], true));
        branch
    });
    let results: Vec<Value> = group.iter().flat_map(|(op, _)| op.results(ir)).copied().collect();
    ir.cursor_before(first);
    let op = tf::If::build()
        .operands(first.operands(ir))
        .results(ir.types_of(&results))
        .attrs([0, 1].map(|side| NamedAttr::new(BRANCHES[side], Attr::symbol(merged[side].sym_name(ir)))))
        .attr("is_stateless", group.iter().all(|(op, _)| op.is_stateless(ir)))
        .optional_attr(tf::DEVICE, first.attr(ir, tf::DEVICE))
        .insert(ir);
    results.into_iter().zip(op.results(ir).to_vec()).for_each(|(old, new)| ir.replace_all_uses(old, new));
    group.iter().for_each(|&(old, _)| _ = ir.erase(old));
    merged
}
