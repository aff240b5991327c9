//! Replaces quantized types with the integers that they store, which are all that TOSA's ops look at.

use relit_core_dialects::builtin::{Module, UnrealizedConversionCast};
use relit_core_dialects::quant::Quantized;
use relit_ir::Sign;

use crate::build::*;

pub static PASS: Pass<Options> =
    pass!("tosa-strip-quant-types", "Replace quantized types with the integers that they store", run);

options! {
    pub struct Options {
        /// Change nothing, rather than fail, if an op still needs its quantized types
        if_possible: bool,
    }
}

fn stripped(ty: Type) -> Type {
    let Some(quantized) = Quantized::of(ty).filter(|it| it.is_uniform()) else { return ty };
    ty.with_element(Type::integer(
        quantized.width(),
        if quantized.is_signed() { Sign::Signless } else { Sign::Unsigned },
    ))
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let ops = module.walk::<Op>(ir);
    let needs_scales = |op: &&Op| {
        let is_quantized =
            op.operands(ir).iter().chain(op.results(ir)).any(|value| stripped(value.ty(ir)) != value.ty(ir));
        let ignores_scales = matches!(op.dialect_name(ir), "tosa" | "func" | "tensor" | "builtin" | "cf" | "scf");
        is_quantized && !ignores_scales
    };
    if let Some(op) = ops.iter().find(needs_scales) {
        ensure!(op, ir, cx.if_possible, "needs its quantized types: lower it to TOSA first");
        return Ok(());
    }
    for op in ops {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let values: Vec<Value> = blocks.flat_map(|block| block.args(ir)).chain(op.results(ir)).copied().collect();
        for value in values.into_iter().filter(|value| stripped(value.ty(ir)) != value.ty(ir)).collect::<Vec<_>>() {
            ir.set_type(value, stripped(value.ty(ir)));
        }
        if let Some(function) = op.cast::<Function>(ir) {
            let [inputs, outputs] =
                [function.inputs(ir), function.outputs(ir)].map(|types| types.iter().map(|&ty| stripped(ty)));
            function.set_signature(ir, inputs.collect::<Vec<_>>(), outputs.collect::<Vec<_>>());
        } else if let Some(constant) = op.cast::<tosa::Const>(ir)
            && let Some(values) = constant.values(ir).as_dense().filter(|values| values.ty() != op.result_type(ir))
        {
            constant.set_values(ir, values.with_type(op.result_type(ir)));
        }
    }
    for cast in module.walk::<UnrealizedConversionCast>(ir) {
        if cast.operand_types(ir) == cast.result_types(ir) {
            ir.replace(cast, Vec::from(cast.operands(ir)));
        }
    }
    Ok(())
}
