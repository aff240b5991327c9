//! Quantized types.

use relit_core_dialects::quant::{Blocks, Granularity, Quantized, Storage};
use relit_ir::{Dense, Type};

use super::{Decoder, Encoder};
use crate::Fallible;

const ANY: u64 = 1;
const ANY_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const SUB_CHANNEL: u64 = 6;

pub fn encode(ty: Type, out: &mut Encoder) -> Option<()> {
    let quantized = Quantized::new(ty)?;
    let (storage, expressed, granularity) = (quantized.storage(), quantized.expressed(), quantized.granularity());
    if let Some((min, max)) = quantized.calibrated_range() {
        out.number(CALIBRATED).ty(expressed?).double(min).double(max);
        return Some(());
    }
    let code = match granularity {
        None if expressed.is_none() => ANY,
        None => ANY_EXPRESSED,
        Some(Granularity::PerTensor) => PER_TENSOR,
        Some(Granularity::PerAxis(_)) => PER_AXIS,
        Some(Granularity::SubChannel(_)) => SUB_CHANNEL,
    };
    expressed.into_iter().fold(out.number(code).number(storage.is_signed.into()).ty(storage.ty), Encoder::ty);
    if let Some((scale, zero_point)) = quantized.scale_and_zero_point() {
        out.double(scale).signed(zero_point);
    } else if let Some(axis) = quantized.axis() {
        out.number(axis as u64);
    }
    out.signed(storage.min).signed(storage.max);
    if let Some(Blocks { axes, sizes, counts }) = quantized.blocks() {
        let scales = Dense::from_f64s(Type::tensor(&counts, expressed?), quantized.scales());
        let zero_points = Dense::from_i64s(Type::tensor(&counts, storage.ty), quantized.zero_points());
        out.ints(&axes).ints(&sizes).attr(scales.attr()).attr(zero_points.attr());
    } else if quantized.is_per_axis() {
        out.list(quantized.scales(), Encoder::double).list(quantized.zero_points(), Encoder::signed);
    }
    Some(())
}

pub fn decode(code: u64, from: &mut Decoder) -> Fallible<Option<Type>> {
    let float = |from: &mut Decoder| from.ty().and_then(|ty| from.expect(ty.is_float().then_some(ty), "a float type"));
    let quantized = match code {
        CALIBRATED => Quantized::calibrated(float(from)?, from.double()?, from.double()?),
        ANY..=SUB_CHANNEL => {
            let (is_signed, ty) = (from.number()? & 1 == 1, from.ty()?);
            from.expect(
                ty.as_integer().filter(|(width, _)| (1..=Storage::MAX_WIDTH).contains(width)),
                "a storage type",
            )?;
            let storage = |from: &mut Decoder| {
                Ok::<_, String>(Storage { ty, is_signed, min: from.signed()?, max: from.signed()? })
            };
            match (code, (code != ANY).then(|| float(from)).transpose()?) {
                (PER_TENSOR, Some(expressed)) => {
                    let (scale, zero_point) = (from.double()?, from.signed()?);
                    Quantized::per_tensor(storage(from)?, expressed, scale, zero_point)
                }
                (PER_AXIS, Some(expressed)) => {
                    let axis = from.number()? as i64;
                    Quantized::per_axis(storage(from)?, expressed, &from.list(Decoder::double)?, &from.ints()?, axis)
                }
                (SUB_CHANNEL, Some(expressed)) => sub_channel(storage(from)?, expressed, from)?,
                (_, expressed) => Quantized::any(storage(from)?, expressed),
            }
        }
        _ => return Ok(None),
    };
    from.valid(quantized.checked()).map(|quantized| Some(quantized.ty()))
}

fn sub_channel(storage: Storage, expressed: Type, from: &mut Decoder) -> Fallible<Quantized> {
    let (axes, sizes, scales, zero_points) = (from.ints()?, from.ints()?, from.attr()?, from.attr()?);
    let parts = || {
        let counts = scales.ty()?.static_shape().filter(|counts| axes.len() == sizes.len() && !counts.contains(&0))?;
        Some((counts, scales.as_dense().and(scales.read::<Vec<f64>>())?, zero_points.read::<Vec<i64>>()?))
    };
    let (counts, scales, zero_points) =
        from.expect(parts(), "the blocks, scales and zero points of a quantized type")?;
    let blocks = Blocks { axes: axes.into(), sizes: sizes.into(), counts: counts.into() };
    Ok(Quantized::uniform(storage, expressed, &scales, &zero_points, Granularity::SubChannel(blocks)))
}
