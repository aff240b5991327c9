//! Types, attributes and locations as one tree: walking it and replacing parts of it.

use crate::{Attr, AttrKind, Location, LocationKind, NamedAttr, Type, TypeKind};

/// A type, attribute or location.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entity {
    Type(Type),
    Attr(Attr),
    Location(Location),
}

pub(super) struct Stored<K> {
    pub(super) kind: K,
    pub(super) outline: Outline,
}

/// What is known of a whole tree without walking it, worked out once when it is interned.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    depth: u16,
    /// Nodes in the tree, with shared ones counted each time. Locations count as one: they print through aliases.
    size: u32,
    may_have_alias: bool,
    has_symbol_ref: bool,
}

impl Outline {
    fn new(may_have_alias: bool, has_symbol_ref: bool, children: impl FnOnce(&mut dyn FnMut(Entity))) -> Outline {
        let mut outline = Outline { depth: 1, size: 1, may_have_alias, has_symbol_ref };
        children(&mut |child| {
            // What is interned lasts, and so must its parts.
            if let Entity::Attr(attr) = child {
                attr.kept();
            }
            let child = child.outline();
            outline.depth = outline.depth.max(child.depth.saturating_add(1));
            outline.size = outline.size.saturating_add(child.size);
            outline.may_have_alias |= child.may_have_alias;
            outline.has_symbol_ref |= child.has_symbol_ref;
        });
        outline
    }

    pub(super) fn of_type(kind: &TypeKind) -> Outline {
        Outline::new(type_alias(kind).is_some(), false, |visit| type_children(kind, visit))
    }

    pub(super) fn of_attr(kind: &AttrKind) -> Outline {
        if let AttrKind::Sparse { indices, values, .. } = *kind {
            _ = [indices, values].map(Attr::kept);
        }
        let is_symbol_ref = matches!(kind, AttrKind::SymbolRef(..));
        Outline::new(attr_alias(kind).is_some(), is_symbol_ref, |visit| attr_children(kind, visit))
    }

    pub(super) fn of_location(kind: &LocationKind) -> Outline {
        Outline { size: 1, ..Outline::new(true, false, |visit| location_children(kind, visit)) }
    }
}

fn type_alias(kind: &TypeKind) -> Option<&'static str> {
    match kind {
        TypeKind::Tuple(members) if members.len() > 16 => Some("tuple"),
        TypeKind::Dialect { def, .. } => def.alias,
        _ => None,
    }
}

fn attr_alias(kind: &AttrKind) -> Option<&'static str> {
    match kind {
        AttrKind::AffineMap(_) => Some("map"),
        AttrKind::IntegerSet(_) => Some("set"),
        AttrKind::Distinct { referenced, .. } if !referenced.is_unit() => Some("distinct"),
        AttrKind::Dialect { def, .. } => def.alias,
        _ => None,
    }
}

fn type_children(kind: &TypeKind, visit: &mut dyn FnMut(Entity)) {
    match kind {
        TypeKind::Complex(element) | TypeKind::Vector { element, .. } => visit((*element).into()),
        TypeKind::Tuple(members) => members.iter().for_each(|&member| visit(member.into())),
        TypeKind::Function { inputs, results } => inputs.iter().chain(results).for_each(|&ty| visit(ty.into())),
        TypeKind::Tensor { element, encoding, .. } => {
            visit((*element).into());
            encoding.iter().for_each(|&attr| visit(attr.into()));
        }
        TypeKind::MemRef { element, layout, space, .. } => {
            visit((*element).into());
            layout.iter().chain(space).for_each(|&attr| visit(attr.into()));
        }
        TypeKind::Dialect { params, .. } => params.iter().for_each(|&param| visit(param.into())),
        TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) | TypeKind::None | TypeKind::Opaque { .. } => {}
    }
}

