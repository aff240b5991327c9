//! Quantized layers in the `tf.Uniform*` ops, on `qint8` and `qint32`.

use relit_core_dialects::quant::Storage;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::{self, DataType};

use super::body::{ATTR_MAP, Body, Parameters};
use crate::kinds::{Activation, DEPTHWISE, Recipe};
use crate::xla::messages;

/// `qint8` or `qint32`.
pub fn stored_type(width: u32) -> Type {
    data_type(width).ty()
}

/// The attribute of a constant with these integers. One number stands for all that are the same, and none for zeros.
pub fn constant(integers: Dense, width: u32) -> Attr {
    let (ty, dtype) = (integers.ty().with_element(stored_type(width)), data_type(width));
    if !integers.is_splat() || integers.is_empty() {
        return relit_graphdef::constant_with_content(ty, dtype, integers.bytes());
    }
    let dims: String = ty.shape().unwrap_or_default().iter().map(|size| format!("dim {{ size: {size} }} ")).collect();
    let value = if integers.i64(0) == 0 { String::new() } else { format!(" int_val: {}", integers.i64(0)) };
    let text = format!("tftensor$dtype: {} tensor_shape {{ {dims}}}{value}", dtype.name());
    tf_type::tensor_proto(ty, text.as_bytes())
}

fn data_type(width: u32) -> DataType {
    if width == 8 { DataType::Qint8 } else { DataType::Qint32 }
}

/// Describes an op. `sides` are the prefixes of its attributes, with the width that each is about, and `types` the
/// attributes that repeat its element types.
fn uniform(def: &'static OpDef, operands: &[Value], sides: &[(&str, u32)], types: &[(&str, &str)]) -> NewOp {
    let mut new = NewOp::new(def).operands(operands).annotate(ATTR_MAP, "");
    for &(side, width) in sides {
        let (min, max) = Storage::limits(width, true);
        for (name, number) in [("axis", -1), ("min_val", min), ("max_val", max)] {
            new = new.attr(&format!("{side}quantization_{name}"), Attr::i64(number));
        }
    }
    types.iter().fold(new, |new, (name, ty)| new.annotate(name, format!("tfdtype$DT_{ty}").as_str()))
}

/// The attributes of a convolution hold places, until a layer gives it its own.
fn with_window(new: NewOp, padding: &str) -> NewOp {
    let new = ["explicit_padding", "lhs_dilation", "rhs_dilation"]
        .iter()
        .fold(new, |new, name| new.attr(name, Attr::i64_list(&[])));
    let new = new.attr("batch_group_count", Attr::i64(1)).attr("feature_group_count", Attr::i64(1));
    new.attr("dimension_numbers", "").attr("padding", padding).attr("window_strides", Attr::i64_list(&[1, 1]))
}

fn quantized(body: &mut Body, floats: Value, to: Parameters, width: u32) -> Value {
    let types = [("Tin", "FLOAT"), ("Tout", if width == 8 { "QINT8" } else { "QINT32" })];
    let new = uniform(tf::UniformQuantize::DEF, &[floats, to.scale, to.zero_point], &[("", width)], &types);
    body.make(new, stored_type(width))
}

pub fn quantize(body: &mut Body, width: u32) -> Value {
    let (floats, to) = (body.argument(Type::f32()), body.parameters());
    quantized(body, floats, to, width)
}

pub fn dequantize(body: &mut Body) -> Value {
    let (bytes, of) = (body.argument(stored_type(8)), body.parameters());
    let types = [("Tin", "QINT8"), ("Tout", "FLOAT")];
    body.make(uniform(tf::UniformDequantize::DEF, &[bytes, of.scale, of.zero_point], &[("", 8)], &types), Type::f32())
}

