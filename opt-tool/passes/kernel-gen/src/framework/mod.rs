//! The passes that tie a function to TensorFlow's runtime.

pub mod assertions;
pub mod embed;
pub mod jit;
