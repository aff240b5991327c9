//! The text of types.

use super::Writer;
use super::attrs::TypeSuffix;
use crate::{Sign, Type, TypeKind};

impl Writer<'_> {
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        if let Some(text) = self.type_texts.get(&ty) {
            return self.out.extend_from_slice(text);
        }
        if !self.collected(ty.into()) && !self.wrote_alias(ty.into()) {
            let start = self.holding(|w| w.type_in_full(ty));
            self.type_texts.insert(ty, self.out[start..].into());
        }
    }

    /// Types with commas between.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.commas(types, Self::ty);
    }

    /// `(a, b) -> c`.
    pub fn function_type(&mut self, inputs: impl IntoIterator<Item = Type>, results: &[Type]) {
        self.text("(");
        self.types(inputs);
        self.text(") -> ");
        self.result_types(results);
    }

    /// What follows an arrow: one type bare, and any other number in parentheses.
    pub fn result_types(&mut self, results: &[Type]) {
        match results {
            &[only] if only.as_function().is_none() => self.ty(only),
            _ => {
                self.text("(");
                self.types(results.iter().copied());
                self.text(")");
            }
        }
    }

    /// ` -> types`, unless there are none.
    pub fn optional_arrow_types(&mut self, results: &[Type]) {
        if !results.is_empty() {
            self.text(" -> ");
            self.result_types(results);
        }
    }

    fn dims_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        for &size in shape.unwrap_or_default() {
            self.dim(size);
            self.text("x");
        }
        if shape.is_none() {
            self.text("*x");
        }
        self.ty(element);
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer { width, sign } => {
                self.text(match sign {
                    Sign::Signless => "i",
                    Sign::Signed => "si",
                    Sign::Unsigned => "ui",
                });
                self.number(*width);
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(part) => self.bracketed("complex", |w| w.ty(*part)),
            TypeKind::Tuple(members) => self.bracketed("tuple", |w| w.types(members.iter().copied())),
            TypeKind::Function { inputs, results } => self.function_type(inputs.iter().copied(), results),
            TypeKind::Tensor { shape, element, encoding } => self.bracketed("tensor", |w| {
                w.dims_and_element(shape.as_deref(), *element);
                if let Some(encoding) = encoding {
                    w.text(", ");
                    w.attr(*encoding);
                }
            }),
            TypeKind::MemRef { shape, element, layout, space } => self.bracketed("memref", |w| {
                w.dims_and_element(shape.as_deref(), *element);
                for &attr in layout.iter().chain(space) {
                    w.text(", ");
                    w.attr_with(attr, TypeSuffix::UnlessDefault);
                }
            }),
            TypeKind::Vector { shape, scalable, element } => self.bracketed("vector", |w| {
                for (size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable { write!(w, "[{size}]x") } else { write!(w, "{size}x") }
                }
                w.ty(*element);
            }),
            TypeKind::Dialect { def, params } => self.dialect_symbol("!", def.dialect, |w| {
                w.text(def.mnemonic);
                (def.print)(w, params);
            }),
            TypeKind::Opaque { dialect, body } => self.dialect_symbol("!", dialect, |w| w.bytes(body.as_bytes())),
        }
    }

    /// `keyword<...>`.
    pub fn bracketed(&mut self, keyword: &str, write_inside: impl FnOnce(&mut Self)) {
        self.text(keyword);
        self.text("<");
        write_inside(self);
        self.text(">");
    }
}
