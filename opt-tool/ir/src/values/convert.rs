//! Between attributes and plain Rust values.

use crate::{Attr, AttrKind, Dense, Float, Location, Name, NamedAttr, Type};

/// A value that some attributes hold. The accessors of op views return these.
pub trait FromAttr: Sized {
    fn from_attr(attr: Attr) -> Option<Self>;

    /// The value of one element of a list, which some types can read without making an attribute of it.
    fn from_element(dense: Dense, at: usize) -> Option<Self> {
        Self::from_attr(dense.element(at))
    }
}

impl FromAttr for i64 {
    fn from_attr(attr: Attr) -> Option<i64> {
        attr.as_i64()
    }

    fn from_element(dense: Dense, at: usize) -> Option<i64> {
        let ty = dense.element_type();
        if ty.is_int(64) || ty.is_int(32) { Some(dense.i64(at)) } else { dense.element(at).as_i64() }
    }
}

impl Attr {
    /// The value as a `T`: `attr.read::<Vec<i64>>()`.
    pub fn read<T: FromAttr>(self) -> Option<T> {
        T::from_attr(self)
    }
}

macro_rules! readers {
    ($($ty:ty = $read:expr;)*) => {$(
        impl FromAttr for $ty {
            fn from_attr(attr: Attr) -> Option<Self> {
                $read(attr)
            }
        }
    )*};
}

readers! {
    Attr = Some;
    bool = Attr::as_bool;
    f64 = Attr::as_f64;
    Float = Attr::as_float;
    Type = Attr::as_type;
    Dense = Attr::as_dense;
    &'static str = Attr::as_str;
    &'static [Attr] = Attr::as_array;
    &'static [NamedAttr] = Attr::as_dictionary;
    Name = |attr: Attr| attr.as_name().or(attr.as_symbol());
}

/// A list in any of its spellings: `[1, 2]`, `array<i64: 1, 2>` or `dense<[1, 2]>`.
impl<T: FromAttr> FromAttr for Vec<T> {
    fn from_attr(attr: Attr) -> Option<Self> {
        /// A splat can claim any length; no real list comes near this.
        const LONGEST: usize = 1 << 24;
        match attr.kind() {
            AttrKind::Array(members) => members.iter().copied().map(T::from_attr).collect(),
            _ => {
                let dense = attr.as_dense().or(attr.as_dense_array()).filter(|dense| dense.len() <= LONGEST)?;
                (0..dense.len()).map(|at| T::from_element(dense, at)).collect()
            }
        }
    }
}

macro_rules! writers {
    ($($ty:ty = $make:expr;)*) => {$(
        impl From<$ty> for Attr {
            fn from(value: $ty) -> Attr {
                $make(value)
            }
        }
    )*};
}

writers! {
    bool = Attr::bool;
    &str = Attr::string;
    String = Attr::string;
    Name = Attr::string;
    Float = Attr::float;
    Dense = Dense::attr;
    Type = |ty| Attr::new(AttrKind::Type(ty));
    Location = |location| Attr::new(AttrKind::Location(location));
}
