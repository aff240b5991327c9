//! Compiles type and attribute constraints, such as `tensor<F32 | I32>`, to Rust predicates with their wording.

use std::collections::HashMap;

use crate::Result;
use crate::source::{Call, Item, Line, split, split_first, substitute};
use crate::tables::Code;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Type,
    Attr,
}

#[derive(Clone, Default)]
pub struct Constraint {
    /// What diagnostics call it.
    pub summary: String,
    /// The name of the generated predicate.
    pub test: String,
    /// For a type: the expression for the only type that fits.
    pub exact: Option<String>,
    /// For a type: a stricter constraint that the verifier leaves to a pass.
    pub strict: Option<Box<Constraint>>,
    /// For an attribute: the Rust type that accessors return.
    pub reads_as: Option<String>,
    /// For an attribute: the expression that makes one from a default, `$value`.
    pub make: Option<String>,
    /// For an attribute: the Rust type that setters take, and the expression that makes one from that `value`.
    pub setter: Option<(String, String)>,
    /// For an attribute of an enum: the cases that it may have, with their numbers.
    pub cases: Vec<(String, u64)>,
    /// For an attribute: its `Spelling`.
    pub spelling: Option<String>,
}

#[derive(Default)]
pub struct Constraints<'a> {
    declared: HashMap<(Kind, &'a str), &'a Item>,
    compiled: HashMap<(Kind, String), Constraint>,
}

impl<'a> Constraints<'a> {
    /// Takes in a `type` or `attr` item. A later one hides an earlier one of the same name, such as the prelude's.
    pub fn declare(&mut self, kind: Kind, item: &'a Item) -> Result<()> {
        item.allow_only(if kind == Kind::Type { &["exact", "strict"] } else { &["as", "from", "make", "spelling"] })?;
        self.declared.insert((kind, Call::parse(split_first(&item.head.rest, ' ').0).name), item);
        Ok(())
    }

    pub fn define(&mut self, kind: Kind, name: &str, constraint: Constraint) {
        self.compiled.insert((kind, name.to_owned()), constraint);
    }

    pub fn compile(&mut self, kind: Kind, text: &str, line: &Line, code: &mut Code) -> Result<Constraint> {
        if let Some(known) = self.compiled.get(&(kind, text.to_owned())) {
            return Ok(known.clone());
        }
        let constraint = self.compile_anew(kind, text, line, code)?;
        self.define(kind, text, constraint.clone());
        Ok(constraint)
    }

