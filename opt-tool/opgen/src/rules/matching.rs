//! The half of a rule that only looks: its pattern, and its `let` lines.

use std::rc::Rc;

use super::terms::{Application, attr_entry, is_variable, is_word, split_at, split_type, whole_list};
use super::{Binding, OpInfo, Writer};
use crate::Result;
use crate::constraints::Kind;
use crate::model::{Arity, Part};
use crate::views::accessor_name;

impl Writer<'_, '_> {
    pub(super) fn match_root(&mut self, text: &str) -> Result<Rc<OpInfo>> {
        let (term, ty) = split_type(text);
        let pattern = Application::parse(term).filter(|pattern| pattern.head.contains('.'));
        let pattern = pattern.ok_or_else(|| self.error("a pattern starts with the name of an op"))?;
        let root = self.dialects.op(pattern.head, &self.line)?;
        self.bindings.insert("op".to_owned(), Binding::Op(root.clone()));
        self.match_type("*View::op(op).results(ir).first()?", ty)?;
        self.match_parts("op", &root, &pattern)?;
        Ok(root)
    }

    /// `let PATTERN = RUST`. The rule does not match unless the Rust pattern does.
    pub(super) fn bind_rust(&mut self, text: &str) -> Result<()> {
        let (names, value) = split_at(text, " = ").ok_or_else(|| self.error("expected `let NAME = ...`"))?;
        self.test(format!("let {names} = ({value}) else {{ return None }};"));
        let names = names.split(|next| !is_word(next)).filter(|word| is_variable(word));
        self.bindings.extend(names.map(|name| (name.to_owned(), Binding::Matched)));
        Ok(())
    }

    fn match_parts(&mut self, op: &str, info: &OpInfo, pattern: &Application) -> Result<()> {
        let groups = &info.model.operands;
        let operands = match pattern.operands.as_deref() {
            None => &[],
            Some([first @ .., ".."]) if first.len() <= groups.len() => first,
            Some(all) if all.len() == groups.len() => all,
            Some(all) => return Err(info.wrong_operand_count(all.len(), &self.line)),
        };
        for (group, text) in groups.iter().zip(operands) {
            self.match_group(&format!("{op}.{}(ir)", accessor_name(&group.name)), group, text)?;
        }
        for (name, text) in pattern.attrs.iter().flatten().map(|entry| attr_entry(entry)) {
            let part = info.attr(name, &self.line)?;
            self.match_attr(&format!("{op}.{}(ir)", accessor_name(name)), part, text)?;
        }
        Ok(())
    }

    /// A group that is optional or variadic matches a name for all of it, or a list of patterns.
    fn match_group(&mut self, values: &str, group: &Part, text: &str) -> Result<()> {
        match (group.arity, whole_list(text, '[')) {
            _ if text == "_" => {}
            (Arity::One, _) => return self.match_value(values, text),
            (arity, Some(members)) => {
                let names: Vec<String> = members.iter().map(|_| self.temporary()).collect();
                let slice = if arity == Arity::Optional { ".as_slice()" } else { "" };
                self.test(format!("let [{}] = *{values}{slice} else {{ return None }};", names.join(", ")));
                return names.iter().zip(members).try_for_each(|(name, member)| self.match_value(name, member));
            }
            (Arity::Optional, None) if is_variable(text) => self.bind(text, values),
            (Arity::Variadic, None) if is_variable(text) => self.bind(text, &format!("{values}.to_vec()")),
            _ => return Err(self.error(format_args!("`{}` is a group: give it a name or a list in `[]`", group.name))),
        }
        Ok(())
    }

