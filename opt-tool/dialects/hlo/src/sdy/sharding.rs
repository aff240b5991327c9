//! `#sdy.sharding<@mesh, [{"x", ?}p1, {}], replicated={"y"}>`: the axes of a mesh that split each dimension.

use super::axes::{Axes, Axis};
use super::mesh::Devices;
use super::piece::prelude::*;
use super::*;

pub struct Dimension {
    pub axes: Vec<Axis>,
    /// Whether no axis may be added.
    is_closed: bool,
    priority: Option<i64>,
}

impl Piece for Dimension {
    const DEF: &'static ParamDef = &DIMENSION_SHARDING_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![array(&self.axes), Attr::bool(self.is_closed), self.priority.map_or(Attr::unit(), Attr::i64)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[axes, is_closed, priority] = params else { return None };
        Some(Dimension {
            axes: members(axes)?,
            is_closed: is_closed.as_bool()?,
            priority: optional(priority, Attr::as_i64)?,
        })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        let entries = parser.list("{}", |parser| (!parser.eat("?")).then(|| Axis::parse(parser)).transpose())?;
        let position = parser.position();
        if entries.iter().rev().skip(1).any(Option::is_none) {
            return Err(parser.error_at(position, "expected '?' to come after all axes of a dimension"));
        }
        let priority = parser.optional_keyword().map(|word| {
            let number = word.strip_prefix('p').and_then(|digits| digits.parse().ok());
            number.ok_or_else(|| {
                parser.error_at(position, format!("expecting priority in format 'p<number>', got: {word}"))
            })
        });
        let is_closed = entries.iter().all(Option::is_some);
        Ok(Dimension { axes: entries.into_iter().flatten().collect(), is_closed, priority: priority.transpose()? })
    }

    fn print(&self, writer: &mut Writer) {
        writer.text("{");
        writer.commas(&self.axes, |writer, axis| axis.print(writer));
        writer.text(match (self.is_closed, self.axes.is_empty()) {
            (true, _) => "}",
            (false, true) => "?}",
            (false, false) => ", ?}",
        });
        if let Some(priority) = self.priority {
            write!(writer, "p{priority}");
        }
    }
}

pub struct Sharding {
    /// A mesh, or the symbol of one.
    pub mesh: Attr,
    pub dimensions: Vec<Dimension>,
    pub replicated: Vec<Axis>,
    pub unreduced: Vec<Axis>,
}

impl Sharding {
    pub fn all_axes(&self) -> impl Iterator<Item = &Axis> {
        self.dimensions.iter().flat_map(|it| &it.axes).chain(&self.replicated).chain(&self.unreduced)
    }
}

impl Piece for Sharding {
    const DEF: &'static ParamDef = &SHARDING_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![self.mesh, array(&self.dimensions), array(&self.replicated), array(&self.unreduced)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[mesh, dimensions, replicated, unreduced] = params else { return None };
        Some(Sharding {
            mesh,
            dimensions: members(dimensions)?,
            replicated: members(replicated)?,
            unreduced: members(unreduced)?,
        })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        parser.between("<>", |parser| {
            let mesh =
                if parser.eat("mesh") { Devices::parse(parser)?.attr() } else { Attr::symbol(parser.symbol_name()?) };
            parser.expect(",")?;
            let dimensions = parser.list("[]", Dimension::parse)?;
            let mut sharding = Sharding { mesh, dimensions, replicated: Vec::new(), unreduced: Vec::new() };
            while parser.eat(",") {
                let list = match () {
                    () if parser.eat("replicated") => &mut sharding.replicated,
                    () if parser.eat("unreduced") => &mut sharding.unreduced,
                    () => return Err(parser.error("expected 'replicated' or 'unreduced'")),
                };
                parser.expect("=")?;
                list.extend(Axes::parse(parser)?.0);
            }
            Ok(sharding)
        })
    }

    fn print(&self, writer: &mut Writer) {
        writer.text("<");
        match Devices::of(self.mesh) {
            Some(inline) => {
                writer.text("mesh");
                inline.print(writer);
            }
            None => writer.attr(self.mesh),
        }
        writer.text(", ");
        print_list(writer, "[]", &self.dimensions);
        for (key, axes) in [("replicated", &self.replicated), ("unreduced", &self.unreduced)] {
            if !axes.is_empty() {
                write!(writer, ", {key}=");
                print_list(writer, "{}", axes);
            }
        }
        writer.text(">");
    }
}

list!(
    /// As an attribute by itself, it has `<>` around that.
    Shardings = SHARDING_PER_VALUE_ATTR, "[]" of Sharding
);

pub fn parse_per_value(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", parse::<Shardings>)
}

pub fn print_per_value(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| print::<Shardings>(writer, params));
}
