//! Writes the typed view of an op or a trait: a struct that reads and sets each named part, and makes new ops.

use crate::Result;
use crate::model::{Arity, OpModel, Part, Slot};
use crate::source::snake_case;
use crate::tables::Code;

const KEYWORDS: &[&str] = &[
    "as", "box", "const", "else", "final", "fn", "for", "if", "in", "loop", "match", "mod", "move", "ref", "return",
    "static", "type", "use", "where", "while", "yield",
];
/// The methods of `Build`, which a setter must not hide.
const BUILD_METHODS: &[&str] = &[
    "at",
    "attrs",
    "element",
    "given",
    "insert",
    "regions",
    "replace",
    "result",
    "results",
    "spec",
    "successors",
    "value",
];

/// Writes the view of the op at `index` in the dialect's table.
pub fn write_op(name: &str, op_name: &str, index: usize, model: &OpModel, code: &mut Code) -> Result<()> {
    let kind = format!(
        "impl relit_ir::OpKind for {name} {{ const DEF: &'static relit_ir::OpDef = &table::OPS[{index}]; \
         #[inline] fn unchecked(op: relit_ir::Op) -> Self {{ Self(op) }} }}"
    );
    write_view(name, &format!("`{op_name}`."), &kind, &constructor(model)?, model, code);
    let setters: String = settable(model).map(|part| builder_setter(part, code)).collect();
    if !setters.is_empty() {
        code.views += &format!("#[allow(clippy::all)] impl New<{name}> {{\n{setters}}}\n");
    }
    Ok(())
}

/// Writes the view of any op that has a trait. The trait's operands and results must be the op's first.
pub fn write_trait(name: &str, model: &OpModel, code: &mut Code) {
    let kind = format!(
        "impl relit_ir::View for {name} {{ \
         fn matches(def: &'static relit_ir::OpDef) -> bool {{ def.interfaces.get::<std::marker::PhantomData<Self>>().is_some() }} \
         fn wrap(op: relit_ir::Op) -> Self {{ Self(op) }} fn op(self) -> relit_ir::Op {{ self.0 }} }}"
    );
    write_view(name, &format!("Any op with the trait `{name}`."), &kind, "", model, code);
}

fn write_view(name: &str, doc: &str, kind: &str, constructor: &str, model: &OpModel, code: &mut Code) {
    let mut methods = constructor.to_owned();
    methods.extend(model.parts().map(|(slot, part)| accessor(slot, part, model)));
    methods.extend(model.operands.iter().enumerate().map(|(group, part)| operand_setter(group, part)));
    methods.extend(settable(model).map(|part| attr_setter(part, code)));
    code.views += &format!(
        "#[doc = {doc:?}] #[derive(Clone, Copy)] pub struct {name}(relit_ir::Op);\n{kind}\n\
         impl std::ops::Deref for {name} {{ type Target = relit_ir::Op; #[inline] fn deref(&self) -> &relit_ir::Op {{ &self.0 }} }}\n\
         #[allow(clippy::all)] impl {name} {{\n{methods}}}\n"
    );
}

/// The method that reads a part.
pub fn accessor_name(part: &str) -> String {
    let name = snake_case(part);
    if KEYWORDS.contains(&name.as_str()) { format!("r#{name}") } else { name }
}

/// The method that sets an attribute of a new op.
pub fn setter_name(attr: &str) -> String {
    let name = accessor_name(attr);
    if BUILD_METHODS.contains(&name.as_str()) { format!("with_{name}") } else { name }
}

fn settable(model: &OpModel) -> impl Iterator<Item = &Part> {
    model.attrs.iter().filter(|part| !part.is_segment_sizes())
}

fn constructor(model: &OpModel) -> Result<String> {
    let (mut parameters, mut groups) = (Vec::new(), Vec::new());
    for part in &model.operands {
        let name = accessor_name(&part.name);
        let (ty, group) = match part.arity {
            Arity::One => ("relit_ir::Value", format!("&[{name}]")),
            Arity::Optional => ("Option<relit_ir::Value>", format!("{name}.as_slice()")),
            Arity::Variadic => ("impl AsRef<[relit_ir::Value]>", format!("{name}.as_ref()")),
        };
        parameters.push(format!("{name}: {ty}"));
        groups.push(group);
    }
    let mut body = format!("New::<Self>::of_operands(&[{}])", groups.join(", "));
    for (line, (name, value)) in model.initial_attrs() {
        model.slot(name, line)?;
        body += &format!(".{}({value})", setter_name(name));
    }
    Ok(format!("    #[inline] pub fn new({}) -> New<Self> {{ {body} }}\n", parameters.join(", ")))
}

