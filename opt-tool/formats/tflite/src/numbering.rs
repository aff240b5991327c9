//! The indices of tensors and buffers, for a model with parts that may refer to them in ways that we do not know.
//!
//! The reader notes the index of each tensor in the order in which the operators first mention it. The writer, whose
//! operators mention the same tensors in the same order, gives each that index again.

use std::borrow::Cow;

use relit_ir::Map;
use twox_hash::XxHash3_64;

use crate::flat::Table;
use crate::{control_edges, details, locations, operators, versions};

/// TensorFlow Lite Micro's plan of where each tensor lies in memory. It holds for just one graph.
pub const MEMORY_PLAN: &str = "OfflineMemoryAllocation";

/// The metadata that refers to no index, or that the writer makes anew.
const KNOWN_METADATA: [&str; 8] = [
    versions::RUNTIME_KEY,
    control_edges::KEY,
    locations::KEY,
    "CONVERSION_METADATA",
    "TFLITE_METADATA",
    "buffer_location",
    "keep_stablehlo_constant",
    "reduced_precision_support",
];
const LISTS: [&str; 3] = ["inputs", "intermediates", "outputs"];
/// In an order: the tensor that the reader makes of a reshape's option, and that had no index.
const ADDED: i64 = -1;

pub fn is_known(metadata: &[u8]) -> bool {
    KNOWN_METADATA.iter().any(|name| name.as_bytes() == metadata)
}

/// The tensors of a subgraph, by first mention.
fn order(subgraph: &Table, codes: &[Table]) -> Vec<i64> {
    let tensors = subgraph.tables("tensors");
    let (mut order, mut is_seen) = (Vec::new(), vec![false; tensors.len()]);
    let mut mention = |order: &mut Vec<i64>, index: i64| {
        let parameters = tensors.get(index as usize).into_iter().flat_map(details::parameters);
        let mut is_new = |at: &i64| is_seen.get_mut(*at as usize).is_some_and(|seen| !std::mem::replace(seen, true));
        order.extend(parameters.map(|(_, at)| at).chain([index]).filter(&mut is_new));
    };
    subgraph.ints("inputs").iter().for_each(|&index| mention(&mut order, index));
    for operator in subgraph.tables("operators") {
        let name = codes.get(operator.int("opcode_index") as usize).map(operators::name_of);
        for list in LISTS {
            operator.ints(list).iter().for_each(|&index| mention(&mut order, index));
            if (name, list, operator.ints(list).len()) == (Some("RESHAPE"), "inputs", 1) {
                order.push(ADDED);
            }
        }
    }
    subgraph
        .ints("outputs")
        .iter()
        .copied()
        .chain(0..tensors.len() as i64)
        .for_each(|index| mention(&mut order, index));
    order
}

/// Changes with whatever bears on the size and lifetime of a tensor.
fn digest(subgraphs: &[Table], codes: &[Table]) -> i64 {
    let mut bytes = Vec::new();
    let mut add =
        |numbers: &[i64]| bytes.extend(numbers.iter().chain(&[i64::MIN]).flat_map(|number| number.to_le_bytes()));
    for subgraph in subgraphs {
        for tensor in subgraph.tables("tensors") {
            add(tensor.ints("shape"));
            add(&[tensor.int("type"), tensor.int("is_variable")]);
        }
        for user in subgraph.tables("operators").iter().chain([subgraph]) {
            let code = codes.get(user.int("opcode_index") as usize).filter(|_| user.def.name == "Operator");
            add(&[code.map_or(-1, operators::number_of)]);
            for list in LISTS {
                add(&user.ints(list).iter().copied().filter(|&index| index != -1).collect::<Vec<_>>());
            }
        }
    }
    XxHash3_64::oneshot(&bytes) as i64
}

/// The note for a model whose indices may matter. `others` are the buffers that its other notes hold, in their order.
pub fn note<'a>(model: &Table<'a>, others: &[i64]) -> Option<Table<'a>> {
    let (subgraphs, codes) = (model.tables("subgraphs"), model.tables("operator_codes"));
    let orders: Vec<Vec<i64>> = subgraphs.iter().map(|subgraph| order(subgraph, codes)).collect();
    let is_moved = || orders.iter().any(|order| !order.iter().filter(|&&index| index != ADDED).is_sorted());
    let has_custom_ops = codes.iter().any(|code| code.says("custom_code"));
    if model.tables("metadata").iter().all(|entry| is_known(entry.bytes("name"))) && !(has_custom_ops && is_moved()) {
        return None;
    }
    let tensors = subgraphs.iter().flat_map(|subgraph| subgraph.tables("tensors"));
    let buffers: Vec<i64> = others.iter().copied().chain(tensors.map(|tensor| tensor.int("buffer"))).collect();
    let lists: Vec<_> = orders.into_iter().map(|order| Table::new("Int32Vector").with("values", order)).collect();
    let mut note = Table::new("NumberingNote").with("tensors", lists).with("buffers", buffers);
    note.copy(model, &["metadata"]);
    Some(note.with("digest", digest(subgraphs, codes)))
}

