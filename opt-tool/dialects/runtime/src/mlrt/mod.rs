//! The `mlrt` dialect: the control flow and futures of the MLRT interpreter. Inside it are the dialects that run
//! TensorFlow's kernels there.

mod kernels;
mod threads;

use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

relit_ir::include_ops!("mlrt");

/// `!mlrt.future`.
pub fn future() -> Type {
    Type::dialect(&FUTURE_TYPE, [])
}

/// `!mlrt.promise`.
pub fn promise() -> Type {
    Type::dialect(&PROMISE_TYPE, [])
}

/// `!mlrt.async_handle`.
pub fn async_handle() -> Type {
    Type::dialect(&ASYNC_HANDLE_TYPE, [])
}

/// TensorFlow's kernels and tensors.
pub mod tf_mlrt {
    use relit_ir::Type;

    use super::{kernels, parse_map, print_map};

    relit_ir::include_ops!("tf_mlrt");

    /// `!tf_mlrt.tensor`.
    pub fn tensor() -> Type {
        Type::dialect(&TENSOR_TYPE, [])
    }

    /// `!tf_mlrt.device`.
    pub fn device() -> Type {
        Type::dialect(&DEVICE_TYPE, [])
    }
}

/// Programs for a TPU.
pub mod tf_mlrt_tpu {
    relit_ir::include_ops!("tf_mlrt_tpu");
}

const LIST_COUNT: &str = "num_tensor_list_or_flow_in";

/// How many operands of a map are its count, its lists and its invariants, going by the stated number of lists.
fn map_segments(operands: usize, lists: Option<Attr>) -> Option<Attr> {
    let lists = usize::try_from(lists?.as_i64()?).ok()?;
    Some(Attr::i32_array(&[1, lists as i64, operands.checked_sub(1 + lists)? as i64]))
}

/// `(%count, %lists, %invariants) {...} : (types) -> (types)`. The dictionary says which operand is which.
fn parse_map(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, operands) = (parser.position(), parser.operand_list("()")?);
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    spec.operands.extend(parser.resolve_all(&operands, inputs, position)?);
    spec.results = results.into();
    if let Some(segments) = spec.attr(OPERAND_SEGMENTS).or(map_segments(operands.len(), spec.attr(LIST_COUNT))) {
        spec.set_attr(OPERAND_SEGMENTS, segments);
    }
    Ok(())
}

fn print_map(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text("(");
    printer.values(op.operands(ir));
    printer.text(")");
    let is_implied = op.attr(ir, OPERAND_SEGMENTS) == map_segments(op.operands(ir).len(), op.attr(ir, LIST_COUNT));
    printer.attr_dict(op, if is_implied { &[OPERAND_SEGMENTS] } else { &[] });
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
}
