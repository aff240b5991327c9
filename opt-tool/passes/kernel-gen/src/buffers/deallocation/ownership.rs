//! Which values own their buffers, and for how long others borrow them.

use relit_core_dialects::memref::Alloca;
use relit_ir::{Dominance, Use};
use relit_rewrite::prelude::*;

use crate::buffers::aliases::Aliases;
use crate::buffers::flow::{Flow, sources};
use crate::buffers::order::Order;
use crate::buffers::sets::Sets;

#[derive(Default)]
pub struct Ownership {
    /// For each value that may hold a buffer with an owner, the one of those owners that is defined last.
    youngest: Map<Value, Value>,
    /// Each owner with the values that borrow from it.
    loans: Sets,
    /// For each of those sets, the positions of its uses, sorted.
    uses: Map<Value, Vec<usize>>,
}

impl Ownership {
    /// A buffer that the program may free itself, or that goes out of sight, is left to the program.
    pub fn of(aliases: &Aliases, ir: &Ir) -> Ownership {
        let mut this = Ownership::default();
        for &value in &aliases.fresh {
            let (class, is_on_stack) = (aliases.class(value), ir.producer::<Alloca>(value).is_some());
            let is_in_order = value.region(ir).is_some_and(|region| region.has_dominance(ir));
            if is_in_order && !is_on_stack && !class.is_freed && !class.escapes {
                this.youngest.insert(value, value);
            }
        }
        let mut lenders: Map<Value, Vec<Value>> = Map::new();
        aliases.flows.iter().for_each(|flow| lenders.entry(flow.merge).or_default().push(flow.operand.value(ir)));
        lenders.extend(aliases.values.iter().filter(|&&it| aliases.is_derived(it)).map(|&it| (it, sources(it, ir))));
        this.spread(aliases, &lenders, ir);

        for &value in &aliases.values {
            if let Some(lenders) = lenders.get(&value).filter(|_| !this.is_owner(value)) {
                lenders.iter().for_each(|&lender| this.loans.join(lender, value));
            }
        }
        for &value in &aliases.values {
            let positions = value.users(ir).map(|user| aliases.order.position(user));
            this.uses.entry(this.loans.leader(value)).or_default().extend(positions);
        }
        this.uses.values_mut().for_each(|positions| positions.sort_unstable());
        this
    }

    /// Follows each owner to all that may borrow from it, and makes an owner of each merge that would outlive it.
    fn spread(&mut self, aliases: &Aliases, lenders: &Map<Value, Vec<Value>>, ir: &Ir) {
        let mut borrowers: Map<Value, Vec<Value>> = Map::new();
        for &value in &aliases.values {
            lenders.get(&value).into_iter().flatten().for_each(|&it| borrowers.entry(it).or_default().push(value));
        }
        let (companions, mut dominance) = (companions(&aliases.flows), Dominance::default());
        let age = |owner: Value| birth(owner, &aliases.order, ir);
        // The youngest go first, so that most values are settled by the first owner that reaches them.
        let mut pending: Vec<Value> = self.youngest.keys().copied().collect();
        pending.sort_by_key(|&owner| (age(owner), owner));
        while let Some(lender) = pending.pop() {
            let owner = self.youngest[&lender];
            for &borrower in borrowers.get(&lender).into_iter().flatten() {
                if self.is_owner(borrower) {
                    continue;
                }
                if aliases.merges.contains(&borrower) && !outlives(owner, borrower, &mut dominance, ir) {
                    self.make_owners(borrower, &companions, &mut pending);
                } else if self.youngest.get(&borrower).is_none_or(|&known| age(known) < age(owner)) {
                    self.youngest.insert(borrower, owner);
                    pending.push(borrower);
                }
            }
        }
    }

    fn make_owners(&mut self, merge: Value, companions: &Map<Value, Vec<Value>>, changed: &mut Vec<Value>) {
        let mut pending = vec![merge];
        while let Some(merge) = pending.pop() {
            if self.youngest.insert(merge, merge) != Some(merge) {
                changed.push(merge);
                pending.extend(companions.get(&merge).into_iter().flatten());
            }
        }
    }

    pub fn is_owner(&self, value: Value) -> bool {
        self.youngest.get(&value) == Some(&value)
    }

    /// Whether `value` may hold a buffer that has an owner.
    pub fn may_be_owned(&self, value: Value) -> bool {
        self.youngest.contains_key(&value)
    }

    /// The same value for all owners whose buffers one value may borrow.
    pub fn loan(&self, owner: Value) -> Value {
        self.loans.leader(owner)
    }

    /// The sorted positions of all ops that may use the buffer of `owner`.
    pub fn uses(&self, owner: Value) -> &[usize] {
        &self.uses[&self.loan(owner)]
    }
}

/// For each merge, those that get one of the same operands, as a loop's argument and its result do. They own alike.
fn companions(flows: &[Flow]) -> Map<Value, Vec<Value>> {
    let (mut first, mut companions) = (Map::<Use, Value>::new(), Map::<Value, Vec<Value>>::new());
    for flow in flows {
        let other = *first.entry(flow.operand).or_insert(flow.merge);
        companions.entry(other).or_default().push(flow.merge);
        companions.entry(flow.merge).or_default().push(other);
    }
    companions
}

/// Grows from each value to those that it dominates.
fn birth(value: Value, order: &Order, ir: &Ir) -> (usize, bool) {
    match (value.defining_op(ir), value.block(ir)) {
        (Some(op), _) => (order.span(op).end - 1, true),
        (None, block) => (block.map_or(0, |block| order.block_span(block, ir).start), false),
    }
}

/// Whether `owner` is defined before control reaches `merge`, and not anew while that is in use.
fn outlives(owner: Value, merge: Value, dominance: &mut Dominance, ir: &Ir) -> bool {
    let entered = match merge.argument_of(ir) {
        Some(block) if block.is_entry(ir) => block.parent(ir),
        Some(block) => block.first_op(ir).filter(|_| owner.block(ir) != Some(block)),
        None => merge.defining_op(ir),
    };
    entered.is_some_and(|op| owner.defining_op(ir) != Some(op) && dominance.value_dominates(ir, owner, op))
}
