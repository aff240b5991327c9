//! One lowering for each kind of op, whichever dialect it comes from. `None` says that TOSA cannot do it.

mod activations;
mod approximations;
mod arithmetic;
mod blocks;
mod complex;
mod convolution;
mod images;
mod indexing;
mod layout;
mod products;
mod reductions;
mod strided_slice;

pub use activations::*;
pub use approximations::*;
pub use arithmetic::*;
pub use blocks::*;
pub use complex::*;
pub use convolution::*;
pub use images::*;
pub use indexing::*;
pub use layout::*;
pub use products::*;
pub use reductions::*;
pub use strided_slice::*;
