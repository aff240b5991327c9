//! Matrix products.

use super::prelude::*;
use super::quantized;
use crate::stablehlo::{Dot, DotGeneral, Precision};
use crate::{DotDimensions, NestedRaggedDimensions, RaggedDimensions};

pub fn check_precisions(op: impl View, ir: &Ir) -> Check {
    let count = op.op().attr(ir, "precision_config").and_then(Attr::as_array).map_or(0, <[Attr]>::len);
    demand!(count <= 2, "expects precision config to be empty or have <= 2 elements.");
    Ok(())
}

pub fn verify_dot(op: Dot, ir: &Ir) -> Check {
    check_precisions(op, ir)?;
    let (lhs, rhs) = (dims_of(op.lhs(ir), ir), dims_of(op.rhs(ir), ir));
    demand!(matches!((lhs.len(), rhs.len()), (1 | 2, 1 | 2)), "expected both lhs/rhs ranks to be either 1 or 2");
    demand!(compatible_dims(lhs[lhs.len() - 1], rhs[0]), "contracting dimension sizes must match for lhs/rhs");
    fits_result(&[&lhs[..lhs.len() - 1], &rhs[1..]].concat(), op.result_type(ir))
}

fn in_range((name, axes): (&str, &[i64]), rank: usize) -> Check {
    let outside = |axis| Err(format!("{name} value: {axis} is out of range: [0, {rank})"));
    axes.iter().find(|&&axis| !is_axis(axis, rank)).map_or(Ok(()), outside)
}

fn check_pairs(lhs: &[i64], rhs: &[i64], axes: &DotDimensions) -> Check {
    let batching = [
        ("lhs_batching_dimensions", &axes.lhs_batching_dimensions[..]),
        ("rhs_batching_dimensions", &axes.rhs_batching_dimensions),
    ];
    let contracting = [
        ("lhs_contracting_dimensions", &axes.lhs_contracting_dimensions[..]),
        ("rhs_contracting_dimensions", &axes.rhs_contracting_dimensions),
    ];
    let pairs = [("batching", batching), ("contracting", contracting)];
    for (kind, [(_, left), (_, right)]) in pairs {
        demand!(left.len() == right.len(), "lhs and rhs should have the same number of {kind} dimensions");
    }
    (0..2).try_for_each(|side| distinct_axes(batching[side], contracting[side]))?;
    for (side, shape) in [lhs, rhs].into_iter().enumerate() {
        in_range(batching[side], shape.len())?;
        in_range(contracting[side], shape.len())?;
    }
    for (kind, [(_, left), (_, right)]) in pairs {
        demand!(
            compatible_shapes(&pick(lhs, left), &pick(rhs, right)),
            "{kind} dimension sizes must match for lhs/rhs"
        );
    }
    Ok(())
}

/// The sizes of the batch, then the free ones of `lhs`, then those of `rhs`.
pub fn product_shape(lhs: &[i64], rhs: &[i64], axes: &DotDimensions) -> Vec<i64> {
    let (left, right) = (axes.lhs_free_dimensions(lhs.len()), axes.rhs_free_dimensions(rhs.len()));
    [pick(lhs, &axes.lhs_batching_dimensions), pick(lhs, &left), pick(rhs, &right)].concat()
}

pub fn verify_dot_general(op: DotGeneral, ir: &Ir) -> Check {
    check_precisions(op, ir)?;
    let (lhs, rhs, axes) = (dims_of(op.lhs(ir), ir), dims_of(op.rhs(ir), ir), op.dot_dimension_numbers(ir));
    check_pairs(lhs, rhs, &axes)?;
    fits_result(&product_shape(lhs, rhs, &axes), op.result_type(ir))?;
    demand!(
        op.algorithm(ir).is_none() || op.precision_config(ir).iter().flatten().all(|&it| it == Precision::Default),
        "must specify DEFAULT precision config when algorithm is set."
    );
    quantized::dot_general(op, ir, &axes.rhs_contracting_dimensions)
}

pub fn verify_ragged_dot(op: Op, ir: &Ir) -> Check {
    let numbers = op.attr(ir, "ragged_dot_dimension_numbers");
    let numbers = numbers.and_then(|attr| attr.read().or_else(|| attr.read::<RaggedDimensions>().map(Into::into)));
    let NestedRaggedDimensions { dot_dimension_numbers: axes, lhs_ragged_dimensions, rhs_group_dimensions: grouped } =
        numbers.unwrap_or_default();
    let [Some(lhs), Some(rhs), Some(groups)] = [0, 1, 2].map(|at| op.operand(ir, at).ty(ir).shape()) else {
        return Ok(());
    };
    check_precisions(op, ir)?;
    check_pairs(lhs, rhs, &axes)?;
    let [ragged] = lhs_ragged_dimensions[..] else {
        return Err("There must be exactly one ragged dimension in the lhs.".to_owned());
    };
    in_range(("lhs_ragged_dimensions", &[ragged]), lhs.len())?;

    // The sizes of the groups come for each index of the axes that lead up to the ragged one.
    let (batch, free) = (&axes.lhs_batching_dimensions, axes.lhs_free_dimensions(lhs.len()));
    let is_contracted = axes.lhs_contracting_dimensions.contains(&ragged);
    let order = [&batch[..], if is_contracted { &axes.lhs_contracting_dimensions } else { &free }].concat();
    let leading = pick(lhs, &order[..order.iter().position(|&axis| axis == ragged).unwrap_or(0)]);
    demand!(
        groups.len() == leading.len() + 1 || groups.len() == 1,
        "expected group_sizes to have rank {}, got {}",
        leading.len() + 1,
        groups.len()
    );
    let count = groups[groups.len() - 1];
    demand!(
        groups.len() == 1 || compatible_shapes(&groups[..leading.len()], &leading),
        "group_sizes is expected to have shape {}, got {}",
        bracketed(&[&leading[..], &[count]].concat()),
        bracketed(groups)
    );

    let group_axes = ("rhs_group_dimensions", &grouped[..]);
    in_range(group_axes, rhs.len())?;
    distinct_axes(group_axes, ("rhs_batching_dimensions", &axes.rhs_batching_dimensions))?;
    distinct_axes(group_axes, ("rhs_contracting_dimensions", &axes.rhs_contracting_dimensions))?;
    if free.contains(&ragged) {
        let [size] = pick(rhs, &grouped)[..] else {
            return Err("There must be exactly one group dimension in the rhs when the lhs ragged dimension is \
                        non-contracting."
                .to_owned());
        };
        demand!(compatible_dims(size, count), "rhs group dimension is expected to have size={count}, got {size}");
    } else {
        demand!(
            grouped.is_empty(),
            "There must be zero group dimensions in the rhs when the ragged dimension is batch or contracting."
        );
    }
    // A group axis is summed over like a contracted one.
    let axes =
        DotDimensions { rhs_contracting_dimensions: [axes.rhs_contracting_dimensions, grouped].concat(), ..axes };
    let shape: Vec<_> = is_contracted.then_some(count).into_iter().chain(product_shape(lhs, rhs, &axes)).collect();
    fits_result(&shape, op.result_type(ir))
}
