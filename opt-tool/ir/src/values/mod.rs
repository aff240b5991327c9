//! The immutable, interned half of the IR: names, types, attributes and locations.

mod attr;
mod compatibility;
mod convert;
mod dense;
mod entity;
pub(crate) mod huge_pages;
mod intern;
mod large;
mod lent;
mod location;
mod name;
mod tensors;
mod types;
pub mod validity;

pub use attr::{Attr, AttrKind, Blob, NamedAttr, Resource};
pub use compatibility::{absorbs_broadcast, compatible_dims, compatible_shapes, have_compatible_shapes};
pub use convert::FromAttr;
pub use dense::Dense;
pub use entity::Entity;
pub use large::{ConstantScope, DenseData};
pub(crate) use large::{Hold, apart_from_scopes};
pub use lent::LentFile;
pub use location::{Location, LocationKind};
pub use name::{Name, same_bytes};
pub use types::{DYNAMIC, Shape, Sign, Type, TypeKind};
