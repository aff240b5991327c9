//! One element: its kind, its value and its bytes.

use relit_number::{Float, FloatFormat, Int};

/// The kind of a tensor's elements. Treat MLIR's signless integers as signed, unless the op says otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Element {
    Bool,
    Int { width: u32, signed: bool },
    Float(FloatFormat),
    ComplexInt { width: u32, signed: bool },
    ComplexFloat(FloatFormat),
}

impl Element {
    pub const I32: Element = Element::Int { width: 32, signed: true };
    pub const I64: Element = Element::Int { width: 64, signed: true };
    pub const F32: Element = Element::Float(FloatFormat::F32);
    pub const F64: Element = Element::Float(FloatFormat::F64);

    /// The bytes of one element. It is little-endian, unused bits are zero, and a real part comes first.
    #[inline]
    pub fn size(self) -> usize {
        (self.part_width().div_ceil(8) as usize) << u8::from(self.is_complex())
    }

    /// The bits of one element, or of each part of a complex one.
    #[inline]
    pub fn part_width(self) -> u32 {
        match self {
            Element::Bool => 1,
            Element::Int { width, .. } | Element::ComplexInt { width, .. } => width,
            Element::Float(format) | Element::ComplexFloat(format) => format.width(),
        }
    }

    /// The kind of the parts of a complex element. Any other kind is its own part.
    pub fn part(self) -> Element {
        match self {
            Element::ComplexInt { width, signed } => Element::Int { width, signed },
            Element::ComplexFloat(format) => Element::Float(format),
            _ => self,
        }
    }

    #[inline]
    pub fn is_complex(self) -> bool {
        matches!(self, Element::ComplexInt { .. } | Element::ComplexFloat(_))
    }

    /// Converts `value` as [`Scalar::cast`] does.
    pub fn of_i64(self, value: i64) -> Scalar {
        Scalar::Int { value: Int::new(64, value), signed: true }.cast(self)
    }

    /// Converts `value` as [`Scalar::cast`] does.
    pub fn of_f64(self, value: f64) -> Scalar {
        Scalar::Float(Float::from_f64(FloatFormat::F64, value)).cast(self)
    }

    #[inline]
    pub(crate) fn read(self, bytes: &[u8]) -> Scalar {
        match self {
            Element::Bool => Scalar::Bool(bytes[0] & 1 == 1),
            Element::Int { width, signed } => Scalar::Int { value: Int::from_le_bytes(width, bytes), signed },
            Element::Float(format) => Scalar::Float(Float::from_bits(
                format,
                bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
            )),
            Element::ComplexInt { .. } | Element::ComplexFloat(_) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                Scalar::complex(self.part().read(real), self.part().read(imaginary))
            }
        }
    }
}

/// The value of one element. `==` compares bits.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    Bool(bool),
    Int {
        value: Int,
        signed: bool,
    },
    Float(Float),
    /// The real and the imaginary part: two integers or two floats of one kind.
    Complex(Box<[Scalar; 2]>),
}

impl Scalar {
    pub fn complex(real: Scalar, imaginary: Scalar) -> Scalar {
        Scalar::Complex(Box::new([real, imaginary]))
    }

    /// `None` for a complex value whose parts do not make one.
    #[inline]
    pub fn element(&self) -> Option<Element> {
        match self {
            Scalar::Bool(_) => Some(Element::Bool),
            Scalar::Int { value, signed } => Some(Element::Int { width: value.width(), signed: *signed }),
            Scalar::Float(value) => Some(Element::Float(value.format())),
            Scalar::Complex(parts) => match parts[0].element().filter(|&part| Some(part) == parts[1].element())? {
                Element::Int { width, signed } => Some(Element::ComplexInt { width, signed }),
                Element::Float(format) => Some(Element::ComplexFloat(format)),
                _ => None,
            },
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Scalar::Bool(value) = self { Some(*value) } else { None }
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Scalar::Int { value, .. } = self { Some(value) } else { None }
    }

    pub fn as_float(&self) -> Option<Float> {
        if let Scalar::Float(value) = self { Some(*value) } else { None }
    }

    /// The value of a bool, or of an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Scalar::Int { value, signed: true } => value.checked_i64(),
            Scalar::Int { value, signed: false } => value.checked_u64()?.try_into().ok(),
            _ => self.as_bool().map(i64::from),
        }
    }

    /// The nearest `f64` to the value, or to its real part.
    pub fn to_f64(&self) -> f64 {
        self.as_float().map_or_else(|| self.cast(Element::F64).to_f64(), Float::to_f64)
    }

    /// A float's zero of either sign counts.
    pub fn is_zero(&self) -> bool {
        match self {
            Scalar::Bool(value) => !value,
            Scalar::Int { value, .. } => value.is_zero(),
            Scalar::Float(value) => value.is_zero(),
            Scalar::Complex(parts) => parts.iter().all(Scalar::is_zero),
        }
    }

    /// Converts as C does: integers wrap, floats round to nearest, and a complex value loses its imaginary part.
    /// A float becomes an integer by rounding toward zero; out of range it saturates, and NaN gives zero.
    pub fn cast(&self, to: Element) -> Scalar {
        match (self, to) {
            (_, Element::Bool) => Scalar::Bool(!self.is_zero()),
            (Scalar::Complex(parts), _) if to.is_complex() => {
                Scalar::complex(parts[0].cast(to.part()), parts[1].cast(to.part()))
            }
            (Scalar::Complex(parts), _) => parts[0].cast(to),
            (_, Element::ComplexInt { .. } | Element::ComplexFloat(_)) => {
                Scalar::complex(self.cast(to.part()), to.part().of_i64(0))
            }
            (Scalar::Bool(value), _) => to.of_i64((*value).into()),
            (Scalar::Int { value, signed: from }, Element::Int { width, signed }) => {
                Scalar::Int { value: value.resize(width, *from), signed }
            }
            (Scalar::Int { value, signed }, Element::Float(format)) => {
                Scalar::Float(Float::from_int(format, value, *signed).0)
            }
            (Scalar::Float(value), Element::Int { width, signed }) => {
                Scalar::Int { value: value.to_int(width, signed).0, signed }
            }
            (Scalar::Float(value), Element::Float(format)) => Scalar::Float(value.convert(format).0),
        }
    }

    /// Fills `out`, which has the size of this value's element.
    #[inline]
    pub(crate) fn write(&self, out: &mut [u8]) {
        match self {
            Scalar::Bool(value) => out[0] = (*value).into(),
            Scalar::Int { value, .. } => value.write_le_bytes(out),
            Scalar::Float(value) => out.copy_from_slice(&value.bits().to_le_bytes()[..out.len()]),
            Scalar::Complex(parts) => {
                let (real, imaginary) = out.split_at_mut(out.len() / 2);
                parts[0].write(real);
                parts[1].write(imaginary);
            }
        }
    }
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Scalar {
        Scalar::Bool(value)
    }
}

impl From<Float> for Scalar {
    fn from(value: Float) -> Scalar {
        Scalar::Float(value)
    }
}
