//! Compiles a `syntax` line to the elements that the parser and printer interpret.
//!
//! Spacing, and where each operand and result gets its type, are settled here, so the interpreter only follows.

use std::collections::{HashMap, HashSet};

use crate::Result;
use crate::model::{OpModel, Slot};
use crate::source::{Line, split, split_first};
use crate::tables::Code;

struct FormatCompiler<'a> {
    model: &'a OpModel,
    line: &'a Line,
    directives: &'a HashMap<&'a str, String>,
    rest: &'a str,
    /// Whether the last element wants a space after it.
    wants_space: bool,
    after_punctuation: bool,
    typed: HashSet<Slot>,
    /// The attributes that have a place of their own, and so stay out of `attr-dict`.
    placed: Vec<&'a str>,
}

/// The `Syntax` value for a line.
pub fn compile(model: &OpModel, line: &Line, directives: &HashMap<&str, String>, code: &mut Code) -> Result<String> {
    let mut compiler = FormatCompiler {
        model,
        line,
        directives,
        rest: &line.rest,
        wants_space: true,
        after_punctuation: false,
        typed: HashSet::new(),
        placed: Vec::new(),
    };
    let (elements, anchor) = compiler.sequence()?;
    if anchor.is_some() || !compiler.rest.is_empty() {
        return Err(line.error("`^` or `)` outside an optional group"));
    }
    let (elements, rules) = (code.list("rt::Element", &elements), code.list("rt::TypeRule", &compiler.type_rules()?));
    Ok(format!(
        "rt::Syntax::Format(rt::Format {{ elements: {elements}, placed: &{:?}, rules: {rules} }})",
        compiler.placed
    ))
}

