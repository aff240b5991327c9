//! A `ragged_dot` of static shapes is one `dot_general` for each group, with all outside the group masked.

use relit_ir::tensor::permutation::pick;

use super::*;
use crate::rules::prelude::dims;
use crate::stablehlo::{BroadcastInDim, Concatenate, Constant, DotGeneral, Iota, Slice};
use crate::{DotDimensions, NestedRaggedDimensions, translate};

pub fn lower(op: Site<chlo::RaggedDot>) -> Rewrite {
    let [lhs, rhs, sizes] = op.operands();
    let (result, sizes_shape) = (op.result_type(), sizes.ty().static_shape()?);
    let (lhs_shape, shape) = (lhs.ty().static_shape()?, result.static_shape()?);
    let (&count, leading) = sizes_shape.split_last()?;
    require(rhs.ty().has_static_shape() && count > 0)?;
    require([lhs.element(), rhs.element(), result.element()].iter().all(|element| element.as_element().is_some()))?;
    let NestedRaggedDimensions { dot_dimension_numbers: mut axes, lhs_ragged_dimensions, rhs_group_dimensions } =
        op.read(chlo::RaggedDot::ragged_dot_dimension_numbers).into();
    let ragged = *lhs_ragged_dimensions.first()?;
    let zeros = |ty: Type| op.build(|ir| Constant::splat(ir, ty, 0.0));

    // Groups of batches are multiplied as any batches are.
    if axes.lhs_batching_dimensions.contains(&ragged) {
        return op.replace(product(op, [lhs, rhs], &axes, result));
    }

    // Groups along a contracted axis give a result each.
    if axes.lhs_contracting_dimensions.contains(&ragged) {
        let [lhs_order, rhs_order] = axes.paired_dimensions();
        let at = lhs_order.iter().position(|&axis| axis == ragged).filter(|&at| at >= leading.len())?;
        let mut sides = [(lhs, lhs_order), (rhs, rhs_order)].map(|(x, order)| {
            let spread = [&order[..leading.len()], &[order[at]]].concat();
            (x, Groups::new(sizes, dims(x.ty()), order[at], spread), zeros(x.ty()))
        });
        let mut parts = Vec::new();
        for group in 0..count {
            let own = sides.each_mut().map(|(x, groups, nothing)| groups.mask(group).select(*x, *nothing));
            let part = product(op, own, &axes, result.with_shape(&shape[1..]));
            parts.push(*part.reshape(&[&[1], &shape[1..]].concat()));
            sides.iter_mut().for_each(|(_, groups, _)| groups.advance());
        }
        return op.replace_with(Concatenate::new(parts).dimension(0));
    }

    // Groups along a free axis each meet their own part of `rhs`.
    let group_axis = *rhs_group_dimensions.first()?;
    for axis in axes.rhs_batching_dimensions.iter_mut().chain(&mut axes.rhs_contracting_dimensions) {
        *axis -= i64::from(*axis > group_axis);
    }
    let kept = [&axes.lhs_batching_dimensions[..], &axes.lhs_free_dimensions(lhs_shape.len())].concat();
    let in_result = kept.iter().position(|&axis| axis == ragged)? as i64;
    let mut groups = Groups::new(sizes, shape, in_result, (0..=leading.len() as i64).collect());
    let (mut sum, nothing) = (zeros(result), zeros(result));
    for group in 0..count {
        let (mask, own) = (groups.mask(group), entry(rhs, group_axis as usize, group));
        let rest = crate::types::other_axes(own.shape()?.len(), &[&[group_axis]]);
        let own = own.reshape(&pick(own.shape()?, &rest));
        sum = sum + mask.select(product(op, [lhs, own], &axes, result), nothing);
        groups.advance();
    }
    op.replace(sum)
}

fn product<'a>(op: Site<'a, chlo::RaggedDot>, [lhs, rhs]: [Term<'a>; 2], axes: &DotDimensions, ty: Type) -> Term<'a> {
    let precision = op.read(|op, ir| translate(op.attr(ir, "precision_config")?, &stablehlo::DIALECT));
    let product = DotGeneral::new(*lhs, *rhs).dot_dimension_numbers(axes).result(ty);
    op.make(product.given(precision, |product, precision| product.precision_config(precision)))
}

/// The slice of size 1 at `index` along `axis`.
fn entry(x: Term, axis: usize, index: i64) -> Term {
    let mut limits = x.shape().unwrap_or_default().to_vec();
    let (mut starts, strides) = (vec![0; limits.len()], vec![1; limits.len()]);
    (starts[axis], limits[axis]) = (index, index + 1);
    x.site().make(Slice::new(*x).start_indices(&starts).limit_indices(&limits).strides(&strides))
}

/// Steps through the groups along one axis of a tensor.
struct Groups<'a> {
    sizes: Term<'a>,
    shape: &'static [i64],
    /// The axis of the tensor for each axis of `sizes`.
    spread: Vec<i64>,
    /// The index along the ragged axis.
    index: Term<'a>,
    start: Term<'a>,
    size: Term<'a>,
}

impl<'a> Groups<'a> {
    fn new(sizes: Term<'a>, shape: &'static [i64], ragged: i64, spread: Vec<i64>) -> Self {
        let (site, leading) = (sizes.site(), &spread[..spread.len() - 1]);
        let varies = |axis: i64| axis == ragged || leading.contains(&axis);
        let lean: Vec<_> = (0..).zip(shape).map(|(axis, &size)| if varies(axis) { size } else { 1 }).collect();
        let index = site.make(Iota::new().iota_dimension(ragged).result(sizes.like(&lean)));
        let one_group = sizes.like(&[pick(shape, leading), vec![1]].concat());
        let start = site.build(|ir| Constant::splat(ir, one_group, 0.0));
        Groups { sizes, shape, spread, index, start, size: start }
    }

    /// Whether each element is in this group, which is the current one.
    fn mask(&mut self, group: i64) -> Term<'a> {
        self.size = entry(self.sizes, self.spread.len() - 1, group);
        let broadcast = |x: Term<'a>, axes: &[i64], ty: Type| {
            x.site().make(BroadcastInDim::new(*x).broadcast_dimensions(axes).result(ty))
        };
        let bound = |x: Term<'a>| broadcast(x, &self.spread, self.index.ty());
        let inside = bound(self.start).le(self.index) & self.index.lt(bound(self.start + self.size));
        broadcast(inside, &(0..self.shape.len() as i64).collect::<Vec<_>>(), inside.like(self.shape))
    }

    fn advance(&mut self) {
        self.start = self.start + self.size;
    }
}
