//! Computes in `bf16` in place of any wider float.

use relit_bytecode::artifact;
use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{BitcastConvert, Constant, Convert};
use relit_hlo::vhlo::Foreign;
use relit_ir::FloatFormat;
use relit_rewrite::conversion::not_legalized;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, XlaCallModule};

pub static IN_FUNCTIONS: Pass =
    pass!("tf-stablehlo-convert-func-to-bfloat16", "Compute in bf16 in place of wider floats", in_function);
pub static IN_ARTIFACTS: Pass = pass!(
    "tf-stablehlo-convert-xla-call-module-op-to-bfloat16",
    "Make the artifact of each tf.XlaCallModule compute in bf16",
    in_artifacts
);

fn narrowed(ty: Type) -> Type {
    let is_wide = ty.element().is_float() && ty.element().bit_width() > Some(16);
    if is_wide { ty.with_element(Type::float(FloatFormat::BF16)) } else { ty }
}

fn in_function(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    narrow(function.function(), ir)
}

fn narrow(function: Function, ir: &mut Ir) -> Verdict {
    // Bits mean something only in their own type, so a bitcast keeps its types, between conversions.
    let bitcasts = function.walk::<BitcastConvert>(ir);
    let types: Vec<_> = bitcasts.iter().map(|op| (op.operand(ir).ty(ir), op.result_type(ir))).collect();
    for op in function.walk::<Op>(ir) {
        if op.has(ir, Flags::CONSTANT_LIKE) && narrowed(op.result_type(ir)) != op.result_type(ir) {
            narrow_constant(op, ir).ok_or_else(|| not_legalized(op, ir, ""))?;
        }
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let values: Vec<Value> = blocks.flat_map(|block| block.args(ir)).chain(op.results(ir)).copied().collect();
        values.into_iter().for_each(|value| ir.set_type(value, narrowed(value.ty(ir))));
    }
    for (op, (from, to)) in bitcasts.into_iter().zip(types) {
        restore_bitcast(op, from, to, ir);
    }
    let all = |types: &[Type]| types.iter().copied().map(narrowed).collect::<Vec<_>>();
    function.set_signature(ir, all(function.inputs(ir)), all(function.outputs(ir)));
    Ok(())
}

fn narrow_constant(op: Op, ir: &mut Ir) -> Rewrite {
    let constant = op.cast::<Constant>(ir)?;
    let (values, ty) = (constant.value(ir).as_dense()?, narrowed(op.result_type(ir)));
    constant.set_value(ir, Dense::from_tensor(values.tensor()?.cast(ty.element().as_element()?)?, ty)?.attr());
    Some(())
}

fn restore_bitcast(op: BitcastConvert, from: Type, to: Type, ir: &mut Ir) -> Rewrite {
    require((narrowed(from), narrowed(to)) != (from, to))?;
    if from == to {
        return ir.replace(op, [op.operand(ir)]);
    }
    let convert = |value: Value, ty: Type, ir: &mut Ir| match value.ty(ir) == ty {
        true => value,
        false => Convert::new(value).result(ty).value(ir),
    };
    ir.cursor_before(op);
    let bits = BitcastConvert::new(convert(op.operand(ir), from, ir)).result(to).value(ir);
    let result = convert(bits, narrowed(to), ir);
    ir.replace(op, [result])
}

fn in_artifacts(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for call in function.walk::<XlaCallModule>(ir) {
        narrow_artifact(call, ir)?;
        ir.cursor_before(call);
        for operand in call.operand_uses(ir) {
            let (value, ty) = (operand.value(ir), operand.value(ir).ty(ir));
            if narrowed(ty) != ty {
                let narrow = tf::cast(ir, value, narrowed(ty));
                ir.set_use(operand, narrow);
            }
        }
        ir.cursor_after(call);
        for result in call.results(ir).to_vec() {
            let ty = result.ty(ir);
            if narrowed(ty) != ty {
                ir.set_type(result, narrowed(ty));
                let wide = tf::cast(ir, result, ty);
                ir.replace_uses_if(result, wide, |operand, ir| Some(operand.user(ir)) != wide.defining_op(ir));
            }
        }
    }
    Ok(())
}

fn narrow_artifact(call: XlaCallModule, ir: &mut Ir) -> Verdict {
    let bytes = call.read::<Name>(ir, "module").map_or(&[][..], Name::as_bytes);
    let version = artifact::version_of(bytes).ok_or_else(|| call.error(ir, "has no artifact; serialize it first"))?;
    let program = artifact::deserialize(ir, "module".into(), bytes)?;
    program.walk::<Function>(ir).into_iter().try_for_each(|function| narrow(function, ir))?;
    relit_ir::verify::verify(ir, program)?;
    let foreign = if call.use_shardy_partitioner(ir) { Foreign::Kept } else { Foreign::Refused };
    let bytes = artifact::serialize(ir, program, version, foreign)?.concat();
    ir.erase(program);
    ir.set_attr(call, "module", Name::new(bytes));
    Ok(())
}
