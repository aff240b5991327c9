//! `#sdy.mesh<["x"=2, "y"=3], device_ids=[...]>`: devices in a grid with named axes.

use super::piece::prelude::*;
use super::*;

pub struct MeshAxis {
    pub name: Name,
    pub size: i64,
}

impl Piece for MeshAxis {
    const DEF: &'static ParamDef = &MESH_AXIS_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![Attr::string(self.name), Attr::i64(self.size)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[name, size] = params else { return None };
        Some(MeshAxis { name: name.as_name()?, size: size.as_i64()? })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        Ok(MeshAxis { name: parser.string()?, size: parser.expect("=").and_then(|()| parser.integer())? })
    }

    fn print(&self, writer: &mut Writer) {
        write!(writer, "{}={}", Attr::string(self.name), self.size);
    }
}

pub struct Devices {
    /// From the one that varies slowest.
    pub axes: Vec<MeshAxis>,
    /// The device at each position. Without any, they are in order.
    ids: Vec<i64>,
}

impl Devices {
    /// The valid mesh that an attribute of `user` is, or names.
    pub fn find(mesh: Attr, user: Op, ir: &Ir) -> Option<Devices> {
        let named = || Some(ir.resolve_symbol(user, mesh)?.cast::<Mesh>(ir)?.mesh(ir));
        Devices::of(if mesh.is_symbol_ref() { named()? } else { mesh }).filter(|mesh| mesh.problem().is_none())
    }

    pub fn size_of(&self, name: Name) -> Option<i64> {
        self.axes.iter().find(|axis| axis.name == name).map(|axis| axis.size)
    }

    pub fn count(&self) -> Option<i64> {
        self.axes.iter().try_fold(1i64, |count, axis| count.checked_mul(axis.size))
    }

    /// Where a device is along an axis.
    pub fn coordinate(&self, device: i64, name: Name) -> Option<i64> {
        let position = self.ids.iter().position(|&id| id == device).map_or(device, |at| at as i64);
        let inner: i64 = self.axes.iter().rev().take_while(|axis| axis.name != name).map(|axis| axis.size).product();
        Some(position / inner % self.size_of(name)?)
    }

    fn problem(&self) -> Option<String> {
        let mut names = Set::new();
        if let Some(axis) = self.axes.iter().find(|axis| !names.insert(axis.name)) {
            return Some(format!("duplicate axis name: \"{}\"", axis.name));
        }
        if let Some(axis) = self.axes.iter().find(|axis| axis.size < 1) {
            return Some(format!("axis size must be at least 1, got: {}", axis.size));
        }
        let Some(count) = self.count() else { return Some("the mesh has too many devices".into()) };
        let mut ids = self.ids.clone();
        ids.sort_unstable();
        let is_one_device = self.axes.is_empty() && matches!(ids[..], [id] if id >= 0);
        let is_valid = ids.is_empty() || is_one_device || ids.into_iter().eq(0..count);
        (!is_valid).then(|| format!("device_ids must be a permutation of the {count} devices of the mesh"))
    }
}

impl Piece for Devices {
    const DEF: &'static ParamDef = &MESH_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![array(&self.axes), Attr::i64_array(&self.ids)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let &[axes, ids] = params else { return None };
        Some(Devices { axes: members(axes)?, ids: ids.read()? })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        let position = parser.position();
        let mesh = parser.between("<>", |parser| {
            let mut mesh = Devices { axes: parser.list("[]", MeshAxis::parse)?, ids: Vec::new() };
            if parser.eat(",") {
                crate::syntax::expect_key(parser, "device_ids")?;
                mesh.ids = parser.list("[]", Parser::integer)?;
            }
            Ok(mesh)
        })?;
        mesh.problem().map_or(Ok(mesh), |problem| Err(parser.error_at(position, problem)))
    }

    fn print(&self, writer: &mut Writer) {
        writer.bracketed("", |writer| {
            print_list(writer, "[]", &self.axes);
            if !self.ids.is_empty() {
                write!(writer, ", device_ids=[{}]", comma_list(&self.ids));
            }
        });
    }
}
