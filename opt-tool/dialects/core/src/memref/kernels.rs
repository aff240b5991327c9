//! Allocating, viewing, reading and writing at run time. New elements may be anything, and are zero.

use relit_eval::{Buffer, Datum, Machine, Operands, OrFault, Result, datum_of, types};
use relit_ir::tensor::{Padding, Scalar, Tensor, shape};
use relit_ir::{Ir, Op, Value};

use super::subview::dropped_axes;
use super::{
    Alloc, Alloca, CopyData, Dealloc, Dim, ExtractStridedMetadata, GetGlobal, Global, Load, Rank, Realloc,
    ReinterpretCast, Reshape, Store, Subview, Transpose,
};
use crate::shaped::reassociation::Reassociate;
use crate::shaped::slice::{Slice, kept};
use crate::tensor::kernels::{ranges, reassociated, resolve, sized};

fn buffer<'a>(value: Value, args: &'a Operands) -> Result<&'a Buffer> {
    args.datum(value).downcast()
}

pub(super) fn prefetch(_: Op, _: &Ir, _: &Operands) -> Result<()> {
    Ok(())
}

/// The content of a new tensor or buffer for `result`, which has these dynamic sizes.
pub fn blank(result: Value, sizes: &[Value], ir: &Ir, args: &Operands) -> Result<Tensor<'static>> {
    Tensor::splat(&sized(result, sizes, ir, args)?, &args.element(result)?.of_i64(0)).valid()
}

pub(super) fn allocate(op: Alloc, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    machine.allocate(*op, blank(op.memref(ir), op.dynamic_sizes(ir), ir, args)?)
}

pub(super) fn allocate_on_stack(op: Alloca, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    machine.allocate_on_stack(*op, blank(op.memref(ir), op.dynamic_sizes(ir), ir, args)?)
}

