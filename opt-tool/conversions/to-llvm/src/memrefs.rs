//! The ops of `memref` that host code has.

use relit_codegen_dialects::llvm::types::{self, pointer};
use relit_codegen_dialects::llvm::{self, GetElementPtr, Linkage, UnnamedAddr};
use relit_core_dialects::memref;
use relit_core_dialects::mixed::Mixed;
use relit_core_dialects::shaped::slice::Slice;
use relit_core_dialects::shaped::{asked_axis, has_layout};
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

use crate::arithmetic::resized;
use crate::descriptors::{self, ALIGNED, OFFSET, RANK, RANKED, SIZES, STRIDES, contiguous, pointers};
use crate::symbols::Symbols;
use crate::values::{self, index, lowered_type, member, size_of};

patterns! {
    pub static PATTERNS for Symbols =
        [allocate, allocate_on_stack, free, global, get_global, load, store, dim, rank, cast, reinterpret, reshape];
}

/// What `malloc` aligns to.
const HEAP_ALIGNMENT: i64 = 16;

fn allocate(symbols: &mut Symbols, op: memref::Alloc, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (ty, dynamic) = (op.result_type(ir), converter.operands(op, ir));
    if has_layout(ty) || op.alignment(ir) > Some(HEAP_ALIGNMENT) {
        return Err("malloc gives neither its layout nor its alignment".into());
    }
    let (count, each) = (descriptors::element_count(ir, ty, &dynamic), size_of(ir, lowered_type(ty.element())));
    let bytes = llvm::Mul::new(count, each).value(ir);
    let (memory, sizes) =
        (symbols.call_for(*op, "malloc", &[bytes], pointer(), ir)?, descriptors::sizes(ir, ty, &dynamic));
    let descriptor = contiguous(ir, [memory; 2], &sizes);
    ir.replace(op, [descriptor]);
    Ok(())
}

fn allocate_on_stack(op: memref::Alloca, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (ty, dynamic) = (op.result_type(ir), converter.operands(op, ir));
    require(!has_layout(ty))?;
    let memory = llvm::Alloca::new(descriptors::element_count(ir, ty, &dynamic)).elem_type(lowered_type(ty.element()));
    let memory = memory.given(op.alignment(ir), |new, bytes| new.alignment(bytes)).result(pointer()).value(ir);
    let sizes = descriptors::sizes(ir, ty, &dynamic);
    let descriptor = contiguous(ir, [memory; 2], &sizes);
    ir.replace(op, [descriptor])
}

fn free(symbols: &mut Symbols, op: memref::Dealloc, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let descriptor = converter.value(ir, op.memref(ir));
    let [allocated, _] = pointers(ir, descriptor, op.memref(ir).ty(ir));
    symbols.call(*op, "free", &[allocated], ir)?;
    ir.erase(op);
    Ok(())
}

