//! Between ops on quantized tensors, and ops on floats and integers.

mod arithmetic;
mod products;
pub mod qdq;
pub mod to_math;
