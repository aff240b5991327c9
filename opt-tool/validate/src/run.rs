//! One run of one version of a function, and all that could be seen of it.

use std::collections::BTreeMap;

use relit_eval::types::{self, Scaled};
use relit_eval::{Buffer, Datum, Effect, External, Host, Limits, Machine, Result};
use relit_ir::tensor::{BinaryOp, Complex64, Element, Tensor};
use relit_ir::{Flags, Float, Function, Ir, Map, Op, Set, Type, Value};

use crate::inputs::Recipe;
use crate::{Rounding, stable_hash};

/// By how many units in the last place a shaken float may move.
const SHAKEN_ULPS: f64 = 4.0;

/// Something that a run leaves behind, under a name that is the same for both versions.
#[derive(Clone)]
pub struct Output {
    pub name: String,
    pub ty: Option<Type>,
    pub datum: Datum,
}

pub struct Run {
    /// The results, the variables, and the operands of the effects.
    pub outputs: Result<Vec<Output>>,
    /// The names of the effects, in order.
    pub effects: Vec<String>,
    /// What each named variable held at the start.
    pub initial_values: BTreeMap<String, Datum>,
    pub steps: u64,
    /// The first op whose result was only one of several right ones.
    pub unspecified: Option<Op>,
    /// The functions that ran.
    pub reached: Vec<Function>,
    pub facts: Facts,
}

#[derive(Default)]
pub struct Facts {
    /// The ops that were taken for unknown functions of their operands.
    pub stood_in: Vec<Op>,
    /// Whether a float was NaN or infinite. It is looked for only among extreme inputs.
    pub has_overflowed: bool,
    /// Whether an op that quantizes got a NaN, for which it has no number.
    pub has_quantized_nan: bool,
    /// The quantized types whose range some value left.
    pub clamped: Set<Type>,
    /// Whether a value left the range that a quantizing pass may clip it to.
    pub has_left_range: bool,
    /// Whether any value was a tensor.
    pub has_tensors: bool,
    /// How many buffers were freed.
    pub frees: usize,
    /// The op that allocated each buffer that was neither freed nor returned.
    pub leaks: Vec<Op>,
}

/// Makes a run err as much as rounding may, to learn how far that moves its outputs.
#[derive(Clone, Copy)]
pub struct Shaking<'a> {
    pub seed: u64,
    /// The quantized types of the other version. Constants and inputs of those types were not rounded anew.
    pub shared: &'a Set<Type>,
}

/// Stands in for all that is outside the module, the same way for both versions.
struct World<'a> {
    ir: &'a Ir,
    recipe: Recipe<'a>,
    shaking: Option<Shaking<'a>>,
    rounding: Option<fn(Value, &Ir) -> Option<Rounding>>,
    calls: Map<String, u64>,
    initial_values: BTreeMap<String, Datum>,
    /// The least and greatest element of each live float tensor that an op is about to quantize.
    ranges: Map<Value, [f64; 2]>,
    facts: Facts,
}

pub fn run(
    ir: &Ir,
    function: Function,
    args: Vec<Datum>,
    recipe: Recipe,
    limits: Limits,
    shaking: Option<Shaking>,
    rounding: Option<fn(Value, &Ir) -> Option<Rounding>>,
) -> Run {
    let (calls, initial_values, ranges, facts) = Default::default();
    let mut world = World { ir, recipe, shaking, rounding, calls, initial_values, ranges, facts };
    let mut machine = Machine::new(ir, limits).with_host(&mut world);
    let results = machine.start(function, args.clone());
    let (frees, leaks) = (machine.frees(), machine.leaks(results.as_deref().unwrap_or_default()));
    let effects = machine.take_effects();
    let outputs = results.map(|results| {
        let output = |name: String, ty, datum| Output { name, ty, datum };
        let results = results.into_iter().zip(function.outputs(ir)).enumerate();
        let mut outputs: Vec<_> =
            results.map(|(at, (datum, &ty))| output(format!("result {at}"), Some(ty), content(datum))).collect();
        let handles =
            args.into_iter().enumerate().filter(|(_, arg)| matches!(arg, Datum::Variable(_) | Datum::Custom(_)));
        outputs.extend(handles.map(|(at, handle)| output(format!("input {at}"), None, handle)));
        let contents = machine.variables().iter().filter_map(|(name, variable)| Some((name, variable.content()?)));
        outputs.extend(contents.map(|(name, content)| output(variable_label(name), None, content)));
        for (number, Effect { name, data }) in effects.iter().enumerate() {
            let label = |at| format!("operand {at} of effect {number} ({name})");
            outputs
                .extend(data.iter().enumerate().map(|(at, (ty, datum))| output(label(at), Some(*ty), datum.clone())));
        }
        outputs
    });
    let (steps, unspecified, reached) =
        (machine.steps(), machine.first_unspecified(), machine.functions_run().collect());
    let effects = effects.into_iter().map(|effect| effect.name).collect();
    let facts = Facts { frees, leaks, ..world.facts };
    Run { outputs, effects, initial_values: world.initial_values, steps, unspecified, reached, facts }
}

