//! StableHLO as a target, by itself and for XLA's text.

use relit_ir::{Diagnostic, Ir, Op, Verdict};

use super::{Target, cannot_convert};
use crate::cli::Settings;
use crate::flag::switch;
use crate::pipelines::tf_to_hlo;

const ALLOW_TF: &str = "allow-tf";
const SKIP_RESIZE: &str = "skip-resize";
const SMUGGLE: &str = "smuggle-disallowed-ops";

pub const STABLEHLO: Target = Target {
    name: "stablehlo",
    extension: "stablehlo",
    is_source: |root, ir| root.walk::<Op>(ir).iter().any(|op| op.dialect_name(ir).starts_with("tf")),
    options: || {
        vec![
            switch(ALLOW_TF, "Keep the TensorFlow ops that have no counterpart"),
            switch(SKIP_RESIZE, "Do not convert resizing"),
            switch(SMUGGLE, "Turn the resizing that is not converted into custom calls"),
        ]
    },
    refuse_source: |_, _, _| Ok(()),
    pipeline: |settings, _, _| {
        let (skips, smuggles) = (settings.is_on(SKIP_RESIZE), settings.is_on(SMUGGLE));
        (&tf_to_hlo::MODEL, format!("{SKIP_RESIZE}={skips} {SMUGGLE}={smuggles}"))
    },
    refuse_leftovers,
    quantizer: Some(super::hlo_quantizer::QUANTIZER),
};

pub const XLA: Target = Target {
    name: "hlo",
    extension: "hlo",
    is_source: |_, _| true,
    options: Vec::new,
    pipeline: |settings, _, _| {
        let shapes = settings.text("tf-input-shapes").map(|shapes| format!("shapes={shapes}: "));
        let given = [shapes, settings.text("tf-input-data-types").map(|types| format!("elements={types}"))];
        // When a GraphDef is read, the two flags are about its feeds.
        (&tf_to_hlo::FOR_TEXT, given.into_iter().flatten().filter(|_| !settings.is_given("tf-input-arrays")).collect())
    },
    quantizer: None,
    ..STABLEHLO
};

fn refuse_leftovers(settings: &Settings, root: Op, ir: &Ir) -> Verdict {
    let refusal = |op: Op| {
        let is_allowed = op.dialect_name(ir) == "tf" && settings.is_on(ALLOW_TF);
        if op == root || is_allowed || ["stablehlo", "func"].contains(&op.dialect_name(ir)) {
            return Ok(());
        }
        Err(cannot_convert(op, ir))
    };
    Diagnostic::all(root.walk_preorder::<Op>(ir).into_iter().map(refusal))
}
