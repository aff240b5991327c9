//! Numeric formats and expressions. Values have any width.

use std::fmt;

use num_bigint::{BigInt, Sign};

use crate::cursor::Span;
use crate::parse::Variable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Conversion {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

/// How a number is spelled: `%#.8x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Format {
    pub conversion: Conversion,
    /// The least number of digits.
    pub precision: u32,
    /// Whether `0x` comes first.
    pub alternate: bool,
}

impl Format {
    /// The regex for any number in this format.
    pub fn wildcard(self) -> String {
        let sign = if self.conversion == Conversion::Signed { "-?" } else { "" };
        let letters = match self.conversion {
            Conversion::LowerHex => "a-f",
            Conversion::UpperHex => "A-F",
            _ => "",
        };
        let prefix = self.prefix();
        match self.precision {
            0 => format!("{sign}{prefix}[0-9{letters}]+"),
            digits => format!("{sign}{prefix}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{digits}}}"),
        }
    }

    /// `None` for a negative value in a format without a sign.
    pub fn spell(self, value: &BigInt) -> Option<String> {
        let sign = match value.sign() {
            Sign::Minus if self.conversion != Conversion::Signed => return None,
            Sign::Minus => "-",
            _ => "",
        };
        let mut digits = value.magnitude().to_str_radix(self.radix());
        if self.conversion == Conversion::UpperHex {
            digits.make_ascii_uppercase();
        }
        let padding = "0".repeat((self.precision as usize).saturating_sub(digits.len()));
        Some([sign, self.prefix(), &padding, &digits].concat())
    }

    /// The value of `text`, which matched this format.
    pub fn read(self, text: &[u8]) -> Option<BigInt> {
        BigInt::parse_bytes(text.get(self.prefix().len()..)?, self.radix())
    }

    pub fn radix(self) -> u32 {
        if matches!(self.conversion, Conversion::LowerHex | Conversion::UpperHex) { 16 } else { 10 }
    }

    fn prefix(self) -> &'static str {
        if self.alternate { "0x" } else { "" }
    }
}

/// As in LLVM's messages, which leave out the precision.
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.alternate { "%#" } else { "%" })?;
        formatter.write_str(match self.conversion {
            Conversion::Unsigned => "u",
            Conversion::Signed => "d",
            Conversion::LowerHex => "x",
            Conversion::UpperHex => "X",
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Min,
    Max,
}

/// Values past this many bits count as an overflow, as repeated squaring would soon fill the memory.
const MAX_BITS: u64 = 1 << 20;

impl Operator {
    pub fn named(name: &[u8]) -> Option<Operator> {
        Some(match name {
            b"add" => Operator::Add,
            b"sub" => Operator::Sub,
            b"mul" => Operator::Mul,
            b"div" => Operator::Div,
            b"min" => Operator::Min,
            b"max" => Operator::Max,
            _ => return None,
        })
    }

    fn apply(self, left: BigInt, right: BigInt) -> Option<BigInt> {
        match self {
            Operator::Add => Some(left + right),
            Operator::Sub => Some(left - right),
            Operator::Mul => (left.bits() + right.bits() <= MAX_BITS).then(|| left * right),
            Operator::Div => left.checked_div(&right),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Number(BigInt),
    Variable(Variable, Span),
    Apply(Operator),
}

/// Why an expression has no value.
pub(crate) enum Unevaluable {
    /// The name at this span has none.
    Undefined(Span),
    /// LLVM's word also for a division by zero, and for a negative value in a format without a sign.
    Overflow,
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    /// In postfix order, so that a long chain needs no recursion.
    pub terms: Vec<Term>,
    pub format: Format,
}

impl Expression {
    pub fn evaluate<'a>(&self, value_of: impl Fn(Variable) -> Option<&'a BigInt>) -> Result<BigInt, Vec<Unevaluable>> {
        let mut problems = Vec::new();
        let mut stack: Vec<Option<BigInt>> = Vec::new();
        for term in &self.terms {
            let (value, problem) = match term {
                Term::Number(number) => (Some(number.clone()), None),
                Term::Variable(variable, name) => (value_of(*variable).cloned(), Some(Unevaluable::Undefined(*name))),
                Term::Apply(operator) => match (stack.pop().flatten(), stack.pop().flatten()) {
                    (Some(right), Some(left)) => (operator.apply(left, right), Some(Unevaluable::Overflow)),
                    _ => (None, None),
                },
            };
            problems.extend(problem.filter(|_| value.is_none()));
            stack.push(value);
        }
        stack.pop().flatten().ok_or(problems)
    }
}
