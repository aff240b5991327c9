//! Reports the ops that a conversion to TOSA has left.

use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_core_dialects::func::Func;

use crate::build::*;

pub static PASS: Pass =
    pass!("tosa-tflite-verify-fully-converted", "Report the ops of TensorFlow and TensorFlow Lite that are left", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_left = |op: &Op| matches!(op.dialect_name(ir), "tf" | "tfl") || op.is::<UnrealizedConversionCast>(ir);
    let left: Vec<Op> = function.walk_preorder::<Op>(ir).into_iter().filter(is_left).collect();
    if left.is_empty() {
        return Ok(());
    }
    let mut counts = std::collections::BTreeMap::<&str, usize>::new();
    left.iter().for_each(|op| *counts.entry(op.name(ir)).or_default() += 1);
    let kinds = relit_ir::text::comma_list(counts.iter().map(|(name, count)| format!("{name} (count: {count})")));
    let summary = Diagnostic::error(
        function.location(ir),
        format_args!("The following illegal operations still remain: {kinds}"),
    );
    Diagnostic::all(left.iter().map(|op| Err(op.error(ir, ": illegal op still exists"))).chain([Err(summary)]))
}
