//! Shapes, strides and indices. Layout is always row-major.

use crate::walk::Walk;

/// The size of a dimension that is not known.
pub const DYNAMIC: i64 = i64::MIN;

/// `None` if a size is dynamic or negative, or if the count overflows.
pub fn element_count(shape: &[i64]) -> Option<usize> {
    if shape.iter().any(|&size| size < 0) {
        return None;
    }
    let start = i64::from(!shape.contains(&0));
    shape.iter().try_fold(start, |count, &size| count.checked_mul(size))?.try_into().ok()
}

/// The product of two sizes. It is 0 if either is, and else dynamic if either is or if it overflows.
pub fn multiply(a: i64, b: i64) -> i64 {
    if (a == DYNAMIC || b == DYNAMIC) && a != 0 && b != 0 { DYNAMIC } else { a.checked_mul(b).unwrap_or(DYNAMIC) }
}

/// The number of elements in these dimensions together, by the rules of [`multiply`].
pub fn product(sizes: &[i64]) -> i64 {
    sizes.iter().copied().fold(1, multiply)
}

/// A shape as the operand of a reshape has it, with -1 for a dynamic size.
pub fn spelled(shape: &[i64]) -> Vec<i64> {
    shape.iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect()
}

/// The shape that two shapes broadcast to, aligned at their last dimensions.
///
/// A dynamic size is taken to fit: against 1 it stays dynamic, and against any other size it is that size.
pub fn broadcast(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (longer, shorter) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut result = longer.to_vec();
    for (size, &other) in result.iter_mut().rev().zip(shorter.iter().rev()) {
        *size = match (*size, other) {
            (size, 1) | (1, size) => size,
            (size, DYNAMIC) | (DYNAMIC, size) => size,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(result)
}

/// How many elements apart the neighbours along each dimension of a static shape are.
pub fn strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![1i64; shape.len()];
    for axis in (1..shape.len()).rev() {
        strides[axis - 1] = strides[axis].saturating_mul(shape[axis]);
    }
    strides
}

/// The strides that read a tensor of shape `from` as it is broadcast to `rank` dimensions.
pub fn broadcast_strides(from: &[i64], rank: usize) -> Vec<i64> {
    let mut steps = vec![0; rank - from.len()];
    steps.extend(from.iter().zip(strides(from)).map(|(&size, stride)| if size == 1 { 0 } else { stride }));
    steps
}

/// The position of `index` among all elements. `None` if it is out of bounds.
pub fn linear_index(shape: &[i64], index: &[i64]) -> Option<usize> {
    let step =
        |position: i64, (&size, &at)| (0..size).contains(&at).then(|| position.checked_mul(size)?.checked_add(at))?;
    (index.len() == shape.len()).then(|| shape.iter().zip(index).try_fold(0, step))??.try_into().ok()
}

/// Every index of a static shape, in order.
pub fn indices(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let strides = strides(shape);
    (0..element_count(shape).unwrap_or(0) as i64)
        .map(move |position| shape.iter().zip(&strides).map(|(size, stride)| position / stride % size).collect())
}

/// Reads an axis that counts from the end if it is negative.
pub fn axis(axis: i64, rank: usize) -> Option<usize> {
    usize::try_from(if axis < 0 { axis + rank as i64 } else { axis }).ok().filter(|&axis| axis < rank)
}

/// For each of `rank` axes, whether `axes` names it. `None` if one is out of range.
pub fn axis_mask(axes: &[usize], rank: usize) -> Option<Vec<bool>> {
    let mut mask = vec![false; rank];
    for &axis in axes {
        *mask.get_mut(axis)? = true;
    }
    Some(mask)
}

/// The positions that a strided view of a tensor reads, in the view's own order.
///
/// Arithmetic wraps, because only the strides of dimensions that are never stepped along can be out of range.
#[derive(Clone)]
pub(crate) struct Positions {
    /// The size, stride and current index of each dimension, innermost first.
    dimensions: Vec<(i64, i64, i64)>,
    next: i64,
    left: usize,
}

impl Positions {
    pub fn new(shape: &[i64], start: i64, strides: &[i64]) -> Positions {
        let dimensions = shape.iter().zip(strides).rev().filter(|(size, _)| **size != 1);
        let dimensions = dimensions.map(|(&size, &stride)| (size, stride, 0)).collect();
        Positions { dimensions, next: start, left: element_count(shape).unwrap_or(0) }
    }

    /// Where each element of `to` comes from when `from` is broadcast to it.
    pub fn broadcast(from: &[i64], to: &[i64]) -> Positions {
        Positions::new(to, 0, &broadcast_strides(from, to.len()))
    }

    /// The first position, and the walk from it. There is at least one position, and none has been taken.
    pub fn walk(&self) -> (isize, Walk<1>) {
        let (shape, strides): (Vec<_>, Vec<_>) =
            self.dimensions.iter().rev().map(|&(size, step, _)| (size, step)).unzip();
        (self.next as isize, Walk::new(&shape, [&strides]))
    }
}

impl Iterator for Positions {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let position = self.next as usize;
        for (size, stride, index) in &mut self.dimensions {
            *index += 1;
            self.next = self.next.wrapping_add(*stride);
            if index < size {
                break;
            }
            *index = 0;
            self.next = self.next.wrapping_sub(stride.wrapping_mul(*size));
        }
        Some(position)
    }
}
