//! What the parts of an op become in a `compute` line. The parameter that gets a part decides its type.

use relit_ir::tensor::{Element, Scalar, Tensor};
use relit_ir::{Ir, Type, Value};

use crate::{Datum, Fault, IntoResults, Operands, OrFault, Result, Results, Variable, types};

/// One operand of a definition, which may be variadic or left out.
pub struct Group<'a> {
    pub data: &'a mut [Datum],
    pub values: &'a [Value],
    pub ir: &'a Ir,
    /// See [`Machine::following_runtime`](crate::Machine::following_runtime).
    pub follows_runtime: bool,
}

impl<'a> Group<'a> {
    /// The datum of an operand that is not variadic.
    pub fn only(self) -> Result<&'a mut Datum> {
        self.data.first_mut().or_trap("an operand is missing")
    }
}

pub trait FromOperand<'a>: Sized {
    fn from_operand(group: Group<'a>) -> Result<Self>;
}

/// Where a tensor is wanted, a reference to a variable stands for what it holds.
fn loaded(datum: &mut Datum) -> Result<&mut Datum> {
    if let Datum::Variable(variable) = datum {
        *datum = variable.read()?;
    }
    Ok(datum)
}

/// A tensor with the type that says what its numbers stand for.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub tensor: &'a Tensor<'static>,
    pub ty: Type,
}

impl<'a> Typed<'a> {
    /// The real numbers, if it is quantized.
    pub fn real(self) -> Result<Tensor<'a>> {
        types::to_real(self.ty, self.tensor)
    }
}

macro_rules! from_operand {
    ($($ty:ty = |$group:ident| $read:expr;)*) => {$(
        impl<'a> FromOperand<'a> for $ty {
            fn from_operand($group: Group<'a>) -> Result<Self> {
                $read
            }
        }
    )*};
}

from_operand! {
    &'a Tensor<'a> = |group| loaded(group.only()?)?.tensor();
    // The last user of a tensor gets it without a copy.
    Tensor<'static> = |group| std::mem::replace(loaded(group.only()?)?, Datum::Token).into_tensor();
    Vec<Tensor<'a>> = |group| group.data.iter_mut().map(|datum| Ok(loaded(datum)?.tensor()?.borrowed())).collect();
    Typed<'a> = |group| Ok(Typed { ty: group.values[0].ty(group.ir), tensor: loaded(group.only()?)?.tensor()? });
    Scalar = |group| loaded(group.only()?)?.scalar();
    bool = |group| loaded(group.only()?)?.bool();
    i64 = |group| loaded(group.only()?)?.int();
    f64 = |group| Ok(loaded(group.only()?)?.scalar()?.to_f64());
    Vec<i64> = |group| loaded(group.only()?)?.ints();
    Datum = |group| Ok(std::mem::replace(group.only()?, Datum::Token));
    Vec<Datum> = |group| Ok(group.data.to_vec());
    &'a Variable = |group| group.only()?.variable();
}

/// An operand that may be left out, or be of type `none`.
impl<'a, T: FromOperand<'a>> FromOperand<'a> for Option<T> {
    fn from_operand(group: Group<'a>) -> Result<Self> {
        let is_given = group.values.first().is_some_and(|value| !value.ty(group.ir).is_none());
        is_given.then(|| T::from_operand(group)).transpose()
    }
}

/// What a kernel learns from a result that it is to make: its type, its elements or, if variadic, its count.
pub trait FromResult: Sized {
    fn from_result(values: &[Value], ir: &Ir) -> Result<Self>;
}

impl FromResult for Type {
    fn from_result(values: &[Value], ir: &Ir) -> Result<Type> {
        Ok(values.first().or_unsupported("an op without results")?.ty(ir))
    }
}

impl FromResult for Element {
    fn from_result(values: &[Value], ir: &Ir) -> Result<Element> {
        let ty = Type::from_result(values, ir)?;
        types::element(ty).or_unsupported(format_args!("the type {ty}"))
    }
}

impl FromResult for usize {
    fn from_result(values: &[Value], _: &Ir) -> Result<usize> {
        Ok(values.len())
    }
}

/// What the expression of a `compute` line may give. `None` is a trap: the op has no result for its operands.
pub trait Outcome {
    fn into_outcome(self, args: &Operands) -> Result<Results>;
}

impl<T: IntoResults> Outcome for Result<T> {
    fn into_outcome(self, _: &Operands) -> Result<Results> {
        self.map(T::into_results)
    }
}

impl<T: IntoResults> Outcome for Option<T> {
    fn into_outcome(self, args: &Operands) -> Result<Results> {
        self.map(T::into_results).ok_or_else(|| refusal(args))
    }
}

/// An outcome that the op leaves to the implementation if the flag is set: see [`Operands::note_unspecified`].
pub struct UnspecifiedIf<T>(pub bool, pub T);

impl<T: Outcome> Outcome for UnspecifiedIf<T> {
    fn into_outcome(self, args: &Operands) -> Result<Results> {
        if self.0 {
            args.note_unspecified();
        }
        self.1.into_outcome(args)
    }
}

fn refusal(args: &Operands) -> Fault {
    let shape = |datum: &Datum| datum.tensor().map_or("_".to_owned(), |tensor| format!("{:?}", tensor.shape()));
    let shapes: Vec<_> = args.all().iter().map(shape).collect();
    Fault::trap(format_args!("it has no result for these operands, whose shapes are {}", shapes.join(", ")))
}
