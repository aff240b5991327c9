//! Whether the outputs of two runs agree.

use relit_eval::types::{self, Scaled};
use relit_eval::{Datum, text};
use relit_ir::tensor::{Complex64, Element, Tensor, shape};
use relit_ir::{Float, FloatFormat, Map, Type};

use crate::run::{Output, Run};
use crate::signature::is_storage_of;

/// How many times further than shaking moves an element, rounding may.
const SHAKING_MARGIN: f64 = 4.0;

/// Two outputs of the same name that differ by more than the rounding of their own types.
pub struct Mismatch {
    pub pair: [Output; 2],
    /// The position of each element that differs, and by how much too much. Empty if not even the forms agree.
    excess: Vec<(usize, f64)>,
}

/// The outputs with tuples, variables and lists taken apart. Each of those leaves a token, named for its form.
pub fn leaves(outputs: &[Output]) -> Vec<Output> {
    /// A variable may hold itself.
    const DEPTH: usize = 16;
    fn add(Output { name, ty, datum }: Output, depth: usize, leaves: &mut Vec<Output>) {
        let (parts, part_types) = match &datum {
            _ if depth == DEPTH => return,
            Datum::Tuple(members) => (members.to_vec(), ty.and_then(Type::as_tuple).unwrap_or_default()),
            Datum::Variable(variable) => (variable.content().into_iter().collect(), &[][..]),
            Datum::Custom(custom) => (custom.parts(), &[][..]),
            _ => (Vec::new(), &[][..]),
        };
        let is_variable = matches!(datum, Datum::Variable(_));
        leaves.push(Output { name: name.clone(), ty, datum });
        for (at, datum) in parts.into_iter().enumerate() {
            let name = if is_variable { format!("the content of {name}") } else { format!("part {at} of {name}") };
            add(Output { name, ty: part_types.get(at).copied(), datum }, depth + 1, leaves);
        }
    }
    let mut leaves = Vec::new();
    outputs.iter().for_each(|output| add(output.clone(), 0, &mut leaves));
    leaves
}

/// A named variable that only one run reached keeps its initial value in the other.
pub fn mismatches(runs: [&Run; 2], outputs: [&[Output]; 2], coarsest: Option<FloatFormat>) -> Vec<Mismatch> {
    let complete = |side: usize| {
        let untouched =
            runs[1 - side].initial_values.iter().filter(|(name, _)| !runs[side].initial_values.contains_key(*name));
        let untouched = untouched.map(|(name, datum)| Output { name: name.clone(), ty: None, datum: datum.clone() });
        leaves(&outputs[side].iter().cloned().chain(untouched).collect::<Vec<_>>())
    };
    let after = complete(1);
    let after: Map<&str, &Output> = after.iter().rev().map(|output| (&*output.name, output)).collect();
    let differing = |before: Output| {
        let pair = with_common_types([before.clone(), (*after.get(&*before.name)?).clone()]);
        Some(Mismatch { excess: excess(&pair, coarsest)?, pair })
    };
    complete(0).into_iter().filter_map(differing).collect()
}

/// Where one version has only the storage of the other's quantized type, it is read as that type.
fn with_common_types(mut pair: [Output; 2]) -> [Output; 2] {
    for (plain, scaled) in [(0, 1), (1, 0)] {
        if let (Some(storage), Some(ty)) = (pair[plain].ty, pair[scaled].ty)
            && is_storage_of(storage, ty)
            && let Ok(datum) = types::conform(pair[plain].datum.clone(), ty)
        {
            (pair[plain].ty, pair[plain].datum) = (Some(ty), datum);
        }
    }
    pair
}

/// `None` if the outputs agree. Poison may become anything.
fn excess(pair: &[Output; 2], coarsest: Option<FloatFormat>) -> Option<Vec<(usize, f64)>> {
    let has_same_form = match (&pair[0].datum, &pair[1].datum) {
        (Datum::Poison, _) | (Datum::Token, Datum::Token) | (Datum::Function(_), Datum::Function(_)) => true,
        (Datum::Tuple(a), Datum::Tuple(b)) => a.len() == b.len(),
        (Datum::Variable(a), Datum::Variable(b)) => a.content().is_none() || b.content().is_some(),
        (Datum::Custom(a), Datum::Custom(b)) => a.kind() == b.kind() && a.parts().len() == b.parts().len(),
        (Datum::Tensor(a), Datum::Tensor(b))
            if a == b && pair[0].ty.map(Type::element) == pair[1].ty.map(Type::element) =>
        {
            true
        }
        _ => {
            let Some(distances) = distances(&pair[0], &pair[1]) else { return Some(Vec::new()) };
            let tolerance = tolerance(pair, coarsest);
            let beyond = distances.into_iter().enumerate().filter(|&(_, distance)| distance > tolerance);
            let excess: Vec<_> = beyond.map(|(at, distance)| (at, distance - tolerance)).collect();
            return (!excess.is_empty()).then_some(excess);
        }
    };
    (!has_same_form).then(Vec::new)
}

