//! Patterns that write what replaces an op as a formula: `op.replace(x.unary(Exp::new) - 1.0)`.
//!
//! A function from a [`Site`] is a pattern. Each step makes an op at the cursor, in the order in which Rust evaluates
//! the expression, so a pattern checks all its conditions before its first step.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops;

use relit_ir::{Build, Dense, Ir, Op, Rewrite, Type, Value, View};

use crate::kit::{ConstantOp, Vocabulary};

/// What Rust's operators and [`Term::equals`] stand for.
#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    BitAnd,
    BitOr,
    Equal,
}

/// A dialect's elementwise ops, each made at the cursor. Their operands broadcast.
pub trait Algebra: Vocabulary {
    fn binary(ir: &mut Ir, operator: Operator, x: Value, y: Value) -> Value;

    fn negate(ir: &mut Ir, x: Value) -> Value;

    fn select(ir: &mut Ir, condition: Value, then: Value, otherwise: Value) -> Value;

    fn cast(ir: &mut Ir, x: Value, ty: Type) -> Value;
}

/// The op that is being replaced, a `V`, by ops of the vocabulary `K`.
pub struct Site<'a, K, V = Op> {
    op: V,
    /// Every term can make ops, or operators could not.
    ir: &'a RefCell<&'a mut Ir>,
    vocabulary: PhantomData<K>,
}

/// A tensor in a formula; `*term` is its value. In arithmetic, a number is a scalar of the other side's elements.
pub struct Term<'a, K> {
    value: Value,
    site: Site<'a, K>,
}

impl<K, V: Copy> Copy for Site<'_, K, V> {}
impl<K> Copy for Term<'_, K> {}

impl<K, V: Copy> Clone for Site<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Clone for Term<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> ops::Deref for Term<'_, K> {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

pub(crate) fn apply<K, V, R>(pattern: impl FnOnce(Site<K, V>) -> R, op: V, ir: &mut Ir) -> R {
    pattern(Site { op, ir: &RefCell::new(ir), vocabulary: PhantomData })
}

/// The terms as a group of operands.
pub fn values<K>(terms: &[Term<K>]) -> Vec<Value> {
    terms.iter().map(|term| term.value).collect()
}

impl<'a, K: Algebra, V: View> Site<'a, K, V> {
    /// Forgets the kind of op.
    pub fn untyped(self) -> Site<'a, K> {
        Site { op: self.op.op(), ir: self.ir, vocabulary: PhantomData }
    }

    pub fn term(self, value: Value) -> Term<'a, K> {
        Term { value, site: self.untyped() }
    }

    /// Looks at the op: `op.read(Pack::axis)`.
    pub fn read<T>(self, read: impl FnOnce(V, &Ir) -> T) -> T {
        read(self.op, &self.ir.borrow())
    }

    /// Does what a formula cannot say. No term can be used meanwhile.
    pub fn edit<T>(self, edit: impl FnOnce(V, &mut Ir) -> T) -> T {
        edit(self.op, &mut self.ir.borrow_mut())
    }

    /// The first `N` operands.
    pub fn operands<const N: usize>(self) -> [Term<'a, K>; N] {
        std::array::from_fn(|index| self.term(self.read(|op, ir| op.op().operand(ir, index))))
    }

    pub fn all_operands(self) -> Vec<Term<'a, K>> {
        self.read(|op, ir| op.op().operands(ir).iter().map(|&value| self.term(value)).collect())
    }

    pub fn result_type(self) -> Type {
        self.read(|op, ir| op.op().result_type(ir))
    }

    /// The term for what a function of the kit makes.
    pub fn build(self, make: impl FnOnce(&mut Ir) -> Value) -> Term<'a, K> {
        self.term(self.edit(|_, ir| make(ir)))
    }

    /// Makes an op and returns its first result.
    pub fn make(self, new: impl Build) -> Term<'a, K> {
        self.build(|ir| new.value(ir))
    }

    pub fn make_all(self, new: impl Build) -> Vec<Term<'a, K>> {
        self.edit(|_, ir| new.insert(ir).op().results(ir).iter().map(|&value| self.term(value)).collect())
    }

    pub fn constant(self, value: Dense) -> Term<'a, K> {
        self.build(|ir| K::Const::make(ir, value))
    }

    pub fn scalar(self, element: Type, number: f64) -> Term<'a, K> {
        self.build(|ir| K::Const::scalar(ir, element, number))
    }

    /// A scalar of an integer type.
    pub fn int(self, element: Type, number: i64) -> Term<'a, K> {
        self.constant(Dense::from_i64s(Type::tensor(&[], element), [number]))
    }

    /// See [`ConstantOp::indices`].
    pub fn indices(self, numbers: &[i64]) -> Term<'a, K> {
        self.build(|ir| K::Const::indices(ir, numbers))
    }

    pub fn i64s(self, numbers: &[i64]) -> Term<'a, K> {
        self.build(|ir| K::Const::i64s(ir, numbers))
    }

    pub fn replace(self, result: Term<K>) -> Rewrite {
        self.replace_all(&[result])
    }

    /// Replaces the op with a new one of the same types.
    pub fn replace_with(self, new: impl Build) -> Rewrite {
        self.edit(|op, ir| new.replace(op, ir))
    }

    /// Replaces the op with terms that are new, or are its operands. Its users keep seeing the types that it had.
    pub fn replace_all(self, results: &[Term<K>]) -> Rewrite {
        self.edit(|op, ir| replace::<K>(op.op(), values(results), ir))
    }
}

