//! Quantizing, dequantizing and adding, on stored integers. Scales and zero points are broadcast by ops of `chlo`.

use relit_core_dialects::quant::Quantized;
use relit_hlo::chlo::{BroadcastAdd, BroadcastDivide, BroadcastMultiply, BroadcastSubtract};
use relit_hlo::stablehlo::{Add, Clamp, Constant, Convert, RoundNearestEven, UniformDequantize, UniformQuantize};
use relit_ir::Sign;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

/// `ty` with the integers that store its elements, if those are quantized.
pub fn stored_type(ty: Type) -> Type {
    let Some(quantized) = Quantized::of(ty).filter(|quantized| quantized.is_uniform()) else { return ty };
    ty.with_element(Type::integer(
        quantized.width(),
        if quantized.is_signed() { Sign::Signless } else { Sign::Unsigned },
    ))
}

/// A number for a whole tensor, or one for each index along an axis.
#[derive(Clone, Copy)]
pub struct Spread {
    pub value: Value,
    pub axis: Option<i64>,
}

impl Spread {
    pub fn new(ir: &mut Ir, element: Type, numbers: impl Iterator<Item = f64>, axis: Option<i64>) -> Spread {
        let numbers: Vec<_> = numbers.collect();
        let shape = Vec::from_iter(axis.map(|_| numbers.len() as i64));
        let dense = match element.is_float() {
            true => Dense::from_f64s(Type::tensor(&shape, element), numbers),
            false => Dense::from_i64s(Type::tensor(&shape, element), numbers.iter().map(|&number| number as i64)),
        };
        Spread { value: Constant::of(dense).value(ir), axis }
    }

    pub fn one(ir: &mut Ir, element: Type, number: f64) -> Spread {
        Spread::new(ir, element, std::iter::once(number), None)
    }

    pub fn scales(ir: &mut Ir, element: Type, of: Quantized) -> Spread {
        Spread::new(ir, element, of.scales(), of.axis())
    }

    pub fn zero_points(ir: &mut Ir, element: Type, of: Quantized) -> Spread {
        Spread::new(ir, element, of.zero_points().map(|point| point as f64), of.axis())
    }

    /// `x` combined with these numbers by the broadcasting op `K`.
    pub fn apply<K: OpKind>(self, ir: &mut Ir, x: Value) -> Value {
        let op = NewOp::new(K::DEF).operands([x, self.value]).result(x.ty(ir)).insert(ir);
        if let Some(axis) = self.axis {
            BroadcastAdd::wrap(op).set_broadcast_dimensions(ir, &[axis]);
        }
        op.result(ir)
    }
}

pub fn convert(ir: &mut Ir, x: Value, element: Type) -> Value {
    Convert::new(x).result(x.ty(ir).with_element(element)).value(ir)
}

/// Converts unless `x` has these elements already.
pub fn converted(ir: &mut Ir, x: Value, element: Type) -> Value {
    if x.ty(ir).element() == element { x } else { convert(ir, x, element) }
}

/// The floats to compute in. Narrower ones than `f32` cannot hold the stored integers.
pub fn real_element(quantized: Quantized) -> Type {
    quantized.expressed().filter(|&expressed| expressed == Type::f64()).unwrap_or(Type::f32())
}

/// Whether `i32` holds all that a type stores.
pub fn fits_i32(quantized: Quantized) -> bool {
    quantized.storage().max <= i32::MAX.into()
}

/// The least and the greatest integer that a quantized tensor stores, as constants.
pub struct Range {
    limits: [Value; 2],
    stored: Type,
}

impl Range {
    /// That of the tensor type `ty`, in numbers of the type `element`.
    pub fn of(ir: &mut Ir, ty: Type, element: Type) -> Range {
        let storage = Quantized::of(ty).expect("the type is quantized").storage();
        let limits = [storage.min, storage.max].map(|limit| Spread::one(ir, element, limit as f64).value);
        Range { limits, stored: stored_type(ty) }
    }

    /// The stored integers that are nearest to `x`.
    pub fn nearest(self, ir: &mut Ir, x: Value) -> Value {
        let clamped = Clamp::new(self.limits[0], x, self.limits[1]).result(x.ty(ir)).value(ir);
        let whole = if x.ty(ir).element().is_float() { round(ir, clamped) } else { clamped };
        Convert::new(whole).result(self.stored).value(ir)
    }
}

fn round(ir: &mut Ir, x: Value) -> Value {
    RoundNearestEven::new(x).result(x.ty(ir)).value(ir)
}

