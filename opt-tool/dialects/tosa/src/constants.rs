//! Constant tensors and shapes.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use crate::types::{shape_rank, shape_type, stored_type};
use crate::{Const, ConstShape};

impl ConstantOp for Const {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Const::new().values(value).result(value.ty()).value(ir)
    }
}

impl ConstShape {
    /// Makes a constant shape at the cursor. A dynamic size is written as -1.
    pub fn make(ir: &mut Ir, sizes: &[i64]) -> Value {
        let values = Dense::int_vector(Type::index(), &relit_ir::tensor::shape::spelled(sizes));
        ConstShape::new().values(values).result(shape_type(sizes.len())).value(ir)
    }
}

pub fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    if shape_rank(ty).is_some() {
        return Some(ConstShape::new().values(value.as_dense()?).result(ty).value(ir));
    }
    require(value.is_elements() && value.ty()?.shape() == ty.shape())?;
    Some(Const::new().values(value).result(ty).value(ir))
}

pub fn has_shape_of_values(op: Const, ir: &Ir) -> bool {
    op.values(ir).ty().is_some_and(|ty| ty.shape() == op.result_type(ir).shape())
}

pub fn verify(op: Const, ir: &Ir) -> Verdict {
    let (given, result) = (op.values(ir).ty().filter(|ty| ty.is_tensor()), op.result_type(ir));
    let given = given.ok_or_else(|| op.error(ir, "expected tensors for attr/result type"))?.element();
    let is_storage = Quantized::of(result).is_some_and(|quantized| {
        given == stored_type(result)
            || !quantized.is_signed() && given.is_unsigned() && given.bit_width() == Some(quantized.width())
    });
    ensure!(op, ir, given == result.element() || is_storage, "expected same attr/result element types");
    Ok(())
}

pub fn verify_shape(op: ConstShape, ir: &Ir) -> Verdict {
    let (values, rank) = (op.values(ir), shape_rank(op.result_type(ir)).unwrap_or(0));
    ensure!(op, ir, values.ty().rank() == Some(1), "expect elements in attribute values with rank 1");
    let count = values.len();
    ensure!(
        op,
        ir,
        count == rank || count == 1 && rank == 0,
        "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type"
    );
    Ok(())
}
