//! Folding: replacing an op by values or constants that already are known, without making other ops.

use relit_ir::{Attr, Build, Dense, Flags, Ir, Op, Place, Value, View};
use smallvec::SmallVec;

use crate::materialize;

/// What one result folds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Value(Value),
    Constant(Attr),
}

#[derive(Clone, Debug)]
pub enum Folded {
    /// The op stays, with changed operands or attributes.
    InPlace,
    /// One outcome for each result.
    Results(SmallVec<[Outcome; 1]>),
}

/// What a folder returns. `Some(value.into())` and `Some(attr.into())` fold an op with one result.
pub type Fold = Option<Folded>;

/// On an op: folds it, given the constant value of each operand where known.
/// On a dialect: the same for any of its ops that its own folder has left.
pub struct Folder(pub fn(Op, &[Option<Attr>], &mut Ir) -> Fold);

impl From<Value> for Outcome {
    fn from(value: Value) -> Outcome {
        Outcome::Value(value)
    }
}

impl From<Attr> for Outcome {
    fn from(constant: Attr) -> Outcome {
        Outcome::Constant(constant)
    }
}

impl From<Dense> for Outcome {
    fn from(constant: Dense) -> Outcome {
        Outcome::Constant(constant.attr())
    }
}

impl<T: Into<Outcome>> From<T> for Folded {
    fn from(outcome: T) -> Folded {
        Folded::Results([outcome.into()].into())
    }
}

impl<T: Into<Outcome>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(outcomes: I) -> Folded {
        Folded::Results(outcomes.into_iter().map(Into::into).collect())
    }
}

/// Folds `op` with the constants that define its operands.
pub fn fold(ir: &mut Ir, op: Op) -> Fold {
    let constants: SmallVec<[_; 4]> = op.operands(ir).iter().map(|operand| operand.constant(ir)).collect();
    fold_with(ir, op, &constants)
}

/// Folds `op` as if its operands had these values.
pub fn fold_with(ir: &mut Ir, op: Op, constants: &[Option<Attr>]) -> Fold {
    if let Some(value) = op.constant(ir) {
        return Some(value.into());
    }
    let def = op.def(ir);
    let own = def.interfaces.get().and_then(|Folder(fold)| fold(op, constants, ir));
    let folded = match own {
        Some(Folded::Results(_)) => own,
        _ => fold_by_traits(ir, op, constants).or(own),
    };
    let folded = folded.or_else(|| def.dialect_interface().and_then(|Folder(fold)| fold(op, constants, ir)))?;
    // In a graph region an op can fold to its own result.
    let is_own = |outcome: &Outcome| matches!(outcome, Outcome::Value(value) if value.defining_op(ir) == Some(op));
    match &folded {
        Folded::Results(outcomes) if outcomes.is_empty() || outcomes.iter().any(is_own) => None,
        _ => Some(folded),
    }
}

fn fold_by_traits(ir: &mut Ir, op: Op, constants: &[Option<Attr>]) -> Fold {
    let (flags, operands) = (op.def(ir).flags, op.operands(ir));
    if flags.contains(Flags::COMMUTATIVE) && !constants.is_sorted_by_key(Option::is_some) {
        let mut ordered: SmallVec<[Value; 4]> = operands.into();
        ordered.sort_by_key(|operand| operand.constant(ir).is_some());
        if ordered[..] != *operands {
            ir.set_operands(op, ordered);
            return Some(Folded::InPlace);
        }
    }
    let types = |values: &'_ [Value]| ir.types_of(values);
    if flags.contains(Flags::CAST) && !operands.is_empty() && types(operands) == types(op.results(ir)) {
        return Some(operands.iter().copied().collect());
    }
    if !flags.intersects(Flags::IDEMPOTENT | Flags::INVOLUTION) {
        return None;
    }
    let same_kind = operands.first()?.defining_op(ir).filter(|inner| inner.def(ir) == op.def(ir));
    match *operands {
        [_] if flags.contains(Flags::INVOLUTION) => Some(same_kind?.operand(ir, 0).into()),
        [inner] => same_kind.map(|_| inner.into()),
        [a, b] if a == b => Some(a.into()),
        _ => None,
    }
}

/// The values for what `op` folded to, with new constants just before it. `None` if one cannot be made.
fn realize(ir: &mut Ir, op: Op, outcomes: &[Outcome]) -> Option<SmallVec<[Value; 2]>> {
    let (mut values, previous) = (SmallVec::new(), op.previous(ir));
    for (index, &outcome) in outcomes.iter().enumerate() {
        let value = match outcome {
            Outcome::Value(value) => Some(value),
            Outcome::Constant(constant) => ir.at(Place::Before(op), |ir| {
                ir.set_cursor_location(op.location(ir));
                materialize(ir, op.def(ir).dialect?, constant, op.results(ir)[index].ty(ir))
            }),
        };
        let Some(value) = value else {
            while let Some(unused) = op.previous(ir).filter(|&made| Some(made) != previous) {
                ir.erase(unused);
            }
            return None;
        };
        values.push(value);
    }
    Some(values)
}

/// The result of a new op at the cursor, or what that op folds to.
pub fn insert_or_fold(ir: &mut Ir, new: impl Build) -> Value {
    let op = new.insert(ir).op();
    if let Some(Folded::Results(outcomes)) = fold(ir, op).filter(|_| !op.has(ir, Flags::CONSTANT_LIKE))
        && let Some(values) = realize(ir, op, &outcomes)
    {
        ir.erase(op);
        return values[0];
    }
    op.result(ir)
}

/// Folds `op`, and replaces it with what it folds to. Returns whether anything changed.
pub fn apply_fold(ir: &mut Ir, op: Op) -> bool {
    ir.before_rewrite(op);
    let changed = match fold(ir, op) {
        Some(Folded::InPlace) => {
            ir.touch(op);
            true
        }
        Some(Folded::Results(outcomes)) => {
            realize(ir, op, &outcomes).and_then(|values| ir.replace(op, values)).is_some()
        }
        None => false,
    };
    if changed {
        ir.after_rewrite(op, None);
    }
    changed
}
