//! Making up inputs.

use std::cell::Cell;

use fastrand::Rng;
use relit_eval::types::{self, Sample, Scaled};
use relit_eval::{Datum, Fault, FaultKind, OrFault, Result, strings};
use relit_ir::tensor::{BinaryOp, Element, Scalar, SliceRange, Tensor, shape};
use relit_ir::{DYNAMIC, Float, FloatFormat, Function, Int, Ir, Name, Type, compatible_shapes};

use crate::stable_hash;
use crate::survey::Survey;

/// What kind of numbers a tensor is filled with.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Floats around zero, and integers that can be indices.
    Ordinary,
    /// Quarters and small integers, which tie and round exactly.
    Round,
    /// Zeros, NaNs and infinities among ordinary numbers.
    Special,
    Positive,
    Wide,
    /// The ends of the type's range among ordinary numbers.
    Extreme,
    /// Numbers that stay within most quantized ranges.
    Faint,
    /// The function's own constants and sizes, and their neighbours.
    Hinted,
    /// Of integers, the whole range.
    AnyBits,
    /// This number everywhere, or the nearest that the type has.
    Filled(f64),
    /// The greatest or the least finite number everywhere.
    Farthest {
        is_negative: bool,
    },
    /// The function's constant of this index everywhere.
    Constant(usize),
}

/// The style of all inputs and the size of all dynamic dimensions in the first trials. Later ones mix them.
const OPENING: [(Style, i64); 17] = [
    (Style::Ordinary, 2),
    (Style::Round, 1),
    (Style::Special, 3),
    (Style::Positive, 3),
    (Style::Wide, 2),
    (Style::Extreme, 2),
    (Style::Faint, 4),
    (Style::Hinted, 2),
    (Style::Filled(0.0), 1),
    (Style::Filled(1.0), 1),
    (Style::Filled(-1.0), 2),
    (Style::Filled(1e-10), 1),
    (Style::Filled(f64::NAN), 1),
    (Style::Filled(f64::INFINITY), 1),
    (Style::Filled(f64::NEG_INFINITY), 1),
    (Style::Farthest { is_negative: false }, 1),
    (Style::Farthest { is_negative: true }, 1),
];
/// For how many of the function's constants a trial of their own follows.
const CONSTANT_TRIALS: usize = 16;

/// A large tensor repeats itself after this many elements. It is a prime, so that no rows or planes are alike.
const PERIOD: i64 = 4099;

/// How many elements a dynamic shape may take over from a static one.
const LARGEST_BORROWED: i64 = 1 << 18;

/// The choices that all inputs of one trial share.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    seed: u64,
    style: Option<Style>,
    size: Option<i64>,
    /// Whether floats may be near overflow. They then are never NaN or infinite.
    pub has_extremes: bool,
    survey: &'a Survey,
    /// Set once anything is made up.
    has_drawn: &'a Cell<bool>,
}

impl<'a> Recipe<'a> {
    pub fn of_trial(trial: usize, seed: u64, survey: &'a Survey, has_drawn: &'a Cell<bool>) -> Recipe<'a> {
        let seed = stable_hash((seed, trial));
        let constant = trial.checked_sub(OPENING.len()).filter(|&at| at < survey.numbers.len().min(CONSTANT_TRIALS));
        let (style, size) = OPENING.get(trial).copied().or(constant.map(|at| (Style::Constant(at), 2))).unzip();
        let size = size.or(trial.is_multiple_of(3).then_some(1 + (seed % 5) as i64));
        let has_extremes = style.map_or(trial.is_multiple_of(4), |style| match style {
            Style::Constant(at) => survey.numbers[at].to_f64().is_finite() && survey.numbers[at].to_f64().abs() > 1e12,
            _ => matches!(style, Style::Extreme | Style::Farthest { .. }),
        });
        Recipe { seed, style, size, has_extremes, survey, has_drawn }
    }

    /// A datum that depends only on the recipe, its type and `name`.
    pub fn sample(self, name: impl std::hash::Hash, ty: Type) -> Result<Datum> {
        self.has_drawn.set(true);
        Sampler { recipe: self, random: Rng::with_seed(stable_hash((self.seed, name))) }.datum(ty)
    }
}

/// Arguments for a function, with every dynamic size 1.
pub fn ordinary_inputs(function: Function, ir: &Ir, seed: u64) -> Result<Vec<Datum>> {
    let (survey, has_drawn) = Default::default();
    let recipe = Recipe { size: Some(1), ..Recipe::of_trial(0, seed, &survey, &has_drawn) };
    relit_eval::open_inputs(function, ir).iter().enumerate().map(|(index, &ty)| recipe.sample(index, ty)).collect()
}

