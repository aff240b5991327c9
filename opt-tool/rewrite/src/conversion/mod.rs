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
use relit_ir::{Diagnostic, Ir, Map, Op, OpDef, Rewrite, Type, Value, Verdict, View};

use crate::fold::apply_fold;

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

type Pattern<'a> = Box<dyn Fn(Op, &Converter, &mut Ir) -> Rewrite + 'a>;
type LegalityRule<'a> = Box<dyn Fn(Op, &Ir) -> Legality + 'a>;
type Bridge<'a> = Box<dyn Fn(&mut Ir, Value, Type) -> Option<Value> + 'a>;

pub struct Conversion<'a> {
    legality: LegalityRule<'a>,
    convert_type: Box<dyn Fn(Type) -> Type + 'a>,
    bridge: Option<Bridge<'a>>,
    by_root: Map<&'static OpDef, Vec<Pattern<'a>>>,
    for_any: Vec<Pattern<'a>>,
}

impl<'a> Conversion<'a> {
    pub fn new(legality: impl Fn(Op, &Ir) -> Legality + 'a) -> Conversion<'a> {
        Conversion {
            legality: Box::new(legality),
            convert_type: Box::new(|ty| ty),
            bridge: None,
            by_root: Map::new(),
            for_any: Vec::new(),
        }
    }

    /// Sets the type that each type becomes.
    pub fn with_types(self, convert: impl Fn(Type) -> Type + 'a) -> Self {
        Conversion { convert_type: Box::new(convert), ..self }
    }

    /// Sets how to turn a value into one of another type, at the cursor, where converted and unconverted ops meet in
    /// the end. Without it, such a meeting is an error.
    pub fn with_bridge(self, bridge: impl Fn(&mut Ir, Value, Type) -> Option<Value> + 'a) -> Self {
        Conversion { bridge: Some(Box::new(bridge)), ..self }
    }

    /// Adds a pattern. Those for one kind of op are tried before those for any, and otherwise in the order added.
    pub fn with<V: View>(mut self, pattern: impl Fn(V, &Converter, &mut Ir) -> Rewrite + 'a) -> Self {
        let patterns = V::ONLY.map_or(&mut self.for_any, |root| self.by_root.entry(root).or_default());
        patterns.push(Box::new(move |op, converter, ir| pattern(op.cast(ir)?, converter, ir)));
        self
    }

    /// Converts `root` and all inside it, outer and earlier ops first. Fails at an illegal op that no pattern takes.
    pub fn apply(&self, ir: &mut Ir, root: impl View) -> Verdict {
        let (root, first_new) = (root.op(), ir.op_capacity());
        let outer_log = ir.swap_touched(None);
        let verdict = root.walk_preorder(ir).into_iter().try_for_each(|op| self.legalize(ir, op, first_new, 0));
        ir.swap_touched(outer_log);
        verdict?;
        let mut bridges = root.walk::<Op>(ir);
        bridges.retain(|&op| casts::is_bridge(ir, op, first_new));
        reconcile_casts(ir, &bridges);
        bridges.into_iter().try_for_each(|cast| if cast.is_erased(ir) { Ok(()) } else { self.realize_bridge(ir, cast) })
    }

    fn legalize(&self, ir: &mut Ir, op: Op, first_new: usize, depth: usize) -> Verdict {
        if op.is_erased(ir) || casts::is_bridge(ir, op, first_new) {
            return Ok(());
        }
        let legality = (self.legality)(op, ir);
        if legality == Legality::Legal {
            return Ok(());
        }
        let before = ir.op_capacity();
        if depth >= LONGEST_CHAIN || self.rewrite(ir, op, first_new).is_none() {
            let message =
                format_args!("failed to legalize operation '{}' that was explicitly marked illegal", op.name(ir));
            return if legality == Legality::Illegal { Err(op.plain_error(ir, message)) } else { Ok(()) };
        }
        let made = ir.ops_since(before).filter(|&made| made.block(ir).is_some());
        let remains = (legality == Legality::Illegal).then_some(op);
        made.chain(remains)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|next| self.legalize(ir, next, first_new, depth + 1))
    }

    fn rewrite(&self, ir: &mut Ir, op: Op, first_new: usize) -> Rewrite {
        if op.constant(ir).is_none() && op.block(ir).is_some() && apply_fold(ir, op) && op.is_erased(ir) {
            return Some(());
        }
        let mut patterns = self.by_root.get(op.def(ir)).into_iter().flatten().chain(&self.for_any).peekable();
        patterns.peek()?;
        ir.cursor_before(op);
        let converter = Converter::for_op(ir, op, &*self.convert_type, first_new);
        let guards = casts::guard_results(ir, op);
        let matched = patterns.any(|pattern| {
            ir.cursor_before(op);
            pattern(op, &converter, ir).is_some()
        });
        guards.into_iter().for_each(|guard| casts::drop_if_identity(ir, guard));
        matched.then_some(())
    }

    fn realize_bridge(&self, ir: &mut Ir, cast: Op) -> Verdict {
        let (value, ty) = (cast.operand(ir, 0), cast.result_type(ir));
        ir.cursor_before(cast);
        if let Some(bridged) = self.bridge.as_ref().and_then(|bridge| bridge(ir, value, ty)) {
            ir.replace(cast, [bridged]);
            return Ok(());
        }
        let message = format_args!(
            "failed to legalize unresolved materialization from ('{}') to ('{ty}') that remained live after conversion",
            value.ty(ir)
        );
        let error = Diagnostic::error(cast.location(ir), message);
        Err(cast
            .users(ir)
            .take(1)
            .fold(error, |error, user| error.note_at(user.location(ir), "see existing live user here")))
    }
}
