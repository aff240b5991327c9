//! Fuses MLRT ops, so that the interpreter has fewer to dispatch.
//!
//! - Waits of one kind that follow each other become one wait for all.
//! - The `get_resource` ops of a block join the first, but never pass a `set_resource` or an op that calls a function.
//! - A `promise` just before a `return` without values becomes a `promise_return`.

use relit_core_dialects::func::{self, Func};
use relit_ir::OpDef;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt};

pub static PASS: Pass = pass!("tf-mlrt-fuse", "Fuse neighbouring MLRT waits, fetches and promises", run);

/// Each wait for one thing, and the wait for several.
const WAITS: [(&OpDef, &OpDef); 3] = [
    (tf_mlrt::Await::DEF, tf_mlrt::AwaitAll::DEF),
    (mlrt::AwaitHandle::DEF, mlrt::AwaitAllHandle::DEF),
    (mlrt::AwaitControl::DEF, mlrt::AwaitAllControl::DEF),
];

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for block in function.function().body(ir).blocks(ir).collect::<Vec<_>>() {
        fuse_fetches(block, ir);
        fuse_waits(block, ir);
        fuse_promise(block, ir);
    }
    Ok(())
}

/// Replaces two or more ops with one, at the first, that has all their operands and results.
fn fuse(ops: &[Op], fused: NewOp, ir: &mut Ir) {
    let [first, _, ..] = *ops else { return };
    let operands: Vec<Value> = ops.iter().flat_map(|op| op.operands(ir)).copied().collect();
    let results: Vec<Value> = ops.iter().flat_map(|op| op.results(ir)).copied().collect();
    ir.cursor_before(first);
    let fused = fused.operands(operands).results(ir.types_of(&results)).insert(ir);
    results.into_iter().zip(fused.results(ir).to_vec()).for_each(|(old, new)| ir.replace_all_uses(old, new));
    ops.iter().for_each(|&op| _ = ir.erase(op));
}

fn fuse_waits(block: Block, ir: &mut Ir) {
    let ops: Vec<(Op, &OpDef)> = block.ops(ir).map(|op| (op, op.def(ir))).collect();
    for run in ops.chunk_by(|a, b| a.1 == b.1) {
        if let Some((_, all)) = WAITS.into_iter().find(|&(one, _)| one == run[0].1) {
            fuse(&run.iter().map(|&(op, _)| op).collect::<Vec<_>>(), NewOp::new(all), ir);
        }
    }
}

fn fuse_fetches(block: Block, ir: &mut Ir) {
    let may_store = |op: &Op| op.is::<tf_mlrt::SetResource>(ir) || !referenced_functions(ir, *op).is_empty();
    let fetches = |stretch: &[Op]| stretch.iter().copied().filter(|op| op.is::<tf_mlrt::GetResource>(ir)).collect();
    let groups: Vec<Vec<Op>> = block.ops(ir).collect::<Vec<_>>().split(may_store).map(fetches).collect();
    for group in groups {
        let indices: Vec<i64> = group.iter().flat_map(|&op| tf_mlrt::GetResource::wrap(op).indices(ir)).collect();
        fuse(&group, tf_mlrt::GetResource::new().indices(&indices).untyped(), ir);
    }
}

fn fuse_promise(block: Block, ir: &mut Ir) -> Rewrite {
    let exit = block.last_op(ir).filter(|exit| exit.is::<func::Return>(ir) && exit.operands(ir).is_empty())?;
    let promise = exit.previous(ir)?.cast::<tf_mlrt::Promise>(ir)?;
    ir.erase(exit);
    ir.cursor_before(promise);
    tf_mlrt::PromiseReturn::new(promise.promise(ir), promise.tensor(ir)).replace(promise, ir)
}
