//! Puts the ops of a program in the place of its `tf.XlaCallModule`, unless that is a layer.

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::Constant;
use relit_layers::{Layer, TRAIT};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::XlaCallModule;

use super::FROM_ARTIFACT;

pub static PASS: Pass =
    pass!("tf-stablehlo-unwrap-xla-call-module-op", "Inline each tf.XlaCallModule that is no layer", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for call in module.walk::<XlaCallModule>(ir) {
        unwrap(call, ir);
    }
    Ok(())
}

fn unwrap(call: XlaCallModule, ir: &mut Ir) -> Rewrite {
    let function = Layer::of(*call, ir)?.function;
    require(!call.has_attr(ir, TRAIT) && function.has_attr(ir, FROM_ARTIFACT) && !function.contains(ir, *call))?;
    let (body, platforms) = (function.body(ir).only_block(ir)?, call.platforms(ir));
    let (leading, arguments) = body.args(ir).split_at_checked(usize::from(platforms.len() > 1))?;
    let exit = body.terminator(ir)?;
    require(ir.types_of(arguments) == call.operand_types(ir) && exit.operand_types(ir) == call.result_types(ir))?;

    let mut copies = Mapping::new();
    copies.insert_all(arguments, call.args(ir));
    // A program for several platforms first takes the index of one, which is the CPU's if it has that.
    let index = leading.first().copied().filter(|index| !index.is_unused(ir));
    require(index.is_none_or(|index| index.ty(ir).rank() == Some(0) && index.ty(ir).element().is_integer()))?;
    ir.cursor_before(call);
    if let Some(index) = index {
        let platform = platforms.iter().position(|name| name.eq_ignore_ascii_case("cpu")).unwrap_or(0);
        copies.insert(index, Constant::splat(ir, index.ty(ir), platform as f64));
    }
    for op in body.ops_before_terminator(ir).collect::<Vec<_>>() {
        ir.clone_op(op, &mut copies);
    }
    ir.replace(call, copies.values(exit.operands(ir)))
}
