//! Locations.

use relit_ir::{Location, LocationKind, Name, Op, Shift, Value};

use super::numbers::small_magnitude;
use super::{Parse, Parser};
use crate::TokenKind;

/// What `loc(...)` after an op or argument says.
#[derive(Clone, Copy)]
pub(super) enum TrailingLocation {
    Known(Location),
    /// The position of an alias that the file has yet to define.
    Late(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(Op),
    /// An op and those directly inside it.
    Wrapper(Op),
    Argument(Value),
}

pub(super) struct LateLocation {
    target: Located,
    position: usize,
}

impl LateLocation {
    pub(super) fn shifted(self, shift: Shift) -> LateLocation {
        let target = match self.target {
            Located::Op(op) => Located::Op(shift.op(op)),
            Located::Argument(arg) => Located::Argument(shift.value(arg)),
            Located::Wrapper(op) => Located::Wrapper(shift.op(op)),
        };
        LateLocation { target, ..self }
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn optional_trailing_location(&mut self) -> Parse<Option<TrailingLocation>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect_in("(", " in location")?;
        let (position, alias) = (self.position(), self.spelling().get(1..).unwrap_or_default());
        let location =
            if self.kind() == TokenKind::Hash && !alias.contains(&b'.') && !self.attr_aliases.contains_key(alias) {
                self.advance();
                TrailingLocation::Late(position)
            } else {
                TrailingLocation::Known(self.location_body()?)
            };
        self.expect_in(")", " in location")?;
        Ok(Some(location))
    }

    pub(super) fn assign_location(&mut self, target: Located, location: TrailingLocation) {
        match (target, location) {
            (Located::Op(op), TrailingLocation::Known(location)) => self.ir.set_location(op, location),
            (Located::Wrapper(op), TrailingLocation::Known(location)) => {
                let ops: Vec<Op> = op.children(self.ir).chain([op]).collect();
                ops.into_iter().for_each(|op| self.ir.set_location(op, location));
            }
            (Located::Argument(arg), TrailingLocation::Known(location)) => self.ir.set_arg_location(arg, location),
            (_, TrailingLocation::Late(position)) => self.late_locations.push(LateLocation { target, position }),
        }
    }

    pub(super) fn resolve_late_locations(&mut self) -> Parse<()> {
        for LateLocation { target, position } in std::mem::take(&mut self.late_locations) {
            let alias = self.lexer.token_at(position);
            let attr = self.attr_aliases.get(&self.lexer.text[alias.start + 1..alias.end]).copied();
            let attr = attr.ok_or_else(|| self.fail_at(position, "operation location alias was never defined"))?;
            let location = attr
                .as_location()
                .ok_or_else(|| self.fail_at(position, format_args!("expected location, but found '{attr}'")))?;
            self.assign_location(target, TrailingLocation::Known(location));
        }
        Ok(())
    }

    /// What stands inside `loc(...)`.
    pub(super) fn location_body(&mut self) -> Parse<Location> {
        self.nested(|parser| {
            if parser.kind() == TokenKind::Hash {
                let attr = parser.dialect_attr(None)?;
                attr.as_location().ok_or_else(|| parser.fail(format_args!("expected location, but found '{attr}'")))
            } else if let Some(text) = parser.optional_string() {
                parser.file_or_named_location(Name::new(text))
            } else if parser.eat("callsite") {
                parser.call_site_location()
            } else if parser.eat("fused") {
                parser.fused_location()
            } else if parser.eat("unknown") {
                Ok(Location::unknown())
            } else {
                Err(parser.unexpected("expected location instance"))
            }
        })
    }

    fn location_number(&mut self, what: &str) -> Parse<u32> {
        let number =
            self.eat_kind(TokenKind::Integer).and_then(small_magnitude).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.unexpected(format_args!("expected integer {what} number in FileLineColRange")))
    }

    fn file_or_named_location(&mut self, name: Name) -> Parse<Location> {
        if self.eat("(") {
            let child = self.location_body()?;
            self.expect_in(")", " after child location of NameLoc")?;
            return Ok(Location::named(name, child));
        }
        if !self.eat(":") {
            return Ok(Location::named(name, Location::unknown()));
        }
        let line = self.location_number("line")?;
        let column = if self.eat(":") { self.location_number("column")? } else { 0 };
        let mut end = None;
        if self.eat("to") {
            let end_line = if self.at(":") { line } else { self.location_number("line")? };
            self.expect_in(":", " in FileLineColRange")?;
            end = Some((end_line, self.location_number("column")?)).filter(|&end| end != (line, column));
        }
        Ok(Location::new(LocationKind::File { name, end }).at(line, column))
    }

    fn call_site_location(&mut self) -> Parse<Location> {
        let context = " in callsite location";
        self.expect_in("(", context)?;
        let callee = self.location_body()?;
        self.expect_in("at", context)?;
        let caller = self.location_body()?;
        self.expect_in(")", context)?;
        Ok(Location::call_site(callee, caller))
    }

    fn fused_location(&mut self) -> Parse<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?);
            self.expect_in(">", " after fused location metadata")?;
        }
        Ok(Location::fused(self.list_in("[]", " in fused location", Self::location_body)?, metadata))
    }
}