/// A global is one array of all its elements. One without a value starts as zeros.
fn global(op: memref::Global, ir: &mut Ir) -> Rewrite {
    let (ty, initial) = (op.r#type(ir), op.initial_value(ir));
    let (count, element) = (ty.element_count()?, lowered_type(ty.element()));
    require(
        !has_layout(ty)
            && ty.memory_space().is_none()
            && element.bit_width().is_some()
            && types::is_compatible(element),
    )?;
    let flat = Type::tensor(&[count], element);
    let value = match initial {
        Some(unit) if unit.is_unit() => {
            Some(Dense::from_bytes(flat, vec![0; Dense::element_size(element)? * count.min(1) as usize]))
        }
        Some(value) => Some(value.as_dense()?.with_type(flat)),
        None => None,
    };
    llvm::Global::new()
        .sym_name(op.sym_name(ir))
        .global_type(types::array(count as usize, element))
        .given(value, |new, value| new.with_value(value))
        .given(op.alignment(ir), |new, bytes| new.alignment(bytes))
        .constant(op.constant(ir))
        .linkage(if op.is_public(ir) || initial.is_none() { Linkage::External } else { Linkage::Private })
        .unnamed_addr(UnnamedAddr::None)
        .replace(op, ir)
}

fn get_global(op: memref::GetGlobal, ir: &mut Ir) -> Rewrite {
    let address = llvm::AddressOf::new().global_name(op.name(ir)).result(pointer()).value(ir);
    let sizes = descriptors::sizes(ir, op.result_type(ir), &[]);
    let descriptor = contiguous(ir, [address; 2], &sizes);
    ir.replace(op, [descriptor])
}

/// The address of an element of `memref`. The indices have their new type.
fn address(memref: Value, indices: &[Value], ir: &mut Ir, converter: &Converter) -> Value {
    let descriptor = converter.value(ir, memref);
    let mut position = member(ir, descriptor, &[OFFSET]);
    for (axis, &index) in (0..).zip(indices) {
        let step = llvm::Mul::new(index, member(ir, descriptor, &[STRIDES, axis])).value(ir);
        position = llvm::Add::new(position, step).value(ir);
    }
    let base = member(ir, descriptor, &[ALIGNED]);
    GetElementPtr::indexed(base, lowered_type(memref.ty(ir).element()), position).value(ir)
}

fn converted(values: Vec<Value>, ir: &mut Ir, converter: &Converter) -> Vec<Value> {
    values.into_iter().map(|value| converter.value(ir, value)).collect()
}

fn load(op: memref::Load, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let indices = converted(op.indices(ir).to_vec(), ir, converter);
    let address = address(op.memref(ir), &indices, ir, converter);
    llvm::Load::new(address).result(converter.ty(op.result_type(ir))).replace(op, ir)
}

fn store(op: memref::Store, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let indices = converted(op.indices(ir).to_vec(), ir, converter);
    let address = address(op.memref(ir), &indices, ir, converter);
    llvm::Store::new(converter.value(ir, op.value(ir)), address).replace(op, ir)
}

/// A member of a struct can be chosen only by a constant. Otherwise it is read from memory.
fn dim(op: memref::Dim, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (descriptor, axis) = (converter.value(ir, op.source(ir)), converter.value(ir, op.index(ir)));
    let constant = ir.producer::<llvm::Constant>(axis).map(|constant| constant.value(ir));
    let unranked = match (asked_axis(op.source(ir), constant, ir), op.source(ir).ty(ir).rank()) {
        (Some(axis), Some(_)) => {
            return llvm::ExtractValue::new(descriptor)
                .position(&[SIZES, axis as i64])
                .result(Type::i64())
                .replace(op, ir);
        }
        (None, Some(rank)) => descriptors::unranked(ir, descriptor, rank),
        (_, None) => descriptor,
    };
    let sizes =
        GetElementPtr::member(member(ir, unranked, &[RANKED]), descriptors::struct_type(Some(0)), &[1]).value(ir);
    let address = GetElementPtr::indexed(sizes, Type::i64(), axis).value(ir);
    llvm::Load::new(address).result(Type::i64()).replace(op, ir)
}

/// The rank of a memref that has one folds.
fn rank(op: memref::Rank, ir: &mut Ir, converter: &Converter) -> Rewrite {
    require(op.memref(ir).ty(ir).rank().is_none())?;
    llvm::ExtractValue::new(converter.value(ir, op.memref(ir))).position(&[RANK]).result(Type::i64()).replace(op, ir)
}

fn cast(op: memref::Cast, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let descriptor = converter.value(ir, op.source(ir));
    let result = match (op.source(ir).ty(ir).rank(), op.result_type(ir).rank()) {
        (Some(rank), None) => descriptors::unranked(ir, descriptor, rank),
        (None, Some(rank)) => descriptors::ranked(ir, descriptor, rank),
        _ => descriptor,
    };
    ir.replace(op, [result])
}

fn reinterpret(op: memref::ReinterpretCast, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let descriptor = converter.value(ir, op.source(ir));
    let mut members = pointers(ir, descriptor, op.source(ir).ty(ir)).to_vec();
    let Slice { offsets, sizes, strides } = Slice::of(op, ir);
    members.extend([offsets, sizes, strides].concat().into_iter().map(|number| match number {
        Mixed::Static(number) => index(ir, number),
        Mixed::Dynamic(value) => converter.value(ir, value),
    }));
    let result = descriptors::pack(ir, &members, op.result_type(ir).rank());
    ir.replace(op, [result])
}

fn reshape(op: memref::Reshape, ir: &mut Ir, converter: &Converter) -> Result<(), Failure> {
    let (list, descriptor) = (op.shape(ir), converter.value(ir, op.source(ir)));
    let rank = list.ty(ir).dim(0).ok_or("the length of its shape is not static")?;
    let size = |axis| {
        let address = address(list, &[index(ir, axis)], ir, converter);
        let size = values::load(ir, address, lowered_type(list.ty(ir).element()));
        resized(ir, size, Type::i64(), true)
    };
    let sizes: Vec<Value> = (0..rank).map(size).collect();
    let memory = pointers(ir, descriptor, op.source(ir).ty(ir));
    let mut result = contiguous(ir, memory, &sizes);
    if op.result_type(ir).rank().is_none() {
        result = descriptors::unranked(ir, result, sizes.len());
    }
    ir.replace(op, [result]);
    Ok(())
}
