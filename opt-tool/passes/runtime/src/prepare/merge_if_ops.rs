//! Merges the `tf.If` ops of a block that have the same operands into one, at the place of the first.
//!
//! Its branches, `FUNCTION_merged_if_ROUND_N_then` and `_else`, do what the old ones did in turn, simplified. The next
//! round merges the ops that have come together there. An op with side effects never moves past another.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::Simplify;
use relit_rewrite::inlining::inline_call;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::eliminate_common_subexpressions;
use relit_tensorflow_dialects::tf;

use super::{branches, call};
use crate::functions;

pub static PASS: Pass = pass!("tfrt-merge-tf-if-ops", "Merge the tf.If ops that have the same operands", run);

/// Branches that call themselves could be merged for ever.
const MOST_ROUNDS: usize = 10;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut symbols, mut pending) = (SymbolInserter::new(module), functions::defined_in(module, ir));

    let driver = Greedy { top_down: true, simplify: Simplify::Normal, ..Greedy::default() };
    for round in 0..MOST_ROUNDS {
        for function in std::mem::take(&mut pending) {
            let groups: Vec<_> = function.body(ir).blocks(ir).flat_map(|block| mergeable(block, ir)).collect();
            for (number, group) in groups.iter().enumerate() {
                let stem = format!("{}_merged_if_{round}_{number}", function.sym_name(ir));
                pending.extend(merge(ir, &mut symbols, group, &stem, function));
            }
        }
        for &branch in &pending {
            driver.run(ir, branch, Canonicalization::ALL)?;
            eliminate_common_subexpressions(ir, branch);
        }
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
            *func::Return::new(results).insert(ir)
        });
        ir.set_visibility(branch, Visibility::Private);
        calls.into_iter().zip(group).for_each(|(call, (_, branches))| _ = inline_call(ir, call, branches[side], true));
        branch
    });
    let results: Vec<Value> = group.iter().flat_map(|(op, _)| op.results(ir)).copied().collect();
    ir.cursor_before(first);
    let op = tf::If::new(first.cond(ir), first.input(ir))
        .results(ir.types_of(&results))
        .then_branch(merged[0].sym_name(ir))
        .else_branch(merged[1].sym_name(ir))
        .is_stateless(group.iter().all(|(op, _)| op.is_stateless(ir)))
        .given(first.attr(ir, tf::DEVICE), |new, device| new.annotate(tf::DEVICE, device))
        .insert(ir);
    results.into_iter().zip(op.results(ir).to_vec()).for_each(|(old, new)| ir.replace_all_uses(old, new));
    group.iter().for_each(|&(old, _)| _ = ir.erase(old));
    merged
}
