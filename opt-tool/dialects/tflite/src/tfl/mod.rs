//! The `tfl` dialect: the ops of a TensorFlow Lite model.
//!
//! Beside the usual rules, an op's definition carries data that passes look up with `op.interface::<T>(ir)`: how it is
//! quantized ([`quantization`]), what the runtime needs of it ([`runtime`], [`kernels`]), its [`ArithmeticCount`] and its
//! [`DerivedAttr`]s.

mod attrs;
mod constants;
mod control;
mod counts;
mod fold;
pub mod kernels;
mod kit;
mod patterns;
pub mod quantization;
pub mod runtime;
mod shapes;
mod syntax;
mod types;
mod verify;

pub use attrs::{ConstBytes, Dimension, Sparsity};
pub use constants::{FILE_NOTE, IS_VARIABLE};
pub use counts::ArithmeticCount;
pub use kit::{Kit, KitWith, within_i32};
use quantization::{
    Accumulator, Affine, AffineCoefficient, Biases, DynamicRange, DynamicRangeKernel, FixedOutputRange, KernelOperands,
    Precision, SameScales, Stateful,
};
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;
use runtime::RuntimeRule;
pub use shapes::same_padding;

relit_ir::include_ops!("tfl");

/// An option that a model file has but the op does not, because it is the element type of a result.
pub struct DerivedAttr {
    pub name: &'static str,
    pub result: usize,
}

impl DerivedAttr {
    pub fn value(&self, op: Op, ir: &Ir) -> Type {
        op.results(ir)[self.result].ty(ir).element()
    }
}

/// The type of the tokens that order `tfl.control_node`s.
pub fn control_type() -> Type {
    Type::dialect(&CONTROL_TYPE, [])
}
