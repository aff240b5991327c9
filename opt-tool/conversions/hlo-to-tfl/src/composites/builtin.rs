//! The composites of PyTorch and JAX that are builtin operators. One that its operator cannot take stays.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::Composite;
use relit_hlo::{mhlo, twins};
use relit_ir::tensor::permutation::pick;
use relit_rewrite::conversion::{Conversion, Legality};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::{TO_NHWC, average_pool, float_input, setting, with_channels_last};

pub static PASS: Pass =
    pass!("composite-lowering", "Turn the composites that TFLite has operators for into those", run);

patterns! {
    static PATTERNS = [lower [Composite, mhlo::Composite]];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let legality = |op: Op, ir: &Ir| twins::cast::<Composite>(op, ir).map_or(Legality::Legal, |_| Legality::Unknown);
    Conversion::new(legality).apply(ir, function, &PATTERNS)
}

fn lower(op: Op, ir: &mut Ir) -> Rewrite {
    let op = Composite::wrap(op);
    match op.name(ir) {
        "aten.avg_pool2d.default" => average_pool::lower(op, ir),
        "aten.gelu.default" => match setting::<Name>(op, "approximate", ir).map_or("none", Name::as_str) {
            "none" => gelu(op, false, ir),
            "tanh" => gelu(op, true, ir),
            _ => None,
        },
        "aten.hardswish.default" => tfl::HardSwish::new(elementwise_input(op, ir)?).replace(op, ir),
        "odml.embedding_lookup" => embedding_lookup(op, ir),
        "odml.random_standard_normal" => {
            let (shape, seed, seed2) = random_parts(op, ir)?;
            tfl::RandomStandardNormal::new(shape).seed(seed).seed2(seed2).replace(op, ir)
        }
        "odml.random_uniform" => {
            let (shape, seed, seed2) = random_parts(op, ir)?;
            tfl::RandomUniform::new(shape).seed(seed).seed2(seed2).replace(op, ir)
        }
        "odml.upsample_bilinear2d" => {
            let corners: bool = setting(op, "align_corners", ir)?;
            resize(op, ir, |images, size| {
                tfl::ResizeBilinear::new(images, size).align_corners(corners).half_pixel_centers(!corners).untyped()
            })
        }
        "tfl.gelu" => gelu(op, setting(op, "approximate", ir)?, ir),
        "tfl.resize_nearest_neighbor" => resize(op, ir, |images, size| {
            tfl::ResizeNearestNeighbor::new(images, size).align_corners(false).half_pixel_centers(true).untyped()
        }),
        "tfl.unpack" => unpack(op, ir),
        _ => None,
    }
}

fn elementwise_input(op: Composite, ir: &Ir) -> Option<Value> {
    float_input(op, ir).filter(|input| input.ty(ir) == op.result_type(ir))
}

fn gelu(op: Composite, is_approximate: bool, ir: &mut Ir) -> Rewrite {
    tfl::Gelu::new(elementwise_input(op, ir)?).approximate(is_approximate).replace(op, ir)
}

/// An export with a symbolic size passes that size first.
fn embedding_lookup(op: Composite, ir: &mut Ir) -> Rewrite {
    let (&[indices, table] | &[_, indices, table], &[rows]) = (op.inputs(ir), op.outputs(ir)) else { return None };
    require(indices.ty(ir).rank() == Some(1) && indices.ty(ir).element() == Type::i32())?;
    require(table.ty(ir).rank()? >= 2 && rows.ty(ir).rank() == table.ty(ir).rank())?;
    require(table.ty(ir).element().is_f32() && rows.ty(ir).element().is_f32())?;
    tfl::EmbeddingLookup::new(indices, table).replace(op, ir)
}

/// The shape and the two seeds.
fn random_parts(op: Composite, ir: &Ir) -> Option<(Value, i64, i64)> {
    let (&[shape], &[numbers]) = (op.inputs(ir), op.outputs(ir)) else { return None };
    require(shape.ty(ir).element() == Type::i32() && numbers.ty(ir).element().is_f32())?;
    Some((shape, setting(op, "seed", ir)?, setting(op, "seed2", ir)?))
}

fn resize(op: Composite, ir: &mut Ir, resizing: impl Fn(Value, Value) -> NewOp) -> Rewrite {
    let (images, size) = (float_input(op, ir)?, setting::<Vec<i64>>(op, "size", ir)?);
    let (is_nchw, result) = (setting::<bool>(op, "is_nchw_op", ir)?, op.result_type(ir).shape()?);
    require(images.ty(ir).rank() == Some(4) && result.len() == 4)?;
    require(size == pick(result, if is_nchw { &TO_NHWC[1..3] } else { &[1, 2] }))?;
    let size = Dense::i32_vector(&size)?;
    let build = |images, ty, ir: &mut Ir| resizing(images, Constant::make(ir, size)).result(ty).value(ir);
    if is_nchw {
        with_channels_last(op, images, ir, build);
        return Some(());
    }
    let resized = build(images, op.result_type(ir), ir);
    ir.replace(op, [resized])
}

fn unpack(op: Composite, ir: &mut Ir) -> Rewrite {
    let &[input] = op.inputs(ir) else { return None };
    let (count, axis, ty) = (setting::<i64>(op, "num", ir)?, setting::<i64>(op, "axis", ir)?, input.ty(ir));
    let mut shape = ty.shape()?.to_vec();
    let size = shape.remove(relit_ir::tensor::shape::axis(axis, shape.len())?);
    require([Type::f32(), Type::i1(), Type::int(8), Type::int(16), Type::i32()].contains(&ty.element()))?;
    require(size == count && op.outputs(ir).len() as i64 == count)?;
    require(op.result_types(ir).iter().all(|&part| part == ty.with_shape(&shape)))?;
    tfl::Unpack::new(input).num(count).axis(axis).replace(op, ir)
}
