//! Writes on each op that can estimate its arithmetic how much it does, or -1 if its shapes do not say.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::ArithmeticCount;

pub static PASS: Pass = pass!("tfl-get-arithmetic-count", "Note how much arithmetic each TFLite op does", run)
    .titled("GetArithmeticCountPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if let Some(ArithmeticCount(count)) = op.interface(ir) {
            ir.set_attr(op, "_arithmetic_count", Attr::i64(count(op, ir).unwrap_or(-1)));
        }
    }
    Ok(())
}
