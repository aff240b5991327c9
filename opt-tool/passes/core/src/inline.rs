//! Inlines calls, callees first, simplifying each function before it is inlined anywhere.
//!
//! A recursive function is not inlined. A private function whose last use goes is erased.

use relit_ir::symbols::Visibility;
use relit_rewrite::call_graph::{CallGraph, own_ops, referenced_functions};
use relit_rewrite::inlining::inline_call;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> =
    pass!("inline", "Replace calls with the bodies of their callees", run).titled("Inliner");

options! {
    pub struct Options {
        /// The passes that simplify each function
        default_pipeline: String = "canonicalize",
        /// Other passes for some kinds of function, as in func.func(cse)
        op_pipelines: Vec<String>,
        /// Rounds of simplifying and inlining within a cycle of calls
        max_iterations: i64 = 4,
        /// The largest callee, in percent of its caller's ops; -1 for any
        inlining_threshold: i64 = -1,
    }
}

fn run(root: Op, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let is_table = root.has(ir, Flags::SYMBOL_TABLE);
    ensure!(root, ir, is_table, " was scheduled to be run under the inliner, but does not define a symbol table");
    let graph = CallGraph::of_calls(ir, root);
    let mut inliner = Inliner {
        uses: Uses::count(ir, root, &graph),
        graph: &graph,
        threshold: cx.inlining_threshold,
        dead: Set::new(),
    };
    for component in graph.components() {
        for _ in 0..cx.max_iterations.max(1) {
            for &function in component.iter().filter(|function| !inliner.dead.contains(*function)) {
                simplify(function, ir, cx)?;
                inliner.uses.recount(ir, function);
            }
            if !inliner.inline_calls(ir, &component) {
                break;
            }
        }
    }
    for &function in graph.functions().iter().filter(|function| inliner.dead.contains(*function)) {
        ir.erase(function);
    }
    Ok(())
}

fn simplify(function: Function, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let specific = cx
        .op_pipelines
        .iter()
        .find_map(|text| text.strip_prefix(function.name(ir))?.strip_prefix('(')?.strip_suffix(')'));
    let pipeline = cx.pipeline(ir, function, specific.unwrap_or(&cx.default_pipeline))?;
    cx.run(&pipeline, ir, function)
}

type Tally = Map<Function, isize>;

/// How often each function that could be erased is mentioned.
#[derive(Default)]
struct Uses {
    counts: Tally,
    /// The share of each function's own body in those counts.
    mentions: Map<Function, Tally>,
}

impl Uses {
    fn count(ir: &Ir, root: Op, graph: &CallGraph) -> Uses {
        let is_hidden = |function: &Function| match function.visibility(ir) {
            Visibility::Private => true,
            Visibility::Nested => root.parent(ir).is_none(),
            Visibility::Public => false,
        };
        let mut uses = Uses {
            counts: graph.functions().iter().copied().filter(is_hidden).map(|it| (it, 0)).collect(),
            ..Uses::default()
        };
        graph.functions().iter().for_each(|&function| uses.recount(ir, function));
        root.visit_preorder(ir, &mut |op| {
            let has_body = op.cast::<Function>(ir).is_some_and(|function| !function.is_declaration(ir));
            if !has_body {
                // A mention outside any function lasts.
                referenced_functions(ir, op).iter().for_each(|mentioned| _ = uses.counts.remove(mentioned));
            }
            !has_body
        });
        uses
    }

    fn add(&mut self, user: Function, mentioned: Function, change: isize) {
        let tally = self.mentions.entry(user).or_default();
        *tally.entry(mentioned).or_default() += change;
        // A caller takes over its callee's tally, so entries that stayed would pile up along a chain.
        if tally[&mentioned] == 0 {
            tally.remove(&mentioned);
        }
        if let Some(count) = self.counts.get_mut(&mentioned) {
            *count += change;
        }
    }

    fn forget(&mut self, user: Function) {
        for (mentioned, count) in self.mentions.get(&user).cloned().unwrap_or_default() {
            self.add(user, mentioned, -count);
        }
    }

    fn recount(&mut self, ir: &Ir, user: Function) {
        self.forget(user);
        for mentioned in own_ops(ir, user).into_iter().flat_map(|op| referenced_functions(ir, op)) {
            self.add(user, mentioned, 1);
        }
    }

    /// Accounts for a call in `caller` that has been replaced with the body of `callee`.
    fn note_inlined(&mut self, caller: Function, callee: Function, was_copied: bool) {
        self.add(caller, callee, -1);
        for (mentioned, count) in self.mentions.get(&callee).cloned().unwrap_or_default() {
            self.add(caller, mentioned, count);
        }
        if !was_copied {
            self.forget(callee);
        }
    }
}

/// A call that may be inlined.
#[derive(Clone, Copy)]
struct Site {
    call: Op,
    caller: Function,
    callee: Function,
    /// The site whose inlining brought this call here.
    origin: Option<usize>,
}

struct Inliner<'a> {
    graph: &'a CallGraph,
    uses: Uses,
    threshold: i64,
    dead: Set<Function>,
}

fn sites(ir: &Ir, ops: Vec<Op>, caller: Function, origin: Option<usize>) -> impl Iterator<Item = Site> {
    ops.into_iter().filter_map(move |call| {
        call.callee_ref(ir)?.as_symbol()?;
        let callee = call.resolve_callee(ir)?.cast::<Function>(ir).filter(|callee| !callee.is_declaration(ir))?;
        Some(Site { call, caller, callee, origin })
    })
}

impl Inliner<'_> {
    /// Returns whether any call was inlined.
    fn inline_calls(&mut self, ir: &mut Ir, component: &[Function]) -> bool {
        let mut pending = Vec::new();
        for &function in component {
            if self.uses.counts.get(&function) == Some(&0) {
                self.dead.insert(function);
            } else if !self.dead.contains(&function) {
                pending.extend(sites(ir, own_ops(ir, function), function, None));
            }
        }
        let (mut next, mut changed) = (0, false);
        while let Some(&site) = pending.get(next) {
            next += 1;
            let mut origins = std::iter::successors(site.origin, |&origin| pending[origin].origin);
            if self.dead.contains(&site.caller)
                || origins.any(|origin| pending[origin].callee == site.callee)
                || !self.is_wanted(ir, site)
            {
                continue;
            }
            let copies = self.uses.counts.get(&site.callee) != Some(&1);
            let Some(inlined) = inline_call(ir, site.call, site.callee, copies) else { continue };
            let inlined = inlined.into_iter().flat_map(|op| op.walk_preorder(ir)).collect();
            pending.extend(sites(ir, inlined, site.caller, Some(next - 1)));
            self.uses.note_inlined(site.caller, site.callee, copies);
            self.dead.extend((!copies).then_some(site.callee));
            changed = true;
        }
        changed
    }

    fn is_wanted(&self, ir: &Ir, Site { call, caller, callee, .. }: Site) -> bool {
        let is_recursive =
            self.graph.callees(callee).any(|next| next == callee || next == caller) || callee.contains(ir, call);
        let needs_one_block = call
            .parent(ir)
            .is_some_and(|parent| parent.def(ir) != callee.def(ir) && parent.might_have(ir, Flags::SINGLE_BLOCK));
        let size = |function: Function| function.body(ir).walk::<Op>(ir).len() as i64;
        let is_possible =
            !call.has(ir, Flags::TERMINATOR) && (!needs_one_block || callee.body(ir).only_block(ir).is_some());
        is_possible
            && !is_recursive
            && (self.threshold < 0 || self.threshold > 0 && size(callee) * 100 / size(caller).max(1) <= self.threshold)
    }
}
