//! Between the values of constants and the bytes of a model's buffers.

use std::borrow::Cow;

use relit_core_dialects::quant::Quantized;
use relit_ir::{Attr, AttrKind, Dense, Ir, Name, Type, Value};
use relit_tensorflow_dialects::tf_type::{self, DataType};
use relit_tflite_dialects::tfl::DepthwiseConv2D;

use crate::Fallible;

/// The most bytes that a splat may be expanded to.
const LARGEST_SPLAT: usize = 1 << 32;

fn count_of(ty: Type) -> Fallible<usize> {
    ty.element_count().map(|count| count as usize).ok_or_else(|| format!("a constant cannot have the type '{ty}'"))
}

/// The bits of an element, if several share a byte. The first has the lowest.
fn packed_width(element: Type) -> Option<usize> {
    element.bit_width().filter(|width| matches!(width, 2 | 4)).map(|width| width as usize)
}

/// The bytes of a constant with the shape of `ty`.
pub fn encode(value: Attr, ty: Type) -> Fallible<Cow<'static, [u8]>> {
    let (count, element) = (count_of(ty)?, value.ty().unwrap_or(ty).element());
    let size = Dense::element_size(element);
    let too_large = || format!("a constant of type '{ty}' is too large");
    let bytes: Cow<[u8]> = match value.kind() {
        AttrKind::Dense { bytes, .. } if Some(bytes.len()) == size && count != 1 => {
            count.checked_mul(bytes.len()).filter(|&total| total <= LARGEST_SPLAT).ok_or_else(too_large)?;
            bytes.repeat(count).into()
        }
        AttrKind::Dense { bytes, .. } => bytes[..].into(),
        AttrKind::DenseStrings { strings, .. } => {
            return encode_strings(strings, count).map(Cow::from).ok_or_else(too_large);
        }
        AttrKind::Resource { resource, .. } => {
            (&*resource.blob().get().ok_or_else(|| format!("the resource '{}' has no data", resource.name()))?.bytes)
                .into()
        }
        _ if tf_type::tensor_proto_bytes(value).is_some() => relit_graphdef::tensor_content(value)?.into(),
        _ => return Err("a model file can hold only dense constants and tensor protos".into()),
    };
    if size.is_some_and(|size| size.checked_mul(count) != Some(bytes.len())) {
        return Err(format!("{} bytes of data do not fit the type '{ty}'", bytes.len()));
    }
    let Some(width) = packed_width(element) else { return Ok(bytes) };
    let pack = |elements: &[u8]| elements.iter().rfold(0, |byte, element| byte << width | element & ((1 << width) - 1));
    Ok(bytes.chunks(8 / width).map(pack).collect())
}

/// Whether this is the bias of a depthwise convolution of 16 bits, whose kernel takes no narrower one than 64.
pub fn must_be_wide(value: Value, ir: &Ir) -> bool {
    let has_words = |op: DepthwiseConv2D| Quantized::of(op.input(ir).ty(ir)).is_some_and(|it| it.width() == 16);
    value.users(ir).filter_map(|user| user.cast::<DepthwiseConv2D>(ir)).any(|op| op.bias(ir) == value && has_words(op))
}

/// Integers of 32 bits as those of 64.
pub fn widen(bytes: &[u8]) -> Vec<u8> {
    bytes.as_chunks().0.iter().flat_map(|&word| i64::from(i32::from_le_bytes(word)).to_le_bytes()).collect()
}

/// The inverse of [`widen`], if they all fit.
pub fn narrow(bytes: &[u8]) -> Option<Vec<u8>> {
    let (words, []) = bytes.as_chunks() else { return None };
    let narrow = words.iter().map(|&word| i32::try_from(i64::from_le_bytes(word)).ok().map(i32::to_le_bytes));
    narrow.collect::<Option<Vec<_>>>().map(Vec::into_flattened)
}

/// The count, the offset of each string and of the end, and then the strings. One string may stand for all.
fn encode_strings(strings: &[Name], count: usize) -> Option<Vec<u8>> {
    let strings = strings.iter().cycle().take(count).map(|string| string.as_bytes());
    let mut offset = i32::try_from(count.checked_add(2)?.checked_mul(4)?).ok()?;
    let mut bytes = [count as i32, offset].map(i32::to_le_bytes).concat();
    for string in strings.clone() {
        offset = offset.checked_add(string.len().try_into().ok()?)?;
        bytes.extend(offset.to_le_bytes());
    }
    bytes.extend(strings.flatten());
    Some(bytes)
}

fn decode_strings(bytes: &[u8], count: usize) -> Option<Vec<Name>> {
    let (stated, offsets) = bytes.as_chunks::<4>().0.split_first()?;
    let number = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;
    let offsets = offsets.get(..=count).filter(|_| number(stated) == count)?;
    offsets.windows(2).map(|ends| bytes.get(number(&ends[0])..number(&ends[1])).map(Name::new)).collect()
}

/// The constant of type `ty`, which is not quantized, that a buffer holds.
pub fn decode(bytes: &[u8], ty: Type) -> Fallible<Attr> {
    let (count, element) = (count_of(ty)?, ty.element());
    let misfit = || format!("its {} bytes of data do not fit the type '{ty}'", bytes.len());
    if tf_type::is_string(element) {
        let strings = if count == 0 { Vec::new() } else { decode_strings(bytes, count).ok_or_else(misfit)? };
        return Ok(Attr::dense_strings(ty, strings));
    }
    let size = Dense::element_size(element).ok_or_else(|| format!("a constant cannot have the type '{ty}'"))?;
    let width = packed_width(element);
    if Some(bytes.len()) != width.map_or(count.checked_mul(size), |width| Some(count.div_ceil(8 / width))) {
        return Err(misfit());
    }
    if let Some(width) = width {
        let unpack = |&byte: &u8| (0..8).step_by(width).map(move |shift| byte >> shift & ((1 << width) - 1));
        return Ok(Dense::from_i64s(ty, bytes.iter().flat_map(unpack).take(count).map(i64::from)).attr());
    }
    Ok(match DataType::of(element) {
        // TensorFlow's tools keep complex constants in this form.
        Some(dtype) if dtype.is_complex() => relit_graphdef::constant_with_content(ty, dtype, bytes),
        _ if element.is_int(1) => Dense::from_bytes(ty, bytes.iter().map(|&byte| byte.min(1)).collect()).attr(),
        _ => Dense::from_slice(ty, bytes).attr(),
    })
}
