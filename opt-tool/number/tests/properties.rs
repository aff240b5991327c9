//! Holds `Int` to the host's integers and `Float` to `rustc_apfloat`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_number::{Conversion, Float, FloatFormat, FloatFormat::*, Int, Rounding};
use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{FloatConvert, Round, Status};

/// Random bits, often with long runs of zeros or ones, where the edge cases are.
fn bits() -> impl Strategy<Value = u128> {
    (any::<u128>(), 0..128u32, 0..128u32, any::<bool>())
        .prop_map(|(bits, right, left, flip)| (bits >> right << left) ^ if flip { u128::MAX } else { 0 })
}

macro_rules! check_int {
    ($signed:ty, $unsigned:ty, $a:expr, $b:expr) => {{
        let (a, b) = ($a as $signed, $b as $signed);
        let (ua, ub) = (a as $unsigned, b as $unsigned);
        let int = |x: $signed| Int::from_u128(<$signed>::BITS, x as u128);
        let uint = |x: $unsigned| int(x as $signed);
        let flagged = |(x, overflow)| (int(x), overflow);
        let uflagged = |(x, overflow)| (uint(x), overflow);
        let (x, y) = (int(a), int(b));
        assert_eq!(x.overflowing_add(&y, true), flagged(a.overflowing_add(b)));
        assert_eq!(x.overflowing_sub(&y, false), uflagged(ua.overflowing_sub(ub)));
        assert_eq!(x.overflowing_mul(&y, true), flagged(a.overflowing_mul(b)));
        assert_eq!(x.overflowing_mul(&y, false), uflagged(ua.overflowing_mul(ub)));
        assert_eq!(x.sdiv(&y), a.checked_div(b).map(int));
        assert_eq!(x.urem(&y), ua.checked_rem(ub).map(uint));
        assert_eq!(x.ceil_udiv(&y), (b != 0).then(|| uint(ua.div_ceil(ub))));
        assert!(b <= 0 || x.floor_sdiv(&y) == Some(int(a.div_euclid(b))));
        assert_eq!((x.and(&y), x.or(&y), x.not()), (int(a & b), int(a | b), int(!a)));
        let amount = ub as u8 as u32;
        assert_eq!((x.shl(amount), x.ashr(amount)), (int(a.unbounded_shl(amount)), int(a.unbounded_shr(amount))));
        assert_eq!(x.wrapping_pow(&Int::new(32, amount.into())), int(a.wrapping_pow(amount)));
        assert_eq!((x.compare(&y, true), x.compare(&y, false)), (a.cmp(&b), ua.cmp(&ub)));
        assert_eq!((x.leading_zeros(), x.trailing_zeros()), (a.leading_zeros(), a.trailing_zeros()));
        assert_eq!(x.sext(200).checked_i64(), i64::try_from(i128::from(a)).ok());
        assert_eq!(Int::from_le_bytes(x.width(), &a.to_le_bytes()), x);
        assert_eq!(Int::parse_magnitude(ua.to_string().as_bytes(), 10).to_u128(), u128::from(ua));
        let mut text = Vec::new();
        x.write_decimal(&mut text, true);
        assert_eq!(text, a.to_string().into_bytes());
    }};
}

const MODES: [(Rounding, Round); 5] = [
    (Rounding::NearestTiesToEven, Round::NearestTiesToEven),
    (Rounding::NearestTiesToAway, Round::NearestTiesToAway),
    (Rounding::TowardZero, Round::TowardZero),
    (Rounding::TowardPositive, Round::TowardPositive),
    (Rounding::TowardNegative, Round::TowardNegative),
];

