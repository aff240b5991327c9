//! The attributes of an op as vhlo and TensorFlow Lite store them: none is left out, and dimension numbers come one by
//! one. `stablehlo` leaves out what is implied, and gathers those numbers in records. The values here are not versioned.

use relit_ir::def::AttrDef;
use relit_ir::{Attr, AttrKind, Dense, Ir, NamedAttr, Op, OpDef, Type};

use crate::attributes::record::{self, Field};
use crate::stablehlo::{self, ApiVersion, ComparisonType, Precision};
use crate::{
    ChannelHandle, ConvDimensions, DotAlgorithm, DotDimensions, GatherDimensions, ResultAccuracy, ScatterDimensions,
};

/// The mnemonic and the fields of the record that an op keeps under `name`.
fn record_of(def: &OpDef, name: &str) -> Option<(&'static str, &'static [Field])> {
    Some(match name {
        "algorithm" => ("dot_algorithm", DotAlgorithm::FIELDS),
        "channel_handle" => ("channel_handle", ChannelHandle::FIELDS),
        "dot_dimension_numbers" => ("dot", DotDimensions::FIELDS),
        "scatter_dimension_numbers" => ("scatter", ScatterDimensions::FIELDS),
        "dimension_numbers" if def.name.ends_with("gather") => ("gather", GatherDimensions::FIELDS),
        "dimension_numbers" => ("conv", ConvDimensions::FIELDS),
        _ => return None,
    })
}

fn stored_name(field: &Field) -> &'static str {
    match field.name {
        "handle" => "channel_id",
        "type" => "channel_type",
        name => name,
    }
}

fn list(element: Type, values: &[i64]) -> Attr {
    Dense::int_vector(element, values).attr()
}

/// What leaving out the attribute `name` means, beside the op's `others`.
pub(super) fn implied(name: &str, others: &[NamedAttr]) -> Option<Attr> {
    let axes = || {
        let sizes = ["window_dimensions", "input_spatial_dimensions"].map(|name| NamedAttr::find(others, name));
        Some(sizes.into_iter().flatten().find_map(Attr::read::<Vec<i64>>)?.len())
    };
    let is_typed = || NamedAttr::find(others, "api_version") == Some(ApiVersion::ApiVersionTypedFfi.into());
    Some(match name {
        "base_dilations" | "lhs_dilation" | "rhs_dilation" | "window_dilations" | "window_strides" => {
            list(Type::i64(), &vec![1; axes()?])
        }
        "window_reversal" => list(Type::i1(), &vec![0; axes()?]),
        "padding" => Dense::from_i64s(Type::tensor(&[axes()? as i64, 2], Type::i64()), vec![0; 2 * axes()?]).attr(),
        "input_batching_dims"
        | "known_expanding_dimensions"
        | "known_nonexpanding_dimensions"
        | "operand_batching_dims"
        | "scatter_indices_batching_dims"
        | "source_target_pairs"
        | "start_indices_batching_dims" => list(Type::i64(), &[]),
        "arg_attrs" | "layout" | "operand_layouts" | "res_attrs" | "result_layouts" => Attr::array::<Attr>([]),
        "backend_config" if is_typed() => Attr::dictionary([]),
        "backend_config" | "sym_visibility" => Attr::string(""),
        "channel_id" | "channel_type" | "version" => Attr::i64(0),
        "compare_type" => ComparisonType::Notype.into(),
        "precision_config" => Attr::array([Precision::Default; 2]),
        "result_accuracy" => ResultAccuracy::default().attr(&stablehlo::DIALECT),
        "use_global_device_ids" => false.into(),
        _ if DotAlgorithm::FIELDS.iter().any(|field| field.name == name) => Type::none().into(),
        _ => return None,
    })
}

fn default_of(attr: &AttrDef, others: &[NamedAttr]) -> Option<Attr> {
    implied(attr.name, others).or(attr.default.map(|make| make()))
}

/// Whether an op of this kind, with these `others`, means the same without `attr`.
pub fn is_implied(def: &OpDef, NamedAttr { name, value }: NamedAttr, others: &[NamedAttr]) -> bool {
    let is_empty = |name| NamedAttr::find(others, name).is_none_or(|layouts| layouts.as_array() == Some(&[]));
    let numbers = |attr: Attr| attr.read::<Vec<i64>>().or_else(|| Some(vec![attr.as_i64()?]));
    let default = match def.attr(&name) {
        Some(attr) if !attr.optional => return false,
        Some(attr) => default_of(attr, others),
        None => implied(&name, others),
    };
    match name.as_str() {
        // One list says something as long as the other does.
        "operand_layouts" | "result_layouts" => is_empty("operand_layouts") && is_empty("result_layouts"),
        "precision_config" => {
            value.read::<Vec<Precision>>().is_some_and(|all| all.iter().all(|&it| it == Precision::Default))
        }
        _ => default
            .is_some_and(|default| default == value || numbers(value).is_some_and(|own| Some(own) == numbers(default))),
    }
}

