//! The greedy driver: folds, erases dead ops and applies patterns until nothing changes.
//!
//! The order in which it visits ops decides where constants end up and which of two patterns wins, so it keeps to
//! the order that mlir-opt's output shows.

use relit_ir::{ConstantScope, Diagnostic, Flags, Ir, Op, Region, View};

use crate::fold::apply_fold;
use crate::{ConstantPool, Rewriter, regions};

crate::choices! {
    /// How much the driver tidies control flow after each round.
    pub enum Simplify {
        /// Erases unreachable blocks, and dead ops and block arguments.
        Normal = "normal",
        Disabled = "disabled",
        /// Also merges blocks that do the same.
        Aggressive = "aggressive",
    }
}

#[derive(Clone, Copy)]
pub struct Greedy {
    /// Starts with the first op rather than the last.
    pub top_down: bool,
    pub max_iterations: usize,
    /// Pattern applications in one round.
    pub max_rewrites: usize,
    pub simplify: Simplify,
    pub fold: bool,
    /// Hoists constants and merges equal ones.
    pub pool_constants: bool,
}

impl Default for Greedy {
    fn default() -> Greedy {
        Greedy {
            top_down: false,
            max_iterations: 10,
            max_rewrites: usize::MAX,
            simplify: Simplify::Aggressive,
            fold: true,
            pool_constants: true,
        }
    }
}

/// A stack of ops to visit, each at most once at a time. Those on it are marked.
struct Worklist {
    scope: Region,
    stack: Vec<Op>,
    spare_log: Vec<Op>,
}

impl Worklist {
    /// Adds `op` and the ops around it, if it is in scope.
    #[inline]
    fn push(&mut self, ir: &mut Ir, op: Op) {
        let Some(depth) = op.self_and_ancestors(ir).position(|op| op.parent_region(ir) == Some(self.scope)) else {
            return;
        };
        let mut current = Some(op);
        for _ in 0..=depth {
            let Some(op) = current else { break };
            self.push_one(ir, op);
            current = op.parent(ir);
        }
    }

    #[inline]
    fn push_one(&mut self, ir: &mut Ir, op: Op) {
        if !ir.swap_mark(op, true) {
            self.stack.push(op);
        }
    }

    /// Adds what the latest changes have touched.
    fn push_touched(&mut self, ir: &mut Ir) {
        let mut log = ir.swap_touched(Some(std::mem::take(&mut self.spare_log))).unwrap_or_default();
        log.drain(..).for_each(|op| self.push(ir, op));
        self.spare_log = log;
    }

    fn pop(&mut self, ir: &mut Ir) -> Option<Op> {
        let op = self.stack.pop()?;
        ir.swap_mark(op, false);
        Some(op)
    }
}

/// Values can form a cycle in a graph, and in a loop that has lost its way in. Patterns would go round it for ever.
struct CycleGuard {
    /// More changes than this are unusual for the size of the scope.
    patience: usize,
    since_sweep: usize,
    in_graphs: usize,
}

impl CycleGuard {
    fn new(op_count: usize) -> CycleGuard {
        CycleGuard { patience: 16 * op_count + 256, since_sweep: 0, in_graphs: 0 }
    }

    /// Notes a change. Sweeping only now and then keeps the time linear.
    fn note_change(&mut self, ir: &mut Ir, scope: Region, is_in_graph: bool) {
        self.in_graphs += usize::from(is_in_graph);
        self.since_sweep += 1;
        if self.since_sweep > self.patience {
            self.since_sweep = 0;
            regions::erase_unreachable_blocks(ir, scope);
        }
    }

    fn has_given_up_on_graphs(&self) -> bool {
        self.in_graphs > self.patience
    }
}

impl Greedy {
    /// Rewrites the regions of `root`. Returns whether it came to rest within the allowed iterations.
    ///
    /// A large constant is freed here once no op has it, so neither the caller nor the patterns' state may read one
    /// afterwards that it got before, unless that is [`kept`](relit_ir::Attr::kept).
    pub fn run(&self, ir: &mut Ir, root: impl View, mut patterns: impl Rewriter) -> Result<bool, Diagnostic> {
        self.run_on_regions(ir, root.op(), &mut patterns)
    }

    fn run_on_regions(&self, ir: &mut Ir, root: Op, patterns: &mut dyn Rewriter) -> Result<bool, Diagnostic> {
        let outer_log = ir.swap_touched(None);
        let converged = (0..root.regions(ir).len())
            .try_fold(true, |others, index| Ok(self.run_on_region(ir, root.region(ir, index), patterns)? && others));
        ir.swap_touched(outer_log);
        converged
    }

    fn run_on_region(&self, ir: &mut Ir, scope: Region, patterns: &mut dyn Rewriter) -> Result<bool, Diagnostic> {
        let mut worklist = Worklist { scope, stack: Vec::new(), spare_log: Vec::new() };
        let mut guard = None;
        for _ in 0..self.max_iterations {
            let changed = self.round(ir, &mut worklist, &mut guard, patterns);
            while worklist.pop(ir).is_some() {}
            if !changed? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether anything changed.
    fn round(
        &self,
        ir: &mut Ir,
        worklist: &mut Worklist,
        guard: &mut Option<CycleGuard>,
        patterns: &mut dyn Rewriter,
    ) -> Result<bool, Diagnostic> {
        // In unreachable code an op can use its own result, which no pattern expects.
        let mut changed = regions::erase_unreachable_blocks(ir, worklist.scope);
        ir.swap_touched(Some(Vec::new()));
        self.seed(ir, worklist);
        let guard = guard.get_or_insert(CycleGuard::new(worklist.stack.len()));
        let (mut rewrites, constants) = (0, ConstantScope::enter());
        while let Some(op) = worklist.pop(ir) {
            if op.is_erased(ir) || rewrites >= self.max_rewrites {
                continue;
            }
            let region = op.parent_region(ir);
            let is_in_graph = |ir: &Ir| region.is_some_and(|region| !region.has_dominance(ir));
            if op.is_trivially_dead(ir) {
                ir.erase(op);
            } else if guard.has_given_up_on_graphs() && is_in_graph(ir) {
                continue;
            } else if self.fold && !op.has(ir, Flags::CONSTANT_LIKE) && apply_fold(ir, op) {
                // Folds do not count as rewrites.
            } else if let Some(outcome) = patterns.rewrite(op, ir, None) {
                outcome.map_err(|failure| failure.at(op, ir))?;
                rewrites += 1;
            } else {
                continue;
            }
            changed = true;
            guard.note_change(ir, worklist.scope, is_in_graph(ir));
            worklist.push_touched(ir);
            constants.sweep_if_due(ir);
        }
        ir.swap_touched(None);
        Ok(changed | regions::simplify(ir, worklist.scope, self.simplify))
    }

    fn seed(&self, ir: &mut Ir, worklist: &mut Worklist) {
        let ops: Vec<Op> = if self.top_down { worklist.scope.walk_preorder(ir) } else { worklist.scope.walk(ir) };
        let mut pool = ConstantPool::default();
        for op in ops {
            match op.constant(ir).filter(|_| self.pool_constants) {
                Some(constant) if !pool.adopt(ir, op, constant) => worklist.push_touched(ir),
                // Going down, the ops around this one are on the list already.
                _ if self.top_down => worklist.push_one(ir, op),
                _ => worklist.push(ir, op),
            }
        }
        if self.top_down {
            worklist.stack.reverse();
        }
    }
}
