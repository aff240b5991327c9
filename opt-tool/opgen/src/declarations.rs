//! A dialect's own enums, types and attributes.

use std::fmt::Write;

use crate::Result;
use crate::constraints::{Constraint, Kind, predicate};
use crate::source::{Item, camel_case, snake_case, split, split_first};
use crate::tables::{Compiler, hook_pair};

impl Compiler<'_> {
    /// An `enum` item gives a Rust enum (a set of flags for `flags`), its `EnumDef`, and a constraint of its name.
    pub fn declare_enum(&mut self, item: &Item) -> Result<()> {
        item.allow_only(&["cases", "flags", "stored"])?;
        let (name, summary) = split_first(&item.head.rest, ' ');
        let def = format!("{}_ENUM", snake_case(name).to_uppercase());
        let is_flags = item.setting("flags").is_some();
        let constraint = Constraint {
            summary: summary.trim_matches('"').to_owned(),
            test: predicate(Kind::Attr, &format!("{def}.read(attr).is_some()"), &mut self.code),
            exact: None,
            strict: None,
            reads_as: Some(name.to_owned()),
            make: Some(format!("{def}.attr({def}.value_of(stringify!($value)).expect(\"the default is a case\"))")),
            spelling: Some(format!("Enum(&{def})")),
        };
        self.constraints.define(Kind::Attr, name, constraint);
        if item.is_foreign {
            return Ok(());
        }

        let mut cases: Vec<(&str, u64)> = Vec::new();
        for case in item.setting("cases").unwrap_or_default().split_whitespace() {
            let next = cases.last().map_or(0, |&(_, last)| if is_flags { (2 * last).max(1) } else { last + 1 });
            cases.push(match case.split_once('=') {
                Some((case, value)) => (case, value.parse().map_err(|error| item.head.error(error))?),
                None => (case, next),
            });
        }
        let storage = match split_first(item.setting("stored").unwrap_or_default(), ' ') {
            ("i32", "") => "Int(32)".to_owned(),
            ("i64", "") => "Int(64)".to_owned(),
            ("string", "") => "String".to_owned(),
            ("bracketed", mnemonic) => format!("Bracketed({mnemonic:?})"),
            ("keyword", mnemonic) => format!("Keyword({mnemonic:?})"),
            _ => {
                return Err(item
                    .head
                    .error("expected `stored i32`, `i64`, `string`, `bracketed NAME` or `keyword NAME`"));
            }
        };
        let separator = item.setting("flags").map_or("None".to_owned(), |separator| format!("Some({separator})"));
        let fields = format!("cases: &{cases:?}, separator: {separator}, storage: rt::EnumStorage::{storage}");
        self.code.export(&def, "rt::EnumDef", &format!("rt::EnumDef {{ dialect: {:?}, {fields} }}", self.dialect));
        self.enums.push(format!("&{def}"));

        let mut members = String::new();
        for (case, value) in cases {
            let case = snake_case(case);
            let member = if is_flags { case.to_uppercase() } else { camel_case(&case) };
            let prefix = if member.starts_with(char::is_numeric) { "N" } else { "" };
            write!(members, "{prefix}{member} = {value}, ").expect("a string takes any text");
        }
        let define = if is_flags { "define_flags" } else { "define_enum" };
        self.code.views += &format!("relit_rewrite::{define}!({name}, {def}, {members});\n");
        Ok(())
    }

    /// A `newtype` or `newattr` item gives a `ParamDef` for each mnemonic: `resource` is `RESOURCE_TYPE`.
    pub fn declare_params(&mut self, kind: Kind, item: &Item) -> Result<()> {
        item.allow_only(&["custom", "alias", "impl"])?;
        if item.is_foreign {
            return Ok(());
        }
        let mut interfaces = self.impls(item)?;
        let mut print = "|_, _| {}";
        if let Some(line) = item.body.iter().find(|line| line.keyword == "custom") {
            let parse;
            (parse, print) = hook_pair(&line.rest, line)?;
            interfaces.push(format!("&rt::ParseParams({parse})"));
        }
        for mnemonic in split(&item.head.rest, ',') {
            let (list, suffix) = if kind == Kind::Type { (&mut self.types, "TYPE") } else { (&mut self.attrs, "ATTR") };
            let def = format!("{}_{suffix}", snake_case(mnemonic).to_uppercase());
            list.push(format!("&{def}"));
            let value = format!(
                "rt::ParamDef {{ dialect: {:?}, mnemonic: {mnemonic:?}, alias: {:?}, print: {print}, interfaces: {} }}",
                self.dialect,
                item.setting("alias"),
                self.code.interfaces(&interfaces),
            );
            self.code.export(&def, "rt::ParamDef", &value);
        }
        Ok(())
    }
}
