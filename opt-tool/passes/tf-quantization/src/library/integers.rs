//! Quantized layers in TensorFlow's ordinary ops. A stored `q` stands for `(q - zero_point) * scale`.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::body::{ATTR_MAP, Body, Parameters};
use crate::kinds::{Activation, CONV_3D, DEPTHWISE, EINSUM, GATHER, Kind, Recipe};

const BYTE: [f64; 2] = [-128.0, 127.0];

/// The op of a layer. The attributes that it cannot do without hold places, until a layer gives it its own.
fn heart(body: &mut Body, kind: &Kind, operands: &[Value]) -> Value {
    let map: Vec<String> = kind.attrs.iter().enumerate().map(|(index, name)| format!("{name}:{index}")).collect();
    let new = NewOp::new(kind.def).operands(operands).annotate(ATTR_MAP, map.join(",").as_str());
    let new = match kind.channel_axis {
        Some(last) => new.attr("padding", "VALID").attr("strides", Attr::i64_list(&vec![1; last + 1])),
        None if *kind == EINSUM => new.attr("equation", ""),
        None if *kind == GATHER => new.attr("batch_dims", Attr::i64(0)),
        None => new,
    };
    body.make(new, operands[0].ty(body.ir).element())
}

/// The sums of the products of two tensors of bytes, each less its zero point.
fn sums(body: &mut Body, kind: &Kind, [input, weights]: [Value; 2], zero_points: [Value; 2]) -> Value {
    let centered = |body: &mut Body, bytes, zero_point| {
        let wide = body.cast(bytes, Type::i32());
        body.sub(wide, zero_point)
    };
    // Either side of an einsum may hold the weights.
    let input = if *kind == EINSUM { body.keep(input) } else { input };
    let input = centered(body, input, zero_points[0]);
    let weights = body.keep(weights);
    let factors = [input, centered(body, weights, zero_points[1])];
    if *kind != DEPTHWISE && *kind != CONV_3D {
        return heart(body, kind, &factors);
    }
    // These two have no kernel for integers.
    let factors = factors.map(|factor| body.cast(factor, Type::f32()));
    let floats = heart(body, kind, &factors);
    body.bare_cast(floats, Type::i32())
}

/// The nearest whole number within `bounds`.
fn rounded(body: &mut Body, steps: Value, bounds: [Value; 2]) -> Value {
    let clipped = body.clip(steps, bounds);
    body.apply(tf::Round::DEF, &[clipped])
}

/// The bytes for `floats`. Here the zero point is a float.
fn to_bytes(body: &mut Body, floats: Value, scale: Value, zero_point: Value, bounds: [Value; 2]) -> Value {
    let steps = body.div(floats, scale);
    let steps = body.add(steps, zero_point);
    let whole = rounded(body, steps, bounds);
    body.bare_cast(whole, Type::int(8))
}

fn to_floats(body: &mut Body, bytes: Value, of: Parameters) -> Value {
    let wide = body.bare_cast(bytes, Type::i32());
    let steps = body.sub(wide, of.zero_point);
    let steps = body.bare_cast(steps, Type::f32());
    body.mul(steps, of.scale)
}

pub fn quantize(body: &mut Body) -> Value {
    let (floats, to) = (body.argument(Type::f32()), body.parameters());
    let [greatest, least] = [BYTE[1], BYTE[0]].map(|bound| body.number(Type::f32(), bound));
    let zero_point = body.cast(to.zero_point, Type::f32());
    to_bytes(body, floats, to.scale, zero_point, [least, greatest])
}

pub fn dequantize(body: &mut Body) -> Value {
    let (bytes, of) = (body.argument(Type::int(8)), body.parameters());
    let bytes = body.keep(bytes);
    to_floats(body, bytes, of)
}

/// The sums of a layer with its bias, the scale of a step of them, and the parameters of its result.
fn accumulate(body: &mut Body, recipe: Recipe) -> (Value, Value, Parameters) {
    let factors = [body.argument(Type::int(8)), body.argument(Type::int(8))];
    let bias = recipe.has_bias.then(|| body.argument(Type::i32()));
    let shape = recipe.reshapes.then(|| body.argument(Type::i32()));
    let [input, weights] = [body.parameters(), body.parameters()];
    // A bias has the scale of the sums, so its own parameters go unread.
    let _ = bias.map(|_| body.parameters());
    let output = body.parameters();

    let mut total = sums(body, recipe.kind, factors, [input.zero_point, weights.zero_point]);
    if let Some(shape) = shape {
        total = body.apply(tf::Reshape::DEF, &[total, shape]);
    }
    if let Some(bias) = bias {
        total = body.add(total, bias);
    }
    (total, body.mul(input.scale, weights.scale), output)
}

/// From bytes to bytes. The activation function narrows the range that they are clipped to.
pub fn static_range(body: &mut Body, recipe: Recipe) -> Value {
    let byte = BYTE.map(|bound| body.number(Type::f32(), bound));
    let six = (recipe.activation == Some(Activation::Relu6)).then(|| body.loose_number(Type::f32(), 6.0));
    let (total, scale, output) = accumulate(body, recipe);
    let factor = body.div(scale, output.scale);
    let zero = body.cast(output.zero_point, Type::f32());
    let total = body.cast(total, Type::f32());
    let steps = body.mul(total, factor);
    let steps = body.add(steps, zero);

    let six = six.map(|six| to_bytes(body, six, output.scale, zero, byte)).map(|six| body.cast(six, Type::f32()));
    let least = if recipe.activation.is_some() { body.max(byte[0], zero) } else { byte[0] };
    let greatest = six.map_or(byte[1], |six| body.min(byte[1], six));
    let whole = rounded(body, steps, [least, greatest]);
    body.cast(whole, Type::int(8))
}

