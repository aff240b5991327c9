//! The quantized side of the marks around an op.

use relit_quantization::Casts;
use relit_quantization::rules::holds_floats;
use relit_rewrite::prelude::*;

use crate::CASTS;

/// The operands and results of an op, with some on the quantized side of their marks.
pub struct Forms {
    pub operands: Vec<Value>,
    pub results: Vec<Value>,
}

impl Forms {
    /// Only the operand at `index` is quantized. `None` unless it is marked.
    pub fn of_weights(op: Op, index: usize, ir: &Ir) -> Option<Forms> {
        let mut operands = op.operands(ir).to_vec();
        let weights = operands.get_mut(index)?;
        *weights = CASTS.source(*weights, ir)?;
        Some(Forms { operands, results: op.results(ir).to_vec() })
    }

    /// `None` unless all floats that the op takes and gives are marked.
    pub fn of_all(op: Op, ir: &Ir) -> Option<Forms> {
        op.operands(ir).iter().find(|&&operand| holds_floats(operand, ir))?;
        let forms = |values: &[Value], marked: fn(Casts, Value, &Ir) -> Option<Value>| -> Option<Vec<Value>> {
            values.iter().map(|&it| if holds_floats(it, ir) { marked(CASTS, it, ir) } else { Some(it) }).collect()
        };
        let operands = forms(op.operands(ir), Casts::source)?;
        Some(Forms { operands, results: forms(op.results(ir), Casts::only_quantized)? })
    }

    /// Puts `values` in the place of the results, and erases `op` with the casts after it.
    pub fn hand_over(&self, op: Op, values: &[Value], ir: &mut Ir) {
        for (&old, &new) in self.results.iter().zip(values) {
            ir.replace_all_uses(old, new);
            if let Some(cast) = old.defining_op(ir).filter(|&producer| producer != op) {
                ir.erase(cast);
            }
        }
        ir.erase(op);
    }
}

/// The ops that keep scales and that only one cast parts from the quantized `op`. Moving elements gains nothing from
/// being quantized, unless it saves such a cast.
pub fn movers_beside(op: Op, keeps_scales: fn(Op, &Ir) -> bool, ir: &Ir) -> Vec<Op> {
    let sources = op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir));
    let casts = sources.filter(|&cast| CASTS.is_quantize(cast, ir));
    let before = casts.filter_map(|cast| cast.operand(ir, 0).defining_op(ir));
    let after = op.users(ir).filter(|&cast| CASTS.is_dequantize(cast, ir)).flat_map(|cast| cast.users(ir));
    before.chain(after).filter(|&op| keeps_scales(op, ir)).collect()
}
