//! `llvm.call`. Without a `callee`, its first operand is a pointer to the function.

use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::functions::{entries, parse_parameter, parse_results, print_parameter, print_result, split_parameters};
use super::globals::may_hide_symbols;
use super::syntax::{other_attrs, parse_keyword, print_keyword};
use super::types::Signature;
use super::{Call, Func, PTR_TYPE};

const KEYWORDS: [&str; 2] = ["CConv", "TailCallKind"];
const CALLEE: &str = "callee";
const VARIADIC_TYPE: &str = "var_callee_type";
const BUNDLE_SIZES: &str = "op_bundle_sizes";
const BUNDLE_TAGS: &str = "op_bundle_tags";

impl Call {
    /// The pointer of an indirect call, and the arguments.
    fn pointer_and_arguments(self, ir: &Ir) -> (Option<Value>, &[Value]) {
        match self.callee_operands(ir) {
            [pointer, arguments @ ..] if self.callee(ir).is_none() => (Some(*pointer), arguments),
            arguments => (None, arguments),
        }
    }
}

/// `fastcc tail @callee(%a) vararg(type) ["tag"(%b : t)] {attributes} : (inputs) -> result`.
pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    KEYWORDS.into_iter().for_each(|name| parse_keyword(parser, spec, name));
    let pointer = parser.at_operand().then(|| parser.operand()).transpose()?;
    if pointer.is_none() {
        spec.set_attr(CALLEE, Attr::symbol(parser.symbol_name()?));
    }
    let (position, arguments) = (parser.position(), parser.operand_list("()")?);
    if parser.eat("vararg") {
        spec.set_attr(VARIADIC_TYPE, parser.between("()", Parser::ty)?);
    }
    let bundle = |parser: &mut Parser| Ok((parser.string()?, parser.between("()", Parser::typed_operands)?));
    let (tags, bundles): (Vec<Name>, Vec<Vec<Value>>) =
        if parser.at("[") { parser.list("[]", bundle)?.into_iter().unzip() } else { Default::default() };
    spec.set_attr(BUNDLE_SIZES, Attr::int_array(Type::i32(), bundles.iter().map(|bundle| bundle.len() as i64)));
    if !tags.is_empty() {
        spec.set_attr(BUNDLE_TAGS, Attr::array(tags));
    }
    parser.optional_attr_dict(spec)?;

    parser.expect(":")?;
    let mut operands = Vec::new();
    if let Some(pointer) = pointer {
        let ty = parser.ty()?;
        operands.push(parser.resolve(pointer, ty)?);
        parser.expect(",")?;
    }
    let inputs = split_parameters(spec, Function::ARG_ATTRS, parser.list("()", parse_parameter)?);
    parser.expect("->")?;
    spec.results = split_parameters(spec, Function::RESULT_ATTRS, parse_results(parser)?).into();
    operands.extend(parser.resolve_all(&arguments, &inputs, position)?);
    spec.set_operand_groups(&[&operands, &bundles.concat()]);
    Ok(())
}

pub fn print(printer: &mut Printer, op: Call) {
    let ir = printer.ir;
    let (pointer, arguments) = op.pointer_and_arguments(ir);
    KEYWORDS.into_iter().for_each(|name| print_keyword(printer, *op, name));
    printer.text(" ");
    op.callee(ir).into_iter().for_each(|callee| printer.symbol(callee));
    printer.values(pointer.as_slice());
    printer.text("(");
    printer.values(arguments);
    printer.text(")");
    if let Some(ty) = op.var_callee_type(ir) {
        write!(printer, " vararg({ty})");
    }
    print_bundles(printer, op);
    let placed = [
        CALLEE,
        VARIADIC_TYPE,
        BUNDLE_SIZES,
        BUNDLE_TAGS,
        OPERAND_SEGMENTS,
        Function::ARG_ATTRS,
        Function::RESULT_ATTRS,
    ];
    printer.optional_dictionary(" ", other_attrs(*op, ir, &[&placed[..], &KEYWORDS].concat()));

    printer.text(" : ");
    if let Some(pointer) = pointer {
        write!(printer, "{}, ", pointer.ty(ir));
    }
    printer.text("(");
    printer.commas(arguments.iter().enumerate(), |printer, (at, argument)| {
        print_parameter(printer, argument.ty(ir), entries(op.arg_attrs(ir), at))
    });
    printer.text(")");
    match op.result(ir) {
        Some(result) => print_result(printer, result.ty(ir), entries(op.res_attrs(ir), 0)),
        None => printer.text(" -> ()"),
    }
}

