//! Passes on the graph that the bridge hands back to TensorFlow.

pub mod chain_loop_effects;
pub mod colocate_splits;
pub mod propagate_devices;
