//! The `ub` dialect: values and paths whose behaviour is undefined.

use relit_rewrite::prelude::*;

relit_ir::include_ops!("ub");

/// `#ub.poison`, the constant value of `ub.poison`.
pub fn poison() -> Attr {
    Attr::dialect(&POISON_ATTR, [])
}

#[inline]
pub fn is_poison(constant: Attr) -> bool {
    constant.is(&POISON_ATTR)
}

pub(crate) fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    is_poison(value).then(|| Poison::new().result(ty).value(ir))
}
