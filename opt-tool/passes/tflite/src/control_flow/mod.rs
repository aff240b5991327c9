//! Passes on loops, branches and the order of ops.

pub mod merge_counters;
pub mod outline;
pub mod partitioned_sort;
pub mod pin_effects;
pub mod reduce_while;
