//! `{traits} ins(%a : t) outs(%b : u) attrs = {others} { body } -> results`.

use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle, SuggestName};

use super::{Generic, ITERATOR_TYPE_ENUM};

const ITERATOR_TYPES: &str = "iterator_types";

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, traits) = (parser.position(), parser.attr()?);
    let traits =
        traits.as_dictionary().ok_or_else(|| parser.error_at(position, "invalid kind of attribute specified"))?;
    spec.attrs.extend_from_slice(traits);
    let names = spec.attr(ITERATOR_TYPES).and_then(Attr::as_array);
    let names = names.ok_or_else(|| parser.error_at(position, "expected \"iterator_types\" array attribute"))?;
    let case = |name: &Attr| {
        let name = name.as_str().map_or_else(|| name.to_string(), str::to_owned);
        let value = ITERATOR_TYPE_ENUM.value_of(&name);
        let unknown = || parser.error(format_args!("unexpected iterator_type ({name})"));
        value.map(|value| ITERATOR_TYPE_ENUM.attr(value)).ok_or_else(unknown)
    };
    spec.set_attr(ITERATOR_TYPES, Attr::array(names.iter().map(case).collect::<Parse<Vec<_>>>()?));

    parser.optional_attr_dict(spec)?;
    let (inputs, outputs) = (parse_operands(parser, "ins")?, parse_operands(parser, "outs")?);
    spec.set_operand_groups(&[&inputs, &outputs]);
    if parser.eat("attrs") {
        parser.expect("=")?;
        parser.optional_attr_dict(spec)?;
    }
    spec.regions.push(parser.region(&[])?);
    spec.results = parser.optional_arrow_types()?.into();
    Ok(())
}

fn parse_operands(parser: &mut Parser, keyword: &str) -> Parse<Vec<Value>> {
    if parser.eat(keyword) { parser.between("()", Parser::typed_operands) } else { Ok(Vec::new()) }
}

pub fn print(printer: &mut Printer, op: Generic) {
    let ir = printer.ir;
    let names = Attr::array(op.iterator_types(ir).into_iter().map(|case| Attr::string(case.to_string())));
    let is_trait = |attr: &NamedAttr| attr.name != OPERAND_SEGMENTS && Generic::DEF.attr(&attr.name).is_some();
    let spelled = |attr: NamedAttr| if attr.name == ITERATOR_TYPES { NamedAttr::new(attr.name, names) } else { attr };
    printer.optional_dictionary(" ", op.attrs(ir).iter().copied().filter(is_trait).map(spelled));
    for (keyword, values) in [(" ins(", op.inputs(ir)), (" outs(", op.outputs(ir))] {
        if !values.is_empty() {
            printer.text(keyword);
            printer.typed_values(values);
            printer.text(")");
        }
    }
    printer.optional_dictionary(" attrs =  ", op.discardable_attrs(ir));
    printer.text(" ");
    printer.region(op.region(ir), RegionStyle::FULL);
    printer.optional_arrow_types(&op.result_types(ir));
}

pub fn name_arguments(op: Op, ir: &Ir, name: SuggestName) {
    let op = Generic::wrap(op);
    let inputs = op.inputs(ir).len();
    for (at, &arg) in op.region(ir).args(ir).iter().enumerate() {
        name(arg, if at < inputs { "in" } else { "out" });
    }
}
