//! What the integers of a quantized tensor stand for.

use relit_eval::types::{Scaled, StoredAs};
use relit_ir::Type;
use relit_ir::tensor::{BinaryOp, Element, Tensor, UnaryOp, shape};

use super::{Granularity, Quantized};

pub(super) const STORED: StoredAs = StoredAs(|ty| Some(Quantized::new(ty)?.stored_element()));

/// A calibrated type only notes a range on plain floats.
pub(super) const EXPRESSED: StoredAs = StoredAs(|ty| Quantized::new(ty)?.expressed()?.as_element());

pub(super) const SCALED: Scaled = Scaled {
    to_real: |ty, stored| Quantized::new(ty)?.dequantize(stored),
    from_real: |ty, real| Quantized::new(ty)?.quantize(real, UnaryOp::RoundTiesToEven),
    step: |ty| Quantized::new(ty).map_or(0.0, |quantized| quantized.scales().fold(0.0, f64::max)),
};

impl Quantized {
    pub fn stored_element(self) -> Element {
        Element::Int { width: self.width(), signed: self.is_signed() }
    }

    /// `(stored - zero point) * scale`, in the expressed type.
    pub fn dequantize(self, stored: &Tensor) -> Option<Tensor<'static>> {
        let element = self.working_element()?;
        let [scales, zero_points] = self.parameters(stored.shape(), element)?;
        let real = stored.cast(element)?.binary(BinaryOp::Sub, &zero_points)?.binary(BinaryOp::Mul, &scales)?;
        let expressed = self.expressed()?.as_element()?;
        if expressed == element { Some(real) } else { real.cast(expressed) }
    }

    /// `round(real / scale) + zero point`, clamped to the range of the storage.
    pub fn quantize(self, real: &Tensor, round: UnaryOp) -> Option<Tensor<'static>> {
        let element = self.working_element()?;
        let [scales, zero_points] = self.parameters(real.shape(), element)?;
        let steps = real.cast(element)?.binary(BinaryOp::Div, &scales)?.unary(round)?;
        let bound = |bound| Tensor::scalar(&element.of_i64(bound));
        let stored = steps.binary(BinaryOp::Add, &zero_points)?.binary(BinaryOp::Max, &bound(self.storage().min)?)?;
        stored.binary(BinaryOp::Min, &bound(self.storage().max)?)?.cast(self.stored_element())
    }

    /// A float that holds both the stored and the expressed values exactly.
    fn working_element(self) -> Option<Element> {
        let is_narrow = self.width() <= 24 && self.expressed()? != Type::f64();
        Some(if is_narrow { Element::F32 } else { Element::F64 })
    }

    /// The scales and the zero points, in a shape that broadcasts to `shape`.
    fn parameters(self, shape: &[i64], element: Element) -> Option<[Tensor<'static>; 2]> {
        let count = [self.scales().len() as i64];
        let scales = Tensor::from_scalars(&count, element, self.scales().map(|scale| element.of_f64(scale)))?;
        let zero_points = Tensor::from_i64s(&count, element, self.zero_points())?;
        let granularity = self.granularity()?;
        let spread = |all: Tensor<'static>| match &granularity {
            Granularity::PerTensor => all.reshape(&[]),
            Granularity::PerAxis(axis) => {
                let axis = shape::axis(*axis, shape.len()).filter(|&axis| shape[axis] == count[0])?;
                all.reshape(&[&count[..], &vec![1; shape.len() - axis - 1]].concat())
            }
            Granularity::SubChannel(blocks) => Tensor::from_fn(shape, element, |index| {
                let mut block = vec![0; index.len()];
                for (&axis, &size) in blocks.axes.iter().zip(&blocks.sizes) {
                    *block.get_mut(axis as usize)? = index[axis as usize].checked_div(size)?;
                }
                all.get_linear(shape::linear_index(&blocks.counts, &block)?)
            }),
        };
        Some([spread(scales)?, spread(zero_points)?])
    }
}
