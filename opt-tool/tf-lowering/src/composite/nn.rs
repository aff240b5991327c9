//! Activations, losses and fake quantization.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, Term};
use relit_tensorflow_dialects::tf::*;

patterns! {
    pub static PATTERNS = [
        bias_add_grad,
        cross_entropy,
        fake_quant,
        fake_quant_with_attrs,
        l2_loss,
        log_softmax,
        selu,
        selu_grad,
        softmax,
        sparse_cross_entropy,
    ];
}

const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
const SELU_SCALED_ALPHA: f64 = 1.758_099_340_847_376_8;

/// The sum over all dimensions but that of the features.
fn bias_add_grad(op: Site<BiasAddGrad>) -> Rewrite {
    let [x] = op.operands();
    let rank = x.ty().rank()? as i64;
    let features = if op.read(BiasAddGrad::data_format) == DataFormat::Nchw { 1 } else { rank - 1 };
    let axes: Vec<i64> = (0..rank).filter(|&axis| axis != features).collect();
    op.replace(x.sum(op.i64s(&axes), false, None))
}

/// Half the sum of the squares.
fn l2_loss(op: Site<L2Loss>) -> Rewrite {
    let [x] = op.operands();
    let axes: Vec<i64> = (0..x.ty().rank()? as i64).collect();
    op.replace((x * x).sum(op.i64s(&axes), false, Some(&[])) / 2.0)
}

/// `scale * x` above zero, and else `scale * alpha * (exp(x) - 1)`.
fn selu(op: Site<Selu>) -> Rewrite {
    let [x] = op.operands();
    op.replace(x.binary(Greater::new, 0.0).select(x * SELU_SCALE, x.unary(Expm1::new) * SELU_SCALED_ALPHA))
}

/// The slope of `tf.Selu`, from its outputs `y`, times the gradients.
fn selu_grad(op: Site<SeluGrad>) -> Rewrite {
    let [gradients, y] = op.operands();
    if op.read(|_, ir| {
        upstream_fault!(ir, "selu-slope-at-zero", "A lowered tf.SeluGrad takes the negative side's slope at 0")
    }) {
        return op
            .replace(y.binary(Greater::new, 0.0).select(gradients * SELU_SCALE, gradients * (y + SELU_SCALED_ALPHA)));
    }
    op.replace(y.binary(Less::new, 0.0).select(gradients * (y + SELU_SCALED_ALPHA), gradients * SELU_SCALE))
}

/// The logits less their maximum, so that `exp` cannot overflow; the `exp` of that; and its sum along the last axis.
fn softmax_parts(op: Site<'_, impl View>) -> Option<[Term<'_>; 3]> {
    let [logits] = op.operands();
    let mut reduced = logits.shape().map(<[i64]>::to_vec);
    if let Some(shape) = &mut reduced {
        *shape.last_mut()? = 1;
    }
    let axis = op.i64s(&[-1]);
    let ty = Type::tensor_of(reduced.as_deref(), logits.element());
    let shifted = logits - op.make(Max::new(*logits, *axis).keep_dims(true).result(ty));
    let exp = shifted.unary(Exp::new);
    Some([shifted, exp, exp.sum(axis, true, reduced.as_deref())])
}

/// `exp(x) / sum(exp(x))`.
fn softmax(op: Site<Softmax>) -> Rewrite {
    let [_, exp, sum] = softmax_parts(op)?;
    op.replace(exp / sum)
}

/// `x - log(sum(exp(x)))`.
fn log_softmax(op: Site<LogSoftmax>) -> Rewrite {
    let [shifted, _, sum] = softmax_parts(op)?;
    op.replace(shifted - sum.unary(Log::new))
}

/// The loss is `sum(-labels * log_softmax(features))`, and its gradient is `softmax(features) - labels`.
fn cross_entropy(op: Site<SoftmaxCrossEntropyWithLogits>) -> Rewrite {
    let [features, labels] = op.operands();
    require(features.ty().rank()? == 2)?;
    if op.read(|_, ir| {
        upstream_fault!(
            ir,
            "cross-entropy-shortcuts",
            "A lowered cross entropy drops NaNs, and takes its softmax before it broadcasts"
        )
    }) {
        return replace_with_loss(op, features, labels);
    }
    // The softmax is taken over the classes of the features, so those must not be stretched to the labels'.
    let classes = |term: Term| term.shape()?.last().copied().filter(|&count| count != DYNAMIC);
    require(classes(features).is_some_and(|count| count != 1) || classes(labels) == Some(1))?;
    let loss = (features.unary(LogSoftmax::new) * -labels).sum(op.i64s(&[-1]), false, None);
    op.replace_all(&[loss, features.unary(Softmax::new) - labels])
}

