//! The dialects with which TFRT falls back on TensorFlow's own kernels and tensors.

use relit_rewrite::prelude::*;

use self::tfrt_fallback_async::{ConstDenseTensor, ConstStringTensor, FromHandle, ToHandle};
use crate::corert;

/// The types of the other two.
pub mod tfrt_fallback {
    use relit_ir::Type;

    relit_ir::include_ops!("tfrt_fallback");

    /// `!tfrt_fallback.tf_tensor`.
    pub fn tensor() -> Type {
        Type::dialect(&TF_TENSOR_TYPE, [])
    }

    /// `!tfrt_fallback.tf_allocator`.
    pub fn allocator() -> Type {
        Type::dialect(&TF_ALLOCATOR_TYPE, [])
    }
}

/// Kernels that run as soon as their operands are ready.
pub mod tfrt_fallback_async {
    use super::skip_handles;

    relit_ir::include_ops!("tfrt_fallback_async");
}

/// Kernels that run one after another.
pub mod tfrt_fallback_sync {
    relit_ir::include_ops!("tfrt_fallback_sync");
}

/// A handle that was made from a constant, or from a tensor on the same device, need not be converted.
/// The other operands each get a conversion of their own, so that none waits for another.
fn skip_handles(op: FromHandle, ir: &mut Ir) -> Rewrite {
    let original = |handle: Value, ir: &Ir| {
        let conversion = ir.producer::<ToHandle>(handle).filter(|conversion| conversion.device(ir) == op.device(ir))?;
        Some(conversion.args(ir)[handle.index(ir)])
    };
    let constant = |handle: Value, ir: &Ir| {
        let producer = handle.defining_op(ir)?;
        let dense = producer.is::<corert::ConstDenseTensor>(ir).then_some(ConstDenseTensor::DEF);
        let def = dense.or(producer.is::<corert::ConstStringTensor>(ir).then_some(ConstStringTensor::DEF))?;
        Some(NewOp::new(def).attrs(producer.attrs(ir)))
    };
    let handles = op.args(ir).to_vec();
    handles.iter().find(|&&handle| original(handle, ir).is_some() || constant(handle, ir).is_some())?;
    let convert = |handle| {
        original(handle, ir).unwrap_or_else(|| {
            let conversion = || FromHandle::new([handle]).attrs(op.attrs(ir)).untyped();
            constant(handle, ir).unwrap_or_else(conversion).result(tfrt_fallback::tensor()).value(ir)
        })
    };
    let tensors: Vec<Value> = handles.into_iter().map(convert).collect();
    ir.replace(op, tensors)
}
