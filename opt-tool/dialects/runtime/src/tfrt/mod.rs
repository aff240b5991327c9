//! The `tfrt` dialect: the scalars, chains and control flow of the TFRT runtime. Any other op is allowed, since a
//! runtime's kernels need no definition.

pub(crate) mod regions;

use relit_core_dialects::func;
use relit_ir::Sign;
use relit_rewrite::prelude::*;

relit_ir::include_ops!("tfrt");

/// On a module or function: the cost below which work is not worth a thread of its own.
pub const COST_THRESHOLD: &str = "tfrt.cost_threshold";

/// `!tfrt.chain`.
pub fn chain() -> Type {
    Type::dialect(&CHAIN_TYPE, [])
}

/// A chain, at the cursor, that is ready when all of `chains` are.
pub fn merge(ir: &mut Ir, chains: &[Value]) -> Value {
    match *chains {
        [only] => only,
        _ => MergeChains::new(chains).result(chain()).value(ir),
    }
}

fn unsigned(width: u32) -> Type {
    Type::integer(width, Sign::Unsigned)
}

/// A merge need not wait for a new chain, which is ready, or for one value twice. Of one chain, it is that chain.
fn simplify_merge(op: MergeChains, ir: &mut Ir) -> Rewrite {
    let (mut inputs, mut seen) = (op.inputs(ir).to_vec(), Set::new());
    inputs.retain(|&input| ir.producer::<NewChain>(input).is_none() && seen.insert(input));
    match inputs[..] {
        [] => NewChain::new().replace(op, ir),
        [only] if only.ty(ir) == chain() => ir.replace(op, [only]),
        _ => (inputs.len() < op.inputs(ir).len()).then(|| ir.set_operands(op, inputs)),
    }
}

/// Only a function says what must be returned: an op with regions checks its own.
fn verify_return(op: Op, ir: &Ir) -> Verdict {
    if op.parent(ir).is_some_and(|parent| parent.is::<Function>(ir)) { func::verify_return(op, ir) } else { Ok(()) }
}

fn verify_callee(call: Call, ir: &Ir) -> Verdict {
    func::verify_call(call, ir, call.callee(ir), &call.operand_types(ir), &call.result_types(ir))
}

/// Both branches take the operands after the first, and return the results.
pub(crate) fn verify_branches(op: Op, ir: &Ir) -> Verdict {
    let mut branches = ["a_true_fn", "b_false_fn"].into_iter().filter_map(|name| op.attr(ir, name)?.as_symbol());
    branches.try_for_each(|name| func::verify_call(op, ir, name, &op.operand_types(ir)[1..], &op.result_types(ir)))
}

/// The callee takes the start and end of a block and then the arguments, and returns a chain.
fn verify_parallel_callee(op: ParallelCallI32, ir: &Ir) -> Verdict {
    let mut inputs = op.operand_types(ir);
    inputs.remove(2);
    func::verify_call(op, ir, op.callee(ir), &inputs, &[chain()])
}