/// From bytes to floats, which are clipped to the range that bytes would have had.
pub fn float_output(body: &mut Body, recipe: Recipe) -> Value {
    let six = (recipe.activation == Some(Activation::Relu6)).then(|| body.number(Type::f32(), 6.0));
    let byte = BYTE.map(|bound| body.loose_number(Type::i32(), bound));
    let (total, scale, output) = accumulate(body, recipe);
    let total = body.cast(total, Type::f32());
    let floats = body.mul(total, scale);
    let [least, greatest] = byte.map(|bound| {
        let steps = body.sub(bound, output.zero_point);
        let steps = body.bare_cast(steps, Type::f32());
        body.mul(steps, output.scale)
    });
    let least = if recipe.activation.is_some() { body.apply(tf::Relu::DEF, &[least]) } else { least };
    let greatest = six.map_or(greatest, |six| body.min(greatest, six));
    body.clip(floats, [least, greatest])
}

/// From floats to floats. The input is quantized by its own range each time.
pub fn dynamic_range(body: &mut Body, recipe: Recipe) -> Value {
    let (input, bytes, weights) = (body.argument(Type::f32()), body.argument(Type::int(8)), body.parameters());
    let [half, least, greatest] = [0.5, BYTE[0], BYTE[1]].map(|number| body.number(Type::f32(), number));
    let own = measure(body, input);
    let zero = body.cast(own.zero_point, Type::f32());
    let offset = body.add(zero, half);
    let steps = body.div(input, own.scale);
    let steps = body.add(steps, offset);
    let whole = body.apply(tf::Floor::DEF, &[steps]);
    let whole = body.apply(tf::ClipByValue::DEF, &[whole, least, greatest]);
    let input = body.bare_cast(whole, Type::int(8));

    let total = sums(body, recipe.kind, [input, bytes], [own.zero_point, weights.zero_point]);
    let scale = body.mul(own.scale, weights.scale);
    let total = body.bare_cast(total, Type::f32());
    body.mul(total, scale)
}

/// The parameters that cover `floats` and zero.
fn measure(body: &mut Body, floats: Value) -> Parameters {
    let [steps, greatest] = [BYTE[1] - BYTE[0], BYTE[1]].map(|number| body.number(Type::f64(), number));
    let ir = &mut *body.ir;
    let one = |element| Type::tensor(&[1], element);
    let cast = |value: Value, element, ir: &mut Ir| tf::Cast::new(value).result(one(element)).value(ir);
    let zero = tf::Const::splat(ir, one(Type::f32()), 0.0);
    let (flat, axes) = (tf::Const::indices(ir, &[-1]), tf::Const::i64s(ir, &[0]));
    let all = tf::Reshape::new(floats, flat).result(Type::tensor(&[DYNAMIC], Type::f32())).value(ir);
    let max = tf::Max::new(all, axes).keep_dims(true).result(one(Type::f32())).value(ir);
    let max = tf::Maximum::new(zero, max).value(ir);
    let min = tf::Min::new(all, axes).keep_dims(true).result(one(Type::f32())).value(ir);
    let min = tf::Minimum::new(zero, min).value(ir);
    let [max, min] = [max, min].map(|bound| cast(bound, Type::f64(), ir));
    let exact_scale = tf::Div::new(tf::Sub::new(max, min).value(ir), steps).value(ir);
    let scale = cast(exact_scale, Type::f32(), ir);
    let zero_point = tf::Sub::new(greatest, tf::Div::new(max, exact_scale).value(ir)).value(ir);
    let zero_point = cast(cast(zero_point, Type::f32(), ir), Type::i32(), ir);
    Parameters { scale: body.cast(scale, Type::f32()), zero_point: body.cast(zero_point, Type::i32()) }
}

/// In floats throughout. The weights are symmetric, so their scale can come last.
pub fn weight_only(body: &mut Body, recipe: Recipe) -> Value {
    let (input, bytes, weights) = (body.argument(Type::f32()), body.argument(Type::int(8)), body.parameters());
    let bytes = body.keep(bytes);
    let steps = body.cast(bytes, Type::f32());
    let total = heart(body, recipe.kind, &[input, steps]);
    body.mul(total, weights.scale)
}

/// The bytes that a lookup picks, and their parameters.
fn look_up(body: &mut Body) -> (Value, Parameters) {
    let (table, indices) = (body.argument(Type::int(8)), body.argument(Type::i32()));
    let (axis, of) = (body.typed_argument(Type::tensor(&[], Type::i32())), body.parameters());
    (heart(body, &GATHER, &[table, indices, axis]), of)
}

pub fn gather_bytes(body: &mut Body, _: Recipe) -> Value {
    let byte = BYTE.map(|bound| body.number(Type::f32(), bound));
    let ((bytes, of), to) = (look_up(body), body.parameters());
    let factor = body.div(of.scale, to.scale);
    let [old_zero, new_zero, stored] = [of.zero_point, to.zero_point, bytes].map(|it| body.cast(it, Type::f32()));
    let steps = body.sub(stored, old_zero);
    let steps = body.mul(steps, factor);
    let steps = body.add(steps, new_zero);
    let whole = rounded(body, steps, byte);
    body.cast(whole, Type::int(8))
}

pub fn gather_floats(body: &mut Body, _: Recipe) -> Value {
    let (bytes, of) = look_up(body);
    to_floats(body, bytes, of)
}

pub fn gather_symmetric(body: &mut Body, _: Recipe) -> Value {
    let (bytes, of) = look_up(body);
    let steps = body.bare_cast(bytes, Type::f32());
    body.mul(steps, of.scale)
}
