//! Reads and writes TensorFlow's protocol buffers: a module as a `GraphDef`, an op as a `NodeDef`, an attribute as an
//! `AttrValue`, a constant as a `TensorProto`. What is written comes as a [`Message`], which has a binary and a text form.
//!
//! This crate may depend on `ir`, `protobuf`, and the core and TensorFlow dialects. It knows no pass, so passes may
//! use it.

mod export;
pub mod import;
pub mod schema;

pub use export::attr::attr_value;
pub use export::node::{AttrSelection, Node, location_name};
pub use export::tensor::{
    constant_with_content, decode_integers, shape_proto, tensor_content, tensor_proto, type_number,
};
pub use export::{GraphOptions, graph_def};
pub use relit_protobuf::Message;
