//! The dialect's types, and the result types of its ops.

use relit_ir::def::ParamDef;
use relit_ir::have_compatible_shapes;
use relit_rewrite::prelude::*;

use super::{SHAPE_TYPE, SIZE_TYPE, VALUE_SHAPE_TYPE, WITNESS_TYPE};

type Inferred = Result<Vec<Type>, Diagnostic>;

pub fn shape_type() -> Type {
    Type::dialect(&SHAPE_TYPE, [])
}

pub fn size_type() -> Type {
    Type::dialect(&SIZE_TYPE, [])
}

pub fn witness_type() -> Type {
    Type::dialect(&WITNESS_TYPE, [])
}

/// The type of the extents of a shape of this rank, if that is known.
pub fn extent_tensor(rank: Option<usize>) -> Type {
    Type::tensor(&[rank.map_or(DYNAMIC, |rank| rank as i64)], Type::index())
}

pub(super) fn is_extent_tensor(ty: Type) -> bool {
    ty.is_tensor() && ty.rank() == Some(1) && ty.element().is_index()
}

fn may_have_error(op: Op, ir: &Ir) -> bool {
    let can_hold_error = |ty: Type| [&SHAPE_TYPE, &SIZE_TYPE, &VALUE_SHAPE_TYPE].iter().any(|def| ty.is(def));
    op.operands(ir).iter().any(|operand| can_hold_error(operand.ty(ir)))
}

pub(super) fn verify_propagates(op: Op, ir: &Ir, wanted: &ParamDef) -> Verdict {
    ensure!(
        op,
        ir,
        !may_have_error(op, ir) || op.result_type(ir).is(wanted),
        "if at least one of the operands can hold error values then the result must be of type `{}` to propagate them",
        wanted.mnemonic
    );
    Ok(())
}

pub(super) fn size_result(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![if may_have_error(op, ir) { size_type() } else { Type::index() }])
}

pub(super) fn shape_of_result(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![if may_have_error(op, ir) {
        shape_type()
    } else {
        extent_tensor(super::ShapeOf::wrap(op).arg(ir).ty(ir).rank())
    }])
}

pub(super) fn extreme_result(op: Op, ir: &Ir) -> Inferred {
    let [a, b] = [0, 1].map(|at| op.operand(ir, at).ty(ir));
    Ok(vec![if a == b { a } else { size_type() }])
}

pub(super) fn meet_result(op: Op, ir: &Ir) -> Inferred {
    let [a, b] = [0, 1].map(|at| op.operand(ir, at).ty(ir));
    let fail = |message| Err(Diagnostic::error(op.location(ir), message));
    if is_size(a) != is_size(b) {
        return fail("requires all sizes or shapes");
    }
    if a.is_tensor() && b.is_tensor() && !have_compatible_shapes(&[a, b]) {
        return fail("unequal shape cardinality");
    }
    // A type that can hold an error wins, and then one that does not fix the rank.
    let prefers_b = b.def().is_some() || a.is_tensor() && !b.has_static_shape();
    Ok(vec![if prefers_b { b } else { a }])
}

fn is_size(ty: Type) -> bool {
    ty.is_index() || ty.is(&SIZE_TYPE)
}

/// `!shape.shape` stands for any extent tensor.
pub(super) fn same_shape_type(inferred: &[Type], actual: &[Type]) -> bool {
    inferred.iter().chain(actual).any(|ty| ty.is(&SHAPE_TYPE))
}

pub(super) fn compatible_shape_type(inferred: &[Type], actual: &[Type]) -> bool {
    same_shape_type(inferred, actual) || have_compatible_shapes(&[inferred, actual].concat())
}

pub(super) fn compatible_meet_type(inferred: &[Type], actual: &[Type]) -> bool {
    let sizes = inferred.iter().chain(actual).filter(|&&ty| is_size(ty)).count();
    sizes == 2 || sizes == 0 && compatible_shape_type(inferred, actual)
}

/// For casts whose operand and result constraints say all.
pub(super) fn always(_: Type, _: Type) -> bool {
    true
}
