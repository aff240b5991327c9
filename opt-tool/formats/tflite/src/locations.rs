//! The locations of operators: the names of their tensors, or whole locations in a model's debug metadata.

use relit_graphdef::location_name;
use relit_ir::{Attr, Entity, Ir, Location, LocationKind, Map, Name, Op};

use crate::flat::{self, Table};
use crate::{Fallible, member};

pub const KEY: &str = "debug_metadata";
/// Marks a fused location whose parts are what a model said of an operator.
const WRAPPER: &str = "tflite.importer_wrapper";
const DEEPEST: usize = 1024;
/// Parts of locations are shared, so a small file could describe one that takes for ever to print.
const LARGEST: u32 = 1 << 20;

pub fn wrap(parts: Vec<Location>) -> Location {
    Location::new(LocationKind::Fused { metadata: Some(WRAPPER.into()), parts })
}

pub fn may_leave_unmarked(ir: &Ir) -> bool {
    relit_ir::upstream_fault!(
        ir,
        "unmarked-output-names",
        "the names of an operator's outputs merge with other locations"
    )
}

fn unwrap(location: Location) -> Option<&'static [Location]> {
    match location.kind() {
        LocationKind::Fused { metadata, parts } if metadata.and_then(Attr::as_str) == Some(WRAPPER) => Some(parts),
        _ => None,
    }
}

/// The name of a tensor, if this is the location that the reader gave it: a name in a file, on no line.
fn name_in_model(location: Location) -> Option<Name> {
    let LocationKind::Named(name, file) = location.kind() else { return None };
    (matches!(file.kind(), LocationKind::File { .. }) && file.line_and_column() == (0, 0)).then_some(*name)
}

/// The name that the tensor of a result would like: that of its op's location, or else that of the op.
pub fn result_name(op: Op, index: usize, ir: &Ir) -> Vec<u8> {
    let unmarked = || match op.location(ir).kind() {
        LocationKind::Fused { parts, .. } if parts.iter().all(|&part| name_in_model(part).is_some()) => {
            Some(&parts[..])
        }
        _ => None,
    };
    let parts = unwrap(op.location(ir)).or_else(unmarked).filter(|parts| parts.len() == op.results(ir).len());
    let location = parts.and_then(|parts| parts.get(index).copied()).unwrap_or(op.location(ir));
    if let Some(name) = name_in_model(location) {
        return name.as_bytes().to_vec();
    }
    let after_op = || if index == 0 { op.name(ir).to_owned() } else { format!("{}:{index}", op.name(ir)) };
    location_name(location).unwrap_or_else(after_op).into_bytes()
}

/// The name that an input of a subgraph would like, unless an entry point lists another.
pub fn input_name(subgraph: Name, index: usize) -> Vec<u8> {
    let prefix = if subgraph == "main" { Vec::new() } else { [subgraph.as_bytes(), b"_"].concat() };
    [prefix, format!("arg{index}").into_bytes()].concat()
}

/// The metadata for the locations of each operator of each subgraph.
pub fn encode(subgraphs: &[Vec<Location>]) -> Fallible<Vec<u8>> {
    let mut pool = Pool::default();
    let mut operator = |&location: &Location| {
        let own = if let Some(&[only]) = unwrap(location) { only } else { location };
        Table::new("OperatorDebugMetadata").with("attribute_metadata_indexes", vec![pool.add(own)])
    };
    let subgraph = |locations: &Vec<Location>| {
        let operators: Vec<_> = locations.iter().map(&mut operator).collect();
        Table::new("SubgraphDebugMetadata").with("operators_debug_metadata", operators)
    };
    let subgraphs: Vec<_> = subgraphs.iter().map(subgraph).collect();
    let conversion = Table::new("ConversionDebugMetadata").with("subgraphs_debug_metadata", subgraphs);
    Ok(flat::write(Table::new("DebugMetadata").with(KEY, vec![conversion.with("attributes", pool.tables)]), None)?
        .concat())
}

/// Locations, each once and after its parts.
#[derive(Default)]
struct Pool {
    tables: Vec<Table<'static>>,
    indices: Map<Location, i64>,
}

impl Pool {
    fn add(&mut self, location: Location) -> i64 {
        if let Some(&index) = self.indices.get(&location) {
            return index;
        }
        let table = match location.kind() {
            LocationKind::Unknown => Table::new("UnknownLoc"),
            LocationKind::File { name, .. } => {
                let (line, column) = location.line_and_column();
                let table = Table::new("FileLineColLoc").with("filename", name.as_bytes());
                table.with("line", i64::from(line)).with("column", i64::from(column))
            }
            LocationKind::Named(name, child) => {
                Table::new("NameLoc").with("name", name.as_bytes()).with("child_index", self.add(*child))
            }
            LocationKind::CallSite { callee, caller } => Table::new("CallSiteLoc")
                .with("callee_index", self.add(*callee))
                .with("caller_index", self.add(*caller)),
            LocationKind::Fused { parts, .. } => Table::new("FusedLoc")
                .with("location_indexes", parts.iter().map(|&it| self.add(it)).collect::<Vec<_>>()),
        };
        let index = self.tables.len() as i64;
        self.tables.push(Table::new("Location").with("location", table));
        self.indices.insert(location, index);
        index
    }
}

/// The inverse of [`encode`].
pub fn decode(bytes: &[u8]) -> Fallible<Vec<Vec<Location>>> {
    let (root, _) = flat::read(bytes, "DebugMetadata")?;
    let [conversion] = root.tables(KEY) else { return Err("it must have exactly one part".into()) };
    let mut pool = Vec::new();
    for attribute in conversion.tables("attributes") {
        let location = decode_location(attribute.table("location").ok_or("it holds more than locations")?, &pool)?;
        if Entity::from(location).depth() > DEEPEST || Entity::from(location).size() > LARGEST {
            return Err("a location is too large".into());
        }
        pool.push(location);
    }
    let operator = |table: &Table| Ok(Location::fused(parts(&pool, table.ints("attribute_metadata_indexes"))?, None));
    let subgraph = |table: &Table| table.tables("operators_debug_metadata").iter().map(operator).collect();
    conversion.tables("subgraphs_debug_metadata").iter().map(subgraph).collect()
}

fn parts(pool: &[Location], indices: &[i64]) -> Fallible<Vec<Location>> {
    indices.iter().map(|&index| member(pool, index, "earlier location").copied()).collect()
}

fn decode_location(table: &Table, pool: &[Location]) -> Fallible<Location> {
    let part = |field| member(pool, table.int(field), "earlier location").copied();
    let name = |field| Name::new(table.bytes(field));
    Ok(match table.def.name {
        "FileLineColLoc" => Location::file(name("filename")).at(table.int("line") as u32, table.int("column") as u32),
        "NameLoc" => Location::named(name("name"), part("child_index")?),
        "CallSiteLoc" => Location::call_site(part("callee_index")?, part("caller_index")?),
        "FusedLoc" => Location::fused(parts(pool, table.ints("location_indexes"))?, Some("".into())),
        "OpaqueLoc" => return Err("opaque locations are not supported".into()),
        _ => Location::unknown(),
    })
}