/// Gives the tensors their noted indices, unless a pass has changed their number. Says whether the graph is then the
/// one that was read.
pub fn restore_tensors(subgraphs: &mut [Table<'static>], codes: &[Table], note: &Table) -> bool {
    let noted = note.tables("tensors");
    let maps = subgraphs.iter().zip(noted).map(|(it, noted)| renumbering(&order(it, codes), noted.ints("values")));
    let Some(maps) = maps.collect::<Option<Vec<_>>>().filter(|_| noted.len() == subgraphs.len()) else { return false };
    subgraphs.iter_mut().zip(maps).for_each(|(subgraph, map)| renumber(subgraph, &map));
    digest(subgraphs, codes) == note.int("digest")
}

/// How many tensors of an order the model file had.
fn count_read(order: &[i64]) -> usize {
    order.iter().filter(|&&index| index != ADDED).count()
}

/// The new index of each tensor. Added ones come last.
fn renumbering(own: &[i64], noted: &[i64]) -> Option<Vec<i64>> {
    let (mut map, mut added) = (vec![0; own.len()], count_read(noted) as i64..);
    for (&own, &noted) in own.iter().zip(noted) {
        *map.get_mut(own as usize)? = if noted == ADDED { added.next()? } else { noted };
    }
    let mut sorted = map.clone();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..noted.len() as i64).then_some(map)
}

fn renumber(subgraph: &mut Table<'static>, map: &[i64]) {
    let new = |index: i64| map.get(index as usize).copied().unwrap_or(index);
    let renumber_lists = |user: &mut Table| {
        for list in LISTS.into_iter().filter(|list| user.says(list)).collect::<Vec<_>>() {
            user.set(list, user.ints(list).iter().copied().map(new).collect::<Vec<_>>());
        }
    };
    renumber_lists(subgraph);
    subgraph.tables_mut("operators").iter_mut().for_each(renumber_lists);
    let mut tensors: Vec<_> = map.iter().zip(subgraph.tables("tensors").iter().cloned()).collect();
    for (_, tensor) in &mut tensors {
        for (field, index) in details::parameters(tensor).collect::<Vec<_>>() {
            let details = tensor.table_mut("quantization").and_then(|it| it.table_mut("details"));
            details.into_iter().for_each(|details| details.store(field, new(index)));
        }
    }
    tensors.sort_by_key(|&(index, _)| index);
    subgraph.set("tensors", tensors.into_iter().map(|(_, tensor)| tensor).collect::<Vec<_>>());
}

/// Puts each of `buffers` at the index that is noted for its user. One whose place is taken by other data comes last.
/// `others` are the buffers that neither a tensor nor named metadata has.
pub fn restore_buffers(
    model: &mut Table<'static>,
    buffers: &mut Vec<Cow<'static, [u8]>>,
    others: &[i64],
    note: &Table,
) {
    let (noted, entries) = (note.ints("buffers"), note.tables("metadata"));
    let wanted = noted.iter().copied().chain(entries.iter().map(|entry| entry.int("buffer")));
    // Gaps are empty buffers, which a file can have any number of.
    let count = wanted.max().unwrap_or(0).clamp(0, (buffers.len() + noted.len()) as i64 * 4) as usize + 1;
    let mut sources: Vec<Option<usize>> = vec![None; count];
    sources[0] = Some(0);
    let mut moved = Map::new();
    let mut place = |own: i64, wanted: Option<i64>| {
        let own = own as usize;
        let is_free = |&at: &usize| at < count && sources[at].is_none_or(|it| it == own || buffers[it] == buffers[own]);
        let at = wanted.map(|at| at as usize).filter(is_free).or(moved.get(&own).copied()).unwrap_or_else(|| {
            sources.push(None);
            sources.len() - 1
        });
        sources[at] = Some(own);
        moved.insert(own, at);
        at as i64
    };
    let mut wanted = noted.iter().copied();
    let others: Vec<i64> = others.iter().map(|&own| place(own, wanted.next())).collect();
    let mut orders = note.tables("tensors").iter();
    for subgraph in model.tables_mut("subgraphs") {
        let mut wanted = wanted.by_ref().take(orders.next().map_or(0, |order| count_read(order.ints("values"))));
        for tensor in subgraph.tables_mut("tensors") {
            tensor.store("buffer", place(tensor.int("buffer"), wanted.next()));
        }
    }
    for entry in model.tables_mut("metadata") {
        let noted = entries.iter().find(|noted| noted.bytes("name") == entry.bytes("name"));
        entry.store("buffer", place(entry.int("buffer"), noted.map(|noted| noted.int("buffer"))));
    }
    model.set_unless_empty("metadata_buffer", others[..model.ints("metadata_buffer").len()].to_vec());
    *buffers = sources.into_iter().map(|source| source.map(|own| buffers[own].clone()).unwrap_or_default()).collect();
}
