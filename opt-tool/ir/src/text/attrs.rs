//! The text of attributes.

use super::Writer;
use crate::def::{EnumDef, EnumStorage};
use crate::{Attr, AttrKind, Float, Int, NamedAttr, Type};

/// Whether ` : type` follows an attribute that has a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for `i64` and `f64`, which the parser assumes.
    UnlessDefault,
    Never,
}

impl Writer<'_> {
    pub fn attr(&mut self, attr: Attr) {
        self.attr_with(attr, TypeSuffix::Always);
    }

    pub fn attr_without_type(&mut self, attr: Attr) {
        self.attr_with(attr, TypeSuffix::Never);
    }

    /// A dialect's attribute without `#dialect.mnemonic`, where the reader knows which it is.
    pub fn attr_stripped(&mut self, attr: Attr) {
        match attr.kind() {
            _ if self.collected(attr.into()) || self.wrote_alias(attr.into()) => {}
            AttrKind::Dialect { def, params, .. } if !params.is_empty() => (def.print)(self, params),
            AttrKind::Enum(def, value) => self.enum_case(def, *value),
            _ => self.attr(attr),
        }
    }

    /// What follows an enum's mnemonic.
    fn enum_case(&mut self, def: &EnumDef, value: u64) {
        match def.storage {
            EnumStorage::Bracketed(_) => self.bracketed("", |w| w.text(&def.spell(value))),
            _ => write!(self, " {}", def.spell(value)),
        }
    }

    /// `{a = 1, b}`.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = NamedAttr>) {
        self.text("{");
        self.commas(entries, |w, entry| {
            w.keyword_or_string(entry.name.as_bytes());
            if !entry.value.is_unit() {
                w.text(" = ");
                w.attr(entry.value);
            }
        });
        self.text("}");
    }

    /// A float's value, without its type. Returns whether it had to be written in hex.
    #[inline]
    pub fn float(&mut self, value: Float) -> bool {
        value.write_mlir(&mut self.out)
    }

    /// An integer's value, without its type.
    pub fn int(&mut self, value: &Int, ty: Type) {
        if ty.is_int(1) {
            self.text(if value.is_zero() { "false" } else { "true" });
        } else {
            value.write_decimal(&mut self.out, !ty.is_unsigned());
        }
    }

    pub(super) fn attr_with(&mut self, attr: Attr, suffix: TypeSuffix) {
        if !self.collected(attr.into()) && !self.wrote_alias(attr.into()) {
            self.attr_in_full(attr, suffix);
        }
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, suffix: TypeSuffix) {
        let mut is_implied = suffix == TypeSuffix::Never;
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Int(value, ty) => {
                self.int(value, *ty);
                is_implied |= ty.is_int(1) || suffix == TypeSuffix::UnlessDefault && ty.is_int(64);
            }
            AttrKind::Float(value) => {
                let is_hex = self.float(*value);
                is_implied |= suffix == TypeSuffix::UnlessDefault && !is_hex && attr.ty() == Some(Type::f64());
            }
            AttrKind::String(text, _) => self.quoted(text.as_bytes()),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(members) => {
                self.text("[");
                self.commas(members, |w, &member| w.attr_with(member, TypeSuffix::UnlessDefault));
                self.text("]");
            }
            AttrKind::Dictionary(entries) => self.dictionary(entries.iter().copied()),
            AttrKind::SymbolRef(root, nested) => {
                self.symbol(*root);
                for &name in nested {
                    self.text("::");
                    self.symbol(name);
                }
            }
            AttrKind::AffineMap(map) => write!(self, "affine_map<{map}>"),
            AttrKind::IntegerSet(set) => write!(self, "affine_set<{set}>"),
            AttrKind::Strided { strides, offset } => self.bracketed("strided", |w| {
                w.text("[");
                w.commas(strides.iter().copied(), Self::dim);
                w.text("]");
                if *offset != 0 {
                    w.text(", offset: ");
                    w.dim(*offset);
                }
            }),
            AttrKind::DenseArray { element, bytes } => self.bracketed("array", |w| {
                w.ty(*element);
                w.text(if bytes.is_empty() { "" } else { ": " });
                w.array_elements(attr);
            }),
            AttrKind::Dense { .. } | AttrKind::DenseStrings { .. } | AttrKind::Sparse { .. } => self.elements(attr),
            AttrKind::Resource { resource, .. } => {
                self.bracketed("dense_resource", |w| w.keyword_or_string(resource.name().as_bytes()));
                if self.seen_resources.insert(*resource) {
                    self.resources.push(*resource);
                }
            }
            AttrKind::Distinct { id, referenced } => {
                let next = self.distinct_ids.len();
                let number = *self.distinct_ids.entry(*id).or_insert(next);
                write!(self, "distinct[{number}]<");
                if !referenced.is_unit() {
                    self.attr(*referenced);
                }
                self.text(">");
            }
            AttrKind::Location(location) => self.location(*location),
            AttrKind::Enum(def, value) => self.dialect_symbol("#", def.dialect, |w| {
                if let EnumStorage::Bracketed(mnemonic) | EnumStorage::Keyword(mnemonic) = def.storage {
                    w.text(mnemonic);
                }
                w.enum_case(def, *value);
            }),
            AttrKind::Dialect { def, params, .. } => self.dialect_symbol("#", def.dialect, |w| {
                w.text(def.mnemonic);
                (def.print)(w, params);
            }),
            AttrKind::Opaque { dialect, body, .. } => self.dialect_symbol("#", dialect, |w| w.bytes(body.as_bytes())),
        }
        if !is_implied && let Some(ty) = attr.ty().filter(|ty| !ty.is_none()) {
            self.text(" : ");
            self.ty(ty);
        }
    }
}
