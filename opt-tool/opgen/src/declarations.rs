//! A dialect's own enums, types and attributes.

use std::fmt::Write;

use crate::Result;
use crate::constraints::{Constraint, Kind, one_of_summary, predicate};
use crate::source::{Call, Item, camel_case, snake_case, split, split_first};
use crate::tables::{Code, Compiler, hook_pair};

struct Enum<'a> {
    name: &'a str,
    cases: Vec<(&'a str, u64)>,
    /// For a set of flags, what stands between two of them.
    separator: Option<&'a str>,
}

impl Enum<'_> {
    /// The name of its `EnumDef`.
    fn def(&self) -> String {
        format!("{}_ENUM", snake_case(self.name).to_uppercase())
    }

    fn constraint(&self, summary: String, code: &mut Code) -> Constraint {
        let def = self.def();
        let cases = self.cases.iter().filter(|_| self.separator.is_none());
        Constraint {
            summary,
            test: predicate(Kind::Attr, &format!("{def}.read(attr).is_some()"), code),
            reads_as: Some(self.name.to_owned()),
            make: Some(format!("{def}.attr({def}.value_of(stringify!($value)).expect(\"the default is a case\"))")),
            setter: Some((
                self.name.to_owned(),
                format!("{def}.attr(value{})", self.separator.map_or(" as u64", |_| ".0")),
            )),
            cases: cases.map(|&(case, value)| (case.to_owned(), value)).collect(),
            ..Constraint::default()
        }
    }

    fn write(&self, dialect: &str, storage: &str, code: &mut Code) {
        let (Enum { name, cases, .. }, def) = (self, self.def());
        let separator = self.separator.map_or("None".to_owned(), |separator| format!("Some({separator})"));
        let fields = format!("cases: &{cases:?}, separator: {separator}, storage: rt::EnumStorage::{storage}");
        code.export(&def, "rt::EnumDef", &format!("rt::EnumDef {{ dialect: {dialect:?}, {fields} }}"));

        let mut members = String::new();
        for (case, value) in cases {
            let case = snake_case(case);
            let member = if self.separator.is_some() { case.to_uppercase() } else { camel_case(&case) };
            let prefix = if member.starts_with(char::is_numeric) { "N" } else { "" };
            write!(members, "{prefix}{member} = {value}, ").expect("a string takes any text");
        }
        let define = if self.separator.is_some() { "define_flags" } else { "define_enum" };
        code.views += &format!("relit_rewrite::{define}!({name}, {def}, {members});\n");
    }
}

impl Compiler<'_> {
    /// An `enum` item gives a Rust enum (a set of flags for `flags`), its `EnumDef`, and a constraint of its name.
    pub fn declare_enum(&mut self, item: &Item) -> Result<()> {
        item.allow_only(&["cases", "flags", "stored"])?;
        let (name, summary) = split_first(&item.head.rest, ' ');
        let separator = item.setting("flags");
        let mut cases: Vec<(&str, u64)> = Vec::new();
        for case in item.setting("cases").unwrap_or_default().split_whitespace() {
            let next = cases.last().map_or(0, |&(_, last)| separator.map_or(last + 1, |_| (2 * last).max(1)));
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
        let declared = Enum { name, cases, separator };
        let constraint = declared.constraint(summary.trim_matches('"').to_owned(), &mut self.code);
        let spelling = Some(format!("Enum(&{})", declared.def()));
        self.constraints.define(Kind::Attr, name, Constraint { spelling, ..constraint });
        if !item.is_foreign {
            declared.write(self.dialect, &storage, &mut self.code);
            self.enums.push(format!("&{}", declared.def()));
        }
        Ok(())
    }

    /// `attr Name = one_of(A, B)` gives the same for a string with one of those values. Returns whether it is one.
    pub fn declare_one_of(&mut self, item: &Item) -> bool {
        let (name, definition) = split_first(&item.head.rest, '=');
        let Call { name: "one_of", arguments, .. } = Call::parse(definition) else { return false };
        let declared = Enum { name, cases: arguments.iter().copied().zip(0..).collect(), separator: None };
        let constraint = declared.constraint(one_of_summary(&arguments), &mut self.code);
        let spelling = Some("Untyped(Type::none)".to_owned());
        self.constraints.define(Kind::Attr, name, Constraint { spelling, ..constraint });
        if !item.is_foreign {
            declared.write(self.dialect, "String", &mut self.code);
            self.enums.push(format!("&{}", declared.def()));
        }
        true
    }

    /// A `newtype` or `newattr` item gives a `ParamDef` for each mnemonic: `resource` is `RESOURCE_TYPE`.
    pub fn declare_params(&mut self, kind: Kind, item: &Item) -> Result<()> {
        item.allow_only(&["custom", "alias", "impl"])?;
        if item.is_foreign {
            return Ok(());
        }
        let mut interfaces = self.impls(&item.body)?;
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
