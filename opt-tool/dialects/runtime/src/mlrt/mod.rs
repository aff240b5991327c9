//! The `mlrt` dialect: the control flow and futures of the MLRT interpreter. Inside it are the dialects that run
//! TensorFlow's kernels there.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

relit_ir::include_ops!("mlrt");

/// `!mlrt.future`.
pub fn future() -> Type {
    Type::dialect(&FUTURE_TYPE, [])
}

/// TensorFlow's kernels and tensors.
pub mod tf_mlrt {
    use relit_ir::Type;

    use super::{parse_map, print_map};

    relit_ir::include_ops!("tf_mlrt");

    /// `!tf_mlrt.tensor`.
    pub fn tensor() -> Type {
        Type::dialect(&TENSOR_TYPE, [])
    }
}

/// Programs for a TPU.
pub mod tf_mlrt_tpu {
    relit_ir::include_ops!("tf_mlrt_tpu");
}

/// `(%count, %lists, %invariants) {...} : (types) -> (types)`. The dictionary says which operand is which.
fn parse_map(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, operands) = (parser.position(), parser.operand_list("()")?);
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    spec.operands.extend(parser.resolve_all(&operands, inputs, position)?);
    spec.results = results.into();
    Ok(())
}

fn print_map(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text("(");
    printer.values(op.operands(ir));
    printer.text(")");
    printer.attr_dict(op, &[]);
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
}
