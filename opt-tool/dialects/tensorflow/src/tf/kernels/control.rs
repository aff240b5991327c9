//! Calls, branches and loops.

use relit_eval::{Effect, Machine, Operands};
use relit_ir::{Attr, Function, Ir, Op, Type};

use super::*;
use crate::tf::{Case, CaseRegion, ENTRY_FUNCTION, IfRegion, WhileRegion, XlaCallModule};

/// A scalar is true unless it is zero or the empty string, and any other tensor unless it is empty.
pub fn is_true(x: &Tensor) -> bool {
    x.get(&[]).map_or(!x.is_empty(), |value| !value.is_zero())
}

pub fn holds(results: &[Datum]) -> Result<bool> {
    Ok(is_true(results.first().or_undefined("its condition gives nothing")?.tensor()?))
}

fn call_attr(op: Op, ir: &Ir, machine: &mut Machine, name: &str, args: Vec<Datum>) -> Result<Vec<Datum>> {
    let callee = op.attr(ir, name).or_unsupported(format_args!("a call without `{name}`"))?;
    // A `#tf_type.func` holds its symbol beside attributes.
    let symbol = callee.read::<crate::tf_type::FuncAttr>().map_or(callee, |function| Attr::symbol(function.name));
    machine.call_symbol(op, symbol, args)
}

/// Calls the function that the attribute `name` refers to, on all operands.
pub fn call(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine, name: &str) -> Result<Vec<Datum>> {
    call_attr(op, ir, machine, name, args.take_all())
}

/// Runs a program that has been deserialized. Before the op's operands it may take tokens, and the index of its platform.
pub fn call_module(op: XlaCallModule, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let main = op.attr(ir, ENTRY_FUNCTION).and_then(|name| ir.resolve_symbol(*op, name)?.cast::<Function>(ir));
    let main = main.or_unsupported("a program that has not been deserialized")?;
    let platform = op.platforms(ir).iter().position(|name| name.eq_ignore_ascii_case("cpu")).unwrap_or(0);
    let leading = |ty: &Type| if ty.is_tensor() { Element::I32.of_i64(platform as i64).into() } else { Datum::Token };
    let inputs = main.inputs(ir);
    let extra = inputs.len().checked_sub(op.args(ir).len()).or_undefined("the program takes fewer arguments")?;
    let mut results = machine.call(main, inputs[..extra].iter().map(leading).chain(args.take_all()).collect())?;
    let tokens = results.len().checked_sub(op.output(ir).len()).or_undefined("the program has fewer results")?;
    Ok(results.split_off(tokens))
}

pub fn branch(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut args = args.take_all();
    let taken = if holds(&args)? { "then_branch" } else { "else_branch" };
    call_attr(op, ir, machine, taken, args.split_off(1))
}

pub fn branch_region(op: IfRegion, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.run_region(if args.bool(op.cond(ir))? { op.then_branch(ir) } else { op.else_branch(ir) }, Vec::new())
}

/// An index out of range takes the last branch.
pub fn chosen<T: Copy>(branches: &[T], index: i64) -> Result<T> {
    usize::try_from(index).ok().and_then(|index| branches.get(index)).or(branches.last()).copied().valid()
}

pub fn case(op: Case, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.call_symbol(*op, chosen(&op.branches(ir), args.int(op.branch_index(ir))?)?, args.data(op.input(ir)))
}

pub fn case_region(op: CaseRegion, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    machine.run_region(chosen(op.branches(ir), args.int(op.branch_index(ir))?)?, Vec::new())
}

pub fn repeat(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut state = args.take_all();
    while holds(&call_attr(op, ir, machine, "cond", state.clone())?)? {
        state = call_attr(op, ir, machine, "body", state)?;
    }
    Ok(state)
}

/// A condition may yield the next state after its flag.
pub fn repeat_region(op: WhileRegion, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let mut state = args.take_all();
    loop {
        let mut yielded = machine.run_region(op.cond(ir), state.clone())?;
        if yielded.len() > 1 {
            state = yielded.split_off(1);
        }
        if !holds(&yielded)? {
            return Ok(state);
        }
        state = machine.run_region(op.body(ir), state)?;
    }
}

pub fn assert(condition: bool) -> Result<()> {
    condition.or_trap("its condition is false")
}

/// Records the operands as an effect, and hands on the first if there is a result.
pub fn print(op: Op, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    let results = args.all()[..op.results(ir).len()].to_vec();
    machine.record(Effect {
        name: op.name(ir).to_owned(),
        data: op.operand_types(ir).into_iter().zip(args.take_all()).collect(),
    });
    Ok(results)
}
