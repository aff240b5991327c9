//! XLA's forms of layers. TensorFlow's products take no bytes, so the library widens them first; XLA's do.
//!
//! With zero points `a` and `b`, the sum of `(x - a) * (w - b)` over `n` pairs is the sum of `x * w`, less an *offset*:
//! `b * sum(x) + a * sum(w) - a * b * n`.

mod convolutions;
pub mod messages;
mod products;
pub mod to_tf;

use relit_core_dialects::func::Func;
use relit_ir::tensor::{BinaryOp, Element, Tensor, shape};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass =
    pass!("quant-replace-cast-hacks-with-tf-xla-ops", "Multiply bytes with XLA's ops, without widening them", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&convolutions::PATTERNS, &products::PATTERNS).apply_greedily(ir, function)
}

/// Bytes that were widened for a product, and had their zero point taken off.
#[derive(Clone, Copy)]
struct Factor {
    bytes: Value,
    zero_point: i64,
}

impl Factor {
    fn of(value: Value, ir: &Ir) -> Option<Factor> {
        let widened = |value: Value, from: Type| {
            ir.producer::<tf::Cast>(value).map(|it| it.x(ir)).filter(|x| x.ty(ir).element() == from)
        };
        let value = widened(value, Type::i32()).unwrap_or(value);
        let (wide, zero_point) = match ir.producer::<tf::Sub>(value) {
            Some(sub) => {
                let points = sub.y(ir).dense(ir).filter(|points| points.has_ints() && points.is_splat())?;
                require(points.ty().rank() <= Some(1))?;
                (sub.x(ir), i8::try_from(points.i64s().next()?).ok()?)
            }
            None => (value, 0),
        };
        let factor = Factor { bytes: widened(wide, Type::int(8))?, zero_point: zero_point.into() };
        // Nothing could fold stored weights into wider ones any more.
        Some(if factor.unkept(ir).bytes.constant(ir).is_some() { factor.unkept(ir) } else { factor })
    }

    /// Without the identity that keeps its cast from being folded.
    fn unkept(self, ir: &Ir) -> Factor {
        Factor { bytes: ir.producer::<tf::Identity>(self.bytes).map_or(self.bytes, |it| it.input(ir)), ..self }
    }
}

/// The axes that the two sides of a product share.
#[derive(Clone)]
pub struct Contraction {
    pub batch: [Vec<i64>; 2],
    pub summed: [Vec<i64>; 2],
}

impl Contraction {
    /// An einsum of two operands as a product, and the transposition that then gives its result. `None` if it repeats
    /// a label, sums over one that only one side has, or has an ellipsis.
    pub fn of_equation(equation: &str) -> Option<(Contraction, Vec<i64>)> {
        let (inputs, output) = equation.split_once("->")?;
        let (lhs, rhs) = inputs.split_once(',')?;
        let is_plain = |labels: &&str| {
            labels.char_indices().all(|(at, it)| it.is_ascii_alphabetic() && labels.find(it) == Some(at))
        };
        require([lhs, rhs, output].iter().all(is_plain))?;
        let shared = |is_kept| lhs.chars().filter(move |&it| rhs.contains(it) && output.contains(it) == is_kept);
        let axes = |is_kept| {
            [lhs, rhs].map(|side| shared(is_kept).filter_map(|it| side.find(it)).map(|at| at as i64).collect())
        };
        let free = lhs.chars().filter(|&it| !rhs.contains(it)).chain(rhs.chars().filter(|&it| !lhs.contains(it)));
        let product: String = shared(true).chain(free).collect();
        let order = output.chars().map(|it| Some(product.find(it)? as i64)).collect::<Option<Vec<_>>>()?;
        (order.len() == product.len()).then(|| (Contraction { batch: axes(true), summed: axes(false) }, order))
    }

    /// The axes that one side has alone.
    pub fn free(&self, side: usize, rank: usize) -> Vec<i64> {
        (0..rank as i64).filter(|axis| !self.batch[side].contains(axis) && !self.summed[side].contains(axis)).collect()
    }
}

/// The sums of constant bytes over `axes`, which stay with size 1, times `zero_point`.
fn constant_offset(bytes: Dense, axes: &[i64], zero_point: i64) -> Option<Tensor<'static>> {
    let sizes = bytes.ty().shape()?;
    let number = |number| Element::I32.of_i64(number);
    if bytes.is_splat() && !bytes.is_empty() {
        let count = shape::product(&relit_ir::tensor::permutation::pick(sizes, axes));
        let kept: Vec<i64> =
            (0..).zip(sizes).map(|(axis, &size)| if axes.contains(&axis) { 1 } else { size }).collect();
        return Tensor::splat(&kept, &number(bytes.i64(0).wrapping_mul(count).wrapping_mul(zero_point)));
    }
    let axes: Vec<usize> = axes.iter().map(|&axis| axis as usize).collect();
    let sums = bytes.tensor()?.cast(Element::I32)?.reduce(BinaryOp::Add, &axes, true)?;
    sums.binary(BinaryOp::Mul, &Tensor::scalar(&number(zero_point))?)
}

fn integers(numbers: Tensor, ir: &mut Ir) -> Option<Value> {
    let ty = Type::tensor(numbers.shape(), Type::i32());
    Some(tf::Const::make(ir, Dense::from_tensor(numbers, ty)?))
}

fn integer(number: i64, ir: &mut Ir) -> Value {
    tf::Const::make(ir, Dense::from_i64s(Type::tensor(&[], Type::i32()), [i64::from(number as i32)]))
}

/// The size along `axis` in `sizes`, as a scalar or else as a vector of one.
fn size_at(sizes: Value, axis: i64, is_scalar: bool, ir: &mut Ir) -> Value {
    let element = sizes.ty(ir).element();
    let [begin, end, step] = [axis, axis + 1, 1].map(|number| tf::Const::vector(ir, element, &[number]));
    let slice =
        tf::StridedSlice::new(sizes, begin, end, step).begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0);
    slice.shrink_axis_mask(is_scalar.into()).result(Type::tensor(if is_scalar { &[] } else { &[1] }, element)).value(ir)
}

fn sizes_of(value: Value, element: Type, ir: &mut Ir) -> Value {
    let rank = value.ty(ir).rank().map_or(DYNAMIC, |rank| rank as i64);
    tf::Shape::new(value).result(Type::tensor(&[rank], element)).value(ir)
}

/// Joins vectors whose lengths are known.
fn joined(parts: &[Value], ir: &mut Ir) -> Value {
    let length = parts.iter().filter_map(|part| part.ty(ir).dim(0)).sum();
    let axis = integer(0, ir);
    tf::Concat::new(axis, parts).result(parts[0].ty(ir).with_shape(&[length])).value(ir)
}
