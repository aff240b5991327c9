//! The custom syntax of the ops with regions.

use relit_ir::OpSpec;
use relit_ir::def::{OPERAND_SEGMENTS, Slot};
use relit_rewrite::prelude::*;
use relit_syntax::{Argument, Draft, Parse, Parser, Printer, RegionStyle};

use super::{ExecuteRegion, For, If, IndexSwitch, Parallel, While};

/// An error at the op's name.
pub(super) fn error_at_name(spec: &OpSpec, message: &str) -> Diagnostic {
    Diagnostic::error(
        spec.location.unwrap_or_else(Location::unknown),
        format_args!("custom op '{}' {message}", spec.def.name),
    )
}

/// Adds a region whose terminator may be left out.
pub(super) fn parse_body<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec, arguments: &[Argument<'a>]) -> Parse<()> {
    let region = parser.region(arguments)?;
    parser.ir.ensure_terminator(spec.def, region, spec.location.unwrap_or_else(Location::unknown));
    spec.regions.push(region);
    Ok(())
}

/// Prints a region without its arguments, and without its terminator unless that `yields` values.
pub(super) fn print_body(printer: &mut Printer, region: Region, yields: bool) {
    printer.region(region, RegionStyle { terminators: yields, ..RegionStyle::WITHOUT_ARGS });
}

pub(super) fn with_types<'a>(arguments: &[Argument<'a>], types: impl IntoIterator<Item = Type>) -> Vec<Argument<'a>> {
    let mut typed = arguments.to_vec();
    typed.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
    typed
}

/// `prefix(%arg = %init, ...)`, unless there are none.
pub(super) fn print_assignments(printer: &mut Printer, prefix: &str, args: &[Value], inits: &[Value]) {
    if inits.is_empty() {
        return;
    }
    write!(printer, "{prefix}(");
    printer.commas(args.iter().zip(inits), |printer, (&arg, &init)| {
        printer.value(arg);
        printer.text(" = ");
        printer.value(init);
    });
    printer.text(")");
}

/// `prefix(%a, %b)`.
pub(super) fn print_tuple(printer: &mut Printer, prefix: &str, values: &[Value]) {
    write!(printer, "{prefix}(");
    printer.values(values);
    printer.text(")");
}

/// ` -> (t, u)`, unless there are no results.
pub(super) fn print_results(printer: &mut Printer, op: impl View) {
    let results = op.op().results(printer.ir);
    if !results.is_empty() {
        printer.text(" -> (");
        printer.value_types(results);
        printer.text(")");
    }
}

pub(super) fn parse_execute_region(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    spec.results = parser.optional_arrow_types()?.into();
    if parser.eat("no_inline") {
        spec.set_attr("no_inline", Attr::unit());
    }
    spec.regions.push(parser.region(&[])?);
    parser.optional_attr_dict(spec)
}

pub(super) fn print_execute_region(printer: &mut Printer, op: ExecuteRegion) {
    let ir = printer.ir;
    printer.optional_arrow_types(&op.result_types(ir));
    printer.text(if op.no_inline(ir) { " no_inline " } else { " " });
    print_body(printer, op.region(ir), true);
    printer.attr_dict(op, &["no_inline"]);
}

pub(super) fn parse_if(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let condition = parser.operand()?;
    spec.operands.push(parser.resolve(condition, Type::i1())?);
    spec.results = parser.optional_arrow_types()?.into();
    parse_body(parser, spec, &[])?;
    if parser.eat("else") {
        parse_body(parser, spec, &[])?;
    } else {
        spec.regions.push(parser.ir.new_region());
    }
    parser.optional_attr_dict(spec)
}

pub(super) fn print_if(printer: &mut Printer, op: If) {
    let (ir, yields) = (printer.ir, !op.results(printer.ir).is_empty());
    printer.text(" ");
    printer.value(op.condition(ir));
    print_results(printer, op);
    printer.text(" ");
    print_body(printer, op.then_region(ir), yields);
    if !op.else_region(ir).is_empty(ir) {
        printer.text(" else ");
        print_body(printer, op.else_region(ir), yields);
    }
    printer.attr_dict(op, &[]);
}

pub(super) fn parse_cases(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let mut values = Vec::new();
    while parser.eat("case") {
        values.push(parser.integer()?);
        draft.add_region(slots[1], parser.region(&[])?);
    }
    draft.set_attr(slots[0], Attr::i64_array(&values));
    Ok(())
}

pub(super) fn print_cases(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (ir, op) = (printer.ir, IndexSwitch::wrap(op));
    for (value, &region) in op.cases(ir).into_iter().zip(op.case_regions(ir)) {
        printer.newline();
        write!(printer, "case {value} ");
        print_body(printer, region, true);
    }
}

