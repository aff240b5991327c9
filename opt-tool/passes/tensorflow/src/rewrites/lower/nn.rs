//! Activations, losses and fake quantization.

use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::*;

use crate::formula::{Rule, Site, Term};

pub const RULES: &[(&OpDef, Rule)] = &[
    (BiasAddGrad::DEF, bias_add_grad),
    (FakeQuantWithMinMaxArgs::DEF, fake_quant_with_attrs),
    (FakeQuantWithMinMaxVars::DEF, fake_quant),
    (L2Loss::DEF, l2_loss),
    (LogSoftmax::DEF, log_softmax),
    (Selu::DEF, selu),
    (SeluGrad::DEF, selu_grad),
    (Softmax::DEF, softmax),
    (SoftmaxCrossEntropyWithLogits::DEF, cross_entropy),
    (SparseSoftmaxCrossEntropyWithLogits::DEF, sparse_cross_entropy),
];

const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
const SELU_SCALED_ALPHA: f64 = 1.758_099_340_847_376_8;

/// The sum over all dimensions but that of the features.
fn bias_add_grad(op: Site) -> Rewrite {
    let [x] = op.operands();
    let rank = x.ty().rank()? as i64;
    let features = if op.read("data_format") == Some("NCHW") { 1 } else { rank - 1 };
    let axes: Vec<i64> = (0..rank).filter(|&axis| axis != features).collect();
    op.replace(x.reduce::<Sum>(op.i64s(&axes), false, None))
}

/// Half the sum of the squares.
fn l2_loss(op: Site) -> Rewrite {
    let [x] = op.operands();
    let axes: Vec<i64> = (0..x.ty().rank()? as i64).collect();
    op.replace((x * x).reduce::<Sum>(op.i64s(&axes), false, Some(&[])) / 2.0)
}

/// `scale * x` above zero, and else `scale * alpha * (exp(x) - 1)`.
fn selu(op: Site) -> Rewrite {
    let [x] = op.operands();
    op.replace(x.binary::<Greater>(0.0).select(x * SELU_SCALE, x.unary::<Expm1>() * SELU_SCALED_ALPHA))
}

/// The slope of `tf.Selu`, from its outputs `y`, times the gradients.
fn selu_grad(op: Site) -> Rewrite {
    let [gradients, y] = op.operands();
    op.replace(y.binary::<Greater>(0.0).select(gradients * SELU_SCALE, gradients * (y + SELU_SCALED_ALPHA)))
}

/// The logits less their maximum, so that `exp` cannot overflow; the `exp` of that; and its sum along the last axis.
fn softmax_parts(op: Site<'_>) -> Option<[Term<'_>; 3]> {
    let [logits] = op.operands();
    let mut reduced = logits.shape().map(<[i64]>::to_vec);
    if let Some(shape) = &mut reduced {
        *shape.last_mut()? = 1;
    }
    let axis = op.i64s(&[-1]);
    let shifted = logits - logits.reduce::<Max>(axis, true, reduced.as_deref());
    let exp = shifted.unary::<Exp>();
    Some([shifted, exp, exp.reduce::<Sum>(axis, true, reduced.as_deref())])
}

/// `exp(x) / sum(exp(x))`.
fn softmax(op: Site) -> Rewrite {
    let [_, exp, sum] = softmax_parts(op)?;
    op.replace(exp / sum)
}

/// `x - log(sum(exp(x)))`.
fn log_softmax(op: Site) -> Rewrite {
    let [shifted, _, sum] = softmax_parts(op)?;
    op.replace(shifted - sum.unary::<Log>())
}

/// The loss is `sum(-labels * log_softmax(features))`, and its gradient is `softmax(features) - labels`.
fn cross_entropy(op: Site) -> Rewrite {
    let [features, labels] = op.operands();
    require(features.ty().rank()? == 2)?;
    replace_with_loss(op, features, labels)
}

