//! Ops that stand for XLA operations.

use relit_core_dialects::func::Func;
use relit_ir::text::comma_list;
use relit_syntax::{ParseOptions, Source, parse_file};

use super::*;
use crate::tf::infer::Inferred;
use crate::tf::*;

pub fn broadcast_results(op: XlaBroadcastHelper, ir: &Ir) -> Inferred {
    let (lhs, rhs) = (op.lhs(ir).ty(ir), op.rhs(ir).ty(ir));
    let (Some(left), Some(right), Some(axes)) = (lhs.shape(), rhs.shape(), op.broadcast_dims(ir).ints(ir)) else {
        return Ok([lhs, rhs].map(|ty| Type::unranked_tensor(ty.element())).into());
    };
    let (smaller, rank) = (if left.len() < right.len() { left } else { right }, left.len().max(right.len()));
    if axes.is_empty() {
        ensure_plain!(
            op,
            ir,
            smaller.len() == rank || smaller.is_empty(),
            "if broadcast_dims is empty, both arguments must have equal rank or at least one argument must be a scalar"
        );
        return Ok(vec![lhs, rhs]);
    }
    ensure_plain!(
        op,
        ir,
        axes.len() == smaller.len(),
        "broadcast_dims must have size equal to the smaller argument rank"
    );
    let (mut shape, mut seen) = (vec![1; rank], Set::new());
    for (axis, &size) in axes.into_iter().zip(smaller) {
        ensure_plain!(op, ir, (0..rank as i64).contains(&axis), "out of range broadcast dim");
        ensure_plain!(op, ir, seen.insert(axis), "broadcast_dims has duplicates");
        shape[axis as usize] = size;
    }
    Ok(if left.len() < right.len() { vec![lhs.with_shape(&shape), rhs] } else { vec![lhs, rhs.with_shape(&shape)] })
}

pub fn dynamic_dimension_result(op: XlaSetDynamicDimensionSize, ir: &Ir) -> Inferred {
    let input = op.input(ir).ty(ir);
    let Some(mut shape) = input.shape().map(<[i64]>::to_vec) else { return Ok(vec![input]) };
    match op.dim_index(ir).single_int(ir) {
        Some(axis) => {
            ensure_plain!(
                op,
                ir,
                (0..shape.len() as i64).contains(&axis),
                "dim_index ({axis}) is out of range [0, {})",
                shape.len()
            );
            shape[axis as usize] = DYNAMIC;
        }
        None => shape.fill(DYNAMIC),
    }
    Ok(vec![Type::tensor(&shape, input.element())])
}

pub fn module_functions(op: XlaCallModule, ir: &Ir) -> Verdict {
    for reference in op.function_list(ir) {
        let is_defined = ir.resolve_symbol(*op, reference).is_some_and(|symbol| symbol.is::<Func>(ir));
        ensure!(op, ir, is_defined, "refers to an undefined function: {reference}");
    }
    Ok(())
}

fn constant_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    value.dense(ir)?.ty().shape()
}

pub fn convolution(op: XlaConvV2, ir: &Ir) -> Verdict {
    let shapes: Option<Vec<_>> = op.operands(ir)[2..].iter().map(|&operand| constant_shape(operand, ir)).collect();
    let problem = match shapes.as_deref() {
        None | Some([[_], [_, 2], [_], [_], []]) => return Ok(()),
        Some([[_], [_, 2], [_], [_], _]) => "expects feature_group_count to be a scalar",
        Some([[_], [_, 2], [_], ..]) => "expects rhs_dilation to be a vecotr",
        Some([[_], [_, 2], ..]) => "expects lhs_dilation to be a vecotr",
        Some([[_], ..]) => "expects padding to be a matrix with minor dimension 2",
        Some(_) => "expects window_stride to be a vector",
    };
    Err(op.error(ir, problem))
}

/// Each of `lists` has one entry for each dimension of the first operand, and `padding` has a pair.
fn window(op: Op, ir: &Ir, lists: &[(&str, Value)], padding: Value) -> Verdict {
    for &(name, list) in lists {
        let (Some(shape), Some(rank)) = (constant_shape(list, ir), op.operand(ir, 0).ty(ir).rank()) else { continue };
        ensure!(op, ir, shape.len() == 1, "expects the rank of {name}to be 1, got {}", shape.len());
        ensure!(
            op,
            ir,
            shape[0] == rank as i64,
            "expects the size of {name}to be equal to the input rank ({} vs. {rank})",
            shape[0]
        );
    }
    let shape = constant_shape(padding, ir).unwrap_or(&[0, 2]);
    ensure!(
        op,
        ir,
        matches!(shape, [_, 2]),
        "expects padding to be a matrix with minor dimension 2, got {}",
        comma_list(shape)
    );
    Ok(())
}

/// The function that `symbol` names, which must take two arguments.
fn binary_function(op: Op, ir: &Ir, symbol: Attr, role: &str) -> Result<Function, Diagnostic> {
    let missing = || op.error(ir, format_args!("has no {role} function specified"));
    let function = function_named(op, ir, symbol).ok_or_else(missing)?.function();
    let count = function.inputs(ir).len();
    ensure!(op, ir, count == 2, "expects {role} function to take 2 parameters, but has {count} parameter(s)");
    Ok(function)
}

