//! Elementwise ops, reductions, products and random numbers.

use super::*;

pub fn quantize_and_dequantize(node: Node) -> Option<Dims> {
    node.attr::<i64>("axis").and(node.shape(0))
}

pub fn add_n(node: Node) -> Option<Dims> {
    node.merged(0..node.operand_count())
}

pub fn comparison(node: Node) -> Option<Dims> {
    if node.flag("incompatible_shape_error")? { broadcast(node) } else { lenient_comparison(node) }
}

pub fn first_two_broadcast(node: Node) -> Option<Dims> {
    broadcast_shapes(&node.shape(0)?, &node.shape(1)?)
}

pub fn select(node: Node) -> Option<Dims> {
    match (node.shape(0), node.merged(1..3)?) {
        (Some(condition), data) if condition.len() > 1 => merge_shapes(&condition, &data),
        (_, data) => Some(data),
    }
}

pub fn reduction(node: Node) -> Option<Dims> {
    reduced(node, node.shape(0)?, 1)
}

pub fn arg_max(node: Node) -> Option<Dims> {
    match (node.shape(0)?, node.int(1)) {
        (input, Some(axis)) if input.len() > 1 => spliced(&input, axis, &[]),
        (input, _) => unknown(input.len().saturating_sub(1) as i64),
    }
}

pub fn range(node: Node) -> Option<Dims> {
    Some(vec![range_length(node).unwrap_or(DYNAMIC)])
}

pub fn lin_space(node: Node) -> Option<Dims> {
    Some(vec![node.size(2)])
}

pub fn bincount(node: Node) -> Option<Dims> {
    Some(vec![node.size(1)])
}

pub fn histogram_fixed_width(node: Node) -> Option<Dims> {
    Some(vec![node.size(2)])
}

pub fn dense_bincount(node: Node) -> Option<Dims> {
    match (node.shape(0)?.as_slice(), node.int(1)) {
        (_, None) => node.shape(0).and_then(|input| unknown(input.len() as i64)),
        ([_], Some(size)) => Some(vec![size]),
        (&[rows, _], Some(size)) => Some(vec![rows, size]),
        _ => None,
    }
}

pub fn segment_reduction(node: Node) -> Option<Dims> {
    node.has_rank(1, 1).and(spliced(&node.shape(0)?, 0, &[DYNAMIC]))
}

pub fn counted_sparse_segments(node: Node) -> Option<Dims> {
    spliced(&node.shape(0)?, 0, &[node.size(3)])
}

pub fn counted_segment_reduction(node: Node) -> Option<Dims> {
    Some([&[node.size(2)], node.shape(0)?.get(node.shape(1)?.len()..)?].concat())
}

pub fn mat_mul(node: Node) -> Option<Dims> {
    matrix_product(node.dims(0)?, node.dims(1)?, node.flag("transpose_a")?, node.flag("transpose_b")?)
}

pub fn batch_mat_mul(node: Node) -> Option<Dims> {
    let other = |index| node.shape(index).filter(|_| node.name() == "BatchMatMul").map(|it| vec![DYNAMIC; it.len()]);
    let (a, b) = (node.shape(0).or_else(|| other(1))?, node.shape(1).or_else(|| other(0))?);
    let ((batch_a, a), (batch_b, b)) = (split_last(&a)?, split_last(&b)?);
    let combine = if node.name() == "BatchMatMul" { merge_shapes } else { shape::broadcast };
    Some([combine(batch_a, batch_b)?, matrix_product(a, b, node.flag("adj_x")?, node.flag("adj_y")?)?].concat())
}

pub fn uniform_quantized_dot(node: Node) -> Option<Dims> {
    matrix_product(node.dims(0)?, node.dims(1)?, false, false)
}

pub fn rfft(node: Node) -> Option<Dims> {
    fourier(node, 1)
}

pub fn rfft2d(node: Node) -> Option<Dims> {
    fourier(node, 2)
}

pub fn rfft3d(node: Node) -> Option<Dims> {
    fourier(node, 3)
}

pub fn multinomial(node: Node) -> Option<Dims> {
    Some(vec![node.dims::<2>(0)?[0], node.size(1)])
}

pub fn samples_of_each(node: Node) -> Option<Dims> {
    Some([node.as_shape(0)?, node.shape(1)?].concat())
}

