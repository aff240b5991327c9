//! The ops that watch a model while TensorFlow runs it: for the ranges of its values, or to compare its layers.

pub mod aggregators;
pub mod dump;
pub mod saver;
