//! The functions that a caller may give one resource in two ways, against TensorFlow's promise that arguments differ.

use relit_rewrite::prelude::*;

use super::resource_aliases::{Identity, allocated, handles};
use super::{Origins, callees};

/// Those in `root` that get a handle twice, or one that they also find by its name, and all that they hand handles on to.
pub(super) fn functions_with_shared_arguments(ir: &Ir, root: Op, origins: &mut Origins) -> Set<Function> {
    let (mut pending, mut handed_on) = (Vec::new(), Map::<Function, Vec<Function>>::new());
    let named = |function: Function| -> Set<Identity> {
        let results = function.walk::<Op>(ir).into_iter().flat_map(|op| handles(ir, op.results(ir)));
        results.filter_map(|handle| allocated(ir, handle)).filter(|it| matches!(it, Identity::Named(..))).collect()
    };
    let mut found = Map::new();
    for caller in root.walk::<Function>(ir) {
        for op in caller.walk::<Op>(ir).into_iter().filter(|op| handles(ir, op.operands(ir)).next().is_some()) {
            let Some(callees) = callees(op, ir) else { continue };
            let given: Vec<Identity> = handles(ir, &op.operands(ir)[callees.first_operand..])
                .map(|handle| origins.of(ir, handle))
                .map(|origin| allocated(ir, origin).unwrap_or(Identity::Own(origin)))
                .collect();
            let repeats = Set::from_iter(&given).len() < given.len();
            for callee in callees.functions {
                let found = found.entry(callee).or_insert_with(|| named(callee));
                pending.extend((repeats || given.iter().any(|it| found.contains(it))).then_some(callee));
                handed_on.entry(caller).or_default().push(callee);
            }
        }
    }
    let mut shared = Set::new();
    while let Some(function) = pending.pop() {
        shared.insert(function);
        pending.extend(handed_on.remove(&function).unwrap_or_default());
    }
    shared
}
