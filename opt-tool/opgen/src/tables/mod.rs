//! Writes a dialect's static tables. Whatever comes out the same twice is written once.

mod compute;
mod ops;

use std::collections::{BTreeMap, HashMap};

use crate::constraints::{Constraints, Kind};
use crate::rules::CanonicalRule;
use crate::source::{Call, Item, Line, camel_case, split, split_first};
use crate::{Result, views};

/// The Rust code written so far.
#[derive(Default)]
pub struct Code {
    /// What goes into the dialect's own module.
    pub views: String,
    /// What goes into its private `table` module.
    pub tables: String,
    names: HashMap<String, String>,
}

impl Code {
    /// Writes `keyword NAME rest` under a fresh name, unless the same `rest` has one.
    fn item(&mut self, keyword: &str, prefix: &str, rest: String) -> String {
        let next = self.names.len();
        let name = self.names.entry(rest).or_insert_with_key(|rest| {
            self.tables += &format!("{keyword} {prefix}{next}{rest}\n");
            format!("{prefix}{next}")
        });
        name.clone()
    }

    pub fn function(&mut self, signature: &str, body: &str) -> String {
        self.item("pub(super) fn", "generated_", format!("{signature} {{ {body} }}"))
    }

    /// A reference to a static with this value.
    pub fn value(&mut self, ty: &str, value: &str) -> String {
        format!("&{}", self.item("static", "GENERATED_", format!(": {ty} = {value};")))
    }

    pub fn list(&mut self, ty: &str, values: &[String]) -> String {
        self.value(&format!("[{ty}; {}]", values.len()), &format!("[{}]", values.join(", ")))
    }

    pub fn interfaces(&mut self, references: &[String]) -> String {
        format!("rt::Interfaces({})", self.list("rt::Interface", references))
    }

    /// A static that the dialect's module makes public.
    pub fn export(&mut self, name: &str, ty: &str, value: &str) {
        self.tables += &format!("pub static {name}: {ty} = {value};\n");
        self.views += &format!("pub use table::{name};\n");
    }
}

#[derive(Default)]
pub struct Compiler<'a> {
    pub dialect: &'a str,
    pub code: Code,
    pub constraints: Constraints<'a>,
    pub families: HashMap<&'a str, &'a Item>,
    directives: HashMap<&'a str, String>,
    pub types: Vec<String>,
    pub attrs: Vec<String>,
    pub enums: Vec<String>,
    dialect_interfaces: Vec<&'a Line>,
    allows_unknown_ops: bool,
}

/// The name of an op's view, and the items that describe the op.
pub type OpSource<'a> = (String, Vec<&'a Item>);

fn own<'a>(items: &'a [Item], keyword: &'static str) -> impl Iterator<Item = &'a Item> {
    items.iter().filter(move |item| item.head.keyword == keyword && !item.is_foreign)
}

/// Takes in a dialect's declarations, and finds its ops by their full names.
pub fn load(items: &[Item]) -> Result<(Compiler<'_>, BTreeMap<String, OpSource<'_>>)> {
    let header = own(items, "dialect").next().ok_or("a definition file needs a `dialect` line")?;
    header.allow_only(&["impl", "allow_unknown_ops"])?;
    let mut compiler = Compiler { dialect: &header.head.rest, ..Compiler::default() };
    compiler.dialect_interfaces = header.body.iter().filter(|line| line.keyword == "impl").collect();
    compiler.allows_unknown_ops = header.setting("allow_unknown_ops").is_some();
    items.iter().try_for_each(|item| compiler.declare(item))?;

    let mut ops = BTreeMap::new();
    for item in own(items, "op") {
        for entry in split(split_first(&item.head.rest, ':').0, ',') {
            let (mnemonic, view) =
                entry.split_once(" as ").map_or((entry, camel_case(entry)), |(op, view)| (op, view.into()));
            if ops.insert(format!("{}.{mnemonic}", compiler.dialect), (view, vec![item])).is_some() {
                return Err(item.head.error(format_args!("`{mnemonic}` is defined twice")));
            }
        }
    }
    for item in own(items, "extend") {
        for mnemonic in split(split_first(&item.head.rest, ':').0, ',') {
            let unknown = || item.head.error(format_args!("there is no op `{mnemonic}` to extend"));
            ops.get_mut(&format!("{}.{mnemonic}", compiler.dialect)).ok_or_else(unknown)?.1.push(item);
        }
    }
    Ok((compiler, ops))
}