/// Stored integers on the scale of `to`, as floats: `x * s + (z' - z * s)`, where `s` is the ratio of the scales.
fn rescale(ir: &mut Ir, x: Value, from: Quantized, to: Quantized) -> Value {
    let (element, axis, count) =
        (real_element(to), from.axis().or(to.axis()), from.scales().len().max(to.scales().len()));
    let pairs = |it: Quantized| it.scales().zip(it.zero_points()).cycle().take(count);
    let (ratios, offsets): (Vec<_>, Vec<_>) = pairs(from)
        .zip(pairs(to))
        .map(|((from, from_zero), (to, to_zero))| (from / to, to_zero as f64 - from_zero as f64 * from / to))
        .unzip();
    let x = convert(ir, x, element);
    let x = Spread::new(ir, element, ratios.into_iter(), axis).apply::<BroadcastMultiply>(ir, x);
    if offsets.iter().all(|&offset| offset == 0.0) {
        return x;
    }
    Spread::new(ir, element, offsets.into_iter(), axis).apply::<BroadcastAdd>(ir, x)
}

/// `x / scale + zero point`, or a change of scale.
pub fn quantize(op: UniformQuantize, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (x, ty, to) = (converter.operands(op, ir)[0], op.result_type(ir), Quantized::of(op.result_type(ir))?);
    let element = real_element(to);
    let (scaled, range) = match Quantized::of(op.operand(ir).ty(ir)) {
        Some(from) if from.axis().zip(to.axis()).is_some_and(|(from, to)| from != to) => {
            ir.report(op.plain_error(ir, "Cannot requantize while changing quantization_axis"));
            return None;
        }
        Some(from) => (rescale(ir, x, from, to), Range::of(ir, ty, element)),
        None => {
            let (scales, zero_points) = (Spread::scales(ir, element, to), Spread::zero_points(ir, element, to));
            let (range, x) = (Range::of(ir, ty, element), converted(ir, x, element));
            let x = scales.apply::<BroadcastDivide>(ir, x);
            (zero_points.apply::<BroadcastAdd>(ir, x), range)
        }
    };
    let stored = range.nearest(ir, scaled);
    ir.replace(op, [stored])
}

/// `(x - zero point) * scale`.
pub fn dequantize(op: UniformDequantize, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (x, from) = (converter.operands(op, ir)[0], Quantized::of(op.operand(ir).ty(ir))?);
    let is_narrow = from.width() < 32 || fits_i32(from) && from.zero_points().all(|point| point == 0);
    let wraps = || upstream_fault!(ir, "dequantize-in-i32", "a stored i32 less its zero point wraps around");
    let (integer, real) =
        (if is_narrow || fits_i32(from) && wraps() { Type::i32() } else { Type::i64() }, real_element(from));
    let (scales, zero_points) = (Spread::scales(ir, real, from), Spread::zero_points(ir, integer, from));
    let x = convert(ir, x, integer);
    let x = zero_points.apply::<BroadcastSubtract>(ir, x);
    let x = convert(ir, x, real);
    let x = scales.apply::<BroadcastMultiply>(ir, x);
    let x = converted(ir, x, op.result_type(ir).element());
    relit_hlo::simplify::replace_with_conversion(op, x, ir)
}

/// Both operands on the result's scale, in `i32`, less one of their two zero points.
pub fn add(op: Add, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (ty, mut operands) = (op.result_type(ir), converter.operands(op, ir));
    let [Some(lhs), Some(rhs), Some(to)] = [op.lhs(ir).ty(ir), op.rhs(ir).ty(ir), ty].map(Quantized::of) else {
        return None;
    };
    let (all, sum_type) = ([lhs, rhs, to], ty.with_element(Type::i32()));
    let is_alike = all.iter().all(|it| it.ty() == to.ty());
    require(all.iter().all(|&it| fits_i32(it)))?;
    require(all.iter().all(|it| it.is_per_tensor()) || is_alike && to.width() == 32)?;
    let saturates = to.width() < 32;
    require(
        saturates || upstream_fault!(ir, "quantized-sum-in-i32", "a quantized sum that is stored in i32 wraps around"),
    )?;

    let mut sum = if to.is_per_axis() {
        let sum = Add::new(operands[0], operands[1]).result(sum_type).value(ir);
        match to.zero_points().all(|point| point == 0) {
            true => sum,
            false => Spread::zero_points(ir, Type::i32(), to).apply::<BroadcastSubtract>(ir, sum),
        }
    } else {
        for (operand, from) in operands.iter_mut().zip([lhs, rhs]) {
            if from.scale_and_zero_point() != to.scale_and_zero_point() {
                let rescaled = rescale(ir, *operand, from, to);
                *operand = round(ir, rescaled);
            }
            *operand = convert(ir, *operand, Type::i32());
        }
        let zero_point = Spread::zero_points(ir, Type::i32(), to);
        let sum = BroadcastAdd::new(operands[0], operands[1]).result(sum_type).value(ir);
        zero_point.apply::<BroadcastSubtract>(ir, sum)
    };
    if saturates {
        sum = Range::of(ir, ty, Type::i32()).nearest(ir, sum);
    }
    ir.replace(op, [sum])
}
