//! Compiles a `compute` line: a kernel that is one expression over the op's parts.

use crate::Result;
use crate::model::{Arity, OpModel, Slot};
use crate::source::Line;

/// The body of the kernel, which sees all that the dialect's `kernels` module has.
/// Each `$part` becomes a read of that part, as the type that its place asks for.
pub fn body(model: &OpModel, line: &Line) -> Result<String> {
    let mut pieces = line.rest.split('$');
    let mut expression = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) =
            piece.split_at(piece.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(piece.len()));
        let may_be_absent = model.find(name).is_some_and(|(_, it)| it.arity == Arity::Optional && it.detail.is_empty());
        expression += &match model.slot(name, line)? {
            Slot::Operand(index) => format!("relit_eval::FromOperand::from_operand(operand_{index})?"),
            Slot::Result(index) => format!("relit_eval::FromResult::from_result(op.result_group(ir, {index}), ir)?"),
            Slot::Attr(_) if may_be_absent => format!("op.read(ir, {name:?})"),
            Slot::Attr(_) => format!("rt::required(op, ir, {name:?})"),
            Slot::Region(_) | Slot::Successor(_) => {
                return Err(line.error(format_args!("`{name}` needs a `control` line")));
            }
        };
        expression += rest;
    }
    let operands: String = (0..model.operands.len()).map(|index| format!("operand_{index}, ")).collect();
    Ok(format!(
        "use kernels::*; let [{operands}] = args.groups(); relit_eval::Outcome::into_outcome({expression}, args)"
    ))
}
