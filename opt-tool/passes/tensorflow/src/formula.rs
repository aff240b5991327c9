//! Writes what replaces an op as a formula: `op.replace(x.unary::<Exp>() - 1.0)`.
//!
//! Each step makes an op at the cursor, so a rule checks all its conditions before its first step.

use std::cell::RefCell;
use std::ops;

use relit_core_dialects::arith;
use relit_ir::tensor::Tensor;
use relit_ir::{FromAttr, OpDef};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// A pattern that is written with formulas.
pub type Rule = fn(Site) -> Rewrite;

/// The op that is being replaced.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    op: Op,
    ir: &'a RefCell<&'a mut Ir>,
}

/// A tensor in a formula. In arithmetic, a number stands for a scalar of the other side's element type.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    value: Value,
    site: Site<'a>,
}

pub fn apply(rule: impl FnOnce(Site) -> Rewrite, op: Op, ir: &mut Ir) -> Rewrite {
    rule(Site { op, ir: &RefCell::new(ir) })
}

pub fn with_rules<'a>(patterns: Patterns<'a>, rules: &[(&'static OpDef, Rule)]) -> Patterns<'a> {
    rules.iter().fold(patterns, |patterns, &(root, rule)| patterns.with_root(root, move |op, ir| apply(rule, op, ir)))
}

/// Whether an op of the kind `V` can have a result of this type.
pub fn can_yield<V: OpKind>(ty: Type) -> bool {
    (V::DEF.results[0].constraint.accepts)(ty)
}

/// The number of elements in these dimensions together, which may be [`DYNAMIC`].
pub fn product(dims: impl IntoIterator<Item = i64>) -> i64 {
    let known = dims.into_iter().try_fold(1, |total: i64, dim| total.checked_mul(dim).filter(|_| dim != DYNAMIC));
    known.unwrap_or(DYNAMIC)
}

/// A shape as `tf.Reshape` takes it.
pub fn spelled(shape: &[i64]) -> Vec<i64> {
    shape.iter().map(|&dim| if dim == DYNAMIC { -1 } else { dim }).collect()
}

fn values(terms: &[Term]) -> Vec<Value> {
    terms.iter().map(|term| term.value).collect()
}

impl<'a> Site<'a> {
    fn term(self, value: Value) -> Term<'a> {
        Term { value, site: self }
    }

    pub fn inspect<T>(self, read: impl FnOnce(Op, &Ir) -> T) -> T {
        read(self.op, &self.ir.borrow())
    }

    pub fn operands<const N: usize>(self) -> [Term<'a>; N] {
        std::array::from_fn(|index| self.term(self.inspect(|op, ir| op.operand(ir, index))))
    }

    pub fn all_operands(self) -> Vec<Term<'a>> {
        self.inspect(|op, ir| op.operands(ir).iter().map(|&value| self.term(value)).collect())
    }

    pub fn result_type(self) -> Type {
        self.inspect(|op, ir| op.result_type(ir))
    }

    /// An attribute, or its default.
    pub fn read<T: FromAttr>(self, name: &str) -> Option<T> {
        self.inspect(|op, ir| op.attr_or_default(ir, name)?.read())
    }

    pub fn is_set(self, flag: &str) -> bool {
        self.read(flag) == Some(true)
    }

    /// Makes an op and returns its results.
    pub fn make_all<V: View>(self, new: NewOp<V>, operands: &[Term]) -> Vec<Term<'a>> {
        let ir = &mut **self.ir.borrow_mut();
        let op = new.operands(values(operands)).insert(ir).op();
        op.results(ir).iter().map(|&value| self.term(value)).collect()
    }

    pub fn make<V: View>(self, new: NewOp<V>, operands: &[Term]) -> Term<'a> {
        self.make_all(new, operands)[0]
    }

    /// Makes an op that has no attributes.
    pub fn typed<V: OpKind>(self, operands: &[Term], ty: Type) -> Term<'a> {
        self.make(V::build().result(ty), operands)
    }

    pub fn constant(self, value: impl Into<Attr>) -> Term<'a> {
        self.make(tf::Const::of(value), &[])
    }

    /// A scalar of a numeric type.
    pub fn scalar(self, element: Type, number: f64) -> Term<'a> {
        let tensor = element.as_element().and_then(|element| Tensor::scalar(&element.of_f64(number)));
        let dense = tensor.and_then(|tensor| Dense::from_tensor(tensor, Type::tensor(&[], element)));
        self.constant(dense.expect("rules make scalars of numeric types only"))
    }

    pub fn i32s(self, numbers: &[i64]) -> Term<'a> {
        self.constant(Dense::int_vector(Type::i32(), numbers))
    }

    pub fn i64s(self, numbers: &[i64]) -> Term<'a> {
        self.constant(Dense::int_vector(Type::i64(), numbers))
    }

    /// A vector that is an `arith.constant` rather than a `tf.Const`.
    pub fn arith_ints(self, element: Type, numbers: &[i64]) -> Term<'a> {
        let value = Dense::int_vector(element, numbers);
        self.make(arith::Constant::build().attr("value", value).result(value.ty()), &[])
    }

    /// Joins tensors along `axis`.
    pub fn concat(self, parts: &[Term<'a>], axis: Term<'a>, ty: Type) -> Term<'a> {
        self.typed::<tf::ConcatV2>(&[parts, &[axis]].concat(), ty)
    }

    /// A vector of scalars.
    pub fn pack(self, scalars: &[Term]) -> Term<'a> {
        self.make(
            tf::Pack::build().attr("axis", Attr::i64(0)).result(scalars[0].like(&[scalars.len() as i64])),
            scalars,
        )
    }

    pub fn replace(self, result: Term) -> Rewrite {
        self.replace_all(&[result])
    }

    /// Like [`Site::replace`], but a more exact type stays if the op's users take it.
    pub fn replace_refining(self, result: Term) -> Rewrite {
        let is_accepted = tf::can_stand_for(&self.ir.borrow(), self.op.result(&self.ir.borrow()), result.value);
        if is_accepted && relit_ir::have_compatible_shapes(&[result.ty(), self.result_type()]) {
            return self.ir.borrow_mut().replace(self.op, [result.value]);
        }
        self.replace(result)
    }

    /// Replaces the op with terms that are new, or are its operands. Its users keep seeing the types that it had.
    pub fn replace_all(self, results: &[Term]) -> Rewrite {
        let ir = &mut **self.ir.borrow_mut();
        let mut results = values(results);
        for (new, ty) in results.iter_mut().zip(self.op.result_types(ir)) {
            if new.ty(ir) != ty && self.op.operands(ir).contains(new) {
                *new = tf::cast(ir, *new, ty);
            } else if new.ty(ir) != ty {
                ir.set_type(*new, ty);
            }
        }
        ir.replace(self.op, results)
    }
}

