//! Which tensor of the checkpoint is the value of which object.

use relit_graphdef::import::Result;
use relit_ir::{AttrKind, Map, Name};
use relit_protobuf::MessageRef;

use super::names::object_index;
use crate::checkpoint::Checkpoint;
use crate::schema::TRACKED_GRAPH;

/// The tensor in which a checkpoint keeps its own graph of objects.
const GRAPH_KEY: &str = "_CHECKPOINTABLE_OBJECT_GRAPH";

/// The key of each variable among `objects`.
pub fn checkpoint_keys(objects: &[MessageRef], checkpoint: &mut Checkpoint) -> Result<Map<usize, Name>> {
    let AttrKind::DenseStrings { strings, .. } = checkpoint.tensor(GRAPH_KEY.into(), None)?.kind() else {
        return Err(format!("the checkpoint's '{GRAPH_KEY}' is no string"));
    };
    let graph = TRACKED_GRAPH.read(strings.first().map_or(&[], |bytes| bytes.as_bytes()))?;
    let tracked: Vec<MessageRef> = graph.messages("nodes").collect();
    let value_of = |(object, twin): (usize, usize)| {
        let value = tracked[twin].messages("attributes").find(|tensor| tensor.string("name") == b"VARIABLE_VALUE")?;
        Some((object, value.name("checkpoint_key")))
    };
    Ok(twins(objects, &tracked)?.into_iter().filter_map(value_of).collect())
}

/// Pairs the objects of the model with those of the checkpoint, by their paths from the root.
fn twins(objects: &[MessageRef], tracked: &[MessageRef]) -> Result<Map<usize, usize>> {
    let (mut twins, mut pending) = (Map::new(), vec![(object_index(0, objects)?, object_index(0, tracked)?)]);
    while let Some((object, twin)) = pending.pop() {
        if twins.try_insert(object, twin).is_err() {
            continue;
        }
        let named: Map<_, _> = tracked[twin].messages("children").map(|it| (it.name("local_name"), it)).collect();
        for child in objects[object].messages("children") {
            if let Some(other) = named.get(&child.name("local_name")) {
                pending
                    .push((object_index(child.int("node_id"), objects)?, object_index(other.int("node_id"), tracked)?));
            }
        }
    }
    // An optimizer's slots have no path. They go by their name, and the variable that they are for.
    let mut slots = Vec::new();
    for (&object, &twin) in &twins {
        let key = |slot: MessageRef| (slot.int("original_variable_node_id") as usize, slot.name("slot_name"));
        let named: Map<_, _> = tracked[twin].messages("slot_variables").map(|slot| (key(slot), slot)).collect();
        for slot in objects[object].messages("slot_variables") {
            let (variable, name) = key(slot);
            if let Some(other) = twins.get(&variable).and_then(|&twin| named.get(&(twin, name))) {
                let index = |slot: &MessageRef, all| object_index(slot.int("slot_variable_node_id"), all);
                slots.push((index(&slot, objects)?, index(other, tracked)?));
            }
        }
    }
    twins.extend(slots);
    Ok(twins)
}
