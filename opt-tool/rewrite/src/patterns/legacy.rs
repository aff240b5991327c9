//! Sets of closures. Each is to become a static set of named patterns.

use relit_ir::{Ir, Map, Op, OpDef, Rewrite, View};

use super::{Attempt, Canonicalization, Rewriter};
use crate::conversion::Converter;

type Pattern<'a> = Box<dyn Fn(Op, &mut Ir) -> Rewrite + 'a>;
type Selection<'a> = Box<dyn Fn(&OpDef, &str) -> bool + 'a>;

#[derive(Default)]
pub struct Patterns<'a> {
    by_root: Map<&'static OpDef, Vec<Pattern<'a>>>,
    for_any: Vec<Pattern<'a>>,
    canonical: Option<Selection<'a>>,
}

impl<'a> Patterns<'a> {
    pub fn new() -> Patterns<'a> {
        Patterns::default()
    }

    pub fn with<V: View>(self, pattern: impl Fn(V, &mut Ir) -> Rewrite + 'a) -> Self {
        self.with_boxed(V::ONLY, Box::new(move |op, ir| pattern(op.cast(ir)?, ir)))
    }

    pub fn with_if<V: View>(self, wanted: bool, pattern: impl Fn(V, &mut Ir) -> Rewrite + 'a) -> Self {
        if wanted { self.with(pattern) } else { self }
    }

    pub fn with_root(self, root: &'static OpDef, pattern: impl Fn(Op, &mut Ir) -> Rewrite + 'a) -> Self {
        self.with_boxed(Some(root), Box::new(pattern))
    }

    fn with_boxed(mut self, root: Option<&'static OpDef>, pattern: Pattern<'a>) -> Self {
        root.map_or(&mut self.for_any, |root| self.by_root.entry(root).or_default()).push(pattern);
        self
    }

    pub fn with_canonicalization(mut self, _: &Ir, wanted: impl Fn(&OpDef, &str) -> bool + 'a) -> Self {
        self.canonical = Some(Box::new(wanted));
        self
    }

    pub fn apply(&self, ir: &mut Ir, op: Op) -> Rewrite {
        let mut added = self.by_root.get(op.def(ir)).into_iter().flatten().chain(&self.for_any);
        if added.any(|pattern| {
            ir.cursor_before(op);
            pattern(op, ir).is_some()
        }) {
            return Some(());
        }
        let wanted = self.canonical.as_ref()?;
        Canonicalization::only(|def, pattern| wanted(def, pattern.name())).rewrite(op, ir, None).map(drop)
    }

    pub fn apply_once(&self, ir: &mut Ir, root: impl View) {
        _ = Rewriter::apply_once(self, ir, root);
    }

    pub fn apply_greedily(&self, ir: &mut Ir, root: impl View) -> bool {
        crate::Greedy::default().run(ir, root, self).unwrap_or(false)
    }
}

impl Rewriter for &Patterns<'_> {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, _: Option<&Converter>) -> Attempt {
        self.apply(ir, op).map(Ok)
    }

    fn may_match(&self, _: &'static OpDef) -> bool {
        true
    }
}