    fn compile_anew(&mut self, kind: Kind, text: &str, line: &Line, code: &mut Code) -> Result<Constraint> {
        for (separator, operator) in [('|', " || "), ('&', " && ")] {
            let texts = split(text, separator);
            if texts.len() < 2 {
                continue;
            }
            let parts = texts.iter().map(|part| self.compile(kind, part, line, code)).collect::<Result<Vec<_>>>()?;
            let calls: Vec<_> = parts.iter().map(|part| format!("{}({})", part.test, kind.variable())).collect();
            let test = predicate(kind, &calls.join(operator), code);
            if separator == '&' {
                return Ok(Constraint { test, exact: None, ..parts[0].clone() });
            }
            let summaries: Vec<_> = parts.iter().map(|part| part.summary.as_str()).collect();
            return Ok(Constraint { summary: summaries.join(" or "), test, ..Constraint::default() });
        }
        if let Some(inner) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
            return self.compile(kind, inner, line, code);
        }
        if let Some(snippet) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) {
            let snippet = self.expand_names(snippet, line, code, &|_| None)?;
            return Ok(Constraint { test: predicate(kind, &snippet, code), ..Constraint::default() });
        }
        let call = Call::parse(text);
        match self.compiled.get(&(kind, call.name.to_owned())) {
            Some(whole) if !whole.cases.is_empty() => some_cases(whole, &call, line, code),
            _ if call.name == "one_of" => Err(line.error("a `one_of` needs a name: `attr Name = one_of(...)`")),
            _ => self.instantiate(kind, &call, line, code),
        }
    }

    fn instantiate(&mut self, kind: Kind, call: &Call, line: &Line, code: &mut Code) -> Result<Constraint> {
        let unknown = || line.error(format_args!("unknown constraint `{}`", call.name));
        let item = *self.declared.get(&(kind, call.name)).ok_or_else(unknown)?;
        let (head, definition) = split_first(&item.head.rest, '=');
        let (signature, summary) = split_first(head, ' ');
        let signature = Call::parse(signature);
        if (signature.arguments.len(), signature.constraints.len()) != (call.arguments.len(), call.constraints.len()) {
            return Err(line.error(format_args!("wrong number of arguments for `{}`", call.name)));
        }

        let plain: Vec<(&str, &str)> =
            signature.arguments.iter().copied().zip(call.arguments.iter().copied()).collect();
        let mut inner = Vec::new();
        for (parameter, text) in signature.constraints.iter().zip(&call.constraints) {
            let (kind, name) = parameter.strip_prefix("type ").map_or((kind, *parameter), |name| (Kind::Type, name));
            let mut constraint = self.compile(kind, text, line, code)?;
            // The predicate's name also stands for the constraint, so `$T` works inside a snippet and outside.
            // So one test in two wordings needs two names.
            let known = self.compiled.get(&(kind, constraint.test.clone()));
            if known.is_some_and(|known| known.summary != constraint.summary) {
                let call = format!("// {}\n{}({})", constraint.summary, constraint.test, kind.variable());
                constraint.test = predicate(kind, &call, code);
            }
            self.define(kind, &constraint.test, constraint.clone());
            inner.push((name, constraint));
        }
        let fill = |text: &str, part: fn(&Constraint) -> &str| {
            let arguments: Vec<_> = inner.iter().map(|(name, constraint)| (*name, part(constraint))).collect();
            substitute(&substitute(text, &plain), &arguments)
        };

        let base = self.compile(kind, &fill(definition, |inner| &inner.test), &item.head, code)?;
        let strict = match item.setting("strict") {
            Some(text) => Some(Box::new(self.compile(kind, &fill(text, |inner| &inner.test), &item.head, code)?)),
            None => base.strict,
        };
        let setting =
            |keyword| item.setting(keyword).map(|text| fill(text, |it| it.reads_as.as_deref().unwrap_or("Attr")));
        let summary = summary.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let make = setting("make");
        let setter = match (setting("from"), &make) {
            (Some(from), Some(make)) => Some((from, substitute(make, &[("value", "value")]))),
            (Some(_), None) => return Err(item.head.error("`from` needs a `make`")),
            (None, Some(_)) => None,
            (None, None) => base.setter,
        };
        Ok(Constraint {
            summary: summary.map_or(base.summary, |text| fill(text, |inner| &inner.summary)),
            test: base.test,
            exact: setting("exact").or(base.exact),
            strict,
            reads_as: setting("as").or(base.reads_as),
            make: make.or(base.make),
            setter,
            cases: base.cases,
            spelling: setting("spelling").or(base.spelling),
        })
    }

    /// In a Rust snippet, `@name` is the slot of an op's part, or else the predicate of a type constraint.
    pub fn expand_names(
        &mut self,
        snippet: &str,
        line: &Line,
        code: &mut Code,
        slot_of: &dyn Fn(&str) -> Option<String>,
    ) -> Result<String> {
        let mut pieces = snippet.split('@');
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(piece.len());
            let (name, rest) = piece.split_at(end);
            expanded += &match slot_of(name) {
                Some(slot) => slot,
                None => self.compile(Kind::Type, name, line, code)?.test,
            };
            expanded += rest;
        }
        Ok(expanded)
    }
}

/// `Padding(SAME, VALID)`: a `one_of` of which only these cases are allowed.
fn some_cases(whole: &Constraint, call: &Call, line: &Line, code: &mut Code) -> Result<Constraint> {
    let case = |name: &&str| {
        let unknown = || line.error(format_args!("`{}` has no case `{name}`", call.name));
        whole.cases.iter().find(|case| case.0 == *name).cloned().ok_or_else(unknown)
    };
    let cases = call.arguments.iter().map(case).collect::<Result<_>>()?;
    let test = format!("attr.as_str().is_some_and(|text| {:?}.contains(&text))", call.arguments);
    let (summary, test) = (one_of_summary(&call.arguments), predicate(Kind::Attr, &test, code));
    Ok(Constraint { summary, test, cases, ..whole.clone() })
}

pub fn one_of_summary(cases: &[&str]) -> String {
    format!("string attribute whose value is {}", cases.join(", or "))
}

impl Kind {
    fn variable(self) -> &'static str {
        if self == Kind::Type { "ty" } else { "attr" }
    }
}

pub fn predicate(kind: Kind, expression: &str, code: &mut Code) -> String {
    code.function(if kind == Kind::Type { "(ty: Type) -> bool" } else { "(attr: Attr) -> bool" }, expression)
}
