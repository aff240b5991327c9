//! Integer and float literals.

use relit_ir::{Float, FloatFormat, Int, Type};

use super::{Parse, Parser, ascii};
use crate::TokenKind;

/// A number as written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub position: usize,
    pub is_negative: bool,
    pub is_float: bool,
    pub digits: &'a [u8],
}

/// The value of a decimal or hex literal, if it fits.
#[inline]
pub(super) fn small_magnitude(digits: &[u8]) -> Option<u64> {
    match digits {
        [b'0', b'x', hex @ ..] => u64::from_str_radix(ascii(hex), 16).ok(),
        _ => digits.iter().try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into())),
    }
}

fn magnitude(digits: &[u8], width: u32) -> Option<Int> {
    let value = match (small_magnitude(digits), digits) {
        (Some(small), _) => Int::from_u64(64, small),
        // Refusing early keeps a literal of a million digits from being converted in vain.
        (None, _) if digits.iter().skip_while(|digit| matches!(digit, b'0' | b'x')).count() > width as usize => {
            return None;
        }
        (None, [b'0', b'x', hex @ ..]) => Int::parse_magnitude(hex, 16),
        (None, _) => Int::parse_magnitude(digits, 10),
    };
    (value.active_bits() <= width).then(|| value.resize(width, false))
}

impl Literal<'_> {
    /// The value as an integer of `ty`, if it is in range. A signless type takes both signed and unsigned values.
    pub(super) fn to_int(self, ty: Type) -> Option<Int> {
        let value = magnitude(self.digits, ty.bit_width()?)?;
        if self.is_negative {
            return Some(value.wrapping_neg()).filter(Int::is_negative);
        }
        (!(value.is_negative() && (ty.is_signed() || ty.is_index()))).then_some(value)
    }
}

impl<'a> Parser<'a> {
    pub fn at_number(&self) -> bool {
        matches!(self.kind(), TokenKind::Integer | TokenKind::Float) || self.at("-")
    }

    /// A number with an optional minus. If there is none, the minus has been consumed.
    #[inline]
    pub(super) fn optional_literal(&mut self) -> Option<Literal<'a>> {
        let is_negative = self.eat("-");
        let (position, is_float) = (self.position(), self.kind() == TokenKind::Float);
        (is_float || self.kind() == TokenKind::Integer).then(|| Literal {
            position,
            is_negative,
            is_float,
            digits: self.advance(),
        })
    }

    /// A decimal literal, or the bits of a float in hex.
    #[inline]
    pub(super) fn literal_to_float(&self, literal: Literal, format: FloatFormat) -> Parse<Float> {
        if literal.is_float {
            let value = Float::from_decimal(format, literal.digits, literal.is_negative);
            return value.ok_or_else(|| self.fail_at(literal.position, "invalid floating point literal"));
        }
        let fail = |message| self.fail_at(literal.position, message);
        if !literal.digits.starts_with(b"0x") {
            let error = fail("unexpected decimal integer literal for a floating point value");
            return Err(error.note("add a trailing dot to make the literal a float"));
        }
        if literal.is_negative {
            return Err(fail("hexadecimal float literal should not have a leading minus"));
        }
        let bits = magnitude(literal.digits, format.width());
        Ok(Float::from_bits(
            format,
            bits.ok_or_else(|| fail("hexadecimal float constant out of range for type"))?.to_u128(),
        ))
    }

    /// An integer that fits in 64 signed bits. `true` and `false` count as 1 and 0.
    pub fn integer(&mut self) -> Parse<i64> {
        let position = self.position();
        if let Some(truth) = self.optional_bool() {
            return Ok(truth.into());
        }
        let Some(literal) = self.optional_literal().filter(|literal| !literal.is_float) else {
            return Err(self.error_at(position, "expected integer value"));
        };
        let magnitude = small_magnitude(literal.digits).map(i128::from);
        let value = magnitude.and_then(|value| i64::try_from(if literal.is_negative { -value } else { value }).ok());
        value.ok_or_else(|| self.error_at(position, "integer value too large"))
    }

    /// An integer of `ty`, of any width.
    pub fn integer_of(&mut self, ty: Type) -> Parse<Int> {
        let position = self.position();
        match self.optional_literal().filter(|literal| !literal.is_float) {
            Some(literal) => literal.to_int(ty).ok_or_else(|| self.error_at(position, "integer value too large")),
            None => Err(self.error_at(position, "expected integer value")),
        }
    }

    pub fn float(&mut self) -> Parse<f64> {
        let literal = self.optional_literal().ok_or_else(|| self.error("expected floating point literal"))?;
        Ok(self.literal_to_float(literal, FloatFormat::F64)?.to_f64())
    }

    pub fn optional_bool(&mut self) -> Option<bool> {
        if self.eat("true") { Some(true) } else { self.eat("false").then_some(false) }
    }
}
