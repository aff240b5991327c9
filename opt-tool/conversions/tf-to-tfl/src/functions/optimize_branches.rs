//! Inlines the branch of a `tf.If` whose condition is known, and drops a `tf.If` that has no use and no effect.

use relit_analysis::recursive_functions;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::If;
use relit_tensorflow_dialects::tf::edit::standing_for;

pub static PASS: Pass = pass!("tfl-optimize-functional-ops", "Inline known branches, and drop idle ones", run);

struct Branches {
    /// Inlining these would never end.
    recursive: Set<Function>,
}

patterns! {
    static PATTERNS for Branches = [idle, Branches::known];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.with(&mut Branches { recursive: recursive_functions(module, ir) }).apply_greedily(ir, module)
}

fn idle(op: If, ir: &mut Ir) -> Rewrite {
    let is_pure =
        |branch: Func| !branch.body(ir).is_empty(ir) && branch.body(ir).ops(ir).all(|op| op.is_effect_free(ir));
    require(op.is_unused(ir))?;
    require(op.is_stateless(ir) || is_pure(op.then_function(ir)?) && is_pure(op.else_function(ir)?))?;
    ir.erase(op)
}

impl Branches {
    fn known(&mut self, op: If, ir: &mut Ir) -> Rewrite {
        let condition = op.cond(ir).dense(ir).filter(|it| it.ty() == Type::tensor(&[], Type::i1()))?;
        let branch = if condition.splat_value()?.as_bool()? { op.then_function(ir) } else { op.else_function(ir) }?;
        let block = branch.body(ir).only_block(ir).filter(|_| !self.recursive.contains(&branch.function()))?;
        let (end, mut copies) = (block.terminator(ir)?, Mapping::new());
        for (parameter, argument) in block.args(ir).to_vec().into_iter().zip(op.input(ir).to_vec()) {
            copies.insert(parameter, standing_for(parameter, argument, ir));
        }
        for inner in block.ops_before_terminator(ir).collect::<Vec<_>>() {
            ir.clone_op(inner, &mut copies);
        }
        let results = op.results(ir).to_vec().into_iter().zip(copies.values(end.operands(ir)));
        let results: Vec<Value> = results.map(|(old, new)| standing_for(old, new, ir)).collect();
        ir.replace(op, results)
    }
}