pub fn reduce_window(op: XlaReduceWindow, ir: &Ir) -> Verdict {
    let lists = [
        ("window_dimensions ", op.window_dimensions(ir)),
        ("window_strides ", op.window_strides(ir)),
        ("base_dilations ", op.base_dilations(ir)),
        ("window_dilations ", op.window_dilations(ir)),
    ];
    window(*op, ir, &lists, op.padding(ir))?;
    binary_function(*op, ir, op.computation(ir), "reduction").map(drop)
}

pub fn select_and_scatter(op: XlaSelectAndScatter, ir: &Ir) -> Verdict {
    let lists = [("window_dimensions", op.window_dimensions(ir)), ("window_strides", op.window_strides(ir))];
    window(*op, ir, &lists, op.padding(ir))?;
    let results = binary_function(*op, ir, op.select(ir), "select")?.outputs(ir);
    let is_flag = matches!(results, [only] if only.is_tensor() && only.element().is_int(1));
    let found = relit_ir::text::quoted_types(results);
    ensure!(op, ir, is_flag, "expects select function to return a single boolean result but got {found}");
    binary_function(*op, ir, op.scatter(ir), "scatter").map(drop)
}

/// The static shapes among `inputs` are all the same.
fn same_shapes(op: Op, ir: &Ir, inputs: &[Value]) -> Verdict {
    ensure!(op, ir, !inputs.is_empty(), "No input");
    let shapes: Vec<_> = inputs.iter().filter_map(|input| input.ty(ir).static_shape()).collect();
    ensure!(op, ir, shapes.windows(2).all(|pair| pair[0] == pair[1]), "inputs do not have the same shape");
    Ok(())
}

fn function_named(op: Op, ir: &Ir, symbol: Attr) -> Option<Func> {
    ir.resolve_symbol(op, symbol)?.cast(ir)
}

fn has_body(op: Op, ir: &Ir, symbol: Attr, name: &str) -> Verdict {
    let is_simple = function_named(op, ir, symbol).is_some_and(|function| function.body(ir).only_block(ir).is_some());
    ensure!(op, ir, is_simple, "expects its {name} to be a function with one block");
    Ok(())
}

pub fn variadic_reduce(op: XlaVariadicReduce, ir: &Ir) -> Verdict {
    let is_uniform = op.input(ir).windows(2).all(|pair| pair[0].ty(ir).element() == pair[1].ty(ir).element());
    ensure!(op, ir, is_uniform, "This version is limited to operands of the same dtype");
    Ok(())
}

pub fn variadic_reduce_v2(op: XlaVariadicReduceV2, ir: &Ir) -> Verdict {
    let (inputs, initial) = (op.inputs(ir), op.init_values(ir));
    same_shapes(*op, ir, inputs)?;
    let counts = (inputs.len(), initial.len());
    ensure!(
        op,
        ir,
        counts.0 == counts.1,
        "Number of inputs ({}) is different than number of init_values ({})",
        counts.0,
        counts.1
    );
    ensure!(op, ir, initial.iter().all(|&value| may_have_rank(value, ir, 0..=0)), "init_values must be scalars");
    let reduced = op.dimensions_to_reduce(ir).len();
    ensure!(
        op,
        ir,
        may_have_rank(inputs[0], ir, reduced..),
        "Invalid dimensions_to_reduce argument to XlaVariadicReduceV2"
    );
    has_body(*op, ir, op.reducer(ir), "reducer")
}

pub fn variadic_sort(op: XlaVariadicSort, ir: &Ir) -> Verdict {
    same_shapes(*op, ir, op.inputs(ir))?;
    ensure!(op, ir, constant_shape(op.dimension(ir), ir).is_none_or(<[i64]>::is_empty), "dimension must be a scalar");
    has_body(*op, ir, op.comparator(ir), "comparator")
}

/// The embedded module has a `host_func` with the op's numbers of operands and results.
pub fn host_compute(op: XlaHostComputeMlir, ir: &Ir) -> Verdict {
    let text = op.host_mlir_module(ir);
    if text.is_empty() {
        return Ok(());
    }
    let mut inner = Ir::new(ir.registry());
    let module = parse_file(&mut inner, Source::new("host_mlir_module", text.as_bytes()), ParseOptions::default());
    let module = module.map_err(|error| {
        op.plain_error(ir, format_args!("attribute 'host_mlir_module' can not be deserialized. {}", error.message))
    })?;
    let Some(function) =
        inner.lookup_symbol(module.root, "host_func".into()).and_then(|it| it.cast::<Function>(&inner))
    else {
        return Err(op.plain_error(
            ir,
            "serialized module in attribute 'host_mlir_module' does not contain 'host_func' function.",
        ));
    };
    let (inputs, operands) = (function.inputs(&inner).len(), op.operands(ir).len());
    let (outputs, results) = (function.outputs(&inner).len(), op.results(ir).len());
    ensure_plain!(
        op,
        ir,
        inputs == operands,
        "'host_func' has {inputs} inputs and '_XlaHostComputeMlir' has {operands} operands.  Number of \
         operands/inputs should be the same."
    );
    ensure_plain!(
        op,
        ir,
        outputs == results,
        "'host_func' has {outputs} results and '_XlaHostComputeMlir' has {results} results.  Number of results \
         should be the same."
    );
    Ok(())
}
