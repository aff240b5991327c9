//! Tells whether two modules compute the same, by running their functions on seeded inputs.
//!
//! [`compare`] pairs the functions and picks those that changed (`functions`). Each goes through a series of trials
//! (`trials`), which make up inputs (`inputs`, `signature`), run both versions (`run`) and compare what they did
//! (`agreement`).
//!
//! This crate knows no dialect and does no I/O. Its findings depend on nothing but the modules and the [`Options`].

mod agreement;
mod functions;
mod inputs;
mod report;
mod rounding;
mod run;
mod signature;
mod survey;
mod trials;

use relit_ir::tensor::Tensor;
use relit_ir::{Ir, Name, Op, Value};

pub use functions::{compare, compare_function, compare_on};
pub use inputs::ordinary_inputs;
pub use report::{Checked, Finding, Tally};
pub use rounding::Rounding;

#[derive(Clone, Copy)]
pub struct Module<'a> {
    pub ir: &'a Ir,
    pub root: Op,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub seed: u64,
    /// On how many inputs to try each function. By default, on more the cheaper it is.
    pub trials: Option<usize>,
    /// The limits of one run. By default they follow from the size of the function.
    pub max_steps: Option<u64>,
    pub max_memory: Option<usize>,
    /// Whether each function was rewritten by itself. Otherwise a private one may have been fitted to its callers.
    pub is_local: bool,
    /// For a pass that quantizes: how it may round each float value of the old version.
    pub rounding: Option<fn(Value, &Ir) -> Option<Rounding>>,
}

/// Inputs that the function of this name is known to be meant for.
pub type Sample = (Name, Vec<Tensor<'static>>);

/// A hash that is the same in every run.
fn stable_hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), value)
}
