//! Operations that build a tensor from several, or from nothing.

use crate::rearrange::locate;
use crate::tensor::storable_count;
use crate::{BinaryOp, Element, Scalar, SliceRange, Tensor};

/// What to add to one dimension: before it, after it, and between its elements. A negative edge cuts instead.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Padding {
    pub low: i64,
    pub high: i64,
    pub interior: i64,
}

impl Padding {
    /// The padded size, the indices that survive, and where they land.
    fn place(self, size: i64) -> Option<(i64, SliceRange, SliceRange)> {
        let step = self.interior.checked_add(1).filter(|&step| step > 0)?;
        let spread = (size - 1).checked_mul(step)?.checked_add(1)?.max(0);
        let padded = spread.checked_add(self.low)?.checked_add(self.high)?;
        let cut = |edge: i64| Some(SliceRange::until(edge.min(0), 0, step)?.count);
        let first = cut(self.low)?;
        let count = (size - first).checked_sub(cut(self.high)?)?.max(0);
        let start = self.low.checked_add(first.checked_mul(step)?)?;
        Some((padded, SliceRange::new(first, count), SliceRange { start, count, step }))
    }
}

/// Writes `part` over the elements that `ranges` pick from `data`, which holds a whole tensor of `shape`.
fn paste(data: &mut [u8], shape: &[i64], ranges: &[SliceRange], part: &Tensor) -> Option<()> {
    let size = part.element().size();
    for (from, to) in locate(shape, ranges)?.1.enumerate() {
        data[to * size..][..size].copy_from_slice(part.bytes_at(from));
    }
    Some(())
}

impl Tensor<'_> {
    /// Replaces a slice with `update`, which has the slice's shape.
    pub fn insert_slice(&self, ranges: &[SliceRange], update: &Tensor) -> Option<Tensor<'static>> {
        if update.element() != self.element() || locate(self.shape(), ranges)?.0 != update.shape() {
            return None;
        }
        if update.is_empty() || self.is_splat() && self.data() == update.data() {
            return Some(self.clone().into_owned());
        }
        storable_count(update.shape(), update.element())?;
        let mut data = self.expanded_data()?.into_owned();
        paste(&mut data, self.shape(), ranges, update)?;
        Tensor::new(self.shape(), self.element(), data)
    }

    /// Takes one padding for each dimension.
    pub fn pad(&self, paddings: &[Padding], value: &Scalar) -> Option<Tensor<'static>> {
        if paddings.len() != self.rank() {
            return None;
        }
        let places = paddings.iter().zip(self.shape()).map(|(padding, &size)| padding.place(size));
        let (shape, kept, targets): (Vec<_>, Vec<_>, Vec<_>) = places.collect::<Option<_>>()?;
        Tensor::splat(&shape, value)?.insert_slice(&targets, &self.slice(&kept)?)
    }
}

impl Tensor<'static> {
    /// Joins tensors that differ only in their size along `axis`.
    pub fn concat(parts: &[Tensor], axis: usize) -> Option<Self> {
        let (element, mut shape) = (parts.first()?.element(), parts[0].shape().to_vec());
        *shape.get_mut(axis)? = 0;
        for part in parts {
            let agrees = |(at, (a, b)): (usize, (&i64, &i64))| at == axis || a == b;
            if part.element() != element
                || part.rank() != shape.len()
                || !part.shape().iter().zip(&shape).enumerate().all(agrees)
            {
                return None;
            }
            shape[axis] = shape[axis].checked_add(part.shape()[axis])?;
        }

        let mut filled = parts.iter().filter(|part| !part.is_empty());
        if let Some(first) = filled.next().filter(|first| first.is_splat())
            && filled.all(|part| part.data() == first.data())
        {
            return Tensor::new(&shape, element, first.data().to_vec());
        }
        let mut data = vec![0; storable_count(&shape, element)? * element.size()];
        let mut ranges: Vec<_> = shape.iter().map(|&size| SliceRange::new(0, size)).collect();
        for part in parts {
            ranges[axis].count = part.shape()[axis];
            paste(&mut data, &shape, &ranges, part)?;
            ranges[axis].start += ranges[axis].count;
        }
        Tensor::new(&shape, element, data)
    }

    /// Each element is its own index along `axis`.
    pub fn iota(shape: &[i64], element: Element, axis: usize) -> Option<Self> {
        let size = *shape.get(axis)?;
        Tensor::from_i64s(&[size], element, 0..size)?.broadcast_in_dim(shape, &[axis])
    }

    /// `start + i * delta` for each `i` that stays short of `limit`. `None` if `delta` does not lead toward it.
    pub fn range(start: &Scalar, limit: &Scalar, delta: &Scalar) -> Option<Self> {
        let element = start.element().filter(|&kind| [limit.element(), delta.element()] == [Some(kind); 2])?;
        let count = if let Element::Float(_) = element {
            let steps = BinaryOp::Div.apply(&BinaryOp::Sub.apply(limit, start)?, delta)?.to_f64();
            (steps >= 0.0).then_some(steps.ceil() as i64)?
        } else {
            let (start, limit) = (start.to_i64()?, limit.to_i64()?);
            Some(SliceRange::until(start, limit, delta.to_i64()?)?.count)
                .filter(|&count| count > 0 || start == limit)?
        };
        let values = (0..count).map(|at| BinaryOp::Add.apply(start, &BinaryOp::Mul.apply(&element.of_i64(at), delta)?));
        Tensor::from_scalars(&[count], element, values)
    }
}
