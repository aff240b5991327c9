//! The shapes that ops give their results, for builders and for shape inference. TFLite's ops use these rules too.
//!
//! A `shape` line in a definition attaches a rule. It returns `None` where it knows nothing, or where the op would fail.
//! One rule serves ops that name their parts differently, or not at all, so it goes by position and trusts nothing.

pub mod array;
mod building;
pub mod containers;
pub mod images;
pub mod listed;
pub mod math;
pub mod matrices;
pub mod nn;
pub mod slices;
pub mod sparse;
mod undefined;
pub mod xla;

pub use building::FOR_BUILDERS;
pub use containers::held;
use relit_ir::FromAttr;
use relit_ir::tensor::shape::{self, multiply, product};
use relit_rewrite::prelude::*;
pub use xla::check;

use crate::tf_type::ShapeAttr;

/// Longer lists of integers are data, not shapes.
pub const MAX_RANK: usize = 254;

/// The sizes of a ranked shape, each of which may be [`DYNAMIC`].
pub type Dims = Vec<i64>;
/// One for each result, as far as any is known.
pub type Shapes = Vec<Option<Dims>>;

/// On an op: the shape of its first result, or those of all.
#[derive(Clone, Copy)]
pub enum ShapeRule {
    One(fn(Node) -> Option<Dims>),
    Several(fn(Node) -> Option<Shapes>),
}

/// What is known beyond types. By default that is constants, and the attributes of an op with their defaults.
pub trait Facts {
    fn constant(&self, value: Value, ir: &Ir) -> Option<Attr> {
        value.constant(ir)
    }

    fn attr(&self, op: Op, name: &str, ir: &Ir) -> Option<Attr> {
        op.attr_or_default(ir, name)
    }

    /// The elements of a vector that is no constant, or of such a scalar, with [`DYNAMIC`] for the unknown ones.
    fn known_elements(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        unknown_elements(value.ty(ir))
    }

    /// The elements of a small constant of integers.
    fn ints(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        let dense = self.constant(value, ir)?.as_dense()?;
        (dense.has_ints() && dense.len() <= 2 * MAX_RANK).then(|| dense.i64s().collect())
    }

    /// What is known of the elements of a vector, or of a scalar.
    fn elements(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        self.ints(value, ir).or_else(|| self.known_elements(value, ir))
    }
}

/// A [`DYNAMIC`] for each element of a vector or a scalar.
pub fn unknown_elements(ty: Type) -> Option<Vec<i64>> {
    match *ty.shape()? {
        [] => Some(vec![DYNAMIC]),
        [length] => unknown(length),
        _ => None,
    }
}

/// An op whose shapes are wanted.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub op: Op,
    pub ir: &'a Ir,
    pub facts: &'a dyn Facts,
}

/// What the first of the op's rules that knows anything says.
pub fn shapes(node: Node) -> Shapes {
    let def = node.op.def(node.ir);
    let by_name = def
        .flags
        .contains(Flags::UNREGISTERED)
        .then(|| undefined::rule(node.name()).into_iter().chain([ShapeRule::Several(listed::by_name)]));
    let mut rules = def.interfaces.all::<ShapeRule>().rev().copied().chain(by_name.into_iter().flatten());
    let apply = |rule| match rule {
        ShapeRule::One(rule) => Some(vec![Some(rule(node)?)]),
        ShapeRule::Several(rule) => rule(node),
    };
    let shapes = rules.find_map(apply).unwrap_or_default();
    let is_valid = shapes.iter().flatten().flatten().all(|&size| size >= 0 || size == DYNAMIC);
    if is_valid { shapes } else { Vec::new() }
}

