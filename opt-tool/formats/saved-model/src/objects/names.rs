//! The paths from the root object to the others, and from a structure to its tensors.

use relit_graphdef::import::Result;
use relit_ir::{Attr, Name};
use relit_protobuf::MessageRef;

/// Objects that share children have very many paths. Past these limits an object just gets no more names.
const MAX_PATHS_PER_OBJECT: usize = 256;
const MAX_PATH_DEPTH: usize = 256;

/// The index of the object that a reference names.
pub fn object_index(id: i64, objects: &[MessageRef]) -> Result<usize> {
    usize::try_from(id).ok().filter(|&index| index < objects.len()).ok_or_else(|| format!("there is no object {id}"))
}

/// For each object its paths, such as `layers.0.kernel`, with the most telling one first.
pub fn object_paths(objects: &[MessageRef]) -> Result<Vec<Vec<Name>>> {
    let mut paths = vec![Vec::new(); objects.len()];
    visit(objects, &mut vec![object_index(0, objects)?], "", &mut paths)?;
    for paths in &mut paths {
        paths.sort_by_key(|path| (path.ends_with(|last: char| last.is_ascii_digit()), path.len(), *path));
    }
    Ok(paths)
}

/// `trail` has the objects on the way, to which the path must not return.
fn visit(objects: &[MessageRef], trail: &mut Vec<usize>, prefix: &str, paths: &mut [Vec<Name>]) -> Result<()> {
    for child in objects[trail[trail.len() - 1]].messages("children") {
        let index = object_index(child.int("node_id"), objects)?;
        if paths[index].len() < MAX_PATHS_PER_OBJECT && trail.len() < MAX_PATH_DEPTH && !trail.contains(&index) {
            let path = format!("{prefix}{}", child.name("local_name"));
            paths[index].push(path.as_str().into());
            trail.push(index);
            visit(objects, trail, &format!("{path}."), paths)?;
            trail.pop();
        }
    }
    Ok(())
}

/// The index path of each tensor in a `StructuredValue`, in the order in which TensorFlow flattens it.
pub fn index_paths(structure: MessageRef) -> Vec<Attr> {
    let numbered = |field| (0..).map(Attr::i64).zip(structure.message(field).messages("values")).collect();
    let members: Vec<(Attr, MessageRef)> = match structure.case() {
        Some("tensor_spec_value" | "bounded_tensor_spec_value") => return vec![Attr::array::<Attr>([])],
        Some(field @ ("list_value" | "tuple_value")) => numbered(field),
        Some(field @ "dict_value") => {
            structure.message(field).entries("fields").into_iter().map(|(key, it)| (Attr::string(key), it)).collect()
        }
        Some(field @ "named_tuple_value") => {
            let pairs = structure.message(field).messages("values");
            pairs.map(|pair| (Attr::string(pair.name("key")), pair.message("value"))).collect()
        }
        _ => Vec::new(),
    };
    let after = |step: Attr, rest: Attr| Attr::array([&[step], rest.as_array().unwrap_or_default()].concat());
    members
        .into_iter()
        .flat_map(|(step, member)| index_paths(member).into_iter().map(move |it| after(step, it)))
        .collect()
}