struct Sampler<'a> {
    recipe: Recipe<'a>,
    random: Rng,
}

impl Sampler<'_> {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        self.random.choice(choices).cloned()
    }

    fn datum(&mut self, ty: Type) -> Result<Datum> {
        if let Some(Sample(sample)) = types::interface(ty) {
            return sample(ty, &mut |inner| self.datum(inner));
        }
        if let Some(members) = ty.as_tuple() {
            return members.iter().map(|&member| self.datum(member)).collect::<Result<_>>().map(Datum::Tuple);
        }
        if ty.is_none() {
            return Ok(Datum::Token);
        }
        // No kernel takes a value of an unknown type, so any number can stand for it.
        let Some(element) = types::element(ty) else { return Ok(Datum::index(self.random.i64(..))) };
        let (shape, style) = (self.shape(ty), self.style());
        let tensor = if types::is_string(ty) {
            let words = strings::tensor(&[3], &["", "a", "bc"].map(Name::from)).valid()?;
            Tensor::from_fn(&shape, element, |_| words.get_linear(self.random.usize(..3)))
        } else if types::interface::<Scaled>(ty).is_some() {
            self.scaled(ty, &shape, element, style)
        } else {
            self.numbers(&shape, element, style)
        };
        tensor
            .map(Datum::from)
            .or_fault(|| Fault::new(FaultKind::Limit, format_args!("cannot have an input as large as {ty}")))
    }

    fn style(&mut self) -> Style {
        self.recipe.style.unwrap_or_else(|| {
            let style =
                if self.random.u8(..4) == 0 { Style::Hinted } else { OPENING[self.random.usize(..OPENING.len())].0 };
            match (style, self.recipe.has_extremes) {
                (Style::Special, true) => Style::Extreme,
                (Style::Filled(value), true) if !value.is_finite() => Style::Extreme,
                (Style::Extreme | Style::Farthest { .. }, false) => Style::Special,
                _ => style,
            }
        })
    }

    fn shape(&mut self, ty: Type) -> Vec<i64> {
        if !ty.is_shaped() || ty.has_static_shape() {
            return ty.shape().unwrap_or_default().to_vec();
        }
        let fits = |known: &&[i64]| {
            ty.shape().is_none_or(|shape| compatible_shapes(shape, known))
                && known
                    .iter()
                    .try_fold(1i64, |count, &size| count.checked_mul(size))
                    .is_some_and(|count| (1..=LARGEST_BORROWED).contains(&count))
        };
        let fitting: Vec<_> = self.recipe.survey.shapes.iter().copied().filter(fits).collect();
        if let Some(known) = self.pick(&fitting).filter(|_| self.recipe.size.is_none() && self.random.bool()) {
            return known.to_vec();
        }
        let rank = match (self.recipe.style, self.recipe.size) {
            (Some(_), Some(size)) => size as usize,
            (_, Some(_)) => (self.recipe.seed >> 8) as usize % 5,
            (_, None) => self.random.usize(..5),
        };
        let shape = ty.shape().map_or_else(|| vec![DYNAMIC; rank], <[i64]>::to_vec);
        shape.into_iter().map(|size| if size == DYNAMIC { self.size() } else { size }).collect()
    }

    fn size(&mut self) -> i64 {
        self.recipe.size.unwrap_or_else(|| match self.random.u8(..4) {
            0 => self.known_size().filter(|size| (1..=32).contains(size)).unwrap_or(8),
            1 => 1,
            _ => self.random.i64(2..=4),
        })
    }

    fn known_size(&mut self) -> Option<i64> {
        let shape = self.pick(&self.recipe.survey.shapes)?;
        self.pick(shape)
    }

    /// Narrow storage is filled over its whole range, unless the style asks for particular real numbers.
    fn scaled(&mut self, ty: Type, shape: &[i64], stored: Element, style: Style) -> Option<Tensor<'static>> {
        let real = if stored.part_width() <= 16 && matches!(style, Style::Ordinary | Style::Wide | Style::Extreme) {
            let bits = self.numbers(shape, stored, Style::AnyBits)?;
            types::to_real(ty, &bits).ok()?.into_owned()
        } else {
            self.numbers(shape, Element::F32, if style == Style::Special { Style::Round } else { style })?
        };
        types::from_real(ty, real).ok()
    }

    fn numbers(&mut self, shape: &[i64], element: Element, style: Style) -> Option<Tensor<'static>> {
        let count = shape::element_count(shape)? as i64;
        if count > PERIOD {
            let period = self.numbers(&[PERIOD], element, style)?;
            return period.tile(&[count / PERIOD + 1])?.slice(&[SliceRange::new(0, count)])?.reshape(shape);
        }
        match (element, style) {
            (Element::Int { .. }, Style::Filled(-1.0)) => Tensor::splat(shape, &element.of_i64(-1)),
            (_, Style::Filled(value)) => Tensor::splat(shape, &element.of_f64(value)),
            (_, Style::Constant(at)) => Tensor::splat(shape, &self.recipe.survey.numbers[at].cast(element)),
            (Element::Float(format), Style::Farthest { is_negative }) => {
                Tensor::splat(shape, &Float::largest(format, is_negative).into())
            }
            (Element::Int { .. }, Style::Farthest { is_negative }) => {
                Tensor::splat(shape, &element.of_f64(if is_negative { f64::NEG_INFINITY } else { f64::INFINITY }))
            }
            (Element::Bool, _) => {
                Tensor::build(shape, element, |out: &mut [i64]| out.fill_with(|| self.random.i64(0..2)))
            }
            (Element::Float(format), _) => {
                Tensor::build(shape, element, |out: &mut [f64]| out.fill_with(|| self.float(format, style)))
            }
            (Element::Int { width: 65.., .. }, Style::Extreme) | (_, Style::Hinted) if !element.is_complex() => {
                Tensor::from_fn(shape, element, |_| Some(self.wide_int(element, style)))
            }
            (Element::Int { width, .. }, _) => {
                Tensor::build(shape, element, |out: &mut [i64]| out.fill_with(|| self.int(width, style)))
            }
            _ => {
                let (real, imaginary) =
                    (self.numbers(shape, element.part(), style)?, self.numbers(shape, element.part(), style)?);
                real.zip(&imaginary, element, |real, imaginary| Some(Scalar::complex(real.clone(), imaginary.clone())))
            }
        }
    }

    fn float(&mut self, format: FloatFormat, style: Style) -> f64 {
        let (unit, is_edge) = (self.random.f64() * 2.0 - 1.0, self.random.bool());
        let largest = || Float::largest(format, false).to_f64();
        match style {
            Style::Round => (unit * 16.0).round() / 4.0,
            Style::Positive => 0.1 + 2.0 * unit.abs(),
            // In a narrow format, products of large numbers would soon overflow.
            Style::Wide => unit * if format.width() < 32 { 10.0 } else { 200.0 },
            Style::Faint => unit.abs() / 8.0,
            Style::Special if is_edge => {
                [0.0, -0.0, -1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY][self.random.usize(..6)]
            }
            Style::Extreme if is_edge => match self.random.u8(..3) {
                0 => Float::smallest_normal(format).to_f64(),
                1 => largest().sqrt(),
                _ => largest(),
            }
            .copysign(unit),
            Style::Hinted => {
                let hint = self.pick(&self.recipe.survey.numbers).map(|number| number.to_f64());
                hint.filter(|hint| hint.abs() < largest().cbrt()).unwrap_or(0.0)
                    + if is_edge { 0.0 } else { (unit * 2.0).round() / 2.0 }
            }
            _ => unit * 2.0,
        }
    }

    fn int(&mut self, width: u32, style: Style) -> i64 {
        let least = -1i64 << (width.min(64) - 1);
        match style {
            Style::Round => self.random.i64(-4..=4),
            Style::Special => self.random.i64(-1..=1),
            Style::Positive => self.random.i64(1..=4),
            Style::Wide => self.random.i64(-100..=100),
            Style::Faint => self.random.i64(0..=1),
            Style::AnyBits => self.random.i64(..),
            Style::Extreme => [least, !least, least + 1, -1, 1, self.random.i64(..)][self.random.usize(..6)],
            _ => self.random.i64(0..=2),
        }
    }

    /// An integer that may take more than 64 bits.
    fn wide_int(&mut self, element: Element, style: Style) -> Scalar {
        let base = match style {
            Style::Extreme => Some(Scalar::Int { value: Int::signed_min(element.part_width()), signed: true }),
            _ if self.random.u8(..4) == 0 => self.known_size().map(|size| element.of_i64(size)),
            _ => self.pick(&self.recipe.survey.numbers),
        };
        let (base, offset) =
            (base.map_or(element.of_i64(0), |base| base.cast(element)), [-1, 0, 0, 0, 1][self.random.usize(..5)]);
        BinaryOp::Add.apply(&base, &element.of_i64(offset)).unwrap_or(base)
    }
}