fn real(output: &Output) -> Option<Tensor<'_>> {
    let tensor = output.datum.tensor().ok()?;
    output.ty.map_or(Some(tensor.borrowed()), |ty| types::to_real(ty, tensor).ok())
}

/// How far apart the elements at each position are. Integers that differ, and floats of which just one is finite, are
/// infinitely far apart. `None` unless both are tensors of one shape.
fn distances(a: &Output, b: &Output) -> Option<Vec<f64>> {
    let (a, b) = (real(a)?, real(b)?);
    (a.shape() == b.shape()).then_some(())?;
    let (a, b) = if a.is_splat() && b.is_splat() {
        (Tensor::scalar(&a.get_linear(0)?)?, Tensor::scalar(&b.get_linear(0)?)?)
    } else {
        (a, b)
    };
    let between = |a: f64, b: f64| match (a - b).abs() {
        _ if a == b || a.is_nan() && b.is_nan() => 0.0,
        distance if distance.is_nan() => f64::INFINITY,
        distance => distance,
    };
    Some(match a.element() {
        Element::Float(_) => {
            a.values::<f64>()?.iter().zip(&*b.values::<f64>()?).map(|(&a, &b)| between(a, b)).collect()
        }
        Element::ComplexFloat(_) => {
            // Which parts of a complex infinity or NaN are which depends on the formula.
            let apart = |(a, b): (&Complex64, &Complex64)| match a.is_finite() || b.is_finite() {
                true => between(a.re, b.re).max(between(a.im, b.im)),
                false => 0.0,
            };
            a.values::<Complex64>()?.iter().zip(&*b.values::<Complex64>()?).map(apart).collect()
        }
        element => {
            let wider = if b.element().size() > element.size() { b.element() } else { element };
            a.iter()
                .zip(b.iter())
                .map(|(a, b)| if a.cast(wider) == b.cast(wider) { 0.0 } else { f64::INFINITY })
                .collect()
        }
    })
}

/// Two thirds of the digits of the largest element must agree, and a quantized one may be off by a step.
fn tolerance(pair: &[Output; 2], coarsest: Option<FloatFormat>) -> f64 {
    let step = |output: &Output| Some((types::interface::<Scaled>(output.ty?)?.step)(output.ty?.element()));
    let rounding = || {
        let tensor = real(&pair[0])?;
        let Element::Float(own) = tensor.element().part() else { return None };
        let format = coarsest.filter(|format| format.precision() < own.precision()).unwrap_or(own);
        let magnitudes = tensor.unary(relit_ir::tensor::UnaryOp::Abs)?.compact();
        let magnitudes = if magnitudes.is_splat() { Tensor::scalar(&magnitudes.get_linear(0)?)? } else { magnitudes };
        let largest = magnitudes.values::<f64>()?.iter().copied().filter(|x| x.is_finite()).fold(0.0, f64::max);
        let relative = ((1.0 - f64::from(format.precision())) * 2.0 / 3.0).exp2();
        Some(largest * relative + Float::smallest_normal(format).to_f64())
    };
    rounding().unwrap_or(0.0) + pair.iter().filter_map(step).fold(0.0, f64::max)
}

impl Mismatch {
    /// Forgets the elements that moved about as far in a shaken run of this version. Returns whether any is left.
    pub fn outlasts(&mut self, side: usize, shaken: &[Output]) -> bool {
        let own = &self.pair[side];
        let Some(other) = shaken.iter().find(|other| other.name == own.name) else { return true };
        let other = Output {
            ty: own.ty,
            datum: own.ty.and_then(|ty| types::conform(other.datum.clone(), ty).ok()).unwrap_or(other.datum.clone()),
            name: String::new(),
        };
        let Some(moved) = distances(own, &other) else { return own.datum.tensor().is_err() };
        let had_elements = !self.excess.is_empty();
        self.excess.retain(|&(at, excess)| excess > SHAKING_MARGIN * moved[at.min(moved.len() - 1)]);
        !had_elements || !self.excess.is_empty()
    }

    /// `result 0 at [1] was 2.0, and is 3.0`.
    pub fn summary(&self) -> String {
        let ([before, after], name) = (self.pair.each_ref().map(real), &self.pair[0].name);
        let element =
            |tensor: &Tensor, at| tensor.get_linear(at).map_or(String::new(), |element| text::number(&element));
        match (before, after, self.excess.first()) {
            (Some(before), Some(after), Some(&(at, _))) if !self.pair[0].ty.is_some_and(types::is_string) => {
                let strides = shape::strides(before.shape());
                let index: Vec<_> =
                    before.shape().iter().zip(strides).map(|(size, stride)| at as i64 / stride % size).collect();
                let place = if index.is_empty() { String::new() } else { format!(" at {index:?}") };
                format!("{name}{place} was {}, and is {}", element(&before, at), element(&after, at))
            }
            (Some(before), Some(after), None) => {
                format!("{name} had the shape {:?}, and has {:?}", before.shape(), after.shape())
            }
            _ => format!("{name} differs"),
        }
    }
}
