//! Branches whose way is known, and values that branches and loops only pass through.

use super::*;
use crate::regions::{bypass_results, drop_results};

fn constant_flag(condition: Value, ir: &Ir) -> Option<bool> {
    condition.dense(ir).filter(|dense| dense.len() == 1)?.element(0).as_bool()
}

/// An assertion of `true` does nothing.
pub fn true_assertion(op: Assert, ir: &mut Ir) -> Rewrite {
    require(constant_flag(op.condition(ir), ir)?)?;
    ir.erase(op)
}

/// `output_shapes` follows from the result types.
pub fn output_shapes(op: Op, ir: &mut Ir) -> Rewrite {
    ir.remove_attr(op, "output_shapes").map(drop)
}

/// Replaces a branch op with a call of one of its functions.
fn call_branch(op: Functional, ir: &mut Ir, branch: Attr) -> Rewrite {
    let inputs = &op.operands(ir)[1..];
    if op.is_stateless(ir) {
        edit::partitioned_call(branch, inputs).heir_of(op, ir).replace(op, ir)
    } else {
        edit::stateful_call(branch.as_symbol()?, inputs).heir_of(op, ir).replace(op, ir)
    }
}

/// A constant index calls its branch; one that is out of range calls the last.
pub fn constant_case(op: Case, ir: &mut Ir) -> Rewrite {
    let (index, branches) = (op.branch_index(ir).single_int(ir)?, op.branches(ir));
    let branch = usize::try_from(index).ok().and_then(|index| branches.get(index)).or(branches.last())?;

    call_branch(op.cast(ir)?, ir, *branch)
}

/// A constant condition calls its branch.
pub fn constant_if(op: If, ir: &mut Ir) -> Rewrite {
    let branch = Attr::symbol(if constant_flag(op.cond(ir), ir)? { op.then_branch(ir) } else { op.else_branch(ir) });
    call_branch(op.cast(ir)?, ir, branch)
}

/// A constant condition leaves just its branch.
pub fn constant_if_region(op: IfRegion, ir: &mut Ir) -> Rewrite {
    let branch = if constant_flag(op.cond(ir), ir)? { op.then_branch(ir) } else { op.else_branch(ir) };
    let (block, terminator) = (branch.entry(ir)?, branch.terminator(ir)?);
    ir.inline_block(block, Place::Before(*op), &[]);
    let yielded = terminator.operands(ir).to_vec().into_iter().zip(op.result_types(ir));
    let results: Vec<Value> =
        yielded.map(|(value, ty)| if value.ty(ir) == ty { value } else { cast(ir, value, ty) }).collect();
    ir.replace(op, results);
    ir.erase(terminator)
}

/// A value from outside that every branch yields need not go through the op. This is done only if all values from
/// outside that the first branch yields are such.
pub fn common_results(op: Op, ir: &mut Ir) -> Rewrite {
    let yields: Vec<Op> = op.regions(ir).iter().filter_map(|branch| branch.terminator(ir)).collect();
    let first = *yields.first()?;
    let mut bypasses = Vec::new();
    for (index, (&value, &result)) in first.operands(ir).iter().zip(op.results(ir)).enumerate() {
        let is_outer = value.block(ir) != first.block(ir);
        require(!is_outer || yields.iter().all(|other| other.operand(ir, index) == value))?;
        bypasses.push((is_outer && can_stand_for(ir, result, value)).then_some(value));
    }
    bypass_results(ir, op, &bypasses)
}

/// An operand that both regions see under another type is cast before the loop.
pub fn implicit_casts(op: WhileRegion, ir: &mut Ir) -> Rewrite {
    let mut changed = None;
    for (index, operand) in op.operands(ir).to_vec().into_iter().enumerate() {
        let [in_cond, in_body] = [op.cond(ir), op.body(ir)].map(|region| region.args(ir)[index].ty(ir));
        if in_cond == in_body && in_body != operand.ty(ir) {
            let converted = cast(ir, operand, in_body);
            ir.set_operand(op, index, converted);
            changed = Some(());
        }
    }
    changed
}

fn through_identities(value: Value, ir: &Ir) -> Value {
    let source = |value: &Value| {
        let op = value.defining_op(ir).filter(|op| op.is::<Identity>(ir) || op.is::<IdentityN>(ir))?;
        op.operands(ir).get(value.index(ir)).copied()
    };
    // In unreachable code, identities can form a cycle.
    std::iter::successors(Some(value), source).take(ir.value_capacity()).last().unwrap_or(value)
}

/// A variable that the body does not change is its initial value everywhere, and one that nothing reads goes.
pub fn invariant_variables(op: WhileRegion, ir: &mut Ir) -> Rewrite {
    let (cond, body, test, next) =
        (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?, *op.cond_yield(ir), *op.body_yield(ir));
    // A condition that changes the values makes none of them invariant or unread.
    require(test.operands(ir).len() == 1 || test.operands(ir)[1..] == *cond.args(ir))?;
    let is_read = |operand: relit_ir::Use, ir: &Ir| operand.user(ir) != test || operand.index(ir) == 0;
    let (revision, mut unread) = (ir.revision(), Vec::new());
    for (index, initial) in op.operands(ir).to_vec().into_iter().enumerate() {
        let copies = [body.arg(ir, index), cond.arg(ir, index), op.results(ir)[index]];
        let is_invariant = [copies[0], initial].contains(&through_identities(next.operand(ir, index), ir));
        for copy in copies {
            if is_invariant && copy.ty(ir) == initial.ty(ir) && copy.uses(ir).any(|operand| is_read(operand, ir)) {
                ir.replace_uses_if(copy, initial, is_read);
            }
        }
        let is_forwarded = test.operands(ir).len() > 1 && !is_invariant;
        unread.push(!is_forwarded && !copies.iter().flat_map(|copy| copy.uses(ir)).any(|operand| is_read(operand, ir)));
    }
    if !unread.contains(&true) {
        return (ir.revision() != revision).then_some(());
    }
    let is_unread = |index: usize| unread[index];
    let bypasses: Vec<_> =
        op.operands(ir).iter().zip(&unread).map(|(&initial, &goes)| goes.then_some(initial)).collect();
    ir.erase_operands(test, |index| index > 0 && is_unread(index - 1));
    ir.erase_operands(op, is_unread);
    ir.erase_operands(next, is_unread);
    ir.erase_args(cond, is_unread);
    ir.erase_args(body, is_unread);
    drop_results(ir, *op, &bypasses)
}
