//! Spells out functions of complex numbers in real arithmetic that is accurate over the whole plane, for targets whose
//! own are not. An op that asks for an accuracy is left to its target.

use std::cell::OnceCell;
use std::f64::consts::SQRT_2;

use relit_core_dialects::func::Func;
use relit_hlo::ResultAccuracy;
use relit_hlo::stablehlo::{Exponential, Log, LogPlusOne, Math, Numbers, Site, Sqrt, Term};
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("stablehlo-complex-math-expander", "Spell out complex functions in real ones", run);

patterns! {
    static PATTERNS = [
        exponential = |op: Site<Exponential>| expand(op.untyped(), exp),
        logarithm = |op: Site<Log>| expand(op.untyped(), log),
        logarithm_plus_one = |op: Site<LogPlusOne>| expand(op.untyped(), log1p),
        square_root = |op: Site<Sqrt>| expand(op.untyped(), sqrt),
    ];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&PATTERNS).apply_greedily(ir, function)
}

fn expand(op: Site, formula: for<'a> fn(Term<'a>) -> Term<'a>) -> Rewrite {
    let ([z], accuracy) = (op.operands(), op.read(|op, ir| Log::wrap(op).result_accuracy(ir)));
    require(z.element().as_complex().is_some() && accuracy == ResultAccuracy::default())?;
    op.replace(formula(z))
}

/// `e^x (cos y + i sin y)`. Where `e^x` overflows, the product with its two roots may not.
fn exp(z: Term) -> Term {
    let (x, y) = (z.real(), z.imag());
    let (k, size) = (Numbers::like(x), x.exp());
    let (overflows, root) = (size.equals(k.of(f64::INFINITY)), (x * k.of(0.5)).exp());
    let [real, imaginary] = [y.cos(), y.sin()].map(|part| overflows.select(root * part * root, size * part));
    real.complex(y.equals(k.of(0.0)).select(k.of(0.0), imaginary))
}

/// A sum that keeps its rounding errors, for where its terms cancel.
struct ExactSum<'a, 'k> {
    k: &'k Numbers<'a>,
    like: Term<'a>,
    sum: Term<'a>,
    /// The sum before each step, the term added, and the sum after it.
    steps: Vec<[Term<'a>; 3]>,
    /// `2^(p/2) + 1` for floats of `p` digits.
    splitter: OnceCell<Term<'a>>,
}

impl<'a, 'k> ExactSum<'a, 'k> {
    fn new(k: &'k Numbers<'a>, first: Term<'a>) -> Self {
        ExactSum { k, like: first, sum: first, steps: Vec::new(), splitter: OnceCell::new() }
    }

    fn add(&mut self, term: Term<'a>) {
        let before = self.sum;
        self.sum = before + term;
        self.steps.push([before, term, self.sum]);
    }

    /// Adds what `square` lost when `x * x` was rounded, by Dekker's splitting of `x` into halves.
    fn add_error_of_square(&mut self, x: Term<'a>, square: Term<'a>) {
        let (negated, k) = (-square, self.k);
        let splitter = *self.splitter.get_or_init(|| {
            let largest = self.like.largest();
            let (is_f64, for_f64) = (largest.gt(k.of(1e308)), k.of(134_217_729.0));
            is_f64.select(for_f64, largest.gt(k.of(1e38)).select(k.of(4097.0), k.of(65.0)))
        });
        let scaled = splitter * x;
        let high = scaled + (x - scaled);
        let (rough, low) = (negated + high * high, x - high);
        let cross = high * low;
        self.add(rough + cross + cross + low * low);
    }

    /// Knuth's two-sum gives the error of each step.
    fn total(self) -> Term<'a> {
        let errors = self.steps.into_iter().map(|[before, term, after]| {
            let added = after - before;
            (before - (after - added)) + (term - added)
        });
        let error = errors.reduce(|sum, error| sum + error);
        error.map_or(self.sum, |error| self.sum + error)
    }
}

