//! Calls, branches and loops.

use relit_core_dialects::func::Func;
use relit_ir::text::comma_list;

use super::*;
use crate::tf::{Case, CaseRegion, If, IfRegion, Loop, While, WhileRegion, function_of};
use crate::tf_type::are_cast_compatible;

/// A list of types, and what diagnostics call one of them.
type Described<'a> = (&'a [Type], &'a str);

fn agree(op: Op, ir: &Ir, (a, a_name): Described, (b, b_name): Described) -> Verdict {
    ensure!(
        op,
        ir,
        a.len() == b.len(),
        "{a_name}s (size = {}) should have the same number of values as {b_name}s (size = {})",
        a.len(),
        b.len()
    );
    for (index, (&a, &b)) in a.iter().zip(b).enumerate() {
        ensure!(
            op,
            ir,
            are_cast_compatible(&[a, b]),
            "{a_name} type {a} is incompatible with {b_name} type {b} at index {index}"
        );
    }
    Ok(())
}

fn yielded(region: Region, ir: &Ir) -> Vec<Type> {
    region.terminator(ir).map_or(Vec::new(), |terminator| terminator.operand_types(ir))
}

pub fn case(op: Case, ir: &Ir) -> Verdict {
    branch_index(*op, ir, op.branch_index(ir))
}

fn branch_index(op: Op, ir: &Ir, index: Value) -> Verdict {
    ensure!(
        op,
        ir,
        may_have_rank(index, ir, 0..=0),
        "expects 'branch_index' to be a scalar, but got '{}'",
        index.ty(ir)
    );
    Ok(())
}

pub fn if_functions(op: If, ir: &Ir) -> Verdict {
    let branches = [("'then_branch'", op.then_branch(ir)), ("'else_branch'", op.else_branch(ir))];
    branch_functions(*op, ir, op.input(ir), branches.map(|(name, symbol)| (name.to_owned(), Attr::symbol(symbol))))
}

pub fn case_functions(op: Case, ir: &Ir) -> Verdict {
    branch_functions(*op, ir, op.input(ir), (0..).map(|index| format!("branch #{index}")).zip(op.branches(ir)))
}

fn branch_functions(op: Op, ir: &Ir, inputs: &[Value], branches: impl IntoIterator<Item = (String, Attr)>) -> Verdict {
    let (inputs, results, mut signatures) = (ir.types_of(inputs), op.result_types(ir), Vec::new());
    for (name, reference) in branches {
        let Some(function) = ir.resolve_symbol(op, reference).and_then(|symbol| symbol.cast::<Function>(ir)) else {
            return Err(op.error(ir, format_args!("expects {name} ({reference}) to point to a defined function")));
        };
        agree(op, ir, (function.inputs(ir), &format!("{name} input")), (&inputs, "input"))?;
        agree(op, ir, (function.outputs(ir), &format!("{name} result")), (&results, "result"))?;
        signatures.push(function.inputs(ir));
    }
    for index in 0..inputs.len() {
        let types: Vec<Type> = signatures.iter().map(|inputs| inputs[index]).collect();
        let fit = are_cast_compatible(&types);
        ensure!(
            op,
            ir,
            fit,
            "expects all branch input type(s) ({}) at index {index} to be cast compatible",
            comma_list(&types)
        );
    }
    Ok(())
}

pub fn case_region(op: CaseRegion, ir: &Ir) -> Verdict {
    ensure!(op, ir, !op.regions(ir).is_empty(), "expects to have at least 1 region");
    branch_index(*op, ir, op.branch_index(ir))?;
    op.regions(ir).iter().enumerate().try_for_each(|(index, &branch)| {
        agree(*op, ir, (&yielded(branch, ir), &format!("branch #{index} result")), (&op.result_types(ir), "result"))
    })
}

pub fn if_region(op: IfRegion, ir: &Ir) -> Verdict {
    let results = op.result_types(ir);
    agree(*op, ir, (&yielded(op.then_branch(ir), ir), "then result"), (&results, "result"))?;
    agree(*op, ir, (&yielded(op.else_branch(ir), ir), "else result"), (&results, "result"))
}

