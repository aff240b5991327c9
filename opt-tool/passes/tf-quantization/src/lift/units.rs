//! Notes in the location of an op which node of the model it is, so that it can be named after inlining and fusing.

use relit_core_dialects::func::Func;
use relit_ir::LocationKind;
use relit_protobuf::messages;
use relit_rewrite::prelude::*;

use crate::kinds::weights_operand;

pub static PASS: Pass =
    pass!("quant-add-quantization-unit-loc", "Note the node of each quantizable op in its location", run);

messages! {
    UNIT {
        1 op_type: Implicit Bytes;
        2 node_name: Implicit Bytes;
        3 func_name: Implicit Bytes;
    }
}

const START: &[u8] = b"QuantizationUnit(";

/// A node of the model.
#[derive(Clone, Copy)]
pub struct Unit {
    op_type: Name,
    pub node: Name,
    pub function: Name,
}

impl Unit {
    /// The first unit in a location, which may have been fused or inlined since, with its own part of it.
    pub fn find(location: Location) -> Option<(Unit, Location)> {
        match location.kind() {
            LocationKind::CallSite { callee, caller } => {
                Unit::read(*caller).map(|unit| (unit, location)).or_else(|| Unit::find(*callee))
            }
            LocationKind::Fused { parts, .. } => parts.iter().find_map(|&part| Unit::find(part)),
            _ => None,
        }
    }

    fn read(location: Location) -> Option<Unit> {
        let message = UNIT.read(name_of(location)?.as_bytes().strip_prefix(START)?.strip_suffix(b")")?).ok()?;
        Some(Unit {
            op_type: message.name("op_type"),
            node: message.name("node_name"),
            function: message.name("func_name"),
        })
    }

    fn location(self) -> Location {
        let message = UNIT.message().with("op_type", self.op_type).with("node_name", self.node);
        let bytes = [START, &message.with("func_name", self.function).to_bytes(), b")"].concat();
        let named = |name| Location::named(name, Location::unknown());
        let readable = Location::named(format!("{}@{}", self.node, self.function), named(self.op_type));
        Location::call_site(readable, named(Name::new(bytes)))
    }
}

fn name_of(location: Location) -> Option<Name> {
    match location.kind() {
        LocationKind::Named(name, _) => Some(*name),
        _ => None,
    }
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let host = function.function().sym_name(ir);
    for op in function.walk::<Op>(ir) {
        if weights_operand(op, ir).is_none() || Unit::find(op.location(ir)).is_some() {
            continue;
        }
        let units = imported_units(op.location(ir), host);
        let own = units.iter().find(|unit| units.len() == 1 || unit.op_type == op.def(ir).mnemonic());
        if let Some(unit) = own {
            ir.set_location(op, unit.location());
        }
    }
    None::<&relit_rewrite::PatternSet>.apply_greedily(ir, function)
}

/// The importer gives a node the location `fused["Type:", "node@function"]`, where the function may be missing.
fn imported_units(location: Location, host: Name) -> Vec<Unit> {
    let LocationKind::Fused { parts, .. } = location.kind() else { return Vec::new() };
    let unit = |pair: &[Location]| {
        let op_type = name_of(pair[0])?.as_str().strip_suffix(':')?.into();
        let name = match pair[1].kind() {
            LocationKind::CallSite { callee, .. } => name_of(*callee),
            _ => name_of(pair[1]),
        };
        let name = name?.as_str();
        let (node, function) = name.split_once('@').map_or((name, host), |(node, function)| (node, function.into()));
        Some(Unit { op_type, node: node.into(), function })
    };
    parts.windows(2).filter_map(unit).collect()
}
