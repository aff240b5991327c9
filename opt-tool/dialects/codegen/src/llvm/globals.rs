//! Global variables, and their addresses.

use relit_ir::OpSpec;
use relit_ir::symbols::SYMBOL_NAME;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::syntax::{parse_comdat, parse_keyword, print_comdat, print_keyword};
use super::{AddressOf, Func, Global, Linkage, Return, VOID_TYPE, types};

const PLACED: [&str; 9] = [
    SYMBOL_NAME,
    "global_type",
    "value",
    "linkage",
    "visibility_",
    "unnamed_addr",
    "thread_local_",
    "constant",
    "comdat",
];

/// `linkage visibility thread_local unnamed_addr constant @name(value) comdat(@c) {attributes} : type { initializer }`.
pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_keyword(parser, spec, "linkage");
    parse_keyword(parser, spec, "visibility_");
    if parser.eat("thread_local") {
        spec.set_attr("thread_local_", Attr::unit());
    }
    parse_keyword(parser, spec, "unnamed_addr");
    if parser.eat("constant") {
        spec.set_attr("constant", Attr::unit());
    }
    spec.set_attr(SYMBOL_NAME, parser.symbol_name()?);
    let position = parser.position();
    let value = parser.between("()", |parser| (!parser.at(")")).then(|| parser.attr()).transpose())?;
    value.into_iter().for_each(|value| spec.set_attr("value", value));
    parse_comdat(parser, spec)?;
    parser.optional_attr_dict(spec)?;
    let ty = match value.and_then(Attr::as_name) {
        _ if parser.at(":") => parser.colon_type()?,
        Some(text) => types::array(text.as_bytes().len(), Type::i8()),
        None => return Err(parser.error_at(position, "type can only be omitted for string globals")),
    };
    spec.set_attr("global_type", ty);
    spec.regions.push(if parser.at("{") { parser.region(&[])? } else { parser.ir.new_region() });
    Ok(())
}

pub fn print(printer: &mut Printer, op: Global) {
    let ir = printer.ir;
    write!(printer, " {}", op.linkage(ir));
    print_keyword(printer, *op, "visibility_");
    printer.text(if op.thread_local_(ir) { " thread_local" } else { "" });
    print_keyword(printer, *op, "unnamed_addr");
    printer.text(if op.constant(ir) { " constant " } else { " " });
    printer.symbol(op.sym_name(ir));
    printer.text("(");
    op.value(ir).into_iter().for_each(|value| printer.attr(value));
    printer.text(")");
    print_comdat(printer, op.comdat(ir));
    printer.attr_dict(op, &PLACED);
    if op.value(ir).and_then(Attr::as_name).is_none() {
        printer.text(" : ");
        printer.ty(op.global_type(ir));
    }
    if !op.initializer(ir).is_empty(ir) {
        printer.text(" ");
        printer.region(op.initializer(ir), RegionStyle::WITHOUT_ARGS);
    }
}

fn is_zero(value: Attr) -> bool {
    match (value.as_array(), value.as_dense().and_then(Dense::tensor)) {
        (Some(members), _) => members.iter().copied().all(is_zero),
        (_, Some(tensor)) => tensor.all(|element| element.is_zero()),
        _ => value.as_i64() == Some(0) || value.as_f64() == Some(0.0),
    }
}

pub fn verify(op: Global, ir: &Ir) -> Verdict {
    let (ty, value) = (op.global_type(ir), op.value(ir));
    let is_valid = !ty.is(&VOID_TYPE) && (types::is_aggregate(ty) || types::is_compatible(ty));
    ensure!(op, ir, is_valid, "expects type to be a valid element type for an LLVM global");
    if let Some(text) = value.and_then(Attr::as_name) {
        let fits = ty == types::array(text.as_bytes().len(), Type::i8());
        ensure!(op, ir, fits, "requires an i8 array type of the length equal to that of the string attribute");
    }
    let linkage = op.linkage(ir);
    ensure!(
        op,
        ir,
        linkage != Linkage::Common || value.is_none_or(is_zero),
        "expected zero value for 'common' linkage"
    );
    let can_append = linkage != Linkage::Appending || types::as_array(ty).is_some();
    ensure!(op, ir, can_append, "expected array type for 'appending' linkage");
    if op.alignment(ir).is_some_and(|alignment| alignment.count_ones() != 1) {
        return Err(op.plain_error(ir, "alignment attribute is not a power of 2"));
    }
    Ok(())
}

pub fn verify_initializer(op: Global, ir: &Ir) -> Verdict {
    let Some(end) = op.initializer(ir).terminator(ir) else { return Ok(()) };
    let end = end.cast::<Return>(ir).ok_or_else(|| op.error(ir, "expects regions to end with 'llvm.return'"))?;
    let found = end.arg(ir).ok_or_else(|| op.error(ir, "initializer region cannot return void"))?.ty(ir);
    let wanted = op.global_type(ir);
    ensure!(op, ir, found == wanted, "initializer region type '{found}' does not match global type '{wanted}'");
    if let Some(inner) = op.children(ir).find(|inner| !inner.has(ir, Flags::UNREGISTERED) && !inner.is_effect_free(ir))
    {
        return Err(inner.plain_error(ir, "ops with side effects not allowed in global initializers"));
    }
    ensure!(op, ir, op.value(ir).is_none(), "cannot have both initializer value and region");
    Ok(())
}

/// Whether the table around `user` has ops that we do not define, whose symbols we cannot see.
pub(super) fn may_hide_symbols(user: Op, ir: &Ir) -> bool {
    user.nearest_symbol_table(ir).is_none_or(|table| table.children(ir).any(|op| op.has(ir, Flags::UNREGISTERED)))
}

pub fn verify_address(op: AddressOf, ir: &Ir) -> Verdict {
    let name = op.global_name(ir);
    let Some(global) = ir.find_symbol::<Global>(op, name) else {
        ensure!(
            op,
            ir,
            ir.find_symbol::<Func>(op, name).is_some() || may_hide_symbols(*op, ir),
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'"
        );
        return Ok(());
    };
    let is_same_space = types::address_space(op.result_type(ir)) == Some(global.addr_space(ir));
    ensure!(op, ir, is_same_space, "pointer address space must match address space of the referenced global or alias");
    Ok(())
}
