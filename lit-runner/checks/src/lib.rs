//! Measures and repairs the checks of a test, from its text and the output that FileCheck read.
//!
//! | Module | Job |
//! |---|---|
//! | [`language`] | Tells MLIR, LLVM IR and assembly apart, and finds their tokens and functions by the look of a line |
//! | [`mutate`] | Damages an output as a compiler bug would, and counts what the checks catch |
//! | [`update`] | Edits checks until they pass, and proves with mutants that they are no weaker |
//! | [`chunks`], [`Document`] | The text of a test |
//!
//! This crate runs no program and touches no file.

pub mod chunks;
mod document;
pub mod isolate;
pub mod language;
pub mod mutate;
pub mod update;

pub use document::{Document, Edit, apply};
