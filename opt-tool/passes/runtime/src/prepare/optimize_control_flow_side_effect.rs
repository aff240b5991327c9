//! Marks each `tf.If`, `tf.Case` and `tf.While` as stateless if its functions have no side effects.
//!
//! Looking something up in a table does not count, provided that only the model's initializers can change a table.

use relit_core_dialects::builtin::Module;
use relit_ir::effects::EffectKind;
use relit_rewrite::call_graph::CallGraph;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::functions::{self, Quiet};

pub static PASS: Pass =
    pass!("tfrt-optimize-tf-control-flow-side-effect", "Mark control flow without side effects as stateless", run);

const TABLE: &str = "LookupTable";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (graph, initializers) = (CallGraph::of_references(ir, module), functions::initializers(module, ir));
    let loading = functions::reachable_from(&graph, initializers.iter().copied());
    let serving = functions::serving(&graph, &initializers, ir);
    let ops = functions::ops_in::<Op>(module, ir);
    let tables_change = ops.iter().any(|&(function, op)| serving.contains(&function) && may_change_table(op, ir));
    let strict = Quiet::new(module, ir, |_, _| false);
    let lenient = Quiet::new(module, ir, only_reads_tables);
    for (function, op) in ops {
        let quiet = if tables_change || loading.contains(&function) { &strict } else { &lenient };
        if functions::is_control_flow(op, ir) && !functions::is_call(op, ir) && quiet.contains(op, ir) {
            ir.set_attr(op, "is_stateless", true);
        }
    }
    Ok(())
}

fn only_reads_tables(op: Op, ir: &Ir) -> bool {
    op.has_only_effects(ir, &|_, effect| effect.resource == TABLE && effect.kind == EffectKind::Read)
}

fn may_change_table(op: Op, ir: &Ir) -> bool {
    let Some(effects) = op.effects(ir) else {
        let takes_handle = op.operand_types(ir).into_iter().any(tf_type::is_resource);
        return takes_handle && tf::may_have_side_effects(op, ir) && !functions::is_control_flow(op, ir);
    };
    effects.iter().any(|it| it.resource == TABLE && matches!(it.kind, EffectKind::Write | EffectKind::Free))
}
