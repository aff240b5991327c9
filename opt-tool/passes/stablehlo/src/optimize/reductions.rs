//! Reductions that do less than they seem to.

use relit_hlo::stablehlo::Reduce;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_dead_code;

/// A reduction along no axis is taken for its inputs.
pub fn along_no_axis(op: Reduce, ir: &mut Ir) -> Rewrite {
    let inputs = op.inputs(ir).to_vec();
    require(op.dimensions(ir).is_empty() && ir.types_of(&inputs) == op.result_types(ir))?;
    require(upstream_fault!(ir, "reduce-without-init", "a reduce along no axis does not combine its init value"))?;
    ir.replace(op, inputs)
}

/// For each input, whether the body works out one of these values from its element or its accumulator.
fn inputs_read(op: Reduce, mut values: Vec<Value>, ir: &Ir) -> Vec<bool> {
    let (body, count) = (op.body(ir), op.inputs(ir).len());
    let (mut is_read, mut seen) = (vec![false; count], Set::new());
    while let Some(value) = values.pop() {
        if !seen.insert(value) || value.region(ir) != Some(body) {
            continue;
        }
        match value.defining_op(ir) {
            Some(step) => values.extend([step.operands(ir), &step.captures(ir)].concat()),
            None => is_read[value.index(ir) % count] = true,
        }
    }
    is_read
}

/// Results that nothing uses are dropped with their inputs, if the others are worked out from just their own inputs.
pub fn unused_results(op: Reduce, ir: &mut Ir) -> Rewrite {
    let is_used: Vec<_> = op.outputs(ir).iter().map(|result| !result.is_unused(ir)).collect();
    require(is_used.contains(&false) && is_used.contains(&true) && op.is_effect_free(ir))?;
    let (body, last) = (op.body(ir).entry(ir)?, op.body(ir).terminator(ir)?);
    let marked = |values: &[Value], marks: &[bool]| -> Vec<Value> {
        values.iter().zip(marks).filter(|(_, is_marked)| **is_marked).map(|(&value, _)| value).collect()
    };
    let is_read = inputs_read(op, marked(last.operands(ir), &is_used), ir);
    if is_read != is_used {
        let (read, used) = (marked(op.inputs(ir), &is_read), marked(op.inputs(ir), &is_used));
        require(ir.types_of(&read) == ir.types_of(&used))?;
        require(upstream_fault!(
            ir,
            "reduce-crossed-results",
            "a result of a reduce takes over another's accumulator"
        ))?;
    }
    let count = is_used.len();
    ir.erase_operands(last, |at| !is_used[at]);
    erase_dead_code(ir, op.body(ir));
    ir.erase_args(body, |at| !is_read[at % count]);
    ir.erase_operands(op, |at| !is_read[at % count]);
    ir.erase_results(op, |at| !is_used[at]);
    Some(())
}
