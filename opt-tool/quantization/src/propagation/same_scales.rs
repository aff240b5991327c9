//! The rule of the ops that only move values: their operands and results have the same parameters.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use super::{Propagation, Solver};
use crate::interfaces::SameScales;
use crate::rules::{float_constant, holds_floats};
use crate::{Range, weights};

impl Solver {
    /// Gives all float operands and results the same parameters. Returns false if none has any yet.
    pub(super) fn share_scales(&mut self, op: Op, rule: &SameScales, ir: &Ir) -> bool {
        // What the IR gives counts before what was derived.
        let first = [true, false].into_iter().find_map(|given| self.first_type(op, ir, given));
        let Some(ty) = first.and_then(|ty| self.fit_for_operands(op, rule, ty, ir)) else { return false };
        let casts = self.settings.casts;
        let is_per_axis = |&operand: &Value| casts.source_type(operand, ir).is_some_and(Quantized::is_per_axis);
        // The op may move that axis, or pick along it.
        if op.operands(ir).iter().any(is_per_axis) || ty.is_per_axis() {
            return true;
        }
        // A kernel that rescales takes the values with casts as they are.
        let rescaled = self.type_for_rescaling(op, rule, ir);
        let rescales = rescaled.is_some();
        let Some(ty) = self.holding_operands(op, rescaled.unwrap_or(ty), ir) else { return true };
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            if holds_floats(operand, ir) && !(rescales && casts.source_type(operand, ir).is_some()) {
                self.ask_of_operand(op, index, ty, ir);
            }
        }
        for &result in op.results(ir) {
            if holds_floats(result, ir) && !(rescales && self.cast_type(result, ir).is_some()) {
                self.set_result(result, ty, ir);
            }
        }
        true
    }

    /// `ty`, unless it comes from a result and clipping the operands to it would show in some result. Then it is the
    /// type of an operand, and `None` while none has one.
    fn fit_for_operands(&self, op: Op, rule: &SameScales, ty: Quantized, ir: &Ir) -> Option<Quantized> {
        let mut of_operands = op.operands(ir).iter().filter_map(|&operand| self.known(operand, ir));
        let is_clipped = |&result: &Value| {
            !holds_floats(result, ir)
                || result.is_unused(ir)
                || self.known(result, ir).is_some_and(|own| holds(ty, own))
        };
        let fits = self.settings.is_calibrated
            || of_operands.clone().any(|own| own == ty)
            || !rule.blends && op.results(ir).iter().all(is_clipped);
        if fits { Some(ty) } else { of_operands.next() }
    }

    /// Marking a value clips it for all its users. So one without parameters gets `ty` only once they all ask for that.
    fn ask_of_operand(&mut self, op: Op, index: usize, ty: Quantized, ir: &Ir) {
        let (operand, casts) = (op.operand(ir, index), self.settings.casts);
        if !self.settings.is_calibrated && self.known(operand, ir).is_none() {
            let agrees = |user: Op| casts.is_quantize(user, ir) && Quantized::of(user.result_type(ir)) == Some(ty);
            let others = || operand.users(ir).filter(|&user| !agrees(user)).count();
            let undecided = self.undecided.entry((operand, ty.ty())).or_insert_with(others);
            *undecided = undecided.saturating_sub(1);
            if *undecided > 0 {
                self.private.push((op, index, ty));
                self.needs.push((op, index, ty));
                return;
            }
        }
        self.set_operand(op, index, ty, ir);
    }

    /// `ty`, widened if it would clip an operand. `None` if it would clip a constant, such as a mask of -1e9, for which
    /// the other operands would lose all precision. A result with parameters says itself what may be clipped.
    fn holding_operands(&self, op: Op, ty: Quantized, ir: &Ir) -> Option<Quantized> {
        if op.results(ir).iter().any(|&result| self.known(result, ir).is_some()) {
            return Some(ty);
        }
        let is_between_layers = self.stated.is_some()
            && op.operands(ir).iter().all(|it| it.constant(ir).is_none() || !holds_floats(*it, ir));
        if is_between_layers
            && upstream_fault!(ir, "first-range-wins", "operands are clipped to the range of the first")
        {
            return Some(ty);
        }
        let marked: Vec<Quantized> = op.operands(ir).iter().filter_map(|&it| self.known(it, ir)).collect();
        let ty = if marked.iter().all(|&other| holds(ty, other)) { ty } else { covering(&marked)? };
        let mut constants = op.operands(ir).iter().filter_map(|&operand| float_constant(operand, ir));
        constants.all(|values| weights::fit(values, ty)).then_some(ty)
    }

    /// The given or derived parameters of a lone operand, or else of a lone result, or else the first.
    fn first_type(&mut self, op: Op, ir: &Ir, is_given: bool) -> Option<Quantized> {
        let sides = [op.operands(ir), op.results(ir)];
        let lone = sides.into_iter().filter(|side| side.len() == 1);
        lone.chain(sides).flatten().find_map(|&value| {
            let state = self.state(value, ir);
            state.ty.filter(|_| state.is_given == is_given)
        })
    }

    /// What one of its users quantizes a value to.
    fn cast_type(&self, value: Value, ir: &Ir) -> Option<Quantized> {
        Quantized::of(value.users(ir).find(|&user| self.settings.casts.is_quantize(user, ir))?.result_type(ir))
    }

    /// The parameters for the values without casts, if the kernel can rescale those with casts.
    fn type_for_rescaling(&self, op: Op, rule: &SameScales, ir: &Ir) -> Option<Quantized> {
        let Propagation { casts, never_rescales, .. } = self.settings;
        let operands: Vec<Quantized> = op.operands(ir).iter().filter_map(|&it| casts.source_type(it, ir)).collect();
        let result = op.results(ir).iter().find_map(|&result| self.cast_type(result, ir));
        let first = operands.first().copied().or(result)?;
        if never_rescales || (rule.is_required)(first.storage()) {
            return None;
        }
        Some(result.or_else(|| covering(&operands).filter(|_| operands.len() > 1)).unwrap_or(first))
    }
}

fn holds(ty: Quantized, other: Quantized) -> bool {
    Range::of(ty).zip(Range::of(other)).is_none_or(|(own, other)| own.covers(other))
}

/// The type that is stored as the first of `types` is, and holds the numbers of them all.
fn covering(types: &[Quantized]) -> Option<Quantized> {
    let union = types.iter().try_fold(Range::default(), |union, &ty| Some(union.union(Range::of(ty)?)))?;
    let (storage, expressed) = (types.first()?.storage(), types.first()?.expressed()?);
    let scale = union.width() / (storage.max - storage.min) as f64;
    // Unlike other zero points, this one is rounded down.
    let zero_point = (storage.min as f64 - union.min / scale) as i64;
    Quantized::per_tensor(storage, expressed, scale, zero_point).checked().ok()
}
