//! Passes that bring the reads and writes of variables to the programs that use their values.

pub mod alias_results;
pub mod colocate;
pub mod merge_with_execute;
pub mod read_for_write;
pub mod reformat;
pub mod sink_writes;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// The op that writes `value` to a variable, if nothing else uses it.
fn only_write(value: Value, ir: &Ir) -> Option<tf::AssignVariableOp> {
    value.only_user::<tf::AssignVariableOp>(ir).filter(|write| write.value(ir) == value)
}

/// The items whose key no other has.
fn unique<T>(items: impl IntoIterator<Item = (Value, T)>) -> Vec<(Value, T)> {
    let alone = |(key, mut items): (Value, Vec<T>)| Some((key, items.pop()?)).filter(|_| items.is_empty());
    crate::grouped(items).into_iter().filter_map(alone).collect()
}
