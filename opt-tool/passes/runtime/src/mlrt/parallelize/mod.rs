//! Runs the independent parts of each function on threads of their own.
//!
//! Each stream (see `streams.rs`) becomes a function, which its parent starts with `mlrt.async` and awaits before it
//! returns. A tensor that is ready by then is an argument. Any other crosses through a future, and a side effect that
//! must come first through a future without content. Constants and stored values are copied instead.
//!
//! Every stream keeps the order of the block, so none can wait for another in a circle.

mod crossings;
mod threads;

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{tf_mlrt, tfrt};
use relit_tensorflow_dialects::tf;

use self::crossings::Crossings;
use crate::cost::Costs;
use crate::streams::Streams;
use crate::{functions, variables};

pub static PASS: Pass<Options> =
    pass!("tf-mlrt-parallelization", "Run the independent parts of each function on several threads", run);

options! {
    pub struct Options {
        /// The cost below which work gets no thread of its own, unless its function has a tfrt.cost_threshold
        tfrt_cost_threshold: i64 = 1,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let (effects, mut symbols) = (SideEffects::new(ir, module), SymbolInserter::new(module));
    for function in functions::defined_in(module, ir) {
        let Some(block) = function.body(ir).only_block(ir) else { continue };
        if !can_divide(block, &effects, ir) {
            continue;
        }
        let ops: Vec<Op> = block.ops(ir).filter(|&op| !is_copied(op, ir)).collect();
        let threshold = function.read(ir, tfrt::COST_THRESHOLD).unwrap_or(cx.tfrt_cost_threshold);
        let costs = Costs::of(function, ir);
        let streams = Streams::new(&ops, threshold, &|op| costs.get(op, ir), ir);
        if streams.count() > 1
            && let Some(crossings) = Crossings::find(&ops, &streams, &effects, ir)
        {
            threads::divide(function, &ops, &streams, &crossings, &mut symbols, ir);
        }
    }
    Ok(())
}

/// Whether each stream that uses `op` makes its results again, which costs less than a wait.
fn is_copied(op: Op, ir: &Ir) -> bool {
    op.is::<tf::Const>(ir) || op.is::<tf::TfrtGetResource>(ir)
}

/// Whether the uses and side effects of the ops of `block` tell all about their order.
fn can_divide(block: Block, effects: &SideEffects, ir: &Ir) -> bool {
    let has = |wanted: fn(Op, &Ir) -> bool| block.ops(ir).any(|op| wanted(op, ir));
    let fetches_what_it_stores = has(Op::is::<tf::TfrtSetResource>) && has(Op::is::<tf::TfrtGetResource>);
    let writes_what_it_reads = has(reads_unseen) && has(may_write_variables);
    // An asynchronous loop outlasts its op, and only the place of its awaits keeps later effects after it.
    let must_outwait = |op: Op| op.is::<tf_mlrt::TfAsyncWhile>(ir) && !effects.successors(op).is_empty();
    block.last_op(ir).is_some_and(|end| end.is::<func::Return>(ir))
        && !fetches_what_it_stores
        && !writes_what_it_reads
        && !block.ops(ir).any(must_outwait)
}

/// Whether `op` counts as pure, although it may read variables.
fn reads_unseen(op: Op, ir: &Ir) -> bool {
    op.is::<tf::BatchFunction>(ir) || variables::is_load(op, ir)
}

/// A function or region may find a variable by its name.
fn may_write_variables(op: Op, ir: &Ir) -> bool {
    let runs_more = functions::is_control_flow(op, ir) || !op.regions(ir).is_empty();
    tf::may_have_side_effects(op, ir) && (runs_more || op.operand_uses(ir).any(|it| variables::may_write(it, ir)))
}
