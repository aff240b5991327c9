//! A memref is a *descriptor*: the allocated pointer, the aligned pointer, the offset, the sizes and the strides.
//! One without a rank is that rank and a pointer to such a descriptor.

use relit_codegen_dialects::llvm::types::{array, pointer, structure};
use relit_codegen_dialects::llvm::{self, Memcpy};
use relit_core_dialects::mixed::{self, Mixed};
use relit_rewrite::prelude::*;

use crate::symbols::Symbols;
use crate::values::{blank, index, load, member, on_stack, with_member};

pub const ALLOCATED: i64 = 0;
pub const ALIGNED: i64 = 1;
pub const OFFSET: i64 = 2;
pub const SIZES: i64 = 3;
pub const STRIDES: i64 = 4;

/// The members of a descriptor without a rank.
pub const RANK: i64 = 0;
pub const RANKED: i64 = 1;

pub const WORD_BYTES: i64 = 8;

pub fn struct_type(rank: Option<usize>) -> Type {
    match rank {
        None => structure(&[Type::i64(), pointer()]),
        Some(0) => structure(&[pointer(), pointer(), Type::i64()]),
        Some(rank) => {
            structure(&[pointer(), pointer(), Type::i64(), array(rank, Type::i64()), array(rank, Type::i64())])
        }
    }
}

/// The types of the members, one after another, as functions take them.
pub fn member_types(rank: Option<usize>) -> Vec<Type> {
    match rank {
        None => vec![Type::i64(), pointer()],
        Some(rank) => [vec![pointer(); 2], vec![Type::i64(); 1 + 2 * rank]].concat(),
    }
}

fn positions(rank: Option<usize>) -> Vec<Vec<i64>> {
    let Some(rank) = rank else { return vec![vec![RANK], vec![RANKED]] };
    let lists = [SIZES, STRIDES].into_iter().flat_map(|list| (0..rank as i64).map(move |axis| vec![list, axis]));
    [ALLOCATED, ALIGNED, OFFSET].into_iter().map(|at| vec![at]).chain(lists).collect()
}

pub fn unpack(ir: &mut Ir, descriptor: Value, rank: Option<usize>) -> Vec<Value> {
    positions(rank).iter().map(|position| member(ir, descriptor, position)).collect()
}

/// The inverse of [`unpack`]. Each size is set together with its stride.
pub fn pack(ir: &mut Ir, members: &[Value], rank: Option<usize>) -> Value {
    let mut members: Vec<(Vec<i64>, Value)> = positions(rank).into_iter().zip(members.iter().copied()).collect();
    members.sort_by_key(|(position, _)| position.get(1).copied());
    let start = blank(ir, struct_type(rank));
    members.into_iter().fold(start, |descriptor, (position, value)| with_member(ir, descriptor, &position, value))
}

/// The sizes of a memref of this type that has these dynamic ones.
pub fn sizes(ir: &mut Ir, ty: Type, dynamic: &[Value]) -> Vec<Value> {
    let size = |size| match size {
        Mixed::Static(number) => index(ir, number),
        Mixed::Dynamic(value) => value,
    };
    mixed::join(ty.shape().unwrap_or_default(), dynamic).into_iter().map(size).collect()
}

pub fn element_count(ir: &mut Ir, ty: Type, dynamic: &[Value]) -> Value {
    let product = sizes(ir, ty, dynamic).into_iter().reduce(|a, b| llvm::Mul::new(a, b).value(ir));
    product.unwrap_or_else(|| index(ir, 1))
}

/// The descriptor of elements that start at the aligned one of `pointers` and follow each other without gaps.
pub fn contiguous(ir: &mut Ir, pointers: [Value; 2], sizes: &[Value]) -> Value {
    let mut descriptor = blank(ir, struct_type(Some(sizes.len())));
    descriptor = with_member(ir, descriptor, &[ALLOCATED], pointers[0]);
    descriptor = with_member(ir, descriptor, &[ALIGNED], pointers[1]);
    let offset = index(ir, 0);
    descriptor = with_member(ir, descriptor, &[OFFSET], offset);
    let mut inner: Option<[Value; 2]> = None;
    for (axis, &size) in sizes.iter().enumerate().rev() {
        let stride = match inner {
            Some([stride, size]) => llvm::Mul::new(stride, size).value(ir),
            None => index(ir, 1),
        };
        descriptor = with_member(ir, descriptor, &[SIZES, axis as i64], size);
        descriptor = with_member(ir, descriptor, &[STRIDES, axis as i64], stride);
        inner = Some([stride, size]);
    }
    descriptor
}

