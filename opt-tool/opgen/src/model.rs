//! Gathers the lines of an op and of its families into one description.

use std::fmt;

use crate::Result;
use crate::constraints::{Constraint, Kind};
use crate::source::{Call, Item, Line, split, split_first};
use crate::tables::Compiler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Operand(usize),
    Result(usize),
    Attr(usize),
    Region(usize),
    Successor(usize),
}

impl Slot {
    pub const OPERANDS: Slot = Slot::Operand(usize::MAX);
    pub const RESULTS: Slot = Slot::Result(usize::MAX);
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Slot::OPERANDS => f.write_str("rt::Slot::OPERANDS"),
            Slot::RESULTS => f.write_str("rt::Slot::RESULTS"),
            slot => write!(f, "rt::Slot::{slot:?}"),
        }
    }
}

/// An operand or result group, an attribute, a region or a successor.
pub struct Part {
    pub name: String,
    pub arity: Arity,
    pub constraint: Constraint,
    /// An attribute's default, or the number of blocks in a region.
    pub detail: String,
}

impl Part {
    pub fn is_unit_attr(&self) -> bool {
        self.constraint.spelling.as_deref() == Some("Unit")
    }

    /// Whether this attribute's accessor returns an `Option`.
    pub fn may_be_absent(&self) -> bool {
        self.arity == Arity::Optional && self.detail.is_empty() && !self.is_unit_attr()
    }

    /// Whether this attribute gives the sizes of groups, which nobody sets by hand.
    pub fn is_segment_sizes(&self) -> bool {
        self.name.ends_with("SegmentSizes")
    }
}

#[derive(Default)]
pub struct OpModel {
    pub operands: Vec<Part>,
    pub results: Vec<Part>,
    pub attrs: Vec<Part>,
    pub regions: Vec<Part>,
    pub successors: Vec<Part>,
    /// The families that it is in, each once.
    families: Vec<String>,
    /// Those of them that are visible at run time.
    pub traits: Vec<String>,
    /// All other lines: first its families', then its own.
    pub lines: Vec<Line>,
}

impl OpModel {
    /// Each part with its slot.
    pub fn parts(&self) -> impl Iterator<Item = (Slot, &Part)> {
        let lists = [
            (Slot::Operand as fn(usize) -> Slot, &self.operands),
            (Slot::Result, &self.results),
            (Slot::Attr, &self.attrs),
            (Slot::Region, &self.regions),
            (Slot::Successor, &self.successors),
        ];
        lists.into_iter().flat_map(|(slot, parts)| (0..).map(slot).zip(parts))
    }

    pub fn find(&self, name: &str) -> Option<(Slot, &Part)> {
        self.parts().find(|(_, part)| part.name == name)
    }

    pub fn slot(&self, name: &str, line: &Line) -> Result<Slot> {
        self.find(name).map(|(slot, _)| slot).ok_or_else(|| line.error(format_args!("the op has no `{name}`")))
    }

    pub fn lines_of<'a>(&'a self, keyword: &'a str) -> impl DoubleEndedIterator<Item = &'a Line> {
        self.lines.iter().filter(move |line| line.keyword == keyword)
    }

    /// The Rust values that `new` gives some attributes, by name.
    pub fn initial_attrs(&self) -> impl Iterator<Item = (&Line, (&str, &str))> {
        self.lines_of("initial")
            .flat_map(|line| split(&line.rest, ';').into_iter().map(move |it| (line, split_first(it, '='))))
    }

    /// Whether a new op needs no result types.
    pub fn infers_results(&self) -> bool {
        self.lines.iter().any(|line| line.keyword.starts_with("infer") || line.keyword.starts_with("shape"))
            || self.flags().any(|flag| flag == "SAME_OPERANDS_AND_RESULT_TYPE")
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.lines_of("flag").flat_map(|line| line.rest.split_whitespace())
    }
}

impl Compiler<'_> {
    /// The description that an `op` or `trait` item gives, with the `extend` items that follow it.
    pub fn model(&mut self, items: &[&Item]) -> Result<OpModel> {
        let mut model = OpModel::default();
        items.iter().try_for_each(|item| self.gather(&mut model, item, &[]))?;
        model.attrs.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(model)
    }

    fn gather(&mut self, model: &mut OpModel, item: &Item, arguments: &[(&str, &str)]) -> Result<()> {
        let head = item.head.substituted(arguments);
        for parent in split(split_first(&head.rest, ':').1, ',') {
            if model.families.iter().any(|known| known == parent) {
                continue;
            }
            model.families.push(parent.to_owned());
            let call = Call::parse(parent);
            let unknown = || head.error(format_args!("unknown family `{}`", call.name));
            let family = *self.families.get(call.name).ok_or_else(unknown)?;
            let parameters = Call::parse(split_first(&family.head.rest, ':').0).arguments;
            if parameters.len() != call.arguments.len() {
                return Err(head.error(format_args!("wrong number of arguments for `{}`", call.name)));
            }
            if family.head.keyword == "trait" {
                model.traits.push(call.name.to_owned());
            }
            self.gather(model, family, &parameters.into_iter().zip(call.arguments).collect::<Vec<_>>())?;
        }
        for line in item.body.iter().map(|line| line.substituted(arguments)) {
            let (parts, kind) = match line.keyword.as_str() {
                "in" => (&mut model.operands, Some(Kind::Type)),
                "out" => (&mut model.results, Some(Kind::Type)),
                "attr" => (&mut model.attrs, Some(Kind::Attr)),
                "region" => (&mut model.regions, None),
                "successor" => (&mut model.successors, None),
                _ => {
                    model.lines.push(line);
                    continue;
                }
            };
            for entry in split(&line.rest, ';') {
                self.add_parts(parts, kind, entry, &line)?;
            }
        }
        Ok(())
    }

    /// `a, b?, c*: constraint = default`. A name that a family has already given is redefined in its place.
    fn add_parts(&mut self, parts: &mut Vec<Part>, kind: Option<Kind>, entry: &str, line: &Line) -> Result<()> {
        let (names, rest) = split_first(entry, ':');
        let (constraint, detail) = match (kind, split_first(rest, '=')) {
            (Some(kind), (text, default)) => (self.constraints.compile(kind, text, line, &mut self.code)?, default),
            (None, _) => (Constraint::default(), rest),
        };
        for name in split(names, ',') {
            let arity = match name.as_bytes().last() {
                Some(b'?') => Arity::Optional,
                Some(b'*') => Arity::Variadic,
                _ => Arity::One,
            };
            let name = name.trim_end_matches(['?', '*']).to_owned();
            let part = Part { name, arity, constraint: constraint.clone(), detail: detail.to_owned() };
            match parts.iter_mut().find(|known| known.name == part.name) {
                Some(known) => *known = part,
                None => parts.push(part),
            }
        }
        Ok(())
    }
}
