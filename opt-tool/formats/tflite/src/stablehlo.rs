//! Between the options of StableHLO operators and the attributes of `stablehlo` ops.
//!
//! A model has the attributes of `vhlo`: every one is spelled out, and dimension numbers come one by one. `stablehlo`
//! leaves out what is implied, and gathers those numbers in a record.

use relit_hlo::{ConvDimensions, DotDimensions, GatherDimensions, ScatterDimensions, stablehlo, translate};
use relit_ir::{Attr, AttrKind, Dense, Ir, NamedAttr, Op, OpDef, Type};

use crate::flat::schema::TableDef;
use crate::options::attr_name;

/// The attribute in which an op gathers its dimension numbers.
struct Record {
    op: &'static str,
    name: &'static str,
    gather: fn(&[NamedAttr]) -> Attr,
    split: fn(Attr) -> Option<Vec<NamedAttr>>,
}

macro_rules! records {
    ($($op:literal $name:literal $ty:ident { $($number:ident)* ; $($list:ident)* })*) => {
        &[$(Record {
            op: $op,
            name: $name,
            gather: |parts| {
                let part = |name| NamedAttr::find(parts, name);
                let record = $ty {
                    $($number: part(stringify!($number)).and_then(Attr::read).unwrap_or_default(),)*
                    $($list: part(stringify!($list)).and_then(Attr::read).unwrap_or_default(),)*
                };
                record.attr(&stablehlo::DIALECT)
            },
            split: |attr| {
                let record: $ty = attr.read()?;
                Some(vec![
                    $(NamedAttr::new(stringify!($number), Attr::i64(record.$number)),)*
                    $(NamedAttr::new(stringify!($list), Attr::i64_list(&record.$list)),)*
                ])
            },
        }),*]
    };
}

const RECORDS: &[Record] = records! {
    "convolution" "dimension_numbers" ConvDimensions {
        input_batch_dimension input_feature_dimension kernel_input_feature_dimension kernel_output_feature_dimension
        output_batch_dimension output_feature_dimension;
        input_spatial_dimensions kernel_spatial_dimensions output_spatial_dimensions
    }
    "dot_general" "dot_dimension_numbers" DotDimensions {
        ; lhs_batching_dimensions rhs_batching_dimensions lhs_contracting_dimensions rhs_contracting_dimensions
    }
    "gather" "dimension_numbers" GatherDimensions {
        index_vector_dim;
        offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims start_index_map
    }
    "scatter" "scatter_dimension_numbers" ScatterDimensions {
        index_vector_dim;
        update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims
        scatter_dims_to_operand_dims
    }
};

/// The optional lists that describe a window: what one that is left out holds, and how many times for each axis.
const WINDOW_LISTS: [(&str, i64, usize); 7] = [
    ("base_dilations", 1, 1),
    ("lhs_dilation", 1, 1),
    ("padding", 0, 2),
    ("rhs_dilation", 1, 1),
    ("window_dilations", 1, 1),
    ("window_reversal", 0, 1),
    ("window_strides", 1, 1),
];

fn record_of(def: &OpDef) -> Option<&'static Record> {
    RECORDS.iter().find(|record| record.op == def.mnemonic())
}

/// The `stablehlo` op that a `vhlo` op is a version of.
pub fn op_for(versioned: &OpDef) -> Option<&'static OpDef> {
    stablehlo::DIALECT.op(&format!("stablehlo.{}", versioned.mnemonic().strip_suffix("_v1")?))
}

/// Whether an op means the same without the attribute.
fn is_implied(def: &OpDef, NamedAttr { name, value }: NamedAttr) -> bool {
    let Some(attr) = def.attr(&name).filter(|attr| attr.optional) else { return false };
    let is_first_case = |attr: &Attr| matches!(attr.kind(), AttrKind::Enum(_, 0));
    match (attr.default, WINDOW_LISTS.iter().find(|(list, ..)| name == *list)) {
        (Some(default), _) => value == default(),
        (_, Some(&(_, implied, _))) => {
            value.read::<Vec<i64>>().is_some_and(|list| list.iter().all(|&member| member == implied))
        }
        _ => {
            is_first_case(&value)
                || value.as_str() == Some("")
                || value.as_array().is_some_and(|members| members.iter().all(is_first_case))
        }
    }
}

/// The attributes of the `stablehlo` op `def`, from an operator's options.
pub fn attributes(def: &OpDef, options: &[NamedAttr]) -> Vec<NamedAttr> {
    let symbol = |attr: Attr| attr.as_name().map_or(attr, Attr::symbol);
    let convert = |&NamedAttr { name, value }: &NamedAttr| {
        let value = match (name.as_str(), value.kind(), value.as_dense()) {
            ("api_version", AttrKind::Enum(_, case), _) => Attr::i32(*case as i64),
            ("version", ..) => value.as_i64().map_or(value, Attr::i32),
            ("decomposition", ..) => symbol(value),
            ("called_computations", AttrKind::Array(names), _) => Attr::array(names.iter().copied().map(symbol)),
            (name, _, Some(list)) if name != "padding" => Attr::int_array(list.element_type(), list.i64s()),
            _ => translate(value, &stablehlo::DIALECT).unwrap_or(value),
        };
        NamedAttr::new(name, value)
    };
    let own = options.iter().filter(|option| def.attr(&option.name).is_some()).map(convert);
    let record = record_of(def).map(|record| NamedAttr::new(record.name, (record.gather)(options)));
    own.filter(|&attr| !is_implied(def, attr)).chain(record).collect()
}

/// The inverse of [`attributes`]. The error is the name of an attribute that `table` has no field for.
pub fn options(op: Op, table: Option<&'static TableDef>, ir: &Ir) -> Result<Vec<NamedAttr>, &'static str> {
    let (def, mut options) = (op.def(ir), Vec::new());
    for attr in def.attrs {
        let Some(value) = op.attr_or_default(ir, attr.name) else { continue };
        match record_of(def).filter(|record| record.name == attr.name) {
            Some(record) => options.extend((record.split)(value).ok_or(attr.name)?),
            None => options.push(NamedAttr::new(attr.name, value)),
        }
    }
    let has_field = |name: &str| table.is_some_and(|table| table.fields.iter().any(|field| attr_name(field) == name));
    let says_nothing = |option: NamedAttr| option.value.as_array() == Some(&[]) || is_implied(def, option);
    if let Some(lost) = options.iter().find(|&&option| !has_field(&option.name) && !says_nothing(option)) {
        return Err(lost.name.as_str());
    }
    let axes = ["window_dimensions", "input_spatial_dimensions"].map(|name| NamedAttr::find(&options, name));
    let axes = axes.into_iter().flatten().find_map(Attr::read::<Vec<i64>>).unwrap_or_default().len();
    let is_left_out = |name: &str| def.attr(name).is_some() && !op.has_attr(ir, name);
    for (name, implied, per_axis) in WINDOW_LISTS.into_iter().filter(|(name, ..)| is_left_out(name)) {
        options.push(NamedAttr::new(name, Dense::int_vector(Type::i64(), &vec![implied; per_axis * axes])));
    }
    if is_left_out("precision_config") {
        options.push(NamedAttr::new("precision_config", Attr::string_list(&["DEFAULT"; 2])));
    }
    Ok(options)
}
