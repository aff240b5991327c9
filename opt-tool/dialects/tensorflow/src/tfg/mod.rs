//! The `tfg` dialect: a GraphDef as it is, node for node.

mod syntax;
mod verify;

use relit_rewrite::prelude::*;

use crate::tf_type;

relit_ir::include_ops!("tfg");

/// On a node: its name in the graph.
pub const NODE_NAME: &str = "_mlir_name";
/// On a node: the device that it asks for.
pub const DEVICE: &str = "_mlir_device";
/// On a node: the device that it has been given.
pub const ASSIGNED_DEVICE: &str = "_mlir_assigned_device";
/// On an argument or result of a function.
pub const VALUE_NAME: &str = "tfg.name";

/// `!tf_type.control`.
pub fn control_type() -> Type {
    Type::dialect(&tf_type::CONTROL_TYPE, [])
}

pub fn is_control(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is(&tf_type::CONTROL_TYPE)
}

/// The values before the first control token, and those from there on.
pub fn split_controls<'a>(values: &'a [Value], ir: &Ir) -> (&'a [Value], &'a [Value]) {
    values.split_at(values.iter().position(|&value| is_control(value, ir)).unwrap_or(values.len()))
}

/// A function runs only the nodes that it returns or waits for.
fn unused_nodes(function: Function, ir: &mut Ir) -> Rewrite {
    let (nodes, revision): (Vec<Op>, _) = (function.entry(ir)?.ops_before_terminator(ir).collect(), ir.revision());
    for node in nodes.into_iter().rev() {
        if node.is_unused(ir) {
            ir.erase(node);
        }
    }
    (ir.revision() != revision).then_some(())
}
