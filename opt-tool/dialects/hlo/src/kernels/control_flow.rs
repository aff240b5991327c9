//! Conditionals, loops, tuples and calls.

use relit_numerics::Function;

use super::prelude::*;
use crate::check;
use crate::mhlo::{AsyncDone, AsyncStart, Fusion};
use crate::stablehlo::{Case, Composite, CustomCall, GetTupleElement, If, While};

type Data = Result<Vec<Datum>>;

pub fn tuple(_: Op, _: &Ir, args: &mut Operands) -> Result<Datum> {
    Ok(Datum::Tuple(args.take_all().into()))
}

pub fn get_tuple_element(op: GetTupleElement, ir: &Ir, args: &Operands) -> Result<Datum> {
    args.datum(op.operand(ir)).tuple()?.get(op.index(ir) as usize).cloned().valid()
}

pub fn conditional(op: If, ir: &Ir, args: &Operands, machine: &mut Machine) -> Data {
    machine.run_region(if args.bool(op.pred(ir))? { op.true_branch(ir) } else { op.false_branch(ir) }, Vec::new())
}

/// An index out of range takes the last branch.
pub fn case(op: Case, ir: &Ir, args: &Operands, machine: &mut Machine) -> Data {
    let branches = op.branches(ir);
    machine.run_region(*branches.get(args.int(op.index(ir))? as usize).or(branches.last()).valid()?, Vec::new())
}

pub fn while_loop(op: While, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Data {
    let mut carried = args.take_all();
    while machine.run_region(op.cond(ir), carried.clone())?.pop().valid()?.bool()? {
        carried = machine.run_region(op.body(ir), carried)?;
    }
    Ok(carried)
}

pub fn composite(op: Composite, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Data {
    // Without a body, the meaning is in the composite's name.
    let decomposition =
        ir.find_symbol::<relit_ir::Function>(op, op.decomposition(ir)).filter(|it| !it.is_declaration(ir));
    machine.call(decomposition.or_unsupported("a composite without a decomposition")?, args.take_all())
}

pub fn fusion(op: Fusion, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Data {
    machine.run_region(op.fused_computation(ir), args.take_all())
}

/// The call is made at once, and its bundle holds just the results.
pub fn async_start(op: AsyncStart, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Datum> {
    Ok(Datum::Tuple(machine.call_named(*op, op.called_computation(ir), args.take_all())?.into()))
}

pub fn async_done(op: AsyncDone, ir: &Ir, args: &Operands) -> Data {
    Ok(args.datum(op.bundle(ir)).tuple()?.to_vec())
}

/// Knows the targets with which frameworks annotate values or encode ops. Any other is outside the module.
pub fn custom_call(op: CustomCall, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Data {
    let apply = |function: Function, x: &Datum| Ok(vec![function.apply(x.tensor()?).valid()?.into()]);
    let top_k = |x: &Datum, k| {
        let [values, indices] = relit_numerics::top_k(x.tensor()?, k, true).or_undefined(MISFIT)?;
        Ok(vec![values.into(), indices.cast(Element::I32).valid()?.into()])
    };
    let encoded_k = || op.attr(ir, "mhlo.attributes")?.get("k")?.as_i64();
    match (op.call_target_name(ir), args.all()) {
        (target, [actual, expected]) if target.starts_with("check.") => check::call(target, actual, expected),
        ("Sharding" | "LayoutConstraint" | "annotate_device_placement", [x]) => Ok(vec![x.clone()]),
        ("shape_assertion", [holds, ..]) => {
            holds.bool()?.or_trap(op.read(ir, "error_message").unwrap_or("a shape assertion"))?;
            Ok(Vec::new())
        }
        ("mhlo.erf", [x]) => apply(Function::Erf, x),
        ("mhlo.tan", [x]) => apply(Function::Tan, x),
        ("mhlo.topk", [x]) => top_k(x, encoded_k().valid()?),
        ("stablehlo.dynamic_top_k", [x, k]) => top_k(x, k.int()?),
        (target, _) => super::transfers::external(*op, &format!("the target @{target}"), args, machine),
    }
}
