//! The syntax of `gpu.module` and `gpu.launch_func`.

use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_ir::symbols::SYMBOL_NAME;
use relit_rewrite::prelude::*;
use relit_syntax::{OperandRef, Parse, Parser, Printer, RegionStyle};

use super::{ASYNC_TOKEN_TYPE, LaunchFunc, Module};

const HANDLER: &str = "offloadingHandler";
const TARGETS: &str = "targets";
const KERNEL: &str = "kernel";

/// `@name<handler> [targets] attributes {...} { body }`.
pub fn parse_module(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    spec.set_attr(SYMBOL_NAME, parser.symbol_name()?);
    if parser.at("<") {
        spec.set_attr(HANDLER, parser.between("<>", Parser::attr)?);
    }
    if parser.at("[") {
        spec.set_attr(TARGETS, parser.attr()?);
    }
    parser.optional_keyword_attr_dict(spec)?;
    let body = parser.region(&[])?;
    if body.is_empty(parser.ir) {
        parser.ir.add_block(body, &[]);
    }
    spec.regions.push(body);
    Ok(())
}

pub fn print_module(printer: &mut Printer, op: Module) {
    let ir = printer.ir;
    printer.text(" ");
    printer.symbol(op.sym_name(ir));
    if let Some(handler) = op.offloading_handler(ir) {
        printer.bracketed("", |writer| writer.attr(handler));
    }
    if let Some(targets) = op.attr(ir, TARGETS) {
        printer.text(" ");
        printer.attr(targets);
    }
    printer.keyword_attr_dict(op, &[SYMBOL_NAME, HANDLER, TARGETS]);
    printer.text(" ");
    printer.region(op.body_region(ir), RegionStyle::WITHOUT_ARGS);
}

/// `async [%tokens] <%stream : t> @kernel clusters in (..) blocks in (..) threads in (..) : t
/// dynamic_shared_memory_size %bytes args(%a : t) {attributes}`.
pub fn parse_launch(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let token = Type::dialect(&ASYNC_TOKEN_TYPE, []);
    spec.results.extend(parser.eat("async").then_some(token));
    let dependencies = if parser.at("[") { parser.operand_list("[]")? } else { Vec::new() };
    let stream = parser.at("<").then(|| parser.between("<>", typed_operand)).transpose()?;
    spec.set_attr(KERNEL, parser.attr_of_type(Type::none())?);
    let clusters = if parser.at("clusters") { parse_sizes(parser, "clusters")? } else { Vec::new() };
    let sizes = [parse_sizes(parser, "blocks")?, parse_sizes(parser, "threads")?].concat();
    let size_type = if parser.at(":") { parser.colon_type()? } else { Type::index() };
    let memory = parser.eat("dynamic_shared_memory_size").then(|| parser.operand()).transpose()?;
    let arguments = if parser.eat("args") { parser.list("()", typed_operand)? } else { Vec::new() };
    parser.optional_attr_dict(spec)?;

    let (dependencies, sizes) = (parser.resolve_each(&dependencies, token)?, parser.resolve_each(&sizes, size_type)?);
    let (clusters, memory) =
        (parser.resolve_each(&clusters, size_type)?, parser.resolve_each(memory.as_slice(), Type::i32())?);
    let mut groups = vec![&dependencies[..]];
    groups.extend(sizes.chunks(1));
    groups.extend((0..3).map(|axis| clusters.get(axis..=axis).unwrap_or_default()));
    groups.extend([&memory[..], &arguments[..], stream.as_slice()]);
    spec.set_operand_groups(&groups);
    Ok(())
}

fn typed_operand(parser: &mut Parser) -> Parse<Value> {
    let (operand, ty) = (parser.operand()?, parser.colon_type()?);
    parser.resolve(operand, ty)
}

fn parse_sizes<'a>(parser: &mut Parser<'a>, keyword: &str) -> Parse<Vec<OperandRef<'a>>> {
    parser.expect(keyword)?;
    parser.expect("in")?;
    let (position, sizes) = (parser.position(), parser.operand_list("()")?);
    if sizes.len() == 3 { Ok(sizes) } else { Err(parser.error_at(position, "expected 3 operands")) }
}

pub fn print_launch(printer: &mut Printer, op: LaunchFunc) {
    let ir = printer.ir;
    let list = |printer: &mut Printer, open: &str, values: &[Value], close: &str| {
        if !values.is_empty() {
            printer.text(open);
            printer.values(values);
            printer.text(close);
        }
    };
    printer.text(if op.async_token(ir).is_some() { " async" } else { "" });
    list(printer, " [", op.async_dependencies(ir), "]");
    if op.async_token(ir).is_none() && op.async_dependencies(ir).is_empty() {
        printer.text(" ");
    }
    if let Some(stream) = op.async_object(ir) {
        printer.text("<");
        printer.typed_values(&[stream]);
        printer.text(">");
    }
    printer.text(" ");
    printer.attr(op.kernel(ir));
    let sizes = op.sizes(ir);
    list(printer, " clusters in (", &op.cluster_sizes(ir), ")");
    list(printer, " blocks in (", &sizes[..3], ")");
    list(printer, " threads in (", &sizes[3..], ") ");
    if !sizes[0].ty(ir).is_index() {
        printer.text(": ");
        printer.ty(sizes[0].ty(ir));
    }
    list(printer, " dynamic_shared_memory_size ", op.dynamic_shared_memory_size(ir).as_slice(), "");
    printer.text(" ");
    if !op.kernel_operands(ir).is_empty() {
        printer.text("args(");
        printer.commas(op.kernel_operands(ir), |printer, &argument| printer.typed_values(&[argument]));
        printer.text(")");
    }
    printer.attr_dict(op, &[KERNEL, OPERAND_SEGMENTS]);
}
