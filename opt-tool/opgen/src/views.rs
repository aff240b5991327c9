//! Writes the typed view of an op or a trait: a struct with one accessor for each named part.

use crate::model::{Arity, OpModel, Part, Slot};
use crate::source::snake_case;

const KEYWORDS: &[&str] = &[
    "as", "box", "const", "else", "final", "fn", "for", "if", "in", "loop", "match", "mod", "move", "ref", "return",
    "static", "type", "use", "where", "while", "yield",
];

/// The view of the op at `index` in the dialect's table.
pub fn of_op(name: &str, op_name: &str, index: usize, model: &OpModel) -> String {
    let kind = format!(
        "impl relit_ir::OpKind for {name} {{ const DEF: &'static relit_ir::OpDef = &table::OPS[{index}]; \
         #[inline] fn unchecked(op: relit_ir::Op) -> Self {{ Self(op) }} }}"
    );
    view(name, &format!("`{op_name}`."), &kind, model)
}

/// The view of any op that has a trait. The trait's operands and results must be the op's first.
pub fn of_trait(name: &str, model: &OpModel) -> String {
    let kind = format!(
        "impl relit_ir::View for {name} {{ \
         fn matches(def: &'static relit_ir::OpDef) -> bool {{ def.interfaces.get::<std::marker::PhantomData<Self>>().is_some() }} \
         fn wrap(op: relit_ir::Op) -> Self {{ Self(op) }} fn op(self) -> relit_ir::Op {{ self.0 }} }}"
    );
    view(name, &format!("Any op with the trait `{name}`."), &kind, model)
}

fn view(name: &str, doc: &str, kind: &str, model: &OpModel) -> String {
    let accessors: String = model.parts().map(|(slot, part)| accessor(slot, part, model)).collect();
    format!(
        "#[doc = {doc:?}] #[derive(Clone, Copy)] pub struct {name}(relit_ir::Op);\n{kind}\n\
         impl std::ops::Deref for {name} {{ type Target = relit_ir::Op; #[inline] fn deref(&self) -> &relit_ir::Op {{ &self.0 }} }}\n\
         #[allow(clippy::wrong_self_convention)] impl {name} {{\n{accessors}}}\n"
    )
}

fn accessor(slot: Slot, part: &Part, model: &OpModel) -> String {
    let (ty, body) = match slot {
        Slot::Operand(index) => values("operand", index, &model.operands),
        Slot::Result(index) => values("result", index, &model.results),
        Slot::Attr(_) => attr(part),
        Slot::Region(index) => listed("Region", "regions", index, part),
        Slot::Successor(index) => listed("Block", "successors", index, part),
    };
    let name = snake_case(&part.name);
    let raw = if KEYWORDS.contains(&name.as_str()) { "r#" } else { "" };
    format!("    #[inline] pub fn {raw}{name}(self, ir: &relit_ir::Ir) -> {ty} {{ {body} }}\n")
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
    if part.constraint.spelling.as_deref() == Some("Unit") {
        return ("bool".to_owned(), format!("self.0.has_attr(ir, {name:?})"));
    }
    let ty = qualified(part.constraint.reads_as.as_deref().unwrap_or("Attr"));
    if part.arity == Arity::Optional && part.detail.is_empty() {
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
