//! Moves transposes down past pads and pools, so that they meet the transposes that undo them.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{Kit, Pad, ReduceWindow, Transpose};
use relit_ir::tensor::permutation::{inverse, pick};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("transpose-commute-ops", "Move stablehlo's transposes past pads and pools", run);

patterns! {
    static PATTERNS = [padded_transpose, pooled_transpose];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// What `input` is a transpose of, and by which order. Bounds on sizes would have to be reordered too.
fn transposed(input: Value, user: Op, ir: &Ir) -> Option<(Value, Vec<i64>)> {
    let transpose = ir.producer::<Transpose>(input)?;
    require(user.result_type(ir).encoding().is_none() && transpose.operand(ir).ty(ir).encoding().is_none())?;
    Some((transpose.operand(ir), transpose.permutation(ir)))
}

fn padded_transpose(op: Pad, ir: &mut Ir) -> Rewrite {
    let (source, order) = transposed(op.operand(ir), *op, ir)?;
    let back = inverse(&order);
    let padded = Pad::new(source, op.padding_value(ir))
        .edge_padding_low(&pick(&op.edge_padding_low(ir), &back))
        .edge_padding_high(&pick(&op.edge_padding_high(ir), &back))
        .interior_padding(&pick(&op.interior_padding(ir), &back))
        .result(transposed_type(op.result_type(ir), &back))
        .value(ir);
    Kit::transposing(ir, padded, &order).replace(op, ir)
}

fn pooled_transpose(op: ReduceWindow, ir: &mut Ir) -> Rewrite {
    let &[input] = op.inputs(ir) else { return None };
    let (source, order) = transposed(input, *op, ir)?;
    let back = inverse(&order);
    let padding = match op.padding(ir) {
        Some(edges) => {
            let pairs = pick(edges.attr().read::<Vec<i64>>()?.as_chunks::<2>().0, &back);
            Some(Dense::from_i64s(edges.ty(), pairs.concat()))
        }
        None => None,
    };
    let body = ir.take_region(op.body(ir));
    let pooled = ReduceWindow::new([source], op.init_values(ir))
        .window_dimensions(&pick(&op.window_dimensions(ir), &back))
        .given(op.window_strides(ir), |new, list| new.window_strides(&pick(&list, &back)))
        .given(op.base_dilations(ir), |new, list| new.base_dilations(&pick(&list, &back)))
        .given(op.window_dilations(ir), |new, list| new.window_dilations(&pick(&list, &back)))
        .given(padding, |new, edges| new.padding(edges))
        .regions([body])
        .result(transposed_type(op.result_type(ir), &back))
        .value(ir);
    Kit::transposing(ir, pooled, &order).replace(op, ir)
}