impl<'a> Term<'a> {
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
        tf::constant_ints(self.value, &self.site.ir.borrow())
    }

    /// A scalar of its element type.
    pub fn scalar(self, number: f64) -> Term<'a> {
        self.site.scalar(self.element(), number)
    }

    /// An elementwise op that keeps the type.
    pub fn unary<V: OpKind>(self) -> Term<'a> {
        self.site.typed::<V>(&[self], self.ty())
    }

    /// An elementwise op that yields bools.
    pub fn test<V: OpKind>(self) -> Term<'a> {
        self.site.typed::<V>(&[self], self.ty().with_element(Type::i1()))
    }

    /// An elementwise op that broadcasts.
    pub fn binary<V: OpKind>(self, other: impl Operand<'a>) -> Term<'a> {
        self.site.make(V::build(), &[self, other.beside(self)])
    }

    pub fn equals(self, other: impl Operand<'a>) -> Term<'a> {
        self.site.make(tf::Equal::build().attr("incompatible_shape_error", true), &[self, other.beside(self)])
    }

    pub fn select(self, then: Term<'a>, otherwise: Term<'a>) -> Term<'a> {
        self.site.make(tf::SelectV2::build(), &[self, then, otherwise])
    }

    pub fn clip(self, min: Term<'a>, max: Term<'a>) -> Term<'a> {
        self.site.typed::<tf::ClipByValue>(&[self, min, max], self.ty())
    }

    pub fn cast(self, element: Type) -> Term<'a> {
        self.site.make(tf::Cast::build().attr("Truncate", false).result(self.ty().with_element(element)), &[self])
    }

    /// Casts unless it has these elements already.
    pub fn converted(self, element: Type) -> Term<'a> {
        if self.element() == element { self } else { self.cast(element) }
    }

    /// Its `tf.Shape`, as a vector of `element`.
    pub fn sizes(self, element: Type) -> Term<'a> {
        let rank = self.ty().rank().map_or(DYNAMIC, |rank| rank as i64);
        self.site.typed::<tf::Shape>(&[self], Type::tensor(&[rank], element))
    }

    /// Reshapes to a shape of which at most one dimension is unknown.
    pub fn reshape(self, shape: &[i64]) -> Term<'a> {
        self.reshape_by(self.site.i64s(&spelled(shape)), shape)
    }

    /// Reshapes to `sizes`, of which `shape` is what is known.
    pub fn reshape_by(self, sizes: Term<'a>, shape: &[i64]) -> Term<'a> {
        self.site.typed::<tf::Reshape>(&[self, sizes], self.like(shape))
    }

    /// Transposes by `order`, of which `constant` makes the operand.
    pub fn transpose(self, order: &[i64], constant: impl FnOnce(&[i64]) -> Term<'a>) -> Term<'a> {
        let shape: Option<Vec<i64>> =
            self.shape().map(|shape| order.iter().map(|&axis| shape[axis as usize]).collect());
        self.site.typed::<tf::Transpose>(&[self, constant(order)], Type::tensor_of(shape.as_deref(), self.element()))
    }

    /// Cuts the first dimension, which has the size `count`, into pieces of size 1.
    pub fn split(self, count: usize, piece: &[i64]) -> Vec<Term<'a>> {
        let axis = self.site.scalar(Type::i32(), 0.0);
        self.site.make_all(tf::Split::build().results(vec![self.like(piece); count]), &[axis, self])
    }

    /// The `count` slices along `axis`, each without that dimension.
    pub fn unpack(self, axis: i64, count: usize, piece: &[i64]) -> Vec<Term<'a>> {
        let unpack = tf::Unpack::build().attr("axis", Attr::i64(axis));
        self.site.make_all(unpack.results(vec![self.like(piece); count]), &[self])
    }

    pub fn reduce<V: OpKind>(self, axes: Term<'a>, keep_dims: bool, shape: Option<&[i64]>) -> Term<'a> {
        let ty = Type::tensor_of(shape, self.element());
        self.site.make(V::build().attr("keep_dims", keep_dims).result(ty), &[self, axes])
    }
}

/// A term or a number.
pub trait Operand<'a> {
    fn beside(self, other: Term<'a>) -> Term<'a>;
}

impl<'a> Operand<'a> for Term<'a> {
    fn beside(self, _: Term<'a>) -> Term<'a> {
        self
    }
}

impl<'a> Operand<'a> for f64 {
    fn beside(self, other: Term<'a>) -> Term<'a> {
        other.scalar(self)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident),*) => {$(
        impl<'a, T: Operand<'a>> ops::$operator<T> for Term<'a> {
            type Output = Term<'a>;

            fn $method(self, other: T) -> Term<'a> {
                self.binary::<tf::$op>(other)
            }
        }
    )*};
}

operators!(Add add AddV2, Sub sub Sub, Mul mul Mul, Div div Div, BitAnd bitand LogicalAnd, BitOr bitor LogicalOr);

impl<'a> ops::Neg for Term<'a> {
    type Output = Term<'a>;

    fn neg(self) -> Term<'a> {
        self.unary::<tf::Neg>()
    }
}
