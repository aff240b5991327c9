//! The shapes that TensorFlow's ops give their results. A rule returns `None` where it knows nothing, or where the op
//! would fail. Rules go by name, so they serve the ops without a definition too, and must not trust the operands.

mod array;
mod containers;
mod images;
mod listed;
mod math;
mod matrices;
mod nn;
mod slices;
mod sparse;
mod xla;

pub use containers::held;
use relit_ir::FromAttr;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type::ShapeAttr;
pub use xla::check;

use super::constants::{Constants, MAX_RANK};

/// The sizes of a ranked shape, each of which may be [`DYNAMIC`].
type Dims = Vec<i64>;
/// One for each result, as far as any is known.
type Shapes = Vec<Option<Dims>>;

/// An op whose shapes are wanted. Its operands go by position.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub op: Op,
    pub ir: &'a Ir,
    pub constants: &'a Constants,
}

pub fn shapes(node: Node) -> Shapes {
    let one = [math::shape, array::shape, slices::shape, nn::shape, images::shape, matrices::shape, sparse::shape];
    let one = one.into_iter().chain([containers::shape, xla::shape]);
    let several = [array::shapes, nn::shapes, images::shapes, matrices::shapes, sparse::shapes, containers::shapes];
    let several = several.into_iter().chain([xla::shapes, listed::shapes]);
    let shapes = one.clone().find_map(|rule| rule(node)).map(|shape| vec![Some(shape)]);
    let shapes = shapes.or_else(|| several.clone().find_map(|rule| rule(node))).unwrap_or_default();
    let is_valid = shapes.iter().flatten().flatten().all(|&size| size >= 0 || size == DYNAMIC);
    if is_valid { shapes } else { Vec::new() }
}

impl Node<'_> {
    fn name(self) -> &'static str {
        self.op.def(self.ir).mnemonic()
    }

    fn operand_count(self) -> usize {
        self.op.operands(self.ir).len()
    }

    fn operand(self, index: usize) -> Option<Value> {
        self.op.operands(self.ir).get(index).copied()
    }

    fn ty(self, index: usize) -> Option<Type> {
        Some(self.operand(index)?.ty(self.ir))
    }

    fn shape(self, index: usize) -> Option<Dims> {
        Some(self.ty(index)?.shape()?.to_vec())
    }

    /// The shape of an operand that must have rank `N`.
    fn dims<const N: usize>(self, index: usize) -> Option<[i64; N]> {
        self.with_rank(index, N)?.try_into().ok()
    }

    fn with_rank(self, index: usize, rank: usize) -> Option<Dims> {
        self.shape(index).map_or(Some(vec![DYNAMIC; rank]), |shape| (shape.len() == rank).then_some(shape))
    }

    /// All that the shapes of some operands, which must be equal, say together.
    fn merged(self, operands: std::ops::Range<usize>) -> Option<Dims> {
        let mut shapes = operands.filter_map(|index| self.shape(index));
        shapes.next().and_then(|first| shapes.try_fold(first, |all, next| merge_shapes(&all, &next)))
    }

    /// The value of a constant operand.
    fn ints(self, index: usize) -> Option<Vec<i64>> {
        self.constants.ints(self.operand(index)?, self.ir)
    }

    fn int(self, index: usize) -> Option<i64> {
        self.ints(index).filter(|ints| ints.len() == 1).map(|ints| ints[0])
    }

    /// `Some` unless the operand is known not to have this rank.
    fn has_rank(self, index: usize, rank: usize) -> Option<()> {
        self.with_rank(index, rank).map(drop)
    }

    /// The size that a scalar operand holds.
    fn size(self, index: usize) -> i64 {
        self.int(index).filter(|&size| size >= 0).unwrap_or(DYNAMIC)
    }

    /// The shape that an operand holds, where -1 stands for any size.
    fn as_shape(self, index: usize) -> Option<Dims> {
        let operand = self.operand(index).filter(|it| it.ty(self.ir).rank() != Some(0))?;
        let sizes = self.constants.elements(operand, self.ir)?;
        Some(sizes.into_iter().map(|size| if size == -1 { DYNAMIC } else { size }).collect())
    }

    /// As in TensorFlow, a rule knows nothing if the op leaves out an attribute that it needs, default or not.
    fn attr<T: FromAttr>(self, name: &str) -> Option<T> {
        self.op.attr(self.ir, name)?.read()
    }

    fn flag(self, name: &str) -> Option<bool> {
        self.attr(name)
    }

    fn text(self, name: &str) -> Option<&'static str> {
        self.op.attr(self.ir, name)?.as_str()
    }

    fn shape_attr(self, name: &str) -> Option<Dims> {
        Some(self.attr::<ShapeAttr>(name)?.dims()?.to_vec())
    }

    /// The same shape for every result.
    fn for_all(self, shape: Dims) -> Shapes {
        vec![Some(shape); self.op.results(self.ir).len()]
    }
}

