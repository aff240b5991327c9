//! Finds which blocks can run and which values are constant. It starts from "nothing runs" and only ever gives ground.

use std::collections::VecDeque;

use relit_ir::Dialect;
use relit_ir::IdTable;
use relit_ir::control_flow::RegionBranch;
use relit_ir::interfaces::{Branch, Call};
use relit_ir::symbols::Visibility;
use relit_rewrite::inlining::call_arguments;
use relit_rewrite::prelude::*;
use relit_rewrite::{Outcome, fold_with};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fact {
    /// Nothing that can run defines it so far.
    #[default]
    Unreached,
    /// With the dialect that can make an op of it.
    Constant(Attr, &'static Dialect),
    Varying,
}

impl Fact {
    /// Takes in another possibility, and returns whether that changed anything.
    fn join(&mut self, other: Fact) -> bool {
        *self = match (*self, other) {
            (Fact::Varying, _) | (_, Fact::Unreached) => return false,
            (Fact::Constant(a, _), Fact::Constant(b, _)) if a == b => return false,
            (Fact::Unreached, _) => other,
            _ => Fact::Varying,
        };
        true
    }
}

/// What is known of a function.
#[derive(Default)]
struct Callee {
    /// The calls that can run.
    calls: Vec<Op>,
    returned: Vec<Fact>,
}

#[derive(Default)]
pub struct Analysis {
    facts: IdTable<Fact>,
    live_blocks: Set<Block>,
    /// The ops to visit again. They are marked.
    pending: VecDeque<Op>,
    /// The ops that have folded to a value that is none of their operands.
    followers: Map<Value, Vec<Op>>,
    /// The functions that only the calls in sight can reach.
    closed: Set<Op>,
    callees: Map<Op, Callee>,
    seen_calls: Set<Op>,
}

impl Analysis {
    pub fn of(ir: &mut Ir, root: Op) -> Analysis {
        let mut analysis = Analysis { facts: IdTable::for_values(ir), ..Analysis::default() };
        analysis.find_closed_functions(ir, root, root.block(ir).is_none());
        for captured in root.captures(ir) {
            analysis.facts[captured.id()] = Fact::Varying;
        }
        analysis.enter_blindly(ir, root);
        while let Some(op) = analysis.pending.pop_front() {
            ir.swap_mark(op, false);
            analysis.visit(ir, root, op);
        }
        analysis
    }

    pub fn fact(&self, value: Value) -> Fact {
        if self.facts.covers(value) { self.facts[value.id()] } else { Fact::Varying }
    }

    /// `sees_all` says that nothing outside the walk can name the nested symbols of `op`.
    fn find_closed_functions(&mut self, ir: &Ir, op: Op, sees_all: bool) {
        let is_table = op.has(ir, Flags::SYMBOL_TABLE);
        let sees_all =
            sees_all || !is_table || op.symbol_name(ir).is_none() || op.visibility(ir) == Visibility::Private;
        op.children(ir).for_each(|child| self.find_closed_functions(ir, child, sees_all));
        if !is_table {
            return;
        }
        let Some(uses) = op.symbol_uses(ir) else {
            return op.walk::<Function>(ir).into_iter().for_each(|function| _ = self.closed.remove(&*function));
        };
        let is_hidden = |function: &Op| match function.visibility(ir) {
            Visibility::Public => false,
            Visibility::Private => true,
            Visibility::Nested => sees_all,
        };
        self.closed.extend(op.children(ir).filter(|child| child.is::<Function>(ir)).filter(is_hidden));
        let references = uses.into_iter().filter(|it| it.user.callee_ref(ir) != Some(it.reference));
        for escaping in references.filter_map(|it| ir.resolve_symbol_in(op, it.reference)) {
            self.closed.remove(&escaping);
        }
    }

    fn schedule(&mut self, ir: &mut Ir, op: Op) {
        if op.block(ir).is_some_and(|block| self.live_blocks.contains(&block)) && !ir.swap_mark(op, true) {
            self.pending.push_back(op);
        }
    }

    fn reach(&mut self, ir: &mut Ir, block: Block) {
        if self.live_blocks.insert(block) {
            block.ops_of::<Op>(ir).into_iter().for_each(|op| self.schedule(ir, op));
        }
    }

    fn learn(&mut self, ir: &mut Ir, value: Value, fact: Fact) {
        // A value that a folder has made since the start has no entry, and counts as varying.
        if self.facts.covers(value) && self.facts[value.id()].join(fact) {
            let users: Vec<Op> = value.users(ir).chain(self.followers.remove(&value).unwrap_or_default()).collect();
            users.into_iter().for_each(|user| self.schedule(ir, user));
        }
    }

    /// Gives each value its fact. Those beyond the end of `facts` vary.
    fn learn_all(&mut self, ir: &mut Ir, values: Vec<Value>, facts: &[Fact]) {
        for (at, value) in values.into_iter().enumerate() {
            self.learn(ir, value, facts.get(at).copied().unwrap_or(Fact::Varying));
        }
    }

    fn facts_of(&self, values: &[Value]) -> Vec<Fact> {
        values.iter().map(|&value| self.fact(value)).collect()
    }

    fn enter(&mut self, ir: &mut Ir, block: Block, facts: &[Fact]) {
        self.reach(ir, block);
        self.learn_all(ir, block.args(ir).to_vec(), facts);
    }

    /// Any of the op's regions may run, with any arguments.
    fn enter_blindly(&mut self, ir: &mut Ir, op: Op) {
        let entries: Vec<Block> = op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect();
        entries.into_iter().for_each(|entry| self.enter(ir, entry, &[]));
    }

    fn give_up(&mut self, ir: &mut Ir, op: Op) {
        self.learn_all(ir, op.results(ir).to_vec(), &[]);
    }

    /// The constant value of each operand that has one. `None` while any is unreached.
    fn constants(&self, ir: &Ir, op: Op) -> Option<Vec<Option<Attr>>> {
        let constant = |&operand: &Value| match self.fact(operand) {
            Fact::Unreached => None,
            Fact::Constant(constant, _) => Some(Some(constant)),
            Fact::Varying => Some(None),
        };
        op.operands(ir).iter().map(constant).collect()
    }

    fn visit(&mut self, ir: &mut Ir, root: Op, op: Op) {
        if op.interface::<RegionBranch>(ir).is_some() {
            self.follow_edges(ir, op, op);
        } else if op.interface::<Call>(ir).is_some() {
            self.call(ir, root, op);
        } else if op.regions(ir).is_empty() {
            self.fold(ir, op);
        } else if !self.closed.contains(&op) {
            self.enter_blindly(ir, op);
            self.give_up(ir, op);
        }

        if !op.successors(ir).is_empty() {
            self.branch(ir, op);
        } else if let Some(parent) = op.parent(ir).filter(|_| op.next(ir).is_none()) {
            self.leave(ir, parent, op);
        }
    }

    fn fold(&mut self, ir: &mut Ir, op: Op) {
        let Some(constants) = self.constants(ir, op).filter(|_| !op.results(ir).is_empty()) else { return };
        let (Some(outcomes), Some(dialect)) = (try_fold(ir, op, &constants), op.def(ir).dialect) else {
            return self.give_up(ir, op);
        };
        for (at, outcome) in outcomes.into_iter().enumerate() {
            let fact = match outcome {
                Outcome::Constant(constant) => Fact::Constant(constant, dialect),
                Outcome::Value(value) => {
                    self.followers.entry(value).or_default().push(op);
                    self.fact(value)
                }
            };
            self.learn(ir, op.results(ir)[at], fact);
        }
    }

    fn branch(&mut self, ir: &mut Ir, op: Op) {
        let Some(constants) = self.constants(ir, op) else { return };
        let taken = op.interface::<Branch>(ir).and_then(|branch| (branch.taken)(op, ir, &constants));
        for successor in taken.map_or(0..op.successors(ir).len(), |taken| taken..taken + 1) {
            let facts = self.facts_of(op.forwarded_operands(ir, successor).unwrap_or_default());
            self.enter(ir, op.successors(ir)[successor], &facts);
        }
    }

    fn follow_edges(&mut self, ir: &mut Ir, op: Op, from: Op) {
        let (Some(branch), Some(constants)) = (op.interface::<RegionBranch>(ir), self.constants(ir, from)) else {
            return;
        };
        for edge in (branch.edges)(op, ir, from, &constants) {
            let mut facts = vec![Fact::Varying; edge.inputs.start];
            facts.extend(edge.flows(ir, op).map(|(operand, _)| self.fact(operand.value(ir))));
            match edge.to.map(|region| region.entry(ir)) {
                Some(Some(entry)) => self.enter(ir, entry, &facts),
                _ => self.learn_all(ir, op.results(ir).to_vec(), &facts),
            }
        }
    }

    fn call(&mut self, ir: &mut Ir, root: Op, call: Op) {
        let callee = call.resolve_callee(ir).filter(|&callee| root.contains(ir, callee));
        let Some((callee, entry)) = callee.and_then(|callee| Some((callee, callee.cast::<Function>(ir)?.entry(ir)?)))
        else {
            return self.give_up(ir, call);
        };
        self.enter(ir, entry, &self.facts_of(call_arguments(call, ir)));
        if self.seen_calls.insert(call) {
            let known = self.callee(ir, callee);
            known.calls.push(call);
            let returned = known.returned.clone();
            self.learn_all(ir, call.results(ir).to_vec(), &returned);
        }
    }

    fn callee(&mut self, ir: &Ir, function: Op) -> &mut Callee {
        let returned = || vec![Fact::Unreached; Function::wrap(function).outputs(ir).len()];
        self.callees.entry(function).or_insert_with(|| Callee { calls: Vec::new(), returned: returned() })
    }

    /// `end` is the last op of a block of `parent`, and has no successors.
    fn leave(&mut self, ir: &mut Ir, parent: Op, end: Op) {
        if parent.is::<Function>(ir) {
            let facts = self.facts_of(if end.has(ir, Flags::RETURN_LIKE) { end.operands(ir) } else { &[] });
            let known = self.callee(ir, parent);
            let facts = facts.into_iter().chain(std::iter::repeat(Fact::Varying));
            if known.returned.iter_mut().zip(facts).fold(false, |changed, (old, new)| old.join(new) | changed) {
                let (calls, returned) = (known.calls.clone(), known.returned.clone());
                calls.into_iter().for_each(|call| self.learn_all(ir, call.results(ir).to_vec(), &returned));
            }
        } else if end.is_region_exit(ir) {
            self.follow_edges(ir, parent, end);
        } else if parent.interface::<RegionBranch>(ir).is_some() {
            self.enter_blindly(ir, parent);
            self.give_up(ir, parent);
        }
    }
}

/// What `op` would fold to. The constants are only assumed, so whatever the folder changes in place is undone.
fn try_fold(ir: &mut Ir, op: Op, constants: &[Option<Attr>]) -> Option<Vec<Outcome>> {
    let (revision, operands, attrs) = (ir.revision(), op.operands(ir).to_vec(), op.attrs(ir).to_vec());
    let folded = fold_with(ir, op, constants);
    if ir.revision() != revision {
        ir.set_operands(op, operands);
        op.attrs(ir).to_vec().into_iter().for_each(|attr| _ = ir.remove_attr(op, &attr.name));
        ir.add_attrs(op, attrs);
    }
    match folded? {
        Folded::Results(outcomes) => Some(outcomes.into_vec()),
        Folded::InPlace => None,
    }
}
