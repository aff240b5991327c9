//! Gives each op its precision and the first listed device that runs it, or else the CPU. Filtered ops get neither.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use super::device::{Device, Devices};
use super::target::{Inference, SKIP_ANNOTATION, Target, kernels};

pub static PASS: Pass<Devices> = pass!("tfl-target-annotation", "Assign each op to the first device that runs it", run)
    .titled("TargetAnnotationPass");

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Devices>) -> Verdict {
    let devices = cx.listed(function, ir)?;
    for op in kernels(function, ir) {
        if !op.has_attr(ir, SKIP_ANNOTATION) {
            let device = devices.iter().find(|device| device.runs(op, ir)).unwrap_or(&Device::Cpu);
            Target { device: device.name(), inference: Inference::of(op, ir) }.annotate(op, ir);
        }
    }
    Ok(())
}
