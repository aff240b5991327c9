//! Writes batch normalization as arithmetic: for constants one product and one sum, which a convolution can take in.

use relit_core_dialects::func::Func;
use relit_hlo::broadcast::shape_of;
use relit_hlo::mhlo;
use relit_hlo::simplify::shapes::broadcast_along;
use relit_hlo::stablehlo::*;
use relit_hlo::twins::{self, Twin};
use relit_ir::{Float, Severity};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static IN_MHLO: Pass = pass!("unfuse-mhlo-batch-norm-pass", "Write mhlo's batch norms as arithmetic", in_mhlo);
pub static IN_STABLEHLO: Pass =
    pass!("stablehlo-unfuse-batch-norm", "Write stablehlo's batch norms as arithmetic", in_stablehlo);
pub static AS_DEFINED: Pass = pass!(
    "tf-stablehlo-unfuse-mhlo-batch-norm",
    "Write mhlo's batch norms for inference as they are defined",
    as_defined
);

/// The flags of IEEE 754, by the numbers that the warning gives them.
const OVERFLOW: u8 = 4;
const UNDERFLOW: u8 = 8;
const INEXACT: u8 = 16;

patterns! {
    static MHLO = [inference [mhlo::BatchNormInference], training [mhlo::BatchNormTraining]];
}

patterns! {
    static STABLEHLO = [inference [BatchNormInference], training [BatchNormTraining]];
}

patterns! {
    static DEFINITION = [defined_inference [mhlo::BatchNormInference]];
}

fn as_defined(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    unfuse(&DEFINITION, function, ir)
}

fn in_mhlo(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    unfuse(&MHLO, function, ir)
}

fn in_stablehlo(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    unfuse(&STABLEHLO, function, ir)
}

fn unfuse(patterns: &'static relit_rewrite::PatternSet, function: Func, ir: &mut Ir) -> Verdict {
    patterns.apply_greedily(ir, function)?;
    for op in function.walk::<Op>(ir) {
        if patterns.may_match(op.def(ir))
            && let Some(Err(status)) = epsilon(op, ir)
        {
            let message = format!("Could not convert batch_norm epsilon to target fp type: opStatus = {status}");
            ir.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
        }
    }
    Ok(())
}

/// The epsilon in the op's own floats, or the flags that say why they cannot hold it. `None` if it is not on floats.
fn epsilon(op: Op, ir: &Ir) -> Option<Result<Float, u8>> {
    let (element, given) = match twins::cast::<BatchNormTraining>(op, ir) {
        Some(op) => (op.operand(ir).ty(ir).element(), op.epsilon(ir)),
        None => {
            twins::cast::<BatchNormInference>(op, ir).map(|op| (op.operand(ir).ty(ir).element(), op.epsilon(ir)))?
        }
    };
    require(op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).element() == element))?;
    let near = Float::from_f64(element.as_float()?, given);
    Some(if near.is_normal() || near.to_f64() == given {
        Ok(near)
    } else {
        Err(INEXACT | if near.is_finite() { UNDERFLOW } else { OVERFLOW })
    })
}

/// Broadcasts to the shape of `like`, in the dialect of `op`.
struct Spreader {
    like: Value,
    op: Op,
    shape: Option<Value>,
}

impl Spreader {
    fn new(like: Value, op: Op) -> Spreader {
        Spreader { like, op, shape: None }
    }

    fn spread(&mut self, value: Value, axes: &[i64], ir: &mut Ir) -> Value {
        match self.like.ty(ir).has_static_shape() && value.ty(ir).has_static_shape() {
            true => broadcast_along(value, axes).result(self.like.ty(ir)).beside(self.op, ir).value(ir),
            false => self.spread_dynamically(value, axes, ir),
        }
    }

    fn spread_dynamically(&mut self, value: Value, axes: &[i64], ir: &mut Ir) -> Value {
        let shape = *self.shape.get_or_insert_with(|| shape_of(ir, self.like));
        let broadcast = DynamicBroadcastInDim::new(value, shape).broadcast_dimensions(axes);
        broadcast.result(self.like.ty(ir)).beside(self.op, ir).value(ir)
    }
}

struct Normalization {
    input: Value,
    scale: Value,
    offset: Value,
    axis: i64,
    epsilon: Float,
}

