//! The passes. The driver of opt-tool strings them into pipelines.

pub mod complex;
pub mod isolate;
pub mod leftovers;
pub mod legalize;
pub mod metadata;
pub mod shapes;
pub mod softmax;
pub mod strip_quantized;
pub mod unsigned;
pub mod variables;
