//! Getting a graph ready for IFRT, which compiles its clusters and keeps its variables on the devices.

pub mod cluster_to_call;
pub mod device_cleanup;
pub mod identity_propagation;
pub mod lower_restore_variable;
pub mod restore_merging;
pub mod restore_pruning;
pub mod restore_splitting;
mod restores;
pub mod sink_variables;
