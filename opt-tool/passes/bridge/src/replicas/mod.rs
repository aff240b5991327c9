//! Passes on what the replicas of a `tf_device.replicate` have in common.

pub mod annotate_shared;
pub mod broadcast;
pub mod hoist_reads;
pub mod hoist_writes;
pub mod number_devices;
