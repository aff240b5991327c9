//! Batch normalization and its gradient. Both compute in the elements of the scale.

use relit_core_dialects::tensor;
use relit_hlo::chlo::{BroadcastAdd, BroadcastMultiply};
use relit_hlo::types::other_axes;
use relit_ir::tensor::shape::product;
use relit_tensorflow_dialects::tf::{
    FusedBatchNorm, FusedBatchNormGrad, FusedBatchNormGradV2, FusedBatchNormGradV3, FusedBatchNormV2, FusedBatchNormV3,
};

use super::activations::channel_axis;
use super::kit::*;

patterns! {
    pub static PATTERNS = [
        normalize [FusedBatchNorm, FusedBatchNormV2, FusedBatchNormV3],
        gradient [FusedBatchNormGrad, FusedBatchNormGradV2, FusedBatchNormGradV3],
    ];
}

/// The attributes that all versions of the ops have.
struct Settings {
    axis: usize,
    epsilon: f64,
    is_training: bool,
}

impl Settings {
    fn of(op: Site, x: Term) -> Option<Settings> {
        let attr = |name| op.read(|op, ir| op.attr_or_default(ir, name));
        let (epsilon, is_training) = (attr("epsilon")?.as_f64()?, attr("is_training")?.read()?);
        Some(Settings { axis: channel_axis(op, x)?, epsilon, is_training })
    }
}

/// Finishes with zeros for the further results, which are reserved space. A gradient makes them only if they are used.
fn finish_with_reserves<'a>(op: Site<'a>, mut results: Vec<Term<'a>>, is_gradient: bool) -> Rewrite {
    let reserves = op.read(|op, ir| op.results(ir)[results.len()..].to_vec());
    let is_skipped = is_gradient && op.read(|_, ir| reserves.iter().all(|reserve| reserve.is_unused(ir)));
    let mut made: Option<Term> = None;
    for reserve in reserves.into_iter().map(|reserve| op.term(reserve)) {
        let known = reserve.shape().unwrap_or(&[0]).iter().map(|&size| if size == DYNAMIC { 0 } else { size });
        let zeros = number(reserve.element(), 0.0).with_type(reserve.like(&known.collect::<Vec<_>>()));
        let earlier = if is_skipped { Some(results[0]) } else { made.filter(|made| made.ty() == zeros.ty()) };
        let zeros = *made.insert(earlier.unwrap_or_else(|| op.constant(zeros)));
        let is_cast = !is_skipped && zeros.ty() != reserve.ty();
        results.push(if is_cast { op.make(tensor::Cast::new(*zeros).result(reserve.ty())) } else { zeros });
    }
    finish(op, &results)
}

fn normalize(op: Site) -> Rewrite {
    let [x, scale, offset, mean, variance] = op.operands();
    let Settings { axis, epsilon, is_training } = Settings::of(op, x)?;
    if !is_training {
        let wide = x.cast(scale.element());
        let y = hlo::BatchNormInference::new(*wide, *scale, *offset, *mean, *variance);
        let y = op.make(y.epsilon(epsilon).feature_index(axis as i64).result(wide.ty())).cast(x.element());
        return finish_with_reserves(op, vec![y, mean, variance, mean, variance], false);
    }

    let count = product(x.static_dims()?).checked_div(*scale.static_dims()?.first()?)? as f64;
    let weight = op.read(|op, ir| op.attr_or_default(ir, "exponential_avg_factor"))?.as_f64()? as f32;
    let wide = x.cast(scale.element());
    let training = hlo::BatchNormTraining::new(*wide, *scale, *offset).epsilon(epsilon).feature_index(axis as i64);
    let batch = op.make_all(training.results([wide.ty(), scale.ty(), scale.ty()]));
    // The running variance is that of the population, which the batch's underestimates.
    let unbiased = batch[2].with_scalar::<BroadcastMultiply>(scale.scalar(count / (count - 1.0).max(1.0)));
    let y = batch[0].cast(x.element());
    let mut running = [batch[1], unbiased];
    if weight != 1.0 {
        let (kept, taken) = (scale.scalar((1.0 - weight).into()), scale.scalar(weight.into()));
        for (new, old) in running.iter_mut().zip([mean, variance]) {
            *new = kept.with::<BroadcastMultiply>(old).with::<BroadcastAdd>(taken.with::<BroadcastMultiply>(*new));
        }
    }
    finish_with_reserves(op, vec![y, running[0], running[1], batch[1], batch[2]], false)
}

fn gradient(op: Site) -> Rewrite {
    let [dy, x, scale, mean, variance] = op.operands();
    let Settings { axis, epsilon, is_training } = Settings::of(op, x)?;
    let (element, dy, x) = (x.element(), dy.cast(scale.element()), x.cast(scale.element()));
    let mut results = if is_training {
        let gradient = hlo::BatchNormGrad::new(*x, *scale, *mean, *variance, *dy).epsilon(epsilon);
        op.make_all(gradient.feature_index(axis as i64).results([x.ty(), scale.ty(), scale.ty()]))
    } else {
        let others = other_axes(x.rank(), &[&[axis as i64]]);
        let sum = |x: Term| op.make(tf::Sum::new(*x, *op.i64s(&others)).result(x.like(&x.dims()[axis..=axis])));
        let inverse_deviation = variance.with::<BroadcastAdd>(scale.scalar(epsilon)).unary(hlo::Rsqrt::new);
        let correlation = sum(dy * (x - mean.along(x, axis)));
        vec![dy * (scale * inverse_deviation).along(x, axis), inverse_deviation * correlation, sum(dy)]
    };
    results[0] = results[0].cast(element);
    finish_with_reserves(op, results, true)
}
