//! Between tensor types and a model's `Tensor` tables: elements, shapes, quantization and sparsity.

use relit_core_dialects::quant::{Granularity, Quantized, Storage};
use relit_ir::{DYNAMIC, FloatFormat, Sign, Type};
use relit_tensorflow_dialects::tf_type;
use relit_tflite_dialects::tfl::{Dimension, DimensionFormat, Sparsity};

use crate::flat::{Table, schema};
use crate::{Fallible, details};

/// The fields that a `Tensor` shares with a `TensorNote`.
pub const FIELDS: [&str; 10] = [
    "shape",
    "type",
    "name",
    "quantization",
    "is_variable",
    "sparsity",
    "shape_signature",
    "has_rank",
    "variant_tensors",
    "external_buffer",
];
const SHAPES: [&str; 2] = ["shape", "shape_signature"];

/// What a tensor is to its subgraph, which bears on its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An input, or the output of an operator.
    Computed,
    /// Its shape is that of its data.
    Constant,
    /// It only describes a value inside an operator, so its range is part of its type.
    Intermediate,
}

fn element_named(name: &str) -> Option<Type> {
    Some(match name {
        "FLOAT16" => Type::f16(),
        "FLOAT32" => Type::f32(),
        "FLOAT64" => Type::f64(),
        "BFLOAT16" => Type::bf16(),
        "FLOAT8_E4M3FN" => Type::float(FloatFormat::F8E4M3FN),
        "FLOAT8_E5M2" => Type::float(FloatFormat::F8E5M2),
        "BOOL" => Type::i1(),
        "COMPLEX64" => Type::complex(Type::f32()),
        "COMPLEX128" => Type::complex(Type::f64()),
        "STRING" => tf_type::string(),
        "RESOURCE" => tf_type::resource(&[]),
        "VARIANT" => tf_type::variant(&[]),
        _ => {
            let (sign, width) = name.split_once("INT")?;
            Type::integer(width.parse().ok()?, if sign == "U" { Sign::Unsigned } else { Sign::Signless })
        }
    })
}

/// The element type of a `TensorType` value.
pub fn element_of(code: i64) -> Fallible<Type> {
    let name = crate::member(schema::cases("TensorType"), code, "element type")?;
    element_named(name).ok_or_else(|| format!("the element type {name} is not supported"))
}

/// The `TensorType` value of an element type. A quantized type counts as its storage.
pub fn type_code(element: Type) -> Fallible<i64> {
    let integer = |width, is_signed| Type::integer(width, if is_signed { Sign::Signless } else { Sign::Unsigned });
    let plain = match (Quantized::new(element), element.as_integer()) {
        (Some(quantized), _) if quantized.calibrated_range().is_some() => quantized.expressed().unwrap_or(element),
        (Some(quantized), _) => integer(quantized.width(), quantized.is_signed()),
        (_, Some((width, Sign::Signed))) => integer(width, true),
        _ if element.is(&tf_type::QUINT8_TYPE) => integer(8, false),
        _ => tf_type::drop_subtypes(element),
    };
    let code = schema::cases("TensorType").iter().position(|name| element_named(name) == Some(plain));
    code.map(|code| code as i64).ok_or_else(|| format!("a model file cannot hold elements of type '{element}'"))
}

/// The fields that a tensor shares with the subtype of a variant. An unknown size is written as `unknown`.
fn shaped_table(name: &str, ty: Type, unknown: i64) -> Fallible<Table<'static>> {
    if !ty.is_tensor() {
        return Err(format!("a model file holds only tensors, not '{ty}'"));
    }
    let table = Table::new(name).with("shape", sizes(ty, unknown)).with("has_rank", ty.shape().is_some());
    Ok(table.with("type", type_code(ty.element())?))
}

fn sizes(ty: Type, unknown: i64) -> Vec<i64> {
    ty.shape().unwrap_or_default().iter().map(|&size| if size == DYNAMIC { unknown } else { size }).collect()
}

pub fn export(ty: Type) -> Fallible<Table<'static>> {
    let mut tensor = shaped_table("Tensor", ty, 1)?;
    if ty.is_ranked_tensor() && !ty.has_static_shape() {
        tensor.set("shape_signature", sizes(ty, -1));
    }
    if tf_type::is_variant(ty.element()) {
        let subtypes = tf_type::subtypes(ty).into_iter().map(|subtype| shaped_table("VariantSubType", subtype, -1));
        tensor.set("variant_tensors", subtypes.collect::<Fallible<Vec<_>>>()?);
    }
    if let Some(quantized) = Quantized::of(ty) {
        tensor.set("quantization", export_quantization(quantized));
    }
    Ok(tensor)
}

