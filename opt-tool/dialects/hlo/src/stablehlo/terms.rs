//! [Formulas](relit_rewrite::formula) in this dialect.

use std::cell::RefCell;

use relit_ir::Float;
use relit_ir::tensor::Tensor;
use relit_rewrite::formula;
use relit_rewrite::prelude::*;

use super::*;
use crate::broadcast;

pub type Site<'a, V = Op> = formula::Site<'a, Kit, V>;
pub type Term<'a> = formula::Term<'a, Kit>;

macro_rules! methods {
    (unary $($name:ident $op:ident),*) => {$(
        fn $name(self) -> Term<'a> {
            self.term().site().make($op::new(*self.term()))
        }
    )*};
    (binary $($name:ident $op:ident),*) => {$(
        fn $name(self, other: Term<'a>) -> Term<'a> {
            self.term().binary($op::new, other)
        }
    )*};
    (compare $($name:ident $direction:ident),*) => {$(
        fn $name(self, other: Term<'a>) -> Term<'a> {
            self.term().binary(|a, b| Compare::new(a, b).comparison_direction(ComparisonDirection::$direction), other)
        }
    )*};
}

/// The elementwise ops that Rust has no operator for. Operands have one shape.
pub trait Math<'a>: Copy {
    fn term(self) -> Term<'a>;

    methods!(unary abs Abs, sign Sign, floor Floor, sqrt Sqrt, exp Exponential, expm1 ExponentialMinusOne, log Log,
        log1p LogPlusOne, sin Sine, cos Cosine, tanh Tanh, real Real, imag Imag, not Not, finite IsFinite);
    methods!(binary max Maximum, min Minimum, pow Power, rem Remainder, atan2 Atan2, complex Complex);
    methods!(compare differs Ne, lt Lt, le Le, gt Gt, ge Ge);

    fn clamp(self, min: Term<'a>, max: Term<'a>) -> Term<'a> {
        min.site().make(Clamp::new(*min, *self.term(), *max))
    }

    fn bitcast(self, element: Type) -> Term<'a> {
        let x = self.term();
        x.site().make(BitcastConvert::new(*x).result(x.ty().with_element(element)))
    }

    /// A new constant of its type, with `number` everywhere.
    fn filled(self, number: f64) -> Term<'a> {
        let element = self.term().element();
        let scalar = || Tensor::scalar(&element.as_element()?.of_f64(number));
        let dense = scalar().and_then(|scalar| Dense::from_tensor(scalar, Type::tensor(&[], element)));
        self.filled_with(dense.expect("the elements are numbers"))
    }

    /// A new constant of its shape, with the element of `scalar` everywhere.
    fn filled_with(self, scalar: Dense) -> Term<'a> {
        self.term().site().build(|ir| broadcast::constant_like(ir, scalar, *self.term()))
    }

    /// A new constant of its type, with a number that depends on the float format: `x.extreme(Float::nan)`.
    fn extreme(self, number: fn(relit_ir::FloatFormat) -> Float) -> Term<'a> {
        self.filled(number(self.term().element().as_float().expect("the elements are floats")).to_f64())
    }

    /// A new constant of its type, with the largest finite number.
    fn largest(self) -> Term<'a> {
        self.extreme(|format| Float::largest(format, false))
    }
}

impl<'a> Math<'a> for Term<'a> {
    fn term(self) -> Term<'a> {
        self
    }
}

/// Constants like one term, each made where it is first needed.
pub struct Numbers<'a> {
    like: Term<'a>,
    made: RefCell<Vec<(f64, Term<'a>)>>,
}

impl<'a> Numbers<'a> {
    pub fn like(like: Term<'a>) -> Numbers<'a> {
        Numbers { like, made: RefCell::default() }
    }

    pub fn of(&self, number: f64) -> Term<'a> {
        let mut made = self.made.borrow_mut();
        if let Some(&(_, term)) = made.iter().find(|(known, _)| *known == number) {
            return term;
        }
        made.push_mut((number, self.like.filled(number))).1
    }

    /// `sqrt(a² + b²)` without overflow, for `b >= 0`.
    pub fn hypot(&self, a: Term<'a>, b: Term<'a>) -> Term<'a> {
        let a = a.abs();
        let (large, small) = (a.max(b), a.min(b));
        let (are_equal, diagonal) = (large.equals(small), self.of(std::f64::consts::SQRT_2) * large);
        let ratio = small / large;
        let square = ratio * ratio;
        let root = (self.of(1.0) + square).sqrt();
        let is_absorbed = root.equals(self.of(1.0)) & square.gt(self.of(0.0));
        are_equal.select(diagonal, is_absorbed.select(large + large * square / self.of(2.0), large * root))
    }
}
