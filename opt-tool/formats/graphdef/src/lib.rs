//! Writes TensorFlow's protocol buffers: a module as a `GraphDef`, an op as a `NodeDef`, an attribute as an
//! `AttrValue`, a constant as a `TensorProto`. Each comes as a [`Message`], which has a binary and a text form.
//!
//! This crate may depend on `ir` and the TensorFlow dialects. It knows no pass, so passes may use it.

mod attr;
mod graph;
mod node;
mod proto;
mod schema;
mod tensor;

pub use attr::attr_value;
pub use graph::{GraphOptions, graph_def};
pub use node::{AttrSelection, Node, location_name};
pub use proto::Message;
pub use tensor::{constant_with_content, decode_integers, tensor_content, tensor_proto};
