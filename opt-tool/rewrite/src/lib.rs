//! What passes stand on: folding, patterns, the greedy and conversion drivers, inlining and the pass manager.
//!
//! This crate knows no dialect. It may depend on `ir`, `syntax` and `support`.

pub mod call_graph;
mod constants;
pub mod conversion;
mod fold;
pub mod formula;
mod greedy;
pub mod inlining;
pub mod kit;
pub mod pass;
pub mod patterns;
pub mod regions;
pub mod rules;
pub mod tables;

pub use constants::{ConstantPool, KeepsConstants, Materialize, materialize};
pub use fold::{Fold, Folded, Folder, Outcome, apply_fold, fold, fold_with, insert_or_fold};
pub use greedy::{Greedy, Simplify};
pub use patterns::{Attempt, Canonicalization, Canonicalize, Failure, Pattern, PatternSet, Rewriter, StatefulSet};

/// A pattern that merges ops makes none with more operands or results. Each step along a chain copies all so far, so
/// memory would grow with the square of its length.
pub const WIDEST_MERGE: usize = 256;

/// What a file of patterns, folders or passes needs: `use relit_rewrite::prelude::*;`.
pub mod prelude {
    pub use relit_ir::{
        Attr, AttrKind, Block, Build, DYNAMIC, Dense, Diagnostic, Flags, Function, Ir, Location, Map, Mapping, Name,
        NamedAttr, NewOp, Op, OpKind, Place, Region, Rewrite, Set, Type, TypeKind, Value, Verdict, View, ensure,
        require, upstream_fault,
    };

    pub use crate::kit::{ConstantOp, Vocabulary};
    pub use crate::pass::{AnyPass, Pass, PassContext};
    pub use crate::{
        Attempt, Canonicalization, Failure, Fold, Folded, Greedy, Rewriter, choices, options, pass, patterns,
    };
}
