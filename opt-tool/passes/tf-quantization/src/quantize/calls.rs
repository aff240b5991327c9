//! Replaces what has quantized types by calls of the library, on stored integers with their scales and zero points.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_layers::{BIAS, DequantizeCast, Forms, Layer, QuantizeCast, StorageCast, WEIGHTS};
use relit_quantization::{bias_type, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::Names;
use crate::kinds::{DEPTHWISE, GATHER, Recipe};
use crate::library::body::ATTR_MAP;
use crate::library::{self, DEQUANTIZE, FLOAT_OUTPUT, HYBRID, uniform};
use crate::settings::{Mode, OpSet};

pub struct Caller {
    pub names: Names,
    pub mode: Mode,
    pub ops: OpSet,
}

patterns! {
    pub static LAYERS for Caller = [Caller::call_layer, dequantize_before_identity];
}

patterns! {
    pub static CONSTANTS for Caller = [Caller::store_constant];
}

patterns! {
    pub static CASTS for Caller = [Caller::call_quantize, Caller::call_dequantize];
}

/// The library function for a layer, and what it stands for.
struct Choice {
    function: Func,
    recipe: Recipe,
    product: Op,
}

/// The library takes signed integers for `f32`, and spreads several scales over the last axis.
fn is_usable(ty: Type, width: u32) -> bool {
    let Some(element) = Quantized::of(ty) else { return false };
    let is_last = |axis: i64| ty.rank() == Some(axis as usize + 1);
    let has_scales = element.is_per_tensor() || element.axis().is_some_and(is_last);
    has_scales && element.is_signed() && element.width() == width && element.expressed() == Some(Type::f32())
}

impl Caller {
    /// Whether the library has a function for a call that took and gave these values.
    pub fn accepts(&self, call: Op, forms: &Forms, ir: &Ir) -> bool {
        let &[result] = &forms.results[..] else { return false };
        self.choose(call, &ir.types_of(&forms.operands), result.ty(ir), "", ir).is_some()
    }

    fn choose(&self, call: Op, operands: &[Type], result: Type, ending: &str, ir: &Ir) -> Option<Choice> {
        let (recipe, product) = Recipe::of(Layer::of(call, ir)?, ir)?;
        let (weights, is_hybrid) = (operands[recipe.kind.weights()], Quantized::of(result).is_none());
        let element = Quantized::of(weights).filter(|_| is_usable(weights, 8))?;
        require(
            element.is_per_tensor()
                || recipe.kind.scales_axis(weights).is_some()
                || *recipe.kind != DEPTHWISE && !is_transposed(product, ir),
        )?;
        require(self.mode == Mode::StaticRange || element.zero_points().all(|point| point == 0))?;
        require(self.ops != OpSet::Uniform || uniform::can_stand_for(product, [operands[0], weights], ir))?;
        if !is_hybrid {
            require(is_usable(result, 8) && is_usable(operands[0], 8) && Quantized::of(operands[0])?.is_per_tensor())?;
            require(!recipe.has_bias || has_scale_of_sums(operands))?;
        }
        let ending = if is_hybrid && self.mode == Mode::StaticRange { HYBRID } else { ending };
        let function = ir.find_symbol::<Func>(call, library::function_name(recipe, ending))?;
        let quantized = operands.iter().chain([&result]).filter(|&&ty| Quantized::of(ty).is_some()).count();
        require(function.function().args(ir).len() == operands.len() + 2 * quantized)?;
        Some(Choice { function, recipe, product })
    }

    fn stored_type(&self, ty: Type) -> Option<Type> {
        match self.ops {
            OpSet::Uniform => Some(ty.with_element(uniform::stored_type(Quantized::of(ty)?.width()))),
            _ => Quantized::to_storage_type(ty),
        }
    }

    /// The integers of a quantized value. Any other stays as it is.
    fn stored(&self, value: Value, ir: &mut Ir) -> Value {
        self.stored_type(value.ty(ir)).map_or(value, |ty| StorageCast::new(value).result(ty).value(ir))
    }

    /// Calls `function` for a result of the type `ty`, which may be quantized.
    fn call(&self, function: Name, arguments: &[Value], ty: Type, ir: &mut Ir) -> Value {
        let call = tf::edit::partitioned_call(Attr::symbol(function), arguments);
        let result = call.result(self.stored_type(ty).unwrap_or(ty)).value(ir);
        if result.ty(ir) == ty { result } else { StorageCast::new(result).result(ty).value(ir) }
    }

    fn call_layer(&mut self, call: tf::PartitionedCall, ir: &mut Ir) -> Rewrite {
        let (types, &[result]) = (call.operand_types(ir), call.results(ir)) else { return None };
        require(types.iter().any(|&ty| Quantized::of(ty).is_some()))?;
        let ty = result.ty(ir);
        let choice = self.choose(*call, &types, ty, "", ir)?;
        let parameters: Vec<Value> = types.iter().chain([&ty]).filter_map(|&ty| parameters(ty, ir)).flatten().collect();
        let mut arguments: Vec<Value> =
            call.args(ir).to_vec().into_iter().map(|value| self.stored(value, ir)).collect();
        self.shape_weights(&choice, &mut arguments, ir);
        arguments.extend(parameters);

        // XLA fuses the scaling into the product, so floats are best made straight from the sums.
        let casts: Vec<DequantizeCast> = result.users(ir).filter_map(|user| user.cast(ir)).collect();
        let fuses = self.ops == OpSet::Xla && !casts.is_empty() && *choice.recipe.kind != GATHER;
        if let Some(floats) = fuses.then(|| self.choose(*call, &types, ty, FLOAT_OUTPUT, ir)).flatten() {
            let function = self.instantiate(&floats, &arguments, types[WEIGHTS], ir);
            let floats = self.call(function, &arguments, ty.with_element(Type::f32()), ir);
            for cast in casts {
                let floats = tf::edit::standing_for(cast.result(ir), floats, ir);
                ir.replace(cast, [floats]);
            }
        }
        let function = self.instantiate(&choice, &arguments, types[choice.recipe.kind.weights()], ir);
        let result = self.call(function, &arguments, ty, ir);
        ir.replace(call, [result])
    }

    /// The ordinary depthwise convolution needs back the shape that its weights had before they were flattened.
    fn shape_weights(&self, choice: &Choice, arguments: &mut [Value], ir: &mut Ir) -> Rewrite {
        require(self.ops != OpSet::Uniform && *choice.recipe.kind == DEPTHWISE)?;
        let &[height, width, 1, outputs] = arguments[WEIGHTS].ty(ir).shape()? else { return None };
        let shaped = choice.product.operand(ir, WEIGHTS).ty(ir).dim(2).filter(|&channels| channels > 1);
        let channels = shaped.or(arguments[0].ty(ir).dim(3)).filter(|&it| it > 1 && outputs % it == 0)?;
        arguments[WEIGHTS] = tf::Kit::reshape(ir, arguments[WEIGHTS], &[height, width, channels, outputs / channels]);
        Some(())
    }

    /// A copy of the library function, with the types of these arguments and the attributes of the layer's product.
    fn instantiate(&mut self, choice: &Choice, arguments: &[Value], weights: Type, ir: &mut Ir) -> Name {
        let copy = self.names.copy(choice.function, ir).function();
        for (argument, ty) in copy.args(ir).to_vec().into_iter().zip(ir.types_of(arguments)) {
            ir.set_type(argument, ty);
        }
        copy.update_signature(ir);
        let per_channel = Quantized::of(weights).is_some_and(Quantized::is_per_axis);
        for op in copy.children(ir).filter(|op| op.has_attr(ir, ATTR_MAP)).collect::<Vec<_>>() {
            tf::edit::strip_attrs(op, ir, |attr| attr.name == ATTR_MAP || attr.name.starts_with('T'));
            if self.ops == OpSet::Uniform {
                uniform::fit(op, choice.product, weights, per_channel, ir);
                continue;
            }
            for &name in choice.recipe.kind.attrs {
                choice.product.attr(ir, name).into_iter().for_each(|value| ir.set_attr(op, name, value));
            }
        }
        copy.sym_name(ir)
    }

    /// A constant is quantized now, rather than when the model runs.
    fn store_constant(&mut self, op: QuantizeCast, ir: &mut Ir) -> Rewrite {
        let (ty, element) = (op.result_type(ir), Quantized::of(op.result_type(ir))?);
        require(self.ops != OpSet::Uniform || matches!(element.width(), 8 | 32))?;
        let integers = weights::quantize(op.arg(ir), element, false, ir)?;
        let stored = self.stored_type(integers.ty().with_element(element.ty()))?;
        let value = match self.ops {
            OpSet::Uniform => uniform::constant(integers, element.width()),
            _ => integers.attr(),
        };
        let constant = tf::Const::of(value).result(self.stored_type(ty)?.with_shape(stored.shape()?)).value(ir);
        StorageCast::new(constant).replace(op, ir)
    }

    fn call_quantize(&mut self, op: QuantizeCast, ir: &mut Ir) -> Rewrite {
        let (ty, input) = (op.result_type(ir), op.arg(ir));
        let width = Quantized::of(ty)?.width();
        let function = self.cast_function(&library::quantize_name(width), ty, width, ir)?;
        let floats = match Quantized::of(input.ty(ir)) {
            Some(_) => DequantizeCast::new(input).result(input.ty(ir).with_element(Type::f32())).value(ir),
            None => input,
        };
        let [scale, zero_point] = parameters(ty, ir)?;
        let result = self.call(function, &[floats, scale, zero_point], ty, ir);
        ir.replace(op, [result])
    }

    fn call_dequantize(&mut self, op: DequantizeCast, ir: &mut Ir) -> Rewrite {
        let ty = op.arg(ir).ty(ir);
        let function = self.cast_function(DEQUANTIZE, ty, 8, ir)?;
        let [scale, zero_point] = parameters(ty, ir)?;
        let stored = self.stored(op.arg(ir), ir);
        let result = self.call(function, &[stored, scale, zero_point], op.result_type(ir), ir);
        ir.replace(op, [result])
    }

    /// `name`, if the module has that function and it can cast values of the type `ty`.
    fn cast_function(&self, name: &str, ty: Type, width: u32, ir: &Ir) -> Option<Name> {
        require(is_usable(ty, width) && (self.ops != OpSet::Uniform || Quantized::of(ty)?.is_per_tensor()))?;
        ir.lookup_symbol(*self.names.module, name.into()).map(|_| name.into())
    }
}

/// Whether the last axis of the weights is not that of the result's channels.
fn is_transposed(product: Op, ir: &Ir) -> bool {
    let is_set = |name: &&str| product.read(ir, name) == Some(true);
    product.is::<tf::Einsum>(ir) || product.is::<tf::GatherV2>(ir) || ["transpose_b", "adj_y"].iter().any(is_set)
}

/// The library adds a bias to the sums as it is.
fn has_scale_of_sums(operands: &[Type]) -> bool {
    let [Some(input), Some(weights), Some(bias)] = [0, WEIGHTS, BIAS].map(|at| Quantized::of(operands[at])) else {
        return false;
    };
    let agrees = |sums: Quantized| {
        let mut pairs =
            sums.scales().cycle().zip(bias.scales().cycle()).take(sums.scales().len().max(bias.scales().len()));
        pairs.all(|(wanted, given)| (given / wanted - 1.0).abs() < 1e-3)
    };
    let is_centered = bias.zero_points().all(|point| point == 0);
    is_usable(operands[BIAS], 32) && is_centered && bias_type(&[input, weights], 0, false).is_some_and(agrees)
}

/// The scales and the zero points of a quantized type, as constants.
fn parameters(ty: Type, ir: &mut Ir) -> Option<[Value; 2]> {
    let element = Quantized::of(ty)?;
    let shape = if element.is_per_tensor() { vec![] } else { vec![element.scales().len() as i64] };
    let scales = Dense::from_f64s(Type::tensor(&shape, Type::f32()), element.scales());
    let zero_points = Dense::from_i64s(Type::tensor(&shape, Type::i32()), element.zero_points());
    Some([scales, zero_points].map(|values| tf::Const::make(ir, values)))
}

/// An identity that is only dequantized goes back to floats, so that the layer before it can yield those itself.
fn dequantize_before_identity(_: &Caller, op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    let identity = ir.producer::<tf::Identity>(ir.producer::<StorageCast>(op.arg(ir))?.arg(ir))?;
    let source = ir.producer::<StorageCast>(identity.input(ir))?.arg(ir);
    require(source.ty(ir).element() == op.arg(ir).ty(ir).element())?;
    let floats = DequantizeCast::new(source).result(source.ty(ir).with_element(op.result_type(ir).element())).value(ir);
    tf::Identity::new(floats).replace(op, ir)
}
