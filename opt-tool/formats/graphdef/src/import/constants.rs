//! `TensorProto`s as constants.

use prost::encoding::decode_varint;
use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Attr, Dense, Name, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf_type::{self, DataType};

use super::attrs::tensor_type;
use super::{ImportOptions, Result};
use crate::constant_with_content;

pub fn constant(tensor: MessageRef, options: &ImportOptions) -> Result<Attr> {
    let ty = tf_type::drop_ref(tensor_type(tensor.int("dtype"), tensor.message("tensor_shape"))?);
    let (dtype, count) = elements(ty)?;
    let content = tensor.string("tensor_content");
    match (dtype, element_size(dtype)) {
        (DataType::String, _) => {
            let mut strings = match content {
                [] => tensor.strings("string_val").map(Name::new).collect(),
                _ => packed_strings(content, count).ok_or("the content of its strings is damaged")?,
            };
            fill(&mut strings, &[Name::new("")], count, true)?;
            Ok(Attr::dense_strings(ty, strings))
        }
        (_, None) => Ok(tf_type::tensor_proto(ty, format!("tftensor${}", tensor.to_message().one_line()).as_bytes())),
        (_, Some(size)) if content.is_empty() => {
            let mut bytes = listed_numbers(tensor, dtype, size);
            fill(&mut bytes, &vec![0; size], count, !dtype.is_quantized())?;
            Ok(numbers(ty, dtype, &bytes, options))
        }
        (_, Some(_)) => constant_of_bytes(ty, content, options),
    }
}

/// A constant of numbers, from the little-endian bytes of all its elements.
pub fn constant_of_bytes(ty: Type, bytes: &[u8], options: &ImportOptions) -> Result<Attr> {
    let (dtype, count) = elements(ty)?;
    let size = element_size(dtype).ok_or_else(|| format!("a constant of the type {ty} has no plain data"))?;
    if count.checked_mul(size) != Some(bytes.len()) {
        return Err(format!("{} bytes are not the data of a {ty}", bytes.len()));
    }
    let constant = numbers(ty, dtype, bytes, options);
    options.on_copied.inspect(|tell| tell(bytes));
    Ok(constant)
}

fn elements(ty: Type) -> Result<(DataType, usize)> {
    let count = ty.element_count().and_then(|count| usize::try_from(count).ok());
    DataType::of(ty.element()).zip(count).ok_or_else(|| format!("a constant cannot have the type {ty}"))
}

fn element_size(dtype: DataType) -> Option<usize> {
    match dtype {
        DataType::Qint8 | DataType::Quint8 => Some(1),
        DataType::Qint16 | DataType::Quint16 => Some(2),
        DataType::Qint32 => Some(4),
        _ => Dense::element_size(dtype.ty()),
    }
}

/// `bytes` has all elements, or one for all.
fn numbers(ty: Type, dtype: DataType, mut bytes: &[u8], options: &ImportOptions) -> Attr {
    if options.splats_constants && !dtype.is_quantized() {
        bytes = &bytes[..bytes.len().min(element_size(dtype).unwrap_or(0))];
    }
    let each_byte = |change: fn(&u8) -> u8| Dense::from_bytes(ty, bytes.iter().map(change).collect()).attr();
    match dtype {
        _ if dtype.is_quantized() => constant_with_content(ty, dtype, bytes),
        DataType::Bool => each_byte(|&byte| (byte != 0).into()),
        DataType::Int4 | DataType::Uint4 => each_byte(|byte| byte & 0xf),
        _ => Dense::from_slice(ty, bytes).attr(),
    }
}

/// The bytes of the numbers in the field for `dtype`.
fn listed_numbers(tensor: MessageRef, dtype: DataType, size: usize) -> Vec<u8> {
    use DataType::*;
    let (field, size) = match dtype {
        Float8E5M2 | Float8E4M3Fn | Float8E4M3Fnuz | Float8E4M3B11Fnuz | Float8E5M2Fnuz => {
            return tensor.string("float8_val").to_vec();
        }
        Float => ("float_val", size),
        Double => ("double_val", size),
        Half | Bfloat16 => ("half_val", size),
        Complex64 => ("scomplex_val", size / 2),
        Complex128 => ("dcomplex_val", size / 2),
        Int64 => ("int64_val", size),
        Uint32 => ("uint32_val", size),
        Uint64 => ("uint64_val", size),
        Bool => ("bool_val", size),
        _ => ("int_val", size),
    };
    tensor.bits(field).flat_map(|bits| bits.to_le_bytes().into_iter().take(size)).collect()
}

/// Makes `count` elements of `data`, each as long as `zero`: the last fills the rest, and without any all are zero.
/// With `may_splat`, one is left to stand for all.
fn fill<T: Copy>(data: &mut Vec<T>, zero: &[T], count: usize, may_splat: bool) -> Result<()> {
    let size = zero.len();
    if data.is_empty() {
        data.extend(zero);
    }
    let given = data.len() / size;
    if !data.len().is_multiple_of(size) {
        return Err("a complex number lacks its imaginary part".into());
    }
    if given >= count {
        data.truncate(count * size);
    } else if given > 1 || !may_splat {
        if count > MAX_ELEMENTS {
            return Err(format!("{given} values cannot be repeated to fill more than {MAX_ELEMENTS} elements"));
        }
        (given..count).for_each(|_| data.extend_from_within(data.len() - size..));
    }
    Ok(())
}

/// All lengths, and then all bytes.
fn packed_strings(mut content: &[u8], count: usize) -> Option<Vec<Name>> {
    let lengths: Vec<u64> = (0..count).map(|_| decode_varint(&mut content).ok()).collect::<Option<_>>()?;
    let strings = lengths.into_iter().map(|length| content.split_off(..usize::try_from(length).ok()?).map(Name::new));
    strings.collect::<Option<_>>().filter(|_| content.is_empty())
}

/// The items of a constant tensor list.
pub fn list_items(list: Attr) -> Option<Vec<Attr>> {
    let bytes = crate::tensor_proto(list).ok()?.to_bytes();
    let tensor = crate::schema::TENSOR.read(&bytes).ok()?;
    // As content, a variant follows its length.
    let content = tensor.string("tensor_content");
    let variant = match content.iter().position(|byte| byte & 0x80 == 0) {
        Some(end) => crate::schema::VARIANT.read(&content[end + 1..]).ok()?,
        None => tensor.messages("variant_val").next()?,
    };
    // The metadata starts with how many items were never set.
    let is_whole =
        variant.string("type_name") == b"tensorflow::TensorList" && variant.string("metadata").first() == Some(&0);
    is_whole
        .then(|| variant.messages("tensors").map(|item| constant(item, &ImportOptions::default()).ok()).collect())?
}
