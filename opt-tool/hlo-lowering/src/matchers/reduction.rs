//! What the bodies of reductions and sorts compute.

use relit_hlo::stablehlo::{
    Add, And, Compare, ComparisonDirection, Maximum, Minimum, Multiply, Or, Reduce, Select, Sort,
};
use relit_hlo::twins::{cast, producer};
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;

use super::values::{counts_along, dims, is_identity_of, is_plain_comparison, uniform_number};

/// The operator that `op` applies. Of bools, sums and maxima are `Or`, and products and minima `And`.
fn operator_of(op: Op, ir: &Ir) -> Option<BinaryOp> {
    let operators = [
        (cast::<Add>(op, ir).is_some(), BinaryOp::Add),
        (cast::<Multiply>(op, ir).is_some(), BinaryOp::Mul),
        (cast::<Maximum>(op, ir).is_some(), BinaryOp::Max),
        (cast::<Minimum>(op, ir).is_some(), BinaryOp::Min),
        (cast::<And>(op, ir).is_some(), BinaryOp::And),
        (cast::<Or>(op, ir).is_some(), BinaryOp::Or),
    ];
    let (_, operator) = operators.into_iter().find(|(is_it, _)| *is_it)?;
    Some(on_elements(operator, op.result_type(ir).element()))
}

/// The logical operator that an arithmetic one is on bools.
pub fn on_elements(operator: BinaryOp, element: Type) -> BinaryOp {
    match operator {
        BinaryOp::Add | BinaryOp::Max if element.is_int(1) => BinaryOp::Or,
        BinaryOp::Mul | BinaryOp::Min if element.is_int(1) => BinaryOp::And,
        _ => operator,
    }
}

/// The commutative operator with which a body combines its two arguments.
pub fn combiner(body: Region, ir: &Ir) -> Option<BinaryOp> {
    let (&[a, b], &[result]) = (body.args(ir), body.terminator(ir)?.operands(ir)) else { return None };
    let op = result.defining_op(ir)?;
    require(op.operands(ir) == [a, b] || op.operands(ir) == [b, a])?;
    operator_of(op, ir)
}

/// How a comparator orders its first two arguments, if it looks at nothing else.
pub fn first_key_order(comparator: Region, ir: &Ir) -> Option<ComparisonDirection> {
    let compare = producer::<Compare>(*comparator.terminator(ir)?.operands(ir).first()?, ir)?;
    (compare.operands(ir) == comparator.args(ir).get(..2)?).then(|| compare.comparison_direction(ir))
}

/// The keys of a sort that puts the greatest first along the last axis, and also gives where each was, as an `i32`.
pub fn ranked_keys(op: impl View, ir: &Ir) -> Option<Value> {
    let op = Sort::wrap(op.op());
    let &[keys, positions] = op.operands(ir) else { return None };
    let last = dims(keys, ir).len().checked_sub(1)?;
    require([-1, last as i64].contains(&op.dimension(ir)) && dims(keys, ir)[last] != DYNAMIC)?;
    require(positions.ty(ir).element() == Type::i32() && counts_along(positions, last, ir))?;
    (first_key_order(op.comparator(ir), ir)? == ComparisonDirection::Gt).then_some(keys)
}

/// A search along one axis for the first of the greatest or least elements, which is the first NaN if there is one.
pub struct Search {
    pub input: Value,
    pub axis: i64,
    /// `Max` or `Min`.
    pub operator: BinaryOp,
}

impl Search {
    pub fn of(op: impl View, ir: &Ir) -> Option<Search> {
        let op = Reduce::wrap(op.op());
        let (&[input, positions, start, first], &[axis]) = (op.operands(ir), &op.dimensions(ir)[..]) else {
            return None;
        };
        let element = input.ty(ir).element();
        require(op.result_types(ir).iter().map(|ty| ty.element()).eq([element, positions.ty(ir).element()]))?;
        require([Type::i32(), Type::i64()].contains(&positions.ty(ir).element()) && element.as_complex().is_none())?;
        require(counts_along(positions, axis as usize, ir) && uniform_number(first, ir) == Some(0.0))?;
        require(dims(input, ir)[axis as usize] > 0)?;
        let operator = [BinaryOp::Max, BinaryOp::Min].into_iter().find(|&it| seeks(op.body(ir), it, element, ir))?;
        require(
            is_identity_of(start, operator, ir)
                || element.is_int(1) && upstream_fault!(ir, "search-start", "a search of bools loses its first value"),
        )?;
        Some(Search { input, axis, operator })
    }
}

