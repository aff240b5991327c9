//! Compares printed MLIR modules, and shows what each pass of a pipeline did.
//!
//! It reads text alone, one op a line as any MLIR printer writes it, so it needs to know no dialect. Renamed values,
//! blocks and aliases are not changes. Two modules are the same only if one renaming turns one into the other, and
//! perhaps moves constants within their functions.
//!
//! - [`Ir`] is a printed module, and [`Comparison`] the diff of two.
//! - [`Step`] is what one pass did. [`read_log`] finds the steps in a log of MLIR's or LLVM's tools.
//! - [`Step::write_terminal`] and [`html_report`] show steps.
//!
//! This crate does no I/O, and of relit it depends only on `relit-diff`.

mod compare;
mod ir;
mod log;
mod names;
mod pairing;
mod report;
mod scan;
mod step;

pub use compare::Comparison;
use ir::Constants;
pub use ir::Ir;
pub use log::{read_log, read_log_exactly, unfinished_pass};
pub use relit_diff::Style;
pub use report::html_report;
pub use step::Step;
