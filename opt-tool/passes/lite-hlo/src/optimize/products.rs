//! Matrix products.

use relit_hlo::DotDimensions;
use relit_hlo::mhlo::{Concatenate, Dot, DotGeneral, Reshape};
use relit_rewrite::prelude::*;

use super::movable_shape;

patterns! {
    pub static PATTERNS = [general_product, product_between_reshapes, product_with_one_batch, joined_products];
}

/// `op` on other operands and axes.
fn product_like(op: impl View, lhs: Value, rhs: Value, axes: &DotDimensions, ir: &Ir) -> NewOp {
    DotGeneral::new(lhs, rhs).inherit(op, ir).dot_dimension_numbers(axes).untyped()
}

/// A `dot` contracts the last axis on the left with the first on the right.
fn general_product(op: Dot, ir: &mut Ir) -> Rewrite {
    let lhs_contracting_dimensions = vec![op.lhs(ir).ty(ir).rank()? as i64 - 1];
    let axes = DotDimensions { lhs_contracting_dimensions, rhs_contracting_dimensions: vec![0], ..Default::default() };
    product_like(op, op.lhs(ir), op.rhs(ir), &axes, ir).replace(op, ir)
}

/// A product needs no reshape of the free axes on its left, which another reshape then undoes.
fn product_between_reshapes(op: Reshape, ir: &mut Ir) -> Rewrite {
    let product = ir.producer::<DotGeneral>(op.operand(ir)).filter(|it| it.result(ir).has_one_use(ir))?;
    let source = ir.producer::<Reshape>(product.lhs(ir))?.operand(ir);
    let (outer, inner) = (movable_shape(source, ir)?, movable_shape(product.lhs(ir), ir)?);
    let mut axes = product.dot_dimension_numbers(ir);
    let (batch, summed) = (axes.lhs_batching_dimensions.len(), axes.lhs_contracting_dimensions.len());
    // Both shapes are the same batch axes, then free ones, then the same contracted ones.
    let (inner_end, outer_end) = (inner.len() - summed, outer.len().checked_sub(summed)?);
    require(axes.lhs_batching_dimensions.iter().copied().eq(0..batch as i64))?;
    require(axes.lhs_contracting_dimensions.iter().all(|&axis| axis >= inner_end as i64))?;
    require(outer[..outer_end].starts_with(&inner[..batch]) && outer[outer_end..] == inner[inner_end..])?;
    let columns = &movable_shape(product.result(ir), ir)?[inner_end..];
    require(movable_shape(op.result(ir), ir)? == [&outer[..outer_end], columns].concat())?;

    axes.lhs_contracting_dimensions.iter_mut().for_each(|axis| *axis += outer_end as i64 - inner_end as i64);
    product_like(product, source, product.rhs(ir), &axes, ir).replace(op, ir)
}

/// `[1, m, k]` times a `[1, k, n]` that is reshaped to `[k, n]` is a product of one batch.
fn product_with_one_batch(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<Reshape>(op.rhs(ir))?.operand(ir);
    let (&[1, _, _], &[1, k, n]) = (movable_shape(op.lhs(ir), ir)?, movable_shape(source, ir)?) else { return None };
    let mut axes = op.dot_dimension_numbers(ir);
    require(movable_shape(op.rhs(ir), ir)? == [k, n] && axes.lhs_batching_dimensions.is_empty())?;
    require(axes.lhs_contracting_dimensions == [2] && axes.rhs_contracting_dimensions == [0])?;
    (axes.lhs_batching_dimensions, axes.rhs_batching_dimensions) = (vec![0], vec![0]);
    axes.rhs_contracting_dimensions = vec![1];
    product_like(op, op.lhs(ir), source, &axes, ir).replace(op, ir)
}

/// Products that are joined along a batch axis, or along their rows if they share the right side, are one product.
fn joined_products(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let product = |&input: &Value| ir.producer::<DotGeneral>(input).filter(|_| input.has_one_use(ir));
    let products = op.inputs(ir).iter().map(product).collect::<Option<Vec<_>>>()?;
    let [first, _, ..] = products[..] else { return None };
    require(products.iter().all(|other| other.attrs(ir) == first.attrs(ir)))?;
    let (left, right): (Vec<_>, Vec<_>) = products.iter().map(|it| (it.lhs(ir), it.rhs(ir))).unzip();
    let (axes, axis) = (first.dot_dimension_numbers(ir), op.dimension(ir) as usize);

    let (lhs, rhs) = match axis.checked_sub(axes.lhs_batching_dimensions.len()) {
        None => {
            let lhs = joining(&left, axes.lhs_batching_dimensions[axis], ir)?;
            let rhs = joining(&right, axes.rhs_batching_dimensions[axis], ir)?;
            (lhs.value(ir), rhs.value(ir))
        }
        Some(free) => {
            require(right.iter().all(|&rhs| rhs == right[0]))?;
            let rows = *axes.lhs_free_dimensions(left[0].ty(ir).rank()?).get(free)?;
            (joining(&left, rows, ir)?.value(ir), right[0])
        }
    };
    product_like(first, lhs, rhs, &axes, ir).replace(op, ir)
}

/// The concatenation of `parts`, if their types differ only along `axis`.
fn joining(parts: &[Value], axis: i64, ir: &Ir) -> Option<NewOp> {
    let section = |part: Value| {
        let mut shape = movable_shape(part, ir)?.to_vec();
        shape[axis as usize] = 1;
        Some(part.ty(ir).with_shape(&shape))
    };
    let first = section(parts[0])?;
    require(parts.iter().all(|&part| section(part) == Some(first)))?;
    Some(Concatenate::new(parts).dimension(axis).untyped())
}
