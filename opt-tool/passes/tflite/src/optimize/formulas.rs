//! Finds GELU and hard swish, which are `x` times a gate, however their factors are grouped.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{Erf, Erfc};
use relit_tflite_dialects::tfl::{Activation, Add, Div, Gelu, HardSwish, Mul, Neg, Pow, Tanh};

use super::{keeps_shape, plain, uniform};

patterns! {
    pub static PATTERNS = [gated { benefit: 1 }];
}

/// A number times some values.
struct Product {
    coefficient: f64,
    factors: Vec<Value>,
}

impl Product {
    /// No formula here nests its products deeper.
    const DEPTH: usize = 4;

    /// Looks into the products that nothing else uses.
    fn of(values: &[Value], ir: &Ir) -> Product {
        let mut product = Product { coefficient: 1.0, factors: Vec::new() };
        values.iter().for_each(|&value| product.multiply(value, Product::DEPTH, ir));
        product
    }

    /// Whether this is a number times `x`, which other ops may have negated too.
    fn is_multiple(&self, coefficient: f64, x: Value, ir: &Ir) -> bool {
        let is_negation = |&factor: &Value| ir.producer::<Neg>(factor).is_some_and(|op| op.x(ir) == x);
        self.is(coefficient, &[x])
            || matches!(&self.factors[..], [only] if is_negation(only)) && self.has_coefficient(-coefficient)
    }

    fn multiply(&mut self, value: Value, depth: usize, ir: &Ir) {
        if let Some(number) = uniform(value, ir) {
            self.coefficient *= number;
        } else if depth == 0 || !value.has_one_use(ir) {
            self.factors.push(value);
        } else if let Some(op) = plain::<Mul>(value, ir) {
            self.multiply(op.lhs(ir), depth - 1, ir);
            self.multiply(op.rhs(ir), depth - 1, ir);
        } else if let Some(op) = plain::<Div>(value, ir)
            && let Some(divisor) = uniform(op.rhs(ir), ir)
        {
            self.coefficient /= divisor;
            self.multiply(op.lhs(ir), depth - 1, ir);
        } else if let Some(op) = ir.producer::<Neg>(value) {
            self.coefficient = -self.coefficient;
            self.multiply(op.x(ir), depth - 1, ir);
        } else if let Some(op) = ir.producer::<Pow>(value).filter(|op| uniform(op.rhs(ir), ir) == Some(3.0)) {
            self.factors.extend([op.lhs(ir); 3]);
        } else {
            self.factors.push(value);
        }
    }

    fn has_coefficient(&self, number: f64) -> bool {
        (self.coefficient / number - 1.0).abs() < 1e-6
    }

    fn is(&self, coefficient: f64, factors: &[Value]) -> bool {
        self.has_coefficient(coefficient) && self.factors == factors
    }
}

/// The other term of a sum that has a term for which `is_known` holds.
fn other_term(sum: Add, is_known: impl Fn(Value) -> bool, ir: &Ir) -> Option<Value> {
    let (a, b) = (sum.lhs(ir), sum.rhs(ir));
    if is_known(b) { Some(a) } else { is_known(a).then_some(b) }
}

/// The `y` of `y + 1`, if nothing else uses it.
fn less_one(value: Value, ir: &Ir) -> Option<Value> {
    other_term(plain(value, ir)?, |term| uniform(term, ir) == Some(1.0), ir).filter(|term| term.has_one_use(ir))
}

/// `relu6(x + 3)`.
fn is_ramp(gate: Value, x: Value, ir: &Ir) -> bool {
    let sum = ir.producer::<Add>(gate).filter(|sum| sum.fused_activation_function(ir) == Activation::Relu6);
    sum.and_then(|sum| other_term(sum, |term| uniform(term, ir) == Some(3.0), ir)) == Some(x)
}

/// `1 + erf(x / sqrt(2))`, or `erfc(-x / sqrt(2))`.
fn is_normal_distribution(gate: Value, x: Value, ir: &Ir) -> bool {
    let is_scaled = |value, sign: f64| Product::of(&[value], ir).is_multiple(sign * FRAC_1_SQRT_2, x, ir);
    let erf = less_one(gate, ir).and_then(|term| ir.producer::<Erf>(term));
    erf.is_some_and(|erf| is_scaled(erf.x(ir), 1.0))
        || ir.producer::<Erfc>(gate).is_some_and(|op| is_scaled(op.x(ir), -1.0))
}

/// `1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))`.
fn approximates_normal_distribution(gate: Value, x: Value, ir: &Ir) -> Option<()> {
    let argument = Product::of(&[ir.producer::<Tanh>(less_one(gate, ir)?)?.input(ir)], ir);
    let [sum] = argument.factors[..] else { return None };
    let cubic = other_term(plain(sum, ir)?, |term| term == x, ir)?;
    require(argument.has_coefficient(FRAC_2_PI.sqrt()) && sum.has_one_use(ir))?;
    require(Product::of(&[cubic], ir).is(0.044715, &[x; 3]))
}

fn gated(op: Mul, ir: &mut Ir) -> Rewrite {
    require(op.fused_activation_function(ir) == Activation::None && op.result_type(ir).element().is_f32())?;
    let product = Product::of(op.operands(ir), ir);
    let [a, b] = product.factors[..] else { return None };
    let (x, new) = [(a, b), (b, a)].into_iter().find_map(|(x, gate)| {
        if product.has_coefficient(1.0 / 6.0) && is_ramp(gate, x, ir) {
            return Some((x, HardSwish::new(x).untyped()));
        }
        let is_exact = is_normal_distribution(gate, x, ir);
        require(product.has_coefficient(0.5) && (is_exact || approximates_normal_distribution(gate, x, ir).is_some()))?;
        Some((x, Gelu::new(x).approximate(!is_exact).untyped()))
    })?;
    require(keeps_shape(x, op, ir))?;
    new.replace(op, ir)
}
