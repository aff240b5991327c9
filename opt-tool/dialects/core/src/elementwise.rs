//! What the kernels of `arith` and `math` share: computing element by element, on scalars, vectors and tensors.

use relit_eval::{Operands, OrFault, Result};
use relit_ir::tensor::{Element, Scalar, Tensor};
use relit_ir::{Float, Int, Ir, Op, Value};

use crate::arith::FastMath;

/// What an element is to a kernel: signless bits, a float, or the answer of a test.
pub trait Lane: Sized {
    fn read(scalar: Scalar) -> Option<Self>;
    fn write(self, element: Element) -> Scalar;
}

impl Lane for Int {
    fn read(scalar: Scalar) -> Option<Int> {
        scalar.as_bool().map(Int::from_bool).or_else(|| scalar.as_int().cloned())
    }

    fn write(self, element: Element) -> Scalar {
        Scalar::Int { value: self, signed: true }.cast(element)
    }
}

impl Lane for Float {
    fn read(scalar: Scalar) -> Option<Float> {
        scalar.as_float()
    }

    fn write(self, _: Element) -> Scalar {
        self.into()
    }
}

impl Lane for bool {
    fn read(scalar: Scalar) -> Option<bool> {
        scalar.as_bool()
    }

    fn write(self, _: Element) -> Scalar {
        self.into()
    }
}

impl Lane for Scalar {
    fn read(scalar: Scalar) -> Option<Scalar> {
        Some(scalar)
    }

    fn write(self, _: Element) -> Scalar {
        self
    }
}

/// The op's only result, from the elements at each index of its `N` operands.
pub fn each<A: Lane, R: Lane, const N: usize>(
    op: Op,
    ir: &Ir,
    args: &Operands,
    compute: impl Fn([A; N]) -> Result<R>,
) -> Result<Tensor<'static>> {
    each_for(op, op.result(ir), ir, args, compute)
}

/// The same for one of several results.
pub fn each_for<A: Lane, R: Lane, const N: usize>(
    op: Op,
    result: Value,
    ir: &Ir,
    args: &Operands,
    compute: impl Fn([A; N]) -> Result<R>,
) -> Result<Tensor<'static>> {
    let (operands, element) = (alike(op, ir, args)?, args.element(result)?);
    let (shape, is_splat) = (operands[0].shape(), operands.iter().all(Tensor::is_splat));
    let lane = |operand: &Tensor, at| operand.get_linear(at).and_then(A::read).expect("the verifier checks the type");
    let value = |at| Ok(compute(std::array::from_fn(|index| lane(&operands[index], at)))?.write(element));
    let computed = match is_splat {
        true => Tensor::splat(shape, &value(0)?),
        false => Tensor::from_scalars(shape, element, (0..operands[0].len()).map(value).collect::<Result<Vec<_>>>()?),
    };
    keeping_promises(op, ir, &operands, computed.valid()?)
}

/// All operands, which must be of one shape.
pub fn alike<'a>(op: Op, ir: &Ir, args: &'a Operands) -> Result<Vec<Tensor<'a>>> {
    let operands = args.tensors(op.operands(ir))?;
    operands
        .iter()
        .all(|operand| operand.shape() == operands[0].shape())
        .or_undefined("its operands differ in shape")?;
    Ok(operands)
}

/// Poison in place of `result`, if it or an operand holds what the op's fast-math flags rule out.
pub fn keeping_promises(op: Op, ir: &Ir, operands: &[Tensor], result: Tensor<'static>) -> Result<Tensor<'static>> {
    let Some(flags) = op.read::<FastMath>(ir, "fastmath") else { return Ok(result) };
    for (flag, is_ruled_out) in
        [(FastMath::NNAN, Float::is_nan as fn(Float) -> bool), (FastMath::NINF, Float::is_infinite)]
    {
        let is_clean = |tensor: &Tensor| tensor.all(|value| !value.as_float().is_some_and(is_ruled_out));
        (!flags.contains(flag) || operands.iter().all(is_clean) && is_clean(&result))
            .or_poison("a fast-math flag rules out one of its values")?;
    }
    Ok(result)
}
