//! Prints floats digit for digit as MLIR does.
//!
//! LLVM's digits are not the correctly rounded ones. It writes the value as an integer times a power of ten, cuts
//! off as many digits as that integer's bit length suggests it can spare, and rounds half up on any still left over.

use crate::{Float, FloatFormat};
use num_bigint::BigUint;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use std::fmt;
use std::io::Write;

/// The significant digits of the short form.
const SHORT_DIGITS: u32 = 6;
/// The long form takes an exponent rather than more zeros of padding than this.
const MAX_PADDING: i32 = 3;

macro_rules! powers {
    ($base:literal, $one:literal, $count:literal) => {{
        let mut table = [$one; $count];
        let mut index = 1;
        while index < $count {
            table[index] = table[index - 1] * $base;
            index += 1;
        }
        table
    }};
}

static POWERS_OF_FIVE: [u128; 56] = powers!(5, 1, 56);
static ROUGH_POWERS_OF_FIVE: [f64; 256] = powers!(5.0, 1.0, 256);

/// `digits * 10^exponent`.
struct Decimal<T> {
    digits: T,
    exponent: i32,
}

/// How many digits LLVM cuts from an integer of `bits` bits when it wants `precision`. 196/59 is about log2(10).
fn spare_digits(bits: u32, precision: u32) -> u32 {
    bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196
}

/// Cuts `odd * 2^exponent` in machine integers. `None` if they are too narrow.
#[inline]
fn cut_narrow(odd: u128, exponent: i32, precision: u32) -> Option<Decimal<u64>> {
    let odd = u64::try_from(odd).ok()?;
    let odd_bits = odd.ilog2() + 1;
    if exponent >= 0 {
        let bits = Some(odd_bits + exponent as u32).filter(|&bits| bits <= 128)?;
        let cut = spare_digits(bits, precision);
        let digits = (u128::from(odd) << exponent >> cut) / POWERS_OF_FIVE[cut as usize];
        return Some(Decimal { digits: digits.try_into().ok()?, exponent: cut as i32 });
    }
    // The integer is `odd * 5^fives`. An estimate gives its bit length, unless it is very near a power of two.
    let fives = exponent.unsigned_abs();
    let estimate = (odd as f64 * ROUGH_POWERS_OF_FIVE.get(fives as usize)?).to_bits();
    if matches!(estimate << 12 >> 32, 0 | 0xFFFF_FFFF) {
        return None;
    }
    let cut = spare_digits((estimate >> 52) as u32 - 1022, precision);
    let digits = match fives.checked_sub(cut) {
        Some(left) => POWERS_OF_FIVE.get(left as usize)?.checked_mul(odd.into())?,
        None => u128::from(odd) / POWERS_OF_FIVE[(cut - fives) as usize],
    };
    Some(Decimal { digits: digits.checked_shr(cut)?.try_into().ok()?, exponent: exponent + cut as i32 })
}

/// Cuts `odd * 2^exponent`, whatever its size.
fn cut_wide(odd: u128, exponent: i32, precision: u32) -> Decimal<BigUint> {
    let integer = match exponent {
        0.. => BigUint::from(odd) << exponent,
        _ => BigUint::from(5u8).pow(exponent.unsigned_abs()) * odd,
    };
    let cut = spare_digits(integer.bits() as u32, precision);
    Decimal { digits: (integer >> cut) / BigUint::from(5u8).pow(cut), exponent: exponent.min(0) + cut as i32 }
}

/// Appends the magnitude's significant digits, at most `precision`, and returns the first one's power of ten.
fn write_digits(value: Float, precision: u32, out: &mut Vec<u8>) -> i32 {
    let (significand, exponent) = value.decompose();
    if significand == 0 {
        out.push(b'0');
        return 0;
    }
    let zeros = significand.trailing_zeros();
    let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
    let start = out.len();
    let last_power = if let Some(decimal) = cut_narrow(odd, exponent, precision) {
        out.extend_from_slice(itoa::Buffer::new().format(decimal.digits).as_bytes());
        decimal.exponent
    } else {
        let decimal = cut_wide(odd, exponent, precision);
        out.extend_from_slice(decimal.digits.to_string().as_bytes());
        decimal.exponent
    };
    let first_power = last_power + (out.len() - start) as i32 - 1;

    let end = out.len().min(start + precision as usize);
    let round_up = out.get(end).is_some_and(|&digit| digit >= b'5');
    let vanishing = if round_up { b'9' } else { b'0' };
    let Some(last) = out[start..end].iter().rposition(|&digit| digit != vanishing) else {
        out.truncate(start);
        out.push(b'1');
        return first_power + 1;
    };
    out.truncate(start + last + 1);
    out[start + last] += u8::from(round_up);
    first_power
}

