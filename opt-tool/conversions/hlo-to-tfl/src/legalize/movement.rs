//! Ops that count, or move elements.

use relit_core_dialects::arith::Constant;
use relit_hlo::mhlo;
use relit_hlo_lowering::lower::kit::{self, finish};
use relit_hlo_lowering::lower::movement::{self, sides_of};
use relit_hlo_lowering::lower::slices;
use relit_hlo_lowering::matchers::values::dims;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::target::{Lite, narrowed};

patterns! {
    pub static PATTERNS = [
        movement::broadcast,
        movement::broadcast_in_dim::<Lite>,
        movement::dimension_size::<Lite>,
        movement::dynamic_broadcast::<Lite>,
        movement::dynamic_iota::<Lite>,
        movement::dynamic_reshape::<Lite>,
        movement::iota::<Lite>,
        movement::pad::<Lite>,
        movement::reshape::<Lite>,
        slices::dynamic_slice::<Lite>,
        slices::dynamic_update_slice::<Lite>,
        slices::real_dynamic_slice::<Lite>,
        slices::slice::<Lite>,
        concatenate,
        interior_padding,
        reverse,
        transpose,
    ];
}

fn transpose(op: mhlo::Transpose, ir: &mut Ir) -> Rewrite {
    let order = op.permutation(ir);
    tfl::Transpose::new(op.operand(ir), narrowed(tfl::Const::i64s(ir, &order), ir)).replace(op, ir)
}

fn reverse(op: mhlo::Reverse, ir: &mut Ir) -> Rewrite {
    let axes = op.dimensions(ir);
    tfl::ReverseV2::new(op.operand(ir), narrowed(Constant::i64s(ir, &axes), ir)).replace(op, ir)
}

fn concatenate(op: mhlo::Concatenate, ir: &mut Ir) -> Rewrite {
    tfl::Concatenation::new(op.inputs(ir)).axis(op.dimension(ir)).replace(op, ir)
}

/// Padding between elements is a `tfl.dilate` before that at the edges.
fn interior_padding(op: mhlo::Pad, ir: &mut Ir) -> Rewrite {
    let (input, filler, gaps, sides) =
        (op.operand(ir), op.padding_value(ir), op.interior_padding(ir), sides_of(op, ir));
    require(gaps.iter().any(|&gap| gap > 0) && gaps.iter().all(|&gap| gap < i32::MAX.into()))?;
    require(dims(filler, ir).is_empty())?;
    let spread = |(&size, gap): (&i64, &i64)| if size > 0 { size + (size - 1) * gap } else { size };
    let shape: Vec<i64> = dims(input, ir).iter().zip(&gaps).map(spread).collect();
    let steps = Constant::indices(ir, &gaps.iter().map(|gap| gap + 1).collect::<Vec<_>>());
    let dilated = tfl::Dilate::new(input, steps, filler).result(input.ty(ir).with_shape(&shape)).value(ir);
    let result = kit::pad(ir, dilated, filler, &sides, &vec![0; gaps.len()]);
    finish(op, result, ir)
}