impl Node<'_> {
    pub fn name(self) -> &'static str {
        self.op.def(self.ir).mnemonic()
    }

    pub fn operand_count(self) -> usize {
        self.op.operands(self.ir).len()
    }

    pub fn result_count(self) -> usize {
        self.op.results(self.ir).len()
    }

    pub fn operand(self, index: usize) -> Option<Value> {
        self.op.operands(self.ir).get(index).copied()
    }

    pub fn ty(self, index: usize) -> Option<Type> {
        Some(self.operand(index)?.ty(self.ir))
    }

    pub fn shape(self, index: usize) -> Option<Dims> {
        Some(self.ty(index)?.shape()?.to_vec())
    }

    /// The shape of an operand that must have rank `N`.
    pub fn dims<const N: usize>(self, index: usize) -> Option<[i64; N]> {
        self.with_rank(index, N)?.try_into().ok()
    }

    pub fn with_rank(self, index: usize, rank: usize) -> Option<Dims> {
        self.shape(index).map_or(Some(vec![DYNAMIC; rank]), |shape| (shape.len() == rank).then_some(shape))
    }

    /// All that the shapes of some operands, which must be equal, say together.
    pub fn merged(self, operands: std::ops::Range<usize>) -> Option<Dims> {
        let mut shapes = operands.filter_map(|index| self.shape(index));
        shapes.next().and_then(|first| shapes.try_fold(first, |all, next| merge_shapes(&all, &next)))
    }

    /// The value of a constant operand.
    pub fn ints(self, index: usize) -> Option<Vec<i64>> {
        self.facts.ints(self.operand(index)?, self.ir)
    }

    pub fn int(self, index: usize) -> Option<i64> {
        self.ints(index).filter(|ints| ints.len() == 1).map(|ints| ints[0])
    }

    /// `Some` unless the operand is known not to have this rank.
    pub fn has_rank(self, index: usize, rank: usize) -> Option<()> {
        self.with_rank(index, rank).map(drop)
    }

    /// The size that a scalar operand holds.
    pub fn size(self, index: usize) -> i64 {
        self.int(index).filter(|&size| size >= 0).unwrap_or(DYNAMIC)
    }

    /// The shape that an operand holds, where -1 stands for any size.
    pub fn as_shape(self, index: usize) -> Option<Dims> {
        let operand = self.operand(index).filter(|it| it.ty(self.ir).rank() != Some(0))?;
        let sizes = self.facts.elements(operand, self.ir)?;
        Some(sizes.into_iter().map(|size| if size == -1 { DYNAMIC } else { size }).collect())
    }

    pub fn attr<T: FromAttr>(self, name: &str) -> Option<T> {
        self.facts.attr(self.op, name, self.ir)?.read()
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.attr(name)
    }

    pub fn text(self, name: &str) -> Option<&'static str> {
        self.facts.attr(self.op, name, self.ir)?.as_str()
    }

    pub fn shape_attr(self, name: &str) -> Option<Dims> {
        Some(self.attr::<ShapeAttr>(name)?.dims()?.to_vec())
    }

    /// The same shape for every result.
    pub fn for_all(self, shape: Dims) -> Shapes {
        vec![Some(shape); self.result_count()]
    }
}

/// A shape of which only the rank is known.
pub fn unknown(rank: i64) -> Option<Dims> {
    Some(vec![DYNAMIC; usize::try_from(rank).ok().filter(|&rank| rank <= MAX_RANK)?])
}

/// Two sizes that must be equal.
pub fn merge(a: i64, b: i64) -> Option<i64> {
    if a == DYNAMIC { Some(b) } else { (a == b || b == DYNAMIC).then_some(a) }
}

pub fn merge_shapes(a: &[i64], b: &[i64]) -> Option<Dims> {
    (a.len() == b.len()).then(|| a.iter().zip(b).map(|(&a, &b)| merge(a, b)).collect())?
}

/// Two shapes that must be equal, of which either may have no known rank.
pub fn merge_known(a: Option<Dims>, b: Option<Dims>) -> Option<Dims> {
    match (a, b) {
        (Some(a), Some(b)) => merge_shapes(&a, &b),
        (a, b) => a.or(b),
    }
}

/// Unlike [`shape::broadcast`], this does not take an unknown size beside 0 to be 0.
pub fn broadcast_shapes(a: &[i64], b: &[i64]) -> Option<Dims> {
    let mut output = shape::broadcast(a, b)?;
    for (size, pair) in output.iter_mut().rev().zip(a.iter().rev().zip(b.iter().rev())) {
        *size = if matches!(pair, (0, &DYNAMIC) | (&DYNAMIC, 0)) { DYNAMIC } else { *size };
    }
    Some(output)
}

/// Applies `operation` to two sizes if both are known.
pub fn known(a: i64, b: i64, operation: impl Fn(i64, i64) -> Option<i64>) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { operation(a, b).unwrap_or(DYNAMIC) }
}

pub fn add(a: i64, b: i64) -> i64 {
    known(a, b, i64::checked_add)
}

/// `None` unless it comes out even.
pub fn divide(a: i64, b: i64) -> Option<i64> {
    (a == DYNAMIC || b == DYNAMIC || b > 0 && a % b == 0).then(|| known(a, b, i64::checked_div))
}

/// The dimensions before the last `N`, and those.
pub fn split_last<const N: usize>(shape: &[i64]) -> Option<(&[i64], [i64; N])> {
    shape.split_last_chunk().map(|(rest, &last)| (rest, last))
}

/// `dims` with the size along `axis` replaced by any number of others.
pub fn spliced(dims: &[i64], axis: i64, sizes: &[i64]) -> Option<Dims> {
    let axis = shape::axis(axis, dims.len())?;
    Some([&dims[..axis], sizes, &dims[axis + 1..]].concat())
}

pub fn inserted(mut dims: Dims, axis: i64, size: i64) -> Option<Dims> {
    dims.insert(shape::axis(axis, dims.len() + 1)?, size);
    Some(dims)
}
