//! The casts that hold the IR together while some of it is converted and some is not.

use relit_ir::{Build, Ir, NewOp, Op, Place, Type, Value};

const CAST: &str = "builtin.unrealized_conversion_cast";

/// Whether `op` is a cast that the conversion under way has made.
pub(super) fn is_bridge(ir: &Ir, op: Op, first_new: usize) -> bool {
    op.id() >= first_new && op.name(ir) == CAST && (op.operands(ir).len(), op.results(ir).len()) == (1, 1)
}

/// `value` as a `ty`, through a new cast at the cursor if need be.
pub(super) fn bridge(ir: &mut Ir, value: Value, ty: Type) -> Value {
    if value.ty(ir) == ty { value } else { NewOp::new(ir.registry().op(CAST)).operand(value).result(ty).value(ir) }
}

/// Puts a cast at `place` between `value` and its users, which then keep their type whatever happens to the value.
pub(super) fn guard(ir: &mut Ir, value: Value, place: Place) -> Op {
    let cast = NewOp::new(ir.registry().op(CAST)).at(value.location(ir)).result(value.ty(ir)).detached(ir);
    ir.move_op(cast, place);
    ir.replace_all_uses(value, cast.result(ir));
    ir.push_operand(cast, value);
    cast
}

pub(super) fn guard_results(ir: &mut Ir, op: Op) -> Vec<Op> {
    let used: Vec<Value> = op.results(ir).iter().copied().filter(|result| !result.is_unused(ir)).collect();
    used.into_iter().rev().map(|result| guard(ir, result, Place::After(op))).collect()
}

pub(super) fn drop_if_identity(ir: &mut Ir, cast: Op) {
    if !cast.is_erased(ir) && cast.operand(ir, 0).ty(ir) == cast.result_type(ir) {
        ir.replace(cast, [cast.operand(ir, 0)]);
    }
}

/// Of these unrealized casts, bypasses each chain that ends in the types it started from, and erases the unused.
pub fn reconcile_casts(ir: &mut Ir, casts: &[Op]) {
    let feeder = |ir: &Ir, cast: Op| {
        let earlier = cast.operands(ir).first()?.defining_op(ir)?;
        (earlier.name(ir) == CAST && earlier.results(ir) == cast.operands(ir)).then_some(earlier)
    };
    for &cast in casts {
        let types = cast.result_types(ir);
        // In a graph region a chain can be a cycle, but it cannot be longer than the list without being one.
        let mut chain = std::iter::successors(Some(cast), |&later| feeder(ir, later)).take(casts.len());
        let origin =
            chain.find(|earlier| earlier.operand_types(ir) == types).map(|earlier| earlier.operands(ir).to_vec());
        if let Some(origin) = origin {
            ir.replace_results(cast, &origin);
        }
    }
    let mut pending = casts.to_vec();
    let listed: relit_ir::Set<Op> = casts.iter().copied().collect();
    while let Some(cast) = pending.pop() {
        if !cast.is_erased(ir) && cast.is_unused(ir) {
            pending.extend(
                cast.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)).filter(|op| listed.contains(op)),
            );
            ir.erase(cast);
        }
    }
}