/// The descriptor of `rank` that one without a rank points to. That of rank 0 is the start of any other.
pub fn ranked(ir: &mut Ir, unranked: Value, rank: usize) -> Value {
    let address = member(ir, unranked, &[RANKED]);
    load(ir, address, struct_type(Some(rank)))
}

/// The allocated and the aligned pointer of a memref of type `ty`.
pub fn pointers(ir: &mut Ir, descriptor: Value, ty: Type) -> [Value; 2] {
    let descriptor = if ty.rank().is_some() { descriptor } else { ranked(ir, descriptor, 0) };
    [ALLOCATED, ALIGNED].map(|at| member(ir, descriptor, &[at]))
}

/// The size of a descriptor of this rank.
pub fn bytes_for(ir: &mut Ir, rank: Value) -> Value {
    let [fixed, each] = [3, 2].map(|words| index(ir, words * WORD_BYTES));
    let lists = llvm::Mul::new(rank, each).value(ir);
    llvm::Add::new(lists, fixed).value(ir)
}

/// A function returns what a descriptor without a rank points to on the heap, since its own stack is gone by then.
pub fn to_heap(symbols: &mut Symbols, user: Op, ir: &mut Ir, unranked: Value) -> Result<Value, Failure> {
    let rank = member(ir, unranked, &[RANK]);
    let bytes = bytes_for(ir, rank);
    let new = symbols.call_for(user, "malloc", &[bytes], pointer(), ir)?;
    copy(ir, unranked, new, bytes);
    Ok(pointing_to(ir, unranked, new))
}

/// The caller moves that to its own stack.
pub fn to_stack(symbols: &mut Symbols, user: Op, ir: &mut Ir, unranked: Value) -> Result<Value, Failure> {
    let rank = member(ir, unranked, &[RANK]);
    let bytes = bytes_for(ir, rank);
    let new = words_on_stack(ir, bytes);
    let old = copy(ir, unranked, new, bytes);
    symbols.call(user, "free", &[old], ir)?;
    Ok(pointing_to(ir, unranked, new))
}

/// Room for `bytes`, which pointers and indices can be stored in.
pub fn words_on_stack(ir: &mut Ir, bytes: Value) -> Value {
    llvm::Alloca::new(bytes).elem_type(Type::i8()).alignment(WORD_BYTES).result(pointer()).value(ir)
}

/// Copies what `unranked` points to, and returns where that is.
fn copy(ir: &mut Ir, unranked: Value, to: Value, bytes: Value) -> Value {
    let from = member(ir, unranked, &[RANKED]);
    Memcpy::new(to, from, bytes).is_volatile(false).insert(ir);
    from
}

fn pointing_to(ir: &mut Ir, unranked: Value, address: Value) -> Value {
    let (descriptor, rank) = (blank(ir, struct_type(None)), member(ir, unranked, &[RANK]));
    let descriptor = with_member(ir, descriptor, &[RANK], rank);
    with_member(ir, descriptor, &[RANKED], address)
}

/// The descriptor without a rank for one of `rank`, which goes on the stack.
pub fn unranked(ir: &mut Ir, descriptor: Value, rank: usize) -> Value {
    let one = index(ir, 1);
    let address = on_stack(ir, one, descriptor.ty(ir));
    llvm::Store::new(descriptor, address).insert(ir);
    let rank = index(ir, rank as i64);
    pack(ir, &[rank, address], None)
}

/// The values that stand for `operands` in a call, given the types that they had.
pub fn spread(ir: &mut Ir, operands: &[Value], types: &[Type]) -> Vec<Value> {
    let members =
        |(&operand, ty): (&Value, &Type)| if ty.is_memref() { unpack(ir, operand, ty.rank()) } else { vec![operand] };
    operands.iter().zip(types).flat_map(members).collect()
}
