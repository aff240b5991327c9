//! Makes the tables that an initializer fills arguments of the functions that use them, all the way up from `main`.
//! There they can be merged with the initializer's own nodes.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::call_graph::CallGraph;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::is_exported;

use super::{add_argument, initializers};

pub static PASS: Pass =
    pass!("quant-lift-hashtable-ops-as-args", "Pass hash tables to the functions that use them", run);

/// The container and the name of a table.
fn table_name(op: Op, ir: &Ir) -> Option<(&'static str, &'static str)> {
    require([tf::HashTable::DEF, tf::HashTableV2::DEF, tf::MutableHashTableV2::DEF].contains(&op.def(ir)))?;
    let name = op.read::<&str>(ir, "shared_name").filter(|name| !name.is_empty())?;
    Some((op.read(ir, "container").unwrap_or_default(), name))
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let ops = initializers(module, ir).into_iter().flat_map(|function| function.walk::<Op>(ir));
    let filled: Set<_> = ops.filter(|op| !op.is_unused(ir)).filter_map(|op| table_name(op, ir)).collect();
    let users = relit_analysis::users_of_functions(module, ir);
    let is_call = |op: &Op, ir: &Ir| op.is::<tf::PartitionedCall>(ir) || op.is::<tf::StatefulPartitionedCall>(ir);
    // Each function comes before its callers, unless it calls itself.
    for component in CallGraph::of_references(ir, module).components() {
        let &[function] = &component[..] else { continue };
        let Some(calls) = users.get(&function).filter(|_| !is_exported(*function, ir)) else { continue };
        if !calls.iter().all(|call| is_call(call, ir) && !function.contains(ir, *call)) || !function.is::<Func>(ir) {
            continue;
        }
        let mut arguments = Map::new();
        for table in function.children(ir).collect::<Vec<_>>() {
            let Some(name) = table_name(table, ir).filter(|name| filled.contains(name)) else { continue };
            let ty = table.result_type(ir);
            if let Some(argument) = *arguments.entry((name, ty)).or_insert_with(|| pass_in(table, function, calls, ir))
            {
                ir.replace(table, [argument]);
            }
        }
    }
    Ok(())
}

fn pass_in(table: Op, function: Function, calls: &[Op], ir: &mut Ir) -> Option<Value> {
    for &call in calls {
        ir.cursor_before(call);
        let copy = ir.clone_op(table, &mut Mapping::new());
        ir.push_operand(call, copy.result(ir));
    }
    let name = format!("hash_table_{}", function.args(ir).len());
    add_argument(function, table.result_type(ir), Attr::dictionary([]), &name, ir)
}
