//! Ops on the spatial dimensions of images: moving blocks to and from the batch, and resizing.

use relit_ir::tensor::shape::product;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, Term, concat, stack};
use relit_tensorflow_dialects::tf::*;

patterns! {
    pub static PATTERNS = [resize_nearest, space_to_batch];
}

/// Pads, splits each spatial dimension into blocks, and moves the positions within a block to the batch.
fn space_to_batch(op: Site<SpaceToBatchND>) -> Rewrite {
    let [x, block, paddings] = op.operands();
    let (dims, &[spatial]) = (x.shape()?, block.ty().static_shape()?) else { return None };
    let (rank, i64) = (dims.len() as i64, Type::i64());
    require(paddings.shape()? == [spatial, 2] && (1..rank).contains(&spatial))?;
    let (known_paddings, rest) = (paddings.ints(), spatial as usize + 1);
    let mut padded_dims = dims.to_vec();
    for (index, dim) in padded_dims[1..rest].iter_mut().enumerate() {
        let known = known_paddings.as_ref().filter(|_| *dim != DYNAMIC);
        let total = known.and_then(|known| dim.checked_add(known[2 * index])?.checked_add(known[2 * index + 1]));
        *dim = total.filter(|&total| total >= 0).unwrap_or(DYNAMIC);
    }

    let (block, paddings, axis) = (block.converted(i64), paddings.converted(i64), op.scalar(i64, 0.0));
    let none = op.constant(Dense::from_i64s(Type::tensor(&[1, 2], i64), [0, 0]));
    let rows = [vec![none, paddings], vec![none; dims.len() - rest]].concat();
    let paddings = concat(&rows, axis, none.like(&[rank, 2]));
    let padded = op.make(Pad::new(*x, *paddings).result(x.like(&padded_dims)));

    let sides = paddings.unpack(1, 2, &[rank]);
    let sizes = (sides[0] + sides[1] + x.sizes(i64)).split(dims.len(), &[1]);
    let block = block.split(rest - 1, &[1]);
    let counts: Vec<Term> = sizes[1..rest].iter().zip(&block).map(|(&size, &block)| size / block).collect();
    let pairs: Vec<Term> = counts.iter().zip(&block).flat_map(|(&count, &block)| [count, block]).collect();
    let vector = |parts: Vec<_>| concat(&parts, axis, none.like(&[parts.len() as i64]));
    let split_sizes = vector([&sizes[..1], &pairs, &sizes[rest..]].concat());
    let split = padded.reshape_by(split_sizes, &vec![DYNAMIC; dims.len() + block.len()]);

    let (within, between) = ((1..=spatial).map(|axis| 2 * axis), (1..=spatial).map(|axis| 2 * axis - 1));
    let order: Vec<i64> = within.chain([0]).chain(between).chain(2 * spatial + 1..rank + spatial).collect();
    let moved = split.transpose_by(&order, |order| op.i64s(order));
    let batch = block.iter().fold(sizes[0], |batch, &block| batch * block);
    op.replace_with(Reshape::new(*moved, *vector([&[batch], &counts[..], &sizes[rest..]].concat())))
}

/// With all sizes known: takes the blocks out of the batch, interleaves them with the spatial dimensions, and crops.
pub fn batch_to_space(op: Site<BatchToSpaceND>) -> Rewrite {
    let [x, block, crops] = op.operands();
    let (dims, block, crops) = (x.ty().static_shape()?, block.ints()?, crops.ints()?);
    let (rank, spatial, block_size) = (dims.len() as i64, block.len() as i64, product(&block));
    require(spatial < rank && crops.len() == 2 * block.len() && block_size > 0 && dims[0] % block_size == 0)?;
    let batch = dims[0] / block_size;
    let mut merged = [&[batch], &dims[1..]].concat();
    let (mut starts, mut sizes) = (vec![0; dims.len()], merged.clone());
    for (axis, (&block, crop)) in (1..).zip(block.iter().zip(crops.chunks(2))) {
        merged[axis] = dims[axis].checked_mul(block)?;
        starts[axis] = crop[0];
        sizes[axis] = merged[axis].checked_sub(crop[0])?.checked_sub(crop[1])?;
        require(block > 0 && crop[0] >= 0 && crop[1] >= 0 && sizes[axis] >= 0)?;
    }
    require(relit_ir::have_compatible_shapes(&[op.result_type(), x.like(&sizes)]))?;
    let pairs = (0..spatial).flat_map(|axis| [spatial + 1 + axis, axis]);
    let order: Vec<i64> = [spatial].into_iter().chain(pairs).chain(2 * spatial + 1..rank + spatial).collect();
    let split = x.reshape(&[&block[..], &[batch], &dims[1..]].concat());
    let uncropped = split.transpose_by(&order, |order| op.i64s(order)).reshape(&merged);
    op.replace_with(Slice::new(*uncropped, *op.i64s(&starts), *op.i64s(&sizes)))
}

/// For each of `to` output positions, the one of `from` input positions that it shows. `count` is `to`, if known.
fn nearest_positions<'a>(from: Term<'a>, to: Term<'a>, count: i64) -> Term<'a> {
    let (from, to) = (from.cast(Type::f32()), to.cast(Type::f32()));
    let scale = from / to;
    let positions = to.site().make(Range::new(*to.scalar(0.0), *to, *to.scalar(1.0)).result(to.like(&[count])));
    (positions * scale).cast(Type::i32())
}

/// Resizing without corner alignment or half-pixel centers is gathering from the flattened pixels.
fn resize_nearest(op: Site<ResizeNearestNeighbor>) -> Rewrite {
    let [images, size] = op.operands();
    let &[batch, height, width, channels] = images.shape()? else { return None };
    require(size.shape()? == [2] && op.read(|op, ir| !op.align_corners(ir) && !op.half_pixel_centers(ir)))?;
    let &[rows @ (DYNAMIC | 1..), columns @ (DYNAMIC | 1..)] = &size.ints().unwrap_or(vec![DYNAMIC; 2])[..] else {
        return None;
    };
    let pixels = product(&[rows, columns]);

    let from = images.sizes(Type::i64()).cast(Type::i32()).unpack(0, 4, &[]);
    let from_area = from[1] * from[2];
    let to = size.unpack(0, 2, &[]);
    let to_area = to[0] * to[1];
    let result_sizes = stack(&[from[0], to[0], to[1], from[3]], &[]);

    let one = size.scalar(1.0);
    let row = nearest_positions(from[1], to[0], rows).reshape_by(stack(&[to[0], one], &[]), &[rows, 1]);
    let row_start = row * from[2];
    let column = nearest_positions(from[2], to[1], columns).reshape_by(stack(&[one, to[1]], &[]), &[1, columns]);
    let indices = (row_start + column).reshape_by(to_area.reshape(&[1]), &[pixels]);

    let flat =
        images.reshape_by(stack(&[from[0], from_area, from[3]], &[]), &[batch, product(&[height, width]), channels]);
    let gather = GatherV2::new(*flat, *indices, *one).batch_dims(0).result(images.like(&[batch, pixels, channels]));
    op.replace_with(Reshape::new(*op.make(gather), *result_sizes))
}
