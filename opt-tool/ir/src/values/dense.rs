//! Dense numeric constants: `dense<...>` and `array<...>`.

use std::borrow::Cow;

use relit_number::{Float, Int};

use super::{huge_pages, large, lent};
use crate::{Attr, AttrKind, Type};

/// The numbers of a `dense<...>` or `array<...>` attribute.
///
/// Each element takes whole little-endian bytes (a bool takes one), and a complex one is its two parts.
/// A `dense<...>` whose elements are all the same stores only one, however large its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dense(Attr);

/// An integer as `i64`, by the signedness of its type.
pub(super) fn extend(value: &Int, ty: Type) -> i64 {
    if ty.is_unsigned() || ty.is_int(1) { value.to_u64() as i64 } else { value.to_i64() }
}

/// Data equals itself shifted by one element just if all elements are the same.
fn repeats(bytes: &[u8], size: usize) -> bool {
    bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size]
}

impl Attr {
    pub fn as_dense(self) -> Option<Dense> {
        matches!(self.kind(), AttrKind::Dense { .. }).then_some(Dense(self))
    }

    pub fn as_dense_array(self) -> Option<Dense> {
        matches!(self.kind(), AttrKind::DenseArray { .. }).then_some(Dense(self))
    }

    /// Whether this is an `array<...>` of `wanted`.
    pub fn is_dense_array_of(self, wanted: Type) -> bool {
        matches!(self.kind(), AttrKind::DenseArray { element, .. } if *element == wanted)
    }

    /// `array<element: ...>`, for an integer type.
    pub fn int_array(element: Type, values: impl IntoIterator<Item = i64>) -> Attr {
        Attr::new(AttrKind::DenseArray { element, bytes: encode_i64s(element, values) })
    }

    /// `array<i32: ...>`.
    pub fn i32_array(values: &[i64]) -> Attr {
        Attr::int_array(Type::i32(), values.iter().copied())
    }

    /// `array<i64: ...>`.
    pub fn i64_array(values: &[i64]) -> Attr {
        Attr::int_array(Type::i64(), values.iter().copied())
    }

    /// `array<f64: ...>`.
    pub fn f64_array(values: &[f64]) -> Attr {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Attr::new(AttrKind::DenseArray { element: Type::f64(), bytes })
    }

    /// `dense<...>` of strings: one for each element of `ty`, or one for all.
    pub fn dense_strings(ty: Type, mut strings: Vec<crate::Name>) -> Attr {
        if strings.windows(2).all(|pair| pair[0] == pair[1]) {
            strings.truncate(1);
        }
        Attr::new(AttrKind::DenseStrings { ty, strings })
    }

    /// A scalar itself, or the one value of a splat.
    pub fn splat_or_scalar(self) -> Option<Attr> {
        match self.kind() {
            AttrKind::Int(..) | AttrKind::Float(_) => Some(self),
            _ => self.as_dense()?.splat_value(),
        }
    }
}

/// The type of each number in an element: the element type, or that of a complex number's parts.
fn part_type(element: Type) -> Type {
    element.as_complex().unwrap_or(element)
}

fn part_size(element: Type) -> usize {
    Dense::element_size(part_type(element)).expect("dense elements are numbers")
}

fn encode_i64s(element: Type, values: impl IntoIterator<Item = i64>) -> Vec<u8> {
    let width = part_type(element).bit_width().expect("dense elements are numbers");
    let mut bytes = Vec::new();
    values.into_iter().for_each(|value| Dense::push_int(&mut bytes, &Int::new(width, value)));
    bytes
}

/// Making constants. Each takes a statically shaped type, and all its elements or one for all.
impl Dense {
    /// The bytes that one element takes, or `None` if `element` is no number.
    pub fn element_size(element: Type) -> Option<usize> {
        let part = part_type(element).bit_width()?.div_ceil(8).max(1) as usize;
        Some(if element.as_complex().is_some() { 2 * part } else { part })
    }

    /// Appends the stored form of an integer.
    pub fn push_int(bytes: &mut Vec<u8>, value: &Int) {
        let start = bytes.len();
        bytes.resize(start + value.width().div_ceil(8).max(1) as usize, 0);
        value.write_le_bytes(&mut bytes[start..]);
    }

    /// Appends the stored form of a float.
    #[inline]
    pub fn push_float(bytes: &mut Vec<u8>, value: Float) {
        bytes.extend_from_slice(&value.bits().to_le_bytes()[..value.format().width().div_ceil(8) as usize]);
    }