pub fn dynamic_range(body: &mut Body, recipe: Recipe) -> Value {
    let (input, bytes, of) = (body.argument(Type::f32()), body.argument(stored_type(8)), body.parameters());
    let types = [("Tlhs", "FLOAT"), ("Trhs", "QINT8"), ("Tout", "FLOAT")];
    let describe = |def| uniform(def, &[input, bytes, of.scale, of.zero_point], &[("rhs_", 8)], &types);
    let new = match recipe.kind.is_convolution() {
        true => with_window(describe(tf::UniformQuantizedConvolutionHybrid::DEF), ""),
        false => describe(tf::UniformQuantizedDotHybrid::DEF),
    };
    body.make(new, Type::f32())
}

pub fn static_range(body: &mut Body, recipe: Recipe) -> Value {
    let (byte, word) = (stored_type(8), stored_type(32));
    let (input, weights, bias) =
        (body.argument(byte), body.argument(byte), recipe.has_bias.then(|| body.argument(word)));
    let (of_input, of_weights) = (body.parameters(), body.parameters());
    let (bias, output) = (bias.map(|bias| (bias, body.parameters())), body.parameters());
    let limits = [i32::MIN, i32::MAX].map(f64::from);
    let limits = recipe.activation.map(|_| limits.map(|limit| body.number(Type::i32(), limit)));
    let six = (recipe.activation == Some(Activation::Relu6)).then(|| body.loose_number(Type::f32(), 6.0));

    let scale = body.mul(of_input.scale, of_weights.scale);
    let zeros = body.apply(tf::ZerosLike::DEF, &[scale]);
    let sums = Parameters { scale, zero_point: body.cast(zeros, Type::i32()) };
    let operands = |values: &[Value], all: &[Parameters]| -> Vec<Value> {
        values.iter().copied().chain(all.iter().flat_map(|it| [it.scale, it.zero_point])).collect()
    };
    let (factors, types) =
        (operands(&[input, weights], &[of_input, of_weights, sums]), [("Tin", "QINT8"), ("Tout", "QINT32")]);
    let product = |def, width| uniform(def, &factors, &[("lhs_", 8), ("rhs_", 8), ("output_", width)], &types);
    let product = match recipe.kind.is_convolution() {
        true => with_window(product(tf::UniformQuantizedConvolution::DEF, 8), "SAME"),
        false => product(tf::UniformQuantizedDot::DEF, 32),
    };
    let mut total = body.make(product, word);
    if let Some((bias, of_bias)) = bias {
        let (terms, sides) =
            (operands(&[total, bias], &[sums, of_bias, sums]), [("lhs_", 32), ("rhs_", 32), ("output_", 32)]);
        total = body.make(uniform(tf::UniformQuantizedAdd::DEF, &terms, &sides, &[("T", "QINT32")]), word);
    }
    if let Some(limits) = limits {
        let [least, greatest] = bounds(body, sums, limits, six);
        let clipped = operands(&[total, least, greatest], &[sums]);
        total =
            body.make(uniform(tf::UniformQuantizedClipByValue::DEF, &clipped, &[("", 32)], &[("T", "QINT32")]), word);
    }
    let (sides, types) = ([("input_", 32), ("output_", 8)], [("Tin", "QINT32"), ("Tout", "QINT8")]);
    body.make(uniform(tf::UniformRequantize::DEF, &operands(&[total], &[sums, output]), &sides, &types), byte)
}

/// What an activation function clips the sums of each channel to.
fn bounds(body: &mut Body, sums: Parameters, limits: [Value; 2], six: Option<Value>) -> [Value; 2] {
    let channels = body.make(tf::Shape::new(sums.scale), Type::i32());
    // The op that quantizes has no scalar form for several scales.
    let six = six.map(|six| {
        let sixes = body.make(tf::Fill::new(channels, six), Type::f32());
        let steps = body.div(sixes, sums.scale);
        let steps = body.apply(tf::Round::DEF, &[steps]);
        let most = body.number(Type::f32(), f64::from(2f32.powi(31).next_down()));
        let steps = body.min(steps, most);
        body.cast(steps, Type::i32())
    });
    let [least, greatest] = limits.map(|limit| body.make(tf::Fill::new(channels, limit), Type::i32()));
    let least = body.max(least, sums.zero_point);
    [least, six.map_or(greatest, |six| body.min(greatest, six))].map(|bound| body.cast(bound, stored_type(32)))
}

