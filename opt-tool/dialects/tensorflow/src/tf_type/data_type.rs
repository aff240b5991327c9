//! TensorFlow's own list of element types.

use relit_ir::def::ParamDef;
use relit_ir::{FloatFormat, Sign, Type, TypeKind};

use super::*;

macro_rules! data_types {
    ($($case:ident = $number:literal, $name:literal, $ty:expr, $reference:ident;)*) => {
        /// An element type, with its number in a GraphDef.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum DataType {
            $($case = $number,)*
        }

        impl DataType {
            pub const ALL: &[DataType] = &[$(DataType::$case),*];

            /// The name in a GraphDef, such as `DT_FLOAT`.
            pub fn name(self) -> &'static str {
                match self {
                    $(DataType::$case => concat!("DT_", $name),)*
                }
            }

            pub fn ty(self) -> Type {
                match self {
                    $(DataType::$case => $ty,)*
                }
            }

            fn reference(self) -> &'static ParamDef {
                match self {
                    $(DataType::$case => &$reference,)*
                }
            }
        }
    };
}

data_types! {
    Float = 1, "FLOAT", Type::f32(), F32REF_TYPE;
    Double = 2, "DOUBLE", Type::f64(), F64REF_TYPE;
    Int32 = 3, "INT32", Type::i32(), INT32REF_TYPE;
    Uint8 = 4, "UINT8", unsigned(8), UINT8REF_TYPE;
    Int16 = 5, "INT16", Type::i16(), INT16REF_TYPE;
    Int8 = 6, "INT8", Type::i8(), INT8REF_TYPE;
    String = 7, "STRING", string(), STRINGREF_TYPE;
    Complex64 = 8, "COMPLEX64", Type::complex(Type::f32()), COMPLEX64REF_TYPE;
    Int64 = 9, "INT64", Type::i64(), INT64REF_TYPE;
    Bool = 10, "BOOL", Type::i1(), BOOLREF_TYPE;
    Qint8 = 11, "QINT8", Type::dialect(&QINT8_TYPE, []), QINT8REF_TYPE;
    Quint8 = 12, "QUINT8", Type::dialect(&QUINT8_TYPE, []), QUINT8REF_TYPE;
    Qint32 = 13, "QINT32", Type::dialect(&QINT32_TYPE, []), QINT32REF_TYPE;
    Bfloat16 = 14, "BFLOAT16", Type::bf16(), BFLOAT16REF_TYPE;
    Qint16 = 15, "QINT16", Type::dialect(&QINT16_TYPE, []), QINT16REF_TYPE;
    Quint16 = 16, "QUINT16", Type::dialect(&QUINT16_TYPE, []), QUINT16REF_TYPE;
    Uint16 = 17, "UINT16", unsigned(16), UINT16REF_TYPE;
    Complex128 = 18, "COMPLEX128", Type::complex(Type::f64()), COMPLEX128REF_TYPE;
    Half = 19, "HALF", Type::f16(), HALFREF_TYPE;
    Resource = 20, "RESOURCE", resource(&[]), RESOURCEREF_TYPE;
    Variant = 21, "VARIANT", variant(&[]), VARIANTREF_TYPE;
    Uint32 = 22, "UINT32", unsigned(32), UINT32REF_TYPE;
    Uint64 = 23, "UINT64", unsigned(64), UINT64REF_TYPE;
    Float8E5M2 = 24, "FLOAT8_E5M2", Type::float(FloatFormat::F8E5M2), FLOAT8E5M2REF_TYPE;
    Float8E4M3Fn = 25, "FLOAT8_E4M3FN", Type::float(FloatFormat::F8E4M3FN), FLOAT8E4M3FNREF_TYPE;
    Float8E4M3Fnuz = 26, "FLOAT8_E4M3FNUZ", Type::float(FloatFormat::F8E4M3FNUZ), FLOAT8E4M3FNUZREF_TYPE;
    Float8E4M3B11Fnuz = 27, "FLOAT8_E4M3B11FNUZ", Type::float(FloatFormat::F8E4M3B11FNUZ), FLOAT8E4M3B11FNUZREF_TYPE;
    Float8E5M2Fnuz = 28, "FLOAT8_E5M2FNUZ", Type::float(FloatFormat::F8E5M2FNUZ), FLOAT8E5M2FNUZREF_TYPE;
    Int4 = 29, "INT4", Type::int(4), INT4REF_TYPE;
    Uint4 = 30, "UINT4", unsigned(4), UINT4REF_TYPE;
}

fn unsigned(width: u32) -> Type {
    Type::integer(width, Sign::Unsigned)
}

impl DataType {
    /// The data type of an element type or of its reference type.
    pub fn of(element: Type) -> Option<DataType> {
        use DataType::*;
        Some(match *element.kind() {
            TypeKind::Float(FloatFormat::F32) => Float,
            TypeKind::Float(FloatFormat::F64) => Double,
            TypeKind::Float(FloatFormat::F16) => Half,
            TypeKind::Float(FloatFormat::BF16) => Bfloat16,
            TypeKind::Integer { width: 1, sign: Sign::Signless } => Bool,
            TypeKind::Integer { width: 8, sign: Sign::Signless } => Int8,
            TypeKind::Integer { width: 32, sign: Sign::Signless } => Int32,
            TypeKind::Integer { width: 64, sign: Sign::Signless } => Int64,
            TypeKind::Dialect { def, .. } if *def == STRING_TYPE => String,
            TypeKind::Dialect { def, .. } if *def == RESOURCE_TYPE => Resource,
            TypeKind::Dialect { def, .. } if *def == VARIANT_TYPE => Variant,
            // The cases above are only the most common ones, spared the search.
            _ if is_ref(element) => return Self::ALL.iter().copied().find(|dtype| element.is(dtype.reference())),
            _ => return Self::ALL.iter().copied().find(|dtype| dtype.ty() == element),
        })
    }

    /// The element type of a reference to it.
    pub fn ref_type(self) -> Type {
        Type::dialect(self.reference(), [])
    }

    /// Whether ops on floats take it: they do not take the newest 8-bit formats.
    pub fn is_float(self) -> bool {
        use DataType::*;
        matches!(self, Float | Double | Half | Bfloat16 | Float8E5M2 | Float8E4M3Fn)
    }

    pub fn is_complex(self) -> bool {
        matches!(self, DataType::Complex64 | DataType::Complex128)
    }

    pub fn is_signed_int(self) -> bool {
        use DataType::*;
        matches!(self, Int4 | Int8 | Int16 | Int32 | Int64)
    }

    pub fn is_int(self) -> bool {
        use DataType::*;
        self.is_signed_int() || matches!(self, Uint4 | Uint8 | Uint16 | Uint32 | Uint64)
    }

    pub fn is_quantized(self) -> bool {
        use DataType::*;
        matches!(self, Qint8 | Qint16 | Qint32 | Quint8 | Quint16)
    }

    pub fn is_number(self) -> bool {
        self.is_float() || self.is_int() || self.is_complex() || self.is_quantized()
    }
}
