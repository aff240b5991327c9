//! Types and attributes, between their usual forms and vhlo's.

use relit_core_dialects::quant::{Granularity, Quantized, Storage};
use relit_core_dialects::shape;
use relit_ir::def::ParamDef;
use relit_ir::{Attr, AttrKind, Dense, FloatFormat, NamedAttr, Sign, Type, TypeKind, require, validity};

use super::*;
use crate::attributes::record::stem;
use crate::{stablehlo, translate};

fn own_type(stem: &str) -> Option<&'static ParamDef> {
    DIALECT.types.iter().copied().find(|def| def.mnemonic.strip_suffix("_v1") == Some(stem))
}

fn versioned_types(types: &[Type]) -> Option<Vec<Attr>> {
    types.iter().map(|&ty| versioned_type(ty).map(Attr::from)).collect()
}

/// `None` if vhlo has no such type.
pub fn versioned_type(ty: Type) -> Option<Type> {
    let plain = |stem: &str| Some((own_type(stem)?, Vec::new()));
    let shaped = |shape: &[i64], element| Some(vec![Attr::i64_array(shape), versioned_type(element)?.into()]);
    let (def, params) = match ty.kind() {
        TypeKind::Integer { width: 1, sign: Sign::Signless } => plain("bool")?,
        TypeKind::Float(FloatFormat::TF32) => plain("tf31")?,
        TypeKind::Integer { .. } | TypeKind::Float(_) | TypeKind::Index | TypeKind::None => plain(&ty.to_string())?,
        TypeKind::Complex(part) => (&COMPLEX_V1_TYPE, versioned_types(&[*part])?),
        TypeKind::Tuple(members) => (&TUPLE_V1_TYPE, versioned_types(members)?),
        TypeKind::Function { inputs, results } => {
            (&FUNC_V1_TYPE, vec![Attr::array(versioned_types(inputs)?), Attr::array(versioned_types(results)?)])
        }
        TypeKind::Tensor { shape: None, element, .. } => (&UNRANKED_TENSOR_V1_TYPE, versioned_types(&[*element])?),
        TypeKind::Tensor { shape: Some(shape), element, encoding } => {
            let bounds = encoding.map(versioned);
            require(bounds.is_none_or(|bounds| bounds.is(&TYPE_EXTENSIONS_V1_ATTR)))?;
            (&TENSOR_V1_TYPE, shaped(shape, *element)?.into_iter().chain(bounds).collect())
        }
        TypeKind::MemRef { shape: Some(shape), element, layout: None, space: None } => {
            (&BUFFER_V1_TYPE, shaped(shape, *element)?)
        }
        TypeKind::Dialect { def, params } => match def.dialect {
            "vhlo" => return Some(ty),
            "quant" => return versioned_quantized(Quantized::new(ty)?),
            "shape" if ty.is(&shape::WITNESS_TYPE) => plain("witness")?,
            "stablehlo" => (own_type(def.mnemonic)?, versioned_types(&types_in(params)?)?),
            _ => return None,
        },
        _ => return None,
    };
    Some(Type::dialect(def, params))
}

fn versioned_quantized(quantized: Quantized) -> Option<Type> {
    let (storage, zero_points) = (quantized.storage(), Vec::from_iter(quantized.zero_points()));
    let mut params = versioned_types(&[storage.ty, quantized.expressed()?])?;
    let def = match quantized.granularity()? {
        Granularity::PerTensor => {
            params.extend(quantized.scales().map(Attr::f64).chain(zero_points.into_iter().map(Attr::i64)));
            &QUANT_V1_TYPE
        }
        Granularity::PerAxis(axis) => {
            params.extend([
                Attr::i64(axis),
                Attr::array(quantized.scales().map(Attr::f64)),
                Attr::i64_array(&zero_points),
            ]);
            &QUANT_PER_AXIS_V1_TYPE
        }
        Granularity::SubChannel(_) => return None,
    };
    params.extend([storage.min, storage.max, storage.is_signed.into()].map(Attr::i64));
    Some(Type::dialect(def, params))
}

fn types_in(params: &[Attr]) -> Option<Vec<Type>> {
    params.iter().map(|param| param.as_type()).collect()
}

fn unversioned_types(params: &[Attr]) -> Option<Vec<Type>> {
    params.iter().map(|param| unversioned_type(param.as_type()?)).collect()
}

