//! Lowerings of quantized ops to arithmetic on their stored integers. `None` says that only floats can do it.

mod activations;
mod arithmetic;
mod casts;
mod layers;
mod rescale;
mod softmax;
mod tables;

pub use activations::*;
pub use arithmetic::*;
pub use casts::*;
pub use layers::*;
use relit_core_dialects::quant::Quantized;
pub use rescale::*;
pub use softmax::*;
pub use tables::*;
use tosa::RoundingMode;

use crate::build::*;

choices! {
    /// Which of TensorFlow Lite's kernels quantized ops round like. A deep network's output shows the difference.
    pub enum Kernels {
        /// The reference kernels, which round twice.
        Reference = "reference",
        /// Those that LiteRT runs unless it is told otherwise.
        Default = "default",
    }
}

impl Kernels {
    pub fn rounding(self) -> RoundingMode {
        if self == Kernels::Reference { RoundingMode::DoubleRound } else { RoundingMode::SingleRound }
    }

    /// A step in working out a factor, as precise as these kernels take it.
    fn rounded(self, number: f64) -> f64 {
        if self == Kernels::Reference { number } else { f64::from(number as f32) }
    }
}

/// A signed type of 8 or 16 bits with one scale.
#[derive(Clone, Copy)]
struct Grid {
    scale: f64,
    zero_point: i64,
    bits: u32,
    /// The least and the greatest stored integer.
    range: [i64; 2],
}

impl Grid {
    fn new(ty: Type) -> Option<Grid> {
        let quantized = Quantized::of(ty).filter(|it| it.is_signed() && matches!(it.width(), 8 | 16))?;
        let ((scale, zero_point), storage) = (quantized.scale_and_zero_point()?, quantized.storage());
        Some(Grid { scale, zero_point, bits: quantized.width(), range: [storage.min, storage.max] })
    }

    fn of(x: Value, ir: &Ir) -> Option<Grid> {
        Grid::new(x.ty(ir))
    }
}