fn replace<K: Algebra>(op: Op, mut results: Vec<Value>, ir: &mut Ir) -> Rewrite {
    for (new, ty) in results.iter_mut().zip(op.result_types(ir)) {
        if new.ty(ir) != ty && op.operands(ir).contains(new) {
            *new = K::cast(ir, *new, ty);
        } else if new.ty(ir) != ty {
            ir.set_type(*new, ty);
        }
    }
    ir.replace(op, results)
}

impl<'a, K: Algebra> Term<'a, K> {
    pub fn site(self) -> Site<'a, K> {
        self.site
    }

    pub fn ty(self) -> Type {
        self.value.ty(&self.site.ir.borrow())
    }

    pub fn element(self) -> Type {
        self.ty().element()
    }

    pub fn shape(self) -> Option<&'static [i64]> {
        self.ty().shape()
    }

    /// The type of a tensor of its elements and this shape.
    pub fn like(self, shape: &[i64]) -> Type {
        Type::tensor(shape, self.element())
    }

    /// Its elements, if it is a constant of integers.
    pub fn ints(self) -> Option<Vec<i64>> {
        self.value.ints(&self.site.ir.borrow())
    }

    /// A scalar of its element type.
    pub fn scalar(self, number: f64) -> Self {
        self.site.scalar(self.element(), number)
    }

    /// An elementwise op that keeps the type: `x.unary(Exp::new)`.
    pub fn unary<B: Build>(self, new: impl FnOnce(Value) -> B) -> Self {
        self.site.make(new(self.value).result(self.ty()))
    }

    /// An elementwise op that yields bools.
    pub fn test<B: Build>(self, new: impl FnOnce(Value) -> B) -> Self {
        self.site.make(new(self.value).result(self.ty().with_element(Type::i1())))
    }

    /// An op that infers its type: `x.binary(Less::new, 0.5)`.
    pub fn binary<B: Build>(self, new: impl FnOnce(Value, Value) -> B, other: impl Operand<'a, K>) -> Self {
        self.site.make(new(self.value, *other.beside(self)))
    }

    fn operate(self, operator: Operator, other: Self) -> Self {
        self.site.build(|ir| K::binary(ir, operator, self.value, other.value))
    }

    pub fn equals(self, other: impl Operand<'a, K>) -> Self {
        self.operate(Operator::Equal, other.beside(self))
    }

    pub fn select(self, then: Self, otherwise: Self) -> Self {
        self.site.build(|ir| K::select(ir, self.value, then.value, otherwise.value))
    }

    pub fn cast(self, element: Type) -> Self {
        self.cast_to(self.ty().with_element(element))
    }

    pub fn cast_to(self, ty: Type) -> Self {
        self.site.build(|ir| K::cast(ir, self.value, ty))
    }

    /// Casts unless it has these elements already.
    pub fn converted(self, element: Type) -> Self {
        if self.element() == element { self } else { self.cast(element) }
    }

    /// See [`Vocabulary::reshape`].
    pub fn reshape(self, shape: &[i64]) -> Self {
        let ty = self.like(shape);
        self.site.build(|ir| K::reshaping(ir, self.value, shape).result(ty).value(ir))
    }
}

/// A term or a number.
pub trait Operand<'a, K> {
    fn beside(self, other: Term<'a, K>) -> Term<'a, K>;
}

impl<'a, K> Operand<'a, K> for Term<'a, K> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

impl<'a, K: Algebra> Operand<'a, K> for f64 {
    fn beside(self, other: Term<'a, K>) -> Term<'a, K> {
        other.scalar(self)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<'a, K: Algebra, T: Operand<'a, K>> ops::$operator<T> for Term<'a, K> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.operate(Operator::$operator, other.beside(self))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor);

impl<K: Algebra> ops::Neg for Term<'_, K> {
    type Output = Self;

    fn neg(self) -> Self {
        self.site.build(|ir| K::negate(ir, self.value))
    }
}
