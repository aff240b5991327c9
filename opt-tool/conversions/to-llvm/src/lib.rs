//! Lowers the host code of a kernel to the `llvm` dialect. The ops of `tf_framework`, and launches, become calls of
//! TensorFlow's C interface. Pointers and indices have 64 bits.
//!
//! This crate may depend on `ir`, `rewrite`, and the core and codegen dialects.

mod arithmetic;
mod descriptors;
mod framework;
mod functions;
mod launches;
mod memrefs;
mod symbols;
mod values;

use relit_codegen_dialects::{gpu, llvm};
use relit_core_dialects::builtin::{Module, UnrealizedConversionCast};
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use symbols::Symbols;
use values::lowered_type;

pub static PASSES: &[&AnyPass] = &[&PASS];

static PASS: Pass<Options> = pass!("tf-kernel-to-llvm", "Lower the host code of a kernel to the llvm dialect", run);

options! {
    pub struct Options {
        /// The attribute of a gpu.module that holds its compiled code
        blob_annotation: String = "gpu.binary_blob",
    }
}

patterns! {
    static PATTERNS for Symbols = [
        ..arithmetic::PATTERNS,
        ..functions::PATTERNS,
        ..memrefs::PATTERNS,
        ..framework::PATTERNS,
        launches::launch,
        Converter::convert_types [UnrealizedConversionCast],
    ];
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    // The kernels have been compiled, so only their blobs stay.
    let mut symbols = Symbols::default();
    for kernels in module.walk::<gpu::Module>(ir) {
        let blob = kernels.read::<Name>(ir, &cx.blob_annotation);
        symbols.blobs.extend(kernels.parent(ir).zip(blob).map(|(table, blob)| ((table, kernels.sym_name(ir)), blob)));
        ir.erase(kernels);
    }
    module.walk_preorder::<Op>(ir).into_iter().try_for_each(|op| check_types(op, ir))?;
    let is_legal = |op: Op, ir: &Ir| {
        let is_converted =
            || [op.operand_types(ir), op.result_types(ir)].concat().into_iter().all(|ty| lowered_type(ty) == ty);
        op.dialect_name(ir) == llvm::DIALECT.name
            || op.is::<Module>(ir)
            || op.is::<UnrealizedConversionCast>(ir) && is_converted()
    };
    Conversion::new(|op, ir| is_legal(op, ir).into()).with_types(lowered_type).apply(
        ir,
        module,
        PATTERNS.with(&mut symbols),
    )
}

fn check_types(op: Op, ir: &Ir) -> Verdict {
    let mut types = [op.operand_types(ir), op.result_types(ir)].concat();
    types.extend(op.cast::<Function>(ir).into_iter().flat_map(|it| [it.inputs(ir), it.outputs(ir)].concat()));
    match types.into_iter().find(|&ty| !llvm::types::is_compatible(lowered_type(ty))) {
        Some(ty) => Err(op.error(ir, format_args!("has the type '{ty}', which has no lowering to LLVM"))),
        None => Ok(()),
    }
}
