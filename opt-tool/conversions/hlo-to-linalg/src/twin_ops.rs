//! The elementwise ops that are one op of `arith`, `math` or `complex`.

use relit_codegen_dialects::complex;
use relit_core_dialects::{arith, math};
use relit_hlo::mhlo;
use relit_ir::{OpDef, OpKind, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    Complex,
}

impl Kind {
    pub fn of(ty: Type) -> Kind {
        match () {
            () if ty.is_int(1) => Kind::Bool,
            () if ty.is_unsigned() => Kind::Unsigned,
            () if ty.is_float() => Kind::Float,
            () if ty.as_complex().is_some() => Kind::Complex,
            () => Kind::Signed,
        }
    }
}

/// Pairs of an op of `mhlo` and its twin.
type Table = &'static [(&'static OpDef, &'static OpDef)];

macro_rules! table {
    ($($hlo:ident => $twin:ty),* $(,)?) => { &[$((mhlo::$hlo::DEF, <$twin>::DEF)),*] };
}

static BOOLS: Table = table![
    And => arith::AndI, Or => arith::OrI, Xor => arith::XOrI,
    Add => arith::OrI, Multiply => arith::AndI, Maximum => arith::OrI, Minimum => arith::AndI,
];

static INTEGERS: Table = table![
    And => arith::AndI, Or => arith::OrI, Xor => arith::XOrI,
    Add => arith::AddI, Subtract => arith::SubI, Multiply => arith::MulI,
    ShiftLeft => arith::ShLI, ShiftRightLogical => arith::ShRUI, ShiftRightArithmetic => arith::ShRSI,
    Popcnt => math::CtPop, CountLeadingZeros => math::CountLeadingZeros,
];

static SIGNED: Table = table![
    Divide => arith::DivSI, Remainder => arith::RemSI, Maximum => arith::MaxSI, Minimum => arith::MinSI,
    Abs => math::AbsI,
];

static UNSIGNED: Table = table![
    Divide => arith::DivUI, Remainder => arith::RemUI, Maximum => arith::MaxUI, Minimum => arith::MinUI,
];

static FLOATS: Table = table![
    Add => arith::AddF, Subtract => arith::SubF, Multiply => arith::MulF, Divide => arith::DivF,
    Remainder => arith::RemF, Maximum => arith::MaximumF, Minimum => arith::MinimumF, Negate => arith::NegF,
    Abs => math::AbsF, Ceil => math::Ceil, Floor => math::Floor, IsFinite => math::IsFinite,
    RoundNearestAfz => math::Round, RoundNearestEven => math::RoundEven,
    Power => math::PowF, Sqrt => math::Sqrt, Rsqrt => math::Rsqrt, Cbrt => math::Cbrt, Erf => math::Erf,
    Exponential => math::Exp, ExponentialMinusOne => math::ExpM1, Log => math::Log, LogPlusOne => math::Log1p,
    Sine => math::Sin, Cosine => math::Cos, Tan => math::Tan, Asin => math::Asin, Acos => math::Acos,
    Atan2 => math::Atan2, Sinh => math::Sinh, Cosh => math::Cosh, Tanh => math::Tanh,
    Asinh => math::Asinh, Acosh => math::Acosh, Atanh => math::Atanh, Complex => complex::Create,
];

static COMPLEX: Table = table![
    Add => complex::Add, Subtract => complex::Sub, Multiply => complex::Mul, Divide => complex::Div,
    Negate => complex::Neg, Abs => complex::Abs, Sign => complex::Sign, Real => complex::Re, Imag => complex::Im,
    Power => complex::Pow, Sqrt => complex::Sqrt, Rsqrt => complex::Rsqrt,
    Exponential => complex::Exp, ExponentialMinusOne => complex::Expm1, Log => complex::Log,
    LogPlusOne => complex::Log1p, Sine => complex::Sin, Cosine => complex::Cos, Tanh => complex::Tanh,
];

/// The twin, for numbers of this kind, of an op of `mhlo` or `stablehlo`.
pub fn twin(hlo: &OpDef, kind: Kind) -> Option<&'static OpDef> {
    let tables = match kind {
        Kind::Bool => [BOOLS, &[]],
        Kind::Signed => [INTEGERS, SIGNED],
        Kind::Unsigned => [INTEGERS, UNSIGNED],
        Kind::Float => [FLOATS, &[]],
        Kind::Complex => [COMPLEX, &[]],
    };
    tables.into_iter().flatten().find(|(own, _)| own.mnemonic() == hlo.mnemonic()).map(|&(_, twin)| twin)
}
