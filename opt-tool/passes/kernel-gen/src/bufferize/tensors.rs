//! The ops of `tensor` and `bufferization`, on buffers.

use relit_codegen_dialects::bufferization::{AllocTensor, CloneBuffer, ToBuffer, ToTensor};
use relit_codegen_dialects::linalg::{self, Generic, IteratorType};
use relit_core_dialects::arith::Constant;
use relit_core_dialects::memref::{self, Layout};
use relit_core_dialects::mixed::{self, Mixed};
use relit_core_dialects::shaped::slice::{self, Slice};
use relit_core_dialects::shaped::{cast_to, has_layout};
use relit_core_dialects::tensor;
use relit_ir::tensor::shape;
use relit_ir::{AffineMap, OpDef};
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

patterns! {
    pub static PATTERNS = [
        to_tensor,
        to_buffer,
        empty,
        from_elements,
        splat,
        generate,
        insert,
        extract_slice,
        insert_slice,
        counterpart [
            tensor::Cast, tensor::Dim, tensor::Rank, tensor::Extract, tensor::Reshape, tensor::CollapseShape,
            tensor::ExpandShape,
        ],
    ];
}

fn new_buffer(ty: Type, sizes: &[Value], ir: &mut Ir) -> Value {
    memref::Alloc::new(sizes, []).result(Type::memref(ty.shape(), ty.element(), None, None)).value(ir)
}

/// A new buffer with the sizes of `buffer`, and without a layout. `None` if that has no rank.
pub fn allocate_like(buffer: Value, ir: &mut Ir) -> Option<Value> {
    let ty = buffer.ty(ir);
    if let Some(op) = ir.producer::<memref::Alloc>(buffer) {
        let sizes = op.dynamic_sizes(ir).to_vec();
        return Some(new_buffer(ty, &sizes, ir));
    }
    let dynamic = (0..).zip(ty.shape()?).filter(|&(_, &size)| size == DYNAMIC);
    let size =
        |(axis, _)| memref::Dim::new(buffer, Constant::int(ir, Type::index(), axis)).result(Type::index()).value(ir);
    let sizes: Vec<Value> = dynamic.map(size).collect();
    Some(new_buffer(ty, &sizes, ir))
}

pub fn copy_of(buffer: Value, ir: &mut Ir) -> Option<Value> {
    if buffer.ty(ir).rank().is_none() {
        return Some(CloneBuffer::new(buffer).result(buffer.ty(ir)).value(ir));
    }
    let copy = allocate_like(buffer, ir)?;
    memref::CopyData::new(buffer, copy).insert(ir);
    Some(copy)
}

/// The ops that only read or view their operand have twins in `memref`, with the same parts.
fn counterpart(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let twin: &OpDef = match op.is::<tensor::Extract>(ir) {
        true => memref::Load::DEF,
        false => memref::DIALECT.op(&format!("memref.{}", op.def(ir).mnemonic()))?,
    };
    let new = NewOp::new(twin).operands(converter.operands(op, ir)).attrs(op.attrs(ir));
    new.result(converter.ty(op.result_type(ir))).replace(op, ir)
}

/// A tensor is the buffer itself if nothing writes that any more, and else a copy.
fn to_tensor(op: ToTensor, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (buffer, ty) = (op.buffer(ir), converter.ty(op.result_type(ir)));
    require(buffer.ty(ir).rank().is_some() || buffer.ty(ir) == ty)?;
    let own = if op.restrict(ir) && buffer.ty(ir) == ty { buffer } else { copy_of(buffer, ir)? };
    ir.replace(op, [own])
}

/// A buffer that may be written is a copy of the tensor's.
fn to_buffer(op: ToBuffer, ir: &mut Ir, converter: &Converter) -> Attempt {
    let (buffer, ty) = (converter.value(ir, op.tensor(ir)), op.result_type(ir));
    let fits = |wanted: Layout| {
        let own = Layout::of(buffer.ty(ir)).map(|own| own.numbers()).unwrap_or_default();
        relit_ir::compatible_shapes(&wanted.numbers(), &own)
    };
    if ty.memory_space().is_some() || has_layout(ty) && !Layout::of(ty).is_some_and(fits) {
        return Some(Err("a tensor's buffer has neither a layout nor a memory space".into()));
    }
    let own = if op.read_only(ir) { buffer } else { copy_of(buffer, ir)? };
    let cast = cast_to(ir, own, ty);
    ir.replace(op, [cast]).map(Ok)
}

pub fn allocate(op: AllocTensor, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(op.memory_space(ir).is_none())?;
    let buffer = match op.copy(ir) {
        Some(original) => copy_of(converter.value(ir, original), ir)?,
        None => new_buffer(op.result_type(ir), &Vec::from(op.dynamic_sizes(ir)), ir),
    };
    ir.replace(op, [buffer])
}

