//! Common subexpression elimination: an op that repeats one that dominates it is replaced by that one.
//!
//! An op that reads memory is replaced only within its block, and only if nothing in between may write.

use hashbrown::HashTable;
use relit_ir::BlockTree;
use relit_ir::effects::EffectKind;

use crate::prelude::*;

pub fn eliminate_common_subexpressions(ir: &mut Ir, root: impl View) {
    let mut redundant = Vec::new();
    Scope::default().regions(ir, root.op(), &mut redundant);
    for op in redundant {
        ir.erase(op);
    }
}

#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    op: Op,
    /// How many ops that may write came before it in its block.
    writes: usize,
}

/// The ops that dominate the current one, back to the nearest isolated op.
#[derive(Default)]
struct Scope {
    known: HashTable<Known>,
    /// The same ops in order, to forget those of a block when the walk leaves it.
    added: Vec<Known>,
}

impl Scope {
    fn regions(&mut self, ir: &mut Ir, op: Op, redundant: &mut Vec<Op>) {
        for index in 0..op.regions(ir).len() {
            let region = op.region(ir, index);
            let tree = region.only_block(ir).is_none().then(|| BlockTree::new(ir, region));
            // Depth first through the dominator tree. Each block comes with the extent of its dominators' ops.
            let outer = self.added.len();
            let mut pending: Vec<(Block, usize)> = region.entry(ir).map(|entry| (entry, outer)).into_iter().collect();
            while let Some((block, dominating)) = pending.pop() {
                self.forget_after(dominating);
                self.block(ir, block, region.has_dominance(ir), redundant);
                let dominated = tree.iter().flat_map(|tree| tree.children(block).iter().rev());
                pending.extend(dominated.map(|&child| (child, self.added.len())));
            }
            self.forget_after(outer);
        }
    }

    fn forget_after(&mut self, len: usize) {
        if len == 0 {
            self.added.clear();
            return self.known.clear();
        }
        for Known { hash, op, .. } in self.added.drain(len..) {
            if let Ok(entry) = self.known.find_entry(hash, |known| known.op == op) {
                entry.remove();
            }
        }
    }

    fn block(&mut self, ir: &mut Ir, block: Block, has_dominance: bool, redundant: &mut Vec<Op>) {
        let (mut next, mut writes) = (block.first_op(ir), 0);
        while let Some(op) = next {
            next = op.next(ir);
            if op.might_have(ir, Flags::ISOLATED_FROM_ABOVE) {
                Scope::default().regions(ir, op, redundant);
            } else {
                self.regions(ir, op, redundant);
            }
            if op.is_trivially_dead(ir) {
                redundant.push(op);
            } else if let Some(first) = self.earlier_twin(ir, op, writes) {
                replace(ir, op, first, has_dominance);
                redundant.extend(op.is_unused(ir).then_some(op));
            }
            writes += usize::from(!op.has_only_effects(ir, &|_, effect| effect.kind != EffectKind::Write));
        }
    }

    /// The op that `op` repeats. If there is none, later ops may repeat `op`.
    fn earlier_twin(&mut self, ir: &Ir, op: Op, writes: usize) -> Option<Op> {
        let has_branches = op.regions(ir).iter().any(|region| region.blocks(ir).nth(1).is_some());
        let only_reads = || {
            !op.has(ir, Flags::RECURSIVE_EFFECTS)
                && op.has_only_effects(ir, &|_, effect| effect.kind == EffectKind::Read)
        };
        let is_effect_free = op.is_effect_free(ir) && !op.reads_reference(ir);
        if op.has(ir, Flags::TERMINATOR) || has_branches || !(is_effect_free || only_reads()) {
            return None;
        }
        let this = Known { hash: op.structural_hash(ir), op, writes };
        let is_available =
            |known: &Known| is_effect_free || known.op.block(ir) == op.block(ir) && known.writes == writes;
        let is_twin = |known: &Known| known.hash == this.hash && known.op.is_equivalent(ir, op);
        match self.known.find_mut(this.hash, is_twin) {
            Some(known) if is_available(known) => return Some(known.op),
            // A read that has been overtaken is of no more use, unless the walk comes back to its block.
            Some(known) if known.op.block(ir) == op.block(ir) => *known = this,
            _ => match self.known.find(this.hash, |known| is_twin(known) && is_available(known)) {
                Some(known) => return Some(known.op),
                None => _ = self.known.insert_unique(this.hash, this, |known| known.hash),
            },
        }
        self.added.push(this);
        None
    }
}

fn replace(ir: &mut Ir, op: Op, first: Op, has_dominance: bool) {
    for index in 0..op.results(ir).len() {
        let (old, new) = (op.results(ir)[index], first.results(ir)[index]);
        if has_dominance {
            ir.replace_all_uses(old, new);
        } else {
            // In a graph, an earlier user is already in the table under its old operands.
            let block = op.block(ir);
            ir.replace_uses_if(old, new, |operand, ir| {
                let user = operand.user(ir);
                user.block(ir) != block || !user.is_before(ir, op) || !user.is_effect_free(ir)
            });
        }
    }
    if first.location(ir).is_unknown() {
        ir.set_location(first, op.location(ir));
    }
}
