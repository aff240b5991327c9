//! Changing what branches pass to many blocks, with one edit of each branch.

use relit_ir::interfaces::NewOperands;
use relit_ir::{Block, Ir, Map, Op, Value};

#[derive(Default)]
pub(super) struct Forwarding {
    /// In the order met, which decides the order of uses.
    branches: Vec<Op>,
    changes: Map<Op, Vec<NewOperands>>,
}

impl Forwarding {
    /// Notes that each branch to `block` is to pass what `edit` makes of its operands.
    pub(super) fn note(&mut self, ir: &Ir, block: Block, edit: impl Fn(&[Value]) -> Vec<Value>) {
        for (branch, successor) in block.incoming(ir) {
            let Some(operands) = branch.forwarded_operands(ir, successor) else { continue };
            let changes = self.changes.entry(branch).or_default();
            self.branches.extend(changes.is_empty().then_some(branch));
            changes.push((successor, edit(operands)));
        }
    }

    pub(super) fn apply(self, ir: &mut Ir) {
        self.branches.iter().for_each(|branch| ir.set_forwarded(*branch, &self.changes[branch]));
    }
}
