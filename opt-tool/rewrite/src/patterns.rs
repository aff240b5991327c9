//! Sets of rewrite patterns. A pattern is a function from a typed op to a [`Rewrite`].

use relit_ir::{Ir, Map, Op, OpDef, Rewrite, View};

/// On an op: its canonicalization patterns by name, in the order in which they are tried.
/// On a dialect: patterns that are tried on every op, after those.
pub struct Canonicalize(pub &'static [NamedPattern]);

pub type NamedPattern = (&'static str, fn(Op, &mut Ir) -> Rewrite);

type Pattern<'a> = Box<dyn Fn(Op, &mut Ir) -> Rewrite + 'a>;
type Selection<'a> = Box<dyn Fn(&OpDef, &str) -> bool + 'a>;

/// For one op, patterns are tried in the order in which they were added: first those for its kind, then those for
/// any op or trait, then any canonicalizations. A pattern that returns `None` must have changed nothing.
#[derive(Default)]
pub struct Patterns<'a> {
    by_root: Map<&'static OpDef, Vec<Pattern<'a>>>,
    for_any: Vec<Pattern<'a>>,
    canonical: Option<Selection<'a>>,
    of_dialects: Vec<NamedPattern>,
}

impl<'a> Patterns<'a> {
    pub fn new() -> Patterns<'a> {
        Patterns::default()
    }

    /// Adds a pattern. The type of its first parameter says which ops it is tried on.
    pub fn with<V: View>(self, pattern: impl Fn(V, &mut Ir) -> Rewrite + 'a) -> Self {
        self.with_boxed(V::ONLY, Box::new(move |op, ir| pattern(op.cast(ir)?, ir)))
    }

    /// Adds a pattern if `wanted`, such as by a pass option.
    pub fn with_if<V: View>(self, wanted: bool, pattern: impl Fn(V, &mut Ir) -> Rewrite + 'a) -> Self {
        if wanted { self.with(pattern) } else { self }
    }

    /// Adds a pattern for one kind of op that is chosen at run time.
    pub fn with_root(self, root: &'static OpDef, pattern: impl Fn(Op, &mut Ir) -> Rewrite + 'a) -> Self {
        self.with_boxed(Some(root), Box::new(pattern))
    }

    fn with_boxed(mut self, root: Option<&'static OpDef>, pattern: Pattern<'a>) -> Self {
        root.map_or(&mut self.for_any, |root| self.by_root.entry(root).or_default()).push(pattern);
        self
    }

    /// Adds the canonicalization patterns for which `wanted`, given an op's definition and a pattern's name, holds.
    pub fn with_canonicalization(mut self, ir: &Ir, wanted: impl Fn(&OpDef, &str) -> bool + 'a) -> Self {
        let sets = ir.registry().0.iter().flat_map(|dialect| dialect.interfaces.all::<Canonicalize>());
        self.of_dialects = sets.flat_map(|set| set.0).copied().collect();
        self.canonical = Some(Box::new(wanted));
        self
    }

    /// Applies the first pattern that matches `op`. Each starts with the cursor just before it.
    pub fn apply(&self, ir: &mut Ir, op: Op) -> Rewrite {
        let def = op.def(ir);
        let mut matches = |pattern: &dyn Fn(Op, &mut Ir) -> Rewrite| {
            ir.cursor_before(op);
            pattern(op, ir).is_some()
        };
        let mut added = self.by_root.get(def).into_iter().flatten().chain(&self.for_any);
        if added.any(|pattern| matches(pattern)) {
            return Some(());
        }
        let wanted = self.canonical.as_ref()?;
        let mut canonical = def.interfaces.all::<Canonicalize>().rev().flat_map(|set| set.0).chain(&self.of_dialects);
        canonical.any(|(name, pattern)| wanted(def, name) && matches(pattern)).then_some(())
    }

    /// Tries the patterns once on each op in `root`, inner ops first, without folding or erasing dead ops.
    pub fn apply_once(&self, ir: &mut Ir, root: impl View) {
        for op in root.op().walk::<Op>(ir) {
            if op != root.op() && !op.is_erased(ir) {
                self.apply(ir, op);
            }
        }
    }

    /// Folds, erases dead ops and applies the patterns in the regions of `root` until nothing changes.
    /// See [`Greedy`](crate::Greedy) for other settings.
    pub fn apply_greedily(&self, ir: &mut Ir, root: impl View) -> bool {
        crate::Greedy::default().run(ir, root, self)
    }
}