/// A buffer that is returned counts as its elements, so that it can be compared with a tensor.
fn content(result: Datum) -> Datum {
    match result.downcast::<Buffer>() {
        Ok(buffer) => buffer.content().map_or(Datum::Poison, Datum::from),
        Err(_) => result,
    }
}

fn variable_label(name: &str) -> String {
    format!("the variable {name}")
}

impl Host for World<'_> {
    fn observe(&mut self, value: Value, datum: &Datum) {
        let Datum::Tensor(tensor) = datum else { return };
        let (ir, is_float) = (self.ir, matches!(tensor.element().part(), Element::Float(_)));
        self.facts.has_tensors |= value.ty(ir).is_tensor();
        if is_float && self.recipe.has_extremes && !self.facts.has_overflowed {
            self.facts.has_overflowed = has_non_finite(tensor);
        }
        if let Some((rounding, own)) = self.rounding_of(value, tensor) {
            self.facts.has_left_range |= !rounding.holds(own);
        }
        let is_scaled = |value: &Value| types::interface::<Scaled>(value.ty(ir)).is_some();
        if is_float && value.users(ir).any(|user| user.results(ir).iter().any(is_scaled)) {
            self.facts.has_quantized_nan |= tensor.has_nan();
            self.ranges.extend(range(tensor).map(|range| (value, range)));
        }
        if is_scaled(&value) && self.was_clamped(value, tensor) == Some(true) {
            self.facts.clamped.insert(value.ty(ir).element());
        }
    }

    fn adjust(&mut self, value: Value, datum: Datum) -> Datum {
        let shake = |(shaking, tensor): (Shaking, &Tensor)| match self.rounding_of(value, tensor) {
            Some((rounding, own)) => shaking.shake_by(rounding.step(own), value, tensor),
            None => shaking.shake(value, tensor, self.ir),
        };
        let shaken = self.shaking.zip(datum.tensor().ok()).and_then(shake);
        shaken.map_or(datum, Datum::from)
    }

    fn initial_value(&mut self, name: &str, ty: Type) -> Option<Datum> {
        let datum = self.recipe.sample(name, ty).ok()?;
        self.initial_values.insert(variable_label(name), datum.clone());
        Some(datum)
    }

    fn external_results(&mut self, External { name, op, results }: External) -> Option<Vec<Datum>> {
        self.facts.stood_in.extend(op);
        let count = self.calls.entry_ref(name).or_default();
        *count += 1;
        results.iter().enumerate().map(|(at, &ty)| self.recipe.sample((name, *count, at), ty).ok()).collect()
    }
}

fn has_non_finite(tensor: &Tensor) -> bool {
    match (tensor.element() == Element::F32 && !tensor.is_splat()).then(|| tensor.values::<f32>()).flatten() {
        Some(values) => values.iter().any(|value| !value.is_finite()),
        None => !tensor.all(|value| BinaryOp::Sub.apply(value, value).is_some_and(|zero| zero.is_zero())),
    }
}

/// The least and the greatest element, or NaN.
fn range(tensor: &Tensor) -> Option<[f64; 2]> {
    if tensor.has_nan() {
        return Some([f64::NAN; 2]);
    }
    let all: Vec<_> = (0..tensor.rank()).collect();
    let end = |op| Some(tensor.reduce(op, &all, false)?.get_linear(0)?.to_f64());
    Some([end(BinaryOp::Min)?, end(BinaryOp::Max)?])
}

