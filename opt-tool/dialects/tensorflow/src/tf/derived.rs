//! Derived attributes: those that a GraphDef spells out, such as `T` and `N`, and that here follow from types.

use relit_ir::def::Slot;
use relit_ir::{Attr, Ir, NamedAttr, Op, OpDef, Type};

use crate::tf_type::{self, ShapeAttr};

/// On an op: an attribute's name, and how it follows from which operands or results.
pub struct DerivedAttr(pub &'static str, pub Derivation, pub Slot);

pub enum Derivation {
    /// The element type of the first value.
    Type,
    /// The element type of each value.
    Types,
    Count,
    Shape,
    Shapes,
    /// The element type of what a resource or variant holds.
    HeldType,
    HeldShape,
}

pub fn is_derived_attr(def: &OpDef, name: &str) -> bool {
    def.interfaces.all::<DerivedAttr>().any(|attr| attr.0 == name)
}

/// The derived attributes of `op`, by name. Types are type attributes, and shapes are `#tf_type.shape`.
/// One that would follow from an empty group, or from a handle without a subtype, is left out.
pub fn derived_attrs(op: Op, ir: &Ir) -> Vec<NamedAttr> {
    let derive = |DerivedAttr(name, derivation, slot): &DerivedAttr| {
        let mut types = op.slot_types(ir, *slot);
        let shape = |ty: Type| Attr::from(ShapeAttr::new(ty.shape()));
        let held = |ty: Type| tf_type::subtypes(ty).first().copied();
        let value = match derivation {
            Derivation::Type => types.next()?.element().into(),
            Derivation::Types => Attr::array(types.map(Type::element)),
            Derivation::Count => Attr::i64(types.count() as i64),
            Derivation::Shape => shape(types.next()?),
            Derivation::Shapes => Attr::array(types.map(shape)),
            Derivation::HeldType => held(types.next()?)?.element().into(),
            Derivation::HeldShape => shape(held(types.next()?)?),
        };
        Some(NamedAttr::new(*name, value))
    };
    let mut attrs: Vec<NamedAttr> = op.def(ir).interfaces.all().filter_map(derive).collect();
    attrs.sort_by_key(|attr| attr.name);
    attrs
}
