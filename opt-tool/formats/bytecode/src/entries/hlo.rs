//! The codes and fields of the HLO dialects, and of `sdy`.

use super::table::Field::*;
use super::table::Row;
use crate::read::Kind;

/// Each row is a code, a mnemonic, its fields, and after `in` the parameter of each if they are not in order.
macro_rules! rows {
    ($($code:literal $mnemonic:literal $fields:tt $(in [$($order:literal),*])?,)*) => {
        &[$(Row { code: $code, mnemonic: $mnemonic, fields: &$fields, order: &[$($($order),*)?] }),*]
    };
}

pub fn rows(dialect: &str, kind: Kind) -> impl Iterator<Item = &'static Row> + use<> {
    let (shared, own): (&[Row], &[Row]) = match (dialect, kind) {
        ("stablehlo", Kind::Attr) => (HLO_ATTRS, STABLEHLO_ATTRS),
        ("stablehlo", Kind::Type) => (&[], rows! { 0 "token" [], 1 "future" [AllTypes], }),
        ("mhlo", Kind::Attr) => (HLO_ATTRS, MHLO_ATTRS),
        ("mhlo", Kind::Type) => (&[], rows! { 0 "token" [], 1 "async_bundle" [AllTypes], }),
        ("chlo", Kind::Attr) => (&[], rows! { 0 "comparison_direction" [Case], 1 "comparison_type" [Case], }),
        ("vhlo", Kind::Attr) => (&[], VHLO_ATTRS),
        ("vhlo", Kind::Type) => (&[], VHLO_TYPES),
        ("sdy", Kind::Attr) => (&[], SDY_ATTRS),
        _ => (&[], &[]),
    };
    shared.iter().chain(own)
}

const HLO_ATTRS: &[Row] = rows! {
    1 "channel_handle" [Signed, Signed],
    2 "comparison_direction" [Case],
    3 "comparison_type" [Case],
    4 "conv" [Signed, Signed, Ints, Signed, Signed, Ints, Signed, Signed, Ints],
    5 "dot" [Ints, Ints, Ints, Ints],
    6 "fft_type" [Case],
    7 "gather" [Ints, Ints, Ints, Ints, Ints, Signed],
    8 "precision" [Case],
    9 "rng_algorithm" [Case],
    10 "rng_distribution" [Case],
    11 "scatter" [Ints, Ints, Ints, Ints, Ints, Signed],
    12 "transpose" [Case],
};

const STABLEHLO_ATTRS: &[Row] = rows! {
    13 "bounds" [Ints],
    14 "output_operand_alias" [Ints, Signed, Ints],
    15 "dot_algorithm" [Type, Type, Type, Signed, Signed, Signed, BoolByte],
    16 "result_accuracy_mode" [Case],
    17 "result_accuracy" [Double, Double, Signed, Attr(Some("result_accuracy_mode"))],
    18 "replica_group_mesh_axes" [Attr(None), Attrs(Some("axis_ref"))],
    19 "sub_axis_info" [Signed, Signed],
    20 "axis_ref" [Attr(None), Flagged(Some("sub_axis_info"))],
    21 "mesh_axis" [Attr(None), Signed],
    22 "mesh" [Attr(None), Flagged(None)],
};

const MHLO_ATTRS: &[Row] = rows! {
    0 "result_alias" [Ints, FirstAndInts, Bool],
    13 "type_extensions" [Ints],
    16 "output_operand_alias" [Ints, Signed, Ints],
    17 "result_accuracy_mode" [Case],
    18 "result_accuracy" [Double, Double, Signed, Attr(Some("result_accuracy_mode"))],
};

