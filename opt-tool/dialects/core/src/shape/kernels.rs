//! What the ops compute. A shape is its extents, a witness is a bool, and a value that holds an error is poison.

use relit_eval::types::Sample;
use relit_eval::{Buffer, Datum, Machine, Operands, OrFault, Result};
use relit_ir::tensor::{BinaryOp, Element, Tensor, UnaryOp, shape};
use relit_ir::{DYNAMIC, Ir, Op, Type};

use super::{
    Add, Assuming, Dim, FromExtents, GetExtent, NumElements, Rank, Reduce, ShapeOf, SplitAt, ValueAsShape, ValueOf,
    WithShape,
};

type Computed = Result<Tensor<'static>>;

fn sizes_like(sample: Datum) -> Result<Datum> {
    Ok(sample.tensor()?.cast(Element::I64).and_then(|sizes| sizes.unary(UnaryOp::Abs)).valid()?.into())
}

pub(super) const SHAPE: Sample = Sample(|_, sample| sizes_like(sample(Type::tensor(&[DYNAMIC], Type::i8()))?));
pub(super) const SIZE: Sample = Sample(|_, sample| sizes_like(sample(Type::i8())?));
pub(super) const WITNESS: Sample = Sample(|_, sample| sample(Type::i1()));
/// Its shape is always that of its value, so the value is all that is held.
pub(super) const VALUE_SHAPE: Sample = Sample(|_, sample| sample(Type::unranked_tensor(Type::f32())));

fn extents(sizes: &[i64]) -> Computed {
    Tensor::from_i64s(&[sizes.len() as i64], Element::I64, sizes.iter().copied()).valid()
}

fn all_shapes(args: &Operands) -> Result<Vec<Vec<i64>>> {
    args.all().iter().map(Datum::ints).collect()
}

fn extent(shape: &[i64], axis: i64) -> Result<Datum> {
    shape.get(axis as usize).copied().map(Datum::index).or_poison("the axis is out of range")
}

pub(super) fn from_extents(op: FromExtents, ir: &Ir, args: &Operands) -> Computed {
    extents(&args.each_int(op.extents(ir))?)
}

pub(super) fn shape_of(op: ShapeOf, ir: &Ir, args: &Operands) -> Computed {
    match args.datum(op.arg(ir)).downcast::<Buffer>() {
        Ok(buffer) => extents(&buffer.sizes),
        Err(_) => extents(args.tensor(op.arg(ir))?.shape()),
    }
}

pub(super) fn dim(op: Dim, ir: &Ir, args: &Operands) -> Result<Datum> {
    extent(args.tensor(op.value(ir))?.shape(), args.int(op.index(ir))?)
}

pub(super) fn with_shape(op: WithShape, ir: &Ir, args: &mut Operands) -> Computed {
    (args.tensor(op.operand(ir))?.shape() == args.ints(op.shape(ir))?).or_poison("the value has another shape")?;
    args.take(op.operand(ir))
}

pub(super) fn value_of(op: ValueOf, ir: &Ir, args: &mut Operands) -> Computed {
    args.take(op.arg(ir))
}

pub(super) fn value_as_shape(op: ValueAsShape, ir: &Ir, args: &Operands) -> Computed {
    extents(&args.ints(op.arg(ir))?)
}

pub(super) fn arithmetic(op: Add, ir: &Ir, args: &Operands, function: BinaryOp) -> Computed {
    let (lhs, rhs) = (args.tensor(op.lhs(ir))?, args.tensor(op.rhs(ir))?);
    (lhs.shape() == rhs.shape()).or_poison("the ranks differ")?;
    lhs.binary(function, rhs).or_poison("it divides by zero")
}

pub(super) fn concat(_: Op, _: &Ir, args: &Operands) -> Computed {
    extents(&all_shapes(args)?.concat())
}

pub(super) fn are_equal(args: &Operands) -> Result<bool> {
    Ok(all_shapes(args)?.windows(2).all(|pair| pair[0] == pair[1]))
}

/// At run time all is known, so shapes that are to be combined must be equal.
pub(super) fn meet(_: Op, _: &Ir, args: &Operands) -> Result<Datum> {
    are_equal(args)?.or_poison("its operands differ")?;
    args.all().first().cloned().or_poison("it has no operands")
}

pub(super) fn broadcast_all(args: &Operands) -> Result<Option<Vec<i64>>> {
    let shapes = all_shapes(args)?;
    shapes.iter().flatten().all(|&size| size >= 0).or_poison("a size is negative")?;
    Ok(shapes.iter().try_fold(Vec::new(), |all, each| shape::broadcast(&all, each)))
}

pub(super) fn broadcast(_: Op, _: &Ir, args: &Operands) -> Computed {
    extents(&broadcast_all(args)?.or_poison("the shapes do not broadcast")?)
}

pub(super) fn get_extent(op: GetExtent, ir: &Ir, args: &Operands) -> Result<Datum> {
    extent(&args.ints(op.shape(ir))?, args.int(op.dim(ir))?)
}

pub(super) fn num_elements(op: NumElements, ir: &Ir, args: &Operands) -> Result<Datum> {
    Ok(Datum::index(args.ints(op.shape(ir))?.into_iter().fold(1, i64::wrapping_mul)))
}

pub(super) fn rank(op: Rank, ir: &Ir, args: &Operands) -> Result<Datum> {
    Ok(Datum::index(args.tensor(op.shape(ir))?.len() as i64))
}

pub(super) fn split_at(op: SplitAt, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 2]> {
    let (shape, at) = (args.ints(op.operand(ir))?, args.int(op.index(ir))?);
    let at = if at < 0 { at + shape.len() as i64 } else { at };
    let (head, tail) = shape.split_at_checked(at as usize).or_poison("the index is out of range")?;
    Ok([extents(head)?, extents(tail)?])
}

pub(super) fn reduce(op: Reduce, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    (0..).zip(args.ints(op.shape(ir))?).try_fold(args.data(op.init_vals(ir)), |carried, (axis, size)| {
        machine.run_region(op.region(ir), [vec![Datum::index(axis), Datum::index(size)], carried].concat())
    })
}

pub(super) fn assuming(op: Assuming, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
    args.bool(op.witness(ir))?.or_undefined("the constraint does not hold")?;
    machine.run_region(op.do_region(ir), Vec::new())
}
