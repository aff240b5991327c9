//! Verifiers.

use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;

use super::{ConstantTensor, NAME, TENSOR_LIST_TYPE, TENSOR_TYPE, keys};

fn is_tensor(ty: &Type) -> bool {
    ty.is(&TENSOR_TYPE)
}

fn is_list(ty: &Type) -> bool {
    ty.is(&TENSOR_LIST_TYPE)
}

fn is_data(ty: &Type) -> bool {
    is_tensor(ty) || is_list(ty)
}

/// Tensors come before attributes, which have names, and each name in a type is an attribute of the function.
pub fn signature(function: Function, ir: &Ir) -> Verdict {
    let fail = |message: String| Err(function.plain_error(ir, message));
    let (inputs, outputs) = (function.inputs(ir), function.outputs(ir));
    if inputs.iter().any(|ty| ty.is_tensor()) {
        return fail("Builtin TensorType isn't allowed as the argument.".into());
    }
    let is_unnamed = |&index: &usize| !is_data(&inputs[index]) && function.arg_attr(ir, index, NAME).is_none();
    if let Some(index) = (0..inputs.len()).find(is_unnamed) {
        return fail(format!("{index} attribute argument doesn't have a {NAME} attribute."));
    }
    if inputs.iter().skip_while(|ty| is_data(ty)).any(is_data) {
        return fail("tfr.tensor/tfr.tensor_list argument should be before non tensor arguments.".into());
    }
    if !outputs.iter().all(is_data) {
        return fail("None tfr.tensor/tfr.tensor_list results aren't allowed as a result.".into());
    }
    let (mut undefined, mut seen) = (Vec::from_iter(inputs.iter().chain(outputs).flat_map(|&ty| keys(ty))), Set::new());
    undefined.retain(|&key| !function.has_attr(ir, &key) && seen.insert(key));
    if undefined.is_empty() {
        return Ok(());
    }
    // Without the attributes, only its place at the end can tell where a list starts.
    for (types, role) in [(inputs, "argument"), (outputs, "result")] {
        if types.iter().skip_while(|ty| !is_list(ty)).any(is_tensor) {
            return fail(format!("tfr.tensor {role} should be before tfr.tensor_list {role}."));
        }
        if types.iter().filter(|ty| is_list(ty)).count() > 1 {
            return fail(format!("More than one tfr.tensor_list {role} isn't allowed."));
        }
    }
    fail(format!("Undefined attributes are used: {}", comma_list(undefined)))
}

pub fn returns_all(op: Op, ir: &Ir) -> bool {
    op.enclosing::<Function>(ir).is_none_or(|function| function.outputs(ir).len() == op.operands(ir).len())
}

pub fn constant_tensor(op: ConstantTensor, ir: &Ir) -> Result<(), String> {
    let (input, output) = (op.arg(ir).ty(ir), op.result_type(ir));
    let problem = match output.static_shape() {
        None => (!is_tensor(&output)).then_some("output type should be static and ranked."),
        Some([]) => (output.element() != input).then_some("input and output should have the same scalar types."),
        Some(shape) if input.is_vector() => (input.shape() != Some(shape) || input.element() != output.element())
            .then_some("input and output should have same shape and element type."),
        Some(_) => Some("input can not be converted to an output tensor."),
    };
    problem.map_or(Ok(()), |problem| Err(problem.into()))
}
