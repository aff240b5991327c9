//! The half of a rule that changes the IR. Ops are made from left to right, each after its operands.

use std::rc::Rc;

use super::terms::{Application, attr_entry, is_variable, split_at, split_type, whole_list};
use super::{Binding, OpInfo, Writer};
use crate::Result;
use crate::model::{Arity, Part};
use crate::source::split;
use crate::views::{accessor_name, setter_name};

/// The Rust for an op that is described but not yet made.
struct Described {
    info: Rc<OpInfo>,
    builder: String,
}

impl Writer<'_, '_> {
    /// `make NAME = TERM`.
    pub(super) fn make_named(&mut self, text: &str) -> Result<()> {
        self.forbid_failure(text)?;
        let named = split_at(text, " = ").filter(|(name, _)| is_variable(name));
        let (name, term) = named.ok_or_else(|| self.error("expected `make NAME = ...`"))?;
        let value = self.evaluate(term)?;
        self.change(format!("let {name} = {value};"));
        self.bindings.insert(name.to_owned(), Binding::Made);
        Ok(())
    }

    /// `=> TERM`, or one term for each result.
    pub(super) fn replace_root(&mut self, root: &OpInfo, text: &str) -> Result<()> {
        self.forbid_failure(text)?;
        let terms = split(text, ',');
        if let [only] = terms[..]
            && split_type(only).1.is_none()
            && let Some(Described { info, builder }) = self.describe(only)?
        {
            self.check_result_count(root, fixed_result_count(&info))?;
            self.require(&format!("rule::yields_like::<{}>(View::op(op), ir)", info.view));
            self.change(format!("{builder}.replace(op, ir)"));
            return Ok(());
        }
        self.check_result_count(root, Some(terms.len()))?;
        self.require(&format!("View::op(op).results(ir).len() == {}", terms.len()));
        let mut values = Vec::new();
        for (index, term) in terms.into_iter().enumerate() {
            let value = self.operand(term)?;
            if self.is_matched(term) {
                let fits = self.settings.fits.unwrap_or("rule::has_same_type");
                self.require(&format!("{fits}(ir, View::op(op).results(ir)[{index}], {value})"));
            }
            values.push(value);
        }
        self.change(format!(
            "let results: [Value; {}] = [{}]; ir.replace(op, results)",
            values.len(),
            values.join(", ")
        ));
        Ok(())
    }

    fn check_result_count(&self, root: &OpInfo, given: Option<usize>) -> Result<()> {
        match fixed_result_count(root).zip(given) {
            Some((wanted, given)) if wanted != given => {
                Err(self.error(format_args!("`{}` has {wanted} results, but {given} are given", root.name)))
            }
            _ => Ok(()),
        }
    }

    fn forbid_failure(&self, text: &str) -> Result<()> {
        let has_question_mark = text.split('"').step_by(2).any(|code| code.contains('?'));
        if has_question_mark { Err(self.error("a `?` comes too late here; put it in a `let`")) } else { Ok(()) }
    }

    fn is_matched(&self, term: &str) -> bool {
        matches!(self.bindings.get(term), Some(Binding::Op(_) | Binding::Matched))
    }

    /// Like [`Writer::evaluate`], but the name of an op stands for its result.
    fn operand(&mut self, term: &str) -> Result<String> {
        match (self.bindings.get(term), whole_list(term, '[')) {
            (Some(Binding::Op(_)), _) => Ok(format!("View::op({term}).result(ir)")),
            (_, Some(members)) => {
                let members = members.into_iter().map(|member| self.operand(member)).collect::<Result<Vec<_>>>()?;
                Ok(format!("[{}]", members.join(", ")))
            }
            _ => self.evaluate(term),
        }
    }

    /// Writes the statements that make the ops and call the functions in `text`, and returns the Rust for its value.
    fn evaluate(&mut self, text: &str) -> Result<String> {
        let (term, ty) = split_type(text);
        let value = match (self.describe(term)?, ty, Application::parse(term)) {
            (Some(Described { builder, .. }), Some(ty), _) => {
                let ty = self.operand(ty)?;
                format!("{builder}.result(rule::TypeSource::type_in({ty}, ir)).value(ir)")
            }
            (Some(Described { info, builder }), None, _) if info.model.infers_results() => {
                format!("{builder}.value(ir)")
            }
            (Some(Described { info, .. }), None, _) => {
                return Err(self.error(format_args!("`{}` cannot infer its type; give it after a colon", info.name)));
            }
            (None, None, Some(Application { head, operands: Some(arguments), attrs: None })) if !head.contains('.') => {
                let arguments = arguments.into_iter().map(|it| self.evaluate(it)).collect::<Result<Vec<_>>>()?;
                format!("{head}({})", arguments.join(", "))
            }
            _ => return Ok(text.to_owned()),
        };
        let name = self.temporary();
        self.change(format!("let {name} = {value};"));
        Ok(name)
    }

