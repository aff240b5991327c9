//! Operations that work element by element. Operands broadcast against each other.

use crate::shape::{self, Positions};
use crate::tensor::storable_count;
use crate::walk::Walk;
use crate::{BinaryOp, Element, Lane, Predicate, Real, Scalar, Tensor, UnaryOp, lane, parallel, with_real};

/// The cost of a call of the host's `exp` or the like, for [`parallel::fill`].
const CALL_STEPS: usize = 64;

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

    fn walk<const N: usize>(&self, operands: [&Tensor; N]) -> Walk<N> {
        let rank = self.stored().len();
        let strides = operands.map(|x| shape::broadcast_strides(if x.is_splat() { &[] } else { x.shape() }, rank));
        Walk::new(self.stored(), strides.each_ref().map(Vec::as_slice))
    }
}

/// A typed inner loop: it fills a run of the result from runs of two operands, each as long or of one element.
type Run<'a, T> = &'a (dyn Fn(&mut [T], &[T], &[T]) + Sync);

fn run_of<T: Copy>(function: impl Fn(T, T) -> T + Sync) -> impl Fn(&mut [T], &[T], &[T]) + Sync {
    move |out, a, b| match (a, b) {
        (&[a], &[b]) => out.fill(function(a, b)),
        (&[a], _) => out.iter_mut().zip(b).for_each(|(out, &b)| *out = function(a, b)),
        (_, &[b]) => out.iter_mut().zip(a).for_each(|(out, &a)| *out = function(a, b)),
        _ => out.iter_mut().zip(a.iter().zip(b)).for_each(|(out, (&a, &b))| *out = function(a, b)),
    }
}

fn zip_runs<T: Lane>(a: &Tensor, b: &Tensor, element: Element, steps: usize, run: Run<T>) -> Option<Tensor<'static>> {
    let frame = Frame::of(&[a, b])?;
    let (left, right) = (a.stored::<T>()?, b.stored::<T>()?);
    let result = Tensor::build(frame.stored(), element, |out| {
        let walk = frame.walk([a, b]);
        let [a_moves, b_moves] = walk.steps().map(|step| step != 0);
        parallel::fill(out, 1, steps, &|first, out| {
            walk.runs(first, out.len(), &mut |range, [a, b]| {
                let length = |moves| if moves { range.len() } else { 1 };
                let (a, b) = (&left[a as usize..][..length(a_moves)], &right[b as usize..][..length(b_moves)]);
                run(&mut out[range], a, b);
            });
        });
    });
    result?.with_shape(&frame.shape)
}

/// The operations that are one instruction in every lane. `None` for the others.
fn basic_binary<T: Real>(op: BinaryOp, a: &Tensor, b: &Tensor) -> Option<Tensor<'static>> {
    match op {
        BinaryOp::Add => a.zip_values(b, T::plus),
        BinaryOp::Sub if a.element() != Element::Bool => a.zip_values(b, T::minus),
        BinaryOp::Mul => a.zip_values(b, T::times),
        BinaryOp::Min => a.zip_values(b, T::least),
        BinaryOp::Max => a.zip_values(b, T::greatest),
        _ => None,
    }
}

fn typed_binary(op: BinaryOp, a: &Tensor, b: &Tensor) -> Option<Tensor<'static>> {
    match (op, a.element().lane()?) {
        (BinaryOp::Div, Element::F32) => a.zip_values(b, |a: f32, b| a / b),
        (BinaryOp::Div, Element::F64) => a.zip_values(b, |a: f64, b| a / b),
        (BinaryOp::Pow, Element::F32 | Element::F64) => a.zip_f64(b, &f64::powf),
        (BinaryOp::And, Element::I64) => a.zip_values(b, |a: i64, b| a & b),
        (BinaryOp::Or, Element::I64) => a.zip_values(b, |a: i64, b| a | b),
        (BinaryOp::Xor, Element::I64) => a.zip_values(b, |a: i64, b| a ^ b),
        _ => with_real!(a.element(), T => basic_binary::<T>(op, a, b), else None),
    }
}

