//! Ops that take or yield shapes.

use relit_ir::Severity;

use super::*;
use crate::tf::{BroadcastGradientArgs, Reshape, SetStaticDimensionBounds, Shape, VariableShape};
use crate::tf_type::{are_cast_compatible, subtypes};

/// `result` can hold the shape of `operand`. `which` tells the pair from the op's others.
fn holds_shape(op: Op, ir: &Ir, operand: Type, result: Type, which: &str) -> Verdict {
    ensure!(op, ir, result.rank().is_none_or(|rank| rank == 1), "requires 1D type for result{which}");
    match (operand.rank(), result.dim(0)) {
        (Some(rank), Some(size)) => {
            ensure!(
                op,
                ir,
                rank == 0 || rank as i64 == size,
                "requires dimension size of result{which} to match rank of operand{which}"
            );
        }
        (None, Some(_)) => {
            let message = format!("has static shape result{which} for unranked operand{which}");
            ir.report(op.diagnostic(ir, Severity::Warning, message));
        }
        (_, None) => {}
    }
    Ok(())
}

pub fn shape(op: Shape, ir: &Ir) -> Verdict {
    holds_shape(*op, ir, op.input(ir).ty(ir), op.result_type(ir), "")
}

pub fn shape_n(op: Op, ir: &Ir) -> Verdict {
    let (operands, results) = (op.operand_types(ir), op.result_types(ir));
    ensure!(
        op,
        ir,
        operands.len() == results.len(),
        "requires {} result(s), got {} result(s)",
        operands.len(),
        results.len()
    );
    (0..results.len()).try_for_each(|index| holds_shape(op, ir, operands[index], results[index], &format!(" #{index}")))
}

pub fn variable_shape(op: VariableShape, ir: &Ir) -> Verdict {
    let handle = op.input(ir).ty(ir);
    ensure!(op, ir, handle.element_count().is_none_or(|count| count == 1), "requires input to have one resource");
    match subtypes(handle)[..] {
        [] => holds_shape(*op, ir, Type::unranked_tensor(handle.element()), op.result_type(ir), ""),
        [held] => holds_shape(*op, ir, held, op.result_type(ir), ""),
        _ => Err(op.error(ir, "requires resource input type to have at most 1 subtype")),
    }
}

pub fn static_bounds(op: SetStaticDimensionBounds, ir: &Ir) -> Verdict {
    let (input, bounds) = (op.input(ir), op.static_shape(ir));
    let is_small = may_have_rank(input, ir, ..=2);
    ensure!(op, ir, is_small, "was used with an input tensor with rank > 2, only tensors of rank 1,2 are supported");
    ensure!(op, ir, may_have_rank(bounds, ir, 1..=1), "static shape must be of rank 1 (vector)");
    let agree = input.ty(ir).rank().zip(bounds.ty(ir).dim(0)).is_none_or(|(rank, count)| rank as i64 == count);
    ensure!(op, ir, agree, "static shape must have num_elements == rank of input tensor");
    Ok(())
}

impl Reshape {
    /// All that the operands say about the result.
    pub fn output_type(self, ir: &Ir) -> Result<Type, Diagnostic> {
        /// No real tensor has so many dimensions.
        const LARGEST_RANK: i64 = 1 << 16;
        let (input, shape) = (self.tensor(ir).ty(ir), self.shape(ir).ty(ir));
        let rank = shape.rank().unwrap_or(1);
        ensure!(self, ir, rank == 1, "requires 'shape' to be rank 1, but got {rank}");
        let Some(mut sizes) = self.shape(ir).ints(ir).filter(|_| shape.is_ranked_tensor()) else {
            let unknown = shape.dim(0).filter(|&rank| rank <= LARGEST_RANK).map(|rank| vec![DYNAMIC; rank as usize]);
            return Ok(Type::tensor_of(unknown.as_deref(), input.element()));
        };
        let mut open = None;
        for (index, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size < 0) {
            let is_open = matches!(*size, -1 | DYNAMIC);
            ensure!(
                self,
                ir,
                is_open,
                "requires 'shape' to have dimensions greater than -1, but got {size} at index {index}"
            );
            let first = *open.get_or_insert(index);
            ensure!(
                self,
                ir,
                first == index,
                "requires 'shape' to have at most one dynamic dimension, but got multiple dynamic dimensions at \
                 indices \
                 {first} and {index}. You need to set up the unspecified size(s) to avoid this problem, for example,\
                 setting batch size in keras model or setting unspecified input size(s) with fixed ones."
            );
            *size = DYNAMIC;
        }
        if let (Some(open), Some(dims)) = (open, input.static_shape()) {
            // Where both sides are empty, the open size comes from their other dimensions.
            let both_empty = sizes.contains(&0) && dims.contains(&0);
            let count =
                dims.iter().filter(|&&size| size > 0 || !both_empty).fold(1i64, |all, &size| all.saturating_mul(size));
            let given = sizes.iter().filter(|&&size| size > 0).fold(1i64, |all, &size| all.saturating_mul(size));
            let divides = both_empty || count % given == 0;
            ensure!(
                self,
                ir,
                divides,
                "requires 'tensor' number of elements be a multiple of {given}, but got {count}"
            );
            sizes[open] = count / given;
        }
        Ok(Type::tensor(&sizes, input.element()))
    }
}

pub fn reshape(op: Reshape, ir: &Ir) -> Verdict {
    let (expected, actual) = (op.output_type(ir)?, op.result_type(ir));
    if let (Some(to), Some(from)) = (actual.element_count(), op.tensor(ir).ty(ir).element_count()) {
        ensure!(
            op,
            ir,
            from == to,
            "requires 'output' number of elements to match 'tensor' number of elements, but got {to} and {from}"
        );
    }
    let fits = are_cast_compatible(&[actual, expected]);
    ensure!(op, ir, fits, "requires 'output' type '{actual}' to be cast compatible with expected type '{expected}'");
    Ok(())
}

/// For each of two shapes, the axes along which a gradient of their broadcast is summed to get back to it.
pub fn gradient_axes(a: &[i64], b: &[i64]) -> Option<[Vec<i64>; 2]> {
    let rank = relit_ir::tensor::shape::broadcast(a, b)?.len();
    let is_summed =
        |shape: &[i64], axis: usize| (axis + shape.len()).checked_sub(rank).is_none_or(|own| shape[own] == 1);
    let axes = |shape| (0..rank).filter(|&axis| a != b && is_summed(shape, axis)).map(|axis| axis as i64).collect();
    Some([axes(a), axes(b)])
}

pub fn broadcast_gradient_args(op: BroadcastGradientArgs, ir: &Ir) -> Verdict {
    let constant = |value: Value| value.constant(ir).zip(value.ints(ir));
    let (Some((s0, a)), Some((s1, b))) = (constant(op.s0(ir)), constant(op.s1(ir))) else { return Ok(()) };
    let axes = gradient_axes(&a, &b).ok_or_else(|| {
        op.error(
            ir,
            format_args!("requires broadcast compatible shape tensors for 's0' and 's1', but got {s0} and {s1}"),
        )
    })?;
    for (index, (axes, result)) in axes.iter().zip(op.result_types(ir)).enumerate() {
        let (wanted, actual) = (axes.len() as i64, result.dim(0).unwrap_or(axes.len() as i64));
        ensure!(op, ir, wanted == actual, "requires dimension 0 size of 'r{index}' to be {wanted} but got {actual}");
    }
    Ok(())
}