fn empty(op: tensor::Empty, ir: &mut Ir) -> Rewrite {
    let buffer = new_buffer(op.result_type(ir), &Vec::from(op.dynamic_sizes(ir)), ir);
    ir.replace(op, [buffer])
}

fn from_elements(op: tensor::FromElements, ir: &mut Ir) -> Rewrite {
    let (sizes, elements) = (op.result_type(ir).shape()?, op.elements(ir).to_vec());
    let buffer = new_buffer(op.result_type(ir), &[], ir);
    for (index, element) in shape::indices(sizes).zip(elements) {
        let index: Vec<Value> = index.into_iter().map(|at| Constant::int(ir, Type::index(), at)).collect();
        memref::Store::new(element, buffer, index).insert(ir);
    }
    ir.replace(op, [buffer])
}

/// Replaces `op` with a new buffer, which a loop fills with what `element` makes in its body.
fn fill(op: Op, sizes: &[Value], ir: &mut Ir, element: impl FnOnce(&mut Ir, Block) -> Value) -> Rewrite {
    let ty = op.result_type(ir);
    let rank = ty.rank()?;
    let buffer = new_buffer(ty, sizes, ir);
    let map = AffineMap::identity(rank as u32);
    let generic = Generic::of(ir, &[], &[buffer], vec![map], &vec![IteratorType::Parallel; rank]).insert(ir);
    let body = ir.add_block(generic.region(ir), &[ty.element()]);
    ir.at(Place::End(body), |ir| linalg::Yield::new([element(ir, body)]).insert(ir));
    ir.replace(op, [buffer])
}

fn splat(op: tensor::Splat, ir: &mut Ir) -> Rewrite {
    fill(*op, &Vec::from(op.dynamic_sizes(ir)), ir, |ir, _| op.input(ir))
}

fn generate(op: tensor::Generate, ir: &mut Ir) -> Rewrite {
    let old = op.body(ir).entry(ir)?;
    let end = old.last_op(ir)?.cast::<tensor::Yield>(ir)?;
    fill(*op, &Vec::from(op.dynamic_extents(ir)), ir, |ir, body| {
        let rank = old.args(ir).len() as i64;
        let index = |axis| linalg::LoopIndex::new().dim(axis).result(Type::index()).value(ir);
        let indices: Vec<Value> = (0..rank).map(index).collect();
        ir.inline_block(old, Place::End(body), &indices);
        let element = end.value(ir);
        ir.erase(end);
        element
    })
}

fn insert(op: tensor::Insert, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let buffer = copy_of(converter.value(ir, op.dest(ir)), ir)?;
    memref::Store::new(op.scalar(ir), buffer, op.indices(ir)).insert(ir);
    ir.replace(op, [buffer])
}

/// The part of `buffer` that `op` slices, as a view with the sizes `shape`.
fn view(op: Op, buffer: Value, shape: &[i64], ir: &mut Ir) -> Option<Value> {
    let (slice, ty) = (Slice::of(op, ir), buffer.ty(ir));
    let (whole, dropped) = (Layout::of(ty)?, slice::dropped(&slice.shape(), shape)?);
    let scaled = |indices: &[Mixed]| -> Vec<i64> {
        let product = |(index, &stride): (&Mixed, &i64)| match (index.stored(), stride) {
            (0, _) => 0,
            (index, stride) => shape::multiply(index, stride),
        };
        indices.iter().zip(&whole.strides).map(product).collect()
    };
    let offset = scaled(&slice.offsets).into_iter().fold(0, relit_core_dialects::shaped::add);
    let layout = Layout { offset, strides: slice::kept(&scaled(&slice.strides), &dropped) };
    let [offsets, sizes, strides] = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| mixed::split(list));
    let view = memref::Subview::new(buffer, offsets.1, sizes.1, strides.1);
    let view = view.static_offsets(&offsets.0).static_sizes(&sizes.0).static_strides(&strides.0);
    Some(view.result(layout.memref(shape, ty)).value(ir))
}

fn extract_slice(op: tensor::ExtractSlice, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let part = view(*op, converter.value(ir, op.source(ir)), op.result_type(ir).shape()?, ir)?;
    let buffer = copy_of(part, ir)?;
    ir.replace(op, [buffer])
}

fn insert_slice(op: tensor::InsertSlice, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (source, buffer) = (converter.value(ir, op.source(ir)), copy_of(converter.value(ir, op.dest(ir)), ir)?);
    let part = view(*op, buffer, source.ty(ir).shape()?, ir)?;
    memref::CopyData::new(source, part).insert(ir);
    ir.replace(op, [buffer])
}
