//! The ops whose region combines or compares elements.

use relit_core_dialects::quant::Quantized;

use super::prelude::*;
use super::window::{Window, padding_pairs};
use crate::stablehlo::{Map, Reduce, ReduceWindow, SelectAndScatter, Sort};

/// Whether elements can be accumulated in those of `to`: it is of the same kind and, unless a float, no narrower.
fn is_promotable(from: Type, to: Type) -> bool {
    let kind = |ty: Type| {
        (ty.is_integer(), ty.is_float(), ty.as_complex().is_some(), Quantized::new(ty).map(Quantized::expressed))
    };
    to.is_shaped()
        && kind(from.element()) == kind(to.element())
        && (to.element().is_float() || types::element_width(from) <= types::element_width(to))
}

/// Checks a region that takes accumulators and then elements of `inputs`, and returns new accumulators.
/// It may work on whole tensors whose shape is a subsequence of `kept`.
pub fn check_reducer(body: Region, ir: &Ir, inputs: &[Type], inits: &[Type], kept: &[i64]) -> Check {
    let (count, parameters, results) = (inputs.len(), ir.types_of(body.args(ir)), returned(body, ir));
    demand!(
        parameters.len() == 2 * count,
        "Reduction-region must take {} parameters, but takes {} parameter(s)",
        2 * count,
        parameters.len()
    );
    demand!(!results.is_empty(), "The reduction-region expected to return some value(s)");
    demand!(
        results.len() == count,
        "Reduction-region here must produce {count} tensors, but produces {} instead",
        results.len()
    );
    if let Some(other) = results.iter().find(|ty| !ty.is_shaped()) {
        return Err(format!(
            "Reduction-region here must produce tensor-typed result(s), but produces '{other}' instead"
        ));
    }
    for (at, &result) in results.iter().enumerate() {
        let (input, init, index, element) = (inputs[at], inits[at], count + at, parameters[count + at]);
        for (index, parameter) in [(at, parameters[at]), (index, element)] {
            demand!(
                types::compatible(result, parameter),
                "The type of reduction-region's parameter at index {index} is different than the corresponding \
                 result type: '{parameter}' vs '{result}'"
            );
        }
        demand!(
            have_compatible_shapes(&[init, result]),
            "The shape of reduction-region's result type at index {at} differs from the op's corresponding \
             init-value type: '{result}' vs '{init}'"
        );
        demand!(
            is_promotable(init, result),
            "The element-type of reduction-region's result type at index {at} is expected to be promotable from the \
             op's corresponding init-value element-type: '{result}' vs '{init}'"
        );
        demand!(
            is_promotable(input, element),
            "The element-type of reduction-region's argument at index {index} is expected to be promotable from \
             '{}', but got '{}'",
            input.element(),
            element.element()
        );
        demand!(
            dims(element).len() <= kept.len(),
            "The rank of reduction-region's argument at index {index} is expected to be <= {}, got {}",
            kept.len(),
            dims(element).len()
        );
        let mut remaining = kept.iter();
        demand!(
            dims(element).iter().all(|&size| remaining.any(|&other| compatible_dims(size, other))),
            "The shape of reduction-region's argument at index {index} is not compatible with that of reduce-op's \
             input-parameter at index {at}"
        );
    }
    Ok(())
}

/// The first input of a `reduce` or `reduce_window`, whose shape all must have.
fn common_input(op: Reduce, ir: &Ir) -> Check<Type> {
    let inputs = op.inputs(ir);
    demand!(!inputs.is_empty(), "requires at least 1 input value");

    for (at, &input) in inputs.iter().enumerate() {
        demand!(
            compatible_shapes(dims_of(input, ir), dims_of(inputs[0], ir)),
            "expects all inputs to have compatible shapes. Shape at input-index {at} is not compatible with shape at \
             input-index 0"
        );
    }
    Ok(inputs[0].ty(ir))
}

/// One result of this shape for each accumulator. Before the op has a body, those are like its init values.
fn accumulated(op: Reduce, ir: &Ir, shape: &[Extent]) -> Vec<Type> {
    let body = op.body(ir);
    let accumulators = if body.is_empty(ir) { ir.types_of(op.init_values(ir)) } else { returned(body, ir) };
    accumulators.iter().map(|ty| types::tensor(shape, ty.element(), op.inputs(ir)[0].ty(ir))).collect()
}

