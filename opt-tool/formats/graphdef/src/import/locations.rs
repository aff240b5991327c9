//! Locations that name nodes, with the places in the program that made them where a `GraphDebugInfo` has those.

use relit_ir::{Diagnostic, Ir, Location, LocationKind, Map, Name};
use relit_protobuf::MessageRef;

use super::graph::Node;

/// The callers of a place that are kept.
const MAX_FRAMES: usize = 64;

pub struct DebugInfo<'a> {
    files: Vec<Name>,
    /// By `node@function`.
    traces: Map<Name, MessageRef<'a>>,
    frames: Map<i64, MessageRef<'a>>,
}

/// `node@function`, or just the name of a node of the graph itself.
pub fn qualified(node: Name, function: Name) -> Name {
    if function.is_empty() { node } else { format!("{node}@{function}").into() }
}

impl<'a> DebugInfo<'a> {
    pub fn new(info: MessageRef<'a>) -> DebugInfo<'a> {
        let by_id =
            |field| Map::from_iter(info.messages(field).map(|entry| (entry.int("key"), entry.message("value"))));
        let numbered: Map<i64, MessageRef> = by_id("traces_by_id");
        let named =
            info.messages("name_to_trace_id").filter_map(|it| Some((it.name("key"), *numbered.get(&it.int("value"))?)));
        let traces = info.entries("traces").into_iter().chain(named).collect();
        DebugInfo { files: info.strings("files").map(Name::new).collect(), traces, frames: by_id("frames_by_id") }
    }

    /// The source files that it names.
    pub fn files(&self) -> &[Name] {
        &self.files
    }

    /// The op type, the nodes that `node` was made from, and its own name.
    pub(super) fn node_location(&self, node: &Node, function: Name) -> Location {
        let op_type = Location::named(format!("{}:", node.op), Location::unknown());
        let names = node.origins.iter().copied().chain([(node.name, function)]);
        Location::fused([op_type].into_iter().chain(names.map(|(node, function)| self.named(node, function))), None)
    }

    fn named(&self, node: Name, function: Name) -> Location {
        let (name, places) = (qualified(node, function), self.places(node, function).unwrap_or_default());
        let own = Location::named(name, places.first().copied().unwrap_or(Location::unknown()));
        let callers = places.into_iter().skip(1).rev().reduce(|outer, inner| Location::call_site(inner, outer));
        callers.map_or(own, |callers| Location::call_site(own, callers))
    }

    /// Innermost first.
    fn places(&self, node: Name, function: Name) -> Option<Vec<Location>> {
        relit_ir::require(!self.traces.is_empty())?;
        let trace = self.traces.get(&Name::from(format!("{node}@{function}")))?;
        let shared = trace.ints("frame_id").filter_map(|id| self.frames.get(&id).copied());
        let place = |frame: MessageRef| {
            let number = |field| u32::try_from(frame.int(field)).unwrap_or(0);
            Some(
                Location::file(*self.files.get(number("file_index") as usize)?)
                    .at(number("line"), number("col").max(1)),
            )
        };
        Some(trace.messages("file_line_cols").chain(shared).filter_map(place).take(MAX_FRAMES).collect())
    }
}

/// Puts a diagnostic about an imported op in `file`, unless it has a place in a source, and says which node it is about.
pub fn explain(diagnostic: &mut Diagnostic, file: Name, ir: &Ir) {
    let is_node = |kind: &LocationKind| matches!(kind, LocationKind::Named(name, _) if !name.ends_with(':'));
    let node_of = |location: Location| match location.find(is_node)?.kind() {
        LocationKind::Named(name, _) => Some(*name),
        _ => None,
    };
    let op = diagnostic.op.filter(|op| !op.is_erased(ir));
    let node = node_of(diagnostic.location).or_else(|| node_of(op?.location(ir)));
    let is_named =
        |node: &Name| diagnostic.message.contains(&format!(" '{}' on ", node.split('@').next().unwrap_or_default()));
    if let Some(node) = node.filter(|node| diagnostic.location.file_position().is_none() && !is_named(node)) {
        diagnostic.message = format!("node '{node}': {}", diagnostic.message);
    }
    let in_file =
        |location: &mut Location| *location = location.file_position().map_or(Location::file(file), |_| *location);
    in_file(&mut diagnostic.location);
    diagnostic.notes.iter_mut().for_each(|(location, _)| in_file(location));
}
