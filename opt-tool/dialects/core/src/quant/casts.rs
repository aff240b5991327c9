//! Verifying and folding the three casts.

use relit_ir::Float;
use relit_rewrite::prelude::*;

use super::{Blocks, Cast, Dequantize, Quantize, Quantized, StorageCast};

fn ends(cast: Cast, ir: &Ir) -> [Type; 2] {
    [cast.input(ir).ty(ir), cast.result_type(ir)]
}

pub(super) fn keeps_shape(cast: Cast, ir: &Ir) -> bool {
    let [from, to] = ends(cast, ir);
    from.is_tensor() == to.is_tensor() && from.shape() == to.shape()
}

pub(super) fn crosses_storage(cast: Cast, ir: &Ir) -> bool {
    let [from, to] = ends(cast, ir);
    Quantized::of(from).is_some() != Quantized::of(to).is_some()
}

/// Checks that the plain end of a cast has the element type that the quantized end names.
fn verify(cast: Cast, ir: &Ir, named: fn(Quantized) -> Option<Type>, mismatch: &str) -> Verdict {
    let [from, to] = ends(cast, ir);
    let (container, plain) = if Quantized::of(from).is_some() { (from, to) } else { (to, from) };
    let checked = match Quantized::of(container).and_then(named) == Some(plain.element()) {
        true => check_container(container),
        false => Err(mismatch.to_owned()),
    };
    checked.map_err(|message| cast.plain_error(ir, message))
}

pub(super) fn verify_expressed(cast: Cast, ir: &Ir) -> Verdict {
    verify(cast, ir, Quantized::expressed, "expressed type in quantized type expected to match float type")
}

pub(super) fn verify_storage(cast: Cast, ir: &Ir) -> Verdict {
    let storage = |quantized: Quantized| Some(quantized.storage().ty);
    verify(cast, ir, storage, "storage type in quantized type expected to match integer type")
}

/// Checks that the shape of a quantized scalar or tensor type fits the number of its scales.
pub fn check_container(container: Type) -> Result<(), String> {
    let Some(quantized) = Quantized::of(container) else { return Ok(()) };
    if let Some(blocks) = quantized.blocks() {
        return check_blocks(container, &blocks);
    }
    let Some(axis) = quantized.axis().map(|axis| axis as usize) else { return Ok(()) };
    if !container.is_tensor() {
        Err("scalar types may not use per-axis quantization".into())
    } else if container.rank().is_some_and(|rank| axis >= rank) {
        Err("quantized dimension must be less than tensor rank".into())
    } else if container.dim(axis).is_some_and(|size| size != quantized.scales().len() as i64) {
        Err("quantized dimension size does not match number of scales".into())
    } else {
        Ok(())
    }
}

fn check_blocks(container: Type, blocks: &Blocks) -> Result<(), String> {
    if !container.is_tensor() {
        return Err("scalar types may not use sub-channel quantization".into());
    }
    let shape = container.shape().ok_or("tensor containing the sub-channel quantized type must be ranked")?;
    let (rank, mut expected) = (shape.len(), vec![1; shape.len()]);
    for (&axis, &block) in blocks.axes.iter().zip(&blocks.sizes) {
        let &size = (shape.get(axis as usize))
            .ok_or_else(|| format!("quantized dimension {axis} must be less than tensor rank {rank}"))?;
        if size != DYNAMIC && size.checked_rem(block) != Some(0) {
            return Err(format!(
                "tensor dimension size {size} at axis {axis} must be divisible by the corresponding block size {block}"
            ));
        }
        expected[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    if shape.contains(&0) {
        return Err("tensor dimension size of zero is not allowed with sub-channel quantization".into());
    }
    if blocks.counts.len() != rank {
        return Err(format!("Rank of scales {} must match the rank of the tensor {rank}", blocks.counts.len()));
    }
    match (0..rank).find(|&axis| expected[axis] != DYNAMIC && expected[axis] != blocks.counts[axis]) {
        Some(axis) => Err(format!(
            "dimension size {} of scales tensor at axis {axis} should match (tensor dimension at axis / block sizes at axis) = {}",
            expected[axis], expected[axis]
        )),
        None => Ok(()),
    }
}

/// What went into the `Inverse` that feeds `cast`, if `cast` gives the same type back.
fn round_trip<Inverse: View>(cast: Cast, ir: &Ir) -> Fold {
    let original = Cast::wrap(ir.producer::<Inverse>(cast.input(ir))?.op()).input(ir);
    (original.ty(ir) == cast.result_type(ir)).then(|| original.into())
}

pub(super) fn fold_dequantize(cast: Cast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(upstream_fault!(
        ir,
        "quant-round-trip",
        "quant.dcast of quant.qcast folds to the input, neither rounded nor clamped"
    ))?;
    round_trip::<Quantize>(cast, ir)
}

/// Whether the floats of a quantized type tell all its stored integers apart.
fn is_told_apart(ty: Quantized) -> bool {
    let Some(format) = ty.expressed().and_then(Type::as_float) else { return false };
    let is_normal = |number| Float::from_f64(format, number).is_normal();
    let fits = |scale: f64| is_normal(scale) && is_normal(scale * f64::from(ty.width()).exp2());
    // One bit each for the rounding of the product and of the quotient.
    ty.width() + 2 <= format.precision() && ty.scales().all(fits)
}

pub(super) fn fold_quantize(cast: Cast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(is_told_apart(Quantized::of(cast.result_type(ir))?))?;
    round_trip::<Dequantize>(cast, ir)
}

pub(super) fn fold_storage_cast(cast: Cast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    round_trip::<StorageCast>(cast, ir)
}