impl<'a> FormatCompiler<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.line.error(format_args!("expected `{token}` at `{}`", self.rest)))
        }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end);
        word
    }

    /// Elements up to a `)` or the end, and the slot of the one marked `^`.
    fn sequence(&mut self) -> Result<(Vec<String>, Option<Slot>)> {
        let (mut elements, mut anchor) = (Vec::new(), None);
        while !self.rest.trim_start().starts_with(')') && !self.rest.trim_start().is_empty() {
            let slot = self.element(&mut elements)?;
            if self.eat("^") {
                anchor = slot;
            }
        }
        self.rest = self.rest.trim_start();
        Ok((elements, anchor))
    }

    fn element(&mut self, elements: &mut Vec<String>) -> Result<Option<Slot>> {
        if self.eat("`") {
            let token;
            (token, self.rest) = self.rest.split_once('`').ok_or_else(|| self.line.error("unclosed literal"))?;
            elements.extend(self.literal(token));
            return Ok(None);
        }
        if self.eat("(") {
            elements.push(self.optional_group()?);
            return Ok(None);
        }
        if self.eat("attr-dict") {
            elements.push(format!("rt::Element::AttrDict {{ with_keyword: {} }}", self.eat("-with-keyword")));
            self.after_punctuation = false;
            return Ok(None);
        }
        let (element, slot) = self.variable_or_directive()?;
        if element != "Present" {
            if self.wants_space || !self.after_punctuation {
                elements.push("rt::Element::Space".to_owned());
            }
            (self.wants_space, self.after_punctuation) = (true, false);
        }
        elements.push(if element.ends_with(')') {
            format!("rt::Element::{element}")
        } else {
            format!("rt::Element::{element}({slot})")
        });
        Ok(Some(slot))
    }

    fn literal(&mut self, token: &str) -> Option<String> {
        if matches!(token, "" | " " | "\\n") {
            (self.wants_space, self.after_punctuation) = (false, token.is_empty());
            return (!token.is_empty())
                .then(|| format!("rt::Element::{}", if token == " " { "Space" } else { "Newline" }));
        }
        let hugs_left = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let spaced = self.wants_space && !(token.len() == 1 && hugs_left.contains(token));
        self.wants_space = !matches!(token, "<" | "(" | "{" | "[");
        self.after_punctuation = !token.starts_with(|first: char| first.is_alphabetic() || first == '_');
        Some(format!("rt::Element::Literal {{ token: {token:?}, spaced: {spaced} }}"))
    }

    /// `(... ^ ...)?` or `(... ^ ...) : (...)?`, after the first parenthesis.
    fn optional_group(&mut self) -> Result<String> {
        let (present, anchor) = self.sequence()?;
        self.expect(")")?;
        let mut absent = Vec::new();
        if self.eat(":") {
            self.expect("(")?;
            absent = self.sequence()?.0;
            self.expect(")")?;
        }
        self.expect("?")?;
        let anchor = anchor.ok_or_else(|| self.line.error("an optional group needs an element marked with `^`"))?;
        let (present, absent) = (present.join(", "), absent.join(", "));
        Ok(format!("rt::Element::Optional {{ anchor: {anchor}, present: &[{present}], absent: &[{absent}] }}"))
    }

    /// The name of an element that takes just its slot, or else the whole element; and the slot.
    fn variable_or_directive(&mut self) -> Result<(String, Slot)> {
        if self.eat("functional-type(") {
            let inputs = self.typed_slot()?;
            self.expect(",")?;
            let results = self.typed_slot()?;
            self.expect(")")?;
            return Ok((format!("FunctionalType({inputs}, {results})"), inputs));
        }
        if self.eat("custom<") {
            let name = self.word();
            let unknown = || self.line.error(format_args!("unknown directive `{name}`"));
            let directive = self.directives.get(name).ok_or_else(unknown)?;
            self.expect(">(")?;
            let mut slots = vec![self.argument()?.1];
            while self.eat(",") {
                slots.push(self.argument()?.1);
            }
            self.expect(")")?;
            let list: Vec<_> = slots.iter().map(Slot::to_string).collect();
            return Ok((format!("Custom(&{directive}, &[{}])", list.join(", ")), slots[0]));
        }
        let (element, slot) = self.argument()?;
        let is_unit =
            matches!(slot, Slot::Attr(at) if self.model.attrs[at].constraint.spelling.as_deref() == Some("Unit"));
        Ok((if is_unit { "Present" } else { element }.to_owned(), slot))
    }

    fn argument(&mut self) -> Result<(&'static str, Slot)> {
        let (element, slot) = if self.eat("type(") {
            ("Types", self.typed_slot()?)
        } else if self.eat("qualified(") {
            ("Qualified", self.slot()?)
        } else {
            return Ok(("Part", self.slot()?));
        };
        self.expect(")")?;
        Ok((element, slot))
    }

    fn typed_slot(&mut self) -> Result<Slot> {
        let slot = self.slot()?;
        self.typed.insert(slot);
        Ok(slot)
    }

    fn slot(&mut self) -> Result<Slot> {
        if self.eat("operands") {
            return Ok(Slot::OPERANDS);
        }
        if self.eat("results") {
            return Ok(Slot::RESULTS);
        }
        self.expect("$")?;
        let name = self.word();
        let slot = self.model.slot(name, self.line)?;
        if let Slot::Attr(_) = slot {
            self.placed.push(name);
            self.typed.insert(slot);
        }
        Ok(slot)
    }

    /// Rules that give a type to each operand and result group whose type is not written, in a workable order.
    fn type_rules(&mut self) -> Result<Vec<String>> {
        let model = self.model;
        let is_written = |slot: Slot| match slot {
            Slot::Operand(_) => self.typed.contains(&slot) || self.typed.contains(&Slot::OPERANDS),
            Slot::Result(_) => self.typed.contains(&slot) || self.typed.contains(&Slot::RESULTS),
            _ => true,
        };
        let mut untyped: Vec<_> = model.parts().filter(|&(slot, _)| !is_written(slot)).collect();
        let links = self.links()?;
        let mut rules = Vec::new();
        loop {
            let known = |source: &Slot| self.typed.contains(source);
            let found = untyped.iter().enumerate().find_map(|(at, (slot, part))| {
                let link = links.iter().find(|(target, source, _)| target == slot && known(source));
                let derived = link.map(|(_, source, derive)| match derive {
                    Some(derive) => format!("Derived({source}, {derive})"),
                    None => format!("Same({source})"),
                });
                Some((at, derived.or(part.constraint.exact.as_ref().map(|ty| format!("Fixed(|| {ty})")))?))
            });
            let Some((at, source)) = found else { break };
            let target = untyped.remove(at).0;
            rules.push(format!("rt::TypeRule {{ target: {target}, source: rt::TypeSource::{source} }}"));
            self.typed.insert(target);
        }

        let is_result = |slot: &Slot| matches!(slot, Slot::Result(_));
        let infers = model.lines_of("infer").chain(model.lines_of("infer_unchecked")).next().is_some();
        let all_inferred = infers && untyped.iter().filter(|(slot, _)| is_result(slot)).count() == model.results.len();
        match untyped.iter().find(|(slot, _)| !(all_inferred && is_result(slot))) {
            Some((_, part)) => Err(self.line.error(format_args!("nothing gives `{}` a type", part.name))),
            None => Ok(rules),
        }
    }

    /// Each way in which one part's type follows from another's: target, source, and a function unless they are equal.
    fn links(&self) -> Result<Vec<(Slot, Slot, Option<String>)>> {
        let model = self.model;
        let operands = || (0..model.operands.len()).map(Slot::Operand).chain([Slot::OPERANDS]);
        let mut alike: Vec<Vec<Slot>> = Vec::new();
        for line in model.lines_of("same_type") {
            alike.push(split(&line.rest, ',').iter().map(|name| model.slot(name, line)).collect::<Result<_>>()?);
        }
        if model.flags().any(|flag| flag == "SAME_OPERANDS_AND_RESULT_TYPE") {
            alike.push(operands().chain((0..model.results.len()).map(Slot::Result)).chain([Slot::RESULTS]).collect());
        }
        if model.lines_of("check").any(|line| line.rest.ends_with("same_type_operands")) {
            alike.push(operands().collect());
        }
        let mut links = Vec::new();
        for slots in &alike {
            links.extend(slots.iter().flat_map(|&a| slots.iter().map(move |&b| (a, b, None))));
        }
        for line in model.lines_of("derive") {
            let derivation = Derivation::parse(model, line)?;
            links.push((derivation.target, derivation.source, Some(derivation.function.to_owned())));
        }
        Ok(links)
    }
}

/// A line `derive TARGET from SOURCE "summary" FUNCTION`.
pub struct Derivation<'a> {
    pub target: Slot,
    pub source: Slot,
    pub summary: &'a str,
    pub function: &'a str,
}

impl<'a> Derivation<'a> {
    pub fn parse(model: &OpModel, line: &'a Line) -> Result<Derivation<'a>> {
        let (target, rest) = split_first(&line.rest, ' ');
        let rest = rest.strip_prefix("from ").ok_or_else(|| line.error("expected `from`"))?;
        let (source, rest) = split_first(rest, ' ');
        let (summary, function) = split_first(rest, ' ');
        Ok(Derivation { target: model.slot(target, line)?, source: model.slot(source, line)?, summary, function })
    }
}
