//! Tells kernels which of their memrefs have the same sizes and strides, so that they compute each index once.

use relit_codegen_dialects::tf_framework::Alloc;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::memref::{Allocation, Cast, Dim, ReinterpretCast};
use relit_core_dialects::mixed::Mixed;
use relit_core_dialects::shaped::slice::Slice;
use relit_core_dialects::shaped::{asked_axis, given_size};
use relit_rewrite::prelude::*;

use super::{Descriptor, Fact, Facts, propagate};

pub static PASS: Pass =
    pass!("propagate-shape-knowledge-to-kernels", "Tell kernels which of their sizes are equal", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut sizes = Sizes::default();
    propagate(*module, ir, &mut |_, descriptors, ir| sizes.learn(descriptors, ir))
}

/// Two sizes with the same name are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Size {
    Constant(i64),
    Value(Value),
    Of(Value, usize),
}

/// The plainest name of each size that has been asked for.
#[derive(Default)]
struct Sizes(Map<Size, Size>);

impl Sizes {
    fn learn(&mut self, descriptors: &[Descriptor], ir: &Ir) -> Facts {
        let (mut facts, mut first_sizes, mut first_shapes) = (Facts::new(), Map::new(), Map::new());
        for descriptor in descriptors {
            let shape: Vec<Size> =
                (0..descriptor.rank).map(|axis| self.plainest(Size::Of(descriptor.memref, axis), ir)).collect();
            for (axis, &size) in shape.iter().enumerate() {
                let at = descriptor.size(axis);
                facts.push((at, Fact::SameAs(*first_sizes.entry(size).or_insert(at))));
            }
            // Without a layout, the strides follow from the sizes.
            if descriptor.memref.ty(ir).layout().is_none() {
                let first: &Descriptor = first_shapes.entry(shape).or_insert(descriptor);
                facts.extend(
                    (0..descriptor.rank).map(|axis| (descriptor.stride(axis), Fact::SameAs(first.stride(axis)))),
                );
            }
        }
        facts.retain(|&(at, fact)| fact != Fact::SameAs(at));
        facts
    }

    fn plainest(&mut self, size: Size, ir: &Ir) -> Size {
        let step = |size: &Size| self.0.get(size).copied().or_else(|| plainer(*size, ir));
        let mut names: Vec<Size> = std::iter::successors(Some(size), step).collect();
        let plainest = names.pop().unwrap_or(size);
        self.0.extend(names.into_iter().map(|name| (name, plainest)));
        plainest
    }
}

/// The same size, named by where it comes from.
fn plainer(size: Size, ir: &Ir) -> Option<Size> {
    let named = |size: Mixed| match size {
        Mixed::Static(number) => Size::Constant(number),
        Mixed::Dynamic(value) => Size::Value(value),
    };
    match size {
        Size::Constant(_) => None,
        Size::Value(value) => match ir.producer::<Dim>(value) {
            Some(dim) => Some(Size::Of(dim.source(ir), asked_axis(dim.source(ir), dim.index(ir).constant(ir), ir)?)),
            None => value.constant(ir)?.as_i64().map(Size::Constant),
        },
        Size::Of(memref, axis) => {
            if let Some(number) = memref.ty(ir).dim(axis) {
                return Some(Size::Constant(number));
            }
            let op = memref.defining_op(ir)?;
            if let Some(cast) = op.cast::<Cast>(ir) {
                return Some(Size::Of(cast.source(ir), axis));
            } else if op.is::<ReinterpretCast>(ir) {
                return Slice::of(op, ir).sizes.get(axis).copied().map(named);
            }
            let in_framework = op.cast::<Alloc>(ir).map(|op| op.dyn_sizes(ir));
            let given = in_framework.or_else(|| Some(op.cast::<Allocation>(ir)?.dynamic_sizes(ir)))?;
            require(axis < memref.ty(ir).rank()?)?;
            given_size(memref, given, axis, ir).map(named)
        }
    }
}
