//! Elementwise functions and their gradients.

use std::f64::consts::PI;

use relit_numerics::lanczos::{BASE, G, NUMERATORS};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Term};
use relit_tensorflow_dialects::tf::*;

patterns! {
    pub static PATTERNS = [
        add,
        add_n,
        composition,
        div_no_nan,
        expm1,
        is_finite,
        is_inf,
        is_nan,
        lgamma,
        mul_no_nan,
        reciprocal [Inv, Reciprocal],
        round [Rint, Round],
        rsqrt_grad,
        sqrt_grad,
        square,
        squared_difference,
        tanh_grad,
        truncate_div,
        xdivy,
        xlog1py = |op: Site<Xlog1py>| x_times(op, Log1p::new),
        xlogy = |op: Site<Xlogy>| x_times(op, Log::new),
    ];
}

/// `tf.Add` of numbers is `tf.AddV2`.
fn add(op: Site<Add>) -> Rewrite {
    let [x, y] = op.operands();
    op.replace(x + y)
}

/// A sum is a balanced tree of additions, which can run in parallel.
fn add_n(op: Site<AddN>) -> Rewrite {
    let mut terms = op.all_operands();
    while terms.len() > 1 {
        terms = terms.chunks(2).map(|pair| pair.get(1).map_or(pair[0], |&second| pair[0] + second)).collect();
    }
    op.replace(*terms.first()?)
}

/// `x / y`, but zero where `y` is zero.
fn div_no_nan(op: Site<DivNoNan>) -> Rewrite {
    let [x, y] = op.operands();
    let zero = y.scalar(0.0);
    op.replace(y.equals(zero).select(zero, x / y))
}

/// `x * y`, but zero where `y` is zero.
fn mul_no_nan(op: Site<MulNoNan>) -> Rewrite {
    let [x, y] = op.operands();
    let zero = y.scalar(0.0);
    op.replace(y.equals(zero).select(zero, x * y))
}

/// `x / y`, but zero where `x` is zero.
fn xdivy(op: Site<Xdivy>) -> Rewrite {
    let [x, y] = op.operands();
    op.replace(x.equals(0.0).select(x, x / y))
}

/// `x * f(y)`, but zero where `x` is zero.
fn x_times<B: Build>(op: Site<impl View>, f: fn(Value) -> B) -> Rewrite {
    let [x, y] = op.operands();
    relit_ir::tensor::shape::broadcast(x.shape().unwrap_or(&[]), y.shape().unwrap_or(&[]))?;
    op.replace(x.equals(0.0).select(x, x * y.unary(f)))
}

/// `exp(x) - 1`, as `tanh(x / 2) * (exp(x) + 1)`, in which nothing cancels.
fn expm1(op: Site<Expm1>) -> Rewrite {
    let [x] = op.operands();
    if op.read(|_, ir| {
        upstream_fault!(ir, "expm1-cancels", "tf.Expm1 becomes exp(x) - 1, which loses all digits of a small x")
    }) {
        return op.replace(x.unary(Exp::new) - 1.0);
    }
    x.element().as_float()?;
    op.replace((x * 0.5).unary(Tanh::new) * (x.unary(Exp::new) + 1.0))
}

/// `1 / x`.
fn reciprocal(op: Site) -> Rewrite {
    let [x] = op.operands();
    op.replace(x.scalar(1.0) / x)
}

/// `x - x` is zero unless `x` is infinite or NaN.
fn is_finite(op: Site<IsFinite>) -> Rewrite {
    let [x] = op.operands();
    op.replace(x.binary(Sub::new, x).equals(0.0))
}

/// `|x|` is infinity.
fn is_inf(op: Site<IsInf>) -> Rewrite {
    let [x] = op.operands();
    op.replace(x.unary(Abs::new).equals(f64::INFINITY))
}

/// Only NaN differs from itself.
fn is_nan(op: Site<IsNan>) -> Rewrite {
    let [x] = op.operands();
    op.replace(op.make(NotEqual::new(*x, *x).incompatible_shape_error(true)))
}

/// Rounds to the nearest integer, and a half to the even one.
fn round(op: Site) -> Rewrite {
    let [x] = op.operands();
    if x.element().is_integer() {
        return op.replace(x.unary(Identity::new));
    }
    x.element().as_float()?;
    let floor = x.unary(Floor::new);
    let fraction = x - floor;
    let (past_half, is_half) = (fraction.binary(Greater::new, 0.5), fraction.equals(0.5));
    let floor_is_odd = (floor - (x * 0.5).unary(Floor::new) * 2.0).equals(1.0);
    let rounded = (past_half | (is_half & floor_is_odd)).select(floor + 1.0, floor);
    // A zero has no sign.
    let zero = x.scalar(0.0);
    op.replace(rounded.equals(zero).select(zero, rounded))
}

