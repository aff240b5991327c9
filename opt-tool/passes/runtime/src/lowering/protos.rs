//! Ops and constants as the strings that hold their protocol buffers.

use relit_graphdef::{AttrSelection, Node, attr_value, tensor_proto};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::library_name;

/// The binary `TensorProto` of a constant.
pub fn tensor(op: tf::Const, ir: &Ir) -> Result<Name, Failure> {
    Ok(Name::new(tensor_proto(op.value(ir))?.to_bytes()))
}

/// The text of the `NodeDef` from which the kernel of `op` is made.
pub fn node(op: Op, name: &str, ir: &Ir) -> Result<Name, Failure> {
    let mut node = Node { origins: None, ..Node::of(op, name, AttrSelection::Defined, ir)? };
    for attr in op.attrs(ir) {
        if let (Some(symbol), Some(value)) = (attr.value.as_symbol(), node.attrs.get_mut(attr.name.as_str())) {
            let function = Attr::symbol(library_name(op, symbol, ir));
            *value = attr_value(function)?;
        }
    }
    Ok(node.into_message().to_string().into())
}
