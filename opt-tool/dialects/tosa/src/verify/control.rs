//! Branches, loops and variables.

use super::*;
use crate::*;

/// Two named lists have the same length, and pairs of them the same elements and shapes that may be the same.
fn lists_agree(op: Op, ir: &Ir, [first, second]: [&str; 2], a: &[Type], b: &[Type]) -> Verdict {
    ensure!(
        op,
        ir,
        a.len() == b.len(),
        "require same number of values in {first} ({}) and {second} ({})",
        a.len(),
        b.len()
    );
    for (&a, &b) in a.iter().zip(b) {
        let (left, right) = (a.element(), b.element());
        ensure!(op, ir, left == right, "require same element type for {first} ('{left}') and {second} ('{right}')");
        ensure!(
            op,
            ir,
            relit_ir::have_compatible_shapes(&[a, b]),
            "require same shapes for {first} ('{a}') and {second} ('{b}')"
        );
    }
    Ok(())
}

fn takes_inputs(op: Op, ir: &Ir, name: &str, region: Region, inputs: &[Value]) -> Verdict {
    let names = [&format!("'{name}' arguments"), "'input_list'"];
    lists_agree(op, ir, names, &ir.types_of(region.args(ir)), &ir.types_of(inputs))
}

fn yielded(region: Region, ir: &Ir) -> Vec<Type> {
    region.terminator(ir).map_or(Vec::new(), |end| end.operand_types(ir))
}

fn has_one_element(ty: Type) -> bool {
    ty.element_count().is_none_or(|count| count == 1)
}

pub fn branch(op: If, ir: &Ir) -> Verdict {
    let regions = [("then_graph", op.then_graph(ir)), ("else_graph", op.else_graph(ir))];
    regions.iter().try_for_each(|&(name, region)| takes_inputs(*op, ir, name, region, op.input_list(ir)))?;
    for (name, region) in regions {
        lists_agree(
            *op,
            ir,
            [&format!("'{name}' results"), "'output_list'"],
            &yielded(region, ir),
            &op.result_types(ir),
        )?;
    }
    let condition = op.condition(ir).ty(ir);
    ensure!(op, ir, has_one_element(condition), "'condition' must be a size 1 tensor, got '{condition}'");
    Ok(())
}

pub fn repeat(op: While, ir: &Ir) -> Verdict {
    let inputs = op.operand_types(ir);
    lists_agree(*op, ir, ["'input_list'", "'output_list'"], &inputs, &op.result_types(ir))?;
    takes_inputs(*op, ir, "cond_graph", op.cond_graph(ir), op.input_list(ir))?;
    takes_inputs(*op, ir, "body_graph", op.body_graph(ir), op.input_list(ir))?;
    lists_agree(*op, ir, ["'body_graph' results", "'input_list'"], &yielded(op.body_graph(ir), ir), &inputs)?;
    let [condition] = yielded(op.cond_graph(ir), ir)[..] else {
        return Err(op.error(ir, "require 'cond_graph' only have one result"));
    };
    ensure!(op, ir, has_one_element(condition), "'cond_graph' result must be a size 1 tensor, got '{condition}'");
    ensure!(op, ir, condition.element().is_int(1), "'cond_graph' result must be a boolean tensor, got '{condition}'");
    Ok(())
}

pub fn access(op: Accessing, ir: &Ir) -> Verdict {
    let name = op.name(ir);
    let variable: Variable = ir
        .find_symbol(op, name)
        .ok_or_else(|| op.error(ir, format_args!("'{name}' has not been declared by 'tosa.variable'")))?;
    let (role, value) =
        op.operands(ir).first().map_or_else(|| ("'output1'", op.result(ir)), |&input| ("'input1'", input));
    lists_agree(*op, ir, [role, "the input tensor"], &[value.ty(ir)], &[variable.held_type(ir)])
}
