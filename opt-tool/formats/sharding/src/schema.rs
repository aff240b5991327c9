//! The fields of an `OpSharding`.

use relit_protobuf::{Enum, Message};

pub const REPLICATED: i64 = 0;
pub const MAXIMAL: i64 = 1;
pub const TUPLE: i64 = 2;
pub const TILED: i64 = 3;
pub const MANUAL: i64 = 4;
pub const UNKNOWN: i64 = 5;

pub const KINDS: &str = "REPLICATED MAXIMAL TUPLE OTHER MANUAL UNKNOWN";
const ELEMENTS: &str =
    "PRIMITIVE_TYPE_INVALID PRED S8 S16 S32 S64 U8 U16 U32 U64 F16 F32 F64 TUPLE OPAQUE_TYPE C64 BF16 TOKEN C128";

static KIND: Enum = relit_protobuf::numbered_from_zero!(KINDS);
static ELEMENT: Enum = relit_protobuf::numbered_from_zero!(ELEMENTS);

relit_protobuf::messages! {
    SHARDING {
        1 type: Implicit Enum(&KIND);
        2 tile_shape: Explicit Nested(&SHAPE);
        3 tile_assignment_dimensions: Repeated Signed;
        4 tile_assignment_devices: Repeated Signed;
        5 tuple_shardings: Repeated Nested(&SHARDING);
        6 replicate_on_last_tile_dim: Implicit Bool;
        8 last_tile_dims: Repeated Enum(&KIND);
        9 iota_reshape_dims: Repeated Signed;
        10 iota_transpose_perm: Repeated Signed32;
    }
    SHAPE {
        2 element_type: Implicit Enum(&ELEMENT);
        3 dimensions: Repeated Signed;
        4 tuple_shapes: Repeated Nested(&SHAPE);
        5 layout: Explicit Nested(&LAYOUT);
        6 is_dynamic_dimension: Repeated Bool;
    }
    LAYOUT {
        1 minor_to_major: Repeated Signed;
    }
}

pub fn maximal(device: i64) -> Message {
    let whole = SHARDING.message().with("type", MAXIMAL).with("tile_assignment_dimensions", 1i64);
    whole.with("tile_assignment_devices", device)
}
