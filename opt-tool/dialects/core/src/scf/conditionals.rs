//! Simplifying `scf.if`.

use relit_ir::Use;
use relit_rewrite::WIDEST_MERGE;
use relit_rewrite::prelude::*;

use super::{If, Yield, block_of, end_of};
use crate::arith::{AndI, Constant, Select, XOrI, may_be_poison, negation_of};

/// What a side yields. One that is absent yields nothing.
pub(super) fn yielded(side: Region, ir: &Ir) -> &[Value] {
    side.terminator(ir).map_or(&[], |end| end.operands(ir))
}

/// Whether a side is absent, or has only its terminator.
pub(super) fn does_nothing(side: Region, ir: &Ir) -> bool {
    side.ops(ir).nth(1).is_none()
}

pub(super) fn is_inside(region: Region, ir: &Ir, operand: Use) -> bool {
    operand.user(ir).parent_region(ir).is_some_and(|home| region.contains(ir, home))
}

/// A new `scf.if` at the cursor, which takes the blocks of these regions.
fn rebuild(ir: &mut Ir, condition: Value, types: &[Type], sides: [Region; 2]) -> If {
    let regions = sides.map(|side| ir.take_region(side));
    If::new(condition).results(types).regions(regions).insert(ir)
}

/// `if !c { a } else { b }` is `if c { b } else { a }`.
pub(super) fn swap_negated(op: If, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let condition = negation_of(op.condition(ir), ir).filter(|_| !op.else_region(ir).is_empty(ir))?;
    op.set_condition(ir, condition);
    let otherwise = ir.take_region(op.else_region(ir));
    ir.move_blocks(op.then_region(ir), op.else_region(ir), None);
    ir.move_blocks(otherwise, op.then_region(ir), None);
    Some(Folded::InPlace)
}

/// Two conditionals in a row, on one condition or on opposite ones, are one.
pub(super) fn merge_with_previous(second: If, ir: &mut Ir) -> Rewrite {
    let first = second.previous(ir)?.cast::<If>(ir)?;
    let (a, b) = (first.condition(ir), second.condition(ir));
    let is_opposite = negation_of(b, ir) == Some(a) || negation_of(a, ir) == Some(b);
    require((a == b || is_opposite) && first.results(ir).len() + second.results(ir).len() <= WIDEST_MERGE)?;
    for side in 0..2 {
        let (early, late) = (first.region(ir, side), second.region(ir, side ^ usize::from(is_opposite)));
        let Some(late_end) = late.terminator(ir) else { continue };
        let Some(early_end) = early.terminator(ir) else {
            ir.move_blocks(late, early, None);
            continue;
        };
        for at in 0..first.results(ir).len() {
            ir.replace_uses_if(first.results(ir)[at], early_end.operand(ir, at), |it, ir| is_inside(late, ir, it));
        }
        ir.inline_block(block_of(late, ir), Place::End(block_of(early, ir)), &[]);
        let both = [early_end.operands(ir), late_end.operands(ir)].concat();
        ir.set_operands(late_end, both);
        ir.erase(early_end);
    }
    let types = [first.result_types(ir), second.result_types(ir)].concat();
    let merged = rebuild(ir, a, &types, [first.then_region(ir), first.else_region(ir)]);
    let mut results = merged.results(ir).to_vec();
    let later = results.split_off(first.results(ir).len());
    ir.replace(first, results);
    ir.replace(second, later)
}

/// `if a { if b { body } }` is `if a & b { body }`, where both else sides only yield.
pub(super) fn merge_nested(outer: If, ir: &mut Ir) -> Rewrite {
    let end = end_of(outer.then_region(ir), ir);
    let inner = end.previous(ir).filter(|inner| inner.previous(ir).is_none())?.cast::<If>(ir)?;
    require(does_nothing(outer.else_region(ir), ir) && does_nothing(inner.else_region(ir), ir))?;
    // The outer condition may be what keeps a poisoned inner one from being looked at.
    require(!may_be_poison(inner.condition(ir), ir))?;
    let (mut if_both, otherwise) = (end.operands(ir).to_vec(), yielded(outer.else_region(ir), ir).to_vec());
    // The results that depend on the outer condition alone.
    let mut selected = Vec::new();
    for (at, value) in if_both.iter_mut().enumerate() {
        if value.defining_op(ir) == Some(*inner) {
            require(yielded(inner.else_region(ir), ir)[value.index(ir)] == otherwise[at])?;
            *value = yielded(inner.then_region(ir), ir)[value.index(ir)];
        } else {
            selected.push(at);
        }
    }
    let both = AndI::new(outer.condition(ir), inner.condition(ir)).value(ir);
    let choices: Vec<Value> =
        selected.iter().map(|&at| Select::new(outer.condition(ir), if_both[at], otherwise[at]).value(ir)).collect();
    let else_region = if otherwise.is_empty() { ir.new_region() } else { outer.else_region(ir) };
    ir.set_operands(end_of(inner.then_region(ir), ir), if_both);
    let merged = rebuild(ir, both, &outer.result_types(ir), [inner.then_region(ir), else_region]);
    let mut results = merged.results(ir).to_vec();
    selected.into_iter().zip(choices).for_each(|(at, choice)| results[at] = choice);
    ir.replace(outer, results)
}

