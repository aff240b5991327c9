//! The ops of the `bufferization` dialect that lead from tensors to buffers and back, and that copy a buffer.

use relit_core_dialects::memref;
use relit_core_dialects::mixed::dynamic_count;
use relit_eval::{Buffer, Datum, Operands};
use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_ir::tensor::Tensor;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

relit_ir::include_ops!("bufferization");

/// `(%sizes) copy(%tensor) size_hint = %count {attributes} : type`.
fn parse_alloc_tensor(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let sizes = parser.operand_list("()")?;
    let copy = parser.eat("copy").then(|| parser.between("()", Parser::operand)).transpose()?;
    let hint = parser.eat("size_hint").then(|| parser.expect("=").and_then(|()| parser.operand())).transpose()?;
    parser.optional_attr_dict(spec)?;
    let ty = parser.colon_type()?;
    let sizes = parser.resolve_each(&sizes, Type::index())?;
    let (copy, hint) =
        (parser.resolve_each(copy.as_slice(), ty)?, parser.resolve_each(hint.as_slice(), Type::index())?);
    spec.set_operand_groups(&[&sizes, &copy, &hint]);
    spec.results.push(ty);
    Ok(())
}

fn print_alloc_tensor(printer: &mut Printer, op: AllocTensor) {
    let ir = printer.ir;
    printer.text("(");
    printer.values(op.dynamic_sizes(ir));
    printer.text(")");
    if let Some(copy) = op.copy(ir) {
        printer.text(" copy(");
        printer.value(copy);
        printer.text(")");
    }
    if let Some(hint) = op.size_hint(ir) {
        printer.text(" size_hint=");
        printer.value(hint);
    }
    printer.attr_dict(op, &[OPERAND_SEGMENTS]);
    printer.text(" : ");
    printer.ty(op.result_type(ir));
}

fn verify_alloc_tensor(op: AllocTensor, ir: &Ir) -> Verdict {
    let (ty, given) = (op.result_type(ir), op.dynamic_sizes(ir).len());
    match op.copy(ir) {
        Some(_) if given > 0 => Err(op.plain_error(ir, "dynamic sizes not needed when copying a tensor")),
        Some(copy) if copy.ty(ir) != ty => Err(op.plain_error(ir, "expected that `copy` and return type match")),
        Some(_) => Ok(()),
        None => {
            let wanted = dynamic_count(ty.shape().ok_or_else(|| op.error(ir, "needs a rank, or a tensor to copy"))?);
            ensure!(op, ir, given == wanted, "incorrect number of dynamic sizes, has {given}, expected {wanted}");
            Ok(())
        }
    }
}

fn has_one_shape(op: Op, ir: &Ir) -> bool {
    op.operand_types(ir).iter().all(|ty| ty.shape() == op.result_type(ir).shape())
}

/// A buffer that is made a tensor and back is itself, if neither side writes to it.
fn fold_round_trip(op: ToBuffer, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let source = ir.producer::<ToTensor>(op.tensor(ir))?;
    require(op.read_only(ir) && source.restrict(ir) && source.buffer(ir).ty(ir) == op.result_type(ir))?;
    Some(source.buffer(ir).into())
}

fn alloc_tensor(op: AllocTensor, ir: &Ir, args: &mut Operands) -> relit_eval::Result<Tensor<'static>> {
    match op.copy(ir) {
        Some(copy) => args.take(copy),
        None => memref::blank(op.result(ir), op.dynamic_sizes(ir), ir, args),
    }
}

/// The elements of a tensor, or those that a buffer has now.
pub(crate) fn content(datum: &Datum) -> relit_eval::Result<Tensor<'static>> {
    match datum.downcast::<Buffer>() {
        Ok(buffer) => buffer.content(),
        Err(_) => datum.tensor().cloned(),
    }
}
