//! Passes that show what an analysis finds, as remarks.

pub mod show_aliases;
pub mod show_side_effects;