const VHLO_ATTRS: &[Row] = rows! {
    1 "array_v1" [AllAttrs],
    2 "bool_v1" [Bool],
    3 "comparison_direction_v1" [Case],
    4 "comparison_type_v1" [Case],
    5 "api_version_v1" [Case],
    6 "dict_v1" [AllPairs],
    7 "fft_type_v1" [Case],
    8 "float_v1" [VersionedFloat],
    9 "integer_v1" [VersionedInteger],
    10 "output_operand_alias_v1" [Ints, Signed, Ints],
    11 "precision_v1" [Case],
    12 "rng_algorithm_v1" [Case],
    13 "rng_distribution_v1" [Case],
    14 "string_v1" [Text],
    15 "tensor_v1" [VersionedDense],
    16 "transpose_v1" [Case],
    17 "type_v1" [Type],
    18 "type_extensions_v1" [Ints],
    19 "result_accuracy_mode_v1" [Case],
    20 "result_accuracy_v1" [Double, Double, Signed, Attr(Some("result_accuracy_mode_v1"))],
    21 "sub_axis_info_v1" [Signed, Signed],
    22 "axis_ref_v1" [Attr(Some("string_v1")), Flagged(Some("sub_axis_info_v1"))],
    23 "replica_group_mesh_axes_v1" [Attr(None), Attr(Some("array_v1"))],
    24 "mesh_axis_v1" [Attr(Some("string_v1")), Signed],
    25 "mesh_v1" [Attr(Some("array_v1")), Optional(Some("tensor_v1"))],
};

const VHLO_TYPES: &[Row] = rows! {
    20 "tensor_v1" [Ints, Type],
    21 "tensor_v1" [Attr(None), Ints, Type] in [2, 0, 1],
    25 "unranked_tensor_v1" [Type],
    41 "buffer_v1" [Ints, Type],
    1 "complex_v1" [Type],
    8 "func_v1" [Types, Types],
    23 "tuple_v1" [AllTypes],
    42 "future_v1" [AllTypes],
    24 "quant_v1" [Unsigned, Type, Type, Double, Signed, Signed, Signed] in [6, 0, 1, 2, 3, 4, 5],
    30 "quant_per_axis_v1" [Unsigned, Type, Type, Unsigned, Signed, Signed, Doubles, Ints] in [7, 0, 1, 2, 5, 6, 3, 4],
    0 "bool_v1" [], 2 "bf16_v1" [], 3 "f16_v1" [], 4 "f32_v1" [], 5 "f64_v1" [], 6 "f8E4M3FN_v1" [], 7 "f8E5M2_v1" [],
    9 "index_v1" [], 10 "i4_v1" [], 11 "i8_v1" [], 12 "i16_v1" [], 13 "i32_v1" [], 14 "i64_v1" [], 15 "ui4_v1" [],
    16 "ui8_v1" [], 17 "ui16_v1" [], 18 "ui32_v1" [], 19 "ui64_v1" [], 22 "token_v1" [], 26 "witness_v1" [],
    27 "f8E4M3FNUZ_v1" [], 28 "f8E5M2FNUZ_v1" [], 29 "f8E4M3B11FNUZ_v1" [], 31 "i2_v1" [], 32 "ui2_v1" [],
    33 "none_v1" [], 34 "tf31_v1" [], 35 "f8E4M3_v1" [], 36 "f8E3M4_v1" [], 37 "f4E2M1FN_v1" [], 38 "f6E2M3FN_v1" [],
    39 "f6E3M2FN_v1" [], 40 "f8E8M0FNU_v1" [],
};

const AXES: super::table::Field = Attrs(Some("axis_ref"));

const SDY_ATTRS: &[Row] = rows! {
    0 "manual_axes" [Names],
    1 "mesh_axis" [Text, Signed],
    2 "mesh" [Attrs(Some("mesh_axis")), Ints],
    3 "sub_axis_info" [Signed, Signed],
    4 "axis_ref" [Text, Optional(Some("sub_axis_info"))],
    5 "dimension_sharding" [AXES, BoolByte, OptionalUnsigned],
    6 "sharding" [Attr(None), Attrs(Some("dimension_sharding")), AXES, NoAttrs],
    15 "sharding" [Attr(None), Attrs(Some("dimension_sharding")), AXES, AXES],
    7 "sharding_per_value" [Attrs(Some("sharding"))],
    16 "sharding_per_value" [Attrs(Some("sharding"))],
    8 "dim_mapping" [Ints],
    9 "tensor_mapping" [Attrs(Some("dim_mapping"))],
    10 "op_sharding_rule" [Ints, Attrs(Some("tensor_mapping")), Attrs(Some("tensor_mapping")), Ints, Ints, Ints, Ints, BoolByte],
    11 "axis_ref_list" [AXES],
    12 "list_of_axis_ref_lists" [Attrs(Some("axis_ref_list"))],
    13 "all_to_all_param" [AXES, Signed, Signed],
    14 "all_to_all_param_list" [Attrs(Some("all_to_all_param"))],
};