pub(super) fn parse_for(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.eat("unsigned") {
        spec.set_attr("unsignedCmp", Attr::unit());
    }
    let mut arguments = vec![parser.untyped_argument()?];
    let mut operands = Vec::new();
    for keyword in ["=", "to", "step"] {
        parser.expect(keyword)?;
        operands.push(parser.operand()?);
    }
    if parser.eat("iter_args") {
        let (carried, inits) = parser.assignments()?;
        arguments.extend(carried);
        operands.extend(inits);
        if !parser.at("->") {
            parser.expect("->")?;
        }
        spec.results = parser.optional_arrow_types()?.into();
    }
    if arguments.len() != spec.results.len() + 1 {
        return Err(error_at_name(spec, "mismatch in number of loop-carried values and defined values"));
    }
    let ty = if parser.eat(":") { parser.ty()? } else { Type::index() };
    let types: Vec<Type> = [ty; For::BOUNDS].into_iter().chain(spec.results.iter().copied()).collect();
    parse_body(parser, spec, &with_types(&arguments, types[For::BOUNDS - 1..].iter().copied()))?;
    spec.operands = parser.resolve_all(&operands, &types, parser.position())?.into();
    parser.optional_attr_dict(spec)
}

pub(super) fn print_for(printer: &mut Printer, op: For) {
    let (ir, args) = (printer.ir, op.region(printer.ir).args(printer.ir));
    printer.text(if op.unsigned_cmp(ir) { " unsigned " } else { " " });
    printer.value(args[0]);
    for (keyword, &bound) in [" = ", " to ", " step "].into_iter().zip(op.operands(ir)) {
        printer.text(keyword);
        printer.value(bound);
    }
    print_assignments(printer, " iter_args", &args[1..], op.init_args(ir));
    print_results(printer, op);
    if !args[0].ty(ir).is_index() {
        printer.text("  : ");
        printer.ty(args[0].ty(ir));
    }
    printer.text(" ");
    print_body(printer, op.region(ir), !op.results(ir).is_empty());
    printer.attr_dict(op, &["unsignedCmp"]);
}

pub(super) fn parse_while(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (arguments, operands) = if parser.at("(") { parser.assignments()? } else { Default::default() };
    let (position, _, (inputs, results)) = (parser.position(), parser.expect(":")?, parser.function_type()?);
    if inputs.len() != operands.len() {
        let (expected, got) = (operands.len(), inputs.len());
        let message = format_args!("expected as many input types as operands (expected {expected} got {got})");
        return Err(parser.error_at(position, message));
    }
    spec.operands = parser.resolve_all(&operands, inputs, position)?.into();
    spec.results = results.into();
    spec.regions.push(parser.region(&with_types(&arguments, inputs.iter().copied()))?);
    parser.expect("do")?;
    spec.regions.push(parser.region(&[])?);
    parser.optional_keyword_attr_dict(spec)
}

pub(super) fn print_while(printer: &mut Printer, op: While) {
    let ir = printer.ir;
    print_assignments(printer, " ", op.before(ir).args(ir), op.inits(ir));
    printer.text(" : ");
    printer.functional_type(op.inits(ir), op.results(ir));
    printer.text(" ");
    print_body(printer, op.before(ir), true);
    printer.text(" do ");
    printer.region(op.after(ir), RegionStyle::FULL);
    printer.keyword_attr_dict(op, &[]);
}

pub(super) fn parse_parallel(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let variables = parser.list("()", Parser::untyped_argument)?;
    let rank = variables.len();
    for keyword in ["=", "to", "step"] {
        parser.expect(keyword)?;
        let (position, bounds) = (parser.position(), parser.operand_list("()")?);
        if bounds.len() != rank {
            return Err(parser.error_at(position, format_args!("expected {rank} operands")));
        }
        spec.operands.extend(parser.resolve_each(&bounds, Type::index())?);
    }
    let inits = if parser.eat("init") { parser.operand_list("()")? } else { Vec::new() };
    spec.results = parser.optional_arrow_types()?.into();
    parse_body(parser, spec, &with_types(&variables, std::iter::repeat(Type::index())))?;
    spec.set_operand_segments([rank, rank, rank, inits.len()]);
    parser.optional_attr_dict(spec)?;
    if inits.len() != spec.results.len() {
        let (operands, types) = (inits.len(), spec.results.len());
        let message = format!("number of operands and types do not match: got {operands} operands and {types} types");
        return Err(error_at_name(spec, &message));
    }
    let inits = parser.resolve_all(&inits, &spec.results, parser.position())?;
    spec.operands.extend(inits);
    Ok(())
}

pub(super) fn print_parallel(printer: &mut Printer, op: Parallel) {
    let ir = printer.ir;
    print_tuple(printer, " ", op.region(ir).args(ir));
    print_tuple(printer, " = ", op.lower_bound(ir));
    print_tuple(printer, " to ", op.upper_bound(ir));
    print_tuple(printer, " step ", op.step(ir));
    if !op.init_vals(ir).is_empty() {
        print_tuple(printer, " init ", op.init_vals(ir));
    }
    printer.optional_arrow_types(&op.result_types(ir));
    printer.text(" ");
    print_body(printer, op.region(ir), true);
    printer.attr_dict(op, &[OPERAND_SEGMENTS]);
}
