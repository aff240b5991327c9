//! Folding. `folders.ops` names the folders of particular ops; any pure op on constants is also run by its kernel.

pub mod algebra;
pub mod layout;
pub mod shapes;

use relit_ir::have_compatible_shapes;
use relit_ir::interfaces::Call;
use relit_ir::tensor::{Element, Tensor};
use relit_rewrite::prelude::*;

use super::{NoConstantFold, can_stand_for, kernels};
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
    if op.name(ir) == "tf.StringToNumber" {
        return Some(vec![parse_numbers(*operands.first()?, op.result_type(ir).element())?]);
    }
    // Strings take part as their positions in this table, which is enough for the ops that move or compare them.
    let (mut strings, mut positions) = (Vec::new(), Map::new());
    let mut tensor = |operand: &Attr| match operand.kind() {
        AttrKind::DenseStrings { ty, strings: texts }
            if tf_type::is_string(*ty) && kernels::only_moves_data(op, ir) =>
        {
            let position = |&text: &Name| {
                *positions.entry(text).or_insert_with(|| {
                    strings.push(text);
                    strings.len() as i64 - 1
                })
            };
            let bytes: Vec<u8> = texts.iter().map(position).flat_map(i64::to_le_bytes).collect();
            Tensor::new(ty.shape()?, Element::I64, bytes)
        }
        _ => operand.as_dense()?.tensor(),
    };
    let inputs: Vec<Tensor> = operands.iter().map(&mut tensor).collect::<Option<_>>()?;
    let outputs = kernels::run(op, ir, &inputs).filter(|outputs| outputs.len() == op.results(ir).len())?;
    let attr = |(output, ty): (Tensor, Type)| {
        let exact = Type::tensor(output.shape(), ty.element());
        if !have_compatible_shapes(&[exact, ty]) {
            return None;
        }
        if !tf_type::is_string(ty) {
            return Dense::from_tensor(output, exact).map(Dense::attr);
        }
        let stored = output.iter().take(if output.is_splat() { 1 } else { usize::MAX });
        let texts = stored.map(|position| strings.get(usize::try_from(position.to_i64()?).ok()?).copied());
        Some(Attr::dense_strings(exact, texts.collect::<Option<_>>()?))
    };
    outputs.into_iter().zip(op.result_types(ir)).map(attr).collect()
}

/// The numbers that strings spell. Only plain decimal ones are read.
fn parse_numbers(texts: Attr, element: Type) -> Option<Attr> {
    let AttrKind::DenseStrings { ty, strings } = texts.kind() else { return None };
    let kind = element.as_element()?;
    let parse = |text: &Name| match kind {
        _ if !text.bytes().all(|byte| byte.is_ascii_digit() || b"-.e".contains(&byte)) => None,
        Element::F32 => Some(kind.of_f64(text.parse::<f32>().ok()?.into())),
        Element::I32 => Some(kind.of_i64(text.parse::<i32>().ok()?.into())),
        Element::I64 => Some(kind.of_i64(text.parse().ok()?)),
        _ => None,
    };
    let numbers = match &strings[..] {
        [only] => Tensor::splat(ty.shape()?, &parse(only)?),
        all => Tensor::from_scalars(ty.shape()?, kind, all.iter().map(parse)),
    };
    Dense::from_tensor(numbers?, ty.with_element(element)).map(Dense::attr)
}
