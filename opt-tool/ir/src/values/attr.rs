//! Attributes.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use relit_affine::{AffineMap, IntegerSet};
use relit_number::{Float, FloatFormat, Int};

use super::entity::{Outline, Stored};
use super::intern::{Interned, interner};
use crate::def::{EnumDef, ParamDef};
use crate::{DenseData, Location, Name, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(pub(super) Interned<Stored<AttrKind>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    pub name: Name,
    pub value: Attr,
}

#[derive(PartialEq, Eq, Hash)]
pub enum AttrKind {
    Unit,
    /// An integer or index. `true` and `false` are integers of type `i1`.
    Int(Int, Type),
    Float(Float),
    String(Name, Option<Type>),
    Type(Type),
    Array(Vec<Attr>),
    /// Sorted by name.
    Dictionary(Vec<NamedAttr>),
    /// A symbol, then any nested ones: `@a::@b`.
    SymbolRef(Name, Vec<Name>),
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    Strided {
        strides: Vec<i64>,
        offset: i64,
    },
    /// `array<i32: 1, 2>`, stored like the elements of a [`Dense`](crate::Dense).
    DenseArray {
        element: Type,
        bytes: Vec<u8>,
    },
    /// See [`Dense`](crate::Dense).
    Dense {
        ty: Type,
        bytes: DenseData,
    },
    /// All the strings, or just one if they are all the same.
    DenseStrings {
        ty: Type,
        strings: Vec<Name>,
    },
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    Resource {
        ty: Type,
        resource: Resource,
    },
    Distinct {
        id: u64,
        referenced: Attr,
    },
    Location(Location),
    /// A case of an enum that its dialect spells with `#`.
    Enum(&'static EnumDef, u64),
    /// A dialect's own attribute. Its parameters are attributes too, so generic code can look inside.
    Dialect {
        def: &'static ParamDef,
        params: Vec<Attr>,
        ty: Option<Type>,
    },
    /// An attribute of an unknown dialect, kept as text.
    Opaque {
        dialect: Name,
        body: Name,
        ty: Option<Type>,
    },
}

/// The named data behind `dense_resource<name>`, which a file gives only at its end, if at all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Resource(Interned<(Name, OnceLock<Blob>)>);

pub struct Blob {
    pub alignment: u32,
    pub bytes: Cow<'static, [u8]>,
}

impl Blob {
    pub fn new(alignment: u32, bytes: &[u8]) -> Blob {
        Blob { alignment, bytes: super::lent::borrow(bytes).unwrap_or_else(|| bytes.to_vec().into()) }
    }
}

impl Resource {
    /// A resource that differs from every other, whatever its name.
    pub fn new(name: Name) -> Resource {
        Resource(Interned(Box::leak(Box::new((name, OnceLock::new())))))
    }

    pub fn name(self) -> Name {
        self.0.0.0
    }

    pub fn blob(self) -> &'static OnceLock<Blob> {
        &self.0.0.1
    }
}

impl NamedAttr {
    pub fn new(name: impl Into<Name>, value: impl Into<Attr>) -> NamedAttr {
        NamedAttr { name: name.into(), value: value.into() }
    }

    /// The value called `name` in a list.
    #[inline]
    pub fn find(attrs: &[NamedAttr], name: &str) -> Option<Attr> {
        attrs.iter().find(|attr| attr.name == name).map(|attr| attr.value)
    }
}

interner!(ATTRS: Stored<AttrKind>);

/// Making attributes.
impl Attr {
    pub fn new(kind: AttrKind) -> Attr {
        let store = |kind| Stored { outline: Outline::of_attr(&kind), kind };
        Attr(ATTRS.intern(kind, |kind, stored| *kind == stored.kind, store))
    }

    /// An attribute that equals no other, for a caller that sees to uniqueness itself.
    pub(super) fn unique(kind: AttrKind) -> Attr {
        Attr(Interned(Box::leak(Box::new(Stored { outline: Outline::of_attr(&kind), kind }))))
    }

    pub fn unit() -> Attr {
        Attr::new(AttrKind::Unit)
    }

    pub fn bool(value: bool) -> Attr {
        Attr::wide_int(Type::i1(), Int::from_bool(value))
    }

    /// An integer of the integer or index type `ty`, wrapped to its width.
    pub fn int(ty: Type, value: i64) -> Attr {
        Attr::wide_int(ty, Int::new(ty.bit_width().unwrap_or(64), value))
    }

    pub fn wide_int(ty: Type, value: Int) -> Attr {
        Attr::new(AttrKind::Int(value, ty))
    }

    pub fn i32(value: i64) -> Attr {
        Attr::int(Type::i32(), value)
    }

    pub fn i64(value: i64) -> Attr {
        Attr::int(Type::i64(), value)
    }

    pub fn index(value: i64) -> Attr {
        Attr::int(Type::index(), value)
    }

    pub fn float(value: Float) -> Attr {
        Attr::new(AttrKind::Float(value))
    }

    pub fn f32(value: f64) -> Attr {
        Attr::float(Float::from_f64(FloatFormat::F32, value))
    }

    pub fn f64(value: f64) -> Attr {
        Attr::float(Float::from_f64(FloatFormat::F64, value))
    }

    pub fn string(text: impl Into<Name>) -> Attr {
        Attr::new(AttrKind::String(text.into(), None))
    }

    pub fn symbol(name: impl Into<Name>) -> Attr {
        Attr::new(AttrKind::SymbolRef(name.into(), Vec::new()))
    }

    pub fn array<T: Into<Attr>>(members: impl IntoIterator<Item = T>) -> Attr {
        Attr::new(AttrKind::Array(members.into_iter().map(Into::into).collect()))
    }

    /// `[1, 2]`.
    pub fn i64_list(values: &[i64]) -> Attr {
        Attr::array(values.iter().map(|&value| Attr::i64(value)))
    }

    /// `[1 : i32, 2 : i32]`.
    pub fn i32_list(values: &[i64]) -> Attr {
        Attr::array(values.iter().map(|&value| Attr::i32(value)))
    }

    /// `[1.0 : f32, 2.0 : f32]`.
    pub fn f32_list(values: &[f64]) -> Attr {
        Attr::array(values.iter().map(|&value| Attr::f32(value)))
    }

    /// `["a", "b"]`.
    pub fn string_list(values: &[&str]) -> Attr {
        Attr::array(values.iter().map(|&value| Attr::string(value)))
    }

    /// A dictionary of entries with distinct names, in any order.
    pub fn dictionary(entries: impl IntoIterator<Item = NamedAttr>) -> Attr {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|entry| entry.name);
        Attr::new(AttrKind::Dictionary(entries))
    }

    pub fn distinct(referenced: Attr) -> Attr {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Attr::new(AttrKind::Distinct { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), referenced })
    }

    pub fn dialect(def: &'static ParamDef, params: impl Into<Vec<Attr>>) -> Attr {
        Attr::new(AttrKind::Dialect { def, params: params.into(), ty: None })
    }

    /// This dictionary with `name` set to `value`, or without `name` for `None`.
    pub fn with_entry(self, name: &str, value: Option<Attr>) -> Attr {
        let others = self.as_dictionary().unwrap_or_default().iter().copied().filter(|entry| entry.name != name);
        Attr::dictionary(others.chain(value.map(|value| NamedAttr::new(name, value))))
    }
}