fn operand_setter(group: usize, part: &Part) -> String {
    let (ty, body) = match part.arity {
        Arity::One => ("relit_ir::Value", format!("set_single_operand(self.0, {group}, value)")),
        Arity::Optional => ("Option<relit_ir::Value>", format!("set_operand_group(self.0, {group}, value.as_slice())")),
        Arity::Variadic => ("&[relit_ir::Value]", format!("set_operand_group(self.0, {group}, value)")),
    };
    let name = snake_case(&part.name);
    format!("    #[inline] pub fn set_{name}(self, ir: &mut relit_ir::Ir, value: {ty}) {{ ir.{body} }}\n")
}

/// The type of a setter's `value`, and the attribute that it stands for.
fn attr_from_value(part: &Part, code: &mut Code) -> (String, String) {
    let Some((ty, make)) = &part.constraint.setter else {
        return ("impl Into<relit_ir::Attr>".to_owned(), "value.into()".to_owned());
    };
    let ty = qualified(ty);
    let function = code.function(&format!("(value: {ty}) -> Attr"), make);
    (ty, format!("table::{function}(value)"))
}

fn attr_setter(part: &Part, code: &mut Code) -> String {
    let (ty, body) = if part.is_unit_attr() {
        ("bool".to_owned(), format!("relit_rewrite::tables::set_flag(self.0, ir, {:?}, value)", part.name))
    } else {
        let (ty, attr) = attr_from_value(part, code);
        (ty, format!("relit_rewrite::tables::set_attr(self.0, ir, {:?}, {attr})", part.name))
    };
    let name = snake_case(part.name.trim_start_matches('_'));
    format!("    #[inline] pub fn set_{name}(self, ir: &mut relit_ir::Ir, value: {ty}) {{ {body} }}\n")
}

fn builder_setter(part: &Part, code: &mut Code) -> String {
    let (ty, body) = if part.is_unit_attr() {
        (
            "bool".to_owned(),
            format!("if value {{ self.with_attr({:?}, relit_ir::Attr::unit()) }} else {{ self }}", part.name),
        )
    } else {
        let (ty, attr) = attr_from_value(part, code);
        (ty, format!("self.with_attr({:?}, {attr})", part.name))
    };
    format!("    #[inline] pub fn {}(self, value: {ty}) -> Self {{ {body} }}\n", setter_name(&part.name))
}

fn accessor(slot: Slot, part: &Part, model: &OpModel) -> String {
    let (ty, body) = match slot {
        Slot::Operand(index) => values("operand", index, &model.operands),
        Slot::Result(index) => values("result", index, &model.results),
        Slot::Attr(_) => attr(part),
        Slot::Region(index) => listed("Region", "regions", index, part),
        Slot::Successor(index) => listed("Block", "successors", index, part),
    };
    format!("    #[inline] pub fn {}(self, ir: &relit_ir::Ir) -> {ty} {{ {body} }}\n", accessor_name(&part.name))
}

fn values(kind: &str, index: usize, groups: &[Part]) -> (String, String) {
    let group = format!("self.0.{kind}_group(ir, {index})");
    let has_fixed_position = groups[..index].iter().all(|earlier| earlier.arity == Arity::One);
    let (ty, body) = match groups[index].arity {
        Arity::One if has_fixed_position => ("relit_ir::Value", format!("self.0.{kind}s(ir)[{index}]")),
        Arity::One => ("relit_ir::Value", format!("{group}[0]")),
        Arity::Optional => ("Option<relit_ir::Value>", format!("{group}.first().copied()")),
        Arity::Variadic => ("&[relit_ir::Value]", group),
    };
    (ty.to_owned(), body)
}

fn attr(part: &Part) -> (String, String) {
    let name = &part.name;
    if part.is_unit_attr() {
        return ("bool".to_owned(), format!("self.0.has_attr(ir, {name:?})"));
    }
    let ty = qualified(part.constraint.reads_as.as_deref().unwrap_or("Attr"));
    if part.may_be_absent() {
        (format!("Option<{ty}>"), format!("self.0.read(ir, {name:?})"))
    } else {
        (ty, format!("relit_rewrite::tables::required(self.0, ir, {name:?})"))
    }
}

/// Views stand in the dialect's own module, which need not import the IR's types.
fn qualified(ty: &str) -> String {
    let is_word = |next: char| next.is_alphanumeric() || next == '_' || next == ':';
    let qualify = |piece: &str| match piece.trim_end_matches(|next| !is_word(next)) {
        "Attr" | "Dense" | "Float" | "Name" | "NamedAttr" | "Type" => format!("relit_ir::{piece}"),
        _ => piece.to_owned(),
    };
    ty.split_inclusive(|next| !is_word(next)).map(qualify).collect()
}

fn listed(ty: &str, list: &str, index: usize, part: &Part) -> (String, String) {
    match part.arity {
        Arity::One => (format!("relit_ir::{ty}"), format!("self.0.{list}(ir)[{index}]")),
        _ => (format!("&[relit_ir::{ty}]"), format!("&self.0.{list}(ir)[{index}..]")),
    }
}
