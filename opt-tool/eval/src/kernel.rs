//! The interfaces by which an op says what it computes.

use relit_ir::tensor::{Scalar, Tensor};
use relit_ir::{Ir, Op, OpDef, Type};
use smallvec::SmallVec;

use crate::{Datum, Machine, Operands, Result, Variable, types};

/// One datum for each result of an op.
pub type Results = SmallVec<[Datum; 2]>;

type PlainKernel = fn(Op, &Ir, &mut Operands) -> Result<Results>;

/// On an op: computes its results.
pub enum Kernel {
    /// From a `kernel` line.
    Plain(PlainKernel),
    /// From a `control` line.
    Control(fn(Op, &Ir, &mut Operands, &mut Machine) -> Result<Results>),
}

/// On a dialect: the kernels of ops that it allows but does not define.
pub struct KernelsByName(pub fn(&str) -> Option<&'static Kernel>);

/// On an op: its kernel gets the real numbers of quantized operands, and its results are quantized afterwards.
pub struct OnRealValues;

/// On an op that is not `Elementwise`, but works so on operands of one shape, as a `select` does.
pub struct Lifts;

/// On a terminator with several successors: the index of the one to take.
pub struct ChoosesSuccessor(pub fn(Op, &Ir, &Operands) -> Result<usize>);

impl Kernel {
    pub fn of(def: &OpDef) -> Option<&'static Kernel> {
        def.interfaces.get().or_else(|| def.dialect_interface::<KernelsByName>()?.0(def.mnemonic()))
    }
}

/// Calls a kernel through `compute`, and holds each result to the `result_type` of its own.
pub(crate) fn apply(
    op: Op,
    ir: &Ir,
    args: &mut Operands,
    result_type: impl Fn(Type) -> Type,
    compute: impl FnOnce(&mut Operands) -> Result<Results>,
) -> Result<Results> {
    let on_real_values = op.interface::<OnRealValues>(ir).is_some();
    if on_real_values {
        args.dequantize()?;
    }
    let results = compute(args)?;
    if results.len() != op.results(ir).len() {
        return Err(crate::Fault::undefined(format_args!("it gives {} results", results.len())));
    }
    let finish = |(mut datum, value): (Datum, &relit_ir::Value)| {
        let ty = result_type(value.ty(ir));
        if on_real_values && types::interface::<types::Scaled>(ty).is_some() {
            datum = types::from_real(ty, datum.into_tensor()?)?.into();
        }
        types::conform(datum, ty)
    };
    results.into_iter().zip(op.results(ir)).map(finish).collect()
}

/// What a kernel may return: nothing, one datum, or a vector, array or pair of them.
pub trait IntoResults {
    fn into_results(self) -> Results;
}

macro_rules! single_results {
    ($($ty:ty),*) => {$(
        impl IntoResults for $ty {
            fn into_results(self) -> Results {
                smallvec::smallvec![self.into()]
            }
        }
    )*};
}

single_results!(Datum, Tensor<'static>, Scalar, bool, Variable);

impl IntoResults for () {
    fn into_results(self) -> Results {
        Results::new()
    }
}

impl IntoResults for Results {
    fn into_results(self) -> Results {
        self
    }
}

impl<T: Into<Datum>> IntoResults for Vec<T> {
    fn into_results(self) -> Results {
        self.into_iter().map(Into::into).collect()
    }
}

impl<T: Into<Datum>, const N: usize> IntoResults for [T; N] {
    fn into_results(self) -> Results {
        self.into_iter().map(Into::into).collect()
    }
}

impl<A: IntoResults, B: IntoResults> IntoResults for (A, B) {
    fn into_results(self) -> Results {
        self.0.into_results().into_iter().chain(self.1.into_results()).collect()
    }
}
