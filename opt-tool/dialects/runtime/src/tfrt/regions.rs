//! The ops that hand their operands to isolated regions.
//!
//! A region's arguments may be written under the names of the operands that they stand for. They are printed in a
//! block header, because not every operand has a name that an argument can take.

use relit_ir::OpSpec;
use relit_ir::text::quoted_types;
use relit_rewrite::prelude::*;
use relit_syntax::{OperandRef, Parse, Parser, Printer, RegionStyle};

use super::{Return, chain};

fn add_operands<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec, names: &[OperandRef<'a>], types: &[Type]) -> Parse<()> {
    spec.operands.extend(parser.resolve_all(names, types, parser.position())?);
    Ok(())
}

fn parse_leading(parser: &mut Parser, spec: &mut OpSpec, ty: Type) -> Parse<()> {
    let operand = parser.operand()?;
    add_operands(parser, spec, &[operand], &[ty])
}

/// `, %a, %b attributes {...}`, of which each part may be missing.
fn parse_arguments<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec) -> Parse<Vec<OperandRef<'a>>> {
    let names = if spec.operands.is_empty() || parser.eat(",") { parser.operands()? } else { Vec::new() };
    parser.optional_keyword_attr_dict(spec)?;
    Ok(names)
}

/// The same, and then `: t, u` if there are any.
fn parse_typed_arguments<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec) -> Parse<(Vec<OperandRef<'a>>, Vec<Type>)> {
    let names = parse_arguments(parser, spec)?;
    let types = if parser.eat(":") { parser.types()? } else { Vec::new() };
    add_operands(parser, spec, &names, &types)?;
    Ok((names, types))
}

