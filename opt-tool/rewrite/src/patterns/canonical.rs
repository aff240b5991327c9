//! The patterns that hang in the definitions of ops, and bring them to their canonical forms.

use relit_ir::def::Registry;
use relit_ir::{Ir, Op, OpDef};

use super::{Attempt, Pattern, Rewriter};
use crate::conversion::Converter;

/// On an op: its canonicalization patterns, in the order in which they are tried.
pub struct Canonicalize(pub &'static [Pattern]);

/// The canonicalization patterns for which a test, given an op's definition and a pattern, holds.
pub struct Canonicalization<F = fn(&OpDef, &Pattern) -> bool>(F);

impl Canonicalization {
    pub const ALL: Canonicalization = Canonicalization(|_, _| true);

    pub fn only<F: Fn(&OpDef, &Pattern) -> bool>(is_wanted: F) -> Canonicalization<F> {
        Canonicalization(is_wanted)
    }
}

fn of_op(def: &OpDef) -> &'static [Pattern] {
    def.interfaces.get::<Canonicalize>().map_or(&[], |patterns| patterns.0)
}

pub(super) fn all(registry: Registry) -> impl Iterator<Item = Pattern> {
    registry.0.iter().flat_map(|dialect| (dialect.ops)()).flat_map(of_op).copied()
}

impl<F: Fn(&OpDef, &Pattern) -> bool> Rewriter for Canonicalization<F> {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        let def = op.def(ir);
        let mut wanted = of_op(def).iter().filter(|pattern| self.0(def, pattern));
        wanted.find_map(|pattern| pattern.attempt(op, ir, &mut (), converter))
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        !of_op(def).is_empty()
    }
}
