//! Copies each subgraph for every other target that can run it, and adapts each version to its device.
//!
//! A quantized subgraph is also offered in floats, with the same signature. Floats are never quantized here.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_ir::verify::verify;
use relit_rewrite::prelude::*;

use super::device::{Device, Devices};
use super::rewrites::floats;
use super::target::{Inference, Target, kernels, subgraphs, working_ops};

pub static PASS: Pass<Devices> =
    pass!("tfl-get-alternative-subgraph", "Copy each subgraph for the other devices that run it", run)
        .titled("AlternativeSubgraphPass");

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Devices>) -> Verdict {
    let devices = cx.listed(module, ir)?;
    let mut symbols = SymbolInserter::new(module);
    let originals = subgraphs(*module, ir);
    let mut offered: Set<(Name, Target)> =
        originals.iter().filter_map(|&(function, interface)| Some((interface, Target::of(*function, ir)?))).collect();
    for (function, interface) in originals {
        let current = Target::of_subgraph(function, ir)?;
        for &device in &devices {
            let precisions = current.inference.is_quantized().then_some(current.inference);
            for inference in precisions.into_iter().chain([Inference::Float]) {
                let target = Target { device: device.name(), inference };
                if !offered.insert((interface, target)) {
                    continue;
                }
                let copy = Func::wrap(ir.clone_detached(*function, &mut Mapping::new()));
                copy.set_sym_name(ir, format!("{interface}_{target}"));
                ir.set_visibility(copy, Visibility::Private);
                symbols.insert(ir, copy, None);
                if current.inference.is_quantized() && inference == Inference::Float {
                    floats::compute_in_floats(copy, ir)?;
                    // Some ops have no float form.
                    if verify(ir, *copy).is_err() {
                        ir.erase(copy);
                        continue;
                    }
                }
                retarget(copy, device, target, ir)?;
                if !kernels(copy, ir).into_iter().all(|op| device.runs(op, ir) && fits(op, inference, ir)) {
                    ir.erase(copy);
                }
            }
        }
        if let Some(device) = Device::named(current.device) {
            device.adapt(function, ir)?;
        }
    }
    Ok(())
}

/// Ops on indices count as float ops, yet belong in a subgraph of any precision.
fn fits(op: Op, inference: Inference, ir: &Ir) -> bool {
    inference.is_quantized() || Inference::of(op, ir) == inference
}

fn retarget(function: Func, device: Device, target: Target, ir: &mut Ir) -> Verdict {
    device.adapt(function, ir)?;
    target.annotate(*function, ir);
    working_ops(function, ir).into_iter().for_each(|op| target.annotate(op, ir));
    Ok(())
}