    fn match_value(&mut self, source: &str, text: &str) -> Result<()> {
        let (value, (mut term, ty)) = (self.temporary(), split_type(text));
        self.test(format!("let {value} = {source};"));
        if let Some(rest) = term.strip_prefix("once ") {
            self.require(&format!("{value}.has_one_use(ir)"));
            term = rest;
        }
        let (name, term) = split_at(term, "@").map_or((None, term), |(name, term)| (Some(name), term));
        match Application::parse(term).filter(|it| it.head.contains('.') && it.head.starts_with(char::is_alphabetic)) {
            Some(pattern) => self.match_producer(&value, name, &pattern)?,
            None => {
                self.match_leaf(&value, term)?;
                name.inspect(|name| self.bind(name, &value));
            }
        }
        self.match_type(&value, ty)
    }

    fn match_producer(&mut self, value: &str, name: Option<&str>, pattern: &Application) -> Result<()> {
        let info = self.dialects.op(pattern.head, &self.line)?;
        let op = name.map_or_else(|| self.temporary(), str::to_owned);
        if self.bindings.insert(op.clone(), Binding::Op(info.clone())).is_some() {
            return Err(self.error(format_args!("`{op}` is taken")));
        }
        self.test(format!("let {op}: {} = rule::producer({value}, ir)?;", info.view));
        self.inner_values.push(value.to_owned());
        self.match_parts(&op, &info, pattern)
    }

    fn match_leaf(&mut self, value: &str, term: &str) -> Result<()> {
        let splat = term.strip_prefix("splat(").and_then(|rest| rest.strip_suffix(')'));
        let test = match (term.strip_prefix("const "), splat.unwrap_or(term).parse::<f64>()) {
            _ if term == "_" => return Ok(()),
            _ if is_variable(term) => {
                self.bind(term, value);
                return Ok(());
            }
            (Some(name), _) => {
                self.match_leaf(value, name)?;
                format!("{value}.constant(ir).is_some()")
            }
            (None, Ok(number)) => format!("rule::is_{}({value}, ir, {number:?})", splat.map_or("scalar", |_| "splat")),
            (None, Err(_)) => return Err(self.error(format_args!("`{term}` is not a pattern"))),
        };
        self.require(&test);
        self.inner_values.push(value.to_owned());
        Ok(())
    }

    fn match_type(&mut self, value: &str, constraint: Option<&str>) -> Result<()> {
        if let Some(text) = constraint {
            let test = self.constraints.compile(Kind::Type, text, &self.line, self.code)?.test;
            self.require(&format!("{test}(({value}).ty(ir))"));
        }
        Ok(())
    }

    fn match_attr(&mut self, source: &str, part: &Part, text: &str) -> Result<()> {
        let present = if part.may_be_absent() { format!("{source}?") } else { source.to_owned() };
        match self.case_number(part, text)? {
            Some(number) => self.require(&format!("{present} as u64 == {number}")),
            None if is_variable(text) => self.bind(text, &present),
            None => self.require(&format!("{present} == {text}")),
        }
        Ok(())
    }

    /// The number of the case that `text` names, if `part` is of an enum and `text` is not a variable or other Rust.
    pub(super) fn case_number(&self, part: &Part, text: &str) -> Result<Option<u64>> {
        let cases = &part.constraint.cases;
        let number = cases.iter().find(|(case, _)| case == text).map(|&(_, number)| number);
        if number.is_none() && !cases.is_empty() && text.chars().all(is_word) && !is_variable(text) {
            let known = cases.iter().map(|(case, _)| case.as_str()).collect::<Vec<_>>().join(", ");
            return Err(self.error(format_args!("`{}` cannot be `{text}`; it can be: {known}", part.name)));
        }
        Ok(number)
    }

    /// Gives `value` a name. A name that comes again asks for an equal value.
    fn bind(&mut self, name: &str, value: &str) {
        match self.bindings.get(name) {
            Some(Binding::Op(_)) => self.require(&format!("{value} == View::op({name}).result(ir)")),
            Some(_) => self.require(&format!("{value} == {name}")),
            None => {
                self.bindings.insert(name.to_owned(), Binding::Matched);
                self.test(format!("let {name} = {value};"));
            }
        }
    }
}
