//! `memref.global` and `memref.get_global`.

use relit_ir::def::Slot;
use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::{GetGlobal, Global};

/// `type`, `type = uninitialized` or `type = elements`.
pub fn parse_initializer<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    let (position, ty) = (parser.position(), parser.ty()?);
    let Some(shape) = ty.static_shape().filter(|_| ty.is_memref()) else {
        return Err(parser.error_at(position, format_args!("type should be static shaped memref, but got '{ty}'")));
    };
    draft.set_attr(slots[0], ty);
    if !parser.eat("=") {
        return Ok(());
    }
    let value = if parser.eat("uninitialized") {
        Attr::unit()
    } else {
        parser.attr_of_type(Type::tensor(shape, ty.element()))?
    };
    if !value.is_unit() && !value.is_elements() {
        return Err(parser.error_at(position, "initial value should be a unit or elements attribute"));
    }
    draft.set_attr(slots[1], value);
    Ok(())
}

pub fn print_initializer(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (global, ir) = (Global::wrap(op), printer.ir);
    printer.ty(global.r#type(ir));
    let Some(value) = global.initial_value(ir) else { return };
    printer.text(" = ");
    if value.is_unit() { printer.text("uninitialized") } else { printer.attr_without_type(value) }
}

pub fn verify(op: Global, ir: &Ir) -> Verdict {
    let ty = op.r#type(ir);
    ensure!(op, ir, ty.has_static_shape(), "type should be static shaped memref, but got '{ty}'");
    if let Some(value) = op.initial_value(ir).filter(|value| !value.is_unit()) {
        let Some(given) = value.ty().filter(|_| value.is_elements()) else {
            return Err(
                op.error(ir, format_args!("initial value should be a unit or elements attribute, but got {value}"))
            );
        };
        let (wanted, element) = (ty.element(), given.element());
        ensure!(
            op,
            ir,
            wanted == element,
            "initial value element expected to be of type '{wanted}', but was of type '{element}'"
        );
        let [wanted, shape] = [ty, given].map(|ty| comma_list(ty.shape().unwrap_or_default()));
        ensure!(op, ir, wanted == shape, "initial value shape expected to be {wanted} but was {shape}");
    }
    match op.alignment(ir).filter(|&alignment| alignment <= 0 || alignment.count_ones() != 1) {
        Some(bad) => Err(op.plain_error(ir, format_args!("alignment attribute value {bad} is not a power of 2"))),
        None => Ok(()),
    }
}

pub fn verify_reference(op: GetGlobal, ir: &Ir) -> Verdict {
    let (name, ty) = (op.name(ir), op.result_type(ir));
    let Some(declared) = ir.find_symbol::<Global>(op, name).map(|global| global.r#type(ir)) else {
        return Err(op.error(ir, format_args!("'{name}' does not reference a valid global memref")));
    };
    ensure!(op, ir, ty == declared, "result type '{ty}' does not match type '{declared}' of the global memref @{name}");
    Ok(())
}
