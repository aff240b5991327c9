//! What TensorFlow's ops compute, for constant folding. A kernel returns `None` where the op would fail.

mod array;
mod blocks;
mod elementwise;
mod indexed;
mod nn;
mod ordering;
mod reductions;

use relit_ir::FromAttr;
use relit_ir::tensor::{Element, Tensor, shape};
use relit_rewrite::prelude::*;

type Output = Option<Tensor<'static>>;

/// An op to run, without its operands.
#[derive(Clone, Copy)]
struct Node<'a> {
    op: Op,
    ir: &'a Ir,
    name: &'static str,
}

impl Node<'_> {
    fn attr<T: FromAttr>(self, name: &str) -> Option<T> {
        self.op.read(self.ir, name)
    }

    fn flag(self, name: &str) -> bool {
        self.attr(name) == Some(true)
    }

    fn has_channels_last(self) -> bool {
        self.attr("data_format").is_none_or(|format: &str| format == "NHWC")
    }

    /// The element kind of the first result.
    fn element(self) -> Option<Element> {
        self.op.result_type(self.ir).element().as_element()
    }

    fn result_count(self) -> usize {
        self.op.results(self.ir).len()
    }

    /// A 1-D result of integers.
    fn vector(self, values: &[i64]) -> Output {
        Tensor::from_i64s(&[values.len() as i64], self.element()?, values.iter().copied())
    }
}

pub fn run(op: Op, ir: &Ir, inputs: &[Tensor]) -> Option<Vec<Tensor<'static>>> {
    let node = Node { op, ir, name: op.def(ir).mnemonic() };
    let kernels = [
        elementwise::run,
        array::rearrange,
        array::make,
        indexed::run,
        reductions::run,
        nn::run,
        blocks::run,
        ordering::run,
    ];
    op.results(ir).first()?;
    let only = kernels.iter().find_map(|run| run(node, inputs)).map(|output| vec![output]);
    only.or_else(|| array::several(node, inputs)).or_else(|| ordering::several(node, inputs))
}

/// Whether the op only rearranges or compares its data, so that any distinct numbers can stand for the elements.
pub fn only_moves_data(op: Op, ir: &Ir) -> bool {
    const NAMES: &str = "BroadcastTo Concat ConcatV2 Equal ExpandDims Fill Gather GatherNd GatherV2 IdentityN NotEqual \
        Pack PlaceholderWithDefault Reshape ReverseV2 Select SelectV2 Slice Snapshot Split SplitV Squeeze StopGradient \
        StridedSlice Tile Transpose Unique Unpack";
    NAMES.split(' ').any(|name| name == op.def(ir).mnemonic())
}

/// The value of a tensor of one integer.
fn int(tensor: &Tensor) -> Option<i64> {
    tensor.get_linear(0).filter(|_| tensor.len() == 1)?.to_i64()
}

fn axis(tensor: &Tensor, rank: usize) -> Option<usize> {
    shape::axis(int(tensor)?, rank)
}

fn axes(tensor: &Tensor, rank: usize) -> Option<Vec<usize>> {
    tensor.to_i64s()?.into_iter().map(|axis| shape::axis(axis, rank)).collect()
}

fn reshaped(tensor: &Tensor, shape: &[i64]) -> Output {
    tensor.borrowed().reshape(shape).map(Tensor::into_owned)
}

/// The slices of `x` at these positions along its first dimension.
fn rows(x: &Tensor, positions: &[i64]) -> Output {
    x.gather(&Tensor::from_i64s(&[positions.len() as i64], Element::I64, positions.iter().copied())?, 0, 0)
}

/// Runs `kernel` on `f32` if `x` holds narrower floats, as TensorFlow does where errors would add up.
fn widened(x: &Tensor, kernel: impl FnOnce(&Tensor) -> Output) -> Output {
    match x.element() {
        Element::Float(format) if format.width() < 32 => kernel(&x.cast(Element::F32)?)?.cast(x.element()),
        _ => kernel(x),
    }
}

/// A scalar of the same kind as `like`.
fn number(like: &Tensor, value: f64) -> Output {
    Tensor::scalar(&like.element().of_f64(value))
}
