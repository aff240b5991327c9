//! Between the marks of TensorFlow's graphs and those that the bridge works with.

use relit_analysis::placement::device_of;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::DeviceName;

use crate::marks::{self, CLUSTER, DEVICE_TYPE, LEGACY_CLUSTER};

pub static FROM_LEGACY: Pass = pass!(
    "tf-canonicalize-compile-and-replicate-attributes",
    "Replace _tpu_replicate and _XlaMustCompile with the bridge's marks",
    from_legacy
);
pub static TO_LEGACY: Pass = pass!(
    "tf-convert-to-legacy-compile-and-replicate-attributes",
    "Replace the bridge's marks with _tpu_replicate",
    to_legacy
);

const MUST_COMPILE: &str = "_XlaMustCompile";

fn from_legacy(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if let Some(cluster) = ir.remove_attr(op, LEGACY_CLUSTER) {
            ir.set_attr(op, CLUSTER, cluster);
            ir.set_attr(op, DEVICE_TYPE, "TPU");
        }
        if ir.remove_attr(op, MUST_COMPILE).and_then(Attr::as_bool) == Some(true) {
            let kind = device_of(op, ir).and_then(|device| DeviceName::parse(&device)?.kind);
            ir.set_attr(op, DEVICE_TYPE, kind.unwrap_or_default());
        }
    }
    Ok(())
}

fn to_legacy(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        marks::check_cluster(op, ir)?;
        if let Some(cluster) = ir.remove_attr(op, CLUSTER) {
            ir.set_attr(op, LEGACY_CLUSTER, cluster);
            ir.remove_attr(op, DEVICE_TYPE);
        }
    }
    Ok(())
}
