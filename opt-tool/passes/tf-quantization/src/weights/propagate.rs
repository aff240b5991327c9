//! Dequantizes stored weights as late as it can: after the ops that move them, and after XLA's products.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_layers::Layer;
use relit_quantization::retyped;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::DEQUANTIZE;
use crate::kinds::weights_operand;
use crate::quantize::Names;

pub static PASS: Pass = pass!("quant-propagate-quantize-type", "Dequantize stored weights as late as possible", run);

patterns! {
    static PATTERNS for Names = [
        dequantize_after [tf::Gather, tf::GatherV2, tf::Identity, tf::Reshape, tf::XlaConvV2, tf::XlaDotV2, tf::XlaGather, tf::XlaSharding],
    ];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut names = Names::new(module);
    module.walk::<Func>(ir).into_iter().try_for_each(|function| PATTERNS.with(&mut names).apply_greedily(ir, function))
}

/// Whether the function only casts and multiplies by one number, which can as well be done later.
fn only_scales(function: Function, ir: &Ir) -> Option<bool> {
    let &[result] = function.body(ir).only_block(ir)?.terminator(ir)?.operands(ir) else { return None };
    let product = ir.producer::<tf::Mul>(result)?;
    let is_number = product.y(ir).dense(ir)?.ty().rank() == Some(0);
    Some(is_number && [ir.producer::<tf::Cast>(product.x(ir))?.x(ir)] == function.args(ir))
}

fn dequantize_after(names: &mut Names, op: Op, ir: &mut Ir) -> Rewrite {
    let index = weights_operand(op, ir).unwrap_or(0);
    let Layer { call, mut function } = Layer::of(op.operand(ir, index).defining_op(ir)?, ir)?;
    require(function.function().sym_name(ir).starts_with(DEQUANTIZE) && only_scales(function.function(), ir)?)?;
    // The last op of a function gives its name to an output.
    require(!op.users(ir).any(|user| user.has(ir, Flags::TERMINATOR)))?;
    let (stored, floats) = (call.operand(ir, 0), op.result_type(ir));
    require(stored.ty(ir).element().is_integer() && floats.element() == call.result_type(ir).element())?;

    let mut operands = op.operands(ir).to_vec();
    operands[index] = stored;
    let is_product = op.is::<tf::XlaDotV2>(ir) || op.is::<tf::XlaConvV2>(ir);
    let ty = if is_product { floats } else { floats.with_element(stored.ty(ir).element()) };
    let steps = retyped(ir, op, &operands, &[ty]).result(ir);
    if is_product && !upstream_fault!(ir, "floats-for-bytes", "floats are passed to a function that takes bytes") {
        function = names.copy(function, ir);
        ir.set_type(function.function().args(ir)[0], Type::unranked_tensor(floats.element()));
        function.function().update_signature(ir);
    }
    tf::edit::partitioned_call(Attr::symbol(function.function().sym_name(ir)), &[steps]).replace(op, ir)
}
