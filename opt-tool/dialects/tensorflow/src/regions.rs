//! What the ops with regions share: parsing a body, finding its terminator, and dropping results.

use std::fmt::Display;

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Argument, Parse, Parser, Printer, RegionStyle};

/// An error at the name of the op that is being parsed.
pub fn syntax_error(spec: &OpSpec, message: impl Display) -> Diagnostic {
    Diagnostic::error(location_of(spec), format_args!("custom op '{}' {message}", spec.def.name))
}

fn location_of(spec: &OpSpec) -> Location {
    spec.location.unwrap_or_else(Location::unknown)
}

/// Parses a region, adds the implicit terminator if that is left out, and returns the terminator.
pub fn parse_body<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec, arguments: &[Argument<'a>]) -> Parse<Op> {
    let body = parser.region(arguments)?;
    Ok(add_body(parser.ir, spec, body))
}

pub fn add_body(ir: &mut Ir, spec: &mut OpSpec, body: Region) -> Op {
    spec.regions.push(body);
    ir.ensure_terminator(spec.def, body, location_of(spec));
    body.terminator(ir).expect("the body has just been given a terminator")
}

/// Like [`parse_body`], for a body that must be one block that ends in a `V`.
pub fn parse_body_ending_in<'a, V: relit_ir::OpKind>(
    parser: &mut Parser<'a>,
    spec: &mut OpSpec,
    arguments: &[Argument<'a>],
) -> Parse<V> {
    let (position, terminator) = (parser.position(), parse_body(parser, spec, arguments)?);
    if spec.regions[0].only_block(parser.ir).is_none() {
        return Err(parser.error_at(position, "expects a single block region"));
    }
    terminator
        .cast(parser.ir)
        .ok_or_else(|| parser.error_at(position, format_args!("expects a {} terminator", V::DEF.name)))
}

/// The syntax of an op that runs its body after the control tokens that it takes, and gives one as its last result:
/// `(%tokens) keyword "op"(...)`, or with a region in place of the keyword and the one op.
pub fn parse_ordered<End: OpKind>(parser: &mut Parser, spec: &mut OpSpec, keyword: &str, token: Type) -> Parse<()> {
    let tokens = if parser.at("(") { parser.operand_list("()")? } else { Vec::new() };
    spec.operands = parser.resolve_each(&tokens, token)?.into();
    let terminator =
        if parser.eat(keyword) { parse_wrapped::<End>(parser, spec)? } else { parse_body(parser, spec, &[])? };
    spec.results = terminator.operand_types(parser.ir).into();
    spec.results.push(token);
    parser.optional_attr_dict(spec)
}

fn parse_wrapped<End: OpKind>(parser: &mut Parser, spec: &mut OpSpec) -> Parse<Op> {
    let (wrapped, ir) = (parser.wrapped_op()?, &mut *parser.ir);
    let body = ir.new_region();
    let block = ir.add_block(body, &[]);
    ir.move_quietly(wrapped, Place::End(block));
    let terminator = NewOp::new(End::DEF).at(wrapped.location(ir)).operands(wrapped.results(ir)).detached(ir);
    ir.move_quietly(terminator, Place::End(block));
    spec.location = Some(wrapped.location(ir));
    Ok(add_body(ir, spec, body))
}

/// Prints what [`parse_ordered`] parses.
pub fn print_ordered(printer: &mut Printer, op: Op, keyword: &str) {
    let (ir, body) = (printer.ir, op.region(printer.ir, 0));
    if !op.operands(ir).is_empty() {
        printer.text("(");
        printer.values(op.operands(ir));
        printer.text(")");
    }
    // The short form has room for one location, and no attributes.
    let is_short = op.attrs(ir).is_empty() && body.ops(ir).all(|inner| inner.location(ir) == op.location(ir));
    if let Some(inner) = wrapped_op(ir, body).filter(|_| is_short) {
        write!(printer, " {keyword} ");
        printer.quoted(inner.name(ir).as_bytes());
        return printer.generic_form(inner);
    }
    printer.text(" ");
    printer.region(body, RegionStyle::FULL);
    printer.attr_dict(op, &[]);
}

/// The one op of a body that does nothing but hand on that op's results.
pub fn wrapped_op(ir: &Ir, body: Region) -> Option<Op> {
    let terminator = body.terminator(ir)?;
    let only = terminator.previous(ir).filter(|only| only.previous(ir).is_none())?;
    (only.results(ir) == terminator.operands(ir)).then_some(only)
}

/// The terminator of one of an op's regions, which the op's verifier has found to be a `V`.
pub fn terminator_of<V: View>(op: Op, ir: &Ir, region: usize) -> V {
    let last = op.region(ir, region).terminator(ir).filter(|last| last.has(ir, Flags::TERMINATOR));
    V::wrap(last.unwrap_or_else(|| panic!("'{}' was used without a terminator", op.name(ir))))
}

/// Replaces each result that has a value in `bypasses` with it, and the op with one that has only the other results.
pub fn drop_results(ir: &mut Ir, op: Op, bypasses: &[Option<Value>]) -> Rewrite {
    let kept = op.result_types(ir).into_iter().zip(bypasses).filter(|(_, bypass)| bypass.is_none());
    let types: Vec<Type> = kept.map(|(ty, _)| ty).collect();
    let regions: Vec<Region> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
    let new = NewOp::like(op, ir).results(types).regions(regions).insert(ir);
    let mut results = new.results(ir).iter().copied();
    let values: Vec<Value> = bypasses.iter().filter_map(|bypass| bypass.or_else(|| results.next())).collect();
    ir.replace(op, values)
}

/// Like [`drop_results`] if there is any bypass, for an op whose results are what each of its regions ends with.
pub fn bypass_results(ir: &mut Ir, op: Op, bypasses: &[Option<Value>]) -> Rewrite {
    bypasses.iter().flatten().next()?;
    let terminators: Vec<Op> = op.regions(ir).iter().filter_map(|region| region.terminator(ir)).collect();
    terminators.into_iter().for_each(|terminator| ir.erase_operands(terminator, |index| bypasses[index].is_some()));
    drop_results(ir, op, bypasses)
}

/// The terminator of a body that has no other op.
pub fn lone_terminator(ir: &Ir, body: Region) -> Option<Op> {
    body.terminator(ir).filter(|terminator| terminator.previous(ir).is_none())
}
