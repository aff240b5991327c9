//! StableHLO as a target.

use relit_ir::{Diagnostic, Ir, Op, Verdict};

use super::{Target, describe};
use crate::cli::Settings;
use crate::pipelines::tf_to_hlo;

pub const TARGET: Target = Target {
    name: "stablehlo",
    extension: "stablehlo",
    is_source: |root, ir| root.walk::<Op>(ir).iter().any(|op| op.dialect_name(ir).starts_with("tf")),
    options: Vec::new,
    refuse_source: |_, _, _| Ok(()),
    pipeline: |_| (&tf_to_hlo::MODEL, String::new()),
    refuse_leftovers,
    quantizer: None,
};

fn refuse_leftovers(_: &Settings, root: Op, ir: &Ir) -> Verdict {
    let refusal = |op: Op| {
        if op == root || ["stablehlo", "func"].contains(&op.dialect_name(ir)) {
            return Ok(());
        }
        let types = op.operand_types(ir);
        let advice = if types.iter().all(|ty| ty.has_static_shape()) { "" } else { "; static input shapes may help" };
        let types = relit_ir::text::comma_list(types);
        Err(Diagnostic::error(op.location(ir), format!("cannot convert {} on ({types}){advice}", describe(op, ir))))
    };
    Diagnostic::all(root.walk_preorder::<Op>(ir).into_iter().map(refusal))
}
