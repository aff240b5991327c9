//! Passes on where ops run: device attributes, launches, clusters, replicas and parallel regions.

pub mod assign_by_function;
pub mod assign_constants;
pub mod assign_default;
pub mod attribute_to_launch;
pub mod expansion;
pub mod fold_copies;
pub mod form_clusters;
pub mod hoist_replicate_invariants;
pub mod infer_for_resources;
pub mod launch_func_to_call;
pub mod launch_to_attribute;
pub mod outline_clusters;
pub mod outline_launches;
pub mod parallel_execute_to_islands;
pub(crate) mod placement;
pub mod replicate_to_islands;
pub mod select_device_index;
pub mod sink_constants;