fn write_exponent(letter: u8, power: i32, min_digits: usize, out: &mut Vec<u8>) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(power.unsigned_abs());
    out.extend_from_slice(&[letter, if power < 0 { b'-' } else { b'+' }]);
    out.resize(out.len() + min_digits.saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits.as_bytes());
}

/// Appends the magnitude as in `1.250000e+02`.
fn write_short(value: Float, out: &mut Vec<u8>) {
    let start = out.len();
    let power = write_digits(value, SHORT_DIGITS, out);
    out.insert(start + 1, b'.');
    out.resize(start + 2 + SHORT_DIGITS as usize, b'0');
    write_exponent(b'e', power, 2, out);
}

/// Appends the magnitude with all the digits that its format needs. False if that text would read as an integer.
fn write_long(value: Float, out: &mut Vec<u8>) -> bool {
    let precision = 2 + value.format().precision() * 59 / 196;
    let start = out.len();
    let power = write_digits(value, precision, out);
    let count = (out.len() - start) as i32;
    let trailing_zeros = power + 1 - count;
    if trailing_zeros > MAX_PADDING || power >= precision as i32 || power < -MAX_PADDING {
        out.insert(start + 1, b'.');
        if count == 1 {
            out.push(b'0');
        }
        write_exponent(b'E', power, 1, out);
    } else if trailing_zeros >= 0 {
        return false;
    } else if power >= 0 {
        out.insert(start + power as usize + 1, b'.');
    } else {
        let prefix = &b"0.00"[..(1 - power) as usize];
        out.extend_from_slice(prefix);
        out.copy_within(start..start + count as usize, start + prefix.len());
        out[start..start + prefix.len()].copy_from_slice(prefix);
    }
    true
}

/// Whether `text`, a short form, reads back as the magnitude of `value`.
fn reads_back(value: Float, text: &[u8]) -> bool {
    let bits = match value.format() {
        FloatFormat::F32 => parse::<f32>(text).map(|x| x.to_bits().into()),
        FloatFormat::F64 => parse::<f64>(text).map(|x| x.to_bits().into()),
        FloatFormat::F80 => parse::<X87DoubleExtended>(text).map(rustc_apfloat::Float::to_bits),
        FloatFormat::F128 => parse::<Quad>(text).map(rustc_apfloat::Float::to_bits),
        // Six digits tell all the values of a narrower format apart.
        _ => return true,
    };
    bits == Some(value.magnitude())
}

fn parse<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

impl Float {
    /// The value of a decimal literal. As in MLIR, it is rounded to `f64` first, unless `format` is wider.
    #[inline]
    pub fn from_decimal(format: FloatFormat, text: &[u8], is_negative: bool) -> Option<Float> {
        let bits = match format {
            FloatFormat::F80 => parse::<X87DoubleExtended>(text).map(rustc_apfloat::Float::to_bits),
            FloatFormat::F128 => parse::<Quad>(text).map(rustc_apfloat::Float::to_bits),
            _ => {
                return parse(text).map(|value: f64| Float::from_f64(format, if is_negative { -value } else { value }));
            }
        };
        Some(Float::from_bits(format, bits?).with_sign(is_negative))
    }

    /// Appends the value as MLIR prints it in a float attribute. Returns true if that is its bits in hex.
    pub fn write_mlir(&self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if self.is_finite() {
            if self.is_negative() {
                out.push(b'-');
            }
            let digits = out.len();
            write_short(*self, out);
            if reads_back(*self, &out[digits..]) {
                return false;
            }
            out.truncate(digits);
            if write_long(*self, out) {
                return false;
            }
            out.truncate(start);
        }
        write!(out, "{:#X}", self.bits()).expect("writing to memory cannot fail");
        true
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_mlir(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