/// Gives an op of a library function what it needs to stand for `product`, whose weights now have the type `weights`.
pub fn fit(op: Op, product: Op, weights: Type, per_channel: bool, ir: &mut Ir) -> Rewrite {
    let channels = Attr::i64(if per_channel { 3 } else { -1 });
    let convolves = op.is::<tf::UniformQuantizedConvolution>(ir) || op.is::<tf::UniformQuantizedConvolutionHybrid>(ir);
    if convolves {
        fit_window(op, product, weights, ir)?;
        ir.set_attr(op, "rhs_quantization_axis", channels);
    }
    if op.is::<tf::UniformQuantizedConvolutionHybrid>(ir) || op.is::<tf::UniformQuantizedDotHybrid>(ir) {
        ir.set_attr(op, "output_quantization_axis", channels);
    } else if let Some(op) = op.cast::<tf::UniformQuantizedConvolution>(ir) {
        op.set_output_quantization_axis(ir, channels.as_i64()?);
        op.set_output_quantization_min_val(ir, i32::MIN.into());
        op.set_output_quantization_max_val(ir, i32::MAX.into());
    } else if let Some(op) = op.cast::<tf::UniformQuantizedAdd>(ir).filter(|_| per_channel) {
        op.set_lhs_quantization_axis(ir, 3);
        op.set_rhs_quantization_axis(ir, 0);
        op.set_output_quantization_axis(ir, 3);
    } else if let Some(op) = op.cast::<tf::UniformQuantizedClipByValue>(ir) {
        op.set_quantization_axis(ir, channels.as_i64()?);
    } else if let Some(op) = op.cast::<tf::UniformRequantize>(ir) {
        op.set_input_quantization_axis(ir, channels.as_i64()?);
    }
    Some(())
}

/// Whether these ops can do what `product` does. Their matrix product transposes nothing, and their convolution
/// must know its groups.
pub fn can_stand_for(product: Op, [input, weights]: [Type; 2], ir: &Ir) -> bool {
    match product.cast::<tf::MatMul>(ir) {
        Some(op) => !op.transpose_a(ir) && !op.transpose_b(ir),
        None => groups(product, input, weights, ir).is_some(),
    }
}

fn groups(product: Op, input: Type, weights: Type, ir: &Ir) -> Option<i64> {
    let (channels, each) = (input.dim(3).filter(|&size| size != DYNAMIC), weights.dim(2).filter(|&size| size > 0)?);
    match product.def(ir) == DEPTHWISE.def {
        true => channels.filter(|_| each == 1),
        false => Some(channels.map_or(1, |channels| (channels / each).max(1))),
    }
}

fn fit_window(op: Op, product: Op, weights: Type, ir: &mut Ir) -> Rewrite {
    let list = |name| product.attr_or_default(ir, name)?.read::<Vec<i64>>();
    let (strides, dilations, edges) = (list("strides")?, list("dilations")?, list("explicit_paddings")?);
    let groups = groups(product, op.operand(ir, 0).ty(ir), weights, ir)?;
    let attrs = [
        ("window_strides", Attr::i64_list(strides.get(1..3)?)),
        ("lhs_dilation", Attr::i64_list(&[1, 1])),
        ("rhs_dilation", Attr::i64_list(dilations.get(1..3)?)),
        ("explicit_padding", Attr::i64_list(edges.get(2..6).unwrap_or_default())),
        ("padding", product.attr(ir, "padding")?),
        ("feature_group_count", Attr::i64(groups)),
        ("dimension_numbers", messages::uniform_convolution()),
    ];
    ir.add_attrs(op, attrs.map(|(name, value)| NamedAttr::new(name, value)));
    Some(())
}
