//! The verifiers of the ops.

use super::*;
use crate::tf_type::FuncAttr;

fn controls_last(op: Op, ir: &Ir, kind: &str, values: &[Value]) -> Verdict {
    let (data, controls) = split_controls(values, ir);
    match controls.iter().position(|&value| !is_control(value, ir)) {
        Some(at) => Err(op
            .error(ir, format_args!("found non-control {kind} in position #{} after control {kind}", data.len() + at))),
        None => Ok(()),
    }
}

/// The nodes directly inside `holder` have their controls last, and no empty name or device.
pub fn nodes(holder: Op, ir: &Ir) -> Verdict {
    for node in holder.children(ir).filter(|&op| op.def(ir).dialect == Some(&DIALECT) && !op.is::<Intrinsic>(ir)) {
        Diagnostic::all([ASSIGNED_DEVICE, DEVICE, NODE_NAME].map(|name| {
            let is_empty = node.read(ir, name) == Some("");
            ensure!(node, ir, !is_empty, "{name} has empty value. Only insert this attribute when it has a value");
            Ok(())
        }))?;
        controls_last(node, ir, "input", node.operands(ir))?;
        controls_last(node, ir, "result", node.results(ir))?;
    }
    Ok(())
}

pub fn function(function: Function, ir: &Ir) -> Verdict {
    let (args, outputs) = (function.args(ir), function.outputs(ir));
    let are_paired = args.len().is_multiple_of(2) && args.iter().skip(1).step_by(2).all(|&arg| is_control(arg, ir));
    ensure!(function, ir, are_paired, "expects each argument to be followed by its control token");
    let last = function.body(ir).terminator(ir).filter(|last| last.is::<Return>(ir));
    let last = last.ok_or_else(|| function.error(ir, "expects body to be terminated with a tfg.return"))?;
    let returned = split_controls(last.operands(ir), ir).0;
    ensure!(
        function,
        ir,
        returned.len() == outputs.len(),
        "expects {} returned values but tfg.return has {} operands",
        outputs.len(),
        returned.len()
    );
    for (index, (given, &wanted)) in ir.types_of(returned).into_iter().zip(outputs).enumerate() {
        ensure!(
            function,
            ir,
            fits(given, wanted),
            "type mismatch for returned value #{index}, expected '{wanted}' but got '{given}'"
        );
    }
    Ok(())
}

/// The opaque tensor type fits any other.
fn fits(a: Type, b: Type) -> bool {
    let is_opaque = |ty: Type| ty.element().is(&tf_type::TENSOR_TYPE);
    is_opaque(a) || is_opaque(b) || tf_type::are_cast_compatible(&[a, b].map(tf_type::drop_ref))
}

pub fn controls_returned(op: Return, ir: &Ir) -> Verdict {
    controls_last(*op, ir, "input", op.operands(ir))?;
    let agree = op.control_ret_attrs(ir).len() == split_controls(op.operands(ir), ir).1.len();
    ensure!(op, ir, agree, "expected as many control result attributes as there are control operands");
    Ok(())
}

/// Each function that is in the module takes the data operands after the first `skipped`, and `added` more.
pub fn callees(op: Op, ir: &Ir, skipped: usize, added: usize) -> Verdict {
    let given = split_controls(op.operands(ir), ir).0.len().saturating_sub(skipped) + added;
    let results = split_controls(op.results(ir), ir).0.len();
    for attr in op.attrs(ir).iter().filter(|attr| op.def(ir).attr(&attr.name).is_some()) {
        let references = attr.value.read::<Vec<FuncAttr>>().unwrap_or_else(|| Vec::from_iter(attr.value.read()));
        for callee in references.iter().filter_map(|reference| ir.find_symbol::<Func>(op, reference.name)) {
            let (name, callee) = (attr.name, Function::wrap(*callee));
            let (taken, returned, wanted) =
                (callee.inputs(ir).len() / 2, callee.outputs(ir).len(), if name == "cond" { 1 } else { results });
            ensure!(op, ir, taken == given, "{name} function has {taken} arguments but was provided {given}");
            ensure!(op, ir, returned == wanted, "{name} function has {returned} results but expected {wanted}");
        }
    }
    Ok(())
}

/// Each block has a control token for each argument, and ends in the right terminator with one value for each result.
pub fn regions(op: Op, ir: &Ir) -> Verdict {
    let results = split_controls(op.results(ir), ir).0.len();
    for (index, &region) in op.regions(ir).iter().enumerate() {
        let (data, controls) = split_controls(region.args(ir), ir);
        ensure!(
            op,
            ir,
            data.len() == controls.len(),
            "region #{index} expected same number of data values and control tokens"
        );
        let is_condition = index == 0 && op.def(ir).regions[0].name == "cond_region";
        let wanted = if is_condition { Condition::DEF } else { Yield::DEF };
        let last = region.terminator(ir).filter(|last| last.def(ir) == wanted);
        let last = last
            .ok_or_else(|| op.error(ir, format_args!("region #{index} must be terminated by a '{}'", wanted.name)))?;
        let passed = last.operand_group(ir, usize::from(is_condition)).len();
        ensure!(
            op,
            ir,
            passed == results,
            "region #{index} passes on {passed} values, but the op has {results} results"
        );
    }
    Ok(())
}
