//! Source locations.

use std::sync::OnceLock;

use super::entity::{Outline, Stored};
use super::intern::{Interned, interner};
use crate::{Attr, Name, Set};

/// Where an op or value came from. The line and column sit beside the interned part, so that parsing interns
/// one location for a file, not one for each op.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub(super) stored: Interned<Stored<LocationKind>>,
    line: u32,
    column: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum LocationKind {
    Unknown,
    /// A place in a file, which starts at [`Location::line_and_column`] and may run to another.
    File {
        name: Name,
        end: Option<(u32, u32)>,
    },
    Named(Name, Location),
    CallSite {
        callee: Location,
        caller: Location,
    },
    Fused {
        metadata: Option<Attr>,
        parts: Vec<Location>,
    },
}

interner!(LOCATIONS: Stored<LocationKind>);

impl Location {
    pub fn new(kind: LocationKind) -> Location {
        let store = |kind| Stored { outline: Outline::of_location(&kind), kind };
        Location { stored: LOCATIONS.intern(kind, |kind, stored| *kind == stored.kind, store), line: 0, column: 0 }
    }

    pub fn unknown() -> Location {
        static UNKNOWN: OnceLock<Location> = OnceLock::new();
        *UNKNOWN.get_or_init(|| Location::new(LocationKind::Unknown))
    }

    /// Line 0 of a file. [`Location::at`] gives its other places.
    pub fn file(name: impl Into<Name>) -> Location {
        Location::new(LocationKind::File { name: name.into(), end: None })
    }

    /// Another place in the same file.
    #[inline]
    pub fn at(self, line: u32, column: u32) -> Location {
        Location { line, column, ..self }
    }

    pub fn named(name: impl Into<Name>, child: Location) -> Location {
        Location::new(LocationKind::Named(name.into(), child))
    }

    pub fn call_site(callee: Location, caller: Location) -> Location {
        Location::new(LocationKind::CallSite { callee, caller })
    }

    /// All of `locations` at once: flattened, each only once, and without the unknown ones.
    pub fn fused(locations: impl IntoIterator<Item = Location>, metadata: Option<Attr>) -> Location {
        let (mut parts, mut seen) = (Vec::new(), Set::new());
        for location in locations {
            match location.kind() {
                LocationKind::Unknown => {}
                LocationKind::Fused { metadata: inner, parts: more } if *inner == metadata => {
                    parts.extend(more.iter().filter(|&&part| seen.insert(part)));
                }
                _ => parts.extend(seen.insert(location).then_some(location)),
            }
        }
        if parts.is_empty() {
            parts.push(Location::unknown());
        }
        if parts.len() == 1 && metadata.is_none() {
            return parts[0];
        }
        Location::new(LocationKind::Fused { metadata, parts })
    }

    #[inline]
    pub fn kind(self) -> &'static LocationKind {
        &self.stored.0.kind
    }

    /// How many locations nest in this one, itself included.
    pub fn depth(self) -> usize {
        super::Entity::Location(self).depth()
    }

    pub fn is_unknown(self) -> bool {
        matches!(self.kind(), LocationKind::Unknown)
    }

    pub fn line_and_column(self) -> (u32, u32) {
        (self.line, self.column)
    }

    /// The first location in this one, itself included, that `wanted` accepts.
    pub fn find(self, wanted: impl Fn(&LocationKind) -> bool) -> Option<Location> {
        let (mut pending, mut seen) = (vec![self], Set::new());
        while let Some(location) = pending.pop() {
            match location.kind() {
                kind if wanted(kind) => return Some(location),
                _ if !seen.insert(location) => {}
                LocationKind::Named(_, child) => pending.push(*child),
                LocationKind::CallSite { callee, caller } => pending.extend([*caller, *callee]),
                LocationKind::Fused { parts, .. } => pending.extend(parts.iter().rev()),
                LocationKind::Unknown | LocationKind::File { .. } => {}
            }
        }
        None
    }

    /// The first file, line and column in this location.
    pub fn file_position(self) -> Option<(Name, u32, u32)> {
        let found = self.find(|kind| matches!(kind, LocationKind::File { .. }))?;
        let LocationKind::File { name, .. } = found.kind() else { return None };
        Some((*name, found.line, found.column))
    }
}
