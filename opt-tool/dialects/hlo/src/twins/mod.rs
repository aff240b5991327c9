//! The ops that `stablehlo` and `mhlo` both have. Code for them is written with the views of `stablehlo`.

mod convert;

pub use convert::{to_mhlo, to_stablehlo};
use relit_ir::{Attr, Build, Dense, Dialect, Ir, NewOp, Op, OpDef, OpKind, Value, View};

use crate::{mhlo, stablehlo, translate};

/// Views `op` as a `V` of `stablehlo` if it is one, or is the same op of `mhlo`.
pub fn cast<V: OpKind>(op: Op, ir: &Ir) -> Option<V> {
    let def = op.def(ir);
    let is_twin = || def.dialect == Some(&mhlo::DIALECT) && def.mnemonic() == V::DEF.mnemonic();
    (def == V::DEF || is_twin()).then(|| V::unchecked(op))
}

/// The op that defines `value`, if it is a `V` in either dialect.
pub fn producer<V: OpKind>(value: Value, ir: &Ir) -> Option<V> {
    cast(value.defining_op(ir)?, ir)
}

pub fn is_stablehlo(op: impl View, ir: &Ir) -> bool {
    op.op().def(ir).dialect == Some(&stablehlo::DIALECT)
}

/// The op of `dialect` with the same mnemonic.
pub fn twin(def: &OpDef, dialect: &'static Dialect) -> Option<&'static OpDef> {
    dialect.op(&format!("{}.{}", dialect.name, def.mnemonic()))
}

/// An inherent attribute as `mhlo` spells it: its own enums and records, and tensors for lists.
fn in_mhlo(attr: Attr) -> Attr {
    match attr.as_dense_array() {
        Some(list) => Dense::int_vector(list.element_type(), &list.i64s().collect::<Vec<_>>()).attr(),
        None => translate(attr, &mhlo::DIALECT).unwrap_or(attr),
    }
}

/// For a new op of `stablehlo`.
pub trait Twin: Build {
    /// The same op of `mhlo`, if that has one.
    fn in_mhlo(mut self) -> NewOp {
        let spec = self.spec();
        if let Some(def) = twin(spec.def, &mhlo::DIALECT) {
            spec.def = def;
            for attr in spec.attrs.iter_mut().filter(|attr| def.attr(attr.name.as_str()).is_some()) {
                attr.value = in_mhlo(attr.value);
            }
        }
        self.untyped()
    }

    /// The same op in the dialect of `other`.
    fn beside(self, other: impl View, ir: &Ir) -> NewOp {
        if other.op().def(ir).dialect == Some(&mhlo::DIALECT) { self.in_mhlo() } else { self.untyped() }
    }
}

impl<B: Build> Twin for B {}
