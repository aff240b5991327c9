//! Elementwise formulas of several operands, written on plain numbers.

use crate::{Output, require};
use relit_tensor::{Tensor, shape};

/// Applies `function` to the real operands, which broadcast, in `f64`. The result is of the first one's kind.
pub fn formula<const N: usize>(operands: [&Tensor; N], function: impl Fn([f64; N]) -> f64) -> Output {
    formulas(operands, |values| [function(values)]).map(|[only]| only)
}

/// Like [`formula`], with several results.
pub fn formulas<const N: usize, const M: usize>(
    operands: [&Tensor; N],
    function: impl Fn([f64; N]) -> [f64; M],
) -> Option<[Tensor<'static>; M]> {
    let each = |values: &[f64], out: &mut [f64]| out.copy_from_slice(&function(std::array::from_fn(|at| values[at])));
    apply(&operands, M, &each)?.try_into().ok()
}

/// The one loop behind all formulas, so that each of them compiles to no more than its own arithmetic.
fn apply(operands: &[&Tensor], results: usize, function: &dyn Fn(&[f64], &mut [f64])) -> Option<Vec<Tensor<'static>>> {
    require(!operands.iter().any(|x| x.element().is_complex()))?;
    let shape = operands.iter().try_fold(Vec::new(), |shape, x| shape::broadcast(&shape, x.shape()))?;
    let is_splat = operands.iter().all(|x| x.is_splat());
    let column = |x: &&Tensor| match x.is_splat() {
        true => Some(vec![x.get_linear(0)?.to_f64()]),
        false => Some(x.broadcast_to(&shape)?.values::<f64>()?.into_owned()),
    };
    let columns: Vec<Vec<f64>> = operands.iter().map(column).collect::<Option<_>>()?;
    let count = if is_splat { 1 } else { shape::element_count(&shape)? };
    let (mut values, mut row) = (vec![0.0; operands.len()], vec![0.0; results]);
    let mut outputs = vec![Vec::with_capacity(count); results];
    for position in 0..count {
        values.iter_mut().zip(&columns).for_each(|(value, column)| *value = column[position.min(column.len() - 1)]);
        function(&values, &mut row);
        // Hosts disagree about the bits of a NaN.
        outputs.iter_mut().zip(&row).for_each(|(output, &it)| output.push(if it.is_nan() { f64::NAN } else { it }));
    }
    let element = operands.first()?.element();
    let tensor = |values: &Vec<f64>| match is_splat {
        true => Tensor::splat(&shape, &element.of_f64(values[0])),
        false => Tensor::from_values(&shape, element, values),
    };
    outputs.iter().map(tensor).collect()
}
