//! Folding. `folders.ops` names the folders of particular ops; any pure op on constants is also run by its kernel.

pub mod algebra;
pub mod layout;
pub mod shapes;

use relit_ir::have_compatible_shapes;
use relit_ir::interfaces::Call;
use relit_ir::tensor::Tensor;
use relit_rewrite::prelude::*;

use super::{NoConstantFold, can_stand_for};
use crate::tf_type;

type Constants<'a> = &'a [Option<Attr>];

fn to_value(op: Op, ir: &Ir, value: Value) -> Fold {
    can_stand_for(ir, op.result(ir), value).then(|| value.into())
}

/// Whether `constant` is a splat of integers or floats that equal `number`. For zero, the sign does not count.
pub(super) fn is_splat_of(constant: Option<Attr>, number: f64) -> bool {
    let value = constant.and_then(|constant| constant.as_dense()?.splat_value());
    value.is_some_and(|value| value.as_f64().or(value.as_i64().map(|int| int as f64)) == Some(number))
}

/// A splat of `number`, if `ty` is a static tensor of numbers.
pub fn splat(ty: Type, number: i64) -> Option<Dense> {
    Dense::from_tensor(Tensor::splat(ty.static_shape()?, &ty.element().as_element()?.of_i64(number))?, ty)
}

/// Folds a pure op whose results are empty, or whose operands are constants.
pub fn by_kernel(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let is_empty =
        |value: &Value| value.ty(ir).element_count() == Some(0) && value.ty(ir).element().bit_width().is_some();
    let all_empty = op.results(ir).iter().all(is_empty) && !op.has(ir, Flags::UNREGISTERED);
    if !(all_empty || constants.iter().all(Option::is_some)) || !may_evaluate(op, ir) || !is_worth_folding(op, ir) {
        return None;
    }
    if all_empty {
        return Some(op.result_types(ir).into_iter().map(|ty| Dense::from_bytes(ty, Vec::new())).collect());
    }
    whatever_the_size(op, constants, ir)
}

pub fn whatever_the_size(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let operands: Vec<Attr> = constants.iter().copied().collect::<Option<_>>()?;
    Some(evaluate(op, ir, &operands)?.into_iter().collect())
}

fn may_evaluate(op: Op, ir: &Ir) -> bool {
    !op.results(ir).is_empty()
        && op.regions(ir).is_empty()
        && !op.is::<NoConstantFold>(ir)
        && op.interface::<Call>(ir).is_none()
        && op.is_effect_free(ir)
}

/// Folding must not make a model much larger, nor spend long on a huge one.
fn is_worth_folding(op: Op, ir: &Ir) -> bool {
    const SMALL_RESULT_BITS: i64 = 8 << 13;
    const MAX_OPERAND_BITS: i64 = 128 << 23;
    let mut all_known = true;
    let mut total = |values: &[Value]| {
        let sized = values.iter().filter_map(|value| Some((value.ty(ir), value.ty(ir).element().bit_width()?)));
        sized.fold(0i64, |total, (ty, width)| {
            all_known &= ty.has_static_shape();
            let count = if ty.has_static_shape() { ty.element_count().unwrap_or(i64::MAX) } else { 0 };
            total.saturating_add(count.saturating_mul(width.into()))
        })
    };
    let (operands, results) = (total(op.operands(ir)), total(op.results(ir)));
    operands <= MAX_OPERAND_BITS && (!all_known || results <= SMALL_RESULT_BITS.max(2 * operands))
}

/// The results of `op` for these operands. `None` if there is no kernel for it, or if the kernel would fail.
pub fn evaluate(op: Op, ir: &Ir, operands: &[Attr]) -> Option<Vec<Attr>> {
    let results = relit_eval::fold(op, &Vec::from_iter(operands.iter().copied().map(Some)), ir)?;
    let attr = |(result, ty): (Tensor, Type)| {
        let exact = Type::tensor(result.shape(), ty.element());
        relit_eval::attr_of(result, exact)
    };
    results.into_iter().zip(op.result_types(ir)).map(attr).collect()
}
