//! The HLO dialects: `stablehlo`, its sibling `mhlo`, the client ops of `chlo`, and the versioned `vhlo`.
//! `sdy` says how tensors are sharded. StableHLO's tests state their results with `check` and `interpreter`.
//!
//! `stablehlo` and `mhlo` include the same files from `definitions/`. The hooks that those name are written once,
//! against the views of `stablehlo`, and read an `mhlo` op just as well: `stablehlo::Slice::wrap(op)`. Likewise the
//! Rust enums of `stablehlo`, and structs such as [`ConvDimensions`], read the attributes of all the first four.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `eval`, `numerics` and the core dialects.

mod attributes;
pub mod broadcast;
pub mod check;
pub mod chlo;
pub mod interpreter;
mod kernels;
pub mod mhlo;
pub mod refine;
mod rules;
pub mod sdy;
pub mod shape_assertion;
pub mod simplify;
mod speculation;
pub mod stablehlo;
mod syntax;
pub mod twins;
pub mod types;
pub mod vhlo;

pub use attributes::{
    ChannelHandle, ConvDimensions, CrossProgramPrefetch, DotAlgorithm, DotDimensions, GatherDimensions,
    NestedRaggedDimensions, OutputOperandAlias, RaggedDimensions, ResultAccuracy, ScatterDimensions, translate,
};

/// The names that the definition files use.
mod hooks {
    pub(crate) use crate::rules::*;
    pub(crate) use crate::{
        ChannelHandle, DotAlgorithm, DotDimensions, GatherDimensions, OutputOperandAlias, ResultAccuracy,
        ScatterDimensions, attributes, kernels, simplify, speculation, syntax, types,
    };
}
