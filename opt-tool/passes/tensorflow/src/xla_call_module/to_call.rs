//! Calls each artifact's program as a plain function. One that takes tokens, or other types than the op has, stays.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_hlo::stablehlo::Constant;

use super::*;

pub static PASS: Pass =
    pass!("tf-xla-call-module-op-to-stablehlo-pass", "Replace tf.XlaCallModule with a call of its program", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    deserialize::deserialize_all(*module, ir)?;
    for op in module.walk::<XlaCallModule>(ir) {
        ir.cursor_before(op);
        call(op, ir);
    }
    Ok(())
}

/// A program for several platforms first takes the index of one, which is the CPU's if it has that.
fn call(op: XlaCallModule, ir: &mut Ir) -> Rewrite {
    let name = op.attr(ir, ENTRY_FUNCTION)?.as_symbol()?;
    let (program, platforms) = (ir.find_symbol::<Func>(op, name)?.function(), op.platforms(ir));
    let (leading, inputs) = program.inputs(ir).split_at_checked(usize::from(platforms.len() > 1))?;
    require(inputs == op.operand_types(ir) && program.outputs(ir) == op.result_types(ir))?;
    require(leading.iter().all(|ty| ty.rank() == Some(0) && ty.element().is_integer()))?;
    let platform = platforms.iter().position(|name| name.eq_ignore_ascii_case("cpu")).unwrap_or(0);
    let mut operands: Vec<_> = leading.iter().map(|&ty| Constant::splat(ir, ty, platform as f64)).collect();
    operands.extend(op.args(ir));
    Call::new(operands).callee(name).replace(op, ir)
}