/// `%a, %b : (t, u) -> (v) {...}`. Returns the names and types of the arguments.
fn parse_functional<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec) -> Parse<(Vec<OperandRef<'a>>, &'static [Type])> {
    let names = parse_arguments(parser, spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    add_operands(parser, spec, &names, inputs)?;
    spec.results = results.into();
    spec.regions.push(parser.shadowing_region(&names, inputs)?);
    Ok((names, inputs))
}

fn print_operands(printer: &mut Printer, op: Op, first: usize) {
    printer.text(" ");
    printer.values(&op.operands(printer.ir)[first..]);
    printer.keyword_attr_dict(op, &[]);
}

fn print_region(printer: &mut Printer, op: Op, index: usize) {
    printer.text(" ");
    printer.region(op.region(printer.ir, index), RegionStyle::FULL);
}

fn print_functional(printer: &mut Printer, op: Op, leading: usize) {
    let ir = printer.ir;
    print_operands(printer, op, 0);
    printer.text(" : (");
    printer.value_types(&op.operands(ir)[leading..]);
    printer.text(") -> (");
    printer.value_types(op.results(ir));
    printer.text(")");
    print_region(printer, op, 0);
}

fn print_types_and_region(printer: &mut Printer, op: Op, leading: usize) {
    let arguments = &op.operands(printer.ir)[leading..];
    printer.text(if arguments.is_empty() { "" } else { " : " });
    printer.value_types(arguments);
    print_region(printer, op, 0);
}

pub fn parse_if(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_leading(parser, spec, Type::i1())?;
    let (names, types) = parse_functional(parser, spec)?;
    if parser.eat("else") {
        spec.regions.push(parser.shadowing_region(&names, types)?);
    } else if spec.results.is_empty() {
        let region = parser.ir.new_region();
        let block = parser.ir.add_block(region, types);
        let end = Return::new([]).at(spec.location.unwrap_or_else(Location::unknown)).detached(parser.ir);
        parser.ir.move_op(end, Place::End(block));
        spec.regions.push(region);
    } else {
        return Err(parser.error("expected 'else' in 'tfrt.if' with results"));
    }
    Ok(())
}

pub fn print_if(printer: &mut Printer, op: Op) {
    print_functional(printer, op, 1);
    let is_idle = |only: Op| only.previous(printer.ir).is_none() && op.results(printer.ir).is_empty();
    if !op.region(printer.ir, 1).terminator(printer.ir).is_some_and(is_idle) {
        printer.text(" else");
        print_region(printer, op, 1);
    }
}

pub fn parse_repeat(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_leading(parser, spec, Type::int(32))?;
    let (names, types) = parse_typed_arguments(parser, spec)?;
    spec.regions.push(parser.shadowing_region(&names, &types)?);
    spec.results = types.into();
    Ok(())
}

pub fn print_repeat(printer: &mut Printer, op: Op) {
    print_operands(printer, op, 0);
    print_types_and_region(printer, op, 1);
}

/// The region sees the bounds of one block under the names of the loop's own.
pub fn parse_parallel_for(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (start, (), end, ()) = (parser.operand()?, parser.expect("to")?, parser.operand()?, parser.expect("fixed")?);
    add_operands(parser, spec, &[start, end], &[Type::int(32); 2])?;
    parse_leading(parser, spec, Type::int(32))?;
    let (names, types) = parse_typed_arguments(parser, spec)?;
    let (names, types) = ([&[start, end], &names[..]].concat(), [&[Type::int(32); 2], &types[..]].concat());
    spec.regions.push(parser.shadowing_region(&names, &types)?);
    spec.results.push(chain());
    Ok(())
}

pub fn print_parallel_for(printer: &mut Printer, op: Op) {
    for (index, keyword) in [" to", " fixed"].into_iter().enumerate() {
        printer.text(" ");
        printer.value(op.operand(printer.ir, index));
        printer.text(keyword);
    }
    print_operands(printer, op, 2);
    print_types_and_region(printer, op, 3);
}

pub fn parse_async(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_functional(parser, spec).map(drop)
}

pub fn print_async(printer: &mut Printer, op: Op) {
    print_functional(printer, op, 0);
}

/// `"name"(%a : t) setting = 1, ... {...}`, with `@function` for a name and no region if the op takes a function.
pub fn parse_benchmark(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let has_region = !spec.def.regions.is_empty();
    match has_region {
        true => spec.set_attr("name", Attr::string(parser.string()?)),
        false => spec.set_attr("target_fn", Attr::symbol(parser.symbol_name()?)),
    }
    let arguments = parser.list("()", |parser| Ok((parser.operand()?, parser.colon_type()?)))?;
    let (names, types): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
    add_operands(parser, spec, &names, &types)?;
    parser.commas(|parser| {
        let (setting, ()) = (parser.keyword()?, parser.expect("=")?);
        parser.attr_of_type(Type::int(32)).map(|value| spec.set_attr(setting, value))
    })?;
    if has_region {
        spec.regions.push(parser.shadowing_region(&names, &types)?);
        spec.results.push(chain());
    }
    Ok(())
}

pub fn print_benchmark(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (names, settings): (Vec<NamedAttr>, Vec<_>) =
        op.attrs(ir).iter().partition(|attr| attr.name == "name" || attr.name == "target_fn");
    printer.text(" ");
    printer.commas(names, |printer, name| printer.attr(name.value));
    printer.text("(");
    printer.commas(op.operands(ir), |printer, &operand| printer.typed_values(&[operand]));
    printer.text(") ");
    printer.commas(settings, |printer, setting| {
        write!(printer, "{} = ", setting.name);
        printer.attr_without_type(setting.value);
    });
    (0..op.regions(ir).len()).for_each(|index| print_region(printer, op, index));
}

/// Each region takes `inputs` and ends in a `tfrt.return`, of `outputs` if those are given.
fn verify_regions(op: Op, ir: &Ir, inputs: &[Type], outputs: Option<&[Type]>) -> Verdict {
    for region in op.regions(ir) {
        let taken = ir.types_of(region.args(ir));
        ensure!(op, ir, taken == inputs, "region takes ({}), not ({})", quoted_types(&taken), quoted_types(inputs));
        let Some(end) = region.terminator(ir).filter(|end| end.is::<Return>(ir)) else {
            return Err(op.error(ir, "expected tfrt.return in body"));
        };
        let given = end.operand_types(ir);
        let wanted = outputs.unwrap_or(&given);
        ensure!(op, ir, given == wanted, "region returns ({}), not ({})", quoted_types(&given), quoted_types(wanted));
    }
    Ok(())
}

/// The regions take all operands but the `leading` ones, and return the results.
pub fn verify_passing(op: Op, ir: &Ir, leading: usize) -> Verdict {
    let (inputs, outputs) = (&op.operand_types(ir)[leading..], op.result_types(ir));
    ensure!(op, ir, !op.is::<super::RepeatI32>(ir) || inputs == outputs, "must have the types of its arguments");
    verify_regions(op, ir, inputs, Some(&outputs))
}

pub fn verify_parallel_for(op: Op, ir: &Ir) -> Verdict {
    let mut inputs = op.operand_types(ir);
    inputs.remove(2);
    ensure!(op, ir, op.result_types(ir) == [chain()], "must have one result, a chain");
    verify_regions(op, ir, &inputs, Some(&[chain()]))
}

pub fn verify_benchmark(op: Op, ir: &Ir) -> Verdict {
    verify_regions(op, ir, &op.operand_types(ir), None)?;
    let returned = op.region(ir, 0).terminator(ir).map_or(0, |end| end.operands(ir).len());
    ensure!(op, ir, returned == 1, "incorrect number of return values. One return value is expected");
    Ok(())
}
