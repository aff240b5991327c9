//! Strided loops, cut into runs that a typed inner loop can take whole.

/// A row-major walk over a shape, which steps through `N` operands, each by its own strides.
pub(crate) struct Walk<const N: usize> {
    /// The size and the strides of each dimension, innermost first. Those that continue each other are merged.
    dimensions: Vec<(usize, [isize; N])>,
}

impl<const N: usize> Walk<N> {
    /// `shape` has no size of zero.
    pub fn new(shape: &[i64], strides: [&[i64]; N]) -> Walk<N> {
        let mut dimensions: Vec<(usize, [isize; N])> = Vec::with_capacity(shape.len() + 1);
        for (axis, &size) in shape.iter().enumerate().rev().filter(|(_, size)| **size != 1) {
            let steps = strides.map(|strides| strides[axis] as isize);
            match dimensions.last_mut() {
                Some((inner, inner_steps)) if inner_steps.map(|step| step * *inner as isize) == steps => {
                    *inner *= size as usize;
                }
                _ => dimensions.push((size as usize, steps)),
            }
        }
        if dimensions.is_empty() {
            dimensions.push((1, [0; N]));
        }
        Walk { dimensions }
    }

    /// How far each operand moves from one element of a run to the next.
    pub fn steps(&self) -> [isize; N] {
        self.dimensions[0].1
    }

    /// Cuts the `count` positions from `first` into runs. `visit` gets each run's range, counted from `first`, and its
    /// offset in each operand.
    pub fn runs(&self, first: usize, count: usize, visit: &mut dyn FnMut(std::ops::Range<usize>, [isize; N])) {
        let (mut rest, mut offsets) = (first, [0; N]);
        let advance = |offsets: &mut [isize; N], steps: &[isize; N], by: isize| {
            offsets.iter_mut().zip(steps).for_each(|(offset, step)| *offset += step * by);
        };
        let mut index = Vec::with_capacity(self.dimensions.len());
        for (size, steps) in &self.dimensions {
            index.push(rest % size);
            advance(&mut offsets, steps, (rest % size) as isize);
            rest /= size;
        }
        let mut done = 0;
        while done < count {
            let mut by = (self.dimensions[0].0 - index[0]).min(count - done);
            visit(done..done + by, offsets);
            done += by;
            for ((size, steps), at) in self.dimensions.iter().zip(&mut index) {
                if *at + by < *size {
                    *at += by;
                    advance(&mut offsets, steps, by as isize);
                    break;
                }
                advance(&mut offsets, steps, -(*at as isize));
                (*at, by) = (0, 1);
            }
        }
    }
}