/// The runtime clamps what it computes to the whole range of the storage type, and a model has no place for another.
pub fn check_computed(ty: Type) -> Fallible<()> {
    let Some(storage) = Quantized::of(ty).filter(|it| it.is_uniform()).map(Quantized::storage) else { return Ok(()) };
    let (least, greatest) = Storage::limits(storage.width(), storage.is_signed);
    // A narrow range passes from weights to whatever reshapes them.
    match storage.min <= least + 1 && storage.max == greatest {
        true => Ok(()),
        false => Err(format!("a model file cannot hold the storage range of '{}'", ty.element())),
    }
}

/// Other kinds of quantization need tensors of their own, which [`crate::details`] adds.
fn export_quantization(quantized: Quantized) -> Table<'static> {
    let table = Table::new("QuantizationParameters");
    if let Some((min, max)) = quantized.calibrated_range() {
        return table.with("min", vec![min as f32]).with("max", vec![max as f32]);
    }
    if !quantized.is_per_tensor() && !quantized.is_per_axis() {
        return table;
    }
    table
        .with("scale", quantized.scales().map(|scale| scale as f32).collect::<Vec<_>>())
        .with("zero_point", quantized.zero_points().collect::<Vec<_>>())
        .with("quantized_dimension", quantized.axis().unwrap_or(0))
}

/// The type of a tensor, or of the subtype of a variant. Files from before `has_rank` give scalars no rank, unless
/// they hold data.
pub fn import(tensor: &Table, role: Role) -> Fallible<Type> {
    let has_data = role == Role::Constant;
    let signature = Some(tensor.ints("shape_signature")).filter(|sizes| !sizes.is_empty() && !has_data);
    let size = |&size: &i64| match size {
        0.. => Ok(size),
        -1 if !has_data => Ok(DYNAMIC),
        _ => Err(format!("it has a dimension of size {size}")),
    };
    let shape = signature.unwrap_or(tensor.ints("shape")).iter().map(size).collect::<Fallible<Vec<_>>>()?;
    let mut element = element_of(tensor.int("type"))?;
    if tf_type::is_variant(element) {
        let subtypes = tensor.tables("variant_tensors").iter().map(|subtype| import(subtype, Role::Computed));
        element = tf_type::variant(&subtypes.collect::<Fallible<Vec<_>>>()?);
    }
    if let Some(quantization) = tensor.table("quantization") {
        element = import_quantization(quantization, element, role)?;
    }
    let is_ranked = has_data || !shape.is_empty() || tensor.int("has_rank") != 0;
    Ok(Type::tensor_of(is_ranked.then_some(&shape[..]), element))
}

/// The width and sign of an element that can be the storage of a quantized type.
fn as_storage(element: Type) -> Option<(u32, Sign)> {
    element.as_integer().filter(|&(width, _)| (2..=Storage::MAX_WIDTH).contains(&width))
}

fn import_quantization(table: &Table, element: Type, role: Role) -> Fallible<Type> {
    // The type must not pass for plain integers. The reader may find its scales in other tensors.
    if let Some(details) = table.table("details").filter(|_| !element.is_float()) {
        let misfit = || format!("elements of type '{element}' cannot have a {}", details.def.name);
        let (width, sign) = as_storage(element).ok_or_else(misfit)?;
        return Ok(Quantized::any(Storage::new(width, sign != Sign::Unsigned), Some(Type::f32())).ty());
    }
    if let (Role::Intermediate, true, &[min], &[max]) =
        (role, element.is_float(), table.floats("min"), table.floats("max"))
        && min < max
        && (max - min).is_finite()
    {
        return Ok(Quantized::calibrated(element, min.into(), max.into()).ty());
    }
    // Converters give a tensor of zeros the scale 0, which no type has.
    let positive = |&scale: &f32| if scale == 0.0 { f32::MIN_POSITIVE } else { scale }.into();
    let scales: Vec<f64> = table.floats("scale").iter().map(positive).collect();
    let mut zero_points = table.ints("zero_point").to_vec();
    let Some((width, sign)) = as_storage(element).filter(|_| !scales.is_empty()) else { return Ok(element) };
    // One zero point may stand for all.
    if let [shared] = zero_points[..] {
        zero_points.resize(scales.len(), shared);
    }
    let granularity = match scales.len() {
        1 => Granularity::PerTensor,
        _ => Granularity::PerAxis(table.int("quantized_dimension")),
    };
    let storage = Storage::new(width, sign != Sign::Unsigned);
    Ok(Quantized::uniform(storage, Type::f32(), &scales, &zero_points, granularity).checked()?.ty())
}

/// The quantization of a tensor, if it is nothing but the ranges that a `quantfork.stats` can hold.
pub fn statistics<'t, 'a>(tensor: &'t Table<'a>) -> Option<&'t Table<'a>> {
    let table = tensor.table("quantization").filter(|_| tensor.case("type") == "FLOAT32")?;
    let (count, axis) = (table.floats("min").len(), table.int("quantized_dimension"));
    let slices = tensor.ints("shape").iter().skip(axis as usize).try_fold(1i64, |count, &size| count.checked_mul(size));
    let fits = match count {
        0 => false,
        1 => axis == 0,
        _ => axis >= 0 && slices == Some(count as i64) && !tensor.says("shape_signature"),
    };
    (fits
        && !table.says("details")
        && table.floats("max").len() == count
        && !table.says("scale")
        && !table.says("zero_point"))
    .then_some(table)
}

