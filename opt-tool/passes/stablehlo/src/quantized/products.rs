//! Quantized products and convolutions, on stored integers.
//!
//! With zero points `a` and `b`, `Σ (x - a)(y - b)` is `Σ xy - (b Σ x + a Σ y - n a b)`. The sums are in `i32`.

use relit_core_dialects::quant::Quantized;
use relit_hlo::chlo::{BroadcastAdd, BroadcastMultiply, BroadcastSubtract};
use relit_hlo::stablehlo::*;
use relit_hlo::types::other_axes;
use relit_ir::tensor::permutation::pick;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

use super::arithmetic::*;
use crate::expand::deprecated::dot_dimensions;
use relit_hlo::types::dims;

/// Floats times quantized weights. The barrier keeps the weights from being folded into floats.
pub fn hybrid(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (&[lhs, rhs], ty) = (op.operands(ir), op.result_type(ir)) else { return None };
    let (weights, element) = (Quantized::of(rhs.ty(ir))?, lhs.ty(ir).element());
    require(element.is_float() && ty.element().is_float())?;
    let (stored, real) = (OptimizationBarrier::new([converter.operands(op, ir)[1]]).value(ir), real_element(weights));
    let (scales, zero_points) = (Spread::scales(ir, real, weights), Spread::zero_points(ir, real, weights));
    let mut rhs = convert(ir, stored, real);
    if weights.zero_points().any(|point| point != 0) {
        rhs = zero_points.apply::<BroadcastSubtract>(ir, rhs);
    }
    let rhs = scales.apply::<BroadcastMultiply>(ir, rhs);
    let rhs = converted(ir, rhs, element);
    NewOp::new(op.def(ir)).operands([converter.operands(op, ir)[0], rhs]).attrs(op.attrs(ir)).replace(op, ir)
}

/// The quantization of a product that needs just one factor for all of its result.
struct Scales {
    /// Of the left operand, the right one and the result.
    zero_points: [i64; 3],
    factor: f64,
    result: Quantized,
}

impl Scales {
    /// Weights and result may be quantized along axes that `correspond`, without zero points.
    fn of(op: Op, ir: &Ir, correspond: impl Fn(i64, i64) -> bool) -> Option<Scales> {
        let types = [op.operand(ir, 0).ty(ir), op.operand(ir, 1).ty(ir), op.result_type(ir)];
        let [Some(lhs), Some(rhs), Some(result)] = types.map(Quantized::of) else { return None };
        let (scale, zero_point) = lhs.scale_and_zero_point()?;
        // Products of wider integers soon overflow the sums.
        require(lhs.width().max(rhs.width()) <= 8 && fits_i32(result))?;
        require(match (rhs.axis(), result.axis()) {
            (Some(from), Some(to)) => {
                correspond(from, to) && rhs.zero_points().chain(result.zero_points()).all(|it| it == 0)
            }
            (from, to) => from == to,
        })?;
        let mut factors = rhs.scales().zip(result.scales()).map(|(weight, result)| scale * weight / result);
        let factor = factors.next()?;
        require(factors.all(|other| is_about(other, factor)))?;
        Some(Scales {
            zero_points: [zero_point, rhs.zero_points().next()?, result.zero_points().next()?],
            factor,
            result,
        })
    }

    /// Replaces `op` with `(sums - excess) * factor + zero point`.
    fn finish(&self, op: Op, mut sums: Value, mut excess: Option<Value>, ir: &mut Ir) -> Rewrite {
        let (ty, zero_point) = (op.result_type(ir), self.zero_points[2] as f64);
        if !is_about(self.factor, 1.0) {
            let real = real_element(self.result);
            let factor = Spread::one(ir, real, self.factor);
            let scaled = |ir: &mut Ir, x: Value| {
                let x = convert(ir, x, real);
                factor.apply::<BroadcastMultiply>(ir, x)
            };
            if !upstream_fault!(ir, "truncated-product", "a quantized product and its offset are each rounded to zero")
            {
                let exact = excess.map_or(sums, |excess| Subtract::new(sums, excess).value(ir));
                let exact = scaled(ir, exact);
                let shifted = Spread::one(ir, real, zero_point).apply::<BroadcastAdd>(ir, exact);
                let stored = Range::of(ir, ty, real).nearest(ir, shifted);
                return ir.replace(op, [stored]);
            }
            for x in std::iter::once(&mut sums).chain(&mut excess) {
                let real = scaled(ir, *x);
                *x = convert(ir, real, Type::i32());
            }
        }
        let mut offset = Spread::one(ir, Type::i32(), zero_point);
        if let Some(excess) = excess {
            offset.value = BroadcastSubtract::new(offset.value, excess).result(excess.ty(ir)).value(ir);
        }
        let mut stored = offset.apply::<BroadcastAdd>(ir, sums);
        if self.result.width() < 32 || !self.result.storage().has_full_range() {
            stored = Range::of(ir, ty, Type::i32()).nearest(ir, stored);
        }
        ir.replace(op, [stored])
    }
}

