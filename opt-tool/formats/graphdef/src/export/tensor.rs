//! Element types, shapes and constants as `DataType`, `TensorShapeProto` and `TensorProto`.

use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Attr, AttrKind, Dense, Type};
use relit_protobuf::{Message, Quoted, Value};
use relit_tensorflow_dialects::tf_type::{self, DataType};

use crate::schema::{DIM, REF_OFFSET, SHAPE, TENSOR};

fn data_type(ty: Type) -> Result<DataType, String> {
    DataType::of(ty.element()).ok_or_else(|| format!("TensorFlow has no data type for '{}'", ty.element()))
}

/// The number in a GraphDef of an element type, or of that of a tensor.
pub fn type_number(ty: Type) -> Result<i64, String> {
    Ok(data_type(ty)? as i64 + if tf_type::is_ref(ty) { REF_OFFSET } else { 0 })
}

pub fn shape_proto(shape: Option<&[i64]>) -> Message {
    let dims = shape.unwrap_or_default().iter().map(|&size| DIM.message().with("size", size.max(-1)));
    SHAPE.message().with_all("dim", dims).with("unknown_rank", shape.is_none())
}

/// A constant as a `TensorProto`, or the reason why it cannot be one.
pub fn tensor_proto(constant: Attr) -> Result<Message, String> {
    if let Some(mangled) = tf_type::tensor_proto_bytes(constant) {
        let text = mangled.strip_prefix(b"tftensor$").ok_or("a tensor_proto must start with 'tftensor$'")?;
        return TENSOR.parse(text).map_err(|why| format!("malformed tensor_proto: {why}"));
    }
    let ty = constant.ty().ok_or("a constant must have a type")?;
    let dtype = data_type(ty)?;
    let tensor = TENSOR.message().with("dtype", dtype as i64).with("tensor_shape", shape_proto(ty.shape()));
    match constant.kind() {
        _ if ty.element_count() == Some(0) => Ok(tensor),
        AttrKind::DenseStrings { strings, .. } if dtype == DataType::String => {
            Ok(tensor.with_all("string_val", strings.iter().copied()))
        }
        AttrKind::Dense { bytes, .. } => {
            Ok(with_numbers(tensor, dtype, bytes, constant.as_dense().is_some_and(|dense| dense.is_splat())))
        }
        AttrKind::Resource { resource, .. } => {
            let blob = resource.blob().get().ok_or("the file does not hold the data of its dense_resource")?;
            let size = Dense::element_size(ty.element()).zip(ty.element_count());
            match size.and_then(|(size, count)| size.checked_mul(count as usize)) == Some(blob.bytes.len()) {
                true => Ok(with_numbers(tensor, dtype, &blob.bytes, false)),
                false => Err(format!("the data of its dense_resource does not fit '{ty}'")),
            }
        }
        _ => Err(format!("a TensorProto cannot hold this kind of constant of type '{ty}'")),
    }
}

/// The raw data of a `tensor_proto` constant.
pub fn tensor_content(constant: Attr) -> Result<Vec<u8>, String> {
    match tensor_proto(constant)?.values("tensor_content").next() {
        Some(Value::Bytes(bytes)) => Ok(bytes.to_vec()),
        _ if constant.ty().and_then(Type::element_count) == Some(0) => Ok(Vec::new()),
        _ => Err("the tensor_proto has no 'tensor_content'".into()),
    }
}

/// The inverse of [`tensor_content`], for the type `ty`, whose elements are `dtype`.
pub fn constant_with_content(ty: Type, dtype: DataType, bytes: &[u8]) -> Attr {
    let dims: String = ty.shape().unwrap_or_default().iter().map(|size| format!("dim {{ size: {size} }} ")).collect();
    let (dtype, content) = (dtype.name(), Quoted(bytes));
    let text = format!("tftensor$dtype: {dtype} tensor_shape {{ {dims}}} tensor_content: {content}");
    tf_type::tensor_proto(ty, text.as_bytes())
}

/// The integers of a `tensor_proto` constant, as a tensor of the type `ty`.
pub fn decode_integers(constant: Attr, ty: Type) -> Option<Dense> {
    let (tensor, count) = (tensor_proto(constant).ok()?, usize::try_from(ty.element_count()?).ok()?);
    if let Some(Value::Bytes(bytes)) = tensor.values("tensor_content").next() {
        let size = Dense::element_size(ty.element())?;
        return (bytes.len() == size || bytes.len() == size.checked_mul(count)?)
            .then(|| Dense::from_bytes(ty, bytes.to_vec()));
    }
    let numbers = tensor.values("int_val").map(|value| if let Value::Int(number) = value { *number } else { 0 });
    match Vec::from_iter(numbers)[..] {
        [] => Some(Dense::from_i64s(ty, [0])),
        [splat] => Some(Dense::from_i64s(ty, [splat])),
        // The last number fills the rest.
        ref all @ [.., last] => (all.len()..=MAX_ELEMENTS.max(all.len()))
            .contains(&count)
            .then(|| Dense::from_i64s(ty, all.iter().copied().chain(std::iter::repeat(last)).take(count))),
    }
}

/// TensorFlow repeats the last number to fill a tensor, and fills one without numbers with zeros.
fn with_numbers(tensor: Message, dtype: DataType, bytes: &'static [u8], is_splat: bool) -> Message {
    use DataType::*;
    let floats = || bytes.as_chunks().0.iter().map(|&part| f32::from_le_bytes(part));
    let doubles = || bytes.as_chunks().0.iter().map(|&part| f64::from_le_bytes(part));
    let halves = || bytes.as_chunks().0.iter().map(|&part| i64::from(u16::from_le_bytes(part)));
    let unsigned = || bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte));
    let signed = |width: usize| unsigned() << (64 - width) >> (64 - width);
    match dtype {
        Complex64 if is_splat => tensor.with_all("scomplex_val", floats()),
        Complex128 if is_splat => tensor.with_all("dcomplex_val", doubles()),
        _ if is_splat && bytes.iter().all(|&byte| byte == 0) => tensor,
        Half | Bfloat16 => tensor.with_all("half_val", halves()),
        Bool => tensor.with_all("bool_val", bytes.iter().map(|&byte| byte != 0)),
        Float8E5M2 | Float8E4M3Fn | Float8E4M3Fnuz | Float8E4M3B11Fnuz | Float8E5M2Fnuz => {
            tensor.with("float8_val", bytes)
        }
        Int4 => tensor.with_all("int_val", bytes.iter().map(|&byte| i64::from((byte << 4) as i8 >> 4))),
        _ if !is_splat => tensor.with("tensor_content", bytes),
        Float => tensor.with_all("float_val", floats()),
        Double => tensor.with_all("double_val", doubles()),
        Int64 => tensor.with("int64_val", unsigned()),
        Uint32 => tensor.with("uint32_val", unsigned()),
        Uint64 => tensor.with("uint64_val", unsigned()),
        _ if dtype.is_signed_int() => tensor.with("int_val", signed(bytes.len() * 8)),
        _ => tensor.with("int_val", unsigned()),
    }
}
