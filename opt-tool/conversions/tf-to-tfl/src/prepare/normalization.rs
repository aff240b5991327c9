//! Batch normalization as a product and a sum, which the layer before it can take in.

use relit_ir::absorbs_broadcast;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{
    self, Add, BatchNormWithGlobalNormalization, DataFormat, FusedBatchNormV3, Mean, Mul, Rsqrt, SquaredDifference, Sub,
};

patterns! {
    pub static PATTERNS = [batch_norm, global_batch_norm];
}

struct Normalization {
    x: Value,
    scale: Option<Value>,
    offset: Value,
    mean: Value,
    variance: Value,
    epsilon: f64,
}

impl Normalization {
    /// `x * factor + (offset - mean * factor)`, where `scaled` gives the factor from the scale and `1 / deviation`.
    fn build(&self, ty: Type, scaled: fn(Value, Value) -> tf::New<Mul>, ir: &mut Ir) -> Value {
        let epsilon = tf::Const::scalar(ir, ty.element(), self.epsilon);
        let variance = Add::new(self.variance, epsilon).value(ir);
        let inverse = Rsqrt::new(variance).value(ir);
        let factor = self.scale.map_or(inverse, |scale| scaled(scale, inverse).value(ir));
        let product = Mul::new(self.x, factor).value(ir);
        let moved_mean = Mul::new(self.mean, factor).value(ir);
        let shift = Sub::new(self.offset, moved_mean).value(ir);
        Add::new(product, shift).result(ty).value(ir)
    }
}

/// In training, the statistics are those of the batch.
fn batch_norm(op: FusedBatchNormV3, ir: &mut Ir) -> Rewrite {
    let (x, y, scale, offset) = (op.x(ir), op.y(ir), op.scale(ir), op.offset(ir));
    let fits = |vector: Value| {
        let (whole, part) = (x.ty(ir), vector.ty(ir));
        let last = |ty: Type| ty.shape().and_then(<[i64]>::last).copied().unwrap_or(DYNAMIC);
        part.element().is_f32()
            && (relit_ir::compatible_dims(last(whole), last(part)) || absorbs_broadcast(whole, part) && last(part) == 1)
    };
    require(op.results(ir).iter().all(|&result| result == y || result.is_unused(ir)))?;
    require(x.ty(ir).element().is_f32() && matches!(op.data_format(ir), DataFormat::Nhwc | DataFormat::Ndhwc))?;
    require(fits(scale) && fits(offset))?;
    let (mean, variance) = if op.is_training(ir) {
        let (&channels, others) = x.ty(ir).shape()?.split_last()?;
        let axes = tf::Const::indices(ir, &Vec::from_iter(0..others.len() as i64));
        let known = scale.ty(ir).dim(0).filter(|&size| channels == DYNAMIC && size > 1);
        let ty = x.ty(ir).with_shape(&[known.unwrap_or(channels)]);
        let mean = Mean::new(x, axes).keep_dims(false).result(ty).value(ir);
        let squares = SquaredDifference::new(x, mean).value(ir);
        (mean, Mean::new(squares, axes).keep_dims(false).result(ty).value(ir))
    } else {
        require(fits(op.mean(ir)) && fits(op.variance(ir)))?;
        (op.mean(ir), op.variance(ir))
    };
    let parts = Normalization { x, scale: Some(scale), offset, mean, variance, epsilon: op.epsilon(ir) };
    let normalized = parts.build(y.ty(ir), Mul::new, ir);
    ir.replace_all_uses(y, normalized);
    ir.erase(op)
}

fn global_batch_norm(op: BatchNormWithGlobalNormalization, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).element().is_float())?;
    let parts = Normalization {
        x: op.x(ir),
        scale: op.scale_after_normalization(ir).then(|| op.gamma(ir)),
        offset: op.beta(ir),
        mean: op.m(ir),
        variance: op.v(ir),
        epsilon: op.variance_epsilon(ir),
    };
    let normalized = parts.build(op.result_type(ir), |scale, inverse| Mul::new(inverse, scale), ir);
    ir.replace(op, [normalized])
}
