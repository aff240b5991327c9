//! Between attributes and data, and constant folding on that bridge.

use relit_ir::tensor::{Scalar, Tensor, shape};
use relit_ir::{Attr, AttrKind, Dense, Ir, Op, Type};

use crate::{Datum, Kernel, Operands, kernel, strings, types};

/// What a constant attribute holds. Dense elements are not copied.
pub fn datum_of(attr: Attr) -> Option<Datum> {
    if attr.is_unit() { Some(Datum::Token) } else { tensor_of(attr).map(Datum::from) }
}

fn tensor_of(attr: Attr) -> Option<Tensor<'static>> {
    match attr.kind() {
        AttrKind::Int(value, ty) => {
            Tensor::scalar(&Scalar::Int { value: value.clone(), signed: false }.cast(ty.as_element()?))
        }
        AttrKind::Float(value) => Tensor::scalar(&Scalar::Float(*value)),
        AttrKind::Dense { .. } => attr.as_dense()?.tensor(),
        AttrKind::DenseArray { .. } => attr.as_dense_array()?.tensor(),
        AttrKind::String(text, _) => strings::tensor(&[], &[*text]),
        AttrKind::DenseStrings { ty, strings } => strings::tensor(ty.shape()?, strings),
        AttrKind::Resource { ty, resource } => {
            Tensor::new(ty.shape()?, types::element(*ty)?, &resource.blob().get()?.bytes[..])
        }
        AttrKind::Sparse { ty, indices, values } => densify(ty.shape()?, &tensor_of(*indices)?, &tensor_of(*values)?),
        _ => None,
    }
}

fn densify(shape: &[i64], indices: &Tensor, values: &Tensor) -> Option<Tensor<'static>> {
    let (element, indices, given) = (values.element(), indices.to_i64s()?, values.expanded_data()?);
    let mut data = Tensor::splat(shape, &element.of_i64(0))?.expanded_data()?.into_owned();
    for (at, bytes) in given.chunks(element.size()).enumerate() {
        let position = shape::linear_index(shape, indices.get(at * shape.len()..(at + 1) * shape.len())?)?;
        data[position * bytes.len()..][..bytes.len()].copy_from_slice(bytes);
    }
    Tensor::new(shape, element, data)
}

/// A tensor as a constant for a value of type `ty`, with the tensor's own shape. `None` for quantized elements.
pub fn attr_of(tensor: Tensor, ty: Type) -> Option<Attr> {
    if types::is_string(ty) {
        return Some(Attr::dense_strings(ty.with_shape(tensor.shape()), strings::of(&tensor)?));
    }
    let is_scalar = !ty.is_shaped() && tensor.rank() == 0;
    let dense = Dense::from_tensor(tensor, ty)?;
    Some(if is_scalar { dense.element(0) } else { dense.attr() })
}

/// Runs the plain kernel of `op` on the `constants` of all its operands. `None` if it has none, or if it faults.
/// The caller decides whether the results are worth keeping, and makes attributes of them with [`attr_of`].
pub fn fold(op: Op, constants: &[Option<Attr>], ir: &Ir) -> Option<Vec<Tensor<'static>>> {
    let Kernel::Plain(compute) = Kernel::of(op.def(ir))? else { return None };
    if constants.contains(&None) {
        return None;
    }
    let operand =
        |(attr, value): (&Option<Attr>, &relit_ir::Value)| types::conform(datum_of((*attr)?)?, value.ty(ir)).ok();
    let data = constants.iter().zip(op.operands(ir)).map(operand).collect::<Option<Vec<_>>>()?;
    let results =
        kernel::apply(op, ir, &mut Operands::new(op, ir, data), |ty| ty, |args| compute(op, ir, args)).ok()?;
    results.into_iter().map(|datum| datum.into_tensor().ok()).collect()
}
