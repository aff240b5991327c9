//! Aliases such as `#map` and `#loc3`: choosing them in a dry run, and then using them.

use std::sync::Arc;

use super::Writer;
use crate::{Entity, Location, Map};

#[derive(Clone, Default)]
pub(super) struct Aliases {
    collecting: bool,
    /// Everything met in the dry run that has an alias or holds something that does, in the order met.
    seen: Vec<Seen>,
    /// During the dry run, the position of each in `seen`. Afterwards its suffix, which saves each use a look-up.
    position: Map<Entity, usize>,
    /// Positions in `seen` of those that have an alias, in the order of their definitions.
    defined: Vec<usize>,
}

#[derive(Clone)]
struct Seen {
    entity: Entity,
    /// An alias is defined after those of lower depth, which include all that it uses.
    depth: usize,
    /// Whether it serves only the trailing locations of ops, and so is defined at the end of the file.
    deferred: bool,
    /// Its number among the aliases with its stem.
    suffix: usize,
}

impl Aliases {
    pub(super) fn is_collecting(&self) -> bool {
        self.collecting
    }

    /// Records an entity and all in it. Returns its depth.
    fn visit(&mut self, entity: Entity, deferred: bool) -> usize {
        if !entity.may_have_alias() {
            return 0;
        }
        let entity = canonical(entity);
        let at = *self.position.entry(entity).or_insert(self.seen.len());
        match self.seen.get_mut(at) {
            Some(seen) if deferred || !seen.deferred => return seen.depth,
            Some(seen) => seen.deferred = false,
            None => self.seen.push(Seen { entity, depth: 1, deferred, suffix: 0 }),
        }
        let mut deepest = 0;
        entity.for_each_child(&mut |child| deepest = deepest.max(self.visit(child, deferred)));
        self.seen[at].depth = deepest + 1;
        deepest + 1
    }

    fn assign(&mut self) {
        self.defined = (0..self.seen.len()).filter(|&at| self.seen[at].entity.alias_stem().is_some()).collect();
        self.defined.sort_by_key(|&at| {
            let Seen { entity, depth, .. } = self.seen[at];
            (depth, !matches!(entity, Entity::Type(_)), entity.alias_stem())
        });
        let mut counts = Map::new();
        for &at in &self.defined {
            let count = counts.entry(self.seen[at].entity.alias_stem()).or_insert(0);
            self.seen[at].suffix = std::mem::replace(count, *count + 1);
        }
        self.position.values_mut().for_each(|at| *at = self.seen[*at].suffix);
    }
}

/// A location has one alias, whether it stands by itself or as an attribute.
fn canonical(entity: Entity) -> Entity {
    match entity {
        Entity::Attr(attr) => attr.as_location().map_or(entity, Entity::Location),
        _ => entity,
    }
}

impl Writer<'_> {
    /// Starts a dry run, in which nothing is written and all that could have an alias is noted.
    pub fn start_collecting_aliases(&mut self) {
        Arc::make_mut(&mut self.aliases).collecting = true;
    }

    #[inline]
    pub fn is_collecting_aliases(&self) -> bool {
        self.aliases.collecting
    }

    /// Ends the dry run. From now on the aliases are used.
    pub fn finish_collecting_aliases(&mut self) {
        self.flush();
        Arc::make_mut(&mut self.aliases).collecting = false;
        Arc::make_mut(&mut self.aliases).assign();
    }

    /// In the dry run, notes the trailing location of an op, whose alias can be defined at the end of the file.
    pub fn collect_trailing_location(&mut self, location: Location) {
        Arc::make_mut(&mut self.aliases).visit(location.into(), true);
    }

    /// In the dry run, notes `entity` and returns true: nothing more needs doing for it.
    #[inline]
    pub(super) fn collected(&mut self, entity: Entity) -> bool {
        if self.aliases.collecting && entity.may_have_alias() {
            Arc::make_mut(&mut self.aliases).visit(entity, false);
        }
        self.aliases.collecting
    }

    /// Writes the alias of `entity`, if it has one.
    #[inline]
    pub(super) fn wrote_alias(&mut self, entity: Entity) -> bool {
        if self.aliases.defined.is_empty() || !entity.may_have_alias() {
            return false;
        }
        let entity = canonical(entity);
        let (Some(stem), Some(&suffix)) = (entity.alias_stem(), self.aliases.position.get(&entity)) else {
            return false;
        };
        self.alias(entity, stem, suffix);
        true
    }

    fn alias(&mut self, entity: Entity, stem: &str, suffix: usize) {
        self.text(if matches!(entity, Entity::Type(_)) { "!" } else { "#" });
        self.text(stem);
        if suffix > 0 {
            self.number(suffix);
        }
    }

    /// Writes the definitions that belong at the start of the file, or the `deferred` ones for its end.
    pub fn alias_definitions(&mut self, deferred: bool) {
        for index in 0..self.aliases.defined.len() {
            let seen = &self.aliases.seen[self.aliases.defined[index]];
            let (entity, suffix) = (seen.entity, seen.suffix);
            if seen.deferred != deferred {
                continue;
            }
            self.alias(entity, entity.alias_stem().unwrap_or_default(), suffix);
            self.text(" = ");
            match entity {
                Entity::Type(ty) => self.type_in_full(ty),
                Entity::Attr(attr) => self.attr_in_full(attr, super::attrs::TypeSuffix::Always),
                Entity::Location(location) => self.location(location),
            }
            self.text("\n");
            self.flush_if_full();
        }
    }
}