/// A scalar in a body that only compares and chooses.
#[derive(Clone, Copy)]
enum Sample {
    Element(f64),
    Position(f64),
    Truth(bool),
}

/// Each front end writes the body its own way. As it only compares, one try for each order of its arguments settles
/// what it does.
fn seeks(body: Region, operator: BinaryOp, element: Type, ir: &Ir) -> bool {
    let better = if operator == BinaryOp::Max { 1.0 } else { -1.0 };
    // Two elements, and which of them wins unless they tie.
    let mut pairs = vec![([better, 0.0], Some(0)), ([0.0, better], Some(1)), ([0.0, 0.0], None)];
    if element.is_float() {
        pairs.extend([([f64::NAN, 0.0], Some(0)), ([0.0, f64::NAN], Some(1))]);
    }
    let holds = |elements: [f64; 2], positions: [f64; 2], winner: usize| {
        let arguments = [0, 1].map(|at| [Sample::Element(elements[at]), Sample::Position(positions[at])]);
        matches!(try_out(body, arguments.as_flattened(), ir).as_deref(),
            Some(&[Sample::Element(element), Sample::Position(position)])
                if element.to_bits() == elements[winner].to_bits() && position == positions[winner])
    };
    let in_both_orders = |(elements, winner): ([f64; 2], Option<usize>)| {
        holds(elements, [0.0, 1.0], winner.unwrap_or(0)) && holds(elements, [1.0, 0.0], winner.unwrap_or(1))
    };
    pairs.into_iter().all(in_both_orders)
}

fn try_out(body: Region, arguments: &[Sample], ir: &Ir) -> Option<Vec<Sample>> {
    let mut known: Map<Value, Sample> = body.args(ir).iter().copied().zip(arguments.iter().copied()).collect();
    let operands = |op: Op, known: &Map<Value, Sample>| {
        op.operands(ir).iter().map(|operand| known.get(operand).copied()).collect::<Option<Vec<_>>>()
    };
    for op in body.entry(ir)?.ops_before_terminator(ir) {
        if let Some(sample) = operands(op, &known).and_then(|samples| step(op, &samples, ir)) {
            known.insert(op.result(ir), sample);
        }
    }
    operands(body.terminator(ir)?, &known)
}

fn step(op: Op, operands: &[Sample], ir: &Ir) -> Option<Sample> {
    use Sample::{Element, Position, Truth};
    match (operands, operator_of(op, ir)) {
        (&[Truth(a), Truth(b)], Some(BinaryOp::And)) => Some(Truth(a && b)),
        (&[Truth(a), Truth(b)], Some(BinaryOp::Or)) => Some(Truth(a || b)),
        (&[Position(a), Position(b)], Some(BinaryOp::Min)) => Some(Position(a.min(b))),
        (&[Truth(holds), a, b], _) => cast::<Select>(op, ir).map(|_| if holds { a } else { b }),
        (&[Element(a), Element(b)] | &[Position(a), Position(b)], _) => {
            let compare = cast::<Compare>(op, ir).filter(|&compare| is_plain_comparison(compare, ir))?;
            Some(Truth(match compare.comparison_direction(ir) {
                ComparisonDirection::Eq => a == b,
                ComparisonDirection::Ne => a != b,
                ComparisonDirection::Ge => a >= b,
                ComparisonDirection::Gt => a > b,
                ComparisonDirection::Le => a <= b,
                ComparisonDirection::Lt => a < b,
            }))
        }
        _ => None,
    }
}
