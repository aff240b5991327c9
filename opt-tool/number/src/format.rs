//! The float types of MLIR and their bit layouts.

/// Which bit patterns of a format are not ordinary numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Specials {
    /// The top exponent holds infinities and NaNs with payloads.
    Ieee,
    /// No infinities. All ones, with either sign, is NaN.
    NanIsAllOnes,
    /// No infinities. What would be negative zero is NaN.
    NanIsNegativeZero,
    /// Every pattern is a number.
    None,
}

pub(crate) struct Layout {
    name: &'static str,
    width: u32,
    precision: u32,
    /// The stored bits of the significand.
    pub fraction_bits: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! formats {
    ($($format:ident $name:literal $width:literal $precision:literal $fraction:literal $bias:literal $specials:ident;)*) => {
        /// A float type of MLIR.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
        pub enum FloatFormat { $($format),* }

        impl FloatFormat {
            /// Every format, in the order of their discriminants.
            pub const ALL: [FloatFormat; 18] = [$(FloatFormat::$format),*];

            pub fn from_name(name: &str) -> Option<FloatFormat> {
                match name {
                    $($name => Some(FloatFormat::$format),)*
                    _ => None,
                }
            }
        }

        const LAYOUTS: &[Layout] = &[$(Layout {
            name: $name,
            width: $width,
            precision: $precision,
            fraction_bits: $fraction,
            bias: $bias,
            specials: Specials::$specials,
        }),*];
    };
}

formats! {
    //                             width precision fraction bias
    F16           "f16"             16      11        10      15  Ieee;
    BF16          "bf16"            16       8         7     127  Ieee;
    TF32          "tf32"            19      11        10     127  Ieee;
    F32           "f32"             32      24        23     127  Ieee;
    F64           "f64"             64      53        52    1023  Ieee;
    F80           "f80"             80      64        64   16383  Ieee;
    F128          "f128"           128     113       112   16383  Ieee;
    F8E5M2        "f8E5M2"           8       3         2      15  Ieee;
    F8E4M3        "f8E4M3"           8       4         3       7  Ieee;
    F8E3M4        "f8E3M4"           8       5         4       3  Ieee;
    F8E4M3FN      "f8E4M3FN"         8       4         3       7  NanIsAllOnes;
    F8E5M2FNUZ    "f8E5M2FNUZ"       8       3         2      16  NanIsNegativeZero;
    F8E4M3FNUZ    "f8E4M3FNUZ"       8       4         3       8  NanIsNegativeZero;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ"    8       4         3      11  NanIsNegativeZero;
    F8E8M0FNU     "f8E8M0FNU"        8       1         0     127  NanIsAllOnes;
    F6E2M3FN      "f6E2M3FN"         6       4         3       1  None;
    F6E3M2FN      "f6E3M2FN"         6       3         2       3  None;
    F4E2M1FN      "f4E2M1FN"         4       2         1       1  None;
}

impl FloatFormat {
    #[inline]
    pub(crate) const fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    /// The type as MLIR spells it.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    #[inline]
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The bits of the significand, the leading one included.
    #[inline]
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }

    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    pub fn has_nan(self) -> bool {
        self.layout().specials != Specials::None
    }

    /// False for the one format that is only an exponent: it has no sign, no zero and no subnormals.
    #[inline]
    pub fn has_sign(self) -> bool {
        self != FloatFormat::F8E8M0FNU
    }

    #[inline]
    pub(crate) fn sign_mask(self) -> u128 {
        u128::from(self.has_sign()) << (self.width() - 1)
    }

    #[inline]
    pub(crate) fn magnitude_mask(self) -> u128 {
        (1 << (self.width() - u32::from(self.has_sign()))) - 1
    }

    /// The leading one of the significand, which only `f80` stores.
    #[inline]
    pub(crate) fn stored_leading_one(self) -> u128 {
        u128::from(self == FloatFormat::F80) << 63
    }

    /// The exponent of the leading one of the smallest normal number.
    #[inline]
    pub(crate) fn min_exponent(self) -> i32 {
        i32::from(self.has_sign()) - self.layout().bias
    }

    #[inline]
    pub(crate) fn infinity_bits(self) -> u128 {
        let fraction_bits = self.layout().fraction_bits;
        self.magnitude_mask() >> fraction_bits << fraction_bits | self.stored_leading_one()
    }

    pub(crate) fn largest_bits(self) -> u128 {
        match self.layout().specials {
            Specials::Ieee => self.magnitude_mask() - (1 << self.layout().fraction_bits),
            Specials::NanIsAllOnes => self.magnitude_mask() - 1,
            Specials::NanIsNegativeZero | Specials::None => self.magnitude_mask(),
        }
    }

    /// The bit that makes a NaN quiet, or zero if the format has no signaling NaNs.
    pub(crate) fn quiet_bit(self) -> u128 {
        if self.has_infinity() { 1 << (self.precision() - 2) } else { 0 }
    }
}
