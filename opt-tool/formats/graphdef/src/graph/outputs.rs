//! The names of an op's outputs. In a function, an input is `node:output:index` where a graph has `node:index`.
//!
//! They are the names of the op's result groups. `outputs.txt` has them, from TensorFlow's op registry, for the ops
//! that the `tf` dialect does not define or names otherwise, as `outputs: ops;`. There `values*N` is a list, whose
//! length the attribute `N` gives or has.

use std::sync::LazyLock;

use relit_ir::{Flags, Ir, Map, Op};

static LISTED: LazyLock<Map<&str, &str>> = LazyLock::new(|| {
    let entries = include_str!("outputs.txt").split(';').filter_map(|entry| entry.split_once(':'));
    entries.flat_map(|(outputs, ops)| ops.split_whitespace().map(move |op| (op, outputs))).collect()
});

/// `output:index` for each of the `count` data results of `op`, whose node has the op type `kind`.
pub fn output_names(op: Op, kind: &str, count: usize, ir: &Ir) -> Option<Vec<String>> {
    let groups: Vec<(&str, usize)> = match LISTED.get(kind) {
        Some(outputs) => listed_groups(op, outputs, count, ir)?,
        None if op.has(ir, Flags::UNREGISTERED) => return None,
        None => {
            op.def(ir).results.iter().enumerate().map(|(at, it)| (it.name, op.result_range(ir, at).len())).collect()
        }
    };
    let names = groups.into_iter().flat_map(|(name, length)| (0..length).map(move |index| format!("{name}:{index}")));
    Some(names.take(count).collect::<Vec<_>>()).filter(|names| names.len() == count)
}

/// One list may lack the attribute for its length: it has the results that the others leave.
fn listed_groups(op: Op, outputs: &'static str, count: usize, ir: &Ir) -> Option<Vec<(&'static str, usize)>> {
    let length = |attr: &str| {
        let attr = op.attr(ir, attr)?;
        attr.as_array().map(<[_]>::len).or_else(|| usize::try_from(attr.as_i64()?).ok())
    };
    let group =
        |output: &'static str| output.split_once('*').map_or((output, Some(1)), |(name, by)| (name, length(by)));
    let groups: Vec<_> = outputs.split_whitespace().map(group).collect();
    let mut left = groups.iter().filter_map(|(_, length)| *length).try_fold(count, usize::checked_sub);
    groups.into_iter().map(|(name, length)| Some((name, length.or_else(|| left.take())?))).collect()
}