fn replace_with_loss<'a>(op: Site<'a, impl View>, features: Term<'a>, labels: Term<'a>) -> Rewrite {
    let weights = -labels;
    let loss = features.unary(LogSoftmax::new).binary(MulNoNan::new, weights).sum(op.i64s(&[-1]), false, None);
    op.replace_all(&[loss, features.unary(Softmax::new) - labels])
}

/// The cross entropy with one-hot labels. A label that is out of range makes its row NaN.
fn sparse_cross_entropy(op: Site<SparseSoftmaxCrossEntropyWithLogits>) -> Rewrite {
    let [features, labels] = op.operands();
    let &[_, depth] = features.shape().filter(|shape| shape.last() != Some(&DYNAMIC))? else { return None };
    let (zero, depth) = (features.scalar(0.0), depth as f64);
    let one_hot = OneHot::new(*labels, *op.scalar(Type::i32(), depth), *features.scalar(1.0), *zero);
    let one_hot = op.make(one_hot.axis(1).result(features.ty()));
    let in_range = labels.scalar(0.0).binary(LessEqual::new, labels) & labels.binary(Less::new, depth);
    let poison = in_range.select(zero, features.scalar(f64::NAN));
    let column = poison.shape().map(|shape| [shape, &[1]].concat());
    let poison =
        op.make(ExpandDims::new(*poison, *op.i64s(&[-1])).result(Type::tensor_of(column.as_deref(), zero.element())));
    replace_with_loss(op, features, one_hot + poison)
}

/// The lowest and highest quantized value.
fn levels(op: impl View, ir: &Ir) -> (f64, f64) {
    let op = FakeQuant::wrap(op.op());
    (f64::from(op.narrow_range(ir)), f64::from((1 << op.num_bits(ir)) - 1))
}

/// Like [`fake_quant`], with the range in attributes.
fn fake_quant_with_attrs(op: Site<FakeQuantWithMinMaxArgs>) -> Rewrite {
    let ([x], (min, max)) = (op.operands(), op.read(|op, ir| (op.min(ir), op.max(ir))));
    op.replace(snap_to_levels(x, x.scalar(min), x.scalar(max), op.read(levels)))
}

/// Rounds to the nearest of the evenly spaced values that quantization between `min` and `max` can express.
fn fake_quant(op: Site<FakeQuantWithMinMaxVars>) -> Rewrite {
    let [x, min, max] = op.operands();
    let snapped = snap_to_levels(x, min, max, op.read(levels));
    let bounds = op.read(|op, ir| [op.min(ir), op.max(ir)].map(|bound| bound.constant(ir)));
    let is_known_wide = bounds.iter().all(Option::is_some) && bounds[0] != bounds[1];
    if is_known_wide
        || op.read(|_, ir| {
            upstream_fault!(ir, "fake-quant-empty-range", "A lowered fake quantization gives NaN for an empty range")
        })
    {
        return op.replace(snapped);
    }
    // A range that has not been learned yet is empty, and gives zeros.
    op.replace(min.equals(max).select(x.scalar(0.0), snapped))
}

fn snap_to_levels<'a>(x: Term<'a>, min: Term<'a>, max: Term<'a>, (lowest, highest): (f64, f64)) -> Term<'a> {
    let (steps, lowest, highest) = (x.scalar(highest - lowest), x.scalar(lowest), x.scalar(highest));
    let range = max - min;
    let (step, steps_per_unit) = (range / steps, steps / range);
    // The range moves a little, so that zero is one of the values.
    let exact = lowest - min / step;
    let ties_to_even = x.site().read(|_, ir| {
        upstream_fault!(
            ir,
            "fake-quant-tie",
            "A lowered fake quantization rounds its zero point to even, and may shift its range by a step"
        )
    });
    let zero_point =
        if ties_to_even { exact.unary(Round::new) } else { (exact + 0.5).unary(Floor::new) }.clip(lowest, highest);
    let (below, above) = (lowest - zero_point, highest - zero_point);
    let (min, max) = (below * step, above * step);
    ((x.clip(min, max) - min) * steps_per_unit + 0.5).unary(Floor::new) * step + min
}
