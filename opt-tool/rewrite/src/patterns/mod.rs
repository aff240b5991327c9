//! Patterns: named functions that rewrite one op. The greedy and the conversion driver both take them.

mod canonical;
mod function;
mod set;

use std::any::Any;

pub use canonical::{Canonicalization, Canonicalize};
pub use function::{Attempt, Failure, PatternFn};
use relit_ir::def::Registry;
use relit_ir::{Ir, Op, OpDef, Verdict, View};
pub use set::{Entry, Includable, PATTERN_SETS, PatternSet, StatefulSet};

use crate::Greedy;
use crate::conversion::Converter;

/// A [`PatternFn`] of any form, given the pass's state and, under the conversion driver, a converter.
pub type Apply = fn(Op, &mut Ir, &mut dyn Any, Option<&Converter>) -> Attempt;

/// [`patterns!`](crate::patterns!), rule files and the `patterns` lines of definition files make these.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Its Rust path.
    pub path: &'static str,
    /// The one kind of op that it is for, if there is just one.
    pub root: Option<&'static OpDef>,
    /// Of the patterns for an op, those with more go first.
    pub benefit: i32,
    pub apply: Apply,
}

impl Pattern {
    /// The last part of its path, which is what options call it.
    pub fn name(&self) -> &'static str {
        let plain = self.path.split("::<").next().unwrap_or(self.path);
        plain.rsplit("::").next().unwrap_or(plain).trim()
    }

    #[inline]
    fn attempt(&self, op: Op, ir: &mut Ir, state: &mut dyn Any, converter: Option<&Converter>) -> Attempt {
        ir.cursor_before(op);
        ir.before_rewrite(op);
        let before = (ir.revision(), ir.op_capacity());
        let Some(outcome) = (self.apply)(op, ir, state, converter) else {
            debug_assert!(
                before == (ir.revision(), ir.op_capacity()),
                "{} changed the IR, but did not match",
                self.path
            );
            return None;
        };
        ir.after_rewrite(op, Some(self.path));
        Some(outcome)
    }
}

/// The path of every pattern in the program, sorted.
pub fn all_paths(registry: Registry) -> Vec<&'static str> {
    let in_sets = PATTERN_SETS.iter().flat_map(|set| set.patterns());
    let mut paths: Vec<_> = in_sets.chain(canonical::all(registry)).map(|pattern| pattern.path).collect();
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// What a driver takes: a [`PatternSet`], a [`StatefulSet`] with its state, or [`Canonicalization`].
/// A pair tries its first member first, and an `Option` is for patterns that an option turns on.
pub trait Rewriter {
    /// Applies the first pattern that matches `op`. Each starts with the cursor just before it.
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt;

    /// False if no pattern is for this kind of op.
    fn may_match(&self, def: &'static OpDef) -> bool;

    /// The same patterns, tried only on the ops for which `test` holds.
    fn only_where(self, test: fn(Op, &Ir) -> bool) -> impl Rewriter
    where
        Self: Sized,
    {
        Guarded(self, test)
    }

    /// Folds, erases dead ops and applies the patterns in the regions of `root` until nothing changes.
    /// See [`Greedy`] for other settings.
    fn apply_greedily(self, ir: &mut Ir, root: impl View) -> Verdict
    where
        Self: Sized,
    {
        Greedy::default().run(ir, root, self).map(drop)
    }

    /// Tries the patterns once on each op in `root`, inner ops first, without folding or erasing dead ops.
    fn apply_once(self, ir: &mut Ir, root: impl View) -> Verdict
    where
        Self: Sized,
    {
        let mut ops = root.op().walk::<Op>(ir);
        ops.pop();
        self.apply_to(ir, &ops)
    }

    /// Tries the patterns once on each of `ops` that is still there.
    fn apply_to(mut self, ir: &mut Ir, ops: &[Op]) -> Verdict
    where
        Self: Sized,
    {
        apply_to(&mut self, ir, ops)
    }
}

fn apply_to(patterns: &mut dyn Rewriter, ir: &mut Ir, ops: &[Op]) -> Verdict {
    for &op in ops {
        if !op.is_erased(ir)
            && let Some(Err(failure)) = patterns.rewrite(op, ir, None)
        {
            return Err(failure.at(op, ir));
        }
    }
    Ok(())
}

impl<A: Rewriter, B: Rewriter> Rewriter for (A, B) {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        self.0.rewrite(op, ir, converter).or_else(|| self.1.rewrite(op, ir, converter))
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        self.0.may_match(def) || self.1.may_match(def)
    }
}

impl<R: Rewriter> Rewriter for Option<R> {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        self.as_mut()?.rewrite(op, ir, converter)
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        self.as_ref().is_some_and(|patterns| patterns.may_match(def))
    }
}

struct Guarded<R>(R, fn(Op, &Ir) -> bool);

impl<R: Rewriter> Rewriter for Guarded<R> {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        relit_ir::require(self.0.may_match(op.def(ir)) && self.1(op, ir))?;
        self.0.rewrite(op, ir, converter)
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        self.0.may_match(def)
    }
}
