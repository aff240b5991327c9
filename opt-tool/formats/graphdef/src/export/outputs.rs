//! The names of an op's outputs. In a function, an input is `node:output:index` where a graph has `node:index`.

use relit_ir::{Flags, Ir, Op};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::registry::{Length, Parameter, Registered};

/// `output:index` for each of the `count` data results of `op`, whose node has the op type `kind`.
pub fn output_names(op: Op, kind: &str, count: usize, ir: &Ir) -> Option<Vec<String>> {
    let groups: Vec<(&str, usize)> = match Registered::find(kind) {
        Some(registered) => registered_groups(op, registered, count, ir)?,
        None if op.has(ir, Flags::UNREGISTERED) => return None,
        None => {
            op.def(ir).results.iter().enumerate().map(|(at, it)| (it.name, op.result_range(ir, at).len())).collect()
        }
    };
    let names = groups.into_iter().flat_map(|(name, length)| (0..length).map(move |index| format!("{name}:{index}")));
    Some(names.take(count).collect::<Vec<_>>()).filter(|names| names.len() == count)
}

/// One list may lack the attribute for its length: it has the results that the others leave.
fn registered_groups(op: Op, registered: Registered, count: usize, ir: &Ir) -> Option<Vec<(&'static str, usize)>> {
    let derived = tf::derived_attrs(op, ir);
    let attr = |name: &str| relit_ir::NamedAttr::find(&derived, name).or_else(|| op.attr(ir, name));
    let length = |output: Parameter| match output.length {
        Length::One => Some(1),
        Length::Counted(name) => usize::try_from(attr(name)?.as_i64()?).ok(),
        Length::Listed => Some(attr(output.element)?.as_array()?.len()),
    };
    let groups: Vec<_> = registered.outputs().map(|output| (output.name, length(output))).collect();
    let mut left = groups.iter().filter_map(|(_, length)| *length).try_fold(count, usize::checked_sub);
    groups.into_iter().map(|(name, length)| Some((name, length.or_else(|| left.take())?))).collect()
}
