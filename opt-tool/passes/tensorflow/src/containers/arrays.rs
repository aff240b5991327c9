//! A tensor array becomes a local variable that holds its buffer. Its companions are its gradients, by their source.

use super::buffer::{self, held_type, load, store};
use super::*;

pub static PASS: Pass =
    pass!("tf-tensor-array-ops-decomposition", "Replace tensor arrays with variables of a fixed size", run);

static ARRAYS: Kind = Kind {
    noun: "tensor array",
    suffix: "tensorarray_decomposed",
    is_value: false,
    hides_callees: true,
    rewrite,
    passed: with_used_gradients,
};

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    decompose(&ARRAYS, module, ir)
}

fn rewrite(arrays: &mut Decomposer, op: Op, ir: &mut Ir) -> Result<bool, Diagnostic> {
    let results = if let Some(op) = op.cast::<tf::TensorArrayV3>(ir) {
        create(arrays, op, ir)?
    } else if op.is::<tf::TensorArrayCloseV3>(ir) {
        Vec::new()
    } else if let Some(op) = op.cast::<tf::TensorArrayGradV3>(ir) {
        let gradient = gradient(arrays, op.handle(ir), op.source(ir).into(), *op, ir)?;
        arrays.containers.entry(gradient).or_insert(Container { accumulates: true, ..Container::ARRAY });
        vec![gradient, op.flow_in(ir)]
    } else if let Some(results) = read(arrays, op, ir)? {
        results
    } else if let Some(flow) = write(arrays, op, ir)? {
        vec![flow]
    } else {
        return Ok(false);
    };
    arrays.replace(op, &results, ir);
    Ok(true)
}

fn create(arrays: &mut Decomposer, op: tf::TensorArrayV3, ir: &mut Ir) -> Result<Vec<Value>, Diagnostic> {
    let stated = op.element_shape(ir).map(|shape| shape.tensor(op.dtype(ir))).filter(|ty| ty.has_static_shape());
    let users = || users_of_handles([op.handle(ir)], ir).into_iter();
    let element = stated.or_else(|| common_shape(users().filter_map(|user| element_type(user, ir))));
    let element = element.ok_or_else(|| op.error(ir, "unknown element shape"))?;
    let capacity = capacity(op.size(ir), *op, ir)?;
    ensure!(op, ir, !op.dynamic_size(ir), "unknown max element count, since the array may grow");
    let rows = buffer::zeros(*op, capacity, element, ir)?;
    let array = buffer::local_variable(ir, rows.ty(ir));
    store(ir, array, rows);
    arrays.containers.insert(array, Container::ARRAY);
    Ok(vec![array, tf::Const::scalar(ir, Type::f32(), 0.0)])
}

/// What an op shows of the elements of its array.
fn element_type(op: Op, ir: &Ir) -> Option<Type> {
    let row_of = |rows: Value| Some(rows.ty(ir).with_shape(rows.ty(ir).shape()?.get(1..)?));
    if let Some(write) = op.cast::<tf::TensorArrayWriteV3>(ir) {
        Some(write.value(ir).ty(ir))
    } else if let Some(scatter) = op.cast::<tf::TensorArrayScatterV3>(ir) {
        row_of(scatter.value(ir))
    } else if let Some(split) = op.cast::<tf::TensorArraySplitV3>(ir) {
        let (whole, length) = (split.value(ir).ty(ir), split.lengths(ir).dense(ir)?.splat_value()?.as_i64()?);
        Some(whole.with_shape(&[&[length], whole.shape()?.get(1..)?].concat()))
    } else {
        let gather = op.cast::<tf::TensorArrayGatherV3>(ir)?;
        let stated = gather.element_shape(ir).map(|shape| shape.tensor(op.result_type(ir).element()));
        row_of(op.result(ir)).filter(|ty| ty.has_static_shape()).or(stated)
    }
}

fn read(arrays: &Decomposer, op: Op, ir: &mut Ir) -> Result<Option<Vec<Value>>, Diagnostic> {
    let known = |array: Value, ir: &Ir| arrays.container(array, op, ir).map(|_| array);
    Ok(Some(if let Some(op) = op.cast::<tf::TensorArrayReadV3>(ir) {
        let rows = load(ir, known(op.handle(ir), ir)?);
        let position = buffer::reshape(ir, op.index(ir), &[1]);
        vec![buffer::get(ir, rows, position)]
    } else if let Some(op) = op.cast::<tf::TensorArrayGatherV3>(ir) {
        let rows = load(ir, known(op.handle(ir), ir)?);
        vec![buffer::gather(ir, rows, op.indices(ir))]
    } else if let Some(op) = op.cast::<tf::TensorArraySizeV3>(ir) {
        let count = held_type(known(op.handle(ir), ir)?, ir).dim(0).unwrap_or_default();
        vec![buffer::int(ir, count)]
    } else if let Some(op) = op.cast::<tf::TensorArrayConcatV3>(ir) {
        let rows = load(ir, known(op.handle(ir), ir)?);
        let &[count, length, ref rest @ ..] = buffer::shape(rows, ir) else {
            return Err(op.error(ir, "cannot concat on scalar-element tensor array"));
        };
        let joined = buffer::reshape(ir, rows, &[&[count.saturating_mul(length)], rest].concat());
        let lengths = tf::splat(Type::tensor(&[count], Type::i64()), length).expect("these are numbers");
        vec![joined, tf::constant(ir, lengths)]
    } else {
        return Ok(None);
    }))
}