/// The type that a vhlo type stands for, unless that would not be valid. Any other type is returned as it is.
pub fn unversioned_type(ty: Type) -> Option<Type> {
    let (def, params) = match ty.kind() {
        TypeKind::Dialect { def, params } if def.dialect == DIALECT.name => (def, params),
        _ => return Some(ty),
    };
    let part =
        |at: usize, is_valid: fn(Type) -> bool| unversioned_type(params[at].as_type()?).filter(|&it| is_valid(it));
    let shape = || params[0].read::<Vec<i64>>().filter(|shape| validity::is_shape(shape));
    Some(match stem(def.mnemonic) {
        "bool" => Type::i1(),
        "tf31" => Type::float(FloatFormat::TF32),
        "index" => Type::index(),
        "none" => Type::none(),
        "witness" => Type::dialect(&shape::WITNESS_TYPE, []),
        "complex" => Type::complex(part(0, validity::is_complex_part)?),
        "tuple" => Type::tuple(unversioned_types(params)?),
        "func" => Type::function(unversioned_types(params[0].as_array()?)?, unversioned_types(params[1].as_array()?)?),
        "unranked_tensor" => Type::unranked_tensor(part(0, validity::is_tensor_element)?),
        "buffer" => Type::memref(Some(&shape()?), part(1, validity::is_memref_element)?, None, None),
        "tensor" => {
            let (shape, element) = (shape()?, part(1, validity::is_tensor_element)?);
            let encoding = params.get(2).copied().map(unversioned);
            validity::check_encoding(encoding, &shape, element).ok()?;
            Type::tensor(&shape, element).with_encoding(encoding)
        }
        "quant" | "quant_per_axis" => unversioned_quantized(params)?,
        name @ ("token" | "future") => {
            let def = stablehlo::DIALECT.types.iter().find(|def| def.mnemonic == name)?;
            Type::dialect(def, Vec::from_iter(unversioned_types(params)?.into_iter().map(Attr::from)))
        }
        name => match (name.strip_prefix("ui"), name.strip_prefix('i')) {
            (Some(width), _) => Type::integer(width.parse().ok()?, Sign::Unsigned),
            (_, Some(width)) => Type::int(width.parse().ok()?),
            _ => Type::float(FloatFormat::from_name(name)?),
        },
    })
}

fn unversioned_quantized(params: &[Attr]) -> Option<Type> {
    let [stored, expressed, scaling @ .., min, max, flags] = params else { return None };
    let [ty, expressed] = unversioned_types(&[*stored, *expressed])?[..] else { return None };
    require(ty.is_integer())?;
    let storage = Storage { ty, is_signed: flags.as_i64()? & 1 == 1, min: min.as_i64()?, max: max.as_i64()? };
    let quantized = match scaling {
        [scale, zero_point] => Quantized::per_tensor(storage, expressed, scale.as_f64()?, zero_point.as_i64()?),
        [axis, scales, zero_points] => {
            let (scales, zero_points): (Vec<f64>, Vec<i64>) = (scales.read()?, zero_points.read()?);
            Quantized::per_axis(storage, expressed, &scales, &zero_points, axis.as_i64()?)
        }
        _ => return None,
    };
    quantized.checked().ok().map(Type::from)
}

/// The vhlo form of an attribute. Parts that have none stay as they are. A symbol becomes a string, and an
/// `array<...>` a tensor.
pub fn versioned(attr: Attr) -> Attr {
    let wrapped = |def, inner: Attr| versioned_type(inner.ty()?).map(|_| Attr::dialect(def, [inner]));
    let converted = || match attr.kind() {
        AttrKind::Int(..) if attr.is_int(1) => wrapped(&BOOL_V1_ATTR, attr),
        AttrKind::Int(..) => wrapped(&INTEGER_V1_ATTR, attr),
        AttrKind::Float(_) => Some(Attr::dialect(&FLOAT_V1_ATTR, [attr, versioned_type(attr.ty()?)?.into()])),
        AttrKind::String(_, None) => Some(Attr::dialect(&STRING_V1_ATTR, [attr])),
        AttrKind::SymbolRef(..) => Some(versioned(Attr::string(attr.as_symbol()?))),
        AttrKind::Dense { .. } => wrapped(&TENSOR_V1_ATTR, attr),
        AttrKind::DenseArray { bytes, .. } => {
            wrapped(&TENSOR_V1_ATTR, Dense::from_slice(attr.as_dense_array()?.ty(), bytes).attr())
        }
        AttrKind::Resource { ty, resource } => {
            wrapped(&TENSOR_V1_ATTR, Dense::from_raw(*ty, (&*resource.blob().get()?.bytes).into())?.attr())
        }
        AttrKind::Type(ty) => Some(Attr::dialect(&TYPE_V1_ATTR, [versioned_type(*ty)?.into()])),
        AttrKind::Array(members) => {
            Some(Attr::dialect(&ARRAY_V1_ATTR, Vec::from_iter(members.iter().copied().map(versioned))))
        }
        AttrKind::Dictionary(entries) => {
            let params = entries.iter().flat_map(|entry| [entry.name.into(), entry.value]).map(versioned);
            Some(Attr::dialect(&DICT_V1_ATTR, Vec::from_iter(params)))
        }
        AttrKind::Enum(def, _) if def.dialect == stablehlo::DIALECT.name => translate(attr, &DIALECT),
        AttrKind::Dialect { def, .. } if def.dialect == stablehlo::DIALECT.name => record(attr, &DIALECT, versioned),
        _ => None,
    };
    converted().unwrap_or(attr)
}

