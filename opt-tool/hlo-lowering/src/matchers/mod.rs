//! Recognizes convolutions, pools, reductions, sorts and the formulas for rounding, in `stablehlo` and in `mhlo`.

pub mod convolution;
pub mod order;
pub mod pool;
pub mod reduction;
pub mod rounding;
pub mod slide;
pub mod values;
