//! Parsing by a format.

use relit_ir::def::{Arity, AttrDef, EnumDef, EnumStorage, Slot, Spelling};
use relit_ir::text::comma_list;
use relit_ir::{Attr, Block, Diagnostic, Flags, Location, OpSpec, Region, Type};
use smallvec::SmallVec;

use super::{Element, Format, TypeSource};
use crate::{OperandRef, Parse, Parser, TokenKind};

/// The parts of an op as a format meets them, which need not be the order of its definition.
pub struct Draft<'a, 'b> {
    pub spec: &'b mut OpSpec,
    operands: SmallVec<[(Slot, OperandRef<'a>); 4]>,
    types: SmallVec<[(Slot, Type); 4]>,
    regions: Vec<(Slot, Region)>,
    successors: Vec<(Slot, Block)>,
}

fn in_slot<T: Copy>(parts: &[(Slot, T)], wanted: Slot) -> impl Iterator<Item = T> + Clone {
    parts.iter().filter(move |(slot, _)| *slot == wanted).map(|&(_, part)| part)
}

impl<'a> Draft<'a, '_> {
    pub fn add_operands(&mut self, slot: Slot, operands: impl IntoIterator<Item = OperandRef<'a>>) {
        self.operands.extend(operands.into_iter().map(|operand| (slot, operand)));
    }

    /// Adds types to an operand or result group.
    pub fn add_types(&mut self, slot: Slot, types: impl IntoIterator<Item = Type>) {
        self.types.extend(types.into_iter().map(|ty| (slot, ty)));
    }

    pub fn add_region(&mut self, slot: Slot, region: Region) {
        self.regions.push((slot, region));
    }

    pub fn add_successor(&mut self, slot: Slot, block: Block) {
        self.successors.push((slot, block));
    }

    /// Sets the attribute of a [`Slot::Attr`].
    pub fn set_attr(&mut self, slot: Slot, value: impl Into<Attr>) {
        let Slot::Attr(index) = slot else { panic!("{}: {slot:?} is no attribute", self.spec.def.name) };
        self.spec.set_attr(self.spec.def.attrs[index].name, value);
    }

    /// How many operands a group has so far.
    pub fn operand_count(&self, slot: Slot) -> usize {
        if slot == Slot::OPERANDS { self.operands.len() } else { in_slot(&self.operands, slot).count() }
    }

    /// The first type of a group so far, or the type of an attribute.
    pub fn first_type(&self, slot: Slot) -> Option<Type> {
        match slot {
            Slot::Attr(index) => self.spec.attr(self.spec.def.attrs[index].name)?.ty(),
            _ => in_slot(&self.types, slot).next(),
        }
    }

    fn source_type(&self, parser: &Parser, source: Slot, position: usize) -> Parse<Type> {
        self.first_type(source).ok_or_else(|| parser.error_at(position, "invalid kind of attribute specified"))
    }

    fn arity(&self, slot: Slot) -> Arity {
        let def = self.spec.def;
        match slot {
            Slot::OPERANDS | Slot::RESULTS => Arity::Variadic,
            Slot::Operand(index) => def.operands[index].arity,
            Slot::Result(index) => def.results[index].arity,
            Slot::Region(index) => def.regions[index].arity,
            Slot::Successor(index) => def.successors[index],
            Slot::Attr(_) => Arity::One,
        }
    }

    /// Whether the text of `element` starts here.
    fn starts(&self, parser: &Parser, element: &Element) -> bool {
        match *element {
            Element::Literal { token, .. } => parser.at(token),
            Element::Part(Slot::Operand(_)) => parser.at_operand(),
            Element::Part(Slot::Region(_)) => parser.at("{"),
            Element::Part(Slot::Successor(_)) => parser.kind() == TokenKind::Block,
            Element::Part(Slot::Attr(index)) => match self.spec.def.attrs[index].constraint.spelling {
                Spelling::SymbolName => parser.kind() == TokenKind::Symbol,
                Spelling::Enum(def) => parser.at("<") || def.cases.iter().any(|(name, _)| parser.at(name)),
                Spelling::Stripped(_) => parser.at("<") || parser.kind() == TokenKind::Hash,
                Spelling::Untyped(ty) if ty().is_none() => {
                    let takes_symbol = || (self.spec.def.attrs[index].constraint.accepts)(Attr::symbol(""));
                    parser.kind() == TokenKind::String || parser.kind() == TokenKind::Symbol && takes_symbol()
                }
                Spelling::Untyped(_) => parser.at_number() || parser.at("true") || parser.at("false"),
                Spelling::List(_) => parser.at("["),
                Spelling::Full | Spelling::Unit => parser.at_attr() && !parser.at("{"),
            },
            Element::Qualified(_) => parser.kind() == TokenKind::Hash,
            Element::Types(_) | Element::FunctionalType(..) => parser.at_type(),
            _ => false,
        }
    }

    /// Parses the text of `element` as often as the arity of its slot allows.
    #[inline]
    fn repeat(
        &mut self,
        parser: &mut Parser<'a>,
        element: &Element,
        slot: Slot,
        one: impl Fn(&mut Self, &mut Parser<'a>) -> Parse<()>,
    ) -> Parse<()> {
        match self.arity(slot) {
            Arity::One => one(self, parser),
            _ if !self.starts(parser, element) => Ok(()),
            Arity::Optional => one(self, parser),
            Arity::Variadic => parser.commas(|parser| one(self, parser)).map(drop),
        }
    }

    fn elements(&mut self, parser: &mut Parser<'a>, elements: &[Element]) -> Parse<()> {
        for element in elements {
            match *element {
                Element::Literal { token, .. } => parser.expect(token)?,
                Element::Space | Element::Newline => {}
                Element::Part(slot @ Slot::Attr(index)) => {
                    let value = spelled_attr(parser, &self.spec.def.attrs[index])?;
                    self.set_attr(slot, value);
                }
                Element::Part(slot) => self.repeat(parser, element, slot, |draft, parser| draft.part(parser, slot))?,
                Element::Qualified(slot) => self.set_attr(slot, parser.attr()?),
                Element::Present(slot) => self.set_attr(slot, Attr::unit()),
                Element::Types(slot) => {
                    self.repeat(parser, element, slot, |draft, parser| {
                        parser.ty().map(|ty| draft.types.push((slot, ty)))
                    })?;
                }
                Element::FunctionalType(inputs, results) => self.functional_type(parser, inputs, results)?,
                Element::AttrDict { with_keyword } => parser.checked_attr_dict(self.spec, with_keyword)?,
                Element::Optional { present, absent, .. } => self.optional(parser, present, absent)?,
                Element::Custom(directive, slots) => (directive.parse)(parser, self, slots)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn part(&mut self, parser: &mut Parser<'a>, slot: Slot) -> Parse<()> {
        match slot {
            Slot::Region(_) => {
                let region = parser.region(&[])?;
                parser.ir.ensure_terminator(
                    self.spec.def,
                    region,
                    self.spec.location.unwrap_or_else(Location::unknown),
                );
                if self.spec.def.flags.contains(Flags::SINGLE_BLOCK) && region.is_empty(parser.ir) {
                    parser.ir.add_block(region, &[]);
                }
                self.add_region(slot, region);
            }
            Slot::Successor(_) => self.add_successor(slot, parser.successor()?),
            _ => self.operands.push((slot, parser.operand()?)),
        }
        Ok(())
    }

    fn functional_type(&mut self, parser: &mut Parser<'a>, input_slot: Slot, result_slot: Slot) -> Parse<()> {
        let (mut inputs, mut results) = (SmallVec::<[Type; 4]>::new(), SmallVec::<[Type; 4]>::new());
        if parser.at("(") {
            parser.function_type_into(&mut inputs, &mut results)?;
        } else {
            let ty = parser.function_type()?;
            (inputs, results) = (ty.0.into(), ty.1.into());
        }
        self.add_types(input_slot, inputs);
        self.add_types(result_slot, results);
        Ok(())
    }

    fn optional(&mut self, parser: &mut Parser<'a>, present: &[Element], absent: &[Element]) -> Parse<()> {
        let guard =
            present.iter().position(|element| !matches!(element, Element::Space | Element::Newline)).unwrap_or(0);
        let Element::Custom(..) = present[guard] else {
            return self.elements(parser, if self.starts(parser, &present[guard]) { present } else { absent });
        };
        // A directive that opens a group says that it is absent by consuming nothing.
        let start = parser.position();
        self.elements(parser, &present[..=guard])?;
        self.elements(parser, if parser.position() > start { &present[guard + 1..] } else { absent })
    }

    fn resolve_operands(&mut self, parser: &mut Parser<'a>, position: usize) -> Parse<()> {
        // Operands and their types go in the order of the definition, which they mostly are in already.
        let order = |slot: &Slot| if let Slot::Operand(index) = *slot { index.saturating_add(1) } else { 0 };
        self.operands.sort_by_key(|(slot, _)| order(slot));
        self.types.sort_by_key(|(slot, _)| order(slot));
        let types = &self.types[self.types.iter().take_while(|(slot, _)| order(slot) == 0).count()..];
        let operands = &self.operands[..];
        let position = operands.first().map_or(position, |(_, first)| first.position);
        let is_flat = |slot: Slot| slot == Slot::OPERANDS;
        if !types.iter().any(|it| is_flat(it.0)) && !operands.iter().any(|it| is_flat(it.0)) {
            let differs = |at: &usize| operands.get(*at).map(|it| it.0) != types.get(*at).map(|it| it.0);
            if let Some(at) = (0..operands.len().max(types.len())).find(differs) {
                let slots = operands.get(at).map(|it| it.0).into_iter().chain(types.get(at).map(|it| it.0));
                let slot = slots.min_by_key(order).unwrap_or(Slot::OPERANDS);
                parser.check_type_count(self.operand_count(slot), in_slot(types, slot).count(), position)?;
            }
        }
        parser.check_type_count(operands.len(), types.len(), position)?;
        for (&(_, operand), &(_, ty)) in operands.iter().zip(types) {
            self.spec.operands.push(parser.resolve(operand, ty)?);
        }
        if self.spec.def.flags.contains(Flags::OPERAND_SEGMENTS) && in_slot(operands, Slot::OPERANDS).next().is_none() {
            let sizes = (0..self.spec.def.operands.len()).map(|group| in_slot(operands, Slot::Operand(group)).count());
            self.spec.set_operand_segments(sizes);
        }
        Ok(())
    }
}

/// A function that derives one type from another may rely on the constraint of the other.
fn check_derivable(parser: &Parser, spec: &OpSpec, source: Slot, ty: Type) -> Parse<()> {
    let group = match source {
        Slot::Operand(index) => spec.def.operands.get(index),
        Slot::Result(index) => spec.def.results.get(index),
        _ => None,
    };
    let Some(group) = group.filter(|group| !(group.constraint.accepts)(ty)) else { return Ok(()) };
    let message =
        format!("custom op '{}' '{}' must be {}, but got '{ty}'", spec.def.name, group.name, group.constraint.summary);
    Err(Diagnostic::error(spec.location.unwrap_or_else(|| parser.location_at(parser.position())), message))
}

/// The case of an enum that is written as a bare keyword or as a string.
fn enum_keyword(parser: &mut Parser, name: &str, def: &'static EnumDef) -> Parse<Attr> {
    let (position, is_string) = (parser.position(), parser.kind() == TokenKind::String);
    let case = parser.optional_keyword_or_string();
    let message = match (case.and_then(|case| def.value_of(&case)), case) {
        (Some(value), _) => return Ok(def.attr(value)),
        (None, Some(case)) if is_string => format!("invalid {name} attribute specification: \"{case}\""),
        _ => format!(
            "expected string or keyword containing one of the following enum values for attribute '{name}' [{}]",
            comma_list(def.cases.iter().map(|(case, _)| case))
        ),
    };
    Err(parser.error_at(position, message))
}

fn spelled_attr(parser: &mut Parser, attr: &AttrDef) -> Parse<Attr> {
    match attr.constraint.spelling {
        Spelling::Enum(def) if matches!(def.storage, EnumStorage::Int(_)) && def.separator.is_none() => {
            enum_keyword(parser, attr.name, def)
        }
        Spelling::Untyped(ty) => parser.attr_of_type(ty()),
        Spelling::SymbolName => parser.symbol_name().map(Attr::string),
        Spelling::List(element) if parser.at("[") => parser.array_as_list(element()),
        Spelling::Enum(def) => parser.enum_attr(def),
        Spelling::Stripped(def) => parser.stripped_attr(def),
        Spelling::Full | Spelling::Unit | Spelling::List(_) => parser.attr(),
    }
}

impl Format {
    pub(crate) fn parse(&self, parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
        let (position, def) = (parser.position(), spec.def);
        let mut draft = Draft {
            spec,
            operands: SmallVec::new(),
            types: SmallVec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
        };
        draft.elements(parser, self.elements)?;

        for rule in self.rules {
            let count = match rule.target {
                // Operands that were written as one list all follow the rule of the first group.
                Slot::Operand(0) if draft.operands.first().is_some_and(|it| it.0 == Slot::OPERANDS) => {
                    draft.operands.len()
                }
                Slot::Operand(_) => draft.operand_count(rule.target),
                _ => 1,
            };
            let ty = match rule.source {
                _ if count == 0 => continue,
                TypeSource::Fixed(ty) => ty(),
                TypeSource::Same(source) => draft.source_type(parser, source, position)?,
                TypeSource::Derived(source, derive) => {
                    let ty = draft.source_type(parser, source, position)?;
                    check_derivable(parser, draft.spec, source, ty).map(|()| derive(ty))?
                }
            };
            draft.add_types(rule.target, std::iter::repeat_n(ty, count));
        }
        draft.resolve_operands(parser, position)?;

        let Draft { spec, types, regions, successors, .. } = draft;
        for slot in (0..def.results.len()).map(Slot::Result).chain([Slot::RESULTS]) {
            spec.results.extend(in_slot(&types, slot));
        }
        for (index, region) in def.regions.iter().enumerate() {
            spec.regions.extend(in_slot(&regions, Slot::Region(index)));
            if spec.regions.len() == index && region.arity == Arity::One {
                spec.regions.push(parser.ir.new_region());
            }
        }
        spec.successors
            .extend((0..def.successors.len()).flat_map(|index| in_slot(&successors, Slot::Successor(index))));
        Ok(())
    }
}
