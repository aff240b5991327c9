//! Ops on shapes.

use super::*;
use crate::types::shape_rank;
use crate::*;

fn rank(shape: Value, ir: &Ir) -> i64 {
    shape_rank(shape.ty(ir)).map_or(0, |rank| rank as i64)
}

pub fn shapes_are_resolvable(op: Op, ir: &Ir) -> Verdict {
    let is_resolvable =
        |&operand: &Value| !operand.ty(ir).is(&SHAPE_TYPE) || ir.producer::<ShapeOperator>(operand).is_some();
    ensure!(op, ir, op.operands(ir).iter().all(is_resolvable), "shape operand is not compile time resolvable");
    Ok(())
}

pub fn same_shape_ranks(op: Op, ir: &Ir) -> Verdict {
    let first = rank(op.operand(ir, 0), ir);
    ensure!(op, ir, op.operands(ir).iter().all(|&it| rank(it, ir) == first), "operands don't have matching ranks");
    ensure!(op, ir, rank(op.result(ir), ir) == first, "result shape has different rank than operands");
    Ok(())
}

pub fn dim(op: Dim, ir: &Ir) -> Verdict {
    ensure!(
        op,
        ir,
        rank(op.output(ir), ir) == 1,
        "expect output shape type to contain one element, got '{}'",
        op.result_type(ir)
    );
    let Some(rank) = op.input1(ir).ty(ir).rank() else { return Ok(()) };
    let axis = op.axis(ir);
    ensure!(op, ir, (0..rank as i64).contains(&axis), "expect axis to be in the range [0, {rank}), got {axis}");
    Ok(())
}

pub fn concat_shape(op: ConcatShape, ir: &Ir) -> Verdict {
    let sum = op.input(ir).iter().fold(0, |sum: i64, &part| sum.saturating_add(rank(part, ir)));
    let given = rank(op.output(ir), ir);
    ensure!(
        op,
        ir,
        sum == given,
        "requires output shape rank to be equal to the sum of the input shape ranks ({sum}), got {given}"
    );
    Ok(())
}

pub fn slice_shape(op: SliceShape, ir: &Ir) -> Verdict {
    let (whole, given) = (rank(op.input(ir), ir), rank(op.output(ir), ir));
    let start = op.start(ir).single_int(ir).unwrap_or(0);
    ensure!(op, ir, start >= 0, "expected non-negative start index, got {start}");
    let Some(size) = op.size(ir).single_int(ir) else { return Ok(()) };
    ensure!(op, ir, size > 0, "expected positive size, got {size}");
    ensure!(op, ir, size == given, "expected output type size to be equal to size attribute, got {given} vs {size}");
    let end = start + size;
    ensure!(
        op,
        ir,
        end <= whole,
        "expected start + size to be less than or equal to input shape rank ({whole}), got {end}"
    );
    Ok(())
}
