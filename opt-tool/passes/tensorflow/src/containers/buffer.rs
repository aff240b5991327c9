//! Building the ops that read and write the rows of a buffer. A position or a size is a `tensor<1xi32>`.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Const};
use relit_tensorflow_dialects::tf_type;

pub fn shape(buffer: Value, ir: &Ir) -> &'static [i64] {
    buffer.ty(ir).shape().expect("a buffer has a static shape")
}

/// The type of `count` of the buffer's rows.
fn rows_type(buffer: Value, count: i64, ir: &Ir) -> Type {
    buffer.ty(ir).with_shape(&[&[count], &shape(buffer, ir)[1..]].concat())
}

pub fn int(ir: &mut Ir, number: i64) -> Value {
    tf::constant(ir, Dense::from_i64s(Type::tensor(&[], Type::i32()), [number]))
}

pub fn reshape(ir: &mut Ir, value: Value, shape: &[i64]) -> Value {
    let sizes = Const::indices(ir, &Vec::from_iter(shape.iter().map(|&size| size.max(-1))));
    tf::Reshape::new(value, sizes).result(Type::tensor(shape, value.ty(ir).element())).value(ir)
}

/// A buffer of zeros, for the container that `op` makes.
pub fn zeros(op: Op, capacity: i64, element: Type, ir: &mut Ir) -> Result<Value, Diagnostic> {
    let (dtype, scalar) = (element.element(), element.with_shape(&[]));
    ensure!(op, ir, tf::splat(scalar, 0).is_some(), "holds elements of type '{dtype}', which has no zero");
    let shape = [&[capacity], element.shape().unwrap_or_default()].concat();
    let zero = int(ir, 0);
    let zero = if dtype == Type::i32() { zero } else { tf::Cast::new(zero).result(scalar).value(ir) };
    let sizes = Const::indices(ir, &shape);
    Ok(tf::BroadcastTo::new(zero, sizes).result(Type::tensor(&shape, dtype)).value(ir))
}

pub fn local_variable(ir: &mut Ir, held: Type) -> Value {
    tf::MlirLocalVarOp::new().result(Type::tensor(&[], tf_type::resource(&[held]))).value(ir)
}

pub fn held_type(variable: Value, ir: &Ir) -> Type {
    tf_type::only_subtype(variable.ty(ir)).expect("a local variable says what it holds")
}

pub fn load(ir: &mut Ir, variable: Value) -> Value {
    crate::resources::read(ir, variable, held_type(variable, ir))
}

pub fn store(ir: &mut Ir, variable: Value, value: Value) {
    tf::AssignVariableOp::new(variable, value).insert(ir);
}

/// A size after one more element.
pub fn increment(ir: &mut Ir, size: Value) -> Value {
    let one = Const::indices(ir, &[1]);
    tf::AddV2::new(size, one).result(one.ty(ir)).value(ir)
}

pub fn decrement(ir: &mut Ir, size: Value) -> Value {
    let one = Const::indices(ir, &[1]);
    tf::Sub::new(size, one).result(one.ty(ir)).value(ir)
}

/// `first`, then `rest`, as one vector.
fn followed_by(ir: &mut Ir, first: Value, rest: &[i64]) -> Value {
    if rest.is_empty() {
        return first;
    }
    let (others, axis) = (Const::indices(ir, rest), int(ir, 0));
    tf::ConcatV2::new([first, others], axis).result(Type::tensor(&[rest.len() as i64 + 1], Type::i32())).value(ir)
}

/// The coordinates at which a row starts.
fn start(ir: &mut Ir, buffer: Value, position: Value) -> Value {
    followed_by(ir, position, &vec![0; shape(buffer, ir).len() - 1])
}

/// One element, with a leading axis of size 1.
pub fn row(ir: &mut Ir, buffer: Value, position: Value) -> Value {
    let ty = rows_type(buffer, 1, ir);
    let (sizes, start) = (Const::indices(ir, ty.shape().unwrap_or_default()), start(ir, buffer, position));
    tf::Slice::new(buffer, start, sizes).result(ty).value(ir)
}