/// The inverse of [`versioned`], except that strings and tensors stay such.
pub fn unversioned(attr: Attr) -> Attr {
    let converted = || match attr.kind() {
        AttrKind::Enum(def, case) if def.dialect == DIALECT.name => {
            translate(attr, &stablehlo::DIALECT).or(Some(Attr::i32(*case as i64)))
        }
        AttrKind::Array(members) => Some(Attr::array(members.iter().copied().map(unversioned))),
        AttrKind::Dialect { def, params, .. } if def.dialect == DIALECT.name => match stem(def.mnemonic) {
            "bool" | "integer" | "float" | "string" | "tensor" => Some(params[0]),
            "type" => unversioned_type(params[0].as_type()?).map(Attr::from),
            "array" => Some(Attr::array(params.iter().copied().map(unversioned))),
            "dict" => {
                let entry = |pair: &[Attr]| Some(NamedAttr::new(unversioned(pair[0]).as_name()?, unversioned(pair[1])));
                let entries = params.chunks(2).map(entry).collect::<Option<Vec<_>>>()?;
                Some(Attr::dictionary(entries)).filter(|&it| validity::has_distinct_names(it))
            }
            _ => record(attr, &stablehlo::DIALECT, unversioned),
        },
        _ => None,
    };
    converted().unwrap_or(attr)
}

/// The same record in another dialect. Those that describe meshes hold attributes, which `convert` is for.
fn record(attr: Attr, dialect: &'static relit_ir::Dialect, convert: fn(Attr) -> Attr) -> Option<Attr> {
    let twin = translate(attr, dialect)?;
    let (def, own) = (twin.def()?, attr.params(attr.def()?)?);
    let part = |&param: &Attr| if param.as_int().is_some() { param } else { convert(param) };
    let mut params = match stem(def.mnemonic) {
        "replica_group_mesh_axes" | "mesh" | "mesh_axis" | "axis_ref" => Vec::from_iter(own.iter().map(part)),
        _ => return Some(twin),
    };
    if let ("replica_group_mesh_axes", Some(mesh)) = (def.mnemonic, params[0].as_name()) {
        params[0] = Attr::symbol(mesh);
    }
    Some(Attr::dialect(def, params))
}

/// Calls `visit` for `attr`, and for each type and attribute in it that has or could have a version of its own.
pub(super) fn visit_parts(attr: Attr, visit: &mut dyn FnMut(Option<&'static ParamDef>)) {
    let (def, params) = match attr.kind() {
        AttrKind::Enum(def, _) if def.dialect == DIALECT.name => return,
        AttrKind::Dialect { def, params, .. } if def.dialect == DIALECT.name => (*def, params),
        AttrKind::Type(ty) => match ty.kind() {
            TypeKind::Dialect { def, params } if def.dialect == DIALECT.name => (*def, params),
            _ => return visit(None),
        },
        _ => return visit(None),
    };
    visit(Some(def));
    if def == &TENSOR_V1_ATTR || def == &INTEGER_V1_ATTR {
        return params[0].ty().and_then(versioned_type).into_iter().for_each(|ty| visit_parts(ty.into(), visit));
    }
    let holds_any = def == &ARRAY_V1_ATTR || def == &DICT_V1_ATTR;
    for param in params {
        let members = param.as_array().filter(|_| !holds_any).unwrap_or(std::slice::from_ref(param));
        let parts = members.iter().filter(|part| holds_any || part.def().is_some() || part.as_type().is_some());
        parts.for_each(|&part| visit_parts(part, visit));
    }
}