fn replace_with_loss<'a>(op: Site<'a>, features: Term<'a>, labels: Term<'a>) -> Rewrite {
    let weights = -labels;
    let loss = features.unary::<LogSoftmax>().binary::<MulNoNan>(weights).reduce::<Sum>(op.i64s(&[-1]), false, None);
    op.replace_all(&[loss, features.unary::<Softmax>() - labels])
}

/// The cross entropy with one-hot labels. A label that is out of range makes its row NaN.
fn sparse_cross_entropy(op: Site) -> Rewrite {
    let [features, labels] = op.operands();
    let &[_, depth] = features.shape().filter(|shape| shape.last() != Some(&DYNAMIC))? else { return None };
    let (zero, depth) = (features.scalar(0.0), depth as f64);
    let operands = [labels, op.scalar(Type::i32(), depth), features.scalar(1.0), zero];
    let one_hot = op.make(OneHot::build().attr("axis", Attr::i64(1)).result(features.ty()), &operands);
    let in_range = labels.scalar(0.0).binary::<LessEqual>(labels) & labels.binary::<Less>(depth);
    let poison = in_range.select(zero, features.scalar(f64::NAN));
    let column = poison.shape().map(|shape| [shape, &[1]].concat());
    let poison = op.typed::<ExpandDims>(&[poison, op.i64s(&[-1])], Type::tensor_of(column.as_deref(), zero.element()));
    replace_with_loss(op, features, one_hot + poison)
}

/// The lowest and highest quantized value.
fn levels(op: Site) -> Option<(f64, f64)> {
    let bits = op.read::<i64>("num_bits").filter(|bits| (2..=16).contains(bits))?;
    Some((f64::from(op.is_set("narrow_range")), f64::from((1 << bits) - 1)))
}

/// Like [`fake_quant`], with the range in attributes.
fn fake_quant_with_attrs(op: Site) -> Rewrite {
    let ([x], levels, min, max) = (op.operands(), levels(op)?, op.read("min")?, op.read("max")?);
    op.replace(snap_to_levels(op, x, x.scalar(min), x.scalar(max), levels))
}

/// Rounds to the nearest of the evenly spaced values that quantization between `min` and `max` can express.
fn fake_quant(op: Site) -> Rewrite {
    let [x, min, max] = op.operands();
    let snapped = snap_to_levels(op, x, min, max, levels(op)?);
    let bounds = op.inspect(|op, ir| [1, 2].map(|at| op.operand(ir, at).constant(ir)));
    let is_known_wide = bounds.iter().all(Option::is_some) && bounds[0] != bounds[1];
    if is_known_wide
        || op.inspect(|_, ir| {
            upstream_fault!(ir, "fake-quant-empty-range", "A lowered fake quantization gives NaN for an empty range")
        })
    {
        return op.replace(snapped);
    }
    // A range that has not been learned yet is empty, and gives zeros.
    op.replace(min.equals(max).select(x.scalar(0.0), snapped))
}

fn snap_to_levels<'a>(op: Site, x: Term<'a>, min: Term<'a>, max: Term<'a>, (lowest, highest): (f64, f64)) -> Term<'a> {
    let (steps, lowest, highest) = (x.scalar(highest - lowest), x.scalar(lowest), x.scalar(highest));
    let range = max - min;
    let (step, steps_per_unit) = (range / steps, steps / range);
    // The range moves a little, so that zero is one of the values.
    let exact = lowest - min / step;
    let ties_to_even = op.inspect(|_, ir| {
        upstream_fault!(
            ir,
            "fake-quant-tie",
            "A lowered fake quantization rounds its zero point to even, and may shift its range by a step"
        )
    });
    let zero_point =
        if ties_to_even { exact.unary::<Round>() } else { (exact + 0.5).unary::<Floor>() }.clip(lowest, highest);
    let (below, above) = (lowest - zero_point, highest - zero_point);
    let (min, max) = (below * step, above * step);
    ((x.clip(min, max) - min) * steps_per_unit + 0.5).unary::<Floor>() * step + min
}
