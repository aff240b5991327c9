//! Lists of indices, such as `[0, %i, 4]`, in which each one is either a number or an operand.
//!
//! An op stores such a list as an `array<i64>` that has [`DYNAMIC`] in the place of each operand, and an operand group.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, OperandRef, Parse, Parser, Printer};

use crate::arith;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed {
    Static(i64),
    Dynamic(Value),
}

impl Mixed {
    /// The number, whether it is static or comes from a constant op.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => value.constant(ir)?.as_i64(),
        }
    }

    /// The number, or [`DYNAMIC`] for an operand.
    pub fn stored(self) -> i64 {
        if let Mixed::Static(number) = self { number } else { DYNAMIC }
    }

    /// The static form of a constant operand that is `allowed`. Anything else is returned as it is.
    pub fn folded(self, ir: &Ir, allowed: impl Fn(i64) -> bool) -> Mixed {
        self.constant(ir).filter(|&number| number != DYNAMIC && allowed(number)).map_or(self, Mixed::Static)
    }

    /// Whether both are known to be the same index.
    pub fn equals(self, other: Mixed, ir: &Ir) -> bool {
        self == other || self.constant(ir).is_some_and(|number| other.constant(ir) == Some(number))
    }

    /// The operand, or a new constant at the cursor.
    pub fn value(self, ir: &mut Ir) -> Value {
        match self {
            Mixed::Static(number) => arith::Constant::of(Attr::index(number)).value(ir),
            Mixed::Dynamic(value) => value,
        }
    }
}

impl From<Mixed> for Folded {
    fn from(index: Mixed) -> Folded {
        match index {
            Mixed::Static(number) => Attr::index(number).into(),
            Mixed::Dynamic(value) => value.into(),
        }
    }
}

/// The list that these stored numbers and operands stand for.
pub fn join(stored: &[i64], operands: &[Value]) -> Vec<Mixed> {
    let mut operands = operands.iter();
    let mut index = |number| if number == DYNAMIC { operands.next() } else { None };
    stored.iter().map(|&number| index(number).map_or(Mixed::Static(number), |&value| Mixed::Dynamic(value))).collect()
}

/// The numbers to store, and the operands.
pub fn split(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
    let operand = |index: &Mixed| if let Mixed::Dynamic(value) = *index { Some(value) } else { None };
    (list.iter().map(|index| index.stored()).collect(), list.iter().filter_map(operand).collect())
}

/// How many operands these stored numbers, or the sizes of this shape, call for.
pub fn dynamic_count(stored: &[i64]) -> usize {
    stored.iter().filter(|&&number| number == DYNAMIC).count()
}

/// Checks that a list of `what` has `expected` members, and an operand for each that is dynamic.
pub fn verify(op: impl View, ir: &Ir, what: &str, expected: usize, stored: &[i64], operands: &[Value]) -> Verdict {
    let op = op.op();
    if stored.len() != expected {
        return Err(op.plain_error(ir, format_args!("expected {expected} {what} values, got {}", stored.len())));
    }
    match dynamic_count(stored) {
        dynamic if dynamic == operands.len() => Ok(()),
        dynamic => Err(op.plain_error(ir, format_args!("expected {dynamic} dynamic {what} values"))),
    }
}

/// Parses a list between a pair of brackets, such as `"[]"`, to its stored numbers and its operands.
pub fn parse<'a>(parser: &mut Parser<'a>, brackets: &str) -> Parse<(Vec<i64>, Vec<OperandRef<'a>>)> {
    let (position, mut operands) = (parser.position(), Vec::new());
    let stored = parser.list(brackets, |parser| {
        if !parser.at_operand() {
            return parser.integer();
        }
        operands.push(parser.operand()?);
        Ok(DYNAMIC)
    });
    Ok((stored.map_err(|error| error.then(parser.error_at(position, "expected SSA value or integer")))?, operands))
}

pub fn print(printer: &mut Printer, brackets: &str, list: &[Mixed]) {
    let (open, close) = brackets.split_at(1);
    printer.text(open);
    printer.commas(list, |printer, &index| match index {
        Mixed::Static(number) => printer.number(number),
        Mixed::Dynamic(value) => printer.value(value),
    });
    printer.text(close);
}

/// Parses `custom<Mixed>($operands, $stored)`, which is in square brackets.
pub fn parse_directive<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    let (stored, operands) = parse(parser, "[]")?;
    draft.add_operands(slots[0], operands);
    draft.set_attr(slots[1], Attr::i64_array(&stored));
    Ok(())
}

pub fn print_directive(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let (ir, Slot::Attr(attr)) = (printer.ir, slots[1]) else { return };
    let stored: Vec<i64> = op.read(ir, op.def(ir).attrs[attr].name).unwrap_or_default();
    print(printer, "[]", &join(&stored, op.values(ir, slots[0])));
}