    pub fn from_bytes(ty: Type, mut bytes: Vec<u8>) -> Dense {
        let size = Dense::element_size(ty.element()).expect("dense elements are numbers");
        debug_assert!(bytes.len() == size || ty.element_count() == Some((bytes.len() / size) as i64));
        if repeats(&bytes, size) {
            bytes.truncate(size);
        }
        bytes.shrink_to_fit();
        Dense(large::intern(ty, bytes.into()))
    }

    /// Like [`Dense::from_bytes`], and faster for large data that must be copied, as from a file.
    pub fn from_slice(ty: Type, bytes: &[u8]) -> Dense {
        let size = Dense::element_size(ty.element()).expect("dense elements are numbers");
        if bytes.len() < huge_pages::SMALLEST || repeats(bytes, size) {
            return Dense::from_bytes(ty, bytes.to_vec());
        }
        Dense(large::intern(ty, lent::borrow(bytes).unwrap_or_else(|| huge_pages::keep(bytes).into())))
    }

    /// From the bytes of hex text and of bytecode, if there are as many as `ty` needs. There bools are packed eight to
    /// a byte, and one byte of all zeros or all ones is a splat of them. MLIR after 22 gives each bool a byte.
    pub fn from_raw(ty: Type, raw: Cow<[u8]>) -> Option<Dense> {
        let (size, count) = (Dense::element_size(ty.element())?, ty.static_shape().map(|_| ty.element_count())?);
        let count = count.map_or(usize::MAX, |count| count as usize);
        let bytes = match (ty.element().bit_width(), &*raw) {
            (Some(1), [all @ (0 | 0xff)]) => vec![all & 1].into(),
            (Some(1), _) if raw.len() == count.div_ceil(8) => {
                (0..count).map(|at| raw[at / 8] >> (at % 8) & 1).collect()
            }
            (Some(1), _) if raw.len() == count && raw.iter().all(|&byte| byte <= 1) => raw,
            (Some(1), _) => return None,
            (Some(0), _) => vec![0; count.min(1)].into(),
            _ if raw.len() == size || Some(raw.len()) == size.checked_mul(count) => raw,
            _ => return None,
        };
        Some(match bytes {
            Cow::Borrowed(bytes) => Dense::from_slice(ty, bytes),
            Cow::Owned(bytes) => Dense::from_bytes(ty, bytes),
        })
    }

    pub fn from_i64s(ty: Type, values: impl IntoIterator<Item = i64>) -> Dense {
        Dense::from_bytes(ty, encode_i64s(ty.element(), values))
    }

    pub fn from_ints(ty: Type, values: impl IntoIterator<Item = Int>) -> Dense {
        let mut bytes = Vec::new();
        values.into_iter().for_each(|value| Dense::push_int(&mut bytes, &value));
        Dense::from_bytes(ty, bytes)
    }

    pub fn from_floats(ty: Type, values: impl IntoIterator<Item = Float>) -> Dense {
        let mut bytes = Vec::new();
        values.into_iter().for_each(|value| Dense::push_float(&mut bytes, value));
        Dense::from_bytes(ty, bytes)
    }

    /// Rounds each value to the float type of `ty`'s elements.
    pub fn from_f64s(ty: Type, values: impl IntoIterator<Item = f64>) -> Dense {
        let format = part_type(ty.element()).as_float().expect("the elements are floats");
        Dense::from_floats(ty, values.into_iter().map(|value| Float::from_f64(format, value)))
    }

    /// From what [`Dense::element`] returns. `None` if a value is not of `ty`'s element type.
    pub fn from_elements(ty: Type, values: impl IntoIterator<Item = Attr>) -> Option<Dense> {
        let (part, size) = (part_type(ty.element()), Dense::element_size(ty.element())?);
        let mut bytes = Vec::new();
        for value in values {
            let start = bytes.len();
            for number in value.as_array().unwrap_or(&[value]) {
                match number.kind() {
                    AttrKind::Int(int, ty) if *ty == part => Dense::push_int(&mut bytes, int),
                    AttrKind::Float(float) if part.as_float() == Some(float.format()) => {
                        Dense::push_float(&mut bytes, *float);
                    }
                    _ => return None,
                }
            }
            if bytes.len() != start + size {
                return None;
            }
        }
        Some(Dense::from_bytes(ty, bytes))
    }

    /// A 1-D tensor of integers.
    pub fn int_vector(element: Type, values: &[i64]) -> Dense {
        Dense::from_i64s(Type::tensor(&[values.len() as i64], element), values.iter().copied())
    }

