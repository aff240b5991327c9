//! Parses and prints MLIR's textual form.
//!
//! An op's custom syntax is a [`Syntax`] in its definition: either a [`Format`], which one interpreter both parses
//! and prints, or a pair of functions on [`Parser`] and [`Printer`].
//!
//! This crate knows no dialect. It may depend on `ir` and what that depends on.

mod format;
pub mod function;
mod lexer;
mod parser;
mod printer;

pub use format::{Directive, Draft, Element, Format, TypeRule, TypeSource};
pub use lexer::{TokenKind, decode_hex};
pub use parser::{
    Argument, ExternalResources, OperandRef, Parse, ParseOptions, ParsedFile, Parser, Source, parse_file, root_of,
};
pub use printer::{PrintOptions, Printer, RegionStyle, op_to_string, print_file, print_op};
use relit_ir::{Attr, Ir, Op, OpSpec, Value};

/// An op's custom syntax: all that follows its name.
pub enum Syntax {
    Format(Format),
    Custom { parse: fn(&mut Parser, &mut OpSpec) -> Parse<()>, print: fn(&mut Printer, Op) },
}

/// On an op or dialect: whether an op's [`Syntax::Custom`] can say all of it. If not, it is printed in the generic form.
pub struct FitsSyntax(pub fn(Op, &Ir) -> bool);

/// On a dialect's type or attribute: parses what follows the mnemonic.
pub struct ParseParams(pub fn(&mut Parser) -> Parse<Vec<Attr>>);

/// On a dialect's attribute: it keeps the `: type` that follows it.
pub struct HasType;

/// On a dialect's type: it is only another spelling of this one.
pub struct Synonym(pub &'static relit_ir::def::ParamDef);

/// On a dialect's attribute: it is only another way to write this one.
pub struct StandsFor(pub &'static relit_ir::def::ParamDef);

/// On a dialect: the error for a type (`true`) or attribute that it does not have, if not the usual one.
pub struct UnknownMnemonic(pub fn(is_type: bool, mnemonic: &str) -> String);

/// On an op: inside its regions, ops of this dialect go without their prefix.
pub struct DefaultDialect(pub &'static str);

/// On an op: suggests names for its results, and for the block arguments of its regions.
/// A named result starts a group that runs to the next named one; an empty name starts a numbered group.
/// On a dialect, it serves the ops that have no definition. An op with several result groups needs none.
pub struct NameValues(pub fn(Op, &Ir, SuggestName));

impl NameValues {
    /// Names each group of results as its definition does.
    const AFTER_GROUPS: NameValues = NameValues(|op, ir, name| {
        for (group, def) in op.def(ir).results.iter().enumerate() {
            op.result_group(ir, group).iter().take(1).for_each(|&first| name(first, def.name));
        }
    });
}

pub type SuggestName<'a> = &'a mut dyn FnMut(Value, &str);