pub fn get(ir: &mut Ir, buffer: Value, position: Value) -> Value {
    let row = row(ir, buffer, position);
    reshape(ir, row, &shape(buffer, ir)[1..])
}

/// An element in the shape of [`row`].
pub fn as_row(ir: &mut Ir, buffer: Value, element: Value) -> Value {
    let ty = rows_type(buffer, 1, ir);
    if element.ty(ir) == ty { element } else { reshape(ir, element, ty.shape().unwrap_or_default()) }
}

pub fn set(ir: &mut Ir, buffer: Value, position: Value, element: Value) -> Value {
    let (row, start) = (as_row(ir, buffer, element), start(ir, buffer, position));
    tf::XlaDynamicUpdateSlice::new(buffer, row, start).result(buffer.ty(ir)).value(ir)
}

/// The rows before `size`.
pub fn filled_rows(ir: &mut Ir, buffer: Value, size: Value) -> Value {
    let shape = shape(buffer, ir);
    let (start, sizes) = (Const::indices(ir, &vec![0; shape.len()]), followed_by(ir, size, &shape[1..]));
    tf::Slice::new(buffer, start, sizes).result(rows_type(buffer, DYNAMIC, ir)).value(ir)
}

pub fn add(ir: &mut Ir, a: Value, b: Value) -> Value {
    match a.ty(ir).element().is_int(1) {
        true => tf::LogicalOr::new(a, b).result(a.ty(ir)).value(ir),
        false => tf::AddV2::new(a, b).result(a.ty(ir)).value(ir),
    }
}

/// The rows that constant `indices` name, if they follow each other.
fn run_of_rows(buffer: Value, indices: Value, ir: &Ir) -> Option<std::ops::Range<i64>> {
    let indices = indices.ints(ir)?;
    let run = *indices.first()?..indices.last()? + 1;
    (run.start >= 0 && run.end <= shape(buffer, ir)[0] && run.clone().eq(indices)).then_some(run)
}

fn slice(ir: &mut Ir, rows: Value, start: &[i64], sizes: &[i64]) -> Value {
    let ty = rows.ty(ir).with_shape(sizes);
    let (start, sizes) = (Const::indices(ir, start), Const::indices(ir, sizes));
    tf::Slice::new(rows, start, sizes).result(ty).value(ir)
}

fn corner(row: i64, rank: usize) -> Vec<i64> {
    [vec![row], vec![0; rank - 1]].concat()
}

pub fn gather(ir: &mut Ir, buffer: Value, indices: Value) -> Value {
    let ty = rows_type(buffer, indices.ty(ir).dim(0).unwrap_or(DYNAMIC), ir);
    match run_of_rows(buffer, indices, ir).zip(ty.static_shape()) {
        Some((run, sizes)) => slice(ir, buffer, &corner(run.start, sizes.len()), sizes),
        None => {
            let axis = int(ir, 0);
            tf::GatherV2::new(buffer, indices, axis).result(ty).value(ir)
        }
    }
}

/// Adds each of `count` rows of `updates` to the row that `indices` names for it.
pub fn scatter_add(ir: &mut Ir, mut buffer: Value, indices: Value, updates: Value, count: i64) -> Value {
    if run_of_rows(buffer, indices, ir) == Some(0..shape(buffer, ir)[0]) {
        return add(ir, buffer, updates);
    }
    let row_type = rows_type(buffer, 1, ir);
    let sizes = Const::indices(ir, row_type.shape().unwrap_or_default());
    for at in 0..count {
        let position = slice(ir, indices, &[at], &[1]);
        let old = row(ir, buffer, position);
        let start = Const::indices(ir, &corner(at, shape(buffer, ir).len()));
        let update = tf::Slice::new(updates, start, sizes).result(row_type).value(ir);
        let sum = add(ir, old, update);
        buffer = set(ir, buffer, position, sum);
    }
    buffer
}
