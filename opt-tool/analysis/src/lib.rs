//! What several crates of passes need: which handles alias, how effects order ops, who calls what, and outlining.
//!
//! This crate may depend on `ir`, `rewrite`, and the core and TensorFlow dialects. It has no pass.

mod calls;
mod dependents;
mod handle_sources;
pub mod outline;
pub mod placement;
mod recursion;
mod resource_aliases;
mod shared_arguments;
mod side_effects;

pub use calls::{Callees, callees, users_of_functions};
pub use dependents::Dependents;
pub use handle_sources::{HandleSources, Sources};
pub use recursion::recursive_functions;
pub use resource_aliases::{ANONYMOUS, Origins, ResourceAliases, ResourceId};
pub use side_effects::{Collector, PARALLEL_IDS, Resource, SideEffects, parallel_ids};
