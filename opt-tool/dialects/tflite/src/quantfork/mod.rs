//! The `quantfork` dialect: casts and statistics that guide quantization. [`quantization`] is the same under
//! another name, and the `Any...` views match the ops of both.

use relit_core_dialects::quant::Quantized;
use relit_quantization::interfaces::Calibrated;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::kernels;

relit_ir::include_ops!("quantfork");

/// These serve TFLite models before they have casts of their own.
pub const CASTS: relit_quantization::Casts = relit_quantization::Casts {
    quantize: QuantizeCast::DEF,
    dequantize: DequantizeCast::DEF,
    type_attr: None,
    stats: Stats::DEF,
};

/// The `quantization` dialect.
pub mod quantization {
    use relit_ir::OpKind;
    use relit_quantization::Casts;

    use super::{
        AnyDequantizeCast, AnyFakeQuant, AnyQuantizeCast, AnyRegion, AnyStats, AnyStorageCast, CALIBRATED, Quantized,
        fold_storage_cast, kernels, verify_region, verify_stats,
    };

    relit_ir::include_ops!("quantization");

    /// These serve TensorFlow and StableHLO models.
    pub const CASTS: Casts =
        Casts { quantize: QuantizeCast::DEF, dequantize: DequantizeCast::DEF, type_attr: None, stats: Stats::DEF };
}

const CALIBRATED: Calibrated = Calibrated {
    layer: |op, ir| AnyStats::wrap(op).layer_stats(ir),
    slices: |op, ir| AnyStats::wrap(op).axis_stats(ir).zip(AnyStats::wrap(op).axis(ir)),
};

/// A cast back to where another came from undoes it.
fn fold_storage_cast(op: AnyStorageCast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let inner = ir.producer::<AnyStorageCast>(op.arg(ir)).filter(|inner| inner.def(ir) == op.def(ir))?;
    require(inner.arg(ir).ty(ir) == op.result_type(ir))?;
    Some(inner.arg(ir).into())
}

fn verify_stats(op: AnyStats, ir: &Ir) -> Verdict {
    let input = op.arg(ir).ty(ir);
    ensure!(op, ir, input.is_tensor(), "arg needs to be tensor type.");
    let layer = op.layer_stats(ir).ty().unwrap_or_else(Type::none);
    ensure!(op, ir, layer.element().is_float(), "layerStats must have a floating point element type");
    ensure!(op, ir, layer.shape() == Some(&[2]), "layerStats must have shape [2]");
    let Some(slices) = op.axis_stats(ir).and_then(Attr::ty) else { return Ok(()) };
    let axis = op.axis(ir).ok_or_else(|| op.error(ir, "axis must be specified for axisStats"))?;
    ensure!(op, ir, slices.element().is_float(), "axisStats must have a floating point element type");
    let sizes = input.shape().unwrap_or_default().iter().skip(axis as usize);
    let count = sizes.fold(1i64, |count, &size| count.wrapping_mul(size));
    ensure!(
        op,
        ir,
        slices.shape() == Some(&[count, 2]),
        "axisStats must have shape [N,2] where N = the slice size defined by the axis dim"
    );
    Ok(())
}

/// A specification is the element type itself, or a quantized type that stands for it.
fn verify_region(op: AnyRegion, ir: &Ir) -> Verdict {
    let sides = [("input", op.inputs(ir), op.input_specs(ir)), ("output", op.outputs(ir), op.output_specs(ir))];
    let counts_match = sides.iter().all(|(_, values, specs)| values.len() == specs.len());
    ensure!(op, ir, counts_match, "has unmatched operands/results number and spec attributes number");
    for (side, values, specs) in sides {
        for (ty, spec) in values.iter().map(|value| value.ty(ir)).zip(specs) {
            let expressed = Quantized::new(spec).map_or(Some(spec), Quantized::expressed);
            let fits = !spec.is_shaped() && expressed == Some(ty.element());
            ensure!(op, ir, fits, "has incompatible specification {spec} and {side} type '{ty}'");
        }
    }
    Ok(())
}
