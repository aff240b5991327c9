//! References to the axes of a mesh, and the lists of them that collectives take.

use super::piece::prelude::*;
use super::*;

/// `(2)4`: the part of an axis that has the size 4, after parts that have the size 2.
#[derive(Clone, Copy)]
pub struct Part {
    pub before: i64,
    pub size: i64,
}

impl Piece for Part {
    const DEF: &'static ParamDef = &SUB_AXIS_INFO_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![Attr::i64(self.before), Attr::i64(self.size)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[before, size] = params else { return None };
        Some(Part { before: before.as_i64()?, size: size.as_i64()? })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        Ok(Part { before: parser.between("()", Parser::integer)?, size: parser.integer()? })
    }

    fn print(&self, writer: &mut Writer) {
        write!(writer, "({}){}", self.before, self.size);
    }
}

/// `"x"` or `"x":(2)4`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub name: Name,
    pub part: Option<Part>,
}

impl Piece for Axis {
    const DEF: &'static ParamDef = &AXIS_REF_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![Attr::string(self.name), self.part.map_or(Attr::unit(), |part| part.attr())]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[name, part] = params else { return None };
        Some(Axis { name: name.as_name()?, part: optional(part, Part::of)? })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        Ok(Axis { name: parser.string()?, part: parser.eat(":").then(|| Part::parse(parser)).transpose()? })
    }

    fn print(&self, writer: &mut Writer) {
        writer.quoted(self.name.as_bytes());
        if let Some(part) = self.part {
            writer.text(":");
            part.print(writer);
        }
    }
}

list!(Axes = AXIS_REF_LIST_ATTR, "{}" of Axis);
list!(AxesPerDimension = LIST_OF_AXIS_REF_LISTS_ATTR, "[]" of Axes);

/// `{"x"}: 0->1`: axes that move from one dimension to another.
pub struct Move {
    axes: Vec<Axis>,
    dimensions: [i64; 2],
}

impl Piece for Move {
    const DEF: &'static ParamDef = &ALL_TO_ALL_PARAM_ATTR;

    fn params(&self) -> Vec<Attr> {
        [array(&self.axes)].into_iter().chain(self.dimensions.map(Attr::i64)).collect()
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[axes, from, to] = params else { return None };
        Some(Move { axes: members(axes)?, dimensions: [from.as_i64()?, to.as_i64()?] })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        let axes = Axes::parse(parser)?.0;
        let mut after = |token| parser.expect(token).and_then(|()| parser.integer());
        Ok(Move { axes, dimensions: [after(":")?, after("->")?] })
    }

    fn print(&self, writer: &mut Writer) {
        print_list(writer, "{}", &self.axes);
        write!(writer, ": {}->{}", self.dimensions[0], self.dimensions[1]);
    }
}

list!(Moves = ALL_TO_ALL_PARAM_LIST_ATTR, "[]" of Move);

/// `{"x", "y"}`: whole axes.
pub struct Names(pub Vec<Name>);

impl Piece for Names {
    const DEF: &'static ParamDef = &MANUAL_AXES_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![Attr::array(self.0.iter().copied().map(Attr::string))]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        params.first()?.as_array()?.iter().map(|name| name.as_name()).collect::<Option<_>>().map(Names)
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        parser.list("{}", Parser::string).map(Names)
    }

    fn print(&self, writer: &mut Writer) {
        write!(writer, "{{{}}}", comma_list(self.0.iter().copied().map(Attr::string)));
    }
}