/// The inherent attributes of a `stablehlo` or `func` op, spelled out.
pub fn spell_out(op: Op, ir: &Ir) -> Vec<NamedAttr> {
    let (def, mut spelled, mut missing) = (op.def(ir), Vec::new(), Vec::new());
    for attr in def.attrs {
        match (op.attr(ir, attr.name), record_of(def, attr.name)) {
            (Some(value), Some((mnemonic, fields))) => {
                let parts = fields.iter().zip(record::params(value, mnemonic).unwrap_or_default());
                spelled.extend(parts.map(|(field, &part)| NamedAttr::new(stored_name(field), as_stored(part))));
            }
            (None, Some((_, fields))) => {
                spelled.extend(
                    fields.iter().map(stored_name).filter_map(|name| Some(NamedAttr::new(name, implied(name, &[])?))),
                );
            }
            (Some(value), None) => spelled.push(NamedAttr::new(attr.name, as_stored(value))),
            (None, None) => missing.push(attr),
        }
    }
    // Only transfers to and from the host keep the type of their channel.
    spelled.retain(|attr| attr.name != "channel_type" || def.attr("is_host_transfer").is_some());
    for attr in missing {
        spelled.extend(default_of(attr, &spelled).map(|value| NamedAttr::new(attr.name, value)));
    }
    spelled
}

fn as_stored(value: Attr) -> Attr {
    match (value.kind(), value.as_dense_array()) {
        (AttrKind::Unit, _) => true.into(),
        (_, Some(array)) => array.with_type(array.ty()).attr(),
        _ => value,
    }
}

/// The other forms that a stored value may stand for.
fn other_forms(value: Attr) -> impl Iterator<Item = Attr> {
    let symbol = |attr: &Attr| attr.as_name().map(Attr::symbol);
    let as_array = |dense: Dense| Some(Attr::int_array(dense.element_type(), value.read::<Vec<i64>>()?));
    let forms = [
        value.as_dense().filter(|dense| dense.has_ints() && dense.ty().rank() == Some(1)).and_then(as_array),
        symbol(&value),
        value.as_array().and_then(|names| names.iter().map(symbol).collect::<Option<Vec<_>>>()).map(Attr::array),
        value.as_i64().filter(|&number| i32::try_from(number).is_ok()).map(Attr::i32),
        (value == true.into()).then(Attr::unit),
    ];
    forms.into_iter().flatten()
}

/// The inverse of [`spell_out`], for an op of kind `def`. The error is the name of an attribute that does not fit.
pub fn gather(def: &OpDef, spelled: &[NamedAttr]) -> Result<Vec<NamedAttr>, &'static str> {
    let mut attrs = Vec::new();
    for attr in def.attrs {
        let value = match record_of(def, attr.name) {
            Some((mnemonic, fields)) => gather_record(attr, mnemonic, fields, spelled)?,
            None => {
                let stored = NamedAttr::find(spelled, attr.name);
                let stored = stored.filter(|&value| !is_implied(def, NamedAttr::new(attr.name, value), spelled));
                let fits = |&form: &Attr| (attr.constraint.accepts)(form);
                stored.map(|value| if fits(&value) { value } else { other_forms(value).find(fits).unwrap_or(value) })
            }
        };
        attrs.extend(value.map(|value| NamedAttr::new(attr.name, value)));
    }
    Ok(attrs)
}

fn gather_record(
    attr: &AttrDef,
    mnemonic: &str,
    fields: &[Field],
    spelled: &[NamedAttr],
) -> Result<Option<Attr>, &'static str> {
    let given = |field| NamedAttr::find(spelled, stored_name(field));
    if attr.optional
        && fields.iter().all(|field| given(field).is_none_or(|it| Some(it) == implied(stored_name(field), &[])))
    {
        return Ok(None);
    }
    let part = |field: &Field| match (NamedAttr::find(spelled, stored_name(field)), (field.default)()) {
        (Some(value), Some(default)) if default.as_int().is_some() => value.as_i64().map(Attr::i64),
        (Some(value), Some(_)) => value.read::<Vec<i64>>().map(|list| Attr::i64_array(&list)),
        (value, default) => value.or(default),
    };
    let params = fields.iter().map(part).collect::<Option<Vec<_>>>().ok_or(attr.name)?;
    if mnemonic == "dot_algorithm" && DotAlgorithm::from_params(&params).is_none() {
        return Err(attr.name);
    }
    Ok(Some(record::make(&stablehlo::DIALECT, mnemonic, params)))
}
