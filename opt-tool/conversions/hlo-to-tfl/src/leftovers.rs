//! A model file can hold many ops of StableHLO, but the runtime has kernels for hardly any.

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::{Composite, Gather, Scatter};
use relit_hlo_lowering::matchers::reduction::combiner;
use relit_ir::tensor::BinaryOp;
use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

pub static PASS: Pass = pass!("tfl-refuse-hlo", "Report each op that LiteRT could not run after converting HLO", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (ir, mut verdicts) = (&*ir, Vec::new());
    module.visit_preorder(ir, &mut |op| {
        if ["builtin", "func", "tfl"].contains(&op.dialect_name(ir)) || op.constant(ir).is_some() {
            verdicts.push(tfl::runtime::verify(op, ir));
            return true;
        }
        // Whether TensorFlow's ops may stay is up to the flags of the conversion.
        if !op.dialect_name(ir).starts_with("tf") && !has_kernel(op, ir) {
            let (name, types) = (op.name(ir), comma_list(op.operand_types(ir)));
            verdicts.push(Err(Diagnostic::error(op.location(ir), format!("cannot convert {name} on ({types})"))));
        }
        false
    });
    Diagnostic::all(verdicts)
}

/// The runtime runs the decomposition of a composite. It gathers and scatters, but knows no batches.
fn has_kernel(op: Op, ir: &Ir) -> bool {
    let is_plain_gather = |it: Gather| it.dimension_numbers(ir).operand_batching_dims.is_empty();
    let is_static = op.operand_types(ir).iter().all(|ty| ty.has_static_shape());
    op.is::<Composite>(ir)
        || is_static && op.cast(ir).is_some_and(is_plain_gather)
        || op.cast(ir).is_some_and(|scatter| is_plain_scatter(scatter, ir))
}

/// Whether it overwrites, or applies one arithmetic operator.
fn is_plain_scatter(op: Scatter, ir: &Ir) -> bool {
    let body = op.update_computation(ir);
    let overwrites = body.terminator(ir).is_some_and(|end| end.operands(ir) == &body.args(ir)[1..]);
    let combines = matches!(combiner(body, ir), Some(BinaryOp::Add | BinaryOp::Mul | BinaryOp::Max | BinaryOp::Min));
    (overwrites || combines) && op.scatter_dimension_numbers(ir).input_batching_dims.is_empty()
}
