//! The general gather and scatter: windows of an operand, at starts that a tensor of indices gives.

use crate::{Output, permuted, require};
use relit_tensor::shape::{self, element_count};
use relit_tensor::{Element, MAX_ELEMENTS, Tensor};

/// How the axes of an operand, its indices and the *windows* correspond. The windows are the result of a gather, or the
/// updates of a scatter.
pub struct Indexing {
    /// The axes of the windows that run through one window. The others run through the indices.
    pub window_axes: Vec<usize>,
    /// The axes of the operand along which a window has size 1 and no axis.
    pub collapsed_axes: Vec<usize>,
    /// The axes of the operand and of the indices that pair up as batches.
    pub batch_axes: [Vec<usize>; 2],
    /// The axis of the operand for each entry of an index vector.
    pub indexed_axes: Vec<usize>,
    /// The axis of the indices that runs through a vector. It may be one past their last.
    pub vector_axis: usize,
}

/// The position of an element that lies outside the operand.
const OUTSIDE: i64 = -1;

impl Indexing {
    /// Windows of these `sizes`, one for each axis of `operand`. Each is moved as far as it must be to fit.
    pub fn gather(&self, operand: &Tensor, indices: &Tensor, sizes: &[i64]) -> Output {
        require(sizes.len() == operand.rank() && sizes.iter().zip(operand.shape()).all(|(size, whole)| size <= whole))?;
        take(operand, &self.positions(operand.shape(), indices, sizes, true)?)
    }

    /// For each element of `updates`, its position in an operand of this shape, or a negative number if it is outside.
    pub fn targets(&self, operand: &[i64], indices: &Tensor, updates: &[i64]) -> Output {
        let mut sizes = vec![1; operand.len()];
        for (axis, &window_axis) in self.spanned_axes(operand.len()).into_iter().zip(&self.window_axes) {
            sizes[axis] = *updates.get(window_axis)?;
        }
        self.positions(operand, indices, &sizes, false).filter(|targets| targets.shape() == updates)
    }

    /// The axes of the operand that a window has.
    fn spanned_axes(&self, rank: usize) -> Vec<usize> {
        (0..rank).filter(|axis| !self.collapsed_axes.contains(axis) && !self.batch_axes[0].contains(axis)).collect()
    }

    /// The shape of the indices without their vector axis, and for each of its indices a start along each of `rank` axes.
    fn starts(&self, rank: usize, indices: &Tensor) -> Option<(Vec<i64>, Vec<i64>)> {
        let outer: Vec<_> = (0..indices.rank()).filter(|&axis| axis != self.vector_axis).collect();
        let batch: Vec<_> = outer.iter().map(|&axis| indices.shape()[axis]).collect();
        let vector_last: Vec<_> = outer.iter().copied().chain((self.vector_axis..indices.rank()).take(1)).collect();
        let vectors = permuted(indices, &vector_last)?;
        let vectors =
            vectors.to_i64s().unwrap_or_else(|| vectors.iter().map(|it| it.to_i64().unwrap_or(i64::MAX)).collect());
        let (count, length) = (element_count(&batch).filter(|&count| count <= MAX_ELEMENTS)?, self.indexed_axes.len());
        require(vectors.len() == count * length)?;
        let (mut starts, strides) = (vec![0; count * rank], shape::strides(&batch));
        for (at, start) in starts.chunks_exact_mut(rank.max(1)).enumerate() {
            for (&axis, &index) in self.indexed_axes.iter().zip(&vectors[at * length..]) {
                *start.get_mut(axis)? = index;
            }
            for (&axis, paired) in self.batch_axes[0].iter().zip(&self.batch_axes[1]) {
                let paired = outer.iter().position(|axis| axis == paired)?;
                *start.get_mut(axis)? = at as i64 / strides[paired] % batch[paired];
            }
        }
        Some((batch, starts))
    }