pub(super) fn reallocate(op: Realloc, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Datum> {
    let (source, size) =
        (buffer(op.source(ir), args)?, sized(op.result(ir), op.dynamic_result_size(ir).as_slice(), ir, args)?);
    let (content, growth) = (source.content()?, Padding { high: size[0] - source.sizes[0], ..Padding::default() });
    machine.free(source)?;
    machine.allocate(*op, content.pad(&[growth], &content.element().of_i64(0)).valid()?)
}

pub(super) fn free(op: Dealloc, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<()> {
    machine.free(buffer(op.memref(ir), args)?)
}

pub(super) fn global(op: GetGlobal, ir: &Ir, _: &Operands, machine: &mut Machine) -> Result<Datum> {
    let (global, ty) = (ir.find_symbol::<Global>(op, op.name(ir)).valid()?, op.result_type(ir));
    let initial = global.initial_value(ir).filter(|value| !value.is_unit()).and_then(datum_of);
    let variable = machine.variable(&format!("@{}", op.name(ir)), initial.is_none().then_some(ty));
    let held = types::conform(variable.content().or(initial).or_unsupported("a global without a value")?, ty)?;
    variable.assign(held.clone());
    Ok(held)
}

pub(super) fn load(op: Load, ir: &Ir, args: &Operands) -> Result<Scalar> {
    buffer(op.memref(ir), args)?.load(&args.each_int(op.indices(ir))?)
}

pub(super) fn store(op: Store, ir: &Ir, args: &Operands) -> Result<()> {
    buffer(op.memref(ir), args)?.store(&args.each_int(op.indices(ir))?, args.scalar(op.value(ir))?)
}

pub(super) fn copy(op: CopyData, ir: &Ir, args: &Operands) -> Result<()> {
    buffer(op.target(ir), args)?.fill(&buffer(op.source(ir), args)?.content()?)
}

pub(super) fn dim(op: Dim, ir: &Ir, args: &Operands) -> Result<Datum> {
    let size = buffer(op.source(ir), args)?.sizes.get(args.int(op.index(ir))? as usize);
    size.copied().map(Datum::index).or_undefined("the axis is out of range")
}

pub(super) fn rank(op: Rank, ir: &Ir, args: &Operands) -> Result<Datum> {
    Ok(Datum::index(buffer(op.memref(ir), args)?.sizes.len() as i64))
}

pub(super) fn metadata(op: ExtractStridedMetadata, ir: &Ir, args: &Operands) -> Result<(Datum, Vec<Datum>)> {
    let source = buffer(op.source(ir), args)?;
    let numbers = [&[source.offset], &source.sizes[..], &source.strides].concat();
    Ok((Datum::custom(source.view(0, Vec::new(), Vec::new())?), numbers.into_iter().map(Datum::index).collect()))
}

pub(super) fn subview(op: Subview, ir: &Ir, args: &Operands) -> Result<Datum> {
    let (source, ranges) = (buffer(op.source(ir), args)?, ranges(&Slice::of(op, ir), args)?);
    Tensor::splat(&source.sizes, &false.into())
        .and_then(|whole| whole.slice(&ranges))
        .or_undefined("the view is out of bounds")?;
    let scaled = ranges.iter().zip(&source.strides);
    let offset = scaled
        .clone()
        .fold(source.offset, |offset, (range, &stride)| offset.wrapping_add(range.start.wrapping_mul(stride)));
    let (sizes, strides): (Vec<_>, Vec<_>) =
        scaled.map(|(range, &stride)| (range.count, range.step.wrapping_mul(stride))).unzip();
    let dropped = dropped_axes(op, ir).valid()?;
    source.view(offset, kept(&sizes, &dropped), kept(&strides, &dropped)).map(Datum::custom)
}

pub(super) fn reinterpret(op: ReinterpretCast, ir: &Ir, args: &Operands) -> Result<Datum> {
    let Slice { offsets, sizes, strides } = Slice::of(op, ir);
    buffer(op.source(ir), args)?
        .view(resolve(&offsets, args)?[0], resolve(&sizes, args)?, resolve(&strides, args)?)
        .map(Datum::custom)
}

pub(super) fn transpose(op: Transpose, ir: &Ir, args: &Operands) -> Result<Datum> {
    let (source, map) = (buffer(op.r#in(ir), args)?, op.permutation(ir).as_affine_map().valid()?);
    let permuted = |list: &[i64]| map.evaluate(list, &[]).valid();
    source.view(source.offset, permuted(&source.sizes)?, permuted(&source.strides)?).map(Datum::custom)
}

pub(super) fn reshape(op: Reshape, ir: &Ir, args: &Operands) -> Result<Datum> {
    let (source, sizes) = (buffer(op.source(ir), args)?, buffer(op.shape(ir), args)?.content()?.to_i64s().valid()?);
    (shape::element_count(&sizes) == shape::element_count(&source.sizes)).or_undefined("the sizes do not fit")?;
    let strides = shape::strides(&sizes);
    source.view(source.offset, sizes, strides).map(Datum::custom)
}

pub(super) fn reassociate(op: Reassociate, ir: &Ir, args: &Operands) -> Result<Datum> {
    let source = buffer(op.source(ir), args)?;
    let (sizes, groups) = (reassociated(op, &source.sizes, ir, args)?, op.groups(ir));
    let mut strides = Vec::new();
    for (outer, group) in groups.into_iter().enumerate() {
        let packed =
            |sizes: &[i64], last: i64| shape::strides(sizes).into_iter().map(move |stride| stride.wrapping_mul(last));
        if op.expands(ir) {
            strides.extend(packed(&sizes[group], source.strides[outer]));
            continue;
        }
        // The stride along a size of 1 says nothing.
        let last = source.strides[group.clone().rfind(|&axis| source.sizes[axis] != 1).unwrap_or(group.end - 1)];
        let is_packed = |(axis, stride): (usize, i64)| source.sizes[axis] == 1 || source.strides[axis] == stride;
        group
            .clone()
            .zip(packed(&source.sizes[group], last))
            .all(is_packed)
            .or_undefined("the axes are not contiguous")?;
        strides.push(last);
    }
    strides.resize(sizes.len(), 1);
    source.view(source.offset, sizes, strides).map(Datum::custom)
}
