//! The custom syntax of the ops. Most give one type where all their data has it, and else a function type.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{OperandRef, Parse, Parser, Printer, RegionStyle};

use super::{Enter, Fetch, Island, Merge, Switch, SwitchN, Yield, control_type, split_operands};
use crate::regions::{parse_body_ending_in, parse_ordered, print_ordered, syntax_error};

const ONE_TYPE: &str = " expects only a single data type";

pub fn parse_graph(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let fetch: Fetch = parse_body_ending_in(parser, spec, &[])?;
    spec.results = parser.ir.types_of(split_operands(*fetch, parser.ir).0).into();
    parser.optional_attr_dict(spec)
}

pub fn print_graph(printer: &mut Printer, op: Op) {
    printer.text(" ");
    printer.region(op.region(printer.ir, 0), RegionStyle::FULL);
    printer.attr_dict(op, &[]);
}

pub fn parse_island(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_ordered::<Yield>(parser, spec, "wraps", control_type())
}

pub fn print_island(printer: &mut Printer, island: Island) {
    print_ordered(printer, *island, "wraps");
}

pub fn parse_trigger(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let inputs = parser.operands()?;
    spec.operands.extend(parser.resolve_each(&inputs, control_type())?);
    spec.results.push(control_type());
    parser.optional_attr_dict(spec)
}

/// With nothing after its name, the op would take the result of the next one for its operand.
pub fn print_trigger(printer: &mut Printer, op: Op) {
    if !op.operands(printer.ir).is_empty() {
        print_operands(printer, op);
    } else if op.attrs(printer.ir).is_empty() {
        printer.text(" {}");
    }
    printer.attr_dict(op, &[]);
}

/// Parses `: type {attrs}`. `expand` gives the data operands' and data results' types that one type stands for.
fn parse_types<'a>(
    parser: &mut Parser<'a>,
    spec: &mut OpSpec,
    operands: &[OperandRef<'a>],
    expand: impl Fn(Type) -> (Vec<Type>, Vec<Type>),
) -> Parse<()> {
    parser.expect(":")?;
    let (position, types) = (parser.position(), parser.types()?);
    let [ty] = types[..] else { return Err(syntax_error(spec, ONE_TYPE)) };
    let (mut inputs, mut results) = expand(ty);
    if let Some(written) = ty.as_function() {
        (inputs, results) = (written.0.to_vec(), written.1.to_vec());
    } else {
        inputs.resize(operands.len().max(inputs.len()), control_type());
        results.push(control_type());
    }
    spec.operands = parser.resolve_all(operands, &inputs, position)?.into();
    spec.results = results.into();
    parser.optional_attr_dict(spec)
}

fn print_operands(printer: &mut Printer, op: Op) {
    printer.text(" ");
    printer.values(op.operands(printer.ir));
}

fn print_types(printer: &mut Printer, op: Op, is_short: bool, elided: &[&str]) {
    let ir = printer.ir;
    printer.text(" : ");
    if is_short {
        printer.ty(op.result_type(ir))
    } else {
        printer.functional_type(op.operands(ir), op.results(ir))
    }
    printer.attr_dict(op, elided);
}

fn scalar(element: Type) -> Type {
    Type::tensor(&[], element)
}

fn keeps_type(op: Op, ir: &Ir) -> bool {
    op.operand(ir, 0).ty(ir) == op.result_type(ir)
}

fn hides_operand_type(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "executor-short-types",
        "tf_executor.Exit and _SwitchN print one type where they have two, and cannot be read back"
    )
}

pub fn parse_switch(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operands = parser.operands()?;
    if operands.len() < 2 {
        return Err(syntax_error(spec, " expects a single data type and a predicate"));
    }
    parse_types(parser, spec, &operands, |ty| (vec![ty, scalar(Type::i1())], vec![ty, ty]))
}

pub fn print_switch(printer: &mut Printer, switch: Switch) {
    let ir = printer.ir;
    let is_short = keeps_type(*switch, ir)
        && switch.true_output(ir).ty(ir) == switch.result_type(ir)
        && switch.predicate(ir).ty(ir) == scalar(Type::i1());
    print_operands(printer, *switch);
    print_types(printer, *switch, is_short, &[]);
}