/// `log sqrt(x² + y²)` without overflow, from `|x|`, `|y|` and the larger of them.
fn log_of_size<'a>(k: &Numbers<'a>, [x, y, larger]: [Term<'a>; 3]) -> Term<'a> {
    let (rough, half, smaller) = (larger.log(), k.of(0.5), x.min(y));
    let (are_equal, ratio) = (smaller.equals(larger), smaller / larger);
    rough + half * are_equal.select(k.of(1.0), ratio * ratio).log1p()
}

/// `log |z| + i arg z`. Near the unit circle the first is `log1p(x² + y² - 1) / 2`.
fn log(z: Term) -> Term {
    let (x, y) = (z.real(), z.imag());
    let (k, xx, yy) = (Numbers::like(x), x * x, y * y);
    let mut excess = ExactSum::new(&k, k.of(-1.0));
    excess.add(xx.max(yy));
    excess.add(xx.min(yy));
    excess.add_error_of_square(y, yy);
    excess.add_error_of_square(x, xx);
    let (excess, x_size, y_size) = (excess.total(), x.abs(), y.abs());
    let far = log_of_size(&k, [x_size, y_size, x_size.max(y_size)]);
    excess.abs().lt(k.of(0.5)).select(k.of(0.5) * excess.log1p(), far).complex(y.atan2(x))
}

/// The real part is `log1p(2x + x² + y²) / 2`, except far out and near -1.
fn log1p(z: Term) -> Term {
    let x = z.real();
    let (k, x_size, y) = (Numbers::like(x), x.abs(), z.imag());
    let y_size = y.abs();
    let larger = x_size.max(y_size);
    let (is_far, far) = (larger.gt(x.largest().sqrt() * k.of(0.01)), log_of_size(&k, [x_size, y_size, larger]));

    let shifted = x + k.of(1.0);
    let is_near_pole = (shifted.abs() + y_size).lt(k.of(0.2));
    let (shifted_square, yy) = (shifted * shifted, y * y);
    let near_pole = k.of(0.5) * (shifted_square + yy).log();

    let mut excess = ExactSum::new(&k, x + x);
    excess.add(yy);
    let xx = x * x;
    excess.add(xx);
    excess.add_error_of_square(y, yy);
    excess.add_error_of_square(x, xx);
    let between = k.of(0.5) * excess.total().log1p();
    is_far.select(far, is_near_pole.select(near_pole, between)).complex(y.atan2(shifted))
}

/// The larger part of the root has the size `u = sqrt((|z| + |x|) / 2)`, and the smaller `v = |y| / 2u`.
fn sqrt(z: Term) -> Term {
    let (signed_x, signed_y) = (z.real(), z.imag());
    let (k, x, y) = (Numbers::like(signed_x), signed_x.abs(), signed_y.abs());
    let [zero, one, two, root_two] = [0.0, 1.0, 2.0, SQRT_2].map(|number| k.of(number));
    let (x_root, y_root) = (x.sqrt(), y.sqrt());
    let u = (k.hypot(x, y) / two + x / two).sqrt();

    // Where that underflows or overflows, the root of the larger part is taken out first.
    let (is_extreme, is_flat) = (u.equals(zero) | u.equals(k.of(f64::INFINITY)), x.gt(y));
    let (ratio, root_ratio) = (x.min(y) / x.max(y), y_root / x_root);
    let size = k.hypot(one, ratio);
    let (flat, steep) = ((one + size).sqrt(), (ratio + size).sqrt());
    let extreme_u = is_flat.select(x_root * (flat / root_two), y_root * (steep / root_two));
    let extreme_v = is_flat.select(y_root * root_ratio / (flat * root_two), y_root / (steep * root_two));
    let (u, v) = (is_extreme.select(extreme_u, u), is_extreme.select(extreme_v, y / (u * two)));

    // On the diagonals, which include 0 and two infinities, there is no ratio.
    let is_diagonal = x.equals(y);
    let u = is_diagonal.select(x_root * k.of((1.0 + SQRT_2).sqrt()) / root_two, u);
    let v = is_diagonal.select(y_root / k.of((2.0 + 2.0 * SQRT_2).sqrt()), v);

    let imaginary = signed_x.lt(zero).select(u, v);
    signed_x.ge(zero).select(u, v).complex(signed_y.lt(zero).select(-imaginary, imaginary))
}
