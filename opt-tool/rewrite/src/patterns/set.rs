//! Sets of patterns. They are static, so a pass pays for indexing one once, and every pattern can be listed.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::OnceLock;

use relit_ir::faults::linkme;
use relit_ir::{Ir, Map, Op, OpDef};

use super::{Apply, Attempt, Pattern, PatternFn, Rewriter};
use crate::conversion::Converter;

/// Declares a [`PatternSet`], or with `for STATE` a [`StatefulSet`].
///
/// ```text
/// patterns! {
///     static FUSIONS for Options = [
///         fuse_bias,                       // a function of any form of `PatternFn`
///         split_to_slices [Split, SplitV], // one of any op, for just these kinds
///         keep_wide_bias { benefit: 1 },   // tried before those with less; the default is 0
///         halve = |op: Div, ir: &mut Ir| scale(op, ir, 0.5), // a closure with a name
///         ..rules::RULES,                  // all of another set
///     ];
/// }
/// ```
#[macro_export]
macro_rules! patterns {
    ($(#[$doc:meta])* $visibility:vis static $name:ident = [$($entries:tt)*];) => {
        $(#[$doc])*
        $visibility static $name: $crate::PatternSet = $crate::PatternSet::new($crate::patterns!(@list (), [] $($entries)*));
        $crate::patterns!(@register &$name);
    };
    ($(#[$doc:meta])* $visibility:vis static $name:ident for $state:ty = [$($entries:tt)*];) => {
        $(#[$doc])*
        $visibility static $name: $crate::StatefulSet<$state> =
            $crate::StatefulSet::new($crate::patterns!(@list $state, [] $($entries)*));
        $crate::patterns!(@register &$name.set);
    };
    (@register $set:expr) => {
        const _: () = {
            #[relit_ir::faults::linkme::distributed_slice($crate::patterns::PATTERN_SETS)]
            #[linkme(crate = relit_ir::faults::linkme)]
            static LISTED: &$crate::PatternSet = $set;
        };
    };
    (@list $state:ty, [$($done:expr,)*]) => { &[$($done),*] };
    (@list $state:ty, [$($done:expr,)*] ..$set:path $(, $($rest:tt)*)?) => {
        $crate::patterns!(@list $state, [$($done,)* $crate::patterns::Entry::set::<$state, _>(&$set),] $($($rest)*)?)
    };
    (@list $state:ty, [$($done:expr,)*] $name:ident = $closure:expr $(, $($rest:tt)*)?) => {
        $crate::patterns!(@list $state, [$($done,)* $crate::patterns!(@entry $state, $name, $closure, &[], 0),] $($($rest)*)?)
    };
    (@list $state:ty, [$($done:expr,)*] $function:path $([$($root:ty),+ $(,)?])? $({ benefit: $benefit:expr })? $(, $($rest:tt)*)?) => {
        $crate::patterns!(@list $state, [$($done,)*
            $crate::patterns!(@entry $state, $function, $function, &[$($(<$root as relit_ir::OpKind>::DEF),+)?], 0 $(+ $benefit)?),
        ] $($($rest)*)?)
    };
    (@entry $state:ty, $name:path, $function:expr, $roots:expr, $benefit:expr) => {
        $crate::patterns::Entry::function::<$state, _, _>(
            concat!(module_path!(), "::", stringify!($name)),
            &$function,
            $roots,
            $benefit,
            |op, ir, state, converter| $crate::patterns::PatternFn::<$state, _>::call(&$function, op, ir, state, converter),
        )
    };
}

/// Every set in the program. The linker gathers them, so they cost nothing at start-up.
#[linkme::distributed_slice]
#[linkme(crate = linkme)]
pub static PATTERN_SETS: [&'static PatternSet];

/// Patterns that need no state. For one op, those with more benefit go first, then those for its kind before those
/// for any op or trait, and otherwise they go in the order of the list.
pub struct PatternSet {
    entries: &'static [Entry],
    index: OnceLock<Index>,
}

/// Patterns that may read and change an `S`.
pub struct StatefulSet<S> {
    #[doc(hidden)]
    pub set: PatternSet,
    state: PhantomData<fn(S)>,
}

#[doc(hidden)]
pub enum Entry {
    /// A pattern, and the kinds of op that it is for in place of its own root.
    One(Pattern, &'static [&'static OpDef]),
    Set(&'static (dyn AsRef<PatternSet> + Sync)),
}

/// A set that can be part of one whose state is `S`.
pub trait Includable<S>: AsRef<PatternSet> + Sync {}

impl<S> Includable<S> for PatternSet {}
impl<S> Includable<S> for StatefulSet<S> {}

impl AsRef<PatternSet> for PatternSet {
    fn as_ref(&self) -> &PatternSet {
        self
    }
}

impl<S> AsRef<PatternSet> for StatefulSet<S> {
    fn as_ref(&self) -> &PatternSet {
        &self.set
    }
}

impl Entry {
    pub const fn function<S, Form, F: PatternFn<S, Form>>(
        path: &'static str,
        _typed: &F,
        roots: &'static [&'static OpDef],
        benefit: i32,
        apply: Apply,
    ) -> Entry {
        Entry::One(Pattern { path, root: F::ROOT, benefit, apply }, roots)
    }

    pub const fn set<S, T: Includable<S>>(set: &'static T) -> Entry {
        Entry::Set(set)
    }
}

/// The patterns to try on each kind of op, in order.
struct Index {
    by_root: Map<&'static OpDef, Vec<Pattern>>,
    for_others: Vec<Pattern>,
}

impl PatternSet {
    #[doc(hidden)]
    pub const fn new(entries: &'static [Entry]) -> PatternSet {
        PatternSet { entries, index: OnceLock::new() }
    }

    pub(super) fn patterns(&self) -> Vec<Pattern> {
        let expand = |entry: &Entry| match *entry {
            Entry::One(pattern, []) => vec![pattern],
            Entry::One(pattern, roots) => roots.iter().map(|&root| Pattern { root: Some(root), ..pattern }).collect(),
            Entry::Set(set) => set.as_ref().patterns(),
        };
        self.entries.iter().flat_map(expand).collect()
    }

    fn make_index(&self) -> Index {
        let mut index = Index { by_root: Map::new(), for_others: Vec::new() };
        for pattern in self.patterns() {
            pattern.root.map_or(&mut index.for_others, |root| index.by_root.entry(root).or_default()).push(pattern);
        }
        index.by_root.values_mut().for_each(|patterns| patterns.extend(&index.for_others));
        for patterns in index.by_root.values_mut().chain([&mut index.for_others]) {
            patterns.sort_by_key(|pattern| -pattern.benefit);
        }
        index
    }

    fn for_kind(&self, def: &'static OpDef) -> &[Pattern] {
        let index = self.index.get_or_init(|| self.make_index());
        index.by_root.get(def).unwrap_or(&index.for_others)
    }

    fn rewrite_with(&self, state: &mut dyn Any, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        self.for_kind(op.def(ir)).iter().find_map(|pattern| pattern.attempt(op, ir, state, converter))
    }
}

impl Rewriter for &PatternSet {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        self.rewrite_with(&mut (), op, ir, converter)
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        !self.for_kind(def).is_empty()
    }
}

impl<S: Any> StatefulSet<S> {
    #[doc(hidden)]
    pub const fn new(entries: &'static [Entry]) -> StatefulSet<S> {
        StatefulSet { set: PatternSet::new(entries), state: PhantomData }
    }

    /// The patterns with their state, for a driver.
    pub fn with<'a>(&'a self, state: &'a mut S) -> impl Rewriter + 'a {
        WithState(&self.set, state)
    }
}

struct WithState<'a>(&'a PatternSet, &'a mut dyn Any);

impl Rewriter for WithState<'_> {
    fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
        self.0.rewrite_with(self.1, op, ir, converter)
    }

    fn may_match(&self, def: &'static OpDef) -> bool {
        self.0.may_match(def)
    }
}
