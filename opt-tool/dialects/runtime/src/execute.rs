//! The syntax of the ops that run a TensorFlow op. Each has those of these parts that its definition names:
//!
//! ```text
//! (%chain, %allocator) key(0) cost(1) device("cpu") "tf.Op"(%a, %b) {T = f32} {f = "name"} num_args(2) : 1
//! ```

use relit_ir::def::{Arity, ParamDef};
use relit_ir::{OpDef, OpSpec};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use crate::{corert, tfrt, tfrt_fallback};

/// On such an op: the type of the TensorFlow op's operands and results.
pub struct Tensors(pub &'static ParamDef);

/// No op has more results, and a larger count would only exhaust memory.
const MOST_RESULTS: usize = 1 << 20;

/// The keyword and the attribute of each number before the device.
const NUMBERS: [(&str, &str); 2] = [("key", "op_key"), ("cost", "_tfrt_cost")];

/// `[["name", value], ...]`.
pub fn pairs_attr(entries: impl IntoIterator<Item = NamedAttr>) -> Attr {
    Attr::array(entries.into_iter().map(|entry| Attr::array([Attr::string(entry.name), entry.value])))
}

/// The entries of a [`pairs_attr`].
pub fn attr_pairs(list: Attr) -> Option<Vec<NamedAttr>> {
    let entry = |pair: &Attr| match *pair.as_array()? {
        [name, value] => Some(NamedAttr::new(name.as_name()?, value)),
        _ => None,
    };
    list.as_array()?.iter().map(entry).collect()
}

fn leading_types(def: &OpDef) -> Vec<Type> {
    let ty = |name| match name {
        "op_handler" => corert::op_handler(),
        "allocator" => tfrt_fallback::allocator(),
        _ => tfrt::chain(),
    };
    def.operands.iter().filter(|group| group.arity == Arity::One).map(|group| ty(group.name)).collect()
}

fn has_chain_result(def: &OpDef) -> bool {
    def.results[0].arity == Arity::One
}

fn parse_tagged<T>(parser: &mut Parser, tag: &str, item: impl FnOnce(&mut Parser) -> Parse<T>) -> Parse<T> {
    parser.expect(tag)?;
    parser.between("()", |parser| item(parser))
}

/// Unlike a dictionary, it keeps its order.
fn parse_pairs(parser: &mut Parser) -> Parse<Attr> {
    let entry = |parser: &mut Parser| {
        let name = parser.optional_keyword_or_string().ok_or_else(|| parser.unexpected("expected attribute name"))?;
        Ok(NamedAttr::new(name, if parser.eat("=") { parser.attr()? } else { Attr::unit() }))
    };
    Ok(pairs_attr(if parser.at("{") { parser.list("{}", entry)? } else { Vec::new() }))
}

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (def, position) = (spec.def, parser.position());
    let has = |name| def.attr(name).is_some();
    let Some(Tensors(tensor)) = def.interfaces.get() else { unreachable!("the family gives both") };
    let (tensor, leading) = (Type::dialect(tensor, []), leading_types(def));
    if !leading.is_empty() {
        let operands = parser.operand_list("()")?;
        spec.operands.extend(parser.resolve_all(&operands, &leading, position)?);
    }
    for (tag, name) in NUMBERS.into_iter().filter(|(_, name)| has(name)) {
        spec.set_attr(name, Attr::i64(parse_tagged(parser, tag, |parser| parser.integer())?));
    }
    if has("device") {
        spec.set_attr("device", Attr::string(parse_tagged(parser, "device", |parser| parser.string())?));
    }
    match has("f") {
        true => spec.set_attr("f", Attr::symbol(parser.symbol_name()?)),
        false => spec.set_attr("op_name", Attr::string(parser.string()?)),
    }
    let arguments = parser.operand_list("()")?;
    spec.operands.extend(parser.resolve_each(&arguments, tensor)?);
    for name in ["op_attrs", "op_func_attrs"].into_iter().filter(|name| has(name)) {
        spec.set_attr(name, parse_pairs(parser)?);
    }
    if has("num_args") {
        spec.set_attr("num_args", Attr::i64(parse_tagged(parser, "num_args", |parser| parser.integer())?));
    }
    parser.optional_keyword_attr_dict(spec)?;
    let count = if parser.eat(":") { parser.integer()? } else { 0 };
    let Some(count) = usize::try_from(count).ok().filter(|&count| count <= MOST_RESULTS) else {
        return Err(parser.error_at(position, format_args!("cannot have {count} results")));
    };
    spec.results.extend(has_chain_result(def).then(tfrt::chain));
    spec.results.extend(std::iter::repeat_n(tensor, count));
    Ok(())
}

pub fn print(printer: &mut Printer, op: Op) {
    let (ir, def) = (printer.ir, op.def(printer.ir));
    let own = |name| def.attr(name).and(op.attr(ir, name));
    let print_tagged = |printer: &mut Printer, tag, name| {
        if let Some(value) = own(name) {
            write!(printer, " {tag}(");
            printer.attr_without_type(value);
            printer.text(")");
        }
    };
    let print_values = |printer: &mut Printer, values: &[Value]| {
        printer.text("(");
        printer.values(values);
        printer.text(")");
    };
    let (leading, arguments) = op.operands(ir).split_at(leading_types(def).len());
    if !leading.is_empty() {
        print_values(printer, leading);
    }
    NUMBERS.into_iter().for_each(|(tag, name)| print_tagged(printer, tag, name));
    print_tagged(printer, "device", "device");
    printer.text(" ");
    own("f").or(own("op_name")).into_iter().for_each(|callee| printer.attr(callee));
    printer.text(if own("f").is_some() { " " } else { "" });
    print_values(printer, arguments);
    let lists = ["op_attrs", "op_func_attrs"].map(|name| own(name).and_then(attr_pairs).unwrap_or_default());
    // An empty first list is written if there is a second, which would otherwise be taken for it.
    let written = lists.iter().rposition(|list| !list.is_empty()).map_or(0, |last| last + 1);
    for list in lists.into_iter().take(written) {
        printer.text(" ");
        printer.dictionary(list);
    }
    print_tagged(printer, "num_args", "num_args");
    printer.optional_dictionary(" attributes ", op.discardable_attrs(ir));
    let count = op.results(ir).len() - usize::from(has_chain_result(def));
    if count > 0 {
        write!(printer, " : {count}");
    }
}

pub fn verify(op: Op, ir: &Ir) -> Verdict {
    let pairs = |name| op.attr(ir, name).map_or(Some(Vec::new()), attr_pairs);
    let shape = "should be a key-value pair, where the key is a string";
    ensure!(op, ir, pairs("op_attrs").is_some(), "each op_attr {shape}");
    let names_functions = pairs("op_func_attrs").is_some_and(|all| all.iter().all(|it| it.value.as_name().is_some()));
    ensure!(op, ir, names_functions, "each op_func_attr {shape} and the value is a string");
    Ok(())
}
