//! Gives the body of a composite function the quantized types of its call.

use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{
    Add, BroadcastInDim, Clamp, Constant, Convolution, DotGeneral, DynamicBroadcastInDim, Gather, Maximum, Minimum,
    UniformQuantize,
};
use relit_layers::QuantizeCast;
use relit_quantization::{Casts, Range, bias_type, weights};
use relit_rewrite::prelude::*;

use super::CASTS;
use relit_layers::{Layer, Method, WEIGHTS};

/// Makes the function of `layer` take `inputs` and give `output`. `None` if its body has no quantized form.
pub fn retype(layer: Layer, inputs: &[Type], output: Type, ir: &mut Ir) -> Rewrite {
    let (plan, function) = (Plan::of(layer, inputs, output, ir)?, layer.function.function());
    for (arg, &ty) in function.args(ir).to_vec().into_iter().zip(inputs) {
        ir.set_type(arg, ty);
    }
    for (value, element) in plan.retyped {
        ir.set_type(value, value.ty(ir).with_element(element.ty()));
    }
    if let (Some(value), Some(exit)) = (plan.rescaled, function.body(ir).terminator(ir)) {
        Casts::cursor_after(ir, value);
        let mut result = UniformQuantize::new(value).result(output).value(ir);
        if let Some(bounds) = plan.bounds {
            let ty = Type::tensor(&[], output.element());
            let [min, max] = bounds.map(|bound| Constant::of(bound).result(ty).value(ir));
            result = Clamp::new(min, result, max).result(output).value(ir);
        }
        ir.set_operand(exit, 0, result);
    }
    for op in function.children(ir).collect::<Vec<_>>().into_iter().rev() {
        if op.is_trivially_dead(ir) {
            ir.erase(op);
        }
    }
    function.set_signature(ir, inputs, [output]);
    Some(())
}

/// The changes to a body, besides the types of its arguments.
#[derive(Default)]
struct Plan {
    /// Values with their new elements.
    retyped: Vec<(Value, Quantized)>,
    /// The value to return once it is rescaled to the call's result.
    rescaled: Option<Value>,
    /// The stored integers to clip that to, if its type does not clip as the body did.
    bounds: Option<[Dense; 2]>,
}

fn broadcast_source(value: Value, ir: &Ir) -> Option<Value> {
    let op = value.defining_op(ir).filter(|op| op.is::<BroadcastInDim>(ir) || op.is::<DynamicBroadcastInDim>(ir))?;
    Some(op.operand(ir, 0))
}

/// The one number of a constant, which is perhaps marked or broadcast.
fn number(mut value: Value, ir: &Ir) -> Option<f64> {
    let unmarked = |value| Some(ir.producer::<QuantizeCast>(CASTS.source(value, ir)?)?.arg(ir));
    while let Some(source) = broadcast_source(value, ir).or_else(|| unmarked(value)) {
        value = source;
    }
    value.dense(ir).filter(|values| values.has_floats() && values.is_splat())?.f64s().next()
}

impl Plan {
    fn of(layer: Layer, inputs: &[Type], output: Type, ir: &Ir) -> Option<Plan> {
        let function = layer.function.function();
        let &[returned] = function.body(ir).only_block(ir)?.terminator(ir)?.operands(ir) else { return None };
        let args = function.args(ir);
        require(args.len() == inputs.len())?;
        let product = function.children(ir).find(|op| op.is::<Convolution>(ir) || op.is::<DotGeneral>(ir));
        let product = product.filter(|product| Some(product.operands(ir)) == args.get(..=WEIGHTS));
        let element = |index: usize| Quantized::of(*inputs.get(index)?);
        match (Method::of(layer.call, ir), product) {
            (Method::WeightOnly, Some(_)) => Some(Plan::default()),
            (Method::StaticRange, Some(product)) => {
                Plan::of_product(product, [element(0)?, element(1)?], returned, Quantized::of(output)?, ir)
            }
            (Method::StaticRange, None) if function.children(ir).count() == 2 => match returned.defining_op(ir)? {
                op if op.is::<Gather>(ir) => {
                    Some(Plan { retyped: vec![(returned, element(0)?)], rescaled: Some(returned), bounds: None })
                }
                op if op.is::<Add>(ir) => {
                    Some(Plan { retyped: vec![(returned, Quantized::of(output)?)], ..Plan::default() })
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A product gives 32-bit sums, to which a bias may be added. An activation function that clips them can go
    /// if the type of the result, which was calibrated after it, clips the same way.
    fn of_product(product: Op, factors: [Quantized; 2], returned: Value, output: Quantized, ir: &Ir) -> Option<Plan> {
        let channel_axis = match product.cast::<Convolution>(ir) {
            Some(convolution) => convolution.dimension_numbers(ir).output_feature_dimension as usize,
            None => product.result_type(ir).rank()?.saturating_sub(1),
        };
        let mut element = bias_type(&factors, channel_axis, false)?;
        if factors[WEIGHTS].is_per_axis() && element.is_per_tensor() {
            let (scale, _) = element.scale_and_zero_point()?;
            element = Quantized::per_axis(element.storage(), element.expressed()?, &[scale], &[0], channel_axis as i64);
        }
        let mut sums = product.result(ir);
        let mut values = vec![sums];
        if let Some(add) = product.users(ir).find(|user| user.is::<Add>(ir)) {
            values.extend(add.operands(ir).iter().filter(|&&operand| broadcast_source(operand, ir).is_some()));
            sums = add.result(ir);
            values.push(sums);
        }
        let retyped = values.into_iter().map(|value| (value, element)).collect();
        let (clip, held) = (clipping(returned, sums, ir)?, Range::of(output)?);
        let clipped = Range { min: held.min.max(clip.min), max: held.max.min(clip.max) };
        let stored =
            |bound| weights::nearest_integers(Dense::from_f64s(Type::tensor(&[], Type::f32()), [bound]), output);
        let bounds = if clipped.covers(held) { None } else { Some([stored(clip.min)?, stored(clip.max)?]) };
        Some(Plan { retyped, rescaled: Some(sums), bounds })
    }
}

/// The bounds to which `source` is clipped to give `value`. `None` if something else is done to it.
fn clipping(value: Value, mut source: Value, ir: &Ir) -> Option<Range> {
    let is_clip = |op: &Op| op.is::<Clamp>(ir) || op.is::<Maximum>(ir) || op.is::<Minimum>(ir);
    let mut ends = [f64::NEG_INFINITY, f64::INFINITY];
    while source != value {
        let clip = source.users(ir).find(is_clip)?;
        let (least, greatest) = match *clip.operands(ir) {
            [least, input, greatest] if input == source => (number(least, ir)?, number(greatest, ir)?),
            [a, b] => {
                let bound = number(if a == source { b } else { a }, ir)?;
                if clip.is::<Maximum>(ir) { (bound, f64::INFINITY) } else { (f64::NEG_INFINITY, bound) }
            }
            _ => return None,
        };
        (ends, source) = (ends.map(|end| end.max(least).min(greatest)), clip.result(ir));
    }
    Some(Range { min: ends[0], max: ends[1] })
}