fn print_bundles(printer: &mut Printer, op: Call) {
    let ir = printer.ir;
    let (tags, mut rest) = (op.op_bundle_tags(ir).unwrap_or_default(), op.op_bundle_operands(ir));
    if tags.is_empty() {
        return;
    }
    printer.text(" [");
    printer.commas(tags.into_iter().zip(op.op_bundle_sizes(ir)), |printer, (tag, size)| {
        printer.quoted(tag.as_bytes());
        printer.text("(");
        printer.typed_values(rest.split_off(..size as usize).unwrap_or_default());
        printer.text(")");
    });
    printer.text("]");
}

pub fn verify(op: Call, ir: &Ir) -> Verdict {
    let (sizes, tags) = (op.op_bundle_sizes(ir), op.op_bundle_tags(ir).map_or(0, |tags| tags.len()));
    let covers_operands =
        sizes.iter().all(|&size| size >= 0) && sizes.iter().sum::<i64>() == op.op_bundle_operands(ir).len() as i64;
    ensure!(op, ir, covers_operands, "'{BUNDLE_SIZES}' must add up to the number of operands in bundles");
    ensure!(op, ir, sizes.len() == tags, "expected {} operand bundle tags, but actually got {tags}", sizes.len());

    let (pointer, arguments) = op.pointer_and_arguments(ir);
    ensure!(
        op,
        ir,
        pointer.is_some() || op.callee(ir).is_some(),
        "must have either a `callee` attribute or at least an operand"
    );
    if let Some(ty) = pointer.map(|pointer| pointer.ty(ir)) {
        ensure!(op, ir, ty.is(&PTR_TYPE), "indirect call expects a pointer as callee: '{ty}'");
    }
    let Some(signature) = op.var_callee_type(ir).map(Signature::of) else { return Ok(()) };
    ensure!(op, ir, signature.is_variadic, "expected var_callee_type to be a variadic function type");
    let count = arguments.len();
    ensure!(op, ir, signature.inputs.len() <= count, "expected var_callee_type to have at most {count} parameters");
    verify_against(op, ir, &signature)
}

pub fn verify_callee(op: Call, ir: &Ir) -> Verdict {
    let Some(name) = op.callee(ir) else { return Ok(()) };
    let Some(callee) = ir.find_symbol::<Func>(op, name) else {
        let is_known = ir.find_symbol::<Op>(op, name).is_some();
        let wanted = if is_known { "a valid LLVM function or IFunc" } else { "a symbol in the current scope" };
        ensure!(op, ir, may_hide_symbols(*op, ir), "'{name}' does not reference {wanted}");
        return Ok(());
    };
    let signature = callee.signature(ir);
    let has_type = !signature.is_variadic || op.var_callee_type(ir).is_some();
    ensure!(op, ir, has_type, "missing var_callee_type attribute for vararg call");
    verify_against(op, ir, &signature)
}

fn verify_against(op: Call, ir: &Ir, Signature { inputs, result, is_variadic }: &Signature) -> Verdict {
    let arguments = ir.types_of(op.pointer_and_arguments(ir).1);
    let (given, wanted) = (arguments.len(), inputs.len());
    let has_enough = given == wanted || *is_variadic && given > wanted;
    ensure!(op, ir, has_enough, "incorrect number of operands ({given}) for callee (expecting: {wanted})");
    for (at, (given, wanted)) in arguments.iter().zip(inputs).enumerate() {
        ensure!(op, ir, given == wanted, "operand type mismatch for operand {at}: '{given}' != '{wanted}'");
    }
    match (op.result(ir).map(|result| result.ty(ir)), *result) {
        (None, Some(_)) => Err(op.error(ir, "expected function call to produce a value")),
        (Some(_), None) => Err(op.error(ir, "calling function with void result must not produce values")),
        (Some(given), Some(wanted)) if given != wanted => {
            Err(op.error(ir, format_args!("result type mismatch: '{given}' != '{wanted}'")))
        }
        _ => Ok(()),
    }
}