    /// `None` unless `term` is a new op: one of a named kind, or a matched op with other operands or attributes.
    fn describe(&mut self, term: &str) -> Result<Option<Described>> {
        let Some(new) = Application::parse(term).filter(|it| it.operands.is_some() || it.attrs.is_some()) else {
            return Ok(None);
        };
        let (info, original) = match (self.bindings.get(new.head), new.head.split_once('.')) {
            (Some(Binding::Op(info)), _) => (info.clone(), Some(new.head)),
            (_, Some((first, _))) if is_variable(first) && !self.bindings.contains_key(first) => {
                (self.dialects.op(new.head, &self.line)?, None)
            }
            _ => return Ok(None),
        };
        if !info.model.regions.is_empty() || !info.model.successors.is_empty() {
            return Err(self.error(format_args!("`{}` has regions or successors; make it in Rust", info.name)));
        }
        let mut builder = format!("{}::new({})", info.view, self.operands(&info, &new, original)?.join(", "));
        match (original, self.settings.inherit) {
            (Some(original), _) => builder += &format!(".attrs(View::op({original}).attrs(ir))"),
            (None, Some(_)) => builder += ".attrs(&inherited)",
            (None, None) => {}
        }
        builder += &self.setters(&info, new.attrs.as_deref().unwrap_or_default(), original.is_some())?;
        Ok(Some(Described { info, builder }))
    }

    /// The arguments of `new`. The rule matches only if the op takes the types of those that were matched.
    fn operands(&mut self, info: &OpInfo, new: &Application, original: Option<&str>) -> Result<Vec<String>> {
        let groups = &info.model.operands;
        let terms = match (&new.operands, original) {
            (None, Some(original)) => {
                return Ok(groups
                    .iter()
                    .map(|group| format!("{original}.{}(ir)", accessor_name(&group.name)))
                    .collect());
            }
            (terms, _) => terms.as_deref().unwrap_or_default(),
        };
        if terms.len() != groups.len() {
            return Err(info.wrong_operand_count(terms.len(), &self.line));
        }
        let mut arguments = Vec::new();
        for (index, (group, term)) in groups.iter().zip(terms).enumerate() {
            let value = self.operand(term)?;
            let (argument, slice) = match group.arity {
                Arity::One => (value.clone(), format!("&[{value}]")),
                Arity::Optional => (value.clone(), format!("{value}.as_slice()")),
                Arity::Variadic => (format!("&{value}"), format!("&{value}")),
            };
            if self.is_matched(term) {
                self.require(&format!("rule::takes::<{}>({index}, {slice}, ir)", info.view));
            }
            arguments.push(argument);
        }
        Ok(arguments)
    }

    /// The calls for `{name: value, ..op}`. Unless the op is a copy, they must give every attribute that it needs.
    fn setters(&mut self, info: &OpInfo, entries: &[&str], is_copy: bool) -> Result<String> {
        let mut given: Vec<String> = info.model.initial_attrs().map(|(_, (name, _))| name.to_owned()).collect();
        let (mut inherited, mut set) = (String::new(), String::new());
        for entry in entries {
            if let Some(source) = entry.strip_prefix("..") {
                let Some(Binding::Op(known)) = self.bindings.get(source) else {
                    return Err(self.error(format_args!("`{source}` is not the name of a matched op")));
                };
                given.extend(
                    known.model.attrs.iter().filter(|attr| !attr.may_be_absent()).map(|attr| attr.name.clone()),
                );
                inherited += &format!(".inherit({source}, ir)");
                continue;
            }
            let (name, text) = attr_entry(entry);
            let part = info.attr(name, &self.line)?;
            let takes_reference = part.constraint.setter.as_ref().is_some_and(|(ty, _)| ty.starts_with('&'));
            let value = match self.case_number(part, text)? {
                Some(number) => format!("rule::case({number})"),
                None if takes_reference => format!("&{text}"),
                None => text.to_owned(),
            };
            set += &format!(".{}({value})", setter_name(name));
            given.push(name.to_owned());
        }
        let is_needed = |attr: &&Part| attr.arity == Arity::One && attr.detail.is_empty() && !attr.is_segment_sizes();
        match info.model.attrs.iter().filter(is_needed).find(|attr| !is_copy && !given.contains(&attr.name)) {
            Some(attr) => Err(self.error(format_args!("`{}` needs the attribute `{}`", info.name, attr.name))),
            None => Ok(inherited + &set),
        }
    }
}

fn fixed_result_count(info: &OpInfo) -> Option<usize> {
    let results = &info.model.results;
    results.iter().all(|group| group.arity == Arity::One).then_some(results.len())
}
