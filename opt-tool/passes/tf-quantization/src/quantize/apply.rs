//! Makes the calls of layers, and the ops that keep scales, work on the quantized side of their marks.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_ir::verify::verify;
use relit_layers::marks::DROP_UNUSED;
use relit_layers::{CASTS, DequantizeCast, Forms, QuantizeCast, StorageCast, TRAIT, movers_beside};
use relit_quantization::rules::{float_constant, holds_floats};
use relit_quantization::{VOLATILE, retyped, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::marks::{keeps_scales, kind_of};
use crate::settings::OpSet;

pub static PASS: Pass<Options> = pass!("quant-quantize", "Give quantized types to the layers between marks", run);
pub static FINISH: Pass = pass!("quant-post-quantize", "Drop the marks that no quantized op uses", finish);

options! {
    pub struct Options {
        /// Only weights are quantized
        weight_quantization: bool,
        /// The ops that the quantized model is to have
        target_opset: OpSet,
    }
}

/// Says whether a call can take and give these values.
pub type Accepts<'a> = &'a dyn Fn(Op, &Forms, &Ir) -> bool;

patterns! {
    static CLEAN_UP = [drop_idle_mark, retype_opaque_constant];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    None::<&relit_rewrite::PatternSet>.apply_greedily(ir, function)?;
    match cx.weight_quantization {
        true => quantize_weights(function, &|_, _, _| true, ir),
        false => quantize_all(function, cx.target_opset, &|_, _, _| true, ir),
    }
    clean_up(function, ir)
}

fn finish(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    DROP_UNUSED.apply_greedily(ir, function)
}

pub fn clean_up(function: Func, ir: &mut Ir) -> Verdict {
    CLEAN_UP.apply_greedily(ir, function)
}

fn layers(function: Func, ir: &Ir) -> Vec<Op> {
    let calls = function.walk::<tf::PartitionedCall>(ir).into_iter().rev();
    calls.map(|call| *call).filter(|call| call.has_attr(ir, TRAIT)).collect()
}

fn retype(call: Op, forms: &Forms, ir: &mut Ir) -> Op {
    ir.cursor_before(call);
    let new = retyped(ir, call, &forms.operands, &ir.types_of(&forms.results));
    let results = new.results(ir).to_vec();
    forms.hand_over(call, &results, ir);
    new
}

pub fn quantize_weights(function: Func, accepts: Accepts, ir: &mut Ir) {
    for call in layers(function, ir) {
        let forms = kind_of(call, ir).and_then(|kind| Forms::of_weights(call, kind.weights(), ir));
        if let Some(forms) = forms.filter(|forms| accepts(call, forms, ir)) {
            retype(call, &forms, ir);
        }
    }
}

pub fn quantize_all(function: Func, ops: OpSet, accepts: Accepts, ir: &mut Ir) {
    let mut pending = Vec::new();
    for call in layers(function, ir) {
        if let Some(forms) = Forms::of_all(call, ir).filter(|forms| accepts(call, forms, ir)) {
            let new = retype(call, &forms, ir);
            pending.push(new);
        }
    }
    match ops {
        OpSet::Tf => function.walk::<Op>(ir).into_iter().for_each(|op| _ = quantize_mover(op, ir)),
        OpSet::Xla => {
            while let Some(op) = pending.pop() {
                for mover in movers_beside(op, keeps_scales, ir) {
                    pending.extend(quantize_mover(mover, ir).into_iter().flatten());
                }
            }
        }
        // TensorFlow's other ops do not take its quantized types.
        OpSet::Uniform => {}
    }
}

/// Makes an op that keeps scales work on the stored integers. Gives the casts to and from those.
fn quantize_mover(op: Op, ir: &mut Ir) -> Option<Vec<Op>> {
    require(!op.is_erased(ir) && keeps_scales(op, ir))?;
    let forms = Forms::of_all(op, ir)?;
    let mut types = forms.operands.iter().chain(&forms.results).filter_map(|value| Quantized::of(value.ty(ir)));
    let first = types.next().filter(|ty| ty.is_per_tensor() && ty.is_signed())?;
    require(types.all(|ty| ty == first))?;

    let stored = |value: &Value, ir: &Ir| Quantized::to_storage_type(value.ty(ir));
    let (start, mut casts) = (ir.op_capacity(), Vec::new());
    let mut cast = |value: Value, ty: Option<Type>, ir: &mut Ir| {
        casts.extend(ty.map(|ty| *StorageCast::new(value).result(ty).insert(ir)));
        ty.and(casts.last()).map_or(value, |cast| cast.result(ir))
    };
    ir.cursor_after(op);
    let operands: Vec<Value> = forms.operands.iter().map(|it| cast(*it, stored(it, ir), ir)).collect();
    let types: Vec<Type> = forms.results.iter().map(|it| stored(it, ir).unwrap_or(it.ty(ir))).collect();
    let new = if op.is::<tf::AvgPool>(ir) {
        average(op, operands[0], types[0], ir)
    } else {
        retyped(ir, op, &operands, &types)
    };
    if verify(ir, new).is_err() {
        ir.ops_since(start).collect::<Vec<_>>().into_iter().rev().for_each(|op| _ = ir.erase(op));
        return None;
    }
    let integers = new.results(ir).to_vec();
    let marked = |(&old, new): (&Value, Value)| cast(new, stored(&old, ir).map(|_| old.ty(ir)), ir);
    let results: Vec<Value> = forms.results.iter().zip(integers).map(marked).collect();
    forms.hand_over(op, &results, ir);
    Some(casts)
}

/// There is no pool that averages integers, so it takes them as floats and rounds.
fn average(pool: Op, stored: Value, ty: Type, ir: &mut Ir) -> Op {
    let floats = tf::cast(ir, stored, stored.ty(ir).with_element(Type::f32()));
    let mean = retyped(ir, pool, &[floats], &[ty.with_element(Type::f32())]).result(ir);
    let whole = tf::Round::new(mean).result(mean.ty(ir)).value(ir);
    *tf::Cast::new(whole).truncate(false).result(ty).insert(ir)
}

/// Float ops skip a mark that a pass made. One from training clips, so it goes only if there is nothing to clip.
fn drop_idle_mark(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    let mark = ir.producer::<QuantizeCast>(op.arg(ir))?;
    let (floats, ty) = (mark.arg(ir), Quantized::of(mark.result_type(ir))?);
    require(holds_floats(floats, ir) && tf::can_stand_for(ir, op.result(ir), floats))?;
    require(mark.has_attr(ir, VOLATILE) || float_constant(floats, ir).is_some_and(|values| weights::fit(values, ty)))?;
    ir.replace(op, [floats])
}

/// A constant whose contents are elided takes the type of its mark.
fn retype_opaque_constant(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    let constant = ir.producer::<arith::Constant>(op.arg(ir)).filter(|it| it.value(ir).as_dense().is_none())?;
    require(op.arg(ir).has_one_use(ir) && !op.users(ir).any(|user| CASTS.is_dequantize(user, ir)))?;
    require(upstream_fault!(ir, "quantized-resource", "a constant gets a quantized type, and keeps its floats"))?;
    ir.set_type(constant.result(ir), op.result_type(ir));
    ir.replace(op, [constant.result(ir)])
}
