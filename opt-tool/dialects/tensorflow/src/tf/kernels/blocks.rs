//! Ops that move blocks of an image to and from its batch or depth.

use relit_ir::tensor::SliceRange;

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("SpaceToBatchND", [x, block, sides]) => space_to_batch(x, &block_sizes(block)?, &sides.to_i64s()?),
        ("BatchToSpaceND", [x, block, crops]) => batch_to_space(x, &block_sizes(block)?, &crops.to_i64s()?),
        ("SpaceToDepth" | "DepthToSpace", [x]) if node.has_channels_last() => {
            let size = node.attr::<i64>("block_size").filter(|size| (2..1 << 20).contains(size))?;
            let &[batch, height, width, depth] = x.shape() else { return None };
            let (split, joined) = if node.name == "SpaceToDepth" {
                let (height, width) = (height / size, width / size);
                ([batch, height, size, width, size, depth], [batch, height, width, depth.checked_mul(size * size)?])
            } else {
                let depth = depth / (size * size);
                ([batch, height, width, size, size, depth], [batch, height * size, width * size, depth])
            };
            reshaped(x, &split)?.transpose(&[0, 1, 3, 2, 4, 5])?.reshape(&joined)
        }
        _ => None,
    }
}

fn block_sizes(block: &Tensor) -> Option<Vec<i64>> {
    block.to_i64s().filter(|sizes| sizes.iter().all(|&size| size > 0))
}

fn space_to_batch(x: &Tensor, block: &[i64], sides: &[i64]) -> Output {
    let (count, kept) = (block.len(), x.rank().checked_sub(block.len() + 1)?);
    let padded = array::pad(x, &[&[0, 0], sides, &vec![0; 2 * kept]].concat(), &x.element().of_i64(0))?;
    let (batch, (space, rest)) = (padded.shape()[0], padded.shape()[1..].split_at(count));
    let grid: Vec<i64> = space.iter().zip(block).map(|(size, block)| size / block).collect();
    let split: Vec<i64> = grid.iter().zip(block).flat_map(|(&cells, &block)| [cells, block]).collect();
    let (within, across) = ((0..count).map(|at| 2 * at + 2), (0..count).map(|at| 2 * at + 1));
    let order: Vec<usize> = within.chain([0]).chain(across).chain(2 * count + 1..2 * count + 1 + kept).collect();
    let batches = batch.checked_mul(shape::element_count(block)? as i64)?;
    let blocks = reshaped(&padded, &[&[batch], &split[..], rest].concat())?;
    blocks.transpose(&order)?.reshape(&[&[batches], &grid[..], rest].concat())
}

fn batch_to_space(x: &Tensor, block: &[i64], crops: &[i64]) -> Output {
    let (count, (&batches, others)) = (block.len(), x.shape().split_first()?);
    let (grid, rest) = others.split_at_checked(count).filter(|_| crops.len() == 2 * count)?;
    let batch = batches / shape::element_count(block)? as i64;
    let interleaved = (0..count).flat_map(|at| [count + 1 + at, at]);
    let order: Vec<usize> = [count].into_iter().chain(interleaved).chain(2 * count + 1..x.rank() + count).collect();
    let space: Vec<i64> =
        grid.iter().zip(block).map(|(size, &block)| size.checked_mul(block)).collect::<Option<_>>()?;
    let blocks = reshaped(x, &[block, &[batch], others].concat())?;
    let whole = blocks.transpose(&order)?.reshape(&[&[batch], &space[..], rest].concat())?;
    let mut ranges: Vec<_> = whole.shape().iter().map(|&size| SliceRange::new(0, size)).collect();
    for ((range, size), &[low, high]) in ranges[1..].iter_mut().zip(space).zip(crops.as_chunks().0) {
        *range = SliceRange::new(low, size.checked_sub(low)?.checked_sub(high)?);
    }
    whole.slice(&ranges)
}
