//! Moving blocks of pixels to and from the batch or the channels: each is a reshape, a transpose and a reshape.

use relit_ir::tensor::{permutation, shape};

use super::pad;
use crate::build::*;

fn regrouped(x: Value, split: &[i64], order: &[i64], joined: &[i64], ir: &mut Ir) -> Value {
    reshape(transpose(reshape(x, split, ir), order, ir), joined, ir)
}

/// `None` if a known size is no multiple of `block`.
fn divided(size: i64, block: i64) -> Option<i64> {
    require(block > 0)?;
    if size == DYNAMIC { Some(DYNAMIC) } else { (size % block == 0).then_some(size / block) }
}

/// The order that takes `[batch, count, block, count, block, .., rest]` to `[block, block, .., batch, count, count, .., rest]`.
fn blocks_first(spatial: usize, rank: usize) -> Vec<i64> {
    let counts = (0..spatial as i64).map(|axis| 2 * axis + 1);
    let rest = 2 * spatial as i64 + 1..(rank + spatial) as i64;
    counts.clone().map(|axis| axis + 1).chain([0]).chain(counts).chain(rest).collect()
}

pub fn space_to_batch(x: Value, blocks: &[i64], pads: &[i64], ir: &mut Ir) -> Option<Value> {
    let (rank, spatial) = (x.ty(ir).rank()?, blocks.len());
    require(pads.len() == 2 * spatial && spatial < rank)?;
    let padded = pad(x, &[&[0, 0], pads, &vec![0; 2 * (rank - spatial - 1)]].concat(), None, ir)?;
    let input = shape_of(padded, ir)?;
    let counts =
        input[1..].iter().zip(blocks).map(|(&size, &block)| divided(size, block)).collect::<Option<Vec<_>>>()?;
    let pairs: Vec<i64> = counts.iter().zip(blocks).flat_map(|(&count, &block)| [count, block]).collect();
    let (rest, batch) = (&input[spatial + 1..], shape::multiply(input[0], shape::product(blocks)));
    let (split, joined) = ([&input[..1], &pairs, rest].concat(), [&[batch], &counts[..], rest].concat());
    Some(regrouped(padded, &split, &blocks_first(spatial, rank), &joined, ir))
}

pub fn batch_to_space(x: Value, blocks: &[i64], crops: &[i64], ir: &mut Ir) -> Option<Value> {
    let (input, spatial) = (shape_of(x, ir)?, blocks.len());
    require(crops.len() == 2 * spatial && spatial < input.len() && blocks.iter().all(|&block| block > 0))?;
    let mut joined = input.to_vec();
    joined[0] = divided(input[0], shape::product(blocks))?;
    joined[1..].iter_mut().zip(blocks).for_each(|(size, &block)| *size = shape::multiply(*size, block));
    let order = permutation::inverse(&blocks_first(spatial, input.len()));
    let whole = regrouped(x, &[blocks, &joined[..1], &input[1..]].concat(), &order, &joined, ir);
    let mut starts = vec![0; joined.len()];
    for (axis, &[low, high]) in (1..).zip(crops.as_chunks().0).filter(|(_, crops)| **crops != [0, 0]) {
        require(low.min(high) >= 0 && joined[axis] > low + high)?;
        (starts[axis], joined[axis]) = (low, joined[axis] - low - high);
    }
    Some(slice(whole, &starts, &joined, ir))
}

/// Swaps the rows within a block and the columns of blocks.
const SWAP: [i64; 6] = [0, 1, 3, 2, 4, 5];

pub fn space_to_depth(x: Value, block: i64, ir: &mut Ir) -> Option<Value> {
    let &[batch, height, width, depth] = shape_of(x, ir)? else { return None };
    let (rows, columns) = (divided(height, block)?, divided(width, block)?);
    let joined = [batch, rows, columns, shape::product(&[block, block, depth])];
    Some(regrouped(x, &[batch, rows, block, columns, block, depth], &SWAP, &joined, ir))
}

pub fn depth_to_space(x: Value, block: i64, ir: &mut Ir) -> Option<Value> {
    let &[batch, height, width, depth] = shape_of(x, ir)? else { return None };
    let depth = divided(divided(depth, block)?, block)?;
    let joined = [batch, shape::multiply(height, block), shape::multiply(width, block), depth];
    Some(regrouped(x, &[batch, height, width, block, block, depth], &SWAP, &joined, ir))
}