/// Whatever can flow to one place in a loop fits there. With `shape_invariant`, shapes may change on the way.
fn loop_types(op: Op, ir: &Ir, cond_inputs: &[Type], body_inputs: &[Type], body_results: &[Type]) -> Verdict {
    let (inputs, results) = (op.operand_types(ir), op.result_types(ir));
    let (input, result) = ((&inputs[..], "input"), (&results[..], "result"));
    let (cond, body, next) =
        ((cond_inputs, "condition input"), (body_inputs, "body input"), (body_results, "body result"));
    if !Loop::wrap(op).shape_invariant(ir) {
        agree(op, ir, input, result)?;
    }
    let pairs = [
        (input, cond),
        (input, body),
        (result, next),
        (result, cond),
        (result, body),
        (next, cond),
        (next, body),
        (cond, body),
    ];
    pairs.into_iter().try_for_each(|(a, b)| agree(op, ir, a, b))
}

pub fn while_functions(op: While, ir: &Ir) -> Verdict {
    let function = |name: &str, symbol: Name| {
        let missing = || op.error(ir, format_args!("{name} refers to an undefined function : {symbol}"));
        ir.find_symbol(op, symbol).map(Func::function).ok_or_else(missing)
    };
    let (cond, body) = (function("cond", op.cond(ir))?, function("body", op.body(ir))?);
    ensure!(op, ir, cond.outputs(ir).len() == 1, "requires cond function to have exactly one result");
    loop_types(*op, ir, cond.inputs(ir), body.inputs(ir), body.outputs(ir))
}

pub fn while_region(op: WhileRegion, ir: &Ir) -> Verdict {
    let (cond, body) = (op.cond(ir), op.body(ir));
    let (args, operands) = (cond.args(ir), cond.terminator(ir).map_or(&[][..], |terminator| terminator.operands(ir)));
    let is_complete = operands.len() == 1 || operands.len() == args.len() + 1;
    ensure!(op, ir, is_complete, "condition should yield a tensor<i1> and forward the arguments");
    let is_flag = operands[0].ty(ir) == Type::tensor(&[], Type::i1());
    ensure!(op, ir, is_flag, "condition should have a single tensor<i1> result");
    loop_types(*op, ir, &ir.types_of(args), &ir.types_of(body.args(ir)), &yielded(body, ir))?;
    ensure!(
        op,
        ir,
        operands.len() == 1 || operands[1..] == *args,
        "arguments on condition block aren't forwarded to yield"
    );
    Ok(())
}

/// How many arguments the function `f` takes. `name` is how diagnostics spell it.
fn callee_inputs(op: Op, ir: &Ir, name: &str) -> Result<usize, Diagnostic> {
    let missing = || op.plain_error(ir, format_args!("'f' attribute refers to an undefined function: {name}"));
    Ok(function_of(op, ir, "f").ok_or_else(missing)?.function().inputs(ir).len())
}

fn callee_text(op: Op, ir: &Ir) -> String {
    op.attr(ir, "f").map_or(String::new(), |callee| callee.to_string())
}

pub fn partitioned_call(op: Op, ir: &Ir) -> Verdict {
    let name = callee_text(op, ir);
    let (given, wanted) = (op.operand_group(ir, 0).len(), callee_inputs(op, ir, &name)?);
    ensure_plain!(
        op,
        ir,
        given == wanted,
        "argument count mismatch: 'args' has {given} arguments, but '{name}' expects {wanted}"
    );
    Ok(())
}

pub fn legacy_call(op: Op, ir: &Ir) -> Verdict {
    let name = &callee_text(op, ir)[1..];
    let (given, wanted) = (op.operands(ir).len(), callee_inputs(op, ir, name)?);
    ensure_plain!(
        op,
        ir,
        given == wanted,
        "argument count mismatch: 'args' has {given} argument(s), but '{name}' expects {wanted}"
    );
    Ok(())
}

pub fn batch_function(op: Op, ir: &Ir) -> Verdict {
    callee_inputs(op, ir, &callee_text(op, ir)[1..]).map(drop)
}
