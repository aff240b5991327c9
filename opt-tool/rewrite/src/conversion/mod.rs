//! The dialect-conversion driver: rewrites ops until all are legal, while their types change under them.
//!
//! A pattern sees its op as it was, with the original types, and gets the converted operands beside it. It may
//! replace results with values of other types: the driver bridges each difference with a
//! `builtin.unrealized_conversion_cast`, and removes those at the end. There is no rollback, so a pattern that
//! returns `None` must have changed nothing.

mod casts;
mod converter;

pub use casts::reconcile_casts;
pub use converter::Converter;
use relit_ir::{Diagnostic, Ir, Op, Type, Value, Verdict, View};

use crate::fold::apply_fold;
use crate::{Attempt, Failure, Rewriter};

/// A chain of rewrites longer than this from one original op is taken for a cycle.
const LONGEST_CHAIN: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Legality {
    Legal,
    /// It must be converted.
    Illegal,
    /// It is converted if a pattern matches, and may stay otherwise.
    Unknown,
}

impl From<bool> for Legality {
    fn from(is_legal: bool) -> Legality {
        if is_legal { Legality::Legal } else { Legality::Illegal }
    }
}

type LegalityRule<'a> = Box<dyn Fn(Op, &Ir) -> Legality + 'a>;

pub struct Conversion<'a> {
    legality: LegalityRule<'a>,
    convert_type: Box<dyn Fn(Type) -> Type + 'a>,
}

impl<'a> Conversion<'a> {
    pub fn new(legality: impl Fn(Op, &Ir) -> Legality + 'a) -> Conversion<'a> {
        Conversion { legality: Box::new(legality), convert_type: Box::new(|ty| ty) }
    }

    /// Sets the type that each type becomes.
    pub fn with_types(self, convert: impl Fn(Type) -> Type + 'a) -> Self {
        Conversion { convert_type: Box::new(convert), ..self }
    }

    /// Converts `root` and all inside it, outer and earlier ops first. Fails at an illegal op that no pattern takes,
    /// at any op whose pattern fails, and where converted and unconverted ops meet in the end.
    pub fn apply(&self, ir: &mut Ir, root: impl View, patterns: impl Rewriter) -> Verdict {
        self.apply_leaving_gaps(ir, root, patterns)?.bridge(ir, |_, _, _| None)
    }

    /// Like [`Conversion::apply`], but where such ops meet is left to the caller.
    pub fn apply_leaving_gaps(
        &self,
        ir: &mut Ir,
        root: impl View,
        mut patterns: impl Rewriter,
    ) -> Result<Gaps, Diagnostic> {
        self.convert(ir, root.op(), &mut patterns)
    }

    fn convert(&self, ir: &mut Ir, root: Op, patterns: &mut dyn Rewriter) -> Result<Gaps, Diagnostic> {
        let first_new = ir.op_capacity();
        let (mut run, outer_log) = (Run { conversion: self, patterns, first_new }, ir.swap_touched(None));
        let verdict = root.walk_preorder(ir).into_iter().try_for_each(|op| run.legalize(ir, op, 0));
        ir.swap_touched(outer_log);
        verdict?;
        let mut casts = root.walk::<Op>(ir);
        casts.retain(|&op| casts::is_bridge(ir, op, first_new));
        reconcile_casts(ir, &casts);
        casts.retain(|cast| !cast.is_erased(ir));
        Ok(Gaps(casts))
    }
}

/// The casts that a conversion has left between a value and a user that needs another type.
#[must_use]
pub struct Gaps(Vec<Op>);

impl Gaps {
    /// Replaces each with what `bridge` makes at the cursor from the value and the type. `None` from it is an error.
    pub fn bridge(self, ir: &mut Ir, mut bridge: impl FnMut(&mut Ir, Value, Type) -> Option<Value>) -> Verdict {
        for cast in self.0 {
            let (value, ty) = (cast.operand(ir, 0), cast.result_type(ir));
            ir.cursor_before(cast);
            let bridged = bridge(ir, value, ty).ok_or_else(|| unresolved(cast, ir))?;
            ir.replace(cast, [bridged]);
        }
        Ok(())
    }
}

fn unresolved(cast: Op, ir: &Ir) -> Diagnostic {
    let (from, to) = (cast.operand(ir, 0).ty(ir), cast.result_type(ir));
    let message = format_args!(
        "failed to legalize unresolved materialization from ('{from}') to ('{to}') that remained live after conversion"
    );
    let error = Diagnostic::error(cast.location(ir), message);
    cast.users(ir).take(1).fold(error, |error, user| error.note_at(user.location(ir), "see existing live user here"))
}

/// One conversion under way.
struct Run<'a, 'b> {
    conversion: &'a Conversion<'b>,
    patterns: &'a mut dyn Rewriter,
    /// The id of the first op that it has made.
    first_new: usize,
}

impl Run<'_, '_> {
    fn legalize(&mut self, ir: &mut Ir, op: Op, depth: usize) -> Verdict {
        if op.is_erased(ir) || casts::is_bridge(ir, op, self.first_new) {
            return Ok(());
        }
        let legality = (self.conversion.legality)(op, ir);
        if legality == Legality::Legal {
            return Ok(());
        }
        let before = ir.op_capacity();
        match if depth < LONGEST_CHAIN { self.rewrite(ir, op) } else { None } {
            Some(Ok(())) => {}
            Some(Err(Failure::Error(error))) => return Err(error),
            Some(Err(Failure::Reason(reason))) => return Err(not_legalized(op, ir, &format!(": {reason}"))),
            None if legality == Legality::Illegal => return Err(not_legalized(op, ir, "")),
            None => return Ok(()),
        }
        let made = ir.ops_since(before).filter(|&made| made.block(ir).is_some());
        let next: Vec<Op> = made.chain((legality == Legality::Illegal).then_some(op)).collect();
        next.into_iter().try_for_each(|next| self.legalize(ir, next, depth + 1))
    }

    fn rewrite(&mut self, ir: &mut Ir, op: Op) -> Attempt {
        if op.constant(ir).is_none() && op.block(ir).is_some() && apply_fold(ir, op) && op.is_erased(ir) {
            return Some(Ok(()));
        }
        relit_ir::require(self.patterns.may_match(op.def(ir)))?;
        ir.cursor_before(op);
        let converter = Converter::new(&*self.conversion.convert_type, self.first_new);
        let mut operands = op.operands(ir).to_vec();
        operands.iter_mut().for_each(|operand| *operand = converter.value(ir, *operand));
        let guards = casts::guard_results(ir, op);
        let attempt = self.patterns.rewrite(op, ir, Some(&converter.with_operands(&operands)));
        guards.into_iter().for_each(|guard| casts::drop_if_identity(ir, guard));
        attempt
    }
}

/// The error for an op that had to be converted. `cause` follows it.
pub fn not_legalized(op: Op, ir: &Ir, cause: &str) -> Diagnostic {
    let name = op.name(ir);
    op.plain_error(ir, format_args!("failed to legalize operation '{name}' that was explicitly marked illegal{cause}"))
}
