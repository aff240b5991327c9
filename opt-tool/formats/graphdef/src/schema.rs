//! The messages of a GraphDef.

use relit_protobuf::{Enum, messages};
use relit_tensorflow_dialects::tf_type::DataType;

/// What the number of a reference type has on top of that of its plain type.
pub const REF_OFFSET: i64 = 100;

pub static DATA_TYPE: Enum = Enum {
    name: |number| {
        let (plain, suffix) = if number > REF_OFFSET { (number - REF_OFFSET, "_REF") } else { (number, "") };
        DataType::ALL.iter().find(|&&dtype| dtype as i64 == plain).map(|dtype| [dtype.name(), suffix].concat())
    },
    number: |name| {
        if name == "DT_INVALID" {
            return Some(0);
        }
        let (plain, offset) = name.strip_suffix("_REF").map_or((name, 0), |plain| (plain, REF_OFFSET));
        DataType::ALL.iter().find(|dtype| dtype.name() == plain).map(|&dtype| dtype as i64 + offset)
    },
};

messages! {
    GRAPH {
        1 node: Repeated Nested(&NODE);
        2 library: Explicit Nested(&LIBRARY);
        3 version: Implicit Ignored;
        4 versions: Explicit Nested(&VERSIONS);
        5 debug_info: Explicit Nested(&DEBUG_INFO);
    }
    VERSIONS {
        1 producer: Implicit Signed32;
        2 min_consumer: Implicit Signed32;
        3 bad_consumers: Repeated Signed32;
    }
    LIBRARY {
        1 function: Repeated Nested(&FUNCTION);
        2 gradient: Repeated Nested(&GRADIENT);
        3 registered_gradients: Repeated Ignored;
    }
    GRADIENT {
        1 function_name: Implicit Bytes;
        2 gradient_func: Implicit Bytes;
    }
    FUNCTION {
        1 signature: Explicit Nested(&SIGNATURE);
        3 node_def: Repeated Nested(&NODE);
        4 ret: Repeated Nested(&NAME_ENTRY);
        5 attr: Repeated Nested(&ATTR_ENTRY);
        6 control_ret: Repeated Nested(&NAME_ENTRY);
        7 arg_attr: Repeated Nested(&ARG_ATTRS_ENTRY);
        8 resource_arg_unique_id: Repeated Nested(&ID_ENTRY);
    }
    SIGNATURE {
        1 name: Implicit Bytes;
        2 input_arg: Repeated Nested(&ARG);
        3 output_arg: Repeated Nested(&ARG);
        4 attr: Repeated Nested(&ATTR_DEF);
        5 summary: Implicit Ignored;
        6 description: Implicit Ignored;
        8 deprecation: Explicit Ignored;
        16 is_aggregate: Implicit Ignored;
        17 is_stateful: Implicit Bool;
        18 is_commutative: Implicit Ignored;
        19 allows_uninitialized_input: Implicit Ignored;
        20 control_output: Repeated Bytes;
        21 is_distributed_communication: Implicit Ignored;
    }
    ATTR_DEF {
        1 name: Implicit Bytes;
        2 type: Implicit Ignored;
        3 default_value: Explicit Nested(&ATTR);
        4 description: Implicit Ignored;
        5 has_minimum: Implicit Ignored;
        6 minimum: Implicit Ignored;
        7 allowed_values: Explicit Ignored;
    }
    ARG {
        1 name: Implicit Bytes;
        2 description: Implicit Ignored;
        3 type: Implicit Enum(&DATA_TYPE);
        4 type_attr: Implicit Bytes;
        5 number_attr: Implicit Bytes;
        6 type_list_attr: Implicit Bytes;
        7 handle_data: Repeated Nested(&HELD_TYPE);
        16 is_ref: Implicit Bool;
        17 experimental_full_type: Explicit Ignored;
    }
    NAME_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Bytes;
    }
    ID_ENTRY {
        1 key: Explicit Unsigned;
        2 value: Explicit Unsigned;
    }
    ARG_ATTRS_ENTRY {
        1 key: Explicit Unsigned;
        2 value: Explicit Nested(&ARG_ATTRS);
    }
    ARG_ATTRS {
        1 attr: Repeated Nested(&ATTR_ENTRY);
    }
    NODE {
        1 name: Implicit Bytes;
        2 op: Implicit Bytes;
        3 input: Repeated Bytes;
        4 device: Implicit Bytes;
        5 attr: Repeated Nested(&ATTR_ENTRY);
        6 experimental_debug_info: Explicit Nested(&ORIGINS);
        7 experimental_type: Explicit Ignored;
    }
    ORIGINS {
        1 original_node_names: Repeated Bytes;
        2 original_func_names: Repeated Bytes;
    }
    ATTR_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&ATTR);
    }
    ATTR {
        1 list: Explicit Nested(&LIST);
        2 s: Explicit Bytes;
        3 i: Explicit Signed;
        4 f: Explicit Float;
        5 b: Explicit Bool;
        6 type: Explicit Enum(&DATA_TYPE);
        7 shape: Explicit Nested(&SHAPE);
        8 tensor: Explicit Nested(&TENSOR);
        9 placeholder: Explicit Bytes;
        10 func: Explicit Nested(&FUNC);
    }
    LIST {
        2 s: Repeated Bytes;
        3 i: Repeated Signed;
        4 f: Repeated Float;
        5 b: Repeated Bool;
        6 type: Repeated Enum(&DATA_TYPE);
        7 shape: Repeated Nested(&SHAPE);
        8 tensor: Repeated Nested(&TENSOR);
        9 func: Repeated Nested(&FUNC);
    }
    FUNC {
        1 name: Implicit Bytes;
        2 attr: Repeated Nested(&ATTR_ENTRY);
    }
    SHAPE {
        2 dim: Repeated Nested(&DIM);
        3 unknown_rank: Implicit Bool;
    }
    DIM {
        1 size: Implicit Signed;
        2 name: Implicit Bytes;
    }
    TENSOR {
        1 dtype: Implicit Enum(&DATA_TYPE);
        2 tensor_shape: Explicit Nested(&SHAPE);
        3 version_number: Implicit Signed32;
        4 tensor_content: Implicit Bytes;
        5 float_val: Repeated Float;
        6 double_val: Repeated Double;
        7 int_val: Repeated Signed32;
        8 string_val: Repeated Bytes;
        9 scomplex_val: Repeated Float;
        10 int64_val: Repeated Signed;
        11 bool_val: Repeated Bool;
        12 dcomplex_val: Repeated Double;
        13 half_val: Repeated Signed32;
        14 resource_handle_val: Repeated Nested(&RESOURCE_HANDLE);
        15 variant_val: Repeated Nested(&VARIANT);
        16 uint32_val: Repeated Unsigned32;
        17 uint64_val: Repeated Unsigned;
        18 float8_val: Implicit Bytes;
    }
    RESOURCE_HANDLE {
        1 device: Implicit Bytes;
        2 container: Implicit Bytes;
        3 name: Implicit Bytes;
        4 hash_code: Implicit Unsigned;
        5 maybe_type_name: Implicit Bytes;
        6 dtypes_and_shapes: Repeated Nested(&HELD_TYPE);
    }
    HELD_TYPE {
        1 dtype: Implicit Enum(&DATA_TYPE);
        2 shape: Explicit Nested(&SHAPE);
    }
    VARIANT {
        1 type_name: Implicit Bytes;
        2 metadata: Implicit Bytes;
        3 tensors: Repeated Nested(&TENSOR);
    }
    DEBUG_INFO {
        1 files: Repeated Bytes;
        2 traces: Repeated Nested(&NAMED_TRACE);
        4 frames_by_id: Repeated Nested(&NUMBERED_FRAME);
        5 name_to_trace_id: Repeated Nested(&NAMED_NUMBER);
        6 traces_by_id: Repeated Nested(&NUMBERED_TRACE);
    }
    TRACE {
        1 file_line_cols: Repeated Nested(&FRAME);
        2 frame_id: Repeated Fixed64;
    }
    FRAME {
        1 file_index: Explicit Signed32;
        2 line: Explicit Signed32;
        3 col: Explicit Signed32;
        4 func: Explicit Ignored;
        5 code: Explicit Ignored;
    }
    NAMED_TRACE {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&TRACE);
    }
    NAMED_NUMBER {
        1 key: Explicit Bytes;
        2 value: Explicit Fixed64;
    }
    NUMBERED_FRAME {
        1 key: Explicit Fixed64;
        2 value: Explicit Nested(&FRAME);
    }
    NUMBERED_TRACE {
        1 key: Explicit Fixed64;
        2 value: Explicit Nested(&TRACE);
    }
}