fn check_float<T: FloatConvert<Half> + FloatConvert<Double>>(format: FloatFormat, a_bits: u128, b_bits: u128) {
    let (x, y) = (Float::from_bits(format, a_bits), Float::from_bits(format, b_bits));
    let (a, b) = (T::from_bits(x.bits()), T::from_bits(y.bits()));
    assert_eq!((x.is_nan(), x.is_normal(), x.is_zero()), (a.is_nan(), a.is_normal(), a.is_zero()));
    assert_eq!(x.compare(y), a.partial_cmp(&b));
    assert_eq!(Float::from_int(format, &Int::from_u128(128, a_bits), true).0.bits(), {
        T::from_i128(a_bits as i128).value.to_bits()
    });
    if format == F80 && (x.is_nan() || y.is_nan()) {
        return;
    }
    for (ours, theirs) in [(x + y, a + b), (x - y, a - b), (x * y, a * b), (x / y, a / b)] {
        assert_eq!(ours.bits(), theirs.value.to_bits(), "{x:?} {y:?}");
    }
    // LLVM leaves a value alone when it is converted to its own format, but the library quiets it.
    for (mode, round) in MODES.into_iter().filter(|_| !x.is_signaling() || !matches!(format, F16 | F64)) {
        let half = FloatConvert::<Half>::convert_r(a, round, &mut false).value;
        let double = FloatConvert::<Double>::convert_r(a, round, &mut false).value;
        assert_eq!(x.convert_rounding(F16, mode).0.bits(), rustc_apfloat::Float::to_bits(half), "{x:?}");
        assert_eq!(x.convert_rounding(F64, mode).0.bits(), rustc_apfloat::Float::to_bits(double), "{x:?}");
        assert_eq!(x.round_to_integral(mode).bits(), a.round_to_integral(round).value.to_bits(), "{x:?}");
    }
    let (ours, theirs) = (x.to_int(32, true), a.to_i128(32));
    assert_eq!(
        (ours.0.to_i64().into(), ours.1 == Conversion::Invalid),
        (theirs.value, theirs.status == Status::INVALID_OP)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn ints_agree_with_the_host(a in bits(), b in bits()) {
        check_int!(i8, u8, a, b);
        check_int!(i64, u64, a, b);
        check_int!(i128, u128, a, b);
    }

    #[test]
    fn floats_agree_with_apfloat(a in bits(), b in bits()) {
        check_float::<Float8E5M2>(F8E5M2, a, b);
        check_float::<Float8E4M3FN>(F8E4M3FN, a, b);
        check_float::<Half>(F16, a, b);
        check_float::<BFloat>(BF16, a, b);
        check_float::<Single>(F32, a, b);
        check_float::<Double>(F64, a, b);
        check_float::<X87DoubleExtended>(F80, a, b);
        check_float::<Quad>(F128, a, b);
    }

    #[test]
    fn printed_doubles_read_back(bits in any::<u64>()) {
        let text = Float::from_bits(F64, bits.into()).to_string();
        prop_assert!(text.starts_with("0x") || text.parse::<f64>().unwrap().to_bits() == bits);
    }
}

#[test]
fn every_narrow_value_survives_widening() {
    for format in FloatFormat::ALL.into_iter().filter(|format| format.width() <= 8) {
        for value in (0..1 << format.width()).map(|bits| Float::from_bits(format, bits)).filter(|x| !x.is_signaling()) {
            assert_eq!(value.convert(F32).0.convert(format).0, value);
        }
    }
}

#[test]
fn floats_print_as_in_mlir() {
    for (format, value, text) in [
        (F32, 0.1, "1.000000e-01"),
        (F32, -0.0, "-0.000000e+00"),
        (F32, 1234567.0, "0x4996B438"),
        (F32, f64::INFINITY, "0x7F800000"),
        (F64, 12345678.9, "12345678.9"),
        (F64, 0.001234567891, "0.0012345678909999999"),
        (F64, 0.00001234567891, "1.234567891E-5"),
        (F64, 1e23, "9.9999999999999991E+22"),
        (F80, 3.3, "3.29999999999999982236"),
        (F128, 3.3, "3.29999999999999982236431605997495353"),
        (F8E4M3FN, 1e300, "0x7F"),
        (F8E4M3FNUZ, -0.0, "0.000000e+00"),
        (F8E4M3FNUZ, 0.0009765625, "9.765620e-04"),
        (F8E8M0FNU, 0.0, "5.877470e-39"),
        (F8E8M0FNU, 3.0, "4.000000e+00"),
        (F4E2M1FN, -1e300, "-6.000000e+00"),
    ] {
        assert_eq!(Float::from_f64(format, value).to_string(), text);
    }
}

#[test]
fn extreme_widths_work() {
    assert_eq!((Int::ones(0), Int::signed_min(0).to_i64()), (Int::zero(0), 0));
    assert!(Int::signed_max(Int::MAX_WIDTH).wrapping_add(&Int::new(Int::MAX_WIDTH, 1)).is_signed_min());
    let digits = b"1234567890".repeat(1000);
    let mut text = Vec::new();
    Int::parse_magnitude(&digits, 10).write_decimal(&mut text, false);
    assert_eq!(text, digits);
}
