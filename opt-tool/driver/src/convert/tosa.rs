//! TOSA as a target.

use relit_ir::{Diagnostic, Ir, Op, Verdict};

use super::{Target, cannot_convert};
use crate::cli::Settings;
use crate::flag::valued;
use crate::pipelines::tosa;

const KERNELS: &str = "round-like";

pub const TARGET: Target = Target {
    name: "tosa",
    extension: "tosa",
    is_source: |root, ir| root.walk::<Op>(ir).iter().any(|op| op.dialect_name(ir).starts_with("tf")),
    options: || {
        let help = "Round quantized numbers as these kernels of LiteRT do";
        vec![valued(KERNELS, "KERNELS", help).with(|arg| arg.value_parser(["default", "reference"]))]
    },
    refuse_source: |_, _, _| Ok(()),
    pipeline: |settings, root, ir| {
        let is_tensorflow = |op: &Op| op.dialect_name(ir) == "tf" || op.dialect_name(ir).starts_with("tf_");
        let freezes = root.walk::<Op>(ir).iter().any(is_tensorflow);
        (&tosa::MODEL, format!("freeze={freezes} kernels={}", settings.text(KERNELS).unwrap_or("default")))
    },
    refuse_leftovers,
    quantizer: None,
};

/// A constant that is left is so for the sake of an op that is.
fn refuse_leftovers(_: &Settings, root: Op, ir: &Ir) -> Verdict {
    let is_converted =
        |op: Op| op == root || matches!(op.dialect_name(ir), "tosa" | "func") || op.name(ir) == "tensor.cast";
    let left: Vec<Op> = root.walk_preorder::<Op>(ir).into_iter().filter(|&op| !is_converted(op)).collect();
    let is_source = |op: Op| op.operands(ir).is_empty() && op.has(ir, relit_ir::Flags::NO_MEMORY_EFFECT);
    let is_explained = |op: Op| is_source(op) && op.users(ir).any(|user| !is_converted(user));
    Diagnostic::all(left.into_iter().filter(|&op| !is_explained(op)).map(|op| Err(cannot_convert(op, ir))))
}
