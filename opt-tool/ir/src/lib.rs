//! The IR: MLIR's types, attributes and operation graph, the tables that define ops, and the verifier.
//!
//! - [`Type`], [`Attr`], [`Name`] and [`Location`] are interned, `Copy`, and live as long as the process.
//!   Only large constants are freed: see [`ConstantScope`].
//! - [`Op`], [`Value`], [`Block`] and [`Region`] are handles into one [`Ir`]. They are read with
//!   `handle.thing(ir)` and changed with `ir.change(handle)`.
//!
//! This crate knows no dialect, parses nothing and does no I/O of its own. It may depend only on the
//! `number`, `affine` and `tensor` crates.

mod builder;
pub mod control_flow;
pub mod def;
mod diagnostic;
mod dominance;
pub mod effects;
mod equivalence;
pub mod faults;
mod function;
mod graph;
pub mod interfaces;
pub mod parallel;
pub mod symbols;
pub mod text;
mod values;
pub mod verify;
mod view;

pub use builder::{Build, NewOp};
pub use def::{Dialect, Flags, OpDef};
pub use diagnostic::{Diagnostic, Severity, Verdict};
pub use dominance::{BlockTree, Dominance};
pub use function::Function;
pub use graph::{
    Block, IdTable, Ir, Mapping, Op, OpSpec, Owner, Place, Region, Rewrite, RewriteObserver, Shift, Use, Value, require,
};
pub use relit_affine::{AffineExpr, AffineMap, IntegerSet};
pub use relit_number::{Conversion, Float, FloatFormat, Int, Rounding};
pub use relit_tensor as tensor;
pub use values::*;
pub use view::{OpKind, View};

/// A hash map. Its order differs from run to run, so output must never depend on iterating over one.
pub type Map<K, V> = hashbrown::HashMap<K, V>;
/// A hash set, with the same caveat as [`Map`].
pub type Set<T> = hashbrown::HashSet<T>;

/// How deep regions, types and attributes may nest. Code that walks the IR may recurse this deep.
pub const MAX_NESTING: usize = 2048;

/// Includes what the build generated from the rule file at this path under `src`, without its extension.
#[macro_export]
macro_rules! include_rules {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rules.rs"));
    };
}

/// Includes what the build generated from the definition file of this name.
#[macro_export]
macro_rules! include_ops {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}