fn check_body(op: Reduce, ir: &Ir, kept: &[i64]) -> Check {
    check_reducer(op.body(ir), ir, &ir.types_of(op.inputs(ir)), &ir.types_of(op.init_values(ir)), kept)?;
    demand!(op.operands(ir).len() == 2 * op.inputs(ir).len(), "requires as many init values as inputs");
    Ok(())
}

fn kept_extents(op: Reduce, ir: &Ir) -> Check<Vec<Extent>> {
    let (input, axes) = (extents(common_input(op, ir)?), op.dimensions(ir));
    if let Some(axis) = axes.iter().find(|&&axis| !is_axis(axis, input.len())) {
        return Err(format!("Out-of-bounds dimension {axis}, expected to be in range [0, {})", input.len()));
    }
    if let Some(axis) = first_repeat(&axes) {
        return Err(format!("Duplicate reduction dimension: {axis}"));
    }
    Ok(pick(&input, &types::other_axes(input.len(), &[&axes])))
}

pub fn reduce(op: Reduce, ir: &Ir) -> Inferred {
    Ok(accumulated(op, ir, &kept_extents(op, ir)?))
}

pub fn verify_reduce(op: Reduce, ir: &Ir) -> Check {
    check_body(op, ir, &kept_extents(op, ir)?.iter().map(|extent| extent.size).collect::<Vec<_>>())
}

pub fn window_of(op: ReduceWindow, ir: &Ir) -> Check<Window> {
    let input = common_input(Reduce::wrap(*op), ir)?;
    let (sizes, rank) = (op.window_dimensions(ir), dims(input).len());
    demand!(
        sizes.len() == rank,
        "expects window-dimensions size == input rank, but got window-dimensions size: {} and input: '{input}' with \
         rank = {rank}.",
        sizes.len()
    );
    let window = Window {
        sizes,
        strides: op.window_strides(ir).unwrap_or_default(),
        padding: padding_pairs(op.padding(ir))?,
        base_dilations: op.base_dilations(ir).unwrap_or_default(),
        window_dilations: op.window_dilations(ir).unwrap_or_default(),
        reversal: Vec::new(),
    };
    window.check().map(|()| window)
}

pub fn reduce_window(op: ReduceWindow, ir: &Ir) -> Inferred {
    let shape = window_of(op, ir)?.slide_over(op.inputs(ir)[0].ty(ir));
    Ok(accumulated(Reduce::wrap(*op), ir, &shape))
}

pub fn verify_reduce_window(op: ReduceWindow, ir: &Ir) -> Check {
    check_body(Reduce::wrap(*op), ir, &window_of(op, ir)?.sizes)
}

pub fn select_and_scatter(op: SelectAndScatter, ir: &Ir) -> Inferred {
    let operand = op.operand(ir).ty(ir);
    Ok(vec![returned(op.scatter(ir), ir).first().map_or(operand, |ty| operand.with_element(ty.element()))])
}

pub fn is_predicate(ty: Type) -> bool {
    ty.is_tensor() && ty.rank() == Some(0) && ty.element().is_int(1)
}

pub fn verify_select_and_scatter(op: SelectAndScatter, ir: &Ir) -> Check {
    let (operand, source) = (op.operand(ir).ty(ir), op.source(ir).ty(ir));
    let (scalar, parameters) = (Type::tensor(&[], operand.element()), ir.types_of(op.select(ir).args(ir)));
    demand!(parameters.len() == 2, "expects the select-region to take 2 parameters, but takes {}", parameters.len());
    for (at, parameter) in parameters.into_iter().enumerate() {
        demand!(
            types::compatible(scalar, parameter),
            "expects the type of select-region's parameter at index {at} to be '{scalar}', but got '{parameter}'"
        );
    }
    let results = returned(op.select(ir), ir);
    demand!(results.len() == 1, "expects select-region to return single value, but got: {}", results.len());
    demand!(
        is_predicate(results[0]),
        "expects the return-type of select-region to be tensor<i1>, but got: '{}'",
        results[0]
    );
    check_reducer(op.scatter(ir), ir, &[Type::tensor(&[], source.element())], &[op.init_value(ir).ty(ir)], &[])?;

    let (sizes, rank) = (op.window_dimensions(ir).unwrap_or_default(), dims(operand).len());
    demand!(
        sizes.len() == rank,
        "expects window-dimensions size == operand rank, but got window-dimensions size: {} and operand-type: \
         '{operand}' with rank = {rank}.",
        sizes.len()
    );
    let (strides, padding) = (op.window_strides(ir).unwrap_or_default(), padding_pairs(op.padding(ir))?);
    let window = Window { sizes, strides, padding, ..Window::default() };
    window.check()?;
    let shape: Vec<_> = window.slide_over(operand).iter().map(|extent| extent.size).collect();
    let expected = Type::tensor(&shape, operand.element());
    let are_floats = source.element().is_float() && operand.element().is_float();
    demand!(
        compatible_shapes(&shape, dims(source)) && (are_floats || types::compatible_elements(operand, source)),
        "expects source-type to be '{expected}', but got'{source}'"
    );
    Ok(())
}

