//! Where the elements of a memref are in its buffer.

use relit_ir::{AffineExpr, AffineMap};
use relit_rewrite::prelude::*;

/// Element `i` is at `offset + i[0] * strides[0] + ...`. Any of the numbers may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub offset: i64,
    pub strides: Vec<i64>,
}

impl Layout {
    /// `None` unless `ty` is a ranked memref whose layout, however it is written, has strides.
    pub fn of(ty: Type) -> Option<Layout> {
        let shape = ty.shape().filter(|_| ty.is_memref())?;
        let (strides, offset) = match ty.layout().map(Attr::kind) {
            None => AffineMap::identity(shape.len() as u32).strides_and_offset(shape)?,
            Some(AttrKind::AffineMap(map)) => map.strides_and_offset(shape)?,
            Some(AttrKind::Strided { strides, offset }) => (strides.clone(), *offset),
            Some(_) => return None,
        };
        Some(Layout { offset, strides })
    }

    /// A memref of this layout and `shape`, with the element type and memory space of `like`.
    pub fn memref(self, shape: &[i64], like: Type) -> Type {
        let layout = Attr::new(AttrKind::Strided { strides: self.strides, offset: self.offset });
        Type::memref(Some(shape), like.element(), Some(layout), like.memory_space())
    }

    /// The offset, and then the strides.
    pub fn numbers(&self) -> Vec<i64> {
        [&[self.offset], &self.strides[..]].concat()
    }

    /// The same as a map, with a symbol for each dynamic number.
    pub fn affine_map(&self) -> AffineMap {
        let mut symbols = 0;
        let mut term = |number| {
            symbols += u32::from(number == DYNAMIC);
            if number == DYNAMIC { AffineExpr::symbol(symbols - 1) } else { AffineExpr::constant(number) }
        };
        let mut address = term(self.offset);
        for (axis, &stride) in (0..).zip(&self.strides) {
            address = address + AffineExpr::dim(axis) * term(stride);
        }
        AffineMap { dims: self.strides.len() as u32, symbols, results: vec![address] }
    }
}

/// Checks that the op's result, which it calls `noun`, is in the memory space of its first operand.
pub(super) fn verify_same_space(op: impl View, ir: &Ir, source_noun: &str, noun: &str) -> Verdict {
    let op = op.op();
    let (source, result) = (op.operand(ir, 0).ty(ir), op.result_type(ir));
    if source.memory_space() == result.memory_space() {
        return Ok(());
    }
    let message = format_args!(
        "different memory spaces specified for {source_noun} type '{source}' and {noun} memref type '{result}'"
    );
    Err(op.plain_error(ir, message))
}

/// The same for the element type.
pub(super) fn verify_same_element(op: impl View, ir: &Ir, source_noun: &str) -> Verdict {
    let op = op.op();
    let (source, result) = (op.operand(ir, 0).ty(ir), op.result_type(ir));
    if source.element() == result.element() {
        return Ok(());
    }
    let message = format_args!(
        "different element types specified for {source_noun} type '{source}' and result memref type '{result}'"
    );
    Err(op.plain_error(ir, message))
}
