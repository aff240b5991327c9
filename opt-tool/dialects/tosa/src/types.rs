//! The dialect's types, and the elements that its tensors may have.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use crate::{MXINT8_TYPE, SHAPE_TYPE, Variable};

/// `!tosa.shape<rank>`.
pub fn shape_type(rank: usize) -> Type {
    Type::dialect(&SHAPE_TYPE, [Attr::i64(rank as i64)])
}

pub fn shape_rank(ty: Type) -> Option<usize> {
    ty.params(&SHAPE_TYPE)?.first()?.as_i64()?.try_into().ok()
}

/// The type of the numbers that a tensor stores.
pub fn stored_type(ty: Type) -> Type {
    Quantized::of(ty).map_or(ty.element(), |quantized| quantized.storage().ty)
}

pub fn is_number(ty: Type) -> bool {
    let is_quantized =
        || Quantized::new(ty).is_some_and(|it| matches!(it.storage().ty.bit_width(), Some(4 | 8 | 16 | 32)));
    ty.is_signless() || ty.is_unsigned() || ty.is_float() || ty.is(&MXINT8_TYPE) || is_quantized()
}

pub fn is_micro_scaled(ty: Type) -> bool {
    let formats = ["f8E4M3FN", "f8E5M2", "f4E2M1FN", "f6E2M3FN", "f6E3M2FN"];
    ty.is(&MXINT8_TYPE) || ty.as_float().is_some_and(|format| formats.contains(&format.name()))
}

impl Variable {
    /// The type of the tensor that it holds.
    pub fn held_type(self, ir: &Ir) -> Type {
        let sizes = self.var_shape(ir).i64s().map(|size| if size < 0 { DYNAMIC } else { size });
        Type::tensor(&sizes.collect::<Vec<_>>(), self.r#type(ir))
    }
}