fn attr_children(kind: &AttrKind, visit: &mut dyn FnMut(Entity)) {
    match kind {
        AttrKind::Type(ty)
        | AttrKind::String(_, Some(ty))
        | AttrKind::Dense { ty, .. }
        | AttrKind::DenseStrings { ty, .. }
        | AttrKind::Sparse { ty, .. }
        | AttrKind::Resource { ty, .. }
        | AttrKind::Opaque { ty: Some(ty), .. } => visit((*ty).into()),
        AttrKind::Array(members) => members.iter().for_each(|&member| visit(member.into())),
        AttrKind::Dictionary(entries) => entries.iter().for_each(|entry| visit(entry.value.into())),
        AttrKind::Distinct { referenced, .. } => visit((*referenced).into()),
        AttrKind::Location(location) => visit((*location).into()),
        AttrKind::Dialect { params, ty, .. } => {
            params.iter().for_each(|&param| visit(param.into()));
            ty.iter().for_each(|&ty| visit(ty.into()));
        }
        _ => {}
    }
}

fn location_children(kind: &LocationKind, visit: &mut dyn FnMut(Entity)) {
    match kind {
        LocationKind::Named(_, child) if !child.is_unknown() => visit((*child).into()),
        LocationKind::CallSite { callee, caller } => [*callee, *caller].into_iter().for_each(|at| visit(at.into())),
        LocationKind::Fused { metadata, parts } => {
            metadata.iter().for_each(|&attr| visit(attr.into()));
            parts.iter().for_each(|&part| visit(part.into()));
        }
        _ => {}
    }
}

impl Entity {
    #[inline]
    fn outline(self) -> Outline {
        match self {
            Entity::Type(ty) => ty.0.0.outline,
            Entity::Attr(attr) => attr.0.0.outline,
            Entity::Location(location) => location.stored.0.outline,
        }
    }

    /// The height of the tree.
    pub fn depth(self) -> usize {
        self.outline().depth.into()
    }

    /// The nodes of the tree when written out in full, saturating.
    pub fn size(self) -> u32 {
        self.outline().size
    }

    /// Whether this or anything in it prints through an alias.
    #[inline]
    pub fn may_have_alias(self) -> bool {
        self.outline().may_have_alias
    }

    #[inline]
    pub fn has_symbol_ref(self) -> bool {
        self.outline().has_symbol_ref
    }

    /// The stem of the alias under which this prints, if any.
    pub fn alias_stem(self) -> Option<&'static str> {
        match self {
            Entity::Type(ty) => type_alias(ty.kind()),
            Entity::Attr(attr) => attr_alias(attr.kind()),
            Entity::Location(_) => Some("loc"),
        }
    }

    /// Visits the direct children, in the order in which they print.
    pub fn for_each_child(self, visit: &mut dyn FnMut(Entity)) {
        match self {
            Entity::Type(ty) => type_children(ty.kind(), visit),
            Entity::Attr(attr) => attr_children(attr.kind(), visit),
            Entity::Location(location) => location_children(location.kind(), visit),
        }
    }
}

impl From<Type> for Entity {
    #[inline]
    fn from(ty: Type) -> Entity {
        Entity::Type(ty)
    }
}

impl From<Attr> for Entity {
    #[inline]
    fn from(attr: Attr) -> Entity {
        Entity::Attr(attr)
    }
}

impl From<Location> for Entity {
    fn from(location: Location) -> Entity {
        Entity::Location(location)
    }
}

impl Attr {
    /// This attribute with every part that `replacement` has an answer for replaced, outermost first.
    /// It looks into arrays, dictionaries and dialect attributes.
    pub fn replace_nested(self, replacement: &mut dyn FnMut(Attr) -> Option<Attr>) -> Attr {
        if let Some(new) = replacement(self) {
            return new;
        }
        let mut replace = |attr: &Attr| attr.replace_nested(replacement);
        match self.kind() {
            AttrKind::Array(members) => Attr::array(members.iter().map(replace)),
            AttrKind::Dictionary(entries) => {
                Attr::dictionary(entries.iter().map(|entry| NamedAttr::new(entry.name, replace(&entry.value))))
            }
            AttrKind::Dialect { def, params, ty } => {
                Attr::new(AttrKind::Dialect { def, params: params.iter().map(replace).collect(), ty: *ty })
            }
            _ => self,
        }
    }
}
