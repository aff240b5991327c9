//! Operations that work element by element. Operands broadcast against each other.

use crate::shape::{self, Positions};
use crate::{BinaryOp, Element, Predicate, Scalar, Tensor, UnaryOp};
use relit_number::Float;

/// The shape of an elementwise result.
struct Frame {
    shape: Vec<i64>,
    is_splat: bool,
}

impl Frame {
    fn of(operands: &[&Tensor]) -> Option<Frame> {
        let shape = operands.iter().try_fold(Vec::new(), |shape, operand| shape::broadcast(&shape, operand.shape()))?;
        Some(Frame { shape, is_splat: operands.iter().all(|operand| operand.is_splat()) })
    }

    /// The shape of what must be computed: for a splat, one element.
    fn stored(&self) -> &[i64] {
        if self.is_splat { &[] } else { &self.shape }
    }

    fn positions(&self, operand: &Tensor) -> Positions {
        Positions::broadcast(if self.is_splat { &[] } else { operand.shape() }, self.stored())
    }

    fn build(&self, element: Element, values: impl Iterator<Item = Option<Scalar>>) -> Option<Tensor<'static>> {
        Tensor::from_scalars(self.stored(), element, values)?.with_shape(&self.shape)
    }

    fn build_f32(&self, values: impl Iterator<Item = f32>) -> Option<Tensor<'static>> {
        Tensor::from_f32s(self.stored(), values)?.with_shape(&self.shape)
    }
}

impl<'a> Tensor<'a> {
    /// Applies `function`, whose results are of kind `element`.
    pub fn map(
        &self,
        element: Element,
        mut function: impl FnMut(&Scalar) -> Option<Scalar>,
    ) -> Option<Tensor<'static>> {
        let frame = Frame::of(&[self])?;
        frame.build(element, frame.positions(self).map(|position| function(&self.at(position))))
    }

    /// Applies `function`, whose results are of kind `element`, to pairs of elements.
    pub fn zip(
        &self,
        rhs: &Tensor,
        element: Element,
        mut function: impl FnMut(&Scalar, &Scalar) -> Option<Scalar>,
    ) -> Option<Tensor<'static>> {
        let frame = Frame::of(&[self, rhs])?;
        let pairs = frame.positions(self).zip(frame.positions(rhs));
        frame.build(element, pairs.map(|(a, b)| function(&self.at(a), &rhs.at(b))))
    }

    /// A faster [`Tensor::map`] for a tensor of `f32`.
    pub fn map_f32(&self, mut function: impl FnMut(f32) -> f32) -> Option<Tensor<'static>> {
        let frame = Frame::of(&[self]).filter(|_| self.element() == Element::F32)?;
        frame.build_f32(self.data().as_chunks().0.iter().map(|&bytes| function(f32::from_le_bytes(bytes))))
    }

    /// A faster [`Tensor::zip`] for tensors of `f32`.
    pub fn zip_f32(&self, rhs: &Tensor, mut function: impl FnMut(f32, f32) -> f32) -> Option<Tensor<'static>> {
        let frame = Frame::of(&[self, rhs]).filter(|_| [self.element(), rhs.element()] == [Element::F32; 2])?;
        let pairs = frame.positions(self).zip(frame.positions(rhs));
        frame.build_f32(pairs.map(|(a, b)| function(self.f32_at(a), rhs.f32_at(b))))
    }

    pub fn unary(&self, op: UnaryOp) -> Option<Tensor<'static>> {
        match (self.element(), op) {
            (Element::F32, UnaryOp::Neg) => self.map_f32(|x| -x),
            (Element::F32, UnaryOp::Abs) => self.map_f32(f32::abs),
            (element, _) => self.map(op.result(element), |x| op.apply(x)),
        }
    }

    /// The operands must be of one kind.
    pub fn binary(&self, op: BinaryOp, rhs: &Tensor) -> Option<Tensor<'static>> {
        // Hosts disagree about the bits of a NaN.
        let settle = |result: f32, a, b| {
            let exact = result.is_nan().then(|| op.of_floats(Float::from_f32(a), Float::from_f32(b))).flatten();
            exact.map_or(result, |nan| f32::from_bits(nan.bits() as u32))
        };
        match (self.element(), op) {
            (element, _) if element != rhs.element() => None,
            (Element::F32, BinaryOp::Add) => self.zip_f32(rhs, |a, b| settle(a + b, a, b)),
            (Element::F32, BinaryOp::Sub) => self.zip_f32(rhs, |a, b| settle(a - b, a, b)),
            (Element::F32, BinaryOp::Mul) => self.zip_f32(rhs, |a, b| settle(a * b, a, b)),
            (Element::F32, BinaryOp::Div) => self.zip_f32(rhs, |a, b| settle(a / b, a, b)),
            (element, _) => self.zip(rhs, element, |a, b| op.apply(a, b)),
        }
    }

    /// A tensor of bools.
    pub fn compare(&self, predicate: Predicate, rhs: &Tensor) -> Option<Tensor<'static>> {
        self.zip(rhs, Element::Bool, |a, b| predicate.apply(a, b).map(Scalar::Bool))
    }

    /// Chooses by this tensor's bools.
    pub fn select(&self, on_true: &Tensor, on_false: &Tensor) -> Option<Tensor<'static>> {
        if self.element() != Element::Bool || on_true.element() != on_false.element() {
            return None;
        }
        let frame = Frame::of(&[self, on_true, on_false])?;
        if let Some(condition) = self.splat_value() {
            return if condition.is_zero() { on_false } else { on_true }.broadcast_to(&frame.shape);
        }
        let choices = frame.positions(self).zip(frame.positions(on_true).zip(frame.positions(on_false)));
        let values =
            choices.map(|(at, (a, b))| Some(if self.at(at).is_zero() { on_false.at(b) } else { on_true.at(a) }));
        frame.build(on_true.element(), values)
    }

    /// Converts each element with [`Scalar::cast`].
    pub fn cast(&self, to: Element) -> Option<Tensor<'static>> {
        self.map(to, |x| Some(x.cast(to)))
    }

    /// Reads the same bits as another kind of the same width.
    pub fn bitcast(self, to: Element) -> Option<Tensor<'a>> {
        let (from, shape) = (self.element(), self.shape().to_vec());
        let fills_its_bytes = |element: Element| element.part_width().is_multiple_of(8);
        let same_bits = from.part_width() == to.part_width() || fills_its_bytes(from) && fills_its_bytes(to);
        Tensor::new(&shape, to, self.into_data()).filter(|_| from.size() == to.size() && same_bits)
    }
}
