//! Recognizes convolutions, pools, reductions and the formulas for rounding, in `stablehlo` and in `mhlo`.

pub mod convolution;
pub mod pool;
pub mod reduction;
pub mod rounding;
pub mod slide;
pub mod values;
