//! Constants, and ops that move, pick or place elements.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{self, Kit};

use super::{bound, narrow};
use crate::is_standard;

relit_ir::include_rules!("legalize/arrays");

patterns! {
    pub static PATTERNS = [..RULES, constant, suppression, soft_suppression];
}

fn constant(op: tf::Const, ir: &mut Ir) -> Rewrite {
    let value = op.value(ir);
    if is_standard(op, ir) { Constant::of(value).replace(op, ir) } else { tfl::Const::of(value).replace(op, ir) }
}

fn suppression(op: tf::NonMaxSuppressionV4, ir: &mut Ir) -> Rewrite {
    let new = NewOp::new(tfl::NonMaxSuppressionV4::DEF);
    replace_suppression(*op, new, op.pad_to_max_output_size(ir), ir)
}

fn soft_suppression(op: tf::NonMaxSuppressionV5, ir: &mut Ir) -> Rewrite {
    let new = NewOp::new(tfl::NonMaxSuppressionV5::DEF);
    replace_suppression(*op, new, op.pad_to_max_output_size(ir), ir)
}

/// TFLite always pads its lists to the greatest length. Their true length is the last result.
fn replace_suppression(op: Op, new: NewOp, is_padded: bool, ir: &mut Ir) -> Rewrite {
    let new = new.operands(op.operands(ir)).results(op.result_types(ir)).insert(ir);
    let mut results = new.results(ir).to_vec();
    let (&mut count, lists) = results.split_last_mut()?;
    for list in lists {
        if !is_padded && !list.ty(ir).has_static_shape() {
            let (begin, size) = (Constant::indices(ir, &[0]), Kit::reshape(ir, count, &[1]));
            *list = tfl::Slice::new(*list, begin, size).result(list.ty(ir)).value(ir);
        }
    }
    ir.replace(op, results)
}
