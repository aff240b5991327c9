//! Passes that bring the ops of each dialect together, so that each group can go to its own compiler.

pub mod group_by_dialect;
pub mod order_by_dialect;
