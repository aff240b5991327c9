//! Moves the body of each island that holds TPU ops into a function of a nested module, with all that it calls,
//! so that the TPU passes can run on that module alone.

use relit_analysis::outline;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Island, Yield};

pub static PASS: Pass = pass!("tf-executor-tpu-v1-island-outlining", "Outline TPU islands into a nested module", run);

pub(super) const NESTED_MODULE: &str = "_tpu_v1_compat_outlined";
pub(super) const FUNCTION_PREFIX: &str = "_tpu_v1_compat_outlined_func";
const OPT_OUT: &str = "_skip_island_outlining";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    if let Some(taken) = ir.lookup_symbol(*module, NESTED_MODULE.into()) {
        return Err(taken.error(ir, "unexpected already present outlined module."));
    }
    let mut islands = Vec::new();
    for function in module.body_block(ir).ops_of::<Func>(ir) {
        if ir.remove_attr(function, OPT_OUT).is_none_or(|skip| skip.as_bool() == Some(false)) {
            let is_for_tpu = |island: &Island| island.children(ir).any(|op| starts_tpu_program(op, ir));
            islands.extend(function.walk::<Island>(ir).into_iter().filter(is_for_tpu));
        }
    }
    ir.set_cursor(Place::End(module.body_block(ir)));
    let nested = Module::new().attrs(module.attrs(ir)).sym_name(NESTED_MODULE).insert(ir);
    let nested_body = ir.add_block(nested.body(ir), &[]);
    for (number, island) in islands.into_iter().enumerate() {
        outline(island, format!("{FUNCTION_PREFIX}{number}").into(), nested_body, ir);
    }
    bring_callees(module, nested, ir);
    Ok(())
}

/// A replicated program is known by its metadata, and one for a single core by any of its ops.
fn starts_tpu_program(op: Op, ir: &Ir) -> bool {
    op.is::<tf::TPUReplicateMetadata>(ir)
        || op.read(ir, "_xla_compile_device_type") == Some("TPU") && op.read::<&str>(ir, "_replication_info").is_none()
}

fn outline(island: Island, name: Name, destination: Block, ir: &mut Ir) {
    let (captures, outputs) = (island.captures(ir), island.yield_op(ir).operand_types(ir));
    ir.set_cursor_location(island.location(ir));
    let function = outline::outline(ir, island.body(ir), name, &captures);
    ir.set_visibility(function, Visibility::Nested);
    ir.move_op(function, Place::End(destination));

    let new_body = ir.add_block(island.body(ir), &[]);
    ir.set_cursor(Place::End(new_body));
    let callee = Attr::new(AttrKind::SymbolRef(NESTED_MODULE.into(), vec![name]));
    let call = tf::edit::partitioned_call(callee, &captures).results(outputs).insert(ir);
    Yield::new(call.results(ir)).insert(ir);
}

/// A function in the nested module calls the islands that were outlined from it by their plain names.
fn shorten_references(function: Op, ir: &mut Ir) {
    for call in function.walk::<tf::PartitionedCall>(ir) {
        if let AttrKind::SymbolRef(table, path) = call.f(ir).kind()
            && let (NESTED_MODULE, &[name]) = (table.as_str(), &path[..])
        {
            call.set_f(ir, Attr::symbol(name));
        }
    }
}

/// Copies into `nested` every function that its functions refer to, and erases the originals that lose their last use.
fn bring_callees(module: Module, nested: Module, ir: &mut Ir) {
    let (mut next, mut originals) = (nested.body_block(ir).first_op(ir), Vec::new());
    ir.set_cursor(Place::End(nested.body_block(ir)));
    while let Some(function) = next {
        for name in function.symbol_uses(ir).unwrap_or_default().iter().filter_map(|found| found.reference.as_symbol())
        {
            if let Some(original) =
                ir.lookup_symbol(*module, name).filter(|_| ir.lookup_symbol(*nested, name).is_none())
            {
                let copy = ir.clone_op(original, &mut Mapping::new());
                shorten_references(copy, ir);
                originals.push(original);
            }
        }
        next = function.next(ir);
    }

    let copied: Set<Op> = originals.iter().copied().collect();
    let mut pending: Vec<Op> = module.children(ir).filter(|op| !copied.contains(op) && *op != *nested).collect();
    let mut still_used = Set::new();
    while let Some(user) = pending.pop() {
        let used = user
            .symbol_uses(ir)
            .unwrap_or_default()
            .into_iter()
            .filter_map(|it| ir.resolve_symbol_in(*module, it.reference));
        pending.extend(used.filter(|symbol| copied.contains(symbol) && still_used.insert(*symbol)));
    }
    for original in originals.into_iter().filter(|original| !still_used.contains(original)) {
        ir.erase(original);
    }
}
