//! Replaces each op that repeats one that dominates it with that one.

use relit_rewrite::pass::for_each_isolated;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::eliminate_common_subexpressions;

pub static PASS: Pass = pass!("cse", "Replace repeated computations with their first occurrence", run).titled("CSE");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    for_each_isolated(ir, root, &|ir, op| {
        eliminate_common_subexpressions(ir, op);
        Ok(())
    })
}
