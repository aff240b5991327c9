//! What the ops compute, after StableHLO's specification. Like the rules, each kernel is written against a view of
//! `stablehlo` and serves the same op of `mhlo` and `chlo`.

pub mod collectives;
pub mod control_flow;
pub mod elementwise;
pub mod grid;
pub mod indexing;
pub mod lapack;
pub mod movement;
pub mod normalization;
pub mod products;
pub mod random;
pub mod reduction;
pub mod transfers;

/// What every file of kernels needs.
mod prelude {
    pub use relit_eval::{Datum, Machine, Operands, OrFault, Result};
    pub use relit_ir::tensor::{BinaryOp, Element, Scalar, SliceRange, Tensor, UnaryOp, shape};
    pub use relit_ir::{Ir, Op, Region, Type, Value, View};

    use relit_core_dialects::quant::Quantized;

    pub type Computed = Result<Tensor<'static>>;
    pub type Tensors = Result<Vec<Tensor<'static>>>;

    /// Sizes that are dynamic may turn out to break an op's constraints, which the specification leaves undefined.
    pub const MISFIT: &str = "the shapes do not fit";

    /// Axes that the verifier has found in range.
    pub fn axes(list: &[i64]) -> Vec<usize> {
        list.iter().map(|&axis| axis as usize).collect()
    }

    /// The kind of the real numbers that a value's elements stand for.
    pub fn real_element(value: Value, ir: &Ir, args: &Operands) -> Result<Element> {
        let expressed = Quantized::of(value.ty(ir)).and_then(|quantized| quantized.expressed()?.as_element());
        expressed.map_or_else(|| args.element(value), Ok)
    }

    /// The elements of `x` from `start` along `axis`.
    pub fn part(x: &Tensor, axis: usize, start: i64, count: i64) -> Computed {
        let mut ranges: Vec<_> = x.shape().iter().map(|&size| SliceRange::new(0, size)).collect();
        *ranges.get_mut(axis).valid()? = SliceRange::new(start, count);
        x.slice(&ranges).or_undefined(MISFIT)
    }

    /// `x`, a tensor of type `from`, as the argument of a region that may accumulate in a wider type.
    pub fn promoted(x: &Tensor, from: Type, to: Type) -> Computed {
        use relit_eval::types::{element, from_real, to_real};
        if from.element() == to.element() {
            return Ok(x.borrowed().into_owned());
        }
        match Quantized::of(to) {
            Some(_) => from_real(to, to_real(from, x)?.into_owned()),
            None => element(to).and_then(|element| x.cast(element)).valid(),
        }
    }
}
