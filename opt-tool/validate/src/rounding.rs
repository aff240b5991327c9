//! What the scales of a quantizing pass imply, as told by the old version. The new one may have plain integers only.

use relit_ir::tensor::Tensor;

/// A float value may be stored in 8 bits.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// The bytes cover these bounds and zero. What lies outside may be clipped.
    Within([f64; 2]),
    /// The bytes cover the value's own elements.
    Measured,
}

impl Rounding {
    /// The distance between neighboring bytes, for a value whose elements lie in `own`.
    pub(crate) fn step(self, own: [f64; 2]) -> f64 {
        match self {
            Rounding::Within([min, max]) => (max.max(0.0) - min.min(0.0)) / 255.0,
            Rounding::Measured => own[0].abs().max(own[1].abs()) / 127.0,
        }
    }

    /// Whether bytes can stand for elements in `own`.
    pub(crate) fn holds(self, own: [f64; 2]) -> bool {
        let Rounding::Within([min, max]) = self else { return own.iter().all(|end| end.is_finite()) };
        own[0] >= min.min(0.0) - self.step(own) && own[1] <= max.max(0.0) + self.step(own)
    }

    /// A made-up input, shrunk so that it is not clipped.
    pub(crate) fn fit(self, input: &Tensor) -> Option<Tensor<'static>> {
        let Rounding::Within([min, max]) = self else { return None };
        input.map_f64(&|x| if x < 0.0 { min.min(0.0) } else { max.max(0.0) } * x.abs() / (1.0 + x.abs()))
    }
}
