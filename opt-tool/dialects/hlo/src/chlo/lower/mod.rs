//! Lowers `chlo` to `stablehlo`. Sizes that are dynamic and unbounded are worked out with ops of `shape`.
//!
//! The formulas are those that XLA evaluates, step for step, so that results round as they do there.

mod bessel;
mod broadcasts;
mod complex;
mod elementary;
mod erf;
mod erf_tables;
mod gamma;
mod ragged_dot;
mod top_k;

pub use bessel::i0e as bessel_i0e;
pub use broadcasts::{pointwise, unusual_axes, warn_of_axes};
use relit_rewrite::conversion::{Conversion, Legality};
use relit_rewrite::prelude::*;

use crate::stablehlo::{Math, Site, Term};
use crate::{broadcast, chlo, stablehlo};

/// A pattern for an op with one operand, from formulas for real and for complex numbers.
macro_rules! unary {
    ($op:ident, $real:expr) => {
        |op: Site<chlo::$op>| unary(op.untyped(), Some($real), None)
    };
    ($op:ident, $real:expr, $complex:expr) => {
        |op: Site<chlo::$op>| unary(op.untyped(), Some($real), Some($complex))
    };
}

patterns! {
    /// They need ranked tensors, and may make other ops of `chlo`.
    pub static PATTERNS = [
        acos = unary!(Acos, elementary::acos, complex::acos),
        acosh = unary!(Acosh, elementary::acosh, complex::acosh),
        asin = unary!(Asin, elementary::asin, complex::asin),
        asinh = unary!(Asinh, elementary::asinh, complex::asinh),
        atan = unary!(Atan, elementary::atan, complex::atan),
        atanh = unary!(Atanh, elementary::atanh, complex::atanh),
        bessel_i1e = unary!(BesselI1e, |x| in_f32_at_least([x], |[x]| bessel::i1e(x))),
        conj = unary!(Conj, |x| x, complex::conj),
        cosh = unary!(Cosh, |x| in_f32_at_least([x], |[x]| elementary::cosh(x)), elementary::cosh),
        digamma = unary!(Digamma, |x| in_f32_at_least([x], |[x]| gamma::digamma(x))),
        erf = unary!(Erf, |x| in_f32_at_least([x], |[x]| erf::erf(x))),
        erf_inv = unary!(ErfInv, |x| in_f32_at_least([x], |[x]| erf::inverse(x))),
        erfc = unary!(Erfc, |x| in_f32_at_least([x], |[x]| erf::erfc(x))),
        is_inf = unary!(IsInf, |x| elementary::is_infinity(x.abs(), f64::INFINITY)),
        is_neg_inf = unary!(IsNegInf, |x| elementary::is_infinity(x, f64::NEG_INFINITY)),
        is_pos_inf = unary!(IsPosInf, |x| elementary::is_infinity(x, f64::INFINITY)),
        lgamma = unary!(Lgamma, |x| in_f32_at_least([x], |[x]| gamma::lgamma(x))),
        sinh = unary!(Sinh, |x| in_f32_at_least([x], |[x]| elementary::sinh(x)), elementary::large_sinh),
        square = unary!(Square, |x| x * x, complex::square),
        tan = unary!(Tan, |x| x.unary(stablehlo::Tan::new), |z| z.unary(stablehlo::Tan::new)),
        asin_acos_kernel = |op: Site<chlo::AsinAcosKernel>| unary(op.untyped(), None, Some(complex::asin_acos_kernel)),
        mulhi = |op: Site<chlo::Mulhi>| binary(op.untyped(), elementary::high_product),
        next_after = |op: Site<chlo::NextAfter>| binary(op.untyped(), elementary::next_after),
        polygamma = |op: Site<chlo::Polygamma>| binary(op.untyped(), |pair| in_f32_at_least(pair, gamma::polygamma)),
        zeta = |op: Site<chlo::Zeta>| binary(op.untyped(), |pair| in_f32_at_least(pair, gamma::zeta)),
        constant,
        constant_like,
        broadcasts::binary,
        broadcasts::select,
        ragged_dot::lower,
        top_k::lower,
    ];
}

/// Lowers every op of `chlo` in `root`, or fails at one that cannot be.
pub fn lower(ir: &mut Ir, root: impl View) -> Verdict {
    let legality = |op: Op, ir: &Ir| Legality::from(op.def(ir).dialect != Some(&chlo::DIALECT));
    Conversion::new(legality).apply(ir, root, &PATTERNS)
}

fn is_ranked(op: Op, ir: &Ir) -> bool {
    op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).is_ranked_tensor())
}

type Formula = for<'a> fn(Term<'a>) -> Term<'a>;

fn unary(op: Site, real: Option<Formula>, complex: Option<Formula>) -> Rewrite {
    let [x] = op.operands();
    require(op.read(is_ranked))?;
    let formula = if x.element().as_complex().is_some() { complex? } else { real? };
    op.replace(formula(x))
}

fn binary(op: Site, formula: for<'a> fn([Term<'a>; 2]) -> Term<'a>) -> Rewrite {
    require(op.read(is_ranked))?;
    op.replace(formula(op.operands()))
}

/// Evaluates a formula that narrower floats lack the range or the digits for.
fn in_f32_at_least<'a, const N: usize>(arguments: [Term<'a>; N], formula: fn([Term<'a>; N]) -> Term<'a>) -> Term<'a> {
    let element = arguments[0].element();
    if element.bit_width() >= Some(32) {
        return formula(arguments);
    }
    formula(arguments.map(|x| x.cast(Type::f32()))).cast(element)
}

/// Horner's rule, from the coefficient of the highest power.
fn polynomial<'a>(x: Term<'a>, coefficients: &[f64]) -> Term<'a> {
    coefficients[1..].iter().fold(x.filled(coefficients[0]), |sum, &next| sum * x + x.filled(next))
}

fn constant(op: chlo::Constant, ir: &mut Ir) -> Rewrite {
    stablehlo::Constant::of(op.constant(ir)?).replace(op, ir)
}

fn constant_like(op: chlo::ConstantLike, ir: &mut Ir) -> Rewrite {
    require(is_ranked(*op, ir))?;
    let scalar = Dense::from_elements(Type::tensor(&[], op.result_type(ir).element()), [op.value(ir)])?;
    let constant = broadcast::constant_like(ir, scalar, op.operand(ir));
    crate::simplify::replace_with_conversion(op, constant, ir)
}
