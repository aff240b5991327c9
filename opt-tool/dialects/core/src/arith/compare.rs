//! Comparisons of integers and of floats.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use relit_ir::{Conversion, Float, Int};
use relit_rewrite::prelude::*;

use super::casts::{extension_source, width};
use super::evaluate::{are_numbers, binary, is_int, splat, uniform};
use super::{AnyCast, CmpF, CmpFPredicate, CmpI, CmpIPredicate, Constant, SIToFP, UIToFP};
use crate::arith;

relit_ir::include_rules!("arith/compare");

impl CmpIPredicate {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// Whether it holds of two integers in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that `holds` of the same orders. None holds of all, or of none.
    fn matching(signed: bool, holds: impl Fn(Ordering) -> bool) -> Option<Self> {
        let ordered = if signed {
            [Self::Slt, Self::Sle, Self::Sgt, Self::Sge]
        } else {
            [Self::Ult, Self::Ule, Self::Ugt, Self::Uge]
        };
        let agrees = |other: &Self| [Less, Equal, Greater].into_iter().all(|order| other.holds(order) == holds(order));
        [Self::Eq, Self::Ne].into_iter().chain(ordered).find(agrees)
    }

    /// The predicate that holds when this one does not.
    pub fn inverted(self) -> Self {
        Self::matching(self.is_signed(), |order| !self.holds(order)).expect("every predicate has an inverse")
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        Self::matching(self.is_signed(), |order| self.holds(order.reverse())).expect("every predicate has a mirror")
    }
}

impl CmpFPredicate {
    /// Whether it holds of two floats in this order, which is `None` if either is NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self as u64 >= Self::Ueq as u64 };
        match self {
            Self::False | Self::Uno => false,
            Self::True | Self::Ord => true,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::One | Self::Une => order.is_ne(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
        }
    }
}

/// A value equals itself, testing a boolean gives that boolean, and a lone constant goes on the right.
pub(super) fn integers(op: CmpI, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    if lhs != rhs && constants == [None, None] {
        return None;
    }
    let predicate = op.predicate(ir);
    if lhs == rhs {
        return splat(op.result_type(ir), predicate.holds(Equal).into()).map(Folded::from);
    }
    let tested = uniform::<Int>(constants[1]).and_then(|constant| match predicate {
        CmpIPredicate::Ne if constant.is_zero() => Some(extension_source(lhs, ir).unwrap_or(lhs)),
        CmpIPredicate::Eq if constant.is_one() => Some(lhs),
        _ => None,
    });
    if let Some(boolean) = tested.filter(|tested| tested.ty(ir) == op.result_type(ir)) {
        return Some(boolean.into());
    }
    if constants[1].is_none() {
        op.set_predicate(ir, predicate.swapped());
        ir.set_operands(op, [rhs, lhs]);
        return Some(Folded::InPlace);
    }
    require(are_numbers(constants))?;
    binary(op, constants, ir, |a: Int, b| Some(Int::from_bool(predicate.holds(a.compare(&b, predicate.is_signed())))))
}

/// One NaN settles a comparison, whatever the other operand.
pub(super) fn floats(op: CmpF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (a, b) = (constants[0].and_then(Attr::as_float), constants[1].and_then(Attr::as_float));
    let order = if a.into_iter().chain(b).any(Float::is_nan) { None } else { a?.compare(b?) };
    Some(Attr::bool(op.predicate(ir).holds(order)).into())
}

/// Comparing a converted integer with a constant is comparing integers, unless the conversion's rounding matters.
pub(super) fn before_conversion(op: CmpF, ir: &mut Ir) -> Rewrite {
    let bound = op.rhs(ir).constant(ir)?.as_float().filter(|bound| !bound.is_nan())?;
    let conversion = op.lhs(ir).defining_op(ir).filter(|from| from.is::<SIToFP>(ir) || from.is::<UIToFP>(ir))?;
    let (integer, signed, predicate) =
        (AnyCast::wrap(conversion).r#in(ir), conversion.is::<SIToFP>(ir), op.predicate(ir));
    let bits = width(integer.ty(ir));
    if matches!(predicate, CmpFPredicate::True | CmpFPredicate::False) || rounding_matters(bound, bits, signed) {
        return None;
    }
    let holds = |order| predicate.holds(Some(order));
    let beside_bound = |value: &Int| Float::from_int(bound.format(), value, signed).0.compare(bound);
    let (min, max) =
        if signed { (Int::signed_min(bits), Int::signed_max(bits)) } else { (Int::zero(bits), Int::ones(bits)) };
    let (whole, exactness) = bound.to_int(bits, signed);
    // How an integer that equals `whole` stands to the bound.
    let at_whole = beside_bound(&whole)?;
    let on_integers = CmpIPredicate::matching(signed, |order| holds(order.then(at_whole)));
    let verdict = match on_integers {
        _ if beside_bound(&max)?.is_lt() => holds(Less),
        _ if beside_bound(&min)?.is_gt() => holds(Greater),
        None => holds(Less),
        Some(_) if exactness == Conversion::Invalid => return None,
        Some(predicate) => {
            let whole = Constant::of(Attr::wide_int(integer.ty(ir), whole)).value(ir);
            return CmpI::new(integer, whole).predicate(predicate).replace(op, ir);
        }
    };
    Constant::of(verdict).replace(op, ir)
}

/// Whether an integer of this many bits may be rounded to the other side of `bound`, or onto it.
fn rounding_matters(bound: Float, bits: u32, signed: bool) -> bool {
    let (format, magnitude_bits) = (bound.format(), i64::from(bits) - i64::from(signed));
    // Beyond the range of `f64`, only being large matters.
    let exponent = |value: Float| (value.to_f64().abs().to_bits() >> 52) as i64 - 1023;
    bits > format.precision()
        && if bound.is_infinite() {
            exponent(Float::largest(format, false)) < magnitude_bits
        } else {
            (i64::from(format.precision())..=magnitude_bits).contains(&exponent(bound))
        }
}