/// Reading attributes.
impl Attr {
    #[inline]
    pub fn kind(self) -> &'static AttrKind {
        &self.0.0.kind
    }

    /// The type of an attribute that has one.
    pub fn ty(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Int(_, ty)
            | AttrKind::Dense { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::Sparse { ty, .. }
            | AttrKind::Resource { ty, .. } => Some(ty),
            AttrKind::Float(value) => Some(Type::float(value.format())),
            AttrKind::String(_, ty) | AttrKind::Opaque { ty, .. } => Some(ty.unwrap_or_else(Type::none)),
            AttrKind::Dialect { ty, .. } => ty,
            _ => None,
        }
    }

    pub fn is_unit(self) -> bool {
        matches!(self.kind(), AttrKind::Unit)
    }

    /// Whether this holds the elements of a shaped type, in whatever form.
    pub fn is_elements(self) -> bool {
        match self.kind() {
            AttrKind::Dense { .. }
            | AttrKind::DenseStrings { .. }
            | AttrKind::Sparse { .. }
            | AttrKind::Resource { .. } => true,
            AttrKind::Dialect { ty, .. } => ty.is_some_and(Type::is_shaped),
            _ => false,
        }
    }

    #[inline]
    pub fn as_int(self) -> Option<&'static Int> {
        match self.kind() {
            AttrKind::Int(value, _) => Some(value),
            _ => None,
        }
    }

    /// An integer's value: zero-extended if its type is unsigned or `i1`, else sign-extended.
    pub fn as_i64(self) -> Option<i64> {
        match self.kind() {
            AttrKind::Int(value, ty) => Some(super::dense::extend(value, *ty)),
            _ => None,
        }
    }

    /// Whether this is an integer of the signless type of `width` bits.
    pub fn is_int(self, width: u32) -> bool {
        matches!(self.kind(), AttrKind::Int(_, ty) if ty.is_int(width))
    }

    pub fn as_bool(self) -> Option<bool> {
        self.as_int().filter(|_| self.is_int(1)).map(|value| !value.is_zero())
    }

    pub fn as_float(self) -> Option<Float> {
        match *self.kind() {
            AttrKind::Float(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_f64(self) -> Option<f64> {
        self.as_float().map(|value| value.to_f64())
    }

    /// A string attribute's exact bytes.
    pub fn as_name(self) -> Option<Name> {
        match *self.kind() {
            AttrKind::String(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn as_str(self) -> Option<&'static str> {
        self.as_name().map(Name::as_str)
    }

    pub fn as_type(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn as_array(self) -> Option<&'static [Attr]> {
        match self.kind() {
            AttrKind::Array(members) => Some(members),
            _ => None,
        }
    }

    pub fn as_dictionary(self) -> Option<&'static [NamedAttr]> {
        match self.kind() {
            AttrKind::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// A dictionary's entry.
    pub fn get(self, name: &str) -> Option<Attr> {
        NamedAttr::find(self.as_dictionary()?, name)
    }

    /// The name in a symbol reference that is not nested.
    pub fn as_symbol(self) -> Option<Name> {
        match self.kind() {
            AttrKind::SymbolRef(root, nested) if nested.is_empty() => Some(*root),
            _ => None,
        }
    }

    pub fn is_symbol_ref(self) -> bool {
        matches!(self.kind(), AttrKind::SymbolRef(..))
    }

    pub fn as_affine_map(self) -> Option<&'static AffineMap> {
        match self.kind() {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    pub fn as_location(self) -> Option<Location> {
        match *self.kind() {
            AttrKind::Location(location) => Some(location),
            _ => None,
        }
    }

    /// The definition of a dialect's own attribute.
    pub fn def(self) -> Option<&'static ParamDef> {
        match self.kind() {
            AttrKind::Dialect { def, .. } => Some(def),
            _ => None,
        }
    }

    /// The parameters, if this is the dialect attribute `wanted`.
    pub fn params(self, wanted: &ParamDef) -> Option<&'static [Attr]> {
        match self.kind() {
            AttrKind::Dialect { def, params, .. } if *def == wanted => Some(params),
            _ => None,
        }
    }

    pub fn is(self, def: &ParamDef) -> bool {
        self.params(def).is_some()
    }
}