/// Operands that do not broadcast give one `false`, so a known size beside an unknown one leaves even the rank open.
fn lenient_comparison(node: Node) -> Option<Dims> {
    let (a, b) = (node.shape(0)?, node.shape(1)?);
    for (&a, &b) in a.iter().rev().zip(b.iter().rev()).filter(|&(&a, &b)| a != 1 && b != 1) {
        if a == DYNAMIC || b == DYNAMIC {
            return None;
        } else if a != b {
            return Some(Vec::new());
        }
    }
    broadcast(node)
}

pub fn broadcast(node: Node) -> Option<Dims> {
    (0..node.operand_count()).try_fold(Vec::new(), |all, index| broadcast_shapes(&all, &node.shape(index)?))
}

/// `input` without the axes that operand `axes` lists.
pub fn reduced(node: Node, input: Dims, axes: usize) -> Option<Dims> {
    let keeps = node.flag("keep_dims")?;
    let Some(axes) = node.ints(axes) else { return keeps.then(|| vec![DYNAMIC; input.len()]) };
    let axes: Vec<usize> = axes.into_iter().map(|axis| shape::axis(axis, input.len())).collect::<Option<_>>()?;
    let size = |(axis, &size): (usize, &i64)| if axes.contains(&axis) { keeps.then_some(1) } else { Some(size) };
    Some(input.iter().enumerate().filter_map(size).collect())
}

fn range_length(node: Node) -> Option<i64> {
    let number = |index| node.facts.constant(node.operand(index)?, node.ir)?.splat_or_scalar();
    let all = [number(0)?, number(1)?, number(2)?];
    if let [Some(start), Some(limit), Some(delta)] = all.map(|it| it.as_i64().map(i128::from)) {
        let (span, step) = ((limit - start) * delta.signum(), delta.abs());
        return (span + step - 1).checked_div(step).filter(|_| span >= 0)?.try_into().ok();
    }
    let [Some(start), Some(limit), Some(delta)] = all.map(|it| it.as_f64()) else { return None };
    let length = ((limit - start) / delta).ceil();
    // The kernel divides in the type of the elements, where a quotient just above a whole number rounds down to it.
    let narrow = ((limit as f32 - start as f32) / delta as f32).ceil();
    (length.is_finite() && length >= 0.0 && length == f64::from(narrow)).then_some(length as i64)
}

pub fn matrix_product(a: [i64; 2], b: [i64; 2], flips_a: bool, flips_b: bool) -> Option<Dims> {
    let (flip_a, flip_b) = (usize::from(flips_a), usize::from(flips_b));
    merge(a[1 - flip_a], b[flip_b])?;
    Some(vec![a[flip_a], b[1 - flip_b]])
}

fn fourier(node: Node, rank: usize) -> Option<Dims> {
    let (input, mut lengths) = (node.shape(0)?, node.ints(1).unwrap_or(vec![DYNAMIC; rank]));
    if let Some(last) = lengths.last_mut().filter(|last| node.name().starts_with('R') && **last > 0) {
        *last = *last / 2 + 1;
    }
    Some([input.get(..input.len().checked_sub(rank)?)?, &lengths].concat())
}

pub fn einsum(node: Node) -> Option<Dims> {
    let (inputs, output) = node.text("equation")?.split_once("->")?;
    let (mut sizes, mut batch) = (Map::new(), Vec::new());
    for (index, labels) in inputs.split(',').enumerate() {
        let (before, after) = labels.split_once("...").unwrap_or((labels, ""));
        let dims = if labels.contains("...") { node.shape(index)? } else { node.with_rank(index, labels.len())? };
        let middle = dims.get(before.len()..dims.len().checked_sub(after.len())?)?;
        batch = shape::broadcast(&batch, middle)?;
        for (label, &size) in before.bytes().zip(&dims).chain(after.bytes().rev().zip(dims.iter().rev())) {
            let all = sizes.entry(label).or_insert(DYNAMIC);
            *all = merge(*all, size)?;
        }
    }
    let named = |labels: &str| labels.bytes().map(|label| sizes.get(&label).copied()).collect::<Option<Dims>>();
    match output.split_once("...") {
        Some((before, after)) => Some([named(before)?, batch, named(after)?].concat()),
        None => named(output),
    }
}