pub fn map(op: Map, ir: &Ir) -> Inferred {
    let (inputs, parameters) = (op.operand_types(ir), ir.types_of(op.computation(ir).args(ir)));
    demand!(
        inputs.len() == parameters.len() && !inputs.is_empty(),
        "expects number of operands to match the arity of map computation, but got: {} and {}",
        inputs.len(),
        parameters.len()
    );
    for (at, (input, parameter)) in inputs.iter().zip(parameters).enumerate() {
        demand!(
            parameter.is_tensor() && parameter.rank() == Some(0),
            "computation arguments must be 0-rank tensor, but got: arg #{at} of type '{parameter}'"
        );
        let (given, taken) = (input.element(), parameter.element());
        demand!(
            types::compatible_elements(given, taken),
            "element type of operands and computation arguments must match, but got: '{given}' and '{taken}'"
        );
    }
    let results = returned(op.computation(ir), ir);
    let [result] = results[..] else {
        return Err(format!("computation must return single output, but got: {}", results.len()));
    };
    demand!(
        result.is_tensor() && result.rank() == Some(0),
        "computation must return 0-rank tensor, but got: '{result}'"
    );
    let (axes, rank) = (op.dimensions(ir), dims(inputs[0]).len());
    demand!(
        axes.iter().copied().eq(0..axes.len() as i64),
        "requires monotonically increasing dimension numbers, but got: {}",
        comma_list(&axes)
    );
    demand!(
        axes.len() == rank,
        "applied to a subset of dimensions currently not supported: operand dimensions = {rank}, requested map \
         dimensions size = {}",
        axes.len()
    );
    Ok(vec![types::combine(&inputs, types::meet)?.with_element(result.element())])
}

pub fn verify_sort(op: Sort, ir: &Ir) -> Check {
    let (inputs, parameters) = (op.operand_types(ir), ir.types_of(op.comparator(ir).args(ir)));
    let (axis, rank) = (op.dimension(ir), dims(inputs[0]).len() as i64);
    demand!(
        (-rank..rank).contains(&axis),
        "dimension attribute value must be in range [-{rank}, {rank}), but found {axis}"
    );
    demand!(parameters.len() == 2 * inputs.len(), "comparator block should have {} arguments", 2 * inputs.len());
    for (at, parameter) in parameters.into_iter().enumerate() {
        let scalar = Type::tensor(&[], inputs[at / 2].element());
        demand!(
            parameter == scalar,
            "comparator block argument #{at} should be of type '{scalar}' but got '{parameter}'"
        );
    }
    let results = returned(op.comparator(ir), ir);
    demand!(results.len() == 1, "comparator must return single output but got {}", results.len());
    demand!(is_predicate(results[0]), "comparator must return tensor<i1> but got '{}'", results[0]);
    Ok(())
}

pub fn top_k(op: crate::chlo::TopK, ir: &Ir) -> Inferred {
    let (mut values, k) = (op.operand(ir).ty(ir), op.k(ir));
    if values.rank().is_some() {
        let mut shape = extents(values);
        let last = shape.last_mut().ok_or("operand's rank must be at least 1")?;
        demand!(k >= 0 && (last.size == DYNAMIC || last.size >= k), "operand's last dimension must be at least {k}");
        *last = Extent::of(k);
        values = types::tensor(&shape, values.element(), values);
    }
    Ok(vec![values, values.with_element(Type::i32())])
}