/// `rules` are the canonicalization patterns that the dialect's rule files give.
pub fn compile(items: &[Item], rules: &[CanonicalRule]) -> Result<String> {
    let (mut compiler, ops) = load(items)?;
    compiler.code.views += "relit_rewrite::define_builder!();\n";
    for item in own(items, "trait") {
        let model = compiler.model(&[item])?;
        views::write_trait(family_name(item), &model, &mut compiler.code);
    }
    let mut defs = Vec::new();
    for (index, (name, (view, items))) in ops.iter().enumerate() {
        let model = compiler.model(items)?;
        views::write_op(view, name, index, &model, &mut compiler.code)?;
        defs.push(compiler.op_def(name, &model, rules)?);
    }
    compiler.finish(&defs)
}

fn family_name(item: &Item) -> &str {
    Call::parse(split_first(&item.head.rest, ':').0).name
}

/// The two functions of a line such as `custom parse_x, print_x`.
pub fn hook_pair<'a>(text: &'a str, line: &Line) -> Result<(&'a str, &'a str)> {
    match split(text, ',')[..] {
        [parse, print] => Ok((parse, print)),
        _ => Err(line.error("expected a parsing function, a comma and a printing function")),
    }
}

impl<'a> Compiler<'a> {
    fn declare(&mut self, item: &'a Item) -> Result<()> {
        match item.head.keyword.as_str() {
            "dialect" | "op" | "extend" | "rules" => {}
            "type" => self.constraints.declare(Kind::Type, item)?,
            "attr" if self.declare_one_of(item) => {}
            "attr" => self.constraints.declare(Kind::Attr, item)?,
            "enum" => self.declare_enum(item)?,
            "newtype" => self.declare_params(Kind::Type, item)?,
            "newattr" => self.declare_params(Kind::Attr, item)?,
            "family" | "trait" => _ = self.families.insert(family_name(item), item),
            "directive" => {
                let (name, functions) = split_first(&item.head.rest, '=');
                let (parse, print) = hook_pair(functions, &item.head)?;
                self.directives.insert(name, format!("rt::Directive {{ parse: {parse}, print: {print} }}"));
            }
            other => return Err(item.head.error(format_args!("unknown keyword `{other}`"))),
        }
        Ok(())
    }

    /// References to the values of `impl` lines.
    pub fn impls<'l>(&mut self, lines: impl IntoIterator<Item = &'l Line>) -> Result<Vec<String>> {
        let lines = lines.into_iter().filter(|line| line.keyword == "impl");
        lines
            .map(|line| Ok(format!("&{}", self.constraints.expand_names(&line.rest, line, &mut self.code, &|_| None)?)))
            .collect()
    }

    fn finish(mut self, defs: &[String]) -> Result<String> {
        let interfaces = self.impls(self.dialect_interfaces.clone())?;
        let dialect = format!(
            "rt::Dialect {{ name: {:?}, ops: || &OPS, types: &[{}], attrs: &[{}], enums: &[{}], allows_unknown_ops: {}, interfaces: {} }}",
            self.dialect,
            self.types.join(", "),
            self.attrs.join(", "),
            self.enums.join(", "),
            self.allows_unknown_ops,
            self.code.interfaces(&interfaces),
        );
        self.code.export("DIALECT", "rt::Dialect", &dialect);
        let (Code { views, tables, .. }, count, defs) = (self.code, defs.len(), defs.join(",\n"));
        Ok(format!(
            "{views}\n#[allow(unused, clippy::all)]\nmod table {{\nuse super::*;\nuse relit_rewrite::tables::{{self as rt, *}};\n\
             use relit_ir::{{Attr, Ir, Op, Type, Value}};\n{tables}pub(super) static OPS: [rt::OpDef; {count}] = [\n{defs}];\n}}\n"
        ))
    }
}
