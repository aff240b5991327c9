//! The `tf_framework` dialect: what a generated kernel asks of TensorFlow's runtime.

mod kernels;

use relit_core_dialects::func::Func;
use relit_core_dialects::mixed::dynamic_count;
use relit_core_dialects::shaped::shape_of;
use relit_ir::effects::{Effect, Effects};
use relit_rewrite::prelude::*;

relit_ir::include_ops!("tf_framework");

/// On a function that the runtime calls.
pub const ENTRY: &str = "tf_entry";
/// The function that a compiled module is entered by.
pub const JIT_ENTRY: &str = "main";
/// TensorFlow aligns every tensor to at least this many bytes.
pub const ALIGNMENT: i64 = 16;

pub fn context_type() -> Type {
    Type::dialect(&OP_KERNEL_CONTEXT_TYPE, [])
}

/// The first argument of `function`, if that is a context.
pub fn context_of(function: Func, ir: &Ir) -> Option<Value> {
    function.function().args(ir).first().copied().filter(|arg| arg.ty(ir) == context_type())
}

fn verify_sizes(op: Alloc, ir: &Ir) -> Verdict {
    let (given, ty) = (op.dyn_sizes(ir).len(), op.result_type(ir));
    let fits = given == dynamic_count(shape_of(op.result(ir), ir));
    ensure!(op, ir, fits, "`dyn_sizes` count {given} does not match dynamic dimensions count in the result type'{ty}'");
    Ok(())
}

/// It reads the buffers that it is given, and allocates its result.
fn execution_effects(op: Op, ir: &Ir) -> Option<Effects> {
    use relit_ir::effects::EffectKind::{Allocate, Read};
    let reads = op.operands(ir).iter().filter(|input| input.ty(ir).is_memref()).map(|&input| (Read, input));
    let all = reads.chain([(Allocate, op.result(ir))]);
    Some(all.map(|(kind, value)| Effect { kind, resource: "Default", value: Some(value) }).collect())
}
