//! The text of constant tensors: nested lists, hex, or a placeholder.

use super::Writer;
use crate::{Attr, AttrKind, Dense, Float, Int, Type};

impl Writer<'_> {
    /// A dense or sparse attribute, without its type.
    pub(super) fn elements(&mut self, attr: Attr) {
        match *attr.kind() {
            AttrKind::Sparse { indices, values, .. } if !self.is_elided(indices) && !self.is_elided(values) => {
                self.bracketed("sparse", |w| {
                    if element_count(indices) > 0 {
                        w.dense_body(indices, false);
                        w.text(", ");
                        w.dense_body(values, true);
                    }
                });
            }
            AttrKind::Dense { .. } | AttrKind::DenseStrings { .. } if !self.is_elided(attr) => {
                self.bracketed("dense", |w| w.dense_body(attr, true));
            }
            _ => self.text("dense_resource<__elided__>"),
        }
    }

    fn is_elided(&self, attr: Attr) -> bool {
        self.options.elide_elements_above.is_some_and(|limit| element_count(attr) > limit && !is_splat(attr))
    }

    /// What stands between `dense<` and `>`.
    pub fn dense_body(&mut self, attr: Attr, allow_hex: bool) {
        let shape = if is_splat(attr) { &[] } else { attr.ty().and_then(Type::shape).unwrap_or_default() };
        if let AttrKind::DenseStrings { strings, .. } = attr.kind() {
            return self.nested(shape, |w, at| w.quoted(strings[at].as_bytes()));
        }
        let Some(dense) = attr.as_dense() else { return };
        let allow_hex = allow_hex && (self.options.hex_bools || dense.element_type().bit_width() != Some(1));
        if allow_hex && !shape.is_empty() && self.options.hex_elements_above.is_some_and(|limit| dense.len() > limit) {
            return self.hex_elements(dense);
        }
        let (element, bytes) = (dense.element_type(), dense.bytes());
        let size = Dense::element_size(element).unwrap_or(1);
        self.nested(shape, |w, at| {
            let bytes = &bytes[at * size..][..size];
            let Some(part) = element.as_complex() else { return w.stored_number(element, bytes) };
            w.text("(");
            w.stored_number(part, &bytes[..size / 2]);
            w.text(",");
            w.stored_number(part, &bytes[size / 2..]);
            w.text(")");
        });
    }

    fn hex_elements(&mut self, dense: Dense) {
        self.text("\"0x");
        self.hex(&dense.raw());
        self.text("\"");
    }

    /// The elements of an `array<...>`, with commas between.
    pub fn array_elements(&mut self, attr: Attr) {
        let Some(array) = attr.as_dense_array() else { return };
        let element = array.element_type();
        let size = Dense::element_size(element).unwrap_or(1);
        self.commas(array.bytes().chunks(size), |w, bytes| w.stored_number(element, bytes));
    }

    #[inline]
    fn stored_number(&mut self, ty: Type, bytes: &[u8]) {
        if let Some(format) = ty.as_float() {
            self.float(Float::from_bits(
                format,
                bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
            ));
        } else {
            let value = Int::from_le_bytes(ty.bit_width().unwrap_or(64), bytes);
            self.int(&value, if value.width() == 1 { Type::i1() } else { ty });
        }
    }

    /// Writes each element of `shape` in row-major order, in one pair of brackets for each dimension.
    fn nested(&mut self, shape: &[i64], mut write: impl FnMut(&mut Self, usize)) {
        if shape.contains(&0) {
            return;
        }
        let (mut index, mut open) = (vec![0; shape.len()], 0);
        for at in 0.. {
            self.out.resize(self.out.len() + shape.len() - open, b'[');
            open = shape.len();
            write(self, at);
            while open > 0 && index[open - 1] + 1 == shape[open - 1] {
                open -= 1;
                index[open] = 0;
                self.text("]");
            }
            if open == 0 {
                return;
            }
            index[open - 1] += 1;
            self.text(", ");
            self.flush_if_full();
        }
    }
}

fn element_count(attr: Attr) -> usize {
    attr.ty().and_then(Type::element_count).map_or(usize::MAX, |count| count as usize)
}

fn is_splat(attr: Attr) -> bool {
    match attr.kind() {
        AttrKind::DenseStrings { strings, .. } => strings.len() == 1,
        _ => attr.as_dense().is_some_and(Dense::is_splat),
    }
}
