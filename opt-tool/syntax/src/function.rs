//! The syntax that function-like ops share: `private @name(%a: i32 {attrs}) -> i32 attributes {...} {...}`.

use relit_ir::interfaces::AttrSite;
use relit_ir::symbols::{SYMBOL_NAME, VISIBILITY};
use relit_ir::{Attr, Function, OpSpec, Type};

use crate::{Argument, Parse, Parser, Printer, RegionStyle};

/// A signature as written. Each type has its dictionary of attributes.
pub struct Signature<'a> {
    pub inputs: Vec<(Type, Attr)>,
    pub results: Vec<(Type, Attr)>,
    /// Empty if the inputs have no names.
    pub arguments: Vec<Argument<'a>>,
}

impl<'a> Signature<'a> {
    pub fn parse(parser: &mut Parser<'a>) -> Parse<Signature<'a>> {
        let (mut arguments, mut has_unnamed) = (Vec::new(), false);
        let inputs = parser.list("()", |parser| match parser.at_operand() {
            true if has_unnamed => Err(parser.error("expected type instead of SSA identifier")),
            true => {
                let argument = parser.argument(true)?;
                arguments.push(argument);
                Ok((argument.ty, argument.attrs))
            }
            false if !arguments.is_empty() => Err(parser.error("expected SSA identifier")),
            false => {
                has_unnamed = true;
                let input = type_and_attrs(parser)?;
                parser.skip_location().map(|()| input)
            }
        })?;
        let results = match parser.eat("->") {
            true if parser.at("(") => parser.list("()", type_and_attrs)?,
            true => vec![(parser.ty()?, Attr::dictionary([]))],
            false => Vec::new(),
        };
        Ok(Signature { inputs, results, arguments })
    }

    /// Sets the op's `function_type`, `arg_attrs` and `res_attrs`.
    pub fn add_to(&self, spec: &mut OpSpec) {
        let (inputs, input_attrs): (Vec<_>, Vec<_>) = self.inputs.iter().copied().unzip();
        let (results, result_attrs): (Vec<_>, Vec<_>) = self.results.iter().copied().unzip();
        spec.set_attr(Function::TYPE, Type::function(inputs, results));
        for (name, dictionaries) in [(Function::ARG_ATTRS, input_attrs), (Function::RESULT_ATTRS, result_attrs)] {
            Function::attr_list(dictionaries).into_iter().for_each(|list| spec.set_attr(name, list));
        }
    }
}

fn type_and_attrs(parser: &mut Parser) -> Parse<(Type, Attr)> {
    Ok((parser.ty()?, if parser.at("{") { parser.dictionary()? } else { Attr::dictionary([]) }))
}

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let visibility = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat(keyword));
    let (name, signature) = (parser.symbol_name()?, Signature::parse(parser)?);
    let position = parser.position();
    parser.optional_keyword_attr_dict(spec)?;
    if let Some(inferred) = [VISIBILITY, SYMBOL_NAME, Function::TYPE].into_iter().find(|name| spec.attr(name).is_some())
    {
        let message = format_args!(
            "'{inferred}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
        );
        return Err(parser.error_at(position, message));
    }
    visibility.into_iter().for_each(|visibility| spec.set_attr(VISIBILITY, visibility));
    spec.set_attr(SYMBOL_NAME, name);
    signature.add_to(spec);

    let (position, has_body) = (parser.position(), parser.at("{"));
    let body = if has_body { parser.region(&signature.arguments)? } else { parser.ir.new_region() };
    if has_body && body.is_empty(parser.ir) {
        return Err(parser.error_at(position, "expected non-empty function body"));
    }
    spec.regions.push(body);
    Ok(())
}

pub fn print(printer: &mut Printer, function: Function) {
    let ir = printer.ir;
    printer.text(" ");
    if let Some(visibility) = function.read::<&str>(ir, VISIBILITY) {
        write!(printer, "{visibility} ");
    }
    printer.symbol(function.sym_name(ir));
    print_signature(printer, function);
    printer.keyword_attr_dict(
        *function,
        &[SYMBOL_NAME, VISIBILITY, Function::TYPE, Function::ARG_ATTRS, Function::RESULT_ATTRS],
    );
    if !function.is_declaration(ir) {
        printer.text(" ");
        printer.region(function.body(ir), RegionStyle::WITHOUT_ARGS);
    }
}

pub fn print_signature(printer: &mut Printer, function: Function) {
    let ir = printer.ir;
    let type_and_attrs = |printer: &mut Printer, ty, site| {
        printer.ty(ty);
        printer.optional_dictionary(" ", function.attrs_at(ir, site).iter().copied());
    };
    printer.text("(");
    printer.commas(function.inputs(ir).iter().enumerate(), |printer, (index, &ty)| {
        match function.args(ir).get(index) {
            Some(&arg) => printer.argument(arg, function.attrs_at(ir, AttrSite::Argument(index))),
            None => type_and_attrs(printer, ty, AttrSite::Argument(index)),
        }
    });
    printer.text(")");
    let results = function.outputs(ir);
    if results.len() < 2 && function.attrs_at(ir, AttrSite::Result(0)).is_empty() {
        return printer.optional_arrow_types(results);
    }
    printer.text(" -> (");
    printer.commas(results.iter().enumerate(), |printer, (index, &ty)| {
        type_and_attrs(printer, ty, AttrSite::Result(index))
    });
    printer.text(")");
}
