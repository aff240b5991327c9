//! Sorting along an axis.

use crate::{require, take};
use relit_tensor::shape::element_count;
use relit_tensor::{Element, MAX_ELEMENTS, Scalar, SliceRange, Tensor};
use std::cmp::Ordering;

/// IEEE's total order, from -NaN through -0 and +0 to NaN. Complex numbers go by their real parts first.
pub fn total_order(a: &Scalar, b: &Scalar) -> Ordering {
    match (a, b) {
        (Scalar::Complex(a), Scalar::Complex(b)) => total_order(&a[0], &b[0]).then_with(|| total_order(&a[1], &b[1])),
        (Scalar::Int { value: a, signed }, Scalar::Int { value: b, .. }) => a.compare(b, *signed),
        (Scalar::Float(a), Scalar::Float(b)) => match (a.is_negative(), b.is_negative()) {
            (false, false) => a.bits().cmp(&b.bits()),
            (true, true) => b.bits().cmp(&a.bits()),
            (a, b) => b.cmp(&a),
        },
        _ => a.as_bool().cmp(&b.as_bool()),
    }
}

/// For each index of `shape`, the position of the element that a stable sort along `axis` puts there.
/// `is_before` compares the elements at two positions. It may fail, and unlike for the standard sort it need be no order.
pub fn sorted_positions(
    shape: &[i64],
    axis: usize,
    mut is_before: impl FnMut(usize, usize) -> Option<bool>,
) -> crate::Output {
    let count = element_count(shape).filter(|&count| count <= MAX_ELEMENTS && axis < shape.len())?;
    let (size, stride) = (shape[axis] as usize, element_count(&shape[axis + 1..])?);
    let mut positions = vec![0; count];
    for first in (0..count).filter(|position| position / stride % size == 0) {
        let line: Vec<_> = (first..).step_by(stride).take(size).collect();
        for (&place, position) in line.iter().zip(merge_sorted(&line, &mut is_before)?) {
            positions[place] = position as i64;
        }
    }
    Tensor::from_values(shape, Element::I64, &positions)
}

fn merge_sorted(items: &[usize], is_before: &mut impl FnMut(usize, usize) -> Option<bool>) -> Option<Vec<usize>> {
    if items.len() < 2 {
        return Some(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = (merge_sorted(left, is_before)?, merge_sorted(right, is_before)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::with_capacity(items.len()));
    while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
        merged.push(*if is_before(b, a)? { right.split_off_first() } else { left.split_off_first() }?);
    }
    merged.extend(left.iter().chain(right));
    Some(merged)
}

/// The `k` largest or smallest elements along the last axis, best first, and their indices as `i64`.
pub fn top_k(x: &Tensor, k: i64, largest: bool) -> Option<[Tensor<'static>; 2]> {
    let last = x.rank().checked_sub(1)?;
    require(x.len() <= MAX_ELEMENTS)?;
    let (elements, wanted) = (x.iter().collect::<Vec<_>>(), if largest { Ordering::Greater } else { Ordering::Less });
    let positions = sorted_positions(x.shape(), last, |a, b| Some(total_order(&elements[a], &elements[b]) == wanted))?;
    let mut ranges: Vec<_> = x.shape().iter().map(|&size| SliceRange::new(0, size)).collect();
    ranges[last].count = k;
    let (best, size) = (positions.slice(&ranges)?, x.shape()[last].max(1));
    Some([take(x, &best)?, best.map_values(|position: i64| position % size)?])
}
