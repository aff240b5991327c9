//! How the window of a convolution or a pool moves along one axis.

use relit_hlo::stablehlo::{Convolution, ReduceWindow};
use relit_rewrite::prelude::*;

use super::values::dims;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slide {
    pub input: i64,
    pub output: i64,
    /// What the window spans, once it is dilated.
    pub window: i64,
    pub stride: i64,
    /// The dilation of the input.
    pub spread: i64,
    pub dilation: i64,
    pub padding: [i64; 2],
    pub is_reversed: bool,
}

/// The lists of an op, which has the defaults where they are missing.
struct Lists {
    strides: Option<Vec<i64>>,
    spreads: Option<Vec<i64>>,
    dilations: Option<Vec<i64>>,
    padding: Option<Dense>,
}

impl Lists {
    /// `None` if a number does not fit an `i32`.
    fn slide(&self, at: usize, [input, taps, output]: [i64; 3]) -> Option<Slide> {
        let factor = |list: &Option<Vec<i64>>| list.iter().flatten().nth(at).copied().unwrap_or(1);
        let [stride, spread, dilation] = [&self.strides, &self.spreads, &self.dilations].map(factor);
        let amounts = self.padding.filter(|amounts| amounts.len() > 2 * at + 1);
        let padding = amounts.map_or([0, 0], |amounts| [amounts.i64(2 * at), amounts.i64(2 * at + 1)]);
        let numbers = [taps, stride, spread, dilation, padding[0], padding[1]];
        require(taps > 0 && numbers.into_iter().all(|number| i32::try_from(number).is_ok()))?;
        let window = (taps - 1) * dilation + 1;
        Some(Slide { input, output, window, stride, spread, dilation, padding, is_reversed: false })
    }
}

impl Slide {
    /// An axis of size 1 on which nothing happens.
    pub const UNIT: Slide = Slide {
        input: 1,
        output: 1,
        window: 1,
        stride: 1,
        spread: 1,
        dilation: 1,
        padding: [0, 0],
        is_reversed: false,
    };

    /// One for each spatial axis.
    pub fn of_convolution(op: Convolution, ir: &Ir) -> Option<Vec<Slide>> {
        let (strides, spreads, dilations) = (op.window_strides(ir), op.lhs_dilation(ir), op.rhs_dilation(ir));
        let lists = Lists { strides, spreads, dilations, padding: op.padding(ir) };
        let (layouts, reversal) = (op.dimension_numbers(ir).layouts(), op.window_reversal(ir).unwrap_or_default());
        let shapes = [op.lhs(ir), op.rhs(ir), op.result(ir)].map(|value| dims(value, ir));
        let along = |at: usize| {
            let sizes = [0, 1, 2].map(|part| shapes[part][layouts[part][at + 2] as usize]);
            Some(Slide { is_reversed: reversal.get(at) == Some(&true), ..lists.slide(at, sizes)? })
        };
        (0..layouts[0].len() - 2).map(along).collect()
    }

    /// One for each axis.
    pub fn of_window(op: ReduceWindow, ir: &Ir) -> Option<Vec<Slide>> {
        let (strides, spreads, dilations) = (op.window_strides(ir), op.base_dilations(ir), op.window_dilations(ir));
        let lists = Lists { strides, spreads, dilations, padding: op.padding(ir) };
        let (input, output) = (dims(*op.inputs(ir).first()?, ir), dims(*op.results(ir).first()?, ir));
        let along = |(at, taps): (usize, i64)| lists.slide(at, [input[at], taps, output[at]]);
        op.window_dimensions(ir).into_iter().enumerate().map(along).collect()
    }

    pub fn is_padded(&self) -> bool {
        self.padding != [0, 0]
    }

    /// Whether each element goes to its own place, as along the batch or the channels of a pool.
    pub fn is_idle(&self) -> bool {
        self.window == 1 && self.stride == 1 && self.spread == 1 && !self.is_padded()
    }

    /// Whether the output has the size that `SAME` padding gives. TensorFlow takes two dynamic sizes to be equal.
    pub fn keeps_size(&self) -> bool {
        match self.input {
            DYNAMIC => self.output == DYNAMIC && self.stride == 1,
            size => self.output as u64 == (size as u64).div_ceil(self.stride as u64),
        }
    }

    /// Whether its windows lie where `SAME` padding puts them.
    pub fn is_same(&self) -> bool {
        if !self.keeps_size() {
            return false;
        }
        if self.input == DYNAMIC {
            return self.padding == [(self.window - 1) / 2, self.window / 2];
        }
        let total = self.window.saturating_add((self.output - 1).saturating_mul(self.stride)) - self.input;
        self.padding[0] == total.max(0) / 2
    }

    /// How much of each end of a transposed convolution's whole result is not wanted.
    pub fn crop(&self) -> [i64; 2] {
        self.padding.map(|amount| (self.window - 1).saturating_sub(amount))
    }

    /// Whether a transposed convolution with `SAME` padding crops as it must.
    pub fn crops_as_same(&self) -> bool {
        self.input.checked_mul(self.spread) == Some(self.output)
            && self.window >= self.spread
            && self.crop()[0] == (self.window - self.spread) / 2
    }

    /// Whether a transposed convolution can do it, if that is cropped afterwards.
    pub fn is_transposable(&self) -> bool {
        self.stride == 1 && self.dilation == 1 && self.input > 0 && self.crop().iter().all(|&amount| amount >= 0)
    }

    pub fn padded_size(&self) -> Option<i64> {
        let size = self.input.checked_add(self.padding[0]).and_then(|size| size.checked_add(self.padding[1]));
        if self.input == DYNAMIC { Some(DYNAMIC) } else { size.filter(|&size| size >= 0) }
    }
}

/// How an op of TensorFlow's kind says where the windows lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margin {
    Valid,
    Same,
    Explicit,
}

impl Margin {
    pub fn of(slides: &[Slide]) -> Margin {
        if !slides.iter().any(Slide::is_padded) {
            Margin::Valid
        } else if slides.iter().all(Slide::is_same) {
            Margin::Same
        } else {
            Margin::Explicit
        }
    }

    /// The same for a transposed convolution.
    pub fn of_transposed(slides: &[Slide]) -> Margin {
        if slides.iter().all(|slide| slide.crop() == [0, 0]) {
            Margin::Valid
        } else if slides.iter().all(Slide::crops_as_same) {
            Margin::Same
        } else {
            Margin::Explicit
        }
    }
}
