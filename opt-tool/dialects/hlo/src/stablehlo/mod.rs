//! The `stablehlo` dialect. It hardly folds: simplifying it is left to passes.

mod kit;
mod terms;

pub use kit::Kit;
use relit_ir::{Attr, Build, Ir, Op, Type, Value};
use relit_syntax::SuggestName;
pub use terms::{Math, Numbers, Site, Term};

use crate::hooks::*;

relit_ir::include_ops!("stablehlo");

impl Constant {
    /// Describes the constant op for an elements attribute.
    pub fn of(value: impl Into<Attr>) -> New<Constant> {
        Constant::new().with_value(value)
    }
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (value.is_elements() && value.ty() == Some(ty)).then(|| Constant::of(value).result(ty).value(ir))
}

fn name_constant(op: Op, ir: &Ir, name: SuggestName) {
    name(op.result(ir), if op.result_type(ir).element().is_integer() { "c" } else { "cst" });
}