/// Whether two factors are the same but for the rounding of scales to `f32`.
fn is_about(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() < 4.0 * f64::from(f32::EPSILON)
}

/// Sums over axes of the operands, spread to the shape of the product.
struct Offsets {
    product: Value,
    /// The sizes of the product, once they are needed at run time.
    shape: Option<Value>,
}

impl Offsets {
    /// `zero_point` times the sum of `x` over `summed`, with its other axes at `places` of the product.
    fn of(&mut self, ir: &mut Ir, x: Value, summed: &[i64], zero_point: i64, places: &[i64]) -> Option<Value> {
        require(zero_point != 0)?;
        let (x, zero) = (convert(ir, x, Type::i32()), Constant::scalar(ir, Type::i32(), 0.0));
        let body = crate::sum_region(Type::i32(), ir);
        let sum = Reduce::new([x], [zero]).dimensions(summed).regions([body]).value(ir);
        let offset = Spread::one(ir, Type::i32(), zero_point as f64).apply::<BroadcastMultiply>(ir, sum);
        let ty = self.product.ty(ir);
        if ty.has_static_shape() && offset.ty(ir).has_static_shape() {
            return Some(BroadcastInDim::new(offset).broadcast_dimensions(places).result(ty).value(ir));
        }
        let shape = *self.shape.get_or_insert_with(|| sizes(ir, self.product));
        Some(DynamicBroadcastInDim::new(offset, shape).broadcast_dimensions(places).result(ty).value(ir))
    }
}

fn sizes(ir: &mut Ir, x: Value) -> Value {
    let shape = dims(x.ty(ir));
    let size = |(axis, &size): (i64, &i64)| {
        if size != DYNAMIC {
            return Constant::i64s(ir, &[size]);
        }
        let size = GetDimensionSize::new(x).dimension(axis).value(ir);
        let size = convert(ir, size, Type::i64());
        Kit::reshape(ir, size, &[1])
    };
    let sizes: Vec<_> = (0..).zip(shape).map(size).collect();
    Concatenate::new(sizes).dimension(0).value(ir)
}

/// `factor` times the number of elements along these axes of `x`.
fn count_times(ir: &mut Ir, x: Value, axes: &[i64], factor: i64) -> Value {
    let shape = dims(x.ty(ir));
    let (dynamic, known): (Vec<i64>, Vec<i64>) = axes.iter().partition(|&&axis| shape[axis as usize] == DYNAMIC);
    let known = pick(shape, &known).into_iter().fold(factor, i64::wrapping_mul) as i32;
    let times_size =
        |ir: &mut Ir, count, axis| Multiply::new(count, GetDimensionSize::new(x).dimension(axis).value(ir)).value(ir);
    let one = (!dynamic.is_empty()).then(|| Constant::scalar(ir, Type::i32(), 1.0));
    let count = one.map(|one| dynamic.into_iter().fold(one, |count, axis| times_size(ir, count, axis)));
    let known = Constant::scalar(ir, Type::i32(), known.into());
    count.map_or(known, |count| Multiply::new(known, count).value(ir))
}

