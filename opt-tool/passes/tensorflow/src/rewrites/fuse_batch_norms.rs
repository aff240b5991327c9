//! Fuses an inference `tf.FusedBatchNormV3` with the `tf.Relu` after it, and with a `tf.AddV2` between the two, into
//! the `tf._FusedBatchNormEx` that GPUs have a kernel for. If the sum has other users too, the `tf.Relu` stays.

use relit_core_dialects::func::Func;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{AddV2, DataFormat, FusedBatchNormEx, FusedBatchNormV3, Relu};

pub static PASS: Pass = pass!("tf-gpu-op-fusion", "Fuse batch normalization with the sum and tf.Relu after it", run);

patterns! {
    static PATTERNS = [fuse];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The batch normalization that yields `value` for one user, if the fused kernel can do its work.
fn fusible_norm(value: Value, ir: &Ir) -> Option<FusedBatchNormV3> {
    let norm = ir.producer::<FusedBatchNormV3>(value).filter(|norm| norm.y(ir) == value && value.has_one_use(ir))?;
    let has_kernel = !norm.is_training(ir)
        && matches!(norm.data_format(ir), DataFormat::Nhwc | DataFormat::Nchw)
        && norm.scale(ir).ty(ir).element().is_f32();
    has_kernel.then_some(norm)
}

fn fuse(relu: Relu, ir: &mut Ir) -> Rewrite {
    let input = relu.features(ir);
    let sum = ir.producer::<AddV2>(input);
    let (norm, side_input) = match sum.map(|sum| (sum.x(ir), sum.y(ir))) {
        // The kernel does not broadcast.
        Some((x, y)) if x.ty(ir) != y.ty(ir) || !x.ty(ir).has_static_shape() => return None,
        Some((x, y)) => [(x, y), (y, x)].into_iter().find_map(|(a, b)| Some((fusible_norm(a, ir)?, Some(b))))?,
        None => (fusible_norm(input, ir)?, None),
    };
    let activation = input.has_one_use(ir).then_some("Relu");
    let last = if activation.is_some() { *relu } else { *sum? };

    // The fused op takes the place of the last, so all that uses the statistics must come later.
    let (block, statistics) = (last.block(ir), norm.results(ir)[1..].to_vec());
    let is_later = |user: Op| user.self_and_ancestors(ir).any(|op| op.block(ir) == block && last.is_before(ir, op));
    require(statistics.iter().flat_map(|value| value.users(ir)).all(is_later))?;

    let &[x, scale, offset, mean, variance] = norm.operands(ir) else { return None };
    ir.cursor_before(last);
    let fused = FusedBatchNormEx::new(x, scale, offset, mean, variance, side_input.as_slice())
        .attrs(norm.attrs(ir))
        .given(activation, |fused, mode| fused.activation_mode(mode))
        .result(last.result_type(ir))
        .results(ir.types_of(&statistics))
        .insert(ir);
    let results = fused.results(ir).to_vec();
    ir.replace(last, &results[..1])?;
    if let Some(sum) = sum.filter(|sum| **sum != last) {
        ir.erase(sum)?;
    }
    ir.replace(norm, results)
}
