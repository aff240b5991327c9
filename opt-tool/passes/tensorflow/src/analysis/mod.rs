//! What passes need to know about a graph, and the passes that show it as remarks.

mod calls;
mod recursion;
mod resource_aliases;
mod shared_arguments;
pub mod show_aliases;
pub mod show_side_effects;
mod side_effects;

pub use calls::{Callees, callees, users_of_functions};
pub use recursion::recursive_functions;
pub use resource_aliases::{ANONYMOUS, Origins, ResourceAliases, ResourceId};
pub use side_effects::{PARALLEL_IDS, SideEffects, parallel_ids};
