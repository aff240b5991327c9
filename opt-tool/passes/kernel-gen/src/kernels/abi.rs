//! Tells kernels how TensorFlow allocates: the inputs of an entry function, and what it allocates itself.

use relit_codegen_dialects::gpu::LaunchFunc;
use relit_codegen_dialects::tf_framework::{Alloc, ENTRY};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::memref::{Cast, Layout, ReinterpretCast, Reshape};
use relit_core_dialects::shaped::slice::Slice;
use relit_rewrite::prelude::*;

use super::{Descriptor, Fact, Facts, propagate};
use crate::buffers::flow::{base, is_buffer, viewed};

pub static PASS: Pass = pass!(
    "propagate-tf-abi-knowledge-to-kernels",
    "Tell kernels the alignment and layout of TensorFlow's buffers",
    run
);

/// TensorFlow aligns every tensor to at least this many bytes.
const ALIGNMENT: i64 = 16;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    propagate(*module, ir, &mut learn)
}

fn learn(launch: LaunchFunc, descriptors: &[Descriptor], ir: &Ir) -> Facts {
    let mut facts = Facts::new();
    for descriptor in descriptors {
        let Some(origin) = origin(descriptor.memref, ir) else { continue };
        facts.push((descriptor.allocated(), Fact::SameAs(descriptor.aligned())));
        facts.push((descriptor.aligned(), Fact::Aligned(ALIGNMENT)));
        if is_unaliased(origin, launch, ir) {
            facts.push((descriptor.aligned(), Fact::Unaliased));
        }
        let Some(Layout { offset, strides }) = layout(descriptor.memref, ir) else { continue };
        let innermost = strides.iter().enumerate().next_back().map(|(axis, &stride)| (descriptor.stride(axis), stride));
        let known =
            [(descriptor.offset(), offset)].into_iter().chain(innermost).filter(|&(_, number)| number != DYNAMIC);
        facts.extend(known.map(|(at, number)| (at, Fact::Constant(number))));
    }
    facts
}

/// The buffer of TensorFlow's whose pointers `memref` has.
fn origin(mut memref: Value, ir: &Ir) -> Option<Value> {
    while let Some(op) = memref.defining_op(ir) {
        if op.is::<Alloc>(ir) {
            return Some(memref);
        }
        require(op.is::<Cast>(ir) || op.is::<Reshape>(ir) || op.is::<ReinterpretCast>(ir))?;
        memref = viewed(memref, ir)?;
    }
    let block = memref.argument_of(ir).filter(|block| block.is_entry(ir))?;
    block.parent(ir)?.has_attr(ir, ENTRY).then_some(memref)
}

/// A new buffer has its memory to itself, unless it may reuse an input or the kernel may get it twice.
fn is_unaliased(origin: Value, launch: LaunchFunc, ir: &Ir) -> bool {
    let is_new =
        ir.producer::<Alloc>(origin).is_some_and(|op| op.input_indices(ir).is_none_or(|inputs| inputs.is_empty()));
    let is_other = |memref: Value| {
        let other = base(memref, ir);
        other != origin && self::origin(other, ir).is_some()
    };
    is_new && launch.kernel_operands(ir).iter().filter(|&&it| is_buffer(it, ir) && !is_other(it)).count() == 1
}

/// What the type says, or else the constants of a reinterpretation.
fn layout(memref: Value, ir: &Ir) -> Option<Layout> {
    let Some(cast) = ir.producer::<ReinterpretCast>(memref) else { return Layout::of(memref.ty(ir)) };
    let Slice { offsets, strides, .. } = Slice::of(cast, ir);
    let strides = strides.iter().map(|stride| stride.constant(ir).unwrap_or(DYNAMIC)).collect();
    Some(Layout { offset: offsets[0].constant(ir).unwrap_or(DYNAMIC), strides })
}
