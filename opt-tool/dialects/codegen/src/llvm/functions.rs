//! `llvm.func`. Its type is LLVM's own, so generic code does not take it for a [`Function`].

use relit_ir::OpSpec;
use relit_ir::interfaces::AttrSite;
use relit_ir::symbols::SYMBOL_NAME;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::syntax::{parse_comdat, parse_keyword, parse_parameters, print_comdat, print_keyword};
use super::types::{self, Signature};
use super::{Func, Linkage, New, PTR_TYPE, Return, UnnamedAddr, VSCALE_RANGE_ATTR};

/// The attributes that are written before the name, in order.
const KEYWORDS: [&str; 4] = ["linkage", "visibility_", "unnamed_addr", "CConv"];
const VSCALE_RANGE: &str = "vscale_range";

impl Func {
    /// Describes a function with an empty body.
    pub fn declare(name: impl Into<Name>, signature: &Signature) -> New<Func> {
        Func::new().sym_name(name).function_type(signature.ty()).unnamed_addr(UnnamedAddr::None)
    }

    pub fn signature(self, ir: &Ir) -> Signature {
        Signature::of(self.function_type(ir))
    }

    /// One dictionary for each argument.
    pub fn arg_dictionaries(self, ir: &Ir) -> Vec<Attr> {
        let mut all = self.arg_attrs(ir).unwrap_or_default().to_vec();
        all.resize(self.signature(ir).inputs.len(), Attr::dictionary([]));
        all
    }
}

/// A type, and the dictionary that may follow it.
pub(super) fn parse_parameter(parser: &mut Parser) -> Parse<(Type, Attr)> {
    Ok((parser.ty()?, if parser.at("{") { parser.dictionary()? } else { Attr::dictionary([]) }))
}

/// What follows an arrow.
pub(super) fn parse_results(parser: &mut Parser) -> Parse<Vec<(Type, Attr)>> {
    if parser.at("(") { parser.list("()", parse_parameter) } else { Ok(vec![(parser.ty()?, Attr::dictionary([]))]) }
}

/// Sets the list of dictionaries called `name`, and returns the types.
pub(super) fn split_parameters(spec: &mut OpSpec, name: &str, parameters: Vec<(Type, Attr)>) -> Vec<Type> {
    let (types, dictionaries) = parameters.into_iter().unzip();
    Function::attr_list(dictionaries).into_iter().for_each(|list| spec.set_attr(name, list));
    types
}

/// Entry number `at` of a list of dictionaries.
pub(super) fn entries(list: Option<&'static [Attr]>, at: usize) -> &'static [NamedAttr] {
    list.and_then(|list| list.get(at)?.as_dictionary()).unwrap_or_default()
}

pub(super) fn print_parameter(printer: &mut Printer, ty: Type, attrs: &[NamedAttr]) {
    printer.ty(ty);
    printer.optional_dictionary(" ", attrs.iter().copied());
}

/// ` -> type`, in parentheses if it has attributes.
pub(super) fn print_result(printer: &mut Printer, ty: Type, attrs: &[NamedAttr]) {
    printer.text(if attrs.is_empty() { " -> " } else { " -> (" });
    print_parameter(printer, ty, attrs);
    printer.text(if attrs.is_empty() { "" } else { ")" });
}

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    KEYWORDS.into_iter().for_each(|name| parse_keyword(parser, spec, name));
    spec.set_attr(SYMBOL_NAME, parser.symbol_name()?);
    let (position, mut arguments) = (parser.position(), Vec::new());
    let (inputs, is_variadic) = parse_parameters(parser, |parser| {
        if !parser.at_operand() {
            return parse_parameter(parser);
        }
        let argument = parser.argument(true)?;
        arguments.push(argument);
        Ok((argument.ty, argument.attrs))
    })?;
    let results = if parser.eat("->") { parse_results(parser)? } else { Vec::new() };
    let inputs = split_parameters(spec, Function::ARG_ATTRS, inputs);
    let results = split_parameters(spec, Function::RESULT_ATTRS, results);
    let refuse = |wanted: &str| {
        Err(parser.error_at(position, format_args!("failed to construct function type: expected {wanted}")))
    };
    if results.len() > 1 {
        return refuse("zero or one function result");
    } else if !inputs.iter().all(|&ty| types::is_compatible(ty) && types::is_value(ty)) {
        return refuse("LLVM type for function arguments");
    } else if let Some(ty) = results.first().filter(|&&ty| !types::is_compatible(ty)) {
        return refuse(&format!("LLVM type for function results'{ty}'"));
    }
    spec.set_attr(Function::TYPE, Signature { inputs, result: results.first().copied(), is_variadic }.ty());

    if parser.eat(VSCALE_RANGE) {
        let (position, bounds) = (parser.position(), parser.list("()", |parser| parser.integer().map(Attr::i32))?);
        if bounds.len() != 2 {
            return Err(parser.error_at(position, "expected a least and a greatest scale"));
        }
        spec.set_attr(VSCALE_RANGE, Attr::dialect(&VSCALE_RANGE_ATTR, bounds));
    }
    parse_comdat(parser, spec)?;
    parser.optional_keyword_attr_dict(spec)?;
    spec.regions.push(if parser.at("{") { parser.region(&arguments)? } else { parser.ir.new_region() });
    Ok(())
}

