//! Makes a model that was exported for a TPU fit to be calibrated on a CPU.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::FloatFormat;
use relit_ir::interfaces::Call;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::lift::prepare::skip_identity;
use crate::saved_model::call_of;

pub static WITHOUT_TPU: Pass =
    pass!("quant-convert-tpu-model-to-cpu", "Remove the ops that run a model on a TPU, or in batches", without_tpu);
pub static WITHOUT_BF16: Pass = pass!("quant-cast-bf16-ops-to-f32", "Compute in f32 in place of bf16", without_bf16);

patterns! {
    static TPU_OPS = [
        erase_setup [
            tf::ConfigureDistributedTPU,
            tf::ShutdownDistributedTPU,
            tf::TPUCompilationResult,
            tf::TPUOrdinalSelector,
            tf::TPUReplicateMetadata,
        ],
        skip_identity,
        skip_lone_replica [tf::TPUReplicatedInput, tf::TPUReplicatedOutput],
    ];
}

patterns! {
    static CALLS = [call_directly [tf::BatchFunction, tf::TPUPartitionedCall]];
}

patterns! {
    static BF16 = [widen, skip_round_trip];
}

fn without_tpu(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    module.walk::<Op>(ir).into_iter().for_each(|op| _ = ir.remove_attr(op, "_tpu_replicate"));
    // Whether a function has effects is known only once it is rid of these ops.
    TPU_OPS.apply_greedily(ir, module)?;
    (&TPU_OPS, &CALLS).apply_greedily(ir, module)
}

fn without_bf16(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    BF16.apply_greedily(ir, function)
}

fn erase_setup(op: Op, ir: &mut Ir) -> Rewrite {
    require(op.is_unused(ir))?;
    ir.erase(op)
}

fn skip_lone_replica(op: Op, ir: &mut Ir) -> Rewrite {
    let (&[input], &[output]) = (op.operands(ir), op.results(ir)) else { return None };
    let input = tf::edit::standing_for(output, input, ir);
    ir.replace(op, [input])
}

fn call_directly(op: Op, ir: &mut Ir) -> Rewrite {
    let arguments = op.cast::<tf::TPUPartitionedCall>(ir).map_or(op.operands(ir), |call| call.args(ir));
    call_of(tf::function_of(op, ir, "f")?.function(), arguments, ir).replace(op, ir)
}

fn is_bf16(value: Value, ir: &Ir) -> bool {
    value.ty(ir).element() == Type::float(FloatFormat::BF16)
}

/// An op on `bf16` computes in `f32`, between casts. One whose types are bound to those of something else stays.
fn widen(op: Op, ir: &mut Ir) -> Rewrite {
    let values = || op.operands(ir).iter().chain(op.results(ir));
    require(values().any(|&value| is_bf16(value, ir)) && tf::is_tf_op(op, ir) && !op.operands(ir).is_empty())?;
    let is_bound = op.interface::<Call>(ir).is_some() || op.attrs(ir).iter().any(|attr| attr.value.is_symbol_ref());
    let is_holder = |value: &Value| tf_type::is_resource(value.ty(ir)) || tf_type::is_variant(value.ty(ir));
    require(!is_bound && !values().any(is_holder) && op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR))?;
    require(!op.is::<tf::Cast>(ir) && !op.is::<tf::Bitcast>(ir) && !op.is::<tf::XlaCallModule>(ir))?;

    for operand in op.operand_uses(ir) {
        let value = operand.value(ir);
        if is_bf16(value, ir) {
            let wide = tf::cast(ir, value, value.ty(ir).with_element(Type::f32()));
            ir.set_use(operand, wide);
        }
    }
    ir.cursor_after(op);
    for result in op.results(ir).to_vec() {
        let ty = result.ty(ir);
        if is_bf16(result, ir) {
            ir.set_type(result, ty.with_element(Type::f32()));
            let narrow = tf::cast(ir, result, ty);
            ir.replace_uses_if(result, narrow, |operand, ir| Some(operand.user(ir)) != narrow.defining_op(ir));
        }
    }
    Some(())
}

/// From `f32` to `bf16` and back only loses digits.
fn skip_round_trip(op: tf::Cast, ir: &mut Ir) -> Rewrite {
    let wide = ir.producer::<tf::Cast>(op.x(ir))?.x(ir);
    require(is_bf16(op.x(ir), ir) && wide.ty(ir) == op.result_type(ir) && wide.ty(ir).element().is_f32())?;
    ir.replace(op, [wide])
}
