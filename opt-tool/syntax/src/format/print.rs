//! Printing by a format.

use relit_ir::def::{Arity, AttrDef, EnumStorage, OPERAND_SEGMENTS, RESULT_SEGMENTS, Slot, Spelling};
use relit_ir::interfaces::ImplicitTerminator;
use relit_ir::{Attr, Ir, NamedAttr, Op};

use super::{Element, Format, TypeSource};
use crate::{Printer, RegionStyle};

fn has_default_value(def: &AttrDef, value: Attr) -> bool {
    def.default.is_some_and(|default| default() == value)
}

fn is_present(op: Op, ir: &Ir, slot: Slot) -> bool {
    match slot {
        Slot::Attr(index) => {
            let def = &op.def(ir).attrs[index];
            op.attr(ir, def.name).is_some_and(|value| !has_default_value(def, value))
        }
        Slot::Region(index) => op.regions(ir).get(index).is_some_and(|region| !region.is_empty(ir)),
        Slot::Successor(index) => op.successors(ir).len() > index,
        _ => !op.values(ir, slot).is_empty(),
    }
}

/// The part at `index` of a list, and all after it if that part is variadic.
fn listed<T>(all: &[T], index: usize, arity: Arity) -> &[T] {
    if arity == Arity::One { &all[index..=index] } else { &all[index..] }
}

impl Format {
    /// Whether the types that are not written are the ones that the parser would work out.
    pub(crate) fn implies_types_of(&self, op: Op, ir: &Ir) -> bool {
        self.rules.iter().all(|rule| {
            let first = |slot| op.slot_types(ir, slot).next();
            op.slot_types(ir, rule.target).all(|ty| match rule.source {
                TypeSource::Fixed(fixed) => ty == fixed(),
                TypeSource::Same(source) => first(source).is_none_or(|same| ty == same),
                // A derived type is one that the verifier checks.
                TypeSource::Derived(..) => true,
            })
        })
    }
    pub(crate) fn print(&self, printer: &mut Printer, op: Op) {
        self.print_elements(printer, op, self.elements);
    }

    fn print_elements(&self, printer: &mut Printer, op: Op, elements: &[Element]) {
        let (ir, def) = (printer.ir, op.def(printer.ir));
        for element in elements {
            match *element {
                Element::Literal { token, spaced } => {
                    if spaced {
                        printer.text(" ");
                    }
                    printer.text(token);
                }
                Element::Space => printer.text(" "),
                Element::Newline => printer.newline(),
                Element::Part(Slot::Attr(index)) | Element::Qualified(Slot::Attr(index)) => {
                    let attr = &def.attrs[index];
                    let spelling =
                        if let Element::Part(_) = element { attr.constraint.spelling } else { Spelling::Full };
                    op.attr_or_default(ir, attr.name)
                        .into_iter()
                        .for_each(|value| spelled_attr(printer, value, spelling));
                }
                Element::Part(Slot::Region(index)) => {
                    printer.commas(listed(op.regions(ir), index, def.regions[index].arity), |printer, &region| {
                        let implied = op.interface::<ImplicitTerminator>(ir).and(region.terminator(ir));
                        let terminators =
                            !implied.is_some_and(|last| last.operands(ir).is_empty() && last.attrs(ir).is_empty());
                        printer.region(region, RegionStyle { terminators, ..RegionStyle::FULL });
                    });
                }
                Element::Part(Slot::Successor(index)) => {
                    printer.commas(listed(op.successors(ir), index, def.successors[index]), |printer, &block| {
                        printer.successor(block)
                    });
                }
                Element::Part(slot) | Element::Qualified(slot) => printer.values(op.values(ir, slot)),
                Element::Present(_) => {}
                Element::Types(slot) => printer.value_types(op.values(ir, slot)),
                Element::FunctionalType(inputs, results) => {
                    printer.functional_type(op.values(ir, inputs), op.values(ir, results))
                }
                Element::AttrDict { with_keyword } => {
                    let is_shown = |attr: &NamedAttr| {
                        !self.placed.iter().any(|placed| attr.name == *placed)
                            && !matches!(attr.name.as_str(), OPERAND_SEGMENTS | RESULT_SEGMENTS)
                            && !def.attr(&attr.name).is_some_and(|def| has_default_value(def, attr.value))
                    };
                    printer.optional_dictionary(
                        if with_keyword { " attributes " } else { " " },
                        op.attrs(ir).iter().copied().filter(is_shown),
                    );
                }
                Element::Optional { anchor, present, absent } => {
                    self.print_elements(printer, op, if is_present(op, ir, anchor) { present } else { absent });
                }
                Element::Custom(directive, slots) => (directive.print)(printer, op, slots),
            }
        }
    }
}

fn spelled_attr(printer: &mut Printer, value: Attr, spelling: Spelling) {
    match (spelling, value.as_name()) {
        (Spelling::Untyped(_), _) => printer.attr_without_type(value),
        (Spelling::SymbolName, Some(name)) => printer.symbol(name),
        (Spelling::List(_), _) => {
            printer.text("[");
            printer.array_elements(value);
            printer.text("]");
        }
        (Spelling::Enum(def), _) if matches!(def.storage, EnumStorage::Int(_) | EnumStorage::String) => {
            printer.text(&def.spell(def.read(value).unwrap_or(0)));
        }
        (Spelling::Enum(_) | Spelling::Stripped(_), _) => printer.attr_stripped(value),
        _ => printer.attr(value),
    }
}
