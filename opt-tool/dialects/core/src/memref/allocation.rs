//! Allocating on the heap and on the stack.

use relit_ir::effects::EffectKind;
use relit_rewrite::prelude::*;

use super::layout::{verify_same_element, verify_same_space};
use super::{AllocaScope, Allocation, Dealloc, Layout, Realloc, Store};
use crate::mixed::dynamic_count;
use crate::shaped::{fold_sizes, has_layout, replace_casting, shape_of};

pub fn verify_operand_counts(op: Allocation, ir: &Ir) -> Verdict {
    let (ty, sizes, given) = (op.result_type(ir), op.dynamic_sizes(ir).len(), op.symbol_operands(ir).len());
    let has_sizes = sizes == dynamic_count(shape_of(op.result(ir), ir));
    ensure!(op, ir, has_sizes, "dimension operand count does not equal memref dynamic dimension count");
    let wanted = match ty.layout().and_then(Attr::as_affine_map) {
        Some(map) => map.symbols as usize,
        None => ty.layout().and(Layout::of(ty)).map_or(0, |layout| dynamic_count(&layout.numbers())),
    };
    ensure!(
        op,
        ir,
        given == wanted,
        "symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"
    );
    Ok(())
}

/// Whether what is allocated on the stack inside `op` is freed when control leaves it.
fn is_scope(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::FUNCTION)
        || op.is::<AllocaScope>(ir)
        || matches!(op.name(ir), "scf.for" | "scf.forall" | "scf.parallel")
}

pub fn verify_in_scope(op: Op, ir: &Ir) -> Verdict {
    let is_in_scope = op.ancestors(ir).any(|outer| is_scope(outer, ir));
    ensure!(op, ir, is_in_scope, "requires an ancestor op with AutomaticAllocationScope trait");
    Ok(())
}

pub fn verify_realloc(op: Realloc, ir: &Ir) -> Verdict {
    let fail = |message: String| Err(op.plain_error(ir, message));
    let ty = op.result_type(ir);
    for (role, ty) in [("source", op.source(ir).ty(ir)), ("result", ty)] {
        if has_layout(ty) {
            return fail(format!("unsupported layout for {role} memref type '{ty}'"));
        }
    }
    verify_same_space(op, ir, "source memref", "result")?;
    verify_same_element(op, ir, "source memref")?;
    match (ty.has_static_shape(), op.dynamic_result_size(ir)) {
        (false, None) => fail(format!("missing dimension operand for result type '{ty}'")),
        (true, Some(_)) => fail(format!("unnecessary dimension operand for result type '{ty}'")),
        _ => Ok(()),
    }
}

/// Constant sizes belong in the type.
pub fn constant_sizes(op: Allocation, ir: &mut Ir) -> Rewrite {
    let (shape, sizes) = fold_sizes(shape_of(op.result(ir), ir), op.dynamic_sizes(ir), ir)?;
    let new = NewOp::new(op.def(ir)).operand_groups(&[&sizes, op.symbol_operands(ir)]);
    let ty = op.result_type(ir).with_shape(&shape);
    replace_casting(op, new.inherit(op, ir).result(ty), ir)
}

/// A buffer that is only written and freed is not needed.
pub fn never_read(op: Op, ir: &mut Ir) -> Rewrite {
    let buffer = op.result(ir);
    let is_idle = |user: Op| user.is::<Dealloc>(ir) || user.cast::<Store>(ir).is_some_and(|it| it.value(ir) != buffer);
    let users: Vec<Op> = buffer.users(ir).map(|user| is_idle(user).then_some(user)).collect::<Option<_>>()?;
    users.into_iter().try_for_each(|user| ir.erase(user))?;
    ir.erase(op)
}

/// A scope is not needed if nothing in it can allocate on the stack, or if it ends with the scope around it.
pub fn needless_scope(op: AllocaScope, ir: &mut Ir) -> Rewrite {
    let mut allocates = false;
    op.visit_preorder(ir, &mut |inner| {
        let is_on_stack =
            |effect: &relit_ir::effects::Effect| effect.kind == EffectKind::Allocate && effect.resource != "Default";
        allocates |=
            !inner.has(ir, Flags::RECURSIVE_EFFECTS) && inner.effects(ir).is_none_or(|all| all.iter().any(is_on_stack));
        inner == *op || !is_scope(inner, ir)
    });
    let ends_with_outer = is_scope(op.parent(ir)?, ir)
        && op.parent_region(ir)?.only_block(ir).is_some()
        && op.next(ir).is_some_and(|next| next.has(ir, Flags::TERMINATOR));
    if allocates && !ends_with_outer {
        return None;
    }
    crate::scope::dissolve(op, ir)
}
