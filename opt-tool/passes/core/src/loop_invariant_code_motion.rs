//! Moves each pure op whose operands do not depend on a loop to just before that loop. Inner loops go first, so an op
//! can leave a whole nest.

use relit_rewrite::prelude::*;
use relit_rewrite::regions::hoist_invariants;

pub static PASS: Pass = pass!("loop-invariant-code-motion", "Hoist what every iteration repeats out of loops", run)
    .titled("LoopInvariantCodeMotion");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    root.walk::<Op>(ir).into_iter().for_each(|op| hoist_invariants(ir, op, Op::is_pure));
    Ok(())
}
