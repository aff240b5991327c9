//! Ops that move blocks of an image to and from its batch or depth.

use super::*;

pub fn space_to_depth(x: &Tensor, size: i64, channels: Channels) -> Output {
    channels.as_last(x, |x| {
        let &[batch, height, width, depth] = x.shape() else { return None };
        let (height, width) = (height / size, width / size);
        let blocks =
            x.borrowed().reshape(&[batch, height, size, width, size, depth])?.transpose(&[0, 1, 3, 2, 4, 5])?;
        blocks.reshape(&[batch, height, width, depth.checked_mul(size.checked_mul(size)?)?])
    })
}

pub fn depth_to_space(x: &Tensor, size: i64, channels: Channels) -> Output {
    channels.as_last(x, |x| {
        let &[batch, height, width, depth] = x.shape() else { return None };
        let depth = depth / size / size;
        let blocks =
            x.borrowed().reshape(&[batch, height, width, size, size, depth])?.transpose(&[0, 1, 3, 2, 4, 5])?;
        blocks.reshape(&[batch, height.checked_mul(size)?, width.checked_mul(size)?, depth])
    })
}

pub fn space_to_batch(x: &Tensor, block: Vec<i64>, sides: Vec<i64>) -> Output {
    require(block.iter().all(|&size| size > 0))?;
    let (count, kept) = (block.len(), x.rank().checked_sub(block.len() + 1)?);
    let padded = pad(x, [vec![0, 0], sides, vec![0; 2 * kept]].concat(), None)?;
    let (batch, (space, rest)) = (padded.shape()[0], padded.shape()[1..].split_at(count));
    let grid: Vec<i64> = space.iter().zip(&block).map(|(size, block)| size / block).collect();
    let split: Vec<i64> = grid.iter().zip(&block).flat_map(|(&cells, &block)| [cells, block]).collect();
    let (within, across) = ((0..count).map(|at| 2 * at + 2), (0..count).map(|at| 2 * at + 1));
    let order: Vec<usize> = within.chain([0]).chain(across).chain(2 * count + 1..2 * count + 1 + kept).collect();
    let batches = batch.checked_mul(shape::element_count(&block)? as i64)?;
    let blocks = reshaped(&padded, &[&[batch], &split[..], rest].concat())?;
    blocks.transpose(&order)?.reshape(&[&[batches], &grid[..], rest].concat())
}

pub fn batch_to_space(x: &Tensor, block: Vec<i64>, crops: Vec<i64>) -> Output {
    require(block.iter().all(|&size| size > 0))?;
    let (count, (&batches, others)) = (block.len(), x.shape().split_first()?);
    let (grid, rest) = others.split_at_checked(count).filter(|_| crops.len() == 2 * count)?;
    let batch = batches / shape::element_count(&block)? as i64;
    let interleaved = (0..count).flat_map(|at| [count + 1 + at, at]);
    let order: Vec<usize> = [count].into_iter().chain(interleaved).chain(2 * count + 1..x.rank() + count).collect();
    let space: Vec<i64> =
        grid.iter().zip(&block).map(|(size, &block)| size.checked_mul(block)).collect::<Option<_>>()?;
    let blocks = reshaped(x, &[&block[..], &[batch], others].concat())?;
    let joined = blocks.transpose(&order)?.reshape(&[&[batch], &space[..], rest].concat())?;
    let mut ranges = whole(joined.shape());
    for ((range, size), &[low, high]) in ranges[1..].iter_mut().zip(space).zip(crops.as_chunks().0) {
        *range = SliceRange::new(low, size.checked_sub(low)?.checked_sub(high)?);
    }
    joined.slice(&ranges)
}