    fn positions(&self, operand: &[i64], indices: &Tensor, sizes: &[i64], clamps: bool) -> Output {
        let (rank, strides) = (operand.len(), shape::strides(operand));
        let (batch, starts) = self.starts(rank, indices)?;
        let spanned = self.spanned_axes(rank);
        require(spanned.len() == self.window_axes.len())?;
        require((0..rank).all(|axis| spanned.contains(&axis) || sizes[axis] <= 1))?;
        let window: Vec<_> = spanned.into_iter().map(|axis| sizes[axis]).collect();
        let (shape, per_window) = ([&batch[..], &window].concat(), element_count(&window)?);
        let positions = Tensor::build(&shape, Element::I64, |out: &mut [i64]| {
            for (at, out) in out.chunks_exact_mut(per_window).enumerate() {
                // From the last axis outward, each repeats the positions found so far.
                let mut filled = 1;
                for axis in (0..rank).rev() {
                    let (size, start) = (sizes[axis].max(1), starts[at * rank + axis]);
                    let start = if clamps { start.min(operand[axis] - size).max(0) } else { start };
                    for step in (0..size).rev() {
                        let index = Some(start.saturating_add(step)).filter(|index| (0..operand[axis]).contains(index));
                        for inner in 0..filled {
                            let index = index.filter(|_| out[inner] != OUTSIDE);
                            out[step as usize * filled + inner] =
                                index.map_or(OUTSIDE, |it| out[inner] + it * strides[axis]);
                        }
                    }
                    filled *= size as usize;
                }
            }
        })?;
        let (mut batch_axes, mut window_axes) = (0..batch.len(), batch.len()..shape.len());
        let source = |axis| if self.window_axes.contains(&axis) { window_axes.next() } else { batch_axes.next() };
        positions.transpose(&(0..shape.len()).map(source).collect::<Option<Vec<_>>>()?)
    }
}

/// The elements at `positions`, in that shape.
pub fn take(x: &Tensor, positions: &Tensor) -> Output {
    x.borrowed().reshape(&[x.len() as i64])?.gather(positions, 0, 0)
}

/// `x`, with the elements at `positions` replaced by `values`.
pub fn put(x: Tensor<'static>, positions: &Tensor, values: &Tensor) -> Output {
    require(x.element() == values.element() && positions.len() == values.len())?;
    let (shape, element, size) = (x.shape().to_vec(), x.element(), x.element().size());
    let mut data = if x.is_splat() { x.expanded_data()?.into_owned() } else { x.into_data().into_owned() };
    for (&position, bytes) in positions.values::<i64>()?.iter().zip(values.expanded_data()?.chunks_exact(size)) {
        data.get_mut(usize::try_from(position).ok()? * size..)?.get_mut(..size)?.copy_from_slice(bytes);
    }
    Tensor::new(&shape, element, data)
}

/// Updates of a scatter that can be made at once, since no two have the same target.
pub struct Round {
    /// Their positions among the updates.
    pub sources: Tensor<'static>,
    pub targets: Tensor<'static>,
}

/// Splits the [`Indexing::targets`] in an operand of `count` elements. Those that are outside are left out.
pub fn rounds(targets: &Tensor, count: usize) -> Option<Vec<Round>> {
    require(count <= MAX_ELEMENTS)?;
    let (mut hits, mut rounds) = (vec![0u32; count], Vec::<[Vec<i64>; 2]>::new());
    for (source, &target) in (0..).zip(targets.values::<i64>()?.iter()).filter(|(_, target)| **target >= 0) {
        let hits = hits.get_mut(target as usize)?;
        rounds.resize_with(rounds.len().max(*hits as usize + 1), Default::default);
        rounds[*hits as usize][0].push(source);
        rounds[*hits as usize][1].push(target);
        *hits += 1;
    }
    let list = |values: &[i64]| Tensor::from_values(&[values.len() as i64], Element::I64, values);
    rounds.iter().map(|[sources, targets]| Some(Round { sources: list(sources)?, targets: list(targets)? })).collect()
}
