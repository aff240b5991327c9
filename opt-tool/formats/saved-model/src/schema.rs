//! The messages of a SavedModel and of a checkpoint.

use relit_graphdef::schema::{DATA_TYPE, GRAPH, SHAPE, SIGNATURE as OP_DEF, VERSIONS};

relit_protobuf::messages! {
    SAVED_MODEL {
        1 saved_model_schema_version: Implicit Ignored;
        2 meta_graphs: Repeated Nested(&META_GRAPH);
    }
    META_GRAPH {
        1 meta_info_def: Explicit Nested(&META_INFO);
        2 graph_def: Explicit Nested(&GRAPH);
        3 saver_def: Explicit Nested(&SAVER);
        4 collection_def: Repeated Nested(&COLLECTION_ENTRY);
        5 signature_def: Repeated Nested(&SIGNATURE_ENTRY);
        6 asset_file_def: Repeated Nested(&ASSET);
        7 object_graph_def: Explicit Nested(&OBJECT_GRAPH);
    }
    META_INFO {
        1 meta_graph_version: Implicit Ignored;
        2 stripped_op_list: Explicit Nested(&OP_LIST);
        3 any_info: Explicit Ignored;
        4 tags: Repeated Bytes;
        5 tensorflow_version: Implicit Ignored;
        6 tensorflow_git_version: Implicit Ignored;
        7 stripped_default_attrs: Implicit Ignored;
        8 function_aliases: Repeated Ignored;
    }
    OP_LIST {
        1 op: Repeated Nested(&OP_DEF);
    }
    SAVER {
        1 filename_tensor_name: Implicit Bytes;
        2 save_tensor_name: Implicit Ignored;
        3 restore_op_name: Implicit Bytes;
        4 max_to_keep: Implicit Ignored;
        5 sharded: Implicit Ignored;
        6 keep_checkpoint_every_n_hours: Implicit Ignored;
        7 version: Implicit Ignored;
    }
    COLLECTION_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&COLLECTION);
    }
    COLLECTION {
        1 node_list: Explicit Nested(&NAMES);
        2 bytes_list: Explicit Ignored;
        3 int64_list: Explicit Ignored;
        4 float_list: Explicit Ignored;
        5 any_list: Explicit Nested(&ANY_LIST);
    }
    NAMES {
        1 value: Repeated Bytes;
    }
    ANY_LIST {
        1 value: Repeated Nested(&ANY);
    }
    ANY {
        1 type_url: Implicit Ignored;
        2 value: Implicit Bytes;
    }
    SIGNATURE_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&SIGNATURE);
    }
    SIGNATURE {
        1 inputs: Repeated Nested(&TENSOR_ENTRY);
        2 outputs: Repeated Nested(&TENSOR_ENTRY);
        3 method_name: Implicit Ignored;
        4 defaults: Repeated Ignored;
    }
    TENSOR_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&TENSOR_INFO);
    }
    TENSOR_INFO {
        1 name: Explicit Bytes;
        2 dtype: Implicit Enum(&DATA_TYPE);
        3 tensor_shape: Explicit Nested(&SHAPE);
        4 coo_sparse: Explicit Ignored;
        5 composite_tensor: Explicit Ignored;
    }
    ASSET {
        1 tensor_info: Explicit Nested(&TENSOR_INFO);
        2 filename: Implicit Bytes;
    }

    OBJECT_GRAPH {
        1 nodes: Repeated Nested(&OBJECT);
        2 concrete_functions: Repeated Nested(&CONCRETE_ENTRY);
    }
    OBJECT {
        1 children: Repeated Nested(&CHILD);
        3 slot_variables: Repeated Nested(&SLOT);
        4 user_object: Explicit Ignored;
        5 asset: Explicit Ignored;
        6 function: Explicit Nested(&FUNCTION);
        7 variable: Explicit Nested(&VARIABLE);
        8 bare_concrete_function: Explicit Ignored;
        9 constant: Explicit Nested(&CONSTANT);
        10 resource: Explicit Ignored;
        11 saveable_objects: Repeated Ignored;
        12 captured_tensor: Explicit Ignored;
        13 registered_name: Implicit Ignored;
        14 serialized_user_proto: Explicit Ignored;
        15 dependencies: Repeated Ignored;
        16 registered_saver: Implicit Ignored;
    }
    CHILD {
        1 node_id: Implicit Signed32;
        2 local_name: Implicit Bytes;
    }
    SLOT {
        1 original_variable_node_id: Implicit Signed32;
        2 slot_name: Implicit Bytes;
        3 slot_variable_node_id: Implicit Signed32;
    }
    FUNCTION {
        1 concrete_functions: Repeated Bytes;
        2 function_spec: Explicit Ignored;
    }
    VARIABLE {
        1 dtype: Implicit Enum(&DATA_TYPE);
        2 shape: Explicit Nested(&SHAPE);
        3 trainable: Implicit Ignored;
        4 synchronization: Implicit Ignored;
        5 aggregation: Implicit Ignored;
        6 name: Implicit Bytes;
        7 device: Implicit Ignored;
        8 experimental_distributed_variable_components: Repeated Ignored;
    }
    CONSTANT {
        1 operation: Implicit Bytes;
    }
    CONCRETE_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&CONCRETE_FUNCTION);
    }
    CONCRETE_FUNCTION {
        2 bound_inputs: Repeated Signed32;
        3 canonicalized_input_signature: Explicit Nested(&STRUCTURE);
        4 output_signature: Explicit Nested(&STRUCTURE);
    }
    STRUCTURE {
        1 none_value: Explicit Ignored;
        11 float64_value: Explicit Ignored;
        12 int64_value: Explicit Ignored;
        13 string_value: Explicit Ignored;
        14 bool_value: Explicit Ignored;
        31 tensor_shape_value: Explicit Ignored;
        32 tensor_dtype_value: Explicit Ignored;
        33 tensor_spec_value: Explicit Nested(&TENSOR_SPEC);
        34 type_spec_value: Explicit Ignored;
        35 bounded_tensor_spec_value: Explicit Nested(&TENSOR_SPEC);
        51 list_value: Explicit Nested(&SEQUENCE);
        52 tuple_value: Explicit Nested(&SEQUENCE);
        53 dict_value: Explicit Nested(&DICTIONARY);
        54 named_tuple_value: Explicit Nested(&NAMED_TUPLE);
        55 tensor_value: Explicit Ignored;
        56 numpy_value: Explicit Ignored;
    }
    TENSOR_SPEC {
        1 name: Implicit Ignored;
        2 shape: Explicit Ignored;
        3 dtype: Implicit Ignored;
        4 minimum: Explicit Ignored;
        5 maximum: Explicit Ignored;
    }
    SEQUENCE {
        1 values: Repeated Nested(&STRUCTURE);
    }
    DICTIONARY {
        1 fields: Repeated Nested(&STRUCTURE_ENTRY);
    }
    NAMED_TUPLE {
        1 name: Implicit Ignored;
        2 values: Repeated Nested(&STRUCTURE_ENTRY);
    }
    STRUCTURE_ENTRY {
        1 key: Explicit Bytes;
        2 value: Explicit Nested(&STRUCTURE);
    }

    BUNDLE_HEADER {
        1 num_shards: Implicit Signed32;
        2 endianness: Implicit Signed32;
        3 version: Explicit Nested(&VERSIONS);
    }
    BUNDLE_ENTRY {
        1 dtype: Implicit Enum(&DATA_TYPE);
        2 shape: Explicit Nested(&SHAPE);
        3 shard_id: Implicit Signed32;
        4 offset: Implicit Signed;
        5 size: Implicit Signed;
        6 crc32c: Implicit Fixed32;
        7 slices: Repeated Nested(&SLICE);
    }
    SLICE {
        1 extent: Repeated Nested(&EXTENT);
    }
    EXTENT {
        1 start: Implicit Signed;
        2 length: Explicit Signed;
    }
    TRACKED_GRAPH {
        1 nodes: Repeated Nested(&TRACKED);
    }
    TRACKED {
        1 children: Repeated Nested(&CHILD);
        2 attributes: Repeated Nested(&TRACKED_TENSOR);
        3 slot_variables: Repeated Nested(&SLOT);
    }
    TRACKED_TENSOR {
        1 name: Implicit Bytes;
        3 checkpoint_key: Implicit Bytes;
    }
}
