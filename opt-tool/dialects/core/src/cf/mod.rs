//! The `cf` dialect: branches between blocks, and assertions.

mod branches;
mod kernels;
mod switch;

use relit_ir::interfaces::Branch;
use relit_rewrite::prelude::*;

relit_ir::include_ops!("cf");

/// A block to branch to, and the values for its arguments.
#[derive(Clone, PartialEq, Eq)]
pub struct Target {
    pub block: Block,
    pub operands: Vec<Value>,
}

impl Target {
    pub fn new(block: Block, operands: impl Into<Vec<Value>>) -> Target {
        Target { block, operands: operands.into() }
    }

    /// A successor of a branch, and what the branch passes to it.
    pub fn of(branch: impl View, ir: &Ir, successor: usize) -> Target {
        let branch = branch.op();
        Target::new(branch.successors(ir)[successor], branch.forwarded_operands(ir, successor).unwrap_or_default())
    }
}

impl Br {
    pub fn to(target: &Target) -> New<Br> {
        Br::new(&target.operands).successors([target.block])
    }
}

impl CondBr {
    pub fn to(condition: Value, if_true: &Target, if_false: &Target) -> New<CondBr> {
        CondBr::new(condition, &if_true.operands, &if_false.operands).successors([if_true.block, if_false.block])
    }
}

/// How an op like `cf.br` branches.
pub const JUMP: Branch = Branch {
    forwarded: |op, ir, _| 0..op.operands(ir).len(),
    set_forwarded: |op, ir, changes| changes.iter().for_each(|(_, values)| ir.set_operands(op, values)),
    taken: |_, _, _| Some(0),
};

/// How an op like `cf.cond_br` branches.
pub const CONDITIONAL: Branch = Branch {
    forwarded: |op, ir, successor| op.operand_range(ir, 1 + successor),
    set_forwarded: |op, ir, changes| {
        changes.iter().for_each(|(successor, values)| ir.set_operand_group(op, 1 + successor, values))
    },
    taken: |_, _, constants| constants[0]?.as_bool().map(|holds| usize::from(!holds)),
};

pub fn verify_weights(op: CondBr, ir: &Ir) -> Verdict {
    let Some(weights) = op.branch_weights(ir).filter(|weights| !weights.is_empty()) else { return Ok(()) };
    let message = match weights[..] {
        [0, 0] => "branch weights cannot all be zero".to_owned(),
        [_, _] => return Ok(()),
        _ => format!("expects number of branch weights to match number of successors: {} vs 2", weights.len()),
    };
    Err(op.plain_error(ir, message))
}
