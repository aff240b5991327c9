//! Passes on loops, branches and the functions that they call.

pub mod legalize_while;
pub mod optimize_branches;
pub mod prepare_export;
pub mod trim;
