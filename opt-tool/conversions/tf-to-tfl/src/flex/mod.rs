//! Flex operators: custom ones whose options hold a TensorFlow node, for TensorFlow's own kernel to run.

pub mod fall_back;
pub mod lift;
