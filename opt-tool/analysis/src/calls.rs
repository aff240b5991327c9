//! The functions that an op runs, and which of its operands they get.

use relit_ir::interfaces::Call;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// The functions that an op passes its operands to, in order.
pub struct Callees {
    pub functions: Vec<Function>,
    /// The operand that becomes each one's first argument.
    pub first_operand: usize,
}

/// For a direct call, a batched one, and functional control flow. `None` if a function is missing.
pub fn callees(op: Op, ir: &Ir) -> Option<Callees> {
    let first_operand = match op.interface::<Call>(ir) {
        Some(call) => op.operand_range(ir, call.callee.and(Some(call.arguments))?).start,
        None if op.is::<tf::If>(ir) || op.is::<tf::Case>(ir) => 1,
        None => (op.is::<tf::While>(ir) || op.is::<tf::BatchFunction>(ir)).then_some(0)?,
    };
    let (functions, mut mentions) = (referenced_functions(ir, op), 0);
    op.for_each_symbol_ref(ir, &mut |_| mentions += 1);
    (functions.len() == mentions).then_some(Callees { functions, first_operand })
}

/// The ops in `root` that mention each function, once for each mention.
pub fn users_of_functions(root: impl View, ir: &Ir) -> Map<Function, Vec<Op>> {
    let mut users: Map<Function, Vec<Op>> = Map::new();
    for op in root.op().walk::<Op>(ir) {
        referenced_functions(ir, op).into_iter().for_each(|function| users.entry(function).or_default().push(op));
    }
    users
}
