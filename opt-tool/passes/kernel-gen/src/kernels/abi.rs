//! Tells kernels how TensorFlow allocates: the inputs of an entry function, and what it allocates itself.

use relit_codegen_dialects::gpu::LaunchFunc;
use relit_codegen_dialects::tf_framework::{ALIGNMENT, Alloc, ENTRY};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::memref::{Cast, Layout, ReinterpretCast, Reshape};
use relit_core_dialects::shaped::slice::Slice;
use relit_rewrite::prelude::*;

use super::{Descriptor, Fact, Facts, propagate};
use crate::buffers::flow::{buffers, viewed};

pub static PASS: Pass = pass!(
    "propagate-tf-abi-knowledge-to-kernels",
    "Tell kernels the alignment and layout of TensorFlow's buffers",
    run
);

/// For a memref that has the pointers of one of TensorFlow's buffers, that buffer.
type Origins = Map<Value, Value>;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let origins = origins(module, ir);
    propagate(*module, ir, &mut |launch, descriptors, ir| learn(launch, descriptors, &origins, ir))
}

fn learn(launch: LaunchFunc, descriptors: &[Descriptor], origins: &Origins, ir: &Ir) -> Facts {
    let mut facts = Facts::new();
    for descriptor in descriptors {
        let Some(&origin) = origins.get(&descriptor.memref) else { continue };
        facts.push((descriptor.allocated(), Fact::SameAs(descriptor.aligned())));
        facts.push((descriptor.aligned(), Fact::Aligned(ALIGNMENT)));
        if is_unaliased(origin, launch, origins, ir) {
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

fn origins(module: Module, ir: &Ir) -> Origins {
    let entries = module.walk::<Function>(ir).into_iter().filter(|function| function.has_attr(ir, ENTRY));
    let mut own: Vec<Value> = entries.flat_map(|function| buffers(function.args(ir), ir)).collect();
    own.extend(module.walk::<Alloc>(ir).into_iter().map(|op| op.result(ir)));
    let (mut origins, mut pending) = (Origins::new(), Vec::from_iter(own.into_iter().map(|buffer| (buffer, buffer))));
    while let Some((memref, origin)) = pending.pop() {
        origins.insert(memref, origin);
        let keeps_pointers = |op: &Op| op.is::<Cast>(ir) || op.is::<Reshape>(ir) || op.is::<ReinterpretCast>(ir);
        let views = memref.users(ir).filter(keeps_pointers).map(|op| op.result(ir));
        pending.extend(views.filter(|&view| viewed(view, ir) == Some(memref)).map(|view| (view, origin)));
    }
    origins
}

/// A new buffer has its memory to itself, unless it may reuse an input or the kernel may get it twice.
fn is_unaliased(origin: Value, launch: LaunchFunc, origins: &Origins, ir: &Ir) -> bool {
    let is_new =
        ir.producer::<Alloc>(origin).is_some_and(|op| op.input_indices(ir).is_none_or(|inputs| inputs.is_empty()));
    let may_be_it = |memref: &Value| origins.get(memref).is_none_or(|&other| other == origin);
    is_new && buffers(launch.kernel_operands(ir), ir).into_iter().filter(may_be_it).count() == 1
}

/// What the type says, or else the constants of a reinterpretation.
fn layout(memref: Value, ir: &Ir) -> Option<Layout> {
    let Some(cast) = ir.producer::<ReinterpretCast>(memref) else { return Layout::of(memref.ty(ir)) };
    let Slice { offsets, strides, .. } = Slice::of(cast, ir);
    let strides = strides.iter().map(|stride| stride.constant(ir).unwrap_or(DYNAMIC)).collect();
    Some(Layout { offset: offsets[0].constant(ir).unwrap_or(DYNAMIC), strides })
}
