//! The passes of TensorFlow's graph runtime, by its names for them. As in a GraphDef, `@main` is the graph, and the
//! other functions are its private library.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Island, exportable_graphs};
use relit_tensorflow_dialects::{tf, tf_type};

use super::functionalize::functionalize;
use super::islands::isolate;

pub static PASS: Pass<Options> = pass!("run-tf-graph-optimization", "Run passes of TensorFlow's graph runtime", run);

options! {
    pub struct Options {
        /// FunctionalizeControlFlowForXlaPass or IsolatePlacerInspectionRequiredOpsPass
        graph_passes: Vec<String>,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    exportable_graphs(module, ir)?;
    for name in &cx.graph_passes {
        let verdict = match name.as_str() {
            "FunctionalizeControlFlowForXlaPass" => functionalize(module, ir),
            "IsolatePlacerInspectionRequiredOpsPass" => {
                isolate_calls(module, ir);
                Ok(())
            }
            _ => return Err(module.plain_error(ir, format_args!("could not find pass {name}"))),
        };
        verdict.map_err(|mut error| {
            error.message = format!("{name}: {}", error.message);
            error
        })?;
    }
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        if function.sym_name(ir) != "main" {
            ir.set_visibility(function, Visibility::Private);
        }
    }
    Ok(())
}

/// A call that returns a resource gets an identity on each input and output, so that each can be placed by itself.
fn isolate_calls(module: Module, ir: &mut Ir) {
    for island in module.walk::<Island>(ir) {
        let is_call = |op: &Op| op.is::<tf::PartitionedCall>(ir) || op.is::<tf::StatefulPartitionedCall>(ir);
        let Some(call) = island.wrapped_op(ir).filter(is_call) else { continue };
        if !call.result_types(ir).into_iter().any(tf_type::is_resource) {
            continue;
        }
        ir.cursor_before(island);
        for operand in call.operand_uses(ir) {
            let copy = identity(operand.value(ir), ir);
            ir.set_use(operand, copy);
        }
        ir.cursor_after(island);
        for output in island.outputs(ir).to_vec() {
            let (uses, copy) = (Vec::from_iter(output.uses(ir)), identity(output, ir));
            uses.into_iter().for_each(|operand| ir.set_use(operand, copy));
        }
    }
}

fn identity(value: Value, ir: &mut Ir) -> Value {
    let op = tf::Identity::new(value).result(tf_type::drop_ref(value.ty(ir))).insert(ir);
    isolate(*op, &[], ir).outputs(ir)[0]
}
