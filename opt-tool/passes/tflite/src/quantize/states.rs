//! The part of `--tfl-quantize` for the states of recurrent ops. An op overwrites its state, so no cast may stand
//! between the two: the op would write to the cast's result, which the next run computes anew.

use relit_core_dialects::func::Func;
use relit_quantization::rules;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Const, FILE_NOTE, IS_VARIABLE, QConst, Quantize};

use super::{CASTS, quantized};

/// An op that stays float takes its states without their marks.
pub(super) fn unmark(function: Func, ir: &mut Ir) -> Verdict {
    for op in function.walk::<Op>(ir) {
        for index in 0..op.operands(ir).len() {
            let marked = CASTS.source(op.operand(ir, index), ir).filter(|_| rules::is_state(op, index, ir));
            let Some(cast) = marked.and_then(|marked| ir.producer::<Quantize>(marked)) else { continue };
            let mut state = cast.input(ir);
            while let Some(earlier) = ir.producer::<Quantize>(state) {
                state = earlier.input(ir);
            }
            let is_split = is_variable(state, ir)
                && cast.result(ir).uses(ir).any(|it| rules::is_state(it.user(ir), it.index(ir), ir));
            ensure!(op, ir, !is_split, "stays float, but shares the state in operand {index} with a quantized op");
            ir.set_operand(op, index, state);
        }
    }
    Ok(())
}

fn is_variable(value: Value, ir: &Ir) -> bool {
    ir.producer::<Const>(value).is_some_and(|constant| constant.has_attr(ir, IS_VARIABLE))
}

/// A variable that is only used quantized is stored so.
pub(super) fn store_variable(cast: Quantize, ir: &mut Ir) -> Rewrite {
    let (floats, ty) = (cast.input(ir), cast.result_type(ir));
    require(is_variable(floats, ir) && floats.has_one_use(ir))?;
    let (variable, element) = (ir.producer::<Const>(floats)?, quantized(cast.result(ir), ir)?);
    // The value of a variable only keeps it apart from the others. Its mark now does that.
    let number = variable.value(ir).as_dense().filter(|it| it.is_splat())?.f64s().next()?;
    let mark = variable.attr(ir, IS_VARIABLE).filter(|mark| !mark.is_unit()).unwrap_or(Attr::i64(number as i64));
    let zero = Dense::from_i64s(ty.with_element(element.storage().ty), [element.scale_and_zero_point()?.1]);
    let stored = QConst::of(ty, zero).at(variable.location(ir)).annotate(IS_VARIABLE, mark);
    stored.given(variable.attr(ir, FILE_NOTE), |new, note| new.annotate(FILE_NOTE, note)).replace(cast, ir);
    ir.erase(variable)
}