pub fn parse_switch_n(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    /// Far above any real graph; it keeps a short line from asking for any amount of memory.
    const MOST_OUTPUTS: i64 = 1 << 20;
    let mut operands = vec![parser.operand()?];
    parser.expect(",")?;
    operands.push(parser.operand()?);
    parser.expect("of")?;
    let (position, count) = (parser.position(), parser.integer()?);
    if !(0..=MOST_OUTPUTS).contains(&count) {
        return Err(parser.error_at(position, format_args!("expects between 0 and {MOST_OUTPUTS} outputs")));
    }
    if parser.at("(") {
        operands.extend(parser.operand_list("()")?);
    }
    spec.set_attr("num_outs", Attr::i64(count));
    parse_types(parser, spec, &operands, |ty| (vec![ty, scalar(Type::i32())], vec![ty; count as usize]))
}

pub fn print_switch_n(printer: &mut Printer, switch: SwitchN) {
    let ir = printer.ir;
    printer.text(" ");
    printer.values(&switch.operands(ir)[..2]);
    write!(printer, " of {}", switch.outputs(ir).len());
    if !switch.control_inputs(ir).is_empty() {
        printer.text(" (");
        printer.values(switch.control_inputs(ir));
        printer.text(")");
    }
    let is_short = (keeps_type(*switch, ir) || hides_operand_type(ir))
        && switch.outputs(ir).iter().all(|output| output.ty(ir) == switch.result_type(ir))
        && switch.index(ir).ty(ir) == scalar(Type::i32());
    print_types(printer, *switch, is_short, &["num_outs"]);
}

pub fn parse_merge(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operands = parser.operands()?;
    parse_types(parser, spec, &operands, |ty| (vec![ty, ty], vec![ty, scalar(Type::i32())]))
}

pub fn print_merge(printer: &mut Printer, merge: Merge) {
    let ir = printer.ir;
    print_operands(printer, *merge);
    let is_short = ir.types_of(split_operands(*merge, ir).0) == [merge.result_type(ir); 2]
        && (merge.value_index(ir).ty(ir) == scalar(Type::i32()) || merge.value_index(ir).is_unused(ir));
    print_types(printer, *merge, is_short, &[]);
}

pub fn parse_enter(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operands = parser.operands()?;
    if operands.is_empty() {
        return Err(parser.error(" expects at least one data operand"));
    }
    parser.expect("frame")?;
    spec.set_attr("frame_name", parser.string()?);
    let iterations = if parser.eat("parallel_iterations") { parser.integer()? } else { 10 };
    spec.set_attr("parallel_iterations", Attr::i64(iterations));
    spec.set_attr("is_constant", parser.eat("constant"));
    parse_types(parser, spec, &operands, |ty| (vec![ty], vec![ty]))
}

pub fn print_enter(printer: &mut Printer, enter: Enter) {
    let ir = printer.ir;
    print_operands(printer, *enter);
    printer.text(" frame ");
    printer.quoted(enter.read(ir, "frame_name").map_or(&[], Name::as_bytes));
    if enter.parallel_iterations(ir) != 10 {
        write!(printer, " parallel_iterations {}", enter.parallel_iterations(ir));
    }
    if enter.is_constant(ir) {
        printer.text(" constant ");
    }
    print_types(printer, *enter, keeps_type(*enter, ir), &["frame_name", "parallel_iterations", "is_constant"]);
}

/// An op with one data operand and one data result.
pub fn parse_forwarding(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operands = parser.operands()?;
    parse_types(parser, spec, &operands, |ty| (vec![ty], vec![ty]))
}

pub fn print_forwarding(printer: &mut Printer, op: Op) {
    print_operands(printer, op);
    let is_short = keeps_type(op, printer.ir) || op.is::<super::Exit>(printer.ir) && hides_operand_type(printer.ir);
    print_types(printer, op, is_short, &[]);
}