/// Returns the flow. TensorFlow writes each element once, or adds to a gradient, so adding to zeros serves for both.
fn write(arrays: &Decomposer, op: Op, ir: &mut Ir) -> Result<Option<Value>, Diagnostic> {
    let (array, rows, flow) = if let Some(op) = op.cast::<tf::TensorArrayWriteV3>(ir) {
        let (accumulates, mut element) = (arrays.container(op.handle(ir), *op, ir)?.accumulates, op.value(ir));
        let (rows, position) = (load(ir, op.handle(ir)), buffer::reshape(ir, op.index(ir), &[1]));
        if accumulates {
            let (old, added) = (buffer::row(ir, rows, position), buffer::as_row(ir, rows, element));
            element = buffer::add(ir, added, old);
        }
        (op.handle(ir), buffer::set(ir, rows, position, element), op.flow_in(ir))
    } else if let Some(op) = op.cast::<tf::TensorArrayScatterV3>(ir) {
        arrays.container(op.handle(ir), *op, ir)?;
        let count = [op.indices(ir), op.value(ir)].iter().find_map(|it| it.ty(ir).dim(0).filter(|&it| it != DYNAMIC));
        let count = count.ok_or_else(|| op.error(ir, "unknown count of elements to scatter"))?;
        let rows = load(ir, op.handle(ir));
        (op.handle(ir), buffer::scatter_add(ir, rows, op.indices(ir), op.value(ir), count), op.flow_in(ir))
    } else if let Some(op) = op.cast::<tf::TensorArraySplitV3>(ir) {
        arrays.container(op.handle(ir), *op, ir)?;
        let shape = held_type(op.handle(ir), ir).shape().unwrap_or_default();
        let is_even = op.lengths(ir).ints(ir).is_none_or(|lengths| lengths.iter().all(|it| Some(it) == shape.get(1)));
        ensure!(op, ir, is_even, "splits into elements of different shapes");
        let (parts, rows) = (buffer::reshape(ir, op.value(ir), shape), load(ir, op.handle(ir)));
        (op.handle(ir), buffer::add(ir, rows, parts), op.flow_in(ir))
    } else {
        return Ok(None);
    };
    store(ir, array, rows);
    Ok(Some(flow))
}

/// The gradient of `array` for a source. A new one is made in the array's own block, where each later use can see it.
fn gradient(arrays: &mut Decomposer, array: Value, source: Name, user: Op, ir: &mut Ir) -> Result<Value, Diagnostic> {
    if let Some(known) = arrays.container(array, user, ir)?.companion(&source) {
        return Ok(known);
    }
    ensure!(user, ir, array.defining_op(ir).is_some(), "needs a gradient that its function's callers do not pass");
    let outermost = array.block(ir).and_then(|block| block.find_ancestor(ir, user)).unwrap_or(user);
    let stays_inside = outermost != user
        && upstream_fault!(
            ir,
            "gradients-restart",
            "The gradient of a tensor array starts anew in each run of a region"
        );
    ir.cursor_before(if stays_inside { user } else { outermost });
    let ty = held_type(array, ir);
    let gradient = buffer::local_variable(ir, ty);
    let shape = ty.shape().unwrap_or_default();
    let zeros = buffer::zeros(user, shape[0], ty.with_shape(&shape[1..]), ir)?;
    store(ir, gradient, zeros);
    ir.cursor_before(user);
    arrays.containers.entry(array).and_modify(|it| it.companions.push((source, gradient)));
    Ok(gradient)
}

/// Functions get just the gradients that they ask for.
fn with_used_gradients(
    arrays: &mut Decomposer,
    operand: Use,
    arguments: Vec<Value>,
    ir: &mut Ir,
) -> Result<Container, Diagnostic> {
    let array = operand.value(ir);
    let mut passed = Container { companions: Vec::new(), ..arrays.containers[&array] };
    for user in users_of_handles(arguments, ir) {
        let source = user.cast::<tf::TensorArrayGradV3>(ir).map(|it| Name::from(it.source(ir)));
        if let Some(source) = source.filter(|source| passed.companion(source).is_none()) {
            passed.companions.push((source, gradient(arrays, array, source, operand.user(ir), ir)?));
        }
    }
    Ok(passed)
}
