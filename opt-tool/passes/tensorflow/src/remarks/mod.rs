//! Passes that show what an analysis finds, as remarks.

pub mod print_module;
pub mod show_aliases;
pub mod show_side_effects;
pub mod show_written_variables;
