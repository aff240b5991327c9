//! The types that values get, and the small things that every lowering makes at the cursor.

use relit_codegen_dialects::llvm::types::{self, pointer};
use relit_codegen_dialects::llvm::{self, GetElementPtr};
use relit_codegen_dialects::tf_framework::{JIT_CALLABLE_TYPE, OP_KERNEL_CONTEXT_TYPE};
use relit_core_dialects::memref::Layout;
use relit_rewrite::prelude::*;

use crate::descriptors;

/// A type that has no lowering stays as it is.
pub fn lowered_type(ty: Type) -> Type {
    if ty.is_memref() {
        let is_strided = ty.rank().is_none() || Layout::of(ty).is_some();
        let has_descriptor =
            is_strided && ty.memory_space().is_none() && types::is_compatible(lowered_type(ty.element()));
        return if has_descriptor { descriptors::struct_type(ty.rank()) } else { ty };
    }
    match (ty.as_complex(), ty.as_integer()) {
        (Some(part), _) => types::structure(&[lowered_type(part); 2]),
        (_, Some((width, _))) => Type::int(width),
        _ if ty.is_index() => Type::i64(),
        _ if ty.is(&OP_KERNEL_CONTEXT_TYPE) || ty.is(&JIT_CALLABLE_TYPE) => pointer(),
        _ => ty,
    }
}

pub fn index(ir: &mut Ir, number: i64) -> Value {
    llvm::Constant::index(ir, Type::i64(), number)
}

pub fn null(ir: &mut Ir) -> Value {
    llvm::Zero::new().result(pointer()).value(ir)
}

pub fn member(ir: &mut Ir, container: Value, position: &[i64]) -> Value {
    llvm::ExtractValue::new(container).position(position).value(ir)
}

pub fn with_member(ir: &mut Ir, container: Value, position: &[i64], value: Value) -> Value {
    llvm::InsertValue::new(container, value).position(position).value(ir)
}

/// A struct of which no member is set yet.
pub fn blank(ir: &mut Ir, ty: Type) -> Value {
    llvm::Poison::new().result(ty).value(ir)
}

pub fn load(ir: &mut Ir, address: Value, ty: Type) -> Value {
    llvm::Load::new(address).result(ty).value(ir)
}

/// Room for `count` values of the type `element`.
pub fn on_stack(ir: &mut Ir, count: Value, element: Type) -> Value {
    llvm::Alloca::new(count).elem_type(element).result(pointer()).value(ir)
}

/// The bytes from one `element` to the next, whatever the target.
pub fn size_of(ir: &mut Ir, element: Type) -> Value {
    let second = GetElementPtr::member(null(ir), element, &[1]).value(ir);
    llvm::PtrToInt::new(second).result(Type::i64()).value(ir)
}

/// An array on the stack with what `make` gives for each position. Returns its length, of the type `counter`, and its address.
pub fn stack_array(
    ir: &mut Ir,
    counter: Type,
    length: usize,
    element: Type,
    make: &dyn Fn(&mut Ir, usize) -> Value,
) -> [Value; 2] {
    let count = llvm::Constant::int(ir, counter, length as i64);
    if length == 0 {
        return [count, null(ir)];
    }
    let array = on_stack(ir, count, element);
    for at in 0..length {
        let position = llvm::Constant::int(ir, counter, at as i64);
        let address = GetElementPtr::indexed(array, element, position).value(ir);
        llvm::Store::new(make(ir, at), address).insert(ir);
    }
    [count, array]
}

/// A [`stack_array`] of integers, counted in their own type.
pub fn stack_integers(ir: &mut Ir, ty: Type, numbers: &[i64]) -> [Value; 2] {
    stack_array(ir, ty, numbers.len(), ty, &|ir, at| llvm::Constant::int(ir, ty, numbers[at]))
}
