//! The passes on buffers, and the analyses that they share.

mod aliases;
pub mod copy_cleanup;
pub mod deallocation;
pub mod flow;
mod order;
pub mod reuse;
mod sets;
pub mod to_stack;
