//! Writes what propagation found into the IR.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use super::{Conflict, Solver};
use crate::{Casts, VOLATILE};

impl Solver {
    pub(super) fn mark_values(mut self, ir: &mut Ir) {
        let casts = self.settings.casts;
        // Marking a value changes its key.
        let keys: Vec<Value> = self.values.iter().map(|&value| self.key(value, ir)).collect();
        for (value, key) in self.values.into_iter().zip(keys) {
            let Some(state) = self.states.remove(&key) else { continue };
            Casts::cursor_after(ir, value);
            if let Some(ty) = state.ty.filter(|ty| !state.is_given && ty.expressed() == Some(value.ty(ir).element())) {
                casts.mark(ir, value, ty, Some(VOLATILE));
            }
            let (own, of_users): (Vec<_>, Vec<_>) = state.conflicts.into_iter().partition(|it| it.is_own);
            requantize_for_users(casts, value, &of_users, ir);
            own.first().and_then(|own| requantize_result(casts, value, own.ty, ir));
        }
        for (op, index, ty) in self.private {
            let operand = op.operand(ir, index);
            if casts.source(operand, ir).is_none() && ty.expressed() == Some(operand.ty(ir).element()) {
                ir.cursor_before(op);
                let marked = casts.round_trip(ir, operand, ty, Some(VOLATILE));
                ir.set_operand(op, index, marked);
            }
        }
        // What is left comes from ops that take no part, or has several pairs of casts.
        for (op, index, ty) in self.needs {
            casts.requantize_operand(ir, op, index, ty);
        }
    }
}

/// Puts a cast between a marked value and its op, which yields it as `ty`.
fn requantize_result(casts: Casts, value: Value, ty: Quantized, ir: &mut Ir) -> Rewrite {
    require(ty.expressed() == Some(value.ty(ir).element()))?;
    require(value.users(ir).all(|user| casts.is_quantize(user, ir)))?;
    Casts::cursor_after(ir, value);
    let cast = casts.quantize(value, value.ty(ir).with_element(ty.ty())).insert(ir);
    ir.replace_uses_if(value, cast.result(ir), |operand, ir| operand.user(ir) != cast);
    Some(())
}

/// Puts a cast between a marked value and each group of users that needs it with other parameters.
fn requantize_for_users(casts: Casts, value: Value, conflicts: &[Conflict], ir: &mut Ir) -> Rewrite {
    let floats = conflicts.first().map(|_| value.ty(ir))?;
    let container = |ty: Quantized| floats.with_element(ty.ty());
    let quantized = casts.only_quantized(value, ir).unwrap_or(value);
    let dequantize = quantized.only_user(ir).filter(|&user| casts.is_dequantize(user, ir))?;
    // If all its users move elsewhere, the first of them can have the dequantize op that is there.
    let mut is_spare = dequantize.result(ir).uses(ir).nth(conflicts.len()).is_none();
    Casts::cursor_after(ir, quantized);
    for conflict in conflicts {
        let requantized = casts.quantize(quantized, container(conflict.ty)).value(ir);
        if std::mem::take(&mut is_spare) {
            ir.set_operand(dequantize, 0, requantized);
        } else {
            let floats = casts.dequantize(requantized, dequantize.result_type(ir)).value(ir);
            conflict.users.iter().for_each(|&(user, index)| ir.set_operand(user, index, floats));
        }
    }
    Some(())
}