/// A shape of which only the rank is known.
fn unknown(rank: i64) -> Option<Dims> {
    Some(vec![DYNAMIC; usize::try_from(rank).ok().filter(|&rank| rank <= MAX_RANK)?])
}

/// Two sizes that must be equal.
fn merge(a: i64, b: i64) -> Option<i64> {
    if a == DYNAMIC { Some(b) } else { (a == b || b == DYNAMIC).then_some(a) }
}

fn merge_shapes(a: &[i64], b: &[i64]) -> Option<Dims> {
    (a.len() == b.len()).then(|| a.iter().zip(b).map(|(&a, &b)| merge(a, b)).collect())?
}

/// Two shapes that must be equal, of which either may have no known rank.
fn merge_known(a: Option<Dims>, b: Option<Dims>) -> Option<Dims> {
    match (a, b) {
        (Some(a), Some(b)) => merge_shapes(&a, &b),
        (a, b) => a.or(b),
    }
}

/// Unlike [`shape::broadcast`], this does not take an unknown size beside 0 to be 0.
fn broadcast_shapes(a: &[i64], b: &[i64]) -> Option<Dims> {
    let mut output = shape::broadcast(a, b)?;
    for (size, pair) in output.iter_mut().rev().zip(a.iter().rev().zip(b.iter().rev())) {
        *size = if matches!(pair, (0, &DYNAMIC) | (&DYNAMIC, 0)) { DYNAMIC } else { *size };
    }
    Some(output)
}

/// Applies `operation` to two sizes if both are known.
fn known(a: i64, b: i64, operation: impl Fn(i64, i64) -> Option<i64>) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { operation(a, b).unwrap_or(DYNAMIC) }
}

fn add(a: i64, b: i64) -> i64 {
    known(a, b, i64::checked_add)
}

fn multiply(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { known(a, b, i64::checked_mul) }
}

/// `None` unless it comes out even.
fn divide(a: i64, b: i64) -> Option<i64> {
    (a == DYNAMIC || b == DYNAMIC || b > 0 && a % b == 0).then(|| known(a, b, i64::checked_div))
}

fn product(sizes: &[i64]) -> i64 {
    sizes.iter().copied().fold(1, multiply)
}

/// The dimensions before the last `N`, and those.
fn split_last<const N: usize>(shape: &[i64]) -> Option<(&[i64], [i64; N])> {
    shape.split_last_chunk().map(|(rest, &last)| (rest, last))
}

/// `dims` with the size along `axis` replaced by any number of others.
fn spliced(dims: &[i64], axis: i64, sizes: &[i64]) -> Option<Dims> {
    let axis = shape::axis(axis, dims.len())?;
    Some([&dims[..axis], sizes, &dims[axis + 1..]].concat())
}

fn inserted(mut dims: Dims, axis: i64, size: i64) -> Option<Dims> {
    dims.insert(shape::axis(axis, dims.len() + 1)?, size);
    Some(dims)
}
