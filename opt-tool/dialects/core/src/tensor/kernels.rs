//! What the ops compute. An index out of bounds, or a size that does not fit, is undefined.

use relit_eval::{Datum, Machine, Operands, OrFault, Result};
use relit_ir::tensor::{Scalar, SliceRange, Tensor, shape};
use relit_ir::{Ir, Region, Value};

use super::{
    Concat, Dim, Empty, Extract, ExtractSlice, FromElements, Gather, Generate, Insert, Pad, Rank, Reshape, Scatter,
    SliceInsertion, Splat,
};
use crate::mixed::{self, Mixed};
use crate::shaped::reassociation::{Reassociate, collapsed_shape};
use crate::shaped::shape_of;
use crate::shaped::slice::{Slice, dropped, kept};

type Computed = Result<Tensor<'static>>;

const OUT_OF_BOUNDS: &str = "an index is out of bounds";
const WRONG_SIZES: &str = "the sizes do not fit";

/// What the running iteration of an `scf.forall` inserts: the shared output, where, and what.
#[derive(Default)]
pub struct PendingInsertions(pub Vec<(Value, Vec<SliceRange>, Tensor<'static>)>);

/// The numbers that a list of the op's indices stands for.
pub fn resolve(list: &[Mixed], args: &Operands) -> Result<Vec<i64>> {
    let number = |&index| match index {
        Mixed::Static(number) => Ok(number),
        Mixed::Dynamic(value) => args.int(value),
    };
    list.iter().map(number).collect()
}

/// The shape of `result`, given its dynamic `sizes`.
pub fn sized(result: Value, sizes: &[Value], ir: &Ir, args: &Operands) -> Result<Vec<i64>> {
    let shape = resolve(&mixed::join(shape_of(result, ir), sizes), args)?;
    shape.iter().all(|&size| size >= 0).then_some(shape).or_undefined("a size is negative")
}

pub(super) fn dim(op: Dim, ir: &Ir, args: &Operands) -> Result<Datum> {
    let size = args.tensor(op.source(ir))?.shape().get(args.int(op.index(ir))? as usize);
    size.copied().map(Datum::index).or_undefined(OUT_OF_BOUNDS)
}

pub(super) fn rank(op: Rank, ir: &Ir, args: &Operands) -> Result<Datum> {
    Ok(Datum::index(args.tensor(op.tensor(ir))?.rank() as i64))
}

/// Its elements may be anything, and are zero.
pub(super) fn empty(op: Empty, ir: &Ir, args: &Operands) -> Computed {
    let shape = sized(op.result(ir), op.dynamic_sizes(ir), ir, args)?;
    Tensor::splat(&shape, &args.element(op.result(ir))?.of_i64(0)).valid()
}

pub(super) fn splat(op: Splat, ir: &Ir, args: &Operands) -> Computed {
    Tensor::splat(&sized(op.aggregate(ir), op.dynamic_sizes(ir), ir, args)?, &args.scalar(op.input(ir))?).valid()
}

pub(super) fn from_elements(op: FromElements, ir: &Ir, args: &Operands) -> Computed {
    let elements = args.all().iter().map(Datum::scalar).collect::<Result<Vec<_>>>()?;
    Tensor::from_scalars(shape_of(op.result(ir), ir), args.element(op.result(ir))?, elements).valid()
}

fn element_at(index: &[i64], body: Region, machine: &mut Machine) -> Result<Scalar> {
    machine.run_region(body, index.iter().copied().map(Datum::index).collect())?.pop().valid()?.scalar()
}

pub(super) fn generate(op: Generate, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    let shape = sized(op.result(ir), op.dynamic_extents(ir), ir, args)?;
    let elements = shape::indices(&shape).map(|index| element_at(&index, op.body(ir), machine));
    Tensor::from_scalars(&shape, args.element(op.result(ir))?, elements.collect::<Result<Vec<_>>>()?).valid()
}

pub(super) fn concat(op: Concat, ir: &Ir, args: &Operands) -> Computed {
    Tensor::concat(&args.tensors(op.inputs(ir))?, op.dim(ir) as usize).or_undefined(WRONG_SIZES)
}

pub(super) fn pad(op: Pad, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    let source = args.tensor(op.source(ir))?;
    let low = resolve(&mixed::join(&op.static_low(ir), op.low(ir)), args)?;
    let high = resolve(&mixed::join(&op.static_high(ir), op.high(ir)), args)?;
    low.iter().chain(&high).all(|&edge| edge >= 0).or_undefined("the padding is negative")?;
    let size = |(axis, &size): (usize, &i64)| size.checked_add(low[axis])?.checked_add(high[axis]);
    let shape: Vec<_> = source.shape().iter().enumerate().map(size).collect::<Option<_>>().or_undefined(WRONG_SIZES)?;
    let elements = shape::indices(&shape).map(|index| {
        let inner: Vec<_> = index.iter().zip(&low).map(|(at, low)| at - low).collect();
        source.get(&inner).map_or_else(|| element_at(&index, op.region(ir), machine), Ok)
    });
    Tensor::from_scalars(&shape, source.element(), elements.collect::<Result<Vec<_>>>()?).valid()
}

pub(super) fn extract(op: Extract, ir: &Ir, args: &Operands) -> Result<Scalar> {
    args.tensor(op.tensor(ir))?.get(&args.each_int(op.indices(ir))?).or_undefined(OUT_OF_BOUNDS)
}

pub(super) fn insert(op: Insert, ir: &Ir, args: &Operands) -> Computed {
    let ranges: Vec<_> = args.each_int(op.indices(ir))?.into_iter().map(|at| SliceRange::new(at, 1)).collect();
    let element = Tensor::splat(&vec![1; ranges.len()], &args.scalar(op.scalar(ir))?).valid()?;
    args.tensor(op.dest(ir))?.insert_slice(&ranges, &element).or_undefined(OUT_OF_BOUNDS)
}

/// The slice of a tensor of `shape` that each row of `indices` picks along `axes`.
fn picked_slices(shape: &[i64], indices: &Tensor, axes: &[i64]) -> Result<Vec<Vec<SliceRange>>> {
    let slice = |index: &[i64]| {
        let mut ranges: Vec<_> = shape.iter().map(|&size| SliceRange::new(0, size)).collect();
        axes.iter().zip(index).for_each(|(&axis, &at)| ranges[axis as usize] = SliceRange::new(at, 1));
        ranges
    };
    Ok(indices.to_i64s().valid()?.chunks(axes.len()).map(slice).collect())
}

pub(super) fn gather(op: Gather, ir: &Ir, args: &Operands) -> Computed {
    let (source, indices, axes) = (args.tensor(op.source(ir))?, args.tensor(op.indices(ir))?, op.gather_dims(ir));
    let slices = picked_slices(source.shape(), indices, &axes)?;
    let parts =
        slices.iter().map(|ranges| source.slice(ranges)).collect::<Option<Vec<_>>>().or_undefined(OUT_OF_BOUNDS)?;
    let mut shape = indices.shape()[..indices.rank() - 1].to_vec();
    let keeps_axes = shape_of(op.result(ir), ir).len() == shape.len() + source.rank();
    let size = |(axis, &size)| if axes.contains(&axis) { keeps_axes.then_some(1) } else { Some(size) };
    shape.extend((0..).zip(source.shape()).filter_map(size));
    Tensor::from_scalars(&shape, source.element(), parts.iter().flat_map(Tensor::iter)).valid()
}

pub(super) fn scatter(op: Scatter, ir: &Ir, args: &Operands) -> Computed {
    let (source, mut dest) = (args.tensor(op.source(ir))?, args.tensor(op.dest(ir))?.clone());
    let slices = picked_slices(dest.shape(), args.tensor(op.indices(ir))?, &op.scatter_dims(ir))?;
    let mut elements = source.iter();
    for (at, ranges) in slices.iter().enumerate() {
        (!slices[..at].contains(ranges)).or_undefined("its indices are not unique")?;
        let shape: Vec<_> = ranges.iter().map(|range| range.count).collect();
        let part = Tensor::from_fn(&shape, source.element(), |_| elements.next()).or_undefined(WRONG_SIZES)?;
        dest = dest.insert_slice(ranges, &part).or_undefined(OUT_OF_BOUNDS)?;
    }
    Ok(dest)
}

pub fn ranges(slice: &Slice, args: &Operands) -> Result<Vec<SliceRange>> {
    let (sizes, strides) = (resolve(&slice.sizes, args)?, resolve(&slice.strides, args)?);
    let range = |(axis, start)| SliceRange { start, count: sizes[axis], step: strides[axis] };
    Ok(resolve(&slice.offsets, args)?.into_iter().enumerate().map(range).collect())
}

/// For each axis of a slice, whether the type of the sliced `part` leaves it out.
pub fn dropped_axes(slice: &Slice, part: Value, ir: &Ir) -> Result<Vec<bool>> {
    dropped(&slice.shape(), shape_of(part, ir)).valid()
}

pub(super) fn extract_slice(op: ExtractSlice, ir: &Ir, args: &Operands) -> Computed {
    let slice = Slice::of(op, ir);
    let part = args.tensor(op.source(ir))?.slice(&ranges(&slice, args)?).or_undefined(OUT_OF_BOUNDS)?;
    let shape = kept(part.shape(), &dropped_axes(&slice, op.result(ir), ir)?);
    part.reshape(&shape).valid()
}

/// Where the source goes, and the source with the rank of the destination.
fn insertion(op: SliceInsertion, ir: &Ir, args: &Operands) -> Result<(Vec<SliceRange>, Tensor<'static>)> {
    let (slice, source) = (Slice::of(op, ir), args.tensor(op.source(ir))?);
    let sizes = resolve(&slice.sizes, args)?;
    (kept(&sizes, &dropped_axes(&slice, op.source(ir), ir)?) == source.shape()).or_undefined(WRONG_SIZES)?;
    Ok((ranges(&slice, args)?, source.clone().reshape(&sizes).valid()?))
}

pub(super) fn insert_slice(op: SliceInsertion, ir: &Ir, args: &Operands) -> Computed {
    let (ranges, part) = insertion(op, ir, args)?;
    args.tensor(op.dest(ir))?.insert_slice(&ranges, &part).or_undefined(OUT_OF_BOUNDS)
}

pub(super) fn parallel_insert_slice(op: SliceInsertion, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    let (ranges, part) = insertion(op, ir, args)?;
    machine.state::<PendingInsertions>().0.push((op.dest(ir), ranges, part));
    Ok(())
}

pub(super) fn reshape(op: Reshape, ir: &Ir, args: &mut Operands) -> Computed {
    let shape = args.ints(op.shape(ir))?;
    args.take(op.source(ir))?.reshape(&shape).or_undefined(WRONG_SIZES)
}

/// The shape that a collapse or an expansion gives a source of this shape.
pub fn reassociated(op: Reassociate, source: &[i64], ir: &Ir, args: &Operands) -> Result<Vec<i64>> {
    if !op.expands(ir) {
        return Ok(collapsed_shape(source, &op.groups(ir)));
    }
    let shape = resolve(&op.output_shape(ir), args)?;
    (shape.iter().all(|&size| size >= 0) && collapsed_shape(&shape, &op.groups(ir)) == source)
        .or_undefined(WRONG_SIZES)?;
    Ok(shape)
}

pub(super) fn reassociate(op: Reassociate, ir: &Ir, args: &mut Operands) -> Computed {
    let shape = reassociated(op, args.tensor(op.source(ir))?.shape(), ir, args)?;
    args.take(op.source(ir))?.reshape(&shape).or_undefined(WRONG_SIZES)
}