pub fn print(printer: &mut Printer, op: Func) {
    let ir = printer.ir;
    let (Signature { inputs, result, is_variadic }, body) = (op.signature(ir), op.body(ir));
    KEYWORDS.into_iter().for_each(|name| print_keyword(printer, *op, name));
    printer.text(" ");
    printer.symbol(op.sym_name(ir));
    printer.text("(");
    printer.commas(inputs.iter().enumerate(), |printer, (at, &ty)| match body.args(ir).get(at) {
        Some(&arg) => printer.argument(arg, entries(op.arg_attrs(ir), at)),
        None => print_parameter(printer, ty, entries(op.arg_attrs(ir), at)),
    });
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")");
    result.into_iter().for_each(|ty| print_result(printer, ty, entries(op.res_attrs(ir), 0)));
    if let Some([least, most]) = op.vscale_range(ir).and_then(|range| range.params(&VSCALE_RANGE_ATTR)) {
        write!(
            printer,
            " {VSCALE_RANGE}({}, {})",
            least.as_i64().unwrap_or_default(),
            most.as_i64().unwrap_or_default()
        );
    }
    print_comdat(printer, op.comdat(ir));
    let placed = [SYMBOL_NAME, Function::TYPE, Function::ARG_ATTRS, Function::RESULT_ATTRS, VSCALE_RANGE, "comdat"];
    printer.keyword_attr_dict(op, &[&placed[..], &KEYWORDS].concat());
    if !body.is_empty(ir) {
        printer.text(" ");
        printer.region(body, RegionStyle::WITHOUT_ARGS);
    }
}

pub fn verify(op: Func, ir: &Ir) -> Verdict {
    let (signature, linkage) = (op.signature(ir), op.linkage(ir));
    let lists = [
        ("argument", op.arg_attrs(ir), &signature.inputs[..]),
        ("result", op.res_attrs(ir), signature.result.as_slice()),
    ];
    for (kind, list, types) in lists {
        let (found, expected) = (list.map_or(types.len(), <[_]>::len), types.len());
        ensure!(
            op,
            ir,
            found == expected,
            "expects {kind} attribute array to have the same number of elements as the number of function {kind}s, \
             got {found}, but expected {expected}"
        );
        for (at, &ty) in types.iter().enumerate() {
            for &attr in entries(list, at) {
                ensure!(op, ir, attr.name.contains('.'), "{kind}s may only have dialect attributes");
                verify_parameter(*op, ir, ty, attr)?;
            }
        }
    }
    ensure!(op, ir, linkage != Linkage::Common, "functions cannot have 'common' linkage");
    let Some(entry) = op.body(ir).entry(ir) else {
        let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
        ensure!(op, ir, is_external, "external functions must have 'external' or 'extern_weak' linkage");
        return Ok(());
    };
    ensure!(
        op,
        ir,
        entry.arg_types(ir) == signature.inputs,
        "entry block must have the arguments of the function signature"
    );
    if op.no_inline(ir) && op.always_inline(ir) {
        return Err(op.plain_error(ir, "no_inline and always_inline attributes are incompatible"));
    }
    ensure!(op, ir, !op.optimize_none(ir) || op.no_inline(ir), "with optimize_none must also be no_inline");
    Ok(())
}

/// Checks the dialect's attributes on the arguments and results of other dialects' functions.
pub fn verify_parameter_attr(op: Op, ir: &Ir, site: AttrSite, attr: NamedAttr) -> Verdict {
    let ty = op.cast::<Function>(ir).and_then(|function| match site {
        AttrSite::Argument(at) => function.inputs(ir).get(at),
        AttrSite::Result(at) => function.outputs(ir).get(at),
        AttrSite::Op => None,
    });
    ty.map_or(Ok(()), |&ty| verify_parameter(op, ir, ty, attr))
}

/// What an attribute says of a parameter has the right kind, and suits its type.
fn verify_parameter(op: Op, ir: &Ir, ty: Type, NamedAttr { name, value }: NamedAttr) -> Verdict {
    let (unit, integer) = (("a unit", value.is_unit()), ("an integer", value.as_int().is_some()));
    let pointer = Some(("pointer", ty.is(&PTR_TYPE)));
    let ((kind, has_kind), carrier) = match name.strip_prefix("llvm.").unwrap_or_default() {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (unit, pointer)
        }
        "sret" | "byval" | "byref" | "inalloca" | "preallocated" | "elementtype" => {
            (("a type", value.as_type().is_some()), pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => (integer, pointer),
        "signext" | "zeroext" => (unit, Some(("integer", ty.is_integer()))),
        "noundef" | "inreg" | "returned" => (unit, None),
        "alignstack" => (integer, None),
        _ => return Ok(()),
    };
    match carrier {
        _ if !has_kind => Err(op.plain_error(ir, format_args!("\"{name}\" should be {kind} attribute"))),
        Some((carrier, false)) if types::is_compatible(ty) => {
            Err(op.plain_error(ir, format_args!("\"{name}\" attribute attached to non-{carrier} LLVM type")))
        }
        _ => Ok(()),
    }
}

pub fn verify_return(op: Return, ir: &Ir) -> Verdict {
    let Some(function) = op.enclosing::<Func>(ir) else { return Ok(()) };
    let problem = match (op.arg(ir).map(|arg| arg.ty(ir)), function.signature(ir).result) {
        (given, wanted) if given == wanted => return Ok(()),
        (_, None) => "expected no operands",
        (None, _) => "expected 1 operand",
        _ => "mismatching result types",
    };
    Err(op.error(ir, problem).note_at(function.location(ir), "when returning from function"))
}
