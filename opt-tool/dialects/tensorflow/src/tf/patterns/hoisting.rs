//! One element-wise op on a whole tensor, in place of one on each of its parts.

use super::*;

/// `concat(f(a), f(b))` is `f(concat(a, b))`.
pub fn unary_before_concat(op: ConcatV2, ir: &mut Ir) -> Rewrite {
    let kind = ir.producer::<CwiseUnary>(*op.values(ir).first()?)?.def(ir);
    let source = |part: &Value| Some(part.defining_op(ir).filter(|it| it.def(ir) == kind)?.operand(ir, 0));
    let sources: Vec<Value> = op.values(ir).iter().map(source).collect::<Option<_>>()?;
    let joined = ConcatV2::new(sources, op.axis(ir)).heir_of(op, ir).result(op.result_type(ir)).value(ir);
    NewOp::new(kind).operand(joined).heir_of(op, ir).replace(op, ir)
}

/// `f` of each part of `unpack(x)` is a part of `unpack(f(x))`.
pub fn unary_after_unpack(op: Unpack, ir: &mut Ir) -> Rewrite {
    let users: Vec<Op> = op.users(ir).collect();
    let kind = users.first()?.cast::<CwiseUnary>(ir)?.def(ir);
    require(users.iter().all(|&user| user.def(ir) == kind && can_stand_for(ir, user.result(ir), user.operand(ir, 0))))?;
    let whole = NewOp::new(kind).operand(op.value(ir)).heir_of(op, ir).result(op.value(ir).ty(ir)).value(ir);
    let parts = Unpack::new(whole).heir_of(op, ir).axis(op.axis(ir)).results(op.result_types(ir)).insert(ir);
    for user in users {
        ir.replace(user, [parts.results(ir)[user.operand(ir, 0).index(ir)]]);
    }
    ir.erase(op)
}

/// `concat(a * s, b * t)`, of single columns `a` and `b` and scalars `s` and `t`, is `concat(a, b) * pack(s, t)`.
/// A minority of columns may come without the op; their scalar is the one that changes nothing.
pub fn binary_before_concat(op: ConcatV2, ir: &mut Ir) -> Rewrite {
    let (axis, ty) = (op.axis(ir).single_int(ir)?, op.result_type(ir));
    let first = *ir.producer::<CwiseBinary>(*op.values(ir).first()?)?;
    let scalar_side = usize::from(first.operand(ir, 1).ty(ir).rank() == Some(0));
    let split = |&part: &Value| match part.defining_op(ir).filter(|it| it.def(ir) == first.def(ir)) {
        Some(binary) => (binary.operand(ir, 1 - scalar_side), Some(binary.operand(ir, scalar_side))),
        None => (part, None),
    };
    let (columns, scalars): (Vec<Value>, Vec<Option<Value>>) = op.values(ir).iter().map(split).unzip();
    let is_column =
        |value: &Value| matches!(value.ty(ir).shape(), Some([leading @ .., 1]) if leading.len() as i64 == axis);
    let missing = scalars.iter().filter(|scalar| scalar.is_none()).count();
    let all_scalar = scalars.iter().flatten().all(|scalar| scalar.ty(ir).rank() == Some(0));
    require(ty.is_ranked_tensor() && columns.iter().all(is_column) && all_scalar && 2 * missing < columns.len())?;

    let neutral = if missing > 0 { Some(neutral_scalar(ir, first, scalar_side)?) } else { None };
    let scalars: Vec<Value> = scalars.into_iter().filter_map(|scalar| scalar.or(neutral)).collect();
    let operands = [0, 1].map(|side| {
        if side == scalar_side {
            let row = Type::tensor(&[scalars.len() as i64], ty.element());
            return Pack::new(&scalars).heir_of(op, ir).axis(0).result(row).value(ir);
        }
        let axis = constant(ir, Attr::int(op.axis(ir).ty(ir).element(), axis));
        ConcatV2::new(&columns, axis).heir_of(op, ir).result(ty).value(ir)
    });
    NewOp::new(first.def(ir)).operands(operands).heir_of(op, ir).replace(op, ir)
}

/// A float constant with which, as operand `side`, an op like `binary` yields its other operand.
fn neutral_scalar(ir: &mut Ir, binary: Op, side: usize) -> Option<Value> {
    let number = match side {
        _ if binary.is::<Mul>(ir) => 1,
        1 if binary.is::<RealDiv>(ir) => 1,
        1 if binary.is::<Sub>(ir) => 0,
        _ => return None,
    };
    let ty = binary.operand(ir, side).ty(ir);
    require(ty.element().is_float())?;
    Some(constant(ir, splat(ty, number)?))
}
