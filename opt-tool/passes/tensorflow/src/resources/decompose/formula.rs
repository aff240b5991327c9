//! Writing `tf` ops as arithmetic. Ops are made in the order in which Rust evaluates the expression.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::resources::{assign, held_type, read};

/// Makes ops at the cursor.
pub struct Formula<'ir> {
    ir: RefCell<&'ir mut Ir>,
    /// The element type of numbers, and of variables whose type does not say.
    element: Type,
}

/// A value within a formula.
#[derive(Clone, Copy)]
pub struct Term<'f, 'ir> {
    pub value: Value,
    formula: &'f Formula<'ir>,
}

/// Replaces `op`, whose last operand holds numbers, with the ops that `rule` makes from its `N` operands.
pub fn update<const N: usize>(
    op: impl View,
    ir: &mut Ir,
    rule: impl for<'f, 'ir> FnOnce(&'f Formula<'ir>, [Term<'f, 'ir>; N]),
) -> Rewrite {
    let operands: [Value; N] = op.op().operands(ir).try_into().ok()?;
    let element = operands.last()?.ty(ir).element();
    tf::splat(Type::tensor(&[], element), 0)?;
    let formula = Formula::new(ir, element);
    rule(&formula, operands.map(|operand| formula.term(operand)));
    ir.erase(op)
}

impl<'ir> Formula<'ir> {
    pub fn new(ir: &'ir mut Ir, element: Type) -> Self {
        Formula { ir: RefCell::new(ir), element }
    }

    /// What reading `resource` gives.
    pub fn value_type(resource: Value, element: Type, ir: &Ir) -> Type {
        held_type(resource, ir).unwrap_or(Type::unranked_tensor(element))
    }

    pub fn term(&self, value: Value) -> Term<'_, 'ir> {
        Term { value, formula: self }
    }

    pub fn make(&self, build: impl FnOnce(&mut Ir) -> Value) -> Term<'_, 'ir> {
        self.term(build(&mut self.ir.borrow_mut()))
    }

    pub fn number(&self, number: i64) -> Term<'_, 'ir> {
        let value = tf::splat(Type::tensor(&[], self.element), number).expect("the elements are numbers");
        self.make(|ir| tf::constant(ir, value))
    }

    /// An op that infers its result type.
    pub fn op<V: OpKind>(&self, operands: &[Term]) -> Term<'_, 'ir> {
        self.make(|ir| V::build().operands(operands.iter().map(|term| term.value).collect::<Vec<_>>()).value(ir))
    }

    /// An op with the type of the operand at `like`.
    pub fn op_like<V: OpKind>(&self, like: usize, operands: [Term; 3]) -> Term<'_, 'ir> {
        let values = operands.map(|term| term.value);
        self.make(|ir| V::build().operands(values).result(values[like].ty(ir)).value(ir))
    }

    pub fn read(&self, variable: Term) -> Term<'_, 'ir> {
        self.make(|ir| read(ir, variable.value, Self::value_type(variable.value, self.element, ir)))
    }

    pub fn assign(&self, variable: Term, value: Term) {
        assign(&mut self.ir.borrow_mut(), variable.value, value.value);
    }
}

impl Term<'_, '_> {
    pub fn square(self) -> Self {
        self.formula.op::<tf::Square>(&[self])
    }

    pub fn sqrt(self) -> Self {
        self.formula.op::<tf::Sqrt>(&[self])
    }

    pub fn pow(self, exponent: Self) -> Self {
        self.formula.op::<tf::Pow>(&[self, exponent])
    }
}

impl Neg for Term<'_, '_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.formula.op::<tf::Neg>(&[self])
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident),*) => {$(
        impl $operator for Term<'_, '_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.formula.op::<tf::$op>(&[self, other])
            }
        }
    )*};
}

operators!(Add add AddV2, Sub sub Sub, Mul mul Mul, Div div Div);
