//! Moves transposes past arithmetic, so that they meet and cancel.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_ir::absorbs_broadcast;
use relit_ir::tensor::permutation;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Add, Div, Maximum, Minimum, Mul, Sub, Transpose};

use super::remade;
use super::shapes::{has_one_scale, order};

pub static PASS: Pass = pass!("tfl-push-transpose-through-ewise", "Move transposes past elementwise ops", run);

patterns! {
    static PATTERNS = [push [Add, Div, Maximum, Minimum, Mul, Sub]];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// What an operand is before the transpose.
enum Source {
    Value(Value),
    Numbers(Dense),
}

/// Each operand must be transposed alike for this op alone, or be a constant that does not broadcast the other.
fn push(op: Op, ir: &mut Ir) -> Rewrite {
    let transpose = |value: Value| ir.producer::<Transpose>(value).filter(|_| value.users(ir).all(|user| user == op));
    let first = op.operands(ir).iter().find_map(|&operand| transpose(operand))?;
    let (forward, ty) = (order(first.perm(ir), ir)?, op.result_type(ir));
    let back = permutation::inverse(&forward);
    require(ty.rank() == Some(back.len()) && has_one_scale(first.input(ir), ir))?;
    let source = |&operand: &Value| {
        if let Some(other) = transpose(operand) {
            return (order(other.perm(ir), ir)? == forward).then(|| Source::Value(other.input(ir)));
        }
        let numbers = operand.dense(ir).filter(|numbers| absorbs_broadcast(first.result_type(ir), numbers.ty()))?;
        let sizes = numbers.ty().shape()?;
        if sizes.is_empty() {
            return Some(Source::Value(operand));
        }
        let whole = numbers.tensor()?.reshape(&[&vec![1; back.len() - sizes.len()], sizes].concat())?;
        let axes: Vec<usize> = back.iter().map(|&axis| axis as usize).collect();
        Dense::from_tensor(whole.transpose(&axes)?, numbers.ty()).map(Source::Numbers)
    };
    let sources: Vec<Source> = op.operands(ir).iter().map(source).collect::<Option<_>>()?;
    let make = |source| match source {
        Source::Value(value) => value,
        Source::Numbers(numbers) => Constant::make(ir, numbers),
    };
    let operands: Vec<Value> = sources.into_iter().map(make).collect();
    let value = remade(op, operands, ir).result(transposed_type(ty, &back)).value(ir);
    Transpose::new(value, first.perm(ir)).replace(op, ir)
}