/// The uses of its condition, `value`, in the regions of `op`, each with its region's index.
fn uses_inside(op: If, ir: &Ir, value: Value) -> Vec<(Use, usize)> {
    /// With more uses than this, many ops may share the value, and each looks only through itself.
    const FEW_USES: usize = 64;
    let locate = |operand| Some((operand, op.regions(ir).iter().position(|&region| is_inside(region, ir, operand))?));
    if value.uses(ir).nth(FEW_USES).is_none() {
        return value.uses(ir).filter_map(locate).collect();
    }
    // A conditional that the next is about to join waits for that, or a long run would be searched once for each.
    if op.next(ir).and_then(|next| next.cast::<If>(ir)).is_some_and(|next| next.condition(ir) == value) {
        return Vec::new();
    }
    let operands = op.walk::<Op>(ir).into_iter().flat_map(|user| user.operand_uses(ir));
    operands.rev().filter(|operand| operand.value(ir) == value).filter_map(locate).collect()
}

/// Inside each side, the condition is known.
pub(super) fn propagate_condition(op: If, ir: &mut Ir) -> Rewrite {
    let condition = op.condition(ir);
    require(condition.constant(ir).is_none())?;
    let mut known = [None; 2];
    for (operand, side) in uses_inside(op, ir, condition) {
        let constant = *known[side].get_or_insert_with(|| Constant::bool(ir, side == 0));
        ir.set_use(operand, constant);
    }
    known[0].or(known[1]).map(drop)
}

/// A result that both sides take from outside is a select.
pub(super) fn select_outer_values(op: If, ir: &mut Ir) -> Rewrite {
    let sides = [op.then_region(ir), op.else_region(ir)];
    let is_outer = |at: usize| sides.iter().all(|&side| yielded(side, ir)[at].region(ir) != Some(side));
    let outer: Vec<bool> = (0..op.results(ir).len()).map(is_outer).collect();
    require(outer.contains(&true))?;
    for at in (0..outer.len()).filter(|&at| outer[at]) {
        let [a, b] = sides.map(|side| yielded(side, ir)[at]);
        let value = if a == b { a } else { Select::new(op.condition(ir), a, b).value(ir) };
        ir.replace_all_uses(op.results(ir)[at], value);
    }
    sides.into_iter().for_each(|side| ir.erase_operands(end_of(side, ir), |at| outer[at]));
    ir.erase_results(op, |at| outer[at]);
    Some(())
}

/// An else side that does nothing can be left out.
pub(super) fn erase_empty_else(op: If, ir: &mut Ir) -> Rewrite {
    let only = op.else_region(ir).entry(ir)?.first_op(ir)?.cast::<Yield>(ir)?;
    require(only.operands(ir).is_empty())?;
    ir.clear_region(op.else_region(ir));
    ir.touch(*op);
    Some(())
}

/// A result that is `true` on one side and `false` on the other is the condition or its negation.
pub(super) fn yield_of_condition(op: If, ir: &mut Ir) -> Rewrite {
    let mut changed = None;
    for at in 0..op.results(ir).len() {
        let result = op.results(ir)[at];
        let constant = |side| yielded(side, ir)[at].constant(ir)?.as_bool();
        let value = match (constant(op.then_region(ir)), constant(op.else_region(ir))) {
            _ if result.is_unused(ir) => continue,
            (Some(true), Some(false)) => op.condition(ir),
            (Some(false), Some(true)) => XOrI::not(ir, op.condition(ir)),
            _ => continue,
        };
        ir.replace_all_uses(result, value);
        changed = Some(());
    }
    changed
}
