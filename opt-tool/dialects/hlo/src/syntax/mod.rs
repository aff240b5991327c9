//! The custom syntax that formats cannot express.

pub mod convolution;
pub mod dot;
pub mod regions;

use relit_ir::def::Slot;
use relit_ir::text::Writer;
use relit_ir::{Attr, Ir, Op, OpSpec, Type};
use relit_syntax::{Draft, Parse, Parser, Printer};

use crate::stablehlo::Constant;

pub fn unknown_mnemonic(dialect: &str, is_type: bool, mnemonic: &str) -> String {
    if is_type { format!("unknown {dialect} type: {mnemonic}") } else { format!("unknown {dialect} attribute") }
}

/// Consumes `key =`.
pub fn expect_key(parser: &mut Parser, key: &str) -> Parse<()> {
    parser.expect(key)?;
    parser.expect("=")
}

/// The attribute that a directive's argument names.
pub fn slot_attr(op: Op, ir: &Ir, slot: Slot) -> Option<Attr> {
    let Slot::Attr(index) = slot else { return None };
    op.attr(ir, op.def(ir).attrs[index].name)
}

/// `[1, 2]`.
fn print_integers(writer: &mut Writer, values: &[i64]) {
    writer.text("[");
    writer.commas(values.iter().copied(), Writer::number);
    writer.text("]");
}

/// `<t, u>`.
pub fn parse_member_types(parser: &mut Parser) -> Parse<Vec<Attr>> {
    Ok(parser.between("<>", Parser::types)?.into_iter().map(Attr::from).collect())
}

pub fn print_member_types(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| writer.commas(params.iter().copied(), Writer::attr));
}

/// `{attrs} value`, or the generic form where the result has another type than the value.
pub fn parse_constant(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.at("(") {
        return parser.generic_form(spec);
    }
    parser.optional_attr_dict(spec)?;
    let (position, value) = (parser.position(), parser.attr()?);
    let ty = value.ty().filter(|_| value.is_elements());
    spec.results.push(ty.ok_or_else(|| parser.error_at(position, "invalid kind of attribute specified"))?);
    spec.set_attr("value", value);
    Ok(())
}

pub fn print_constant(printer: &mut Printer, op: Constant) {
    let value = op.value(printer.ir);
    if value.ty() != Some(op.result_type(printer.ir)) {
        return printer.generic_form(op);
    }
    printer.attr_dict(op, &["value"]);
    printer.text(" ");
    printer.attr(value);
}

/// Gives operands and result the types of a function type, or else those that `expand` makes of the one written.
fn parse_short_type(
    parser: &mut Parser,
    draft: &mut Draft,
    (position, ty): (usize, Type),
    expand: impl FnOnce(&mut Parser) -> Parse<(Vec<Type>, Type)>,
) -> Parse<()> {
    let (operands, result) = match ty.as_function() {
        None => expand(parser)?,
        Some((inputs, results)) => {
            let (present, expected) = (draft.operand_count(Slot::OPERANDS), inputs.len());
            if present != expected {
                return Err(
                    parser.error_at(position, format_args!("{present} operands present, but expected {expected}"))
                );
            }
            let &[result] = results else { return Err(parser.error_at(position, "expected single output")) };
            (inputs.to_vec(), result)
        }
    };
    draft.add_types(Slot::OPERANDS, operands);
    draft.add_types(Slot::RESULTS, [result]);
    Ok(())
}

/// Writes `short` if `fits` holds for the type of each operand at its position, and else the function type.
fn print_short_type(printer: &mut Printer, op: Op, short: &[Type], fits: impl Fn(usize, Type) -> bool) {
    let ir = printer.ir;
    if op.operands(ir).iter().enumerate().all(|(at, operand)| fits(at, operand.ty(ir))) {
        printer.types(short.iter().copied());
    } else {
        printer.functional_type(op.operands(ir), op.results(ir));
    }
}

pub fn parse_uniform_type(parser: &mut Parser, draft: &mut Draft, _: &[Slot]) -> Parse<()> {
    let (position, ty) = (parser.position(), parser.ty()?);
    let count = draft.operand_count(Slot::OPERANDS);
    parse_short_type(parser, draft, (position, ty), |_| Ok((vec![ty; count], ty)))
}

pub fn print_uniform_type(printer: &mut Printer, op: Op, _: &[Slot]) {
    let result = op.result_type(printer.ir);
    print_short_type(printer, op, &[result], |_, ty| ty == result);
}

/// The complex result type alone implies those of the parts.
pub fn parse_complex_type(parser: &mut Parser, draft: &mut Draft, _: &[Slot]) -> Parse<()> {
    let (position, ty) = (parser.position(), parser.ty()?);
    parse_short_type(parser, draft, (position, ty), |parser| {
        let part = ty.element().as_complex().filter(|_| ty.is_tensor());
        let part = part.ok_or_else(|| parser.error_at(position, "expected tensor with complex element type"))?;
        Ok((vec![ty.with_element(part); 2], ty))
    })
}