/// `y³ * dy / -2`, which is 0 wherever `dy` is.
fn rsqrt_grad(op: Site<RsqrtGrad>) -> Rewrite {
    let [y, dy] = op.operands();
    let (cube, factor) = (y * y * y, dy / -2.0);
    let keeps_nan = op.read(|_, ir| {
        upstream_fault!(
            ir,
            "rsqrt-slope-times-zero",
            "A lowered tf.RsqrtGrad gives NaN for an infinite slope and no gradient"
        )
    });
    op.replace(if keeps_nan { cube * factor } else { cube.binary(MulNoNan::new, factor) })
}

/// `dy * 0.5 / y`.
fn sqrt_grad(op: Site<SqrtGrad>) -> Rewrite {
    let [y, dy] = op.operands();
    op.replace(dy * 0.5 / y)
}

/// `dy * (1 - y²)`.
fn tanh_grad(op: Site<TanhGrad>) -> Rewrite {
    let [y, dy] = op.operands();
    op.replace(dy * (y.scalar(1.0) - y * y))
}

/// `x * x`.
fn square(op: Site<Square>) -> Rewrite {
    let [x] = op.operands();
    op.replace(x * x)
}

/// The difference times its conjugate.
fn squared_difference(op: Site<SquaredDifference>) -> Rewrite {
    let [x, y] = op.operands();
    let difference = x - y;
    op.replace(difference * if x.element().as_complex().is_some() { difference.unary(Conj::new) } else { difference })
}

/// The quotient, rounded toward zero. `tf.Div` of integers does that by itself.
fn truncate_div(op: Site<TruncateDiv>) -> Rewrite {
    let [x, y] = op.operands();
    if x.element().is_integer() {
        return op.replace(x / y);
    }
    x.element().as_float()?;
    let quotient = x / y;
    op.replace(quotient.binary(Less::new, 0.0).select(quotient.unary(Ceil::new), quotient.unary(Floor::new)))
}

/// The named ops, one after another.
fn composition(op: Site<UnaryOpsComposition>) -> Rewrite {
    let [x] = op.operands();
    let unary = |name: &str| {
        let def = DIALECT.op(&format!("tf.{name}"))?;
        (def.operands.len() == 1 && def.results.len() == 1).then_some(def)
    };
    let steps: Vec<_> = op.read(UnaryOpsComposition::op_names).into_iter().map(unary).collect::<Option<_>>()?;
    op.replace(steps.into_iter().fold(x, |x, step| x.unary(|x| NewOp::new(step).operand(x))))
}

/// The logarithm of Γ(z + 1) for z ≥ -0.5, by Lanczos's approximation.
fn lanczos(z: Term) -> Term {
    const SHIFT: f64 = G + 0.5;
    let series = (1..).zip(NUMERATORS).fold(z.scalar(BASE), |sum, (k, c)| sum + z.scalar(c) / (z + f64::from(k)));
    let (t, log_t) = (z + SHIFT, (z / SHIFT).unary(Log1p::new) + SHIFT.ln());
    // This is (z + 0.5) log t - t, in a form that does not overflow early.
    (z + 0.5 - t / log_t) * log_t + (2.0 * PI).ln() / 2.0 + series.unary(Log::new)
}

/// Lanczos's approximation, reflected below 0.5 by Γ(x) Γ(1 - x) = π / sin(πx). Narrow floats compute in `f32`.
fn lgamma(op: Site<Lgamma>) -> Rewrite {
    let [input] = op.operands();
    let x = input.converted(if input.element().bit_width()? < 32 { Type::f32() } else { input.element() });
    let is_reflected = x.binary(Less::new, 0.5);
    let direct = lanczos(is_reflected.select(-x, x - 1.0));
    // The distance to the nearest integer has the same |sin(πx)|, and keeps its precision.
    let size = x.unary(Abs::new);
    let fraction = size - size.unary(Floor::new);
    let distance = fraction.binary(Minimum::new, x.scalar(1.0) - fraction);
    let log_sine = (distance * PI).unary(Sin::new).unary(Log::new);
    let reflected = log_sine.test(IsFinite::new).select(x.scalar(PI.ln()) - log_sine - direct, -log_sine);
    let finite = is_reflected.select(reflected, direct);
    op.replace(x.test(IsInf::new).select(x.scalar(f64::INFINITY), finite).converted(input.element()))
}