pub fn dot(op: Op, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let &[lhs, rhs] = &converter.operands(op, ir)[..] else { return None };
    let axes = op.cast::<DotGeneral>(ir).map_or_else(|| dot_dimensions(lhs.ty(ir)), |op| op.dot_dimension_numbers(ir));
    let [lhs_rank, rhs_rank] = [lhs, rhs].map(|x| dims(x.ty(ir)).len());
    let lhs_order = [&axes.lhs_batching_dimensions[..], &axes.lhs_free_dimensions(lhs_rank)].concat();
    let rhs_free = axes.rhs_free_dimensions(rhs_rank);
    let position = |list: &[i64], axis: i64| list.iter().position(|&other| other == axis).map(|at| at as i64);
    let rhs_place = |axis| {
        position(&axes.rhs_batching_dimensions, axis)
            .or_else(|| Some(lhs_order.len() as i64 + position(&rhs_free, axis)?))
    };
    let scales = Scales::of(op, ir, |from, to| rhs_place(from) == Some(to))?;
    let (lhs_summed, rhs_summed) = (&axes.lhs_contracting_dimensions, &axes.rhs_contracting_dimensions);
    let lhs_places: Vec<_> =
        other_axes(lhs_rank, &[lhs_summed]).into_iter().filter_map(|it| position(&lhs_order, it)).collect();
    let rhs_places: Vec<_> = other_axes(rhs_rank, &[rhs_summed]).into_iter().filter_map(rhs_place).collect();

    let product = DotGeneral::new(lhs, rhs).inherit(op, ir).dot_dimension_numbers(&axes);
    let product = product.result(op.result_type(ir).with_element(Type::i32())).value(ir);
    let ([a, b, _], mut offsets) = (scales.zero_points, Offsets { product, shape: None });
    let excess =
        match (offsets.of(ir, lhs, lhs_summed, b, &lhs_places), offsets.of(ir, rhs, rhs_summed, a, &rhs_places)) {
            (Some(of_lhs), Some(of_rhs)) => {
                let both = Add::new(of_lhs, of_rhs).value(ir);
                Some(
                    Spread { value: count_times(ir, rhs, rhs_summed, a * b), axis: None }
                        .apply::<BroadcastSubtract>(ir, both),
                )
            }
            (of_lhs, of_rhs) => of_lhs.or(of_rhs),
        };
    scales.finish(op, product, excess, ir)
}

/// Whether the axes are in an order that targets have integer convolutions for: channels last, or NCHW with OIHW.
fn has_usual_layout(axes: &relit_hlo::ConvDimensions) -> bool {
    let count = axes.input_spatial_dimensions.len() as i64;
    let features = [axes.input_feature_dimension, axes.kernel_output_feature_dimension, axes.output_feature_dimension];
    features == [count + 1; 3] || count == 2 && features == [1, 0, 1]
}

/// The weights have no zero point, and the input is padded with its own, so every window has the same excess.
pub fn convolution(op: Convolution, ir: &mut Ir, converter: &Converter) -> Rewrite {
    let (&[mut lhs, rhs], axes) = (&converter.operands(op, ir)[..], op.dimension_numbers(ir)) else { return None };
    let features = [axes.kernel_output_feature_dimension, axes.output_feature_dimension];
    let scales = Scales::of(*op, ir, |from, to| [from, to] == features)?;
    let ([zero_point, weight_zero_point, _], rank) = (scales.zero_points, dims(lhs.ty(ir)).len());
    require(weight_zero_point == 0 && has_usual_layout(&axes) && lhs.ty(ir).element() == rhs.ty(ir).element())?;
    require(op.lhs_dilation(ir).iter().flatten().all(|&step| step == 1))?;

    let padding = op.padding(ir).filter(|padding| padding.i64s().any(|edge| edge != 0));
    if let Some(padding) = padding {
        let (mut low, mut high) = (vec![0; rank], vec![0; rank]);
        for (at, &axis) in axes.input_spatial_dimensions.iter().enumerate() {
            (low[axis as usize], high[axis as usize]) = (padding.i64(2 * at), padding.i64(2 * at + 1));
        }
        let pad = Pad::new(lhs, Constant::scalar(ir, lhs.ty(ir).element(), zero_point as f64));
        lhs = pad.edge_padding_low(&low).edge_padding_high(&high).interior_padding(&vec![0; rank]).value(ir);
    }
    let none = padding.map(|padding| Dense::from_i64s(padding.ty(), padding.i64s().map(|_| 0)));
    let product = Convolution::new(lhs, rhs).inherit(op, ir).given(none, |new, none| new.padding(none));
    let product = product.result(op.result_type(ir).with_element(Type::i32())).value(ir);
    let summed = other_axes(rank, &[&features[..1]]);
    let excess = Offsets { product, shape: None }.of(ir, rhs, &summed, zero_point, &features[1..]);
    scales.finish(*op, product, excess, ir)
}
