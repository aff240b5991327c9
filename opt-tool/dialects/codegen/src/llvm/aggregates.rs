//! Reading and replacing a member of a struct or array.

use relit_ir::OpSpec;
use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::{ExtractValue, InsertValue, types};

const POSITION: &str = "position";

fn type_at(container: Type, position: &[i64]) -> Result<Type, String> {
    position.iter().try_fold(container, |ty, &index| {
        let member = match (types::as_array(ty), types::as_struct(ty)) {
            (Some((length, element)), _) => (0..length).contains(&index).then_some(element),
            (_, Some(members)) => members.get(index as usize).and_then(|member| member.as_type()),
            _ => return Err(format!("expected LLVM IR structure/array type, got: '{ty}'")),
        };
        member.ok_or_else(|| format!("position out of bounds: {index}"))
    })
}

/// The type of the member that either op names.
pub fn member_type(op: Op, ir: &Ir) -> Result<Type, Diagnostic> {
    let op = ExtractValue::wrap(op);
    type_at(op.container(ir).ty(ir), &op.position(ir)).map_err(|problem| op.error(ir, problem))
}

/// `%value, %container[1, 0] {attributes} : type`, without the value for an extraction.
pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let mut value = None;
    if spec.def == InsertValue::DEF {
        value = Some(parser.operand()?);
        parser.expect(",")?;
    }
    let (container, position) = (parser.operand()?, parser.list("[]", Parser::integer)?);
    parser.optional_attr_dict(spec)?;
    let ty = parser.colon_type()?;
    let member = type_at(ty, &position).map_err(|problem| parser.error(problem))?;
    spec.set_attr(POSITION, Attr::i64_array(&position));
    spec.operands.push(parser.resolve(container, ty)?);
    spec.operands.extend(parser.resolve_each(value.as_slice(), member)?);
    spec.results.push(if value.is_some() { ty } else { member });
    Ok(())
}

pub fn print(printer: &mut Printer, op: ExtractValue) {
    let ir = printer.ir;
    printer.text(" ");
    if let Some(insertion) = op.cast::<InsertValue>(ir) {
        printer.value(insertion.value(ir));
        printer.text(", ");
    }
    printer.value(op.container(ir));
    write!(printer, "[{}]", comma_list(op.position(ir)));
    printer.attr_dict(op, &[POSITION]);
    printer.text(" : ");
    printer.ty(op.container(ir).ty(ir));
    // mlir-opt ends the line so.
    printer.text(" ");
}

pub fn verify_extract(op: ExtractValue, ir: &Ir) -> Verdict {
    let (container, member, result) = (op.container(ir).ty(ir), member_type(*op, ir)?, op.result_type(ir));
    ensure!(
        op,
        ir,
        member == result,
        "Type mismatch: extracting from '{container}' should produce '{member}' but this op returns '{result}'"
    );
    Ok(())
}

pub fn verify_insert(op: InsertValue, ir: &Ir) -> Verdict {
    let (container, value) = (op.container(ir).ty(ir), op.value(ir).ty(ir));
    ensure!(op, ir, member_type(*op, ir)? == value, "Type mismatch: cannot insert '{value}' into '{container}'");
    Ok(())
}
