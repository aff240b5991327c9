//! The custom calls with which JAX does linear algebra on a CPU, such as `lapack_sgetrf_ffi`.

use relit_ir::tensor::Predicate;
use relit_numerics::{self as numerics, Triangular};

use super::prelude::*;
use crate::stablehlo::CustomCall;

#[derive(Clone, Copy)]
pub enum Routine {
    Cholesky,
    Eigen,
    Lu,
    Qr,
    Svd,
    TriangularSolve,
    UnpackQ,
}

pub fn routine(target: &str) -> Option<Routine> {
    Some(match target.strip_prefix("lapack_")?.strip_suffix("_ffi")?.strip_prefix(['s', 'd', 'c', 'z'])? {
        "potrf" => Routine::Cholesky,
        "syevd" | "heevd" => Routine::Eigen,
        "getrf" => Routine::Lu,
        "geqrf" => Routine::Qr,
        "gesdd" | "gesvd" => Routine::Svd,
        "trsm" => Routine::TriangularSolve,
        "orgqr" | "ungqr" => Routine::UnpackQ,
        _ => return None,
    })
}

/// The signs of eigenvectors and singular vectors may differ from LAPACK's.
pub fn call(op: CustomCall, ir: &Ir, args: &Operands, routine: Routine) -> Result<Vec<Datum>> {
    let config = op.attr(ir, "mhlo.backend_config").or(op.backend_config(ir));
    let flag = |name: &str| config?.get(name)?.as_i64().map(|letter| char::from(letter as u8));
    let results = compute(routine, &args.tensors(op.inputs(ir))?, &flag).or_undefined(MISFIT)?;
    let typed = |(at, (result, &value)): (usize, (Option<Tensor<'static>>, &Value))| {
        let element = args.element(value)?;
        let unwanted = || Tensor::splat(value.ty(ir).static_shape()?, &element.of_i64(0));
        let result = result.map_or_else(unwanted, |result| result.into_element(element));
        result.map(Datum::from).or_unsupported(format_args!("result {at} of this routine"))
    };
    results.into_iter().zip(op.outputs(ir)).enumerate().map(typed).collect()
}

/// The results in the order of the call's, with `None` for one that the flags say is not wanted.
fn compute(
    routine: Routine,
    inputs: &[Tensor],
    flag: &dyn Fn(&str) -> Option<char>,
) -> Option<Vec<Option<Tensor<'static>>>> {
    let (a, is_lower) = (inputs.first()?, flag("uplo") == Some('L'));
    let batch = a.shape().split_last_chunk::<2>()?.0;
    let success = Tensor::splat(batch, &Element::I32.of_i64(0))?;
    let adjoint = |x: &Tensor| numerics::conjugate(&numerics::transposed(x)?);
    let results = match routine {
        Routine::Cholesky => {
            // JAX only asks whether the status is 0. A failure fills the triangle with NaN.
            let factor = numerics::cholesky(a, is_lower)?;
            let corner = part(&part(&factor, batch.len(), 0, 1).ok()?, batch.len() + 1, 0, 1).ok()?.reshape(batch)?;
            vec![factor, corner.compare(Predicate::Ne, &corner)?]
        }
        Routine::Eigen => {
            let [values, vectors] = numerics::hermitian_eigen(&if is_lower { a.borrowed() } else { adjoint(a)? })?;
            vec![vectors, values, success]
        }
        Routine::Lu => {
            let [factors, swaps] = numerics::lu(a)?;
            vec![factors, swaps.map_values(|row: i64| row + 1)?, success]
        }
        Routine::Qr => numerics::packed_qr(a)?.into(),
        Routine::Svd => {
            let [values, u, v] = numerics::svd(a, flag("mode") == Some('A'))?;
            let vectors = [u, adjoint(&v)?].map(|vectors| (flag("mode") != Some('N')).then_some(vectors));
            let first = [Some(a.borrowed().into_owned()), Some(values)];
            return Some(first.into_iter().chain(vectors).chain([Some(success)]).collect());
        }
        Routine::TriangularSolve => {
            let how = Triangular {
                left_side: flag("side")? == 'L',
                lower: is_lower,
                unit_diagonal: flag("diag")? == 'U',
                transpose: flag("trans_x")? != 'N',
                conjugate: flag("trans_x")? == 'C',
            };
            let [_, b] = inputs else { return None };
            vec![numerics::triangular_solve(a, b, how)?]
        }
        Routine::UnpackQ => vec![numerics::unpack_q(a, inputs.get(1)?)?],
    };
    Some(results.into_iter().map(Some).collect())
}