pub fn print_complex_type(printer: &mut Printer, op: Op, _: &[Slot]) {
    let result = op.result_type(printer.ir);
    print_short_type(printer, op, &[result], |_, ty| ty == crate::types::real_part(result));
}

/// The type of the predicate and that of the result imply those of the choices.
pub fn parse_select_type(parser: &mut Parser, draft: &mut Draft, _: &[Slot]) -> Parse<()> {
    let (position, types) = (parser.position(), parser.types()?);
    let written = if types.len() == 1 { types[0] } else { Type::none() };
    parse_short_type(parser, draft, (position, written), |parser| match types[..] {
        [predicate, ty] => Ok((vec![predicate, ty, ty], ty)),
        _ => Err(parser.error_at(position, "expected functional type or list of two types")),
    })
}

pub fn print_select_type(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (predicate, result) = (op.operand(printer.ir, 0).ty(printer.ir), op.result_type(printer.ir));
    print_short_type(printer, op, &[predicate, result], |at, ty| at == 0 || ty == result);
}

/// A tuple's type implies those of its members.
pub fn parse_tuple_type(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let (position, ty) = (parser.position(), parser.ty()?);
    let members = ty.as_tuple().ok_or_else(|| parser.error_at(position, "expected tuple type"))?;
    draft.add_types(slots[0], members.iter().copied());
    draft.add_types(slots[1], [ty]);
    Ok(())
}

pub fn print_tuple_type(printer: &mut Printer, op: Op, _: &[Slot]) {
    printer.value_types(op.results(printer.ir));
}

/// One list of types for the operands and for the results.
pub fn parse_type_list(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let position = parser.position();
    let types = parser.types().map_err(|error| error.then(parser.error_at(position, "expected type list")))?;
    slots.iter().for_each(|&slot| draft.add_types(slot, types.iter().copied()));
    Ok(())
}

pub fn print_type_list(printer: &mut Printer, op: Op, _: &[Slot]) {
    printer.value_types(op.operands(printer.ir));
}

/// Operands that each have a comma after them.
pub fn parse_leading_operands<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    while parser.at_operand() {
        draft.add_operands(slots[0], [parser.operand()?]);
        parser.expect(",")?;
    }
    Ok(())
}

pub fn print_leading_operands(printer: &mut Printer, op: Op, _: &[Slot]) {
    printer.values(op.operands(printer.ir));
    printer.text(",");
}

/// `e8m10`: the bits of exponent and mantissa.
pub fn parse_float_format(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let (position, word) = (parser.position(), parser.keyword()?);
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let parts = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let Some((exponent, mantissa)) = parts.filter(|(exponent, mantissa)| is_number(exponent) && is_number(mantissa))
    else {
        return Err(parser.error_at(position, format_args!("expected exponent mantissa in format e#m#, saw {word}")));
    };
    for (slot, name, digits) in [(slots[0], "exponent", exponent), (slots[1], "mantissa", mantissa)] {
        let too_large = |_| parser.error_at(position, format_args!("unable to parse {name} '{digits}'"));
        draft.set_attr(slot, Attr::i32(digits.parse::<i32>().map_err(too_large)?.into()));
    }
    Ok(())
}

pub fn print_float_format(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let [exponent, mantissa] =
        [0, 1].map(|at| slot_attr(op, printer.ir, slots[at]).and_then(Attr::as_i64).unwrap_or(0));
    write!(printer, "e{exponent}m{mantissa}");
}

/// `[1:3, 4:8:2]`: start, limit and stride for each axis.
pub fn parse_ranges(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let ranges = parser.list("[]", |parser| {
        let (start, (), limit) = (parser.integer()?, parser.expect(":")?, parser.integer()?);
        Ok([start, limit, if parser.eat(":") { parser.integer()? } else { 1 }])
    })?;
    for (at, &slot) in slots.iter().enumerate() {
        draft.set_attr(slot, Attr::int_array(Type::i64(), ranges.iter().map(|range| range[at])));
    }
    Ok(())
}

pub fn print_ranges(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let [starts, limits, strides] =
        [0, 1, 2].map(|at| slot_attr(op, printer.ir, slots[at]).and_then(Attr::read::<Vec<i64>>).unwrap_or_default());
    printer.text("[");
    printer.commas(starts.iter().zip(limits).zip(strides), |printer, ((start, limit), stride)| {
        write!(printer, "{start}:{limit}");
        if stride != 1 {
            write!(printer, ":{stride}");
        }
    });
    printer.text("]");
}