impl Normalization {
    /// `(x - mean) * factor + offset`, where `factor` is `scale / sqrt(variance + epsilon)`. Where it is safe, the mean
    /// moves into the offset: `x * factor + (offset - factor * mean)`.
    fn apply(&self, mean: Value, variance: Value, op: Op, ir: &mut Ir) -> Value {
        let moves_mean = self.has_finite_terms(mean, variance, ir)
            || upstream_fault!(ir, "batch-norm-moves-mean", "with an infinite factor, an infinite result becomes NaN");
        let padded = padded(variance, self.epsilon, op, ir);
        let inverse = Rsqrt::new(padded).beside(op, ir).value(ir);
        let factor = Multiply::new(inverse, self.scale).beside(op, ir).value(ir);

        let (mut to_input, along) = (Spreader::new(self.input, op), [self.axis]);
        let (input, shift) = if moves_mean {
            let center = Multiply::new(factor, mean).beside(op, ir).value(ir);
            (self.input, Subtract::new(self.offset, center).beside(op, ir).value(ir))
        } else {
            (Subtract::new(self.input, to_input.spread(mean, &along, ir)).beside(op, ir).value(ir), self.offset)
        };
        let scaled = Multiply::new(input, to_input.spread(factor, &along, ir)).beside(op, ir).value(ir);
        let sum = Add::new(scaled, to_input.spread(shift, &along, ir));
        sum.result(op.results(ir)[0].ty(ir)).beside(op, ir).value(ir)
    }

    /// Whether the factor, and its product with the mean, are constants that the op's floats can hold.
    fn has_finite_terms(&self, mean: Value, variance: Value, ir: &Ir) -> bool {
        let [Some(scale), Some(mean), Some(variance)] = [self.scale, mean, variance].map(|value| value.dense(ir))
        else {
            return false;
        };
        let factors = scale.f64s().zip(variance.f64s()).map(|(scale, it)| scale / (it + self.epsilon.to_f64()).sqrt());
        let fits = |number: f64| Float::from_f64(self.epsilon.format(), number).is_finite();
        factors.zip(mean.f64s()).all(|(factor, mean)| fits(factor) && fits(factor * mean))
    }
}

fn inference(op: Op, ir: &mut Ir) -> Rewrite {
    let (norm, epsilon) = (BatchNormInference::wrap(op), epsilon(op, ir)?.ok()?);
    let (input, scale, offset, axis) = (norm.operand(ir), norm.scale(ir), norm.offset(ir), norm.feature_index(ir));
    let result = Normalization { input, scale, offset, axis, epsilon }.apply(norm.mean(ir), norm.variance(ir), op, ir);
    ir.replace(op, [result])
}

/// `(x - mean) * scale / sqrt(variance + epsilon) + offset`.
fn defined_inference(op: Op, ir: &mut Ir) -> Rewrite {
    let (norm, epsilon) = (BatchNormInference::wrap(op), epsilon(op, ir)?.ok()?);
    let (input, variance, along) = (norm.operand(ir), norm.variance(ir), [norm.feature_index(ir)]);
    let padded = padded(variance, epsilon, op, ir);
    let deviation = Sqrt::new(padded).beside(op, ir).value(ir);
    let mut to_input = Spreader::new(input, op);
    let [scale, offset, mean, deviation] =
        [norm.scale(ir), norm.offset(ir), norm.mean(ir), deviation].map(|value| to_input.spread(value, &along, ir));
    let centered = Subtract::new(input, mean).beside(op, ir).value(ir);
    let scaled = Multiply::new(centered, scale).beside(op, ir).value(ir);
    let normal = Divide::new(scaled, deviation).beside(op, ir).value(ir);
    Add::new(normal, offset).beside(op, ir).replace(op, ir)
}

/// `variance + epsilon`, in the dialect of `op`.
fn padded(variance: Value, epsilon: Float, op: Op, ir: &mut Ir) -> Value {
    let epsilon = Dense::from_floats(Type::tensor(&[], variance.ty(ir).element()), [epsilon]);
    let epsilon = Constant::of(epsilon).beside(op, ir).value(ir);
    let epsilon = Spreader::new(variance, op).spread(epsilon, &[], ir);
    Add::new(variance, epsilon).beside(op, ir).value(ir)
}

/// The statistics are TensorFlow's ops, for which TensorFlow Lite has one operator each.
fn training(op: Op, ir: &mut Ir) -> Rewrite {
    let (norm, epsilon) = (BatchNormTraining::wrap(op), epsilon(op, ir)?.ok()?);
    let (input, scale, offset, axis) = (norm.operand(ir), norm.scale(ir), norm.offset(ir), norm.feature_index(ir));
    let element = input.ty(ir).element();
    require(element.bit_width()? >= 16)?;
    let others: Vec<i64> = (0..input.ty(ir).rank()? as i64).filter(|&other| other != axis).collect();

    let others = tf::Const::indices(ir, &others);
    let average =
        |value, like: Value, ir: &mut Ir| tf::Mean::new(value, others).keep_dims(false).result(like.ty(ir)).value(ir);
    let mean = average(input, norm.batch_mean(ir), ir);
    let centers = Spreader::new(input, op).spread_dynamically(mean, &[axis], ir);
    let squares = tf::SquaredDifference::new(input, centers).result(input.ty(ir)).value(ir);
    let variance = average(squares, norm.batch_var(ir), ir);
    let result = Normalization { input, scale, offset, axis, epsilon }.apply(mean, variance, op, ir);
    ir.replace(op, [result, mean, variance])
}
