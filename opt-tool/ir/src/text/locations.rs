//! The text of locations.

use super::Writer;
use crate::{Location, LocationKind};

impl Writer<'_> {
    /// `loc(...)`, spelled out at its top level.
    pub fn location(&mut self, location: Location) {
        self.location_with(location, false);
    }

    /// `loc(#alias)` where there is an alias.
    pub fn location_or_alias(&mut self, location: Location) {
        self.location_with(location, true);
    }

    fn location_with(&mut self, location: Location, allow_alias: bool) {
        if self.collected(location.into()) {
            return;
        }
        if self.options.pretty_locations {
            return self.location_body(location);
        }
        self.text("loc(");
        if allow_alias {
            self.nested_location(location)
        } else {
            self.location_body(location)
        }
        self.text(")");
    }

    fn nested_location(&mut self, location: Location) {
        if !self.wrote_alias(location.into()) {
            self.location_body(location);
        }
    }

    fn location_body(&mut self, location: Location) {
        let pretty = self.options.pretty_locations;
        match location.kind() {
            LocationKind::Unknown => self.text(if pretty { "[unknown]" } else { "unknown" }),
            LocationKind::File { name, end } => {
                let (line, column) = location.line_and_column();
                if pretty {
                    self.text(name)
                } else {
                    self.quoted(name.as_bytes())
                }
                for number in [line, column] {
                    self.text(":");
                    self.number(number);
                }
                match *end {
                    Some((end_line, end_column)) if end_line == line => write!(self, " to :{end_column}"),
                    Some((end_line, end_column)) => write!(self, " to {end_line}:{end_column}"),
                    None => {}
                }
            }
            LocationKind::Named(name, child) => {
                self.quoted(name.as_bytes());
                if !child.is_unknown() {
                    self.text("(");
                    self.nested_location(*child);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                let on_one_line =
                    matches!((callee.kind(), caller.kind()), (LocationKind::Named(..), LocationKind::File { .. }));
                self.text(if pretty { "" } else { "callsite(" });
                self.nested_location(*callee);
                self.text(if pretty && !on_one_line { "\n at " } else { " at " });
                self.nested_location(*caller);
                self.text(if pretty { "" } else { ")" });
            }
            LocationKind::Fused { metadata, parts } => {
                self.text(if pretty { "" } else { "fused" });
                if let Some(metadata) = metadata {
                    self.bracketed("", |w| w.attr(*metadata));
                }
                self.text("[");
                self.commas(parts.iter().copied(), Self::nested_location);
                self.text("]");
            }
        }
    }
}
