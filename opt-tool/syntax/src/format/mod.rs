//! The one interpreter of declarative op syntax. The build compiles each `syntax` line to a [`Format`].

mod parse;
mod print;

pub use parse::Draft;
use relit_ir::def::Slot;
use relit_ir::{Op, OpDef, Type};

use crate::{Parse, Parser, Printer, Syntax};

pub struct Format {
    pub elements: &'static [Element],
    /// The attributes that have a place of their own, and so stay out of the dictionary.
    pub placed: &'static [&'static str],
    /// The types that are not written, in an order in which each one's source is known.
    pub rules: &'static [TypeRule],
}

pub enum Element {
    /// A keyword or punctuation, printed after a space or not.
    Literal {
        token: &'static str,
        spaced: bool,
    },
    Space,
    Newline,
    /// Operands, an attribute, regions or successors.
    Part(Slot),
    /// An attribute in full, whatever its spelling.
    Qualified(Slot),
    /// A unit attribute, which the optional group around it stands for.
    Present(Slot),
    Types(Slot),
    FunctionalType(Slot, Slot),
    AttrDict {
        with_keyword: bool,
    },
    /// `present` if the anchor is, else `absent`. The first element of `present` tells the parser which.
    Optional {
        anchor: Slot,
        present: &'static [Element],
        absent: &'static [Element],
    },
    Custom(&'static Directive, &'static [Slot]),
}

/// A piece of syntax that many formats can use as `custom<Name>(...)`. Both functions get the slots of its arguments.
pub struct Directive {
    pub parse: for<'a> fn(&mut Parser<'a>, &mut Draft<'a, '_>, &[Slot]) -> Parse<()>,
    pub print: fn(&mut Printer, Op, &[Slot]),
}

pub struct TypeRule {
    pub target: Slot,
    pub source: TypeSource,
}

pub enum TypeSource {
    Fixed(fn() -> Type),
    Same(Slot),
    Derived(Slot, fn(Type) -> Type),
}

/// An op's own syntax, or else one that its dialect has for all its ops.
#[inline]
pub(crate) fn syntax_of(def: &OpDef) -> Option<&'static Syntax> {
    def.interfaces.get().or_else(|| def.dialect_interface())
}
