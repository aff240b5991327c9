//! Conditionals, loops, tuples and calls.

use relit_eval::Fault;
use relit_numerics::Function;

use super::prelude::*;
use crate::chlo::Scan;
use crate::mhlo::{AsyncDone, AsyncStart, Fusion};
use crate::stablehlo::{self, Case, Composite, CustomCall, GetTupleElement, If, While};
use crate::{check, shape_assertion};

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

/// As [`async_start`], for the op that has a body.
pub fn async_region(op: stablehlo::AsyncStart, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Datum> {
    Ok(Datum::Tuple(machine.run_region(op.body(ir), args.take_all())?.into()))
}

/// Runs the body on each slice of the inputs in turn, and stacks what it returns before the carried values.
pub fn scan(op: Scan, ir: &Ir, args: &Operands, machine: &mut Machine) -> Data {
    let (axis, (inputs, inits)) = (op.dimension(ir) as usize, args.all().split_at(op.inputs(ir).len()));
    let first = inputs.first().map(Datum::tensor).transpose()?;
    let length =
        first.map(|input| input.shape()[axis]).or(op.scan_dim_size(ir)).or_undefined("the scan has no length")?;
    let (mut carried, mut outputs) = (inits.to_vec(), vec![Vec::new(); op.results(ir).len() - inits.len()]);
    for step in 0..length {
        let at = if op.is_reverse(ir) { length - 1 - step } else { step };
        let slice = |input: &Datum| {
            let slice = part(input.tensor()?, axis, at, 1)?;
            let shape = [&slice.shape()[..axis], &slice.shape()[axis + 1..]].concat();
            Ok(slice.reshape(&shape).valid()?.into())
        };
        let arguments = [inputs.iter().map(slice).collect::<Result<_>>()?, carried].concat();
        let mut returned = machine.run_region(op.body(ir), arguments)?;
        carried = returned.split_off(outputs.len());
        for (slices, slice) in outputs.iter_mut().zip(returned) {
            let slice = slice.into_tensor()?;
            let shape = [&slice.shape()[..axis], &[1], &slice.shape()[axis..]].concat();
            slices.push(slice.reshape(&shape).valid()?);
        }
    }
    let stack = |(mut slices, &result): (Vec<Tensor>, &Value)| {
        if op.is_reverse(ir) {
            slices.reverse();
        }
        let empty = || Tensor::splat(result.ty(ir).static_shape()?, &args.element(result).ok()?.of_i64(0));
        Ok(if length == 0 { empty() } else { Tensor::concat(&slices, axis) }.or_undefined(MISFIT)?.into())
    };
    outputs.into_iter().zip(op.results(ir)).map(stack).chain(carried.into_iter().map(Ok)).collect()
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
    let called_back = || op.attr(ir, "tf.backend_config")?.get("called_func");
    let encoded_k = || op.attr(ir, "mhlo.attributes")?.get("k")?.as_i64();
    match (op.call_target_name(ir), args.all()) {
        (target, [actual, expected]) if target.starts_with("check.") => check::call(target, actual, expected),
        ("Sharding" | "LayoutConstraint" | "annotate_device_placement", [x]) => Ok(vec![x.clone()]),
        (crate::refine::OPERAND_WRAPPER, [x, _]) => Ok(vec![x.clone()]),
        (shape_assertion::TARGET, [holds, sizes @ ..]) => {
            let sizes: Vec<_> = sizes.iter().map(|size| size.int().ok()).collect();
            if holds.bool()? { Ok(Vec::new()) } else { Err(Fault::trap(shape_assertion::message(op, &sizes, ir))) }
        }
        ("mhlo.erf", [x]) => apply(Function::Erf, x),
        ("mhlo.tan", [x]) => apply(Function::Tan, x),
        ("mhlo.topk", [x]) => top_k(x, encoded_k().valid()?),
        ("stablehlo.dynamic_top_k", [x, k]) => top_k(x, k.int()?),
        ("tf.call_tf_function", _) if let Some(function) = called_back() => {
            // TensorFlow's function knows nothing of the tokens that order its calls.
            let (tokens, data): (Vec<_>, _) = args.take_all().into_iter().partition(|it| matches!(it, Datum::Token));
            Ok([tokens, machine.call_symbol(*op, function, data)?].concat())
        }
        ("stablehlo.dynamic_reduce_window", _) => super::reduction::dynamic_reduce_window(op, ir, args, machine),
        (target, _) if let Some(routine) = super::lapack::routine(target) => super::lapack::call(op, ir, args, routine),
        (target, _) => super::transfers::external(*op, &format!("the target @{target}"), args, machine),
    }
}
