//! Blockwise and multi-axis quantization, whose scales and zero points are tensors of their own.
//!
//! They become a sub-channel type where that can hold them. Otherwise the type is `!quant.any`, and they stay in the
//! tensor's note. The note also has the names, shapes and types that those tensors are to get again.

use relit_core_dialects::quant::{Blocks, Granularity, Quantized};
use relit_ir::{Dense, Type};

use crate::flat::Table;
use crate::tensors::{self, Role};
use crate::{Fallible, constants};

/// The fields of the details that are indices of tensors, and those of a note that hold these tensors.
pub const PARAMETERS: [&str; 2] = ["scales", "zero_points"];

/// The details of a tensor, or of its note.
pub fn of<'t, 'a>(tensor: &'t Table<'a>) -> Option<&'t Table<'a>> {
    tensor.table("quantization")?.table("details")
}

/// The tensors that a tensor's details refer to, by their field.
pub fn parameters(tensor: &Table) -> impl Iterator<Item = (&'static str, i64)> {
    let details = of(tensor).filter(|details| details.def.field(PARAMETERS[0]).is_some());
    PARAMETERS.into_iter().filter_map(move |field| Some((field, details?.int(field)))).filter(|&(_, index)| index != -1)
}

/// The size of a block along each axis.
fn block_shape(details: &Table, shape: &[i64]) -> Option<Vec<i64>> {
    let (size, axes) = (details.int("block_size"), details.ints("quantized_dimensions"));
    match details.def.name {
        "BlockwiseQuantization" if details.says("block_shape") => Some(details.ints("block_shape").to_vec()),
        "BlockwiseQuantization" => Some([vec![1; shape.len().checked_sub(1)?], vec![size]].concat()),
        "MultiAxisQuantization" if size == 0 && axes.is_sorted() => {
            Some(shape.iter().zip(0..).map(|(&whole, axis)| if axes.contains(&axis) { 1 } else { whole }).collect())
        }
        _ => None,
    }
}

/// The numbers of a parameter's note.
fn values(parameter: &Table) -> Option<Dense> {
    let ty = tensors::import(parameter, Role::Constant).ok()?;
    constants::decode(parameter.bytes("data"), ty).ok()?.as_dense()
}

/// The sub-channel form of `ty`, which is `!quant.any`. `note` has the details, and the parameters with their data.
pub fn import(ty: Type, note: &Table) -> Option<Type> {
    let (shape, storage) = (ty.static_shape()?, Quantized::of(ty)?.storage());
    let sizes = block_shape(of(note)?, shape).filter(|sizes| sizes.len() == shape.len())?;
    let count = |(&whole, &size): (&i64, &i64)| (size > 0 && whole > 0 && whole % size == 0).then(|| whole / size);
    let counts: Vec<i64> = shape.iter().zip(&sizes).map(count).collect::<Option<_>>()?;
    let total = relit_ir::tensor::shape::element_count(&counts)?;
    let scales = values(note.table("scales")?).filter(|it| it.has_floats() && it.len() == total)?;
    let scales: Vec<f64> = scales.f64s().collect();
    let points = match note.table("zero_points") {
        Some(points) => values(points).filter(|it| it.has_ints() && it.len() == total)?.i64s().collect(),
        None => vec![0; total],
    };
    let is_exact = scales.iter().all(|&scale| f64::from(scale as f32) == scale)
        && points.iter().all(|point| (storage.min..=storage.max).contains(point));
    let blocks = Blocks {
        axes: (0..shape.len() as i64).collect(),
        sizes: sizes.into_iter().collect(),
        counts: counts.into_iter().collect(),
    };
    let element = Quantized::uniform(storage, Type::f32(), &scales, &points, Granularity::SubChannel(blocks));
    Some(ty.with_element(element.checked().ok().filter(|_| is_exact && !shape.is_empty())?.ty()))
}

/// A note that has the quantization of a tensor of type `ty`, and its parameters with their data. `None` if it needs
/// no details.
pub fn export(ty: Type, noted: &Table<'static>) -> Fallible<Option<Table<'static>>> {
    let misfit = || format!("a model file cannot hold the quantization of '{ty}'");
    let Some((element, blocks)) = Quantized::of(ty).and_then(|it| Some((it, it.blocks()?))) else {
        let is_any = Quantized::of(ty).is_some_and(|it| !it.is_uniform() && it.calibrated_range().is_none());
        let is_whole = parameters(noted)
            .all(|(field, _)| noted.table(field).is_some_and(|it| it.says("data") || it.says("external_buffer")));
        let is_current = of(noted).is_some() && is_whole && (is_any || ty.element().is_float());
        return if is_any && !is_current { Err(misfit()) } else { Ok(is_current.then(|| noted.clone())) };
    };
    relit_core_dialects::quant::check_container(ty)?;
    let shape = ty.static_shape().ok_or_else(misfit)?;
    let mut sizes = shape.to_vec();
    blocks.axes.iter().zip(&blocks.sizes).for_each(|(&axis, &size)| sizes[axis as usize] = size);
    let is_current = of(noted).and_then(|details| block_shape(details, shape)).as_ref() == Some(&sizes);
    let mut note = if is_current { noted.clone() } else { plain_note(&sizes).ok_or_else(misfit)? };

    let encoded = |field: &str, numbers: Vec<f64>, elements: &[Type]| {
        let own = note
            .table(field)
            .cloned()
            .unwrap_or_else(|| Table::new("TensorNote").with("name", field.as_bytes().to_vec()));
        let noted = tensors::import(&own, Role::Constant).ok();
        let noted = noted.filter(|ty| note.table(field).is_some() && ty.element_count() == Some(numbers.len() as i64));
        let mut types = noted.into_iter().chain(elements.iter().map(|&it| Type::tensor(&blocks.counts, it)));
        let values = types.find_map(|ty| exactly(&numbers, ty)).ok_or_else(misfit)?;
        let tensor = tensors::export(values.ty())?;
        let data = constants::encode(values.attr(), values.ty())?.into_owned();
        Ok::<_, String>(own.with_fields(&tensor, &["shape", "type"]).with("data", data))
    };
    // The optimized kernels want scales in `f16`.
    let scales = encoded("scales", element.scales().collect(), &[Type::f16(), Type::f32()])?;
    if note.table("zero_points").is_some() || element.zero_points().any(|point| point != 0) {
        let points = encoded("zero_points", element.zero_points().map(|it| it as f64).collect(), &[Type::i32()])?;
        note.set("zero_points", points);
    }
    Ok(Some(note.with("scales", scales)))
}

/// The note for blocks of these sizes that no model file has given one.
fn plain_note(sizes: &[i64]) -> Option<Table<'static>> {
    let (&last, others) = sizes.split_last()?;
    let mut details = Table::new("BlockwiseQuantization").with("block_size", last);
    if others.iter().any(|&size| size != 1) {
        details.set("block_shape", sizes.to_vec());
    }
    Some(Table::new("TensorNote").with("quantization", Table::new("QuantizationParameters").with("details", details)))
}

/// The numbers as a constant of type `ty`, if that holds them all.
fn exactly(numbers: &[f64], ty: Type) -> Option<Dense> {
    let numbers = numbers.iter().copied();
    if ty.element().is_float() {
        return Some(Dense::from_f64s(ty, numbers.clone())).filter(|values| values.f64s().eq(numbers));
    }
    let integers = numbers.clone().map(|number| number as i64);
    let values = ty.element().is_integer().then(|| Dense::from_i64s(ty, integers))?;
    values.i64s().map(|integer| integer as f64).eq(numbers).then_some(values)
}
