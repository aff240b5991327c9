//! Passes on executor graphs: into and out of them, their islands, and their control dependencies.

pub mod break_up_islands;
pub mod check_control_dependencies;
pub mod coarsen_islands;
pub mod from_functional;
pub mod functionalize;
pub mod graph_optimizations;
pub mod inline_tpu_islands;
pub(crate) mod islands;
pub mod legalize_tfg;
pub mod outline_tpu_islands;
pub mod prune_graph;
pub mod split_into_island_per_op;
pub mod to_functional;
pub mod update_control_dependencies;
pub mod verify_for_export;
