//! Building common ops, and finding what an op refers to.

use relit_core_dialects::func::Func;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;

use super::{Case, Cast, Const, DIALECT, If, IfRegion, New, While, WhileRegion, Yield};
use crate::regions::terminator_of;

/// The attribute that says where an op runs.
pub const DEVICE: &str = "device";

/// Whether `op` is of this dialect, defined or not.
pub fn is_tf_op(op: Op, ir: &Ir) -> bool {
    op.def(ir).dialect == Some(&DIALECT)
}

impl Const {
    /// Describes a constant. A number or string becomes a tensor of rank 0.
    pub fn of(value: impl Into<Attr>) -> New<Const> {
        Const::new().with_value(as_tensor(value.into()))
    }
}

fn as_tensor(value: Attr) -> Attr {
    let scalar = |element| Type::tensor(&[], element);
    match value.as_name() {
        Some(text) => Attr::dense_strings(scalar(crate::tf_type::string()), vec![text]),
        None if value.is_elements() => value,
        None => value.ty().and_then(|ty| Dense::from_elements(scalar(ty), [value])).map_or(value, Dense::attr),
    }
}

pub(super) fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (ty.is_tensor() && as_tensor(value).is_elements()).then(|| Const::of(value).result(ty).value(ir))
}

/// A `tf.Const` at the cursor. A number or string becomes a tensor of rank 0.
pub fn constant(ir: &mut Ir, value: impl Into<Attr>) -> Value {
    Const::of(value).value(ir)
}

/// Whether an op of the kind `V` can have a result of this type.
pub fn can_yield<V: OpKind>(ty: Type) -> bool {
    (V::DEF.results[0].constraint.accepts)(ty)
}

/// A `tf.Cast` at the cursor.
pub fn cast(ir: &mut Ir, value: Value, ty: Type) -> Value {
    Cast::new(value).truncate(false).result(ty).value(ir)
}

/// The attributes that a rewrite hands on to the op that replaces `op`: `device`, and those that start with `_`.
pub fn device_and_underscored_attrs(op: Op, ir: &Ir) -> Vec<NamedAttr> {
    op.attrs(ir).iter().copied().filter(|attr| attr.name == DEVICE || attr.name.starts_with('_')).collect()
}

/// The function that the attribute `name` of `op` refers to, such as `f` of a call.
pub fn function_of(op: Op, ir: &Ir, name: &str) -> Option<Func> {
    ir.resolve_symbol(op, op.attr(ir, name)?)?.cast(ir)
}

impl If {
    pub fn then_function(self, ir: &Ir) -> Option<Func> {
        ir.find_symbol(self, self.then_branch(ir))
    }

    pub fn else_function(self, ir: &Ir) -> Option<Func> {
        ir.find_symbol(self, self.else_branch(ir))
    }
}

impl Case {
    pub fn branch_functions(self, ir: &Ir) -> Option<Vec<Func>> {
        self.branches(ir).into_iter().map(|branch| ir.resolve_symbol(*self, branch)?.cast(ir)).collect()
    }
}

impl While {
    pub fn cond_function(self, ir: &Ir) -> Option<Func> {
        ir.find_symbol(self, self.cond(ir))
    }

    pub fn body_function(self, ir: &Ir) -> Option<Func> {
        ir.find_symbol(self, self.body(ir))
    }
}

impl IfRegion {
    pub fn then_yield(self, ir: &Ir) -> Yield {
        terminator_of(*self, ir, 0)
    }

    pub fn else_yield(self, ir: &Ir) -> Yield {
        terminator_of(*self, ir, 1)
    }
}

impl WhileRegion {
    pub fn cond_yield(self, ir: &Ir) -> Yield {
        terminator_of(*self, ir, 0)
    }

    pub fn body_yield(self, ir: &Ir) -> Yield {
        terminator_of(*self, ir, 1)
    }

    /// Whether the condition hands the loop's values to the body as it got them.
    pub fn forwards_unchanged(self, ir: &Ir) -> bool {
        let forwarded = &self.cond_yield(ir).values(ir)[1..];
        forwarded.is_empty() || forwarded == self.cond(ir).args(ir)
    }
}

/// The inherent attributes of `op`, with the defaults of those that it leaves out.
pub fn attrs_with_defaults(op: Op, ir: &Ir) -> Vec<NamedAttr> {
    let defs = op.def(ir).attrs.iter();
    defs.filter_map(|def| Some(NamedAttr::new(def.name, op.attr_or_default(ir, def.name)?))).collect()
}

/// What a new op takes over from the one that it replaces.
pub trait Heir: Build {
    /// Takes the [`device_and_underscored_attrs`] of `old`.
    fn heir_of(self, old: impl View, ir: &Ir) -> Self {
        self.attrs(device_and_underscored_attrs(old.op(), ir))
    }

    /// Like [`Build::inherit`], but spells out defaults too, as TensorFlow's rewrites do.
    fn inherit_with_defaults(mut self, old: impl View, ir: &Ir) -> Self {
        let (def, mut attrs) = (self.spec().def, attrs_with_defaults(old.op(), ir));
        attrs.retain(|attr| def.attr(&attr.name).is_some() && attr.name != OPERAND_SEGMENTS);
        self.attrs(attrs)
    }
}

impl<B: Build> Heir for B {}

/// Whether `new` can replace `old`. TensorFlow's ops take any compatible type; other users need the same one.
pub fn can_stand_for(ir: &Ir, old: Value, new: Value) -> bool {
    old.ty(ir) == new.ty(ir) || old.users(ir).all(|user| is_tf_op(user, ir))
}

/// Old dumps spell with `tf.` what is now in `tf_type`.
pub(super) fn unknown_mnemonic(is_type: bool, mnemonic: &str) -> String {
    let (kind, sigil) = if is_type { ("types", '!') } else { ("attributes", '#') };
    format!("tf dialect has no {kind}, potentially meant {sigil}tf_type.{mnemonic}")
}
