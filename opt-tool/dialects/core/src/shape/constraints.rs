//! Witnesses: combining them, and the regions that assume them.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::broadcast::with_operands;
use super::types::witness_type;
use super::{Assuming, AssumingAll, ConstWitness, CstrBroadcastable, CstrEq};
use crate::scope;

pub fn parse_assuming(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let witness = parser.operand()?;
    spec.operands.push(parser.resolve(witness, witness_type())?);
    scope::parse(parser, spec)
}

pub fn print_assuming(printer: &mut Printer, op: Assuming) {
    printer.text(" ");
    printer.value(op.witness(printer.ir));
    scope::print(printer, op);
}

pub fn verify_all(op: AssumingAll, ir: &Ir) -> Verdict {
    ensure!(op, ir, !op.inputs(ir).is_empty(), "no operands specified");
    Ok(())
}

pub fn fold_equal(_: CstrEq, constants: &[Option<Attr>], _: &mut Ir) -> Fold {
    constants.iter().all(|shape| shape.is_some() && *shape == constants[0]).then(|| Attr::bool(true).into())
}

pub fn fold_all(op: AssumingAll, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let holds = |at: usize| constants[at].and_then(Attr::as_bool);
    let all = || (0..constants.len()).map(holds);
    if all().any(|holds| holds == Some(false)) || all().all(|holds| holds == Some(true)) {
        return Some(Attr::bool(all().all(|holds| holds == Some(true))).into());
    }
    // The constants may be a guess of the caller's, so only those that ops define are dropped.
    let open: Vec<_> = op.inputs(ir).iter().copied().filter(|it| it.constant(ir) != Some(Attr::bool(true))).collect();
    (open.len() < constants.len()).then(|| {
        ir.set_operands(op, open);
        Folded::InPlace
    })
}

/// A shape equals, and broadcasts with, itself.
pub fn one_shape(op: Op, ir: &mut Ir) -> Rewrite {
    let shapes = op.operands(ir);
    require(shapes.iter().all(|&shape| shape == shapes[0]))?;
    ConstWitness::of(true).replace(op, ir)
}

/// Conjunctions flatten.
pub fn nested_conjunction(op: AssumingAll, ir: &mut Ir) -> Rewrite {
    let parts =
        |input: &Value| ir.producer::<AssumingAll>(*input).map_or(vec![*input], |inner| inner.inputs(ir).to_vec());
    let inputs: Vec<_> = op.inputs(ir).iter().flat_map(parts).collect();
    require(inputs.len() != op.inputs(ir).len() && inputs.len() <= relit_rewrite::WIDEST_MERGE)?;
    with_operands(op, ir, &inputs)
}

/// The conjunction of one witness is that witness.
pub fn single_witness(op: AssumingAll, ir: &mut Ir) -> Rewrite {
    let &[only] = op.inputs(ir) else { return None };
    ir.replace(op, [only])
}

/// If some shapes can be broadcast, so can any subset of them.
pub fn implied_broadcasts(op: AssumingAll, ir: &mut Ir) -> Rewrite {
    let mut seen = Set::new();
    let distinct = op.inputs(ir).iter().filter(|&&input| seen.insert(input));
    let mut constraints: Vec<CstrBroadcastable> = distinct.map(|&input| ir.producer(input)).collect::<Option<_>>()?;
    constraints.sort_by_key(|constraint| std::cmp::Reverse(constraint.shapes(ir).len()));
    let (mut needed, mut implied) = (Vec::new(), Vec::new());
    // For each shape, the needed constraints that have it.
    let mut holders: Map<Value, Vec<CstrBroadcastable>> = Map::new();
    for constraint in constraints {
        let shapes = constraint.shapes(ir);
        let rarest =
            shapes.iter().map(|shape| holders.get(shape).map_or(&[][..], Vec::as_slice)).min_by_key(|it| it.len())?;
        if rarest.iter().any(|larger| shapes.iter().all(|shape| larger.shapes(ir).contains(shape))) {
            implied.push(constraint);
        } else {
            shapes.iter().for_each(|&shape| holders.entry(shape).or_default().push(constraint));
            needed.push(constraint.result(ir));
        }
    }
    require(!implied.is_empty())?;
    with_operands(op, ir, &needed)?;
    implied.retain(|constraint| constraint.is_unused(ir));
    implied.into_iter().try_for_each(|constraint| ir.erase(constraint))
}

/// Equalities that each share a shape with those before them are one equality.
pub fn chained_equalities(op: AssumingAll, ir: &mut Ir) -> Rewrite {
    let (mut shapes, mut seen) = (Vec::new(), Set::<Value>::new());
    for &input in op.inputs(ir) {
        let equal = ir.producer::<CstrEq>(input)?.shapes(ir);
        if !shapes.is_empty() && !equal.is_empty() && !equal.iter().any(|shape| seen.contains(shape)) {
            return None;
        }
        shapes.extend(equal);
        seen.extend(equal);
    }
    CstrEq::new(shapes).replace(op, ir)
}

/// A result that nothing uses is not yielded.
pub fn unused_results(op: Assuming, ir: &mut Ir) -> Rewrite {
    let is_unused: Vec<bool> = op.results(ir).iter().map(|result| result.is_unused(ir)).collect();
    let terminator = op.do_region(ir).terminator(ir).filter(|_| is_unused.contains(&true))?;
    ir.erase_operands(terminator, |at| is_unused[at]);
    let (used, body) = (crate::shaped::slice::kept(op.results(ir), &is_unused), ir.take_region(op.do_region(ir)));
    let new = NewOp::like(op, ir).regions([body]).results(ir.types_of(&used)).insert(ir);
    (0..used.len()).for_each(|at| ir.replace_all_uses(used[at], new.results(ir)[at]));
    ir.erase(op)
}

/// What is known to hold need not be assumed.
pub fn assuming_true(op: Assuming, ir: &mut Ir) -> Rewrite {
    ir.producer::<ConstWitness>(op.witness(ir)).filter(|witness| witness.passing(ir))?;
    scope::dissolve(op, ir)
}