impl World<'_> {
    /// How a quantizing pass may round a value, with the range of its elements.
    fn rounding_of(&self, value: Value, tensor: &Tensor) -> Option<(Rounding, [f64; 2])> {
        let rounding = (self.rounding?)(value, self.ir).filter(|_| matches!(tensor.element(), Element::Float(_)))?;
        Some((rounding, range(tensor)?))
    }

    /// Whether the op that computed a quantized value had to clamp it. That is known for a conversion from floats.
    /// Otherwise an element at the end of the range is taken to mean so, unless that end is zero, as after a ReLU.
    fn was_clamped(&self, value: Value, stored: &Tensor) -> Option<bool> {
        let (ir, ty) = (self.ir, value.ty(self.ir));
        let operands = value.defining_op(ir).filter(|op| !op.has(ir, Flags::CONSTANT_LIKE))?.operands(ir);
        let end = |real: f64| {
            let end = types::from_real(ty, Tensor::splat(stored.shape(), &Element::F32.of_f64(real))?).ok()?;
            range(&types::to_real(ty, &end).ok()?)
        };
        // With a scale for each channel, these are the narrowest.
        let (least, greatest) = (end(f64::NEG_INFINITY)?[1], end(f64::INFINITY)?[0]);
        if let Some([low, high]) =
            operands.first().filter(|_| operands.len() == 1).and_then(|real| self.ranges.get(real))
        {
            let slack = (types::interface::<Scaled>(ty)?.step)(ty.element());
            return Some(!(*low >= least - slack && *high <= greatest + slack));
        }
        let [low, high] = range(&types::to_real(ty, stored).ok()?)?;
        Some(low <= least && least != 0.0 || high >= greatest)
    }
}

impl Shaking<'_> {
    /// From -1 to 1. Seeds come in pairs with opposite noise, so that a threshold on either side is crossed.
    fn noise(self, key: impl std::hash::Hash) -> f64 {
        let noise = stable_hash((self.seed / 2, key)) as i64 as f64 / i64::MAX as f64;
        if self.seed.is_multiple_of(2) { noise } else { -noise }
    }

    fn shake(self, value: Value, tensor: &Tensor, ir: &Ir) -> Option<Tensor<'static>> {
        let ty = value.ty(ir);
        if types::interface::<Scaled>(ty).is_some() {
            let is_given = value.defining_op(ir).is_none_or(|op| op.has(ir, Flags::CONSTANT_LIKE));
            return (!is_given || !self.shared.contains(&ty.element())).then(|| self.shake_stored(value, tensor))?;
        }
        let Element::Float(format) = tensor.element().part() else { return None };
        let precision = format.precision().min(53);
        let largest = Float::largest(format, false).to_f64();
        // A number that leaves its last digits unused is most likely exact. Equal numbers stay equal.
        let last_digits = (1u64 << (53 - precision + precision / 3)) - 1;
        let shake = |x: f64| match x.abs() < largest / 2.0 && x.to_bits() & last_digits != 0 {
            true => x + x * self.noise(x.to_bits()) * SHAKEN_ULPS * (1.0 - f64::from(precision)).exp2(),
            false => x,
        };
        match tensor.element().is_complex() {
            true => tensor.map_values(|z: Complex64| Complex64::new(shake(z.re), shake(z.im))),
            false => tensor.map_values(shake),
        }
    }

    /// Moves each float by `step`. Equal numbers are rounded alike, so in the first pair of runs they move alike.
    fn shake_by(self, step: f64, value: Value, tensor: &Tensor) -> Option<Tensor<'static>> {
        tensor.borrowed().into_owned().update(|numbers: &mut [f64]| {
            for (at, number) in numbers.iter_mut().enumerate() {
                let key = if self.seed >= 2 { at as u64 } else { number.to_bits() };
                *number += step * self.noise((value.id(), key)).signum();
            }
        })
    }

    /// Moves each stored integer by one.
    fn shake_stored(self, value: Value, tensor: &Tensor) -> Option<Tensor<'static>> {
        let [least, greatest] = [BinaryOp::Max, BinaryOp::Min].map(|op| op.identity(tensor.element())?.to_i64());
        let (least, greatest) = (least?, greatest?);
        // In the first pair of runs all values move alike, so that a copy does not undo the move of its source.
        let source = (self.seed >= 2).then(|| value.id());
        tensor.borrowed().into_owned().update(|stored: &mut [i64]| {
            for (at, stored) in stored.iter_mut().enumerate() {
                *stored = (*stored + self.noise((source, at)).signum() as i64).clamp(least, greatest);
            }
        })
    }
}
