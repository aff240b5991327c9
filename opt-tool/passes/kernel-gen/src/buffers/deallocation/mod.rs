//! Frees each buffer that a function allocates and does not return.
//!
//! A value *owns* a buffer if it must free it. Allocations do. So does a merge that may get a buffer which dies before
//! the merge does: then everything that flows to it is copied. Every other value only borrows.

mod copies;
mod exits;
mod ownership;
mod placement;

use ownership::Ownership;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_unreachable_blocks;

use super::aliases::{Aliases, Summaries, Summary};
use super::flow::{base, buffers};

pub static PASS: Pass = pass!("buffer-deallocation", "Free each buffer after its last use", run);

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    let functions = callees_first(root, ir);
    // Within a cycle of calls, a callee that is still to come may do anything.
    let unknown = Summary { gives_new: Vec::new(), takes_arguments: true, writes_arguments: true };
    let mut summaries: Summaries = functions.iter().map(|&function| (*function, unknown.clone())).collect();
    for function in functions {
        let summary = free_buffers(function, ir, &summaries)?;
        summaries.insert(*function, summary);
    }
    Ok(())
}

/// The functions in `root` that have a body.
fn callees_first(root: Op, ir: &Ir) -> Vec<Func> {
    let defined: Vec<Func> = root.walk::<Func>(ir).into_iter().filter(|it| !it.function().is_declaration(ir)).collect();
    let mut waiting: Set<Op> = defined.iter().map(|&function| *function).collect();
    let mut pending: Vec<(Op, bool)> = defined.iter().rev().map(|&function| (*function, false)).collect();
    let mut sorted = Vec::new();
    while let Some((function, has_callees_done)) = pending.pop() {
        if has_callees_done {
            sorted.push(Func::wrap(function));
        } else if waiting.remove(&function) {
            pending.push((function, true));
            pending.extend(function.walk::<Op>(ir).into_iter().filter_map(|op| Some((op.resolve_callee(ir)?, false))));
        }
    }
    sorted
}

fn free_buffers(function: Func, ir: &mut Ir, callees: &Summaries) -> Result<Summary, Diagnostic> {
    erase_unreachable_blocks(ir, function.body(ir));
    let mut aliases = Aliases::with_callees(*function, ir, callees);
    let mut ownership = Ownership::of(&aliases, ir);
    if copies::give_edges_blocks(&aliases, &ownership, ir) {
        aliases = Aliases::with_callees(*function, ir, callees);
        ownership = Ownership::of(&aliases, ir);
    }
    let mut copied = copies::for_merges(&aliases, &ownership, ir)?;
    let returns = copies::for_returns(function, &aliases, &ownership, ir);
    let frees = placement::plan(&aliases, &ownership, &returns.handed_over, ir);

    copied.extend(returns.copied);
    copied.into_iter().for_each(|operand| copies::insert(operand, ir));
    placement::insert(frees, ir);

    Ok(summarize(function, &aliases, returns.gives_new, ir))
}

fn summarize(function: Func, aliases: &Aliases, gives_new: Vec<bool>, ir: &Ir) -> Summary {
    let args = buffers(function.function().args(ir), ir);
    let classes = || args.iter().map(|&arg| aliases.class(arg));
    let takes_arguments = classes().any(|class| class.is_freed || class.escapes);
    let is_new = |(_, written): (usize, Value)| aliases.fresh.contains(&base(written, ir));
    Summary { gives_new, takes_arguments, writes_arguments: !classes().all(|class| class.writes().all(is_new)) }
}