fn typed_compare<T: Real>(predicate: Predicate, a: &Tensor, b: &Tensor) -> Option<Tensor<'static>> {
    let [no, yes] = [T::default(), Tensor::scalar(&true.into())?.stored::<T>()?[0]];
    let [less, equal, greater, unordered] = predicate.truth_table().map(|holds| if holds { yes } else { no });
    let decide = move |a: T, b: T| match (a < b, a == b, a > b) {
        (true, ..) => less,
        (_, true, _) => equal,
        (.., true) => greater,
        _ => unordered,
    };
    zip_runs(a, b, Element::Bool, 4, &run_of(decide))
}

/// Hosts disagree about the bits of a NaN.
fn settled(value: f64) -> f64 {
    if value.is_nan() { f64::NAN } else { value }
}

/// Gives the NaNs of `result` the bits that scalar arithmetic does: those of the first operand that is one, made
/// `quiet`, or else `default`.
fn with_first_nan<T: Real>(
    result: &Tensor,
    a: &Tensor,
    b: &Tensor,
    default: T,
    quiet: impl Fn(T) -> T + Sync,
) -> Option<Tensor<'static>> {
    let is_nan = |x: T| x.partial_cmp(&x).is_none();
    let override_with = |result: T, operand: T| if is_nan(operand) { quiet(operand) } else { result };
    result
        .zip_values(b, |result, b| override_with(if is_nan(result) { default } else { result }, b))?
        .zip_values(a, override_with)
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

    /// A typed loop: casts the elements to `T`, applies `function` and casts back.
    pub fn map_values<T: Lane>(&self, function: impl Fn(T) -> T + Sync) -> Option<Tensor<'static>> {
        self.map_runs(2, &|out: &mut [T], x| out.iter_mut().zip(x).for_each(|(out, &x)| *out = function(x)))
    }

    fn map_runs<T: Lane>(&self, steps: usize, run: &(dyn Fn(&mut [T], &[T]) + Sync)) -> Option<Tensor<'static>> {
        let values = self.stored::<T>()?;
        let fill = |out: &mut [T]| parallel::fill(out, 1, steps, &|first, out| run(out, &values[first..]));
        Tensor::build(&[values.len() as i64], self.element(), fill)?.with_shape(self.shape())
    }

    /// Like [`Tensor::map_values`], for pairs of elements. The result is of this tensor's kind.
    pub fn zip_values<T: Lane>(&self, rhs: &Tensor, function: impl Fn(T, T) -> T + Sync) -> Option<Tensor<'static>> {
        zip_runs(self, rhs, self.element(), 2, &run_of(function))
    }

    /// Applies a costly function to floats of up to 64 bits, and rounds its results.
    pub fn map_f64(&self, function: &(dyn Fn(f64) -> f64 + Sync)) -> Option<Tensor<'static>> {
        match self.element() {
            Element::F32 => self.map_runs(CALL_STEPS, &|out: &mut [f32], x| {
                out.iter_mut().zip(x).for_each(|(out, &x)| *out = settled(function(x.into())) as f32);
            }),
            _ => self.zip_f64(self, &|x, _| function(x)),
        }
    }

    /// Like [`Tensor::map_f64`], for pairs of elements.
    pub fn zip_f64(&self, rhs: &Tensor, function: &(dyn Fn(f64, f64) -> f64 + Sync)) -> Option<Tensor<'static>> {
        matches!(self.element().lane()?, Element::F32 | Element::F64).then_some(())?;
        zip_runs(self, rhs, self.element(), CALL_STEPS, &run_of(|a, b| settled(function(a, b))))
    }

    pub fn unary(&self, op: UnaryOp) -> Option<Tensor<'static>> {
        let typed = match (self.element(), op) {
            (_, UnaryOp::Square) => return self.binary(BinaryOp::Mul, self),
            (Element::F32, UnaryOp::Neg) => return self.map_values(|x: f32| -x),
            (Element::F32, UnaryOp::Abs) => return self.map_values(f32::abs),
            (Element::F32, UnaryOp::Sqrt) => self.map_values(f32::sqrt),
            _ => op.host_function().and_then(|function| self.map_f64(&function)),
        };
        typed.filter(|result| !result.has_nan()).or_else(|| self.map(op.result(self.element()), |x| op.apply(x)))
    }

    /// The operands must be of one kind.
    pub fn binary(&self, op: BinaryOp, rhs: &Tensor) -> Option<Tensor<'static>> {
        (self.element() == rhs.element()).then_some(())?;
        let typed = self.suits_typed_loops().then(|| typed_binary(op, self, rhs)).flatten();
        let settled = typed.and_then(|result| match result.element() {
            _ if !result.has_nan() => Some(result),
            // Only the scalar operation knows which bits its NaN has.
            _ if op == BinaryOp::Pow => None,
            Element::F32 => with_first_nan(&result, self, rhs, f32::NAN, |x| f32::from_bits(x.to_bits() | 1 << 22)),
            _ => with_first_nan(&result, self, rhs, f64::NAN, |x| f64::from_bits(x.to_bits() | 1 << 51)),
        });
        settled.or_else(|| self.zip(rhs, self.element(), |a, b| op.apply(a, b)))
    }

    /// Narrow floats would spend more on their conversions than they gain, and would round too seldom in reductions.
    pub(crate) fn suits_typed_loops(&self) -> bool {
        matches!(self.element(), Element::F32 | Element::F64 | Element::Bool | Element::Int { .. })
    }

    /// A tensor of bools.
    pub fn compare(&self, predicate: Predicate, rhs: &Tensor) -> Option<Tensor<'static>> {
        let exact = || self.zip(rhs, Element::Bool, |a, b| predicate.apply(a, b).map(Scalar::Bool));
        if self.element() != rhs.element() || self.is_splat() && rhs.is_splat() {
            return exact();
        }
        with_real!(self.element(), T => typed_compare::<T>(predicate, self, rhs), else exact())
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
        let (element, size) = (on_true.element(), on_true.element().size());
        let mut data = vec![0; storable_count(&frame.shape, element)? * size];
        if data.is_empty() {
            return Tensor::new(&frame.shape, element, data);
        }
        let walk = frame.walk([self, on_true, on_false]);
        let steps = walk.steps();
        walk.runs(0, data.len() / size, &mut |range, offsets| {
            for (at, out) in (0..).zip(data[range.start * size..range.end * size].chunks_exact_mut(size)) {
                let position = |operand: usize| (offsets[operand] + at * steps[operand]) as usize;
                let holds = self.data()[position(0)] != 0;
                out.copy_from_slice(if holds { on_true.bytes_at(position(1)) } else { on_false.bytes_at(position(2)) });
            }
        });
        Tensor::new(&frame.shape, element, data)
    }

    /// Converts each element with [`Scalar::cast`].
    pub fn cast(&self, to: Element) -> Option<Tensor<'static>> {
        let (from, stored) = (self.element(), self.data().len() / self.element().size());
        storable_count(&[stored as i64], to)?;
        if from == to {
            return Some(self.borrowed().into_owned());
        }
        if let Some(bytes) = lane::cast_bytes(self.data(), from, to) {
            return Tensor::new(self.shape(), to, bytes);
        }
        // With more elements than bit patterns, convert each pattern once.
        if from.size() == 2 && from.part_width() == 16 && stored > 1 << 16 {
            let patterns: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
            let positions = self.data().as_chunks().0.iter().map(|&bits| usize::from(u16::from_le_bytes(bits)));
            return Tensor::new(&[1 << 16], from, patterns)?.cast(to)?.take(self.shape(), positions);
        }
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