/// Whether the tensor has quantized integers of 64 bits, as the biases of a 16-bit model do. No type has such storage.
pub fn is_wide(tensor: &Table) -> bool {
    tensor.case("type") == "INT64" && tensor.table("quantization").is_some_and(|table| table.says("scale"))
}

/// The same tensor with integers of 32 bits.
pub fn narrowed<'a>(tensor: &Table<'a>) -> Table<'a> {
    tensor.clone().with("type", schema::value_of("TensorType", "INT32").expect("the schema has the type"))
}

/// The fields of a tensor that its type and its statistics do not give back.
pub fn note<'a>(tensor: &Table<'a>, role: Role) -> Table<'a> {
    let (mut note, [shape, signature]) = (Table::new("TensorNote"), SHAPES.map(|field| tensor.ints(field)));
    let implied = signature.iter().map(|&size| if size == -1 && role != Role::Constant { 1 } else { size });
    if shape.contains(&-1) || !signature.is_empty() && !implied.eq(shape.iter().copied()) {
        note.copy(tensor, &SHAPES);
    }
    if tensor.case("type") != "VARIANT" {
        note.copy(tensor, &["variant_tensors"]);
    }
    let Some(table) = tensor.table("quantization").filter(|table| table.says_something()) else { return note };
    let (has_range, has_axis) = (table.says("min") || table.says("max"), table.says("quantized_dimension"));
    let is_implied = match element_of(tensor.int("type")).ok().and_then(as_storage) {
        Some(_) => {
            !has_range && table.floats("scale").len() > usize::from(has_axis) && !table.floats("scale").contains(&0.0)
        }
        None if role == Role::Intermediate => {
            statistics(tensor).is_some() && import(tensor, role).is_ok_and(|ty| Quantized::of(ty).is_some())
        }
        None => statistics(tensor).is_some(),
    };
    if !is_implied || table.says("details") {
        note.copy(tensor, &["quantization"]);
    }
    note
}

/// The inverse of [`note`]. What no longer agrees with the tensor's type, since a pass has changed that, is left out.
pub fn restore<'a>(tensor: &mut Table<'a>, note: &Table<'a>, role: Role) {
    for fields in [&SHAPES[..], &["quantization"], &["variant_tensors"]] {
        if fields.iter().any(|field| note.says(field)) && (fields != ["quantization"] || details::of(note).is_none()) {
            let restored = tensor.clone().with_fields(note, fields);
            if import(&restored, role) == import(tensor, role) {
                *tensor = restored;
            }
        }
    }
}

pub fn export_sparsity(sparsity: Sparsity) -> Table<'static> {
    let list = |values: Vec<i64>| match values.iter().fold(0, |bits, value| bits | value) {
        0..=0xff => Table::new("Uint8Vector").with("values", values.iter().map(|&it| it as u8).collect::<Vec<_>>()),
        0x100..=0xffff => Table::new("Uint16Vector").with("values", values),
        _ => Table::new("Int32Vector").with("values", values),
    };
    let dimension = |dimension: Dimension| {
        let table = Table::new("DimensionMetadata").with("dense_size", dimension.dense_size);
        if dimension.format == DimensionFormat::Dense && dimension.segments.is_empty() && dimension.indices.is_empty() {
            return table;
        }
        let table = table.with("format", dimension.format as i64);
        table.with("array_segments", list(dimension.segments)).with("array_indices", list(dimension.indices))
    };
    Table::new("SparsityParameters")
        .with("traversal_order", sparsity.traversal_order)
        .with("block_map", sparsity.block_map)
        .with("dim_metadata", sparsity.dimensions.into_iter().map(dimension).collect::<Vec<_>>())
}

pub fn import_sparsity(table: &Table) -> Fallible<Sparsity> {
    let values =
        |list: &Table| list.bytes("values").iter().map(|&it| it.into()).chain(list.ints("values").to_vec()).collect();
    let dimension = |table: &Table| {
        let formats = [DimensionFormat::Dense, DimensionFormat::SparseCsr];
        Ok(Dimension {
            format: *crate::member(&formats, table.int("format"), "dimension format")?,
            dense_size: table.int("dense_size"),
            segments: table.table("array_segments").map(values).unwrap_or_default(),
            indices: table.table("array_indices").map(values).unwrap_or_default(),
        })
    };
    Ok(Sparsity {
        traversal_order: table.ints("traversal_order").to_vec(),
        block_map: table.ints("block_map").to_vec(),
        dimensions: table.tables("dim_metadata").iter().map(dimension).collect::<Fallible<_>>()?,
    })
}