    /// A 1-D tensor of `i32`, if all of `values` fit.
    pub fn i32_vector(values: &[i64]) -> Option<Dense> {
        values.iter().all(|&value| i32::try_from(value).is_ok()).then(|| Dense::int_vector(Type::i32(), values))
    }

    /// The same bytes under a type with as many elements of the same size. A splat takes any shape.
    pub fn with_type(self, ty: Type) -> Dense {
        Dense::from_bytes(ty, self.bytes().to_vec())
    }
}

/// Reading constants. Positions count numbers, so a complex element has two, except in [`Dense::element`].
impl Dense {
    pub fn attr(self) -> Attr {
        self.0
    }

    /// The shaped type. An `array<...>` counts as a 1-D tensor.
    pub fn ty(self) -> Type {
        self.0.ty().unwrap_or_else(|| Type::tensor(&[self.len() as i64], self.element_type()))
    }

    #[inline]
    fn stored(self) -> (Type, &'static [u8]) {
        match self.0.kind() {
            AttrKind::Dense { ty, bytes } => (ty.element(), &**bytes),
            AttrKind::DenseArray { element, bytes } => (*element, bytes),
            _ => unreachable!("a Dense wraps only dense attributes"),
        }
    }

    pub fn element_type(self) -> Type {
        self.stored().0
    }

    /// The stored bytes: just one element's for a splat.
    pub fn bytes(self) -> &'static [u8] {
        self.stored().1
    }

    /// The inverse of [`Dense::from_raw`].
    pub fn raw(self) -> Cow<'static, [u8]> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        match (self.element_type().bit_width(), self.bytes()) {
            (Some(1), [all]) => vec![all.wrapping_neg()].into(),
            (Some(1), bits) => bits.chunks(8).map(pack).collect(),
            (_, bytes) => bytes.into(),
        }
    }

    /// The number of elements, saturating.
    pub fn len(self) -> usize {
        match self.0.kind() {
            AttrKind::Dense { ty, .. } => ty.element_count().map_or(usize::MAX, |count| count as usize),
            _ => self.bytes().len() / part_size(self.element_type()),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(self) -> bool {
        Dense::element_size(self.element_type()) == Some(self.bytes().len())
    }

    pub fn splat_value(self) -> Option<Attr> {
        self.is_splat().then(|| self.element(0))
    }

    #[inline]
    fn number_bytes(self, at: usize) -> (Type, &'static [u8]) {
        let (element, bytes) = self.stored();
        let size = part_size(element);
        (part_type(element), &bytes[at % (bytes.len() / size) * size..][..size])
    }

    /// The bits of number `at`, whatever its type.
    pub fn int(self, at: usize) -> Int {
        let (ty, bytes) = self.number_bytes(at);
        Int::from_le_bytes(ty.bit_width().expect("dense elements are numbers"), bytes)
    }

    /// Number `at` of a constant of floats.
    pub fn float(self, at: usize) -> Float {
        let (ty, bytes) = self.number_bytes(at);
        let mut bits = [0; 16];
        bits[..bytes.len()].copy_from_slice(bytes);
        Float::from_bits(ty.as_float().expect("the elements are floats"), u128::from_le_bytes(bits))
    }

    /// Number `at` of a constant of integers, extended by the signedness of its type.
    pub fn i64(self, at: usize) -> i64 {
        extend(&self.int(at), part_type(self.element_type()))
    }

    /// Element `at` as an integer or float attribute, or an array of two for a complex number.
    pub fn element(self, at: usize) -> Attr {
        let part = part_type(self.element_type());
        let number =
            |at| if part.is_float() { Attr::float(self.float(at)) } else { Attr::wide_int(part, self.int(at)) };
        if part == self.element_type() { number(at) } else { Attr::array([number(2 * at), number(2 * at + 1)]) }
    }

    /// Whether the elements are integers or indices.
    pub fn has_ints(self) -> bool {
        self.element_type().is_integer() || self.element_type().is_index()
    }

    pub fn has_floats(self) -> bool {
        self.element_type().is_float()
    }

    /// All elements of a constant of integers. A splat repeats, so check [`Dense::len`] before collecting.
    pub fn i64s(self) -> impl ExactSizeIterator<Item = i64> + DoubleEndedIterator + Clone {
        (0..self.len()).map(move |at| self.i64(at))
    }

    /// All elements of a constant of floats, with the caveat of [`Dense::i64s`].
    pub fn f64s(self) -> impl ExactSizeIterator<Item = f64> + DoubleEndedIterator + Clone {
        (0..self.len()).map(move |at| self.float(at).to_f64())
    }
}
