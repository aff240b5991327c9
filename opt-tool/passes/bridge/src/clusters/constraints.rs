//! Shows how what must be known of a function's results at compile time bears on the values that they come from.
//!
//! The policy is a sample, for ops of a `test` dialect: `test.OpA` needs the rank of its operand to tell a shape, and
//! `test.OpB` the shape to tell a value.

use relit_core_dialects::func::Func;
use relit_ir::Severity;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("tf-test-clustering-policy", "Remark on what a sample policy must know of each operand", run);

/// What can be known of a tensor. Each says more than the one before.
const LEVELS: [&str; 3] = ["rank", "shape", "value"];
const RANK: usize = 0;
const SHAPE: usize = 1;
const VALUE: usize = 2;

/// What `op` must know of its operand to tell this much of its result. `None` if it cannot.
fn sample_policy(op: Op, wanted: usize, ir: &Ir) -> Option<usize> {
    match (op.name(ir), wanted) {
        ("test.OpA", SHAPE) => Some(RANK),
        ("test.OpB", VALUE) => Some(SHAPE),
        _ => None,
    }
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (function, mut needs) = (function.function(), Map::<Value, usize>::new());
    let require = |needs: &mut Map<_, _>, value, level: usize| {
        needs.entry(value).and_modify(|known| *known = level.max(*known)).or_insert(level);
    };
    for (index, &value) in function.returns(ir).iter().flat_map(|end| end.operands(ir).iter().enumerate()) {
        let Some(stated) = function.result_attr(ir, index, "tf.constraint") else { continue };
        let level = LEVELS.iter().position(|&name| stated.as_str() == Some(name));
        require(&mut needs, value, level.ok_or_else(|| function.error(ir, "has an unknown 'tf.constraint'"))?);
    }
    let ops = function.body(ir).walk::<Op>(ir);
    for &op in ops.iter().rev() {
        for (index, result) in op.results(ir).iter().enumerate() {
            let Some(&wanted) = needs.get(result) else { continue };
            match sample_policy(op, wanted, ir) {
                Some(level) => op.operands(ir).iter().for_each(|&operand| require(&mut needs, operand, level)),
                None => {
                    let message = format!("failed to propagate results constraints: {index}:{}", LEVELS[wanted]);
                    ir.report(op.plain_error(ir, message));
                }
            }
        }
    }
    for op in ops {
        for (index, level) in op.operands(ir).iter().enumerate().filter_map(|(at, it)| Some((at, needs.get(it)?))) {
            let message = format!("operand #{index} constrained to: {}", LEVELS[*level]);
            ir.report(Diagnostic::new(Severity::Remark, op.location(ir), message));
        }
    }
    Ok(())
}
