//! Resizing images, and trading their pixels for channels.

use relit_ir::tensor::permutation::pick;
use relit_tensorflow_dialects::tf::kernels::Resize;

use super::activations::channel_axis;
use super::indexing::take;
use super::kit::*;

patterns! {
    pub static PATTERNS = [bilinear, depth_to_space, nearest, space_to_depth];
}

/// The old and new size of the rows and columns.
fn sizes<V: View>(op: Site<V>) -> Option<[[i64; 2]; 2]> {
    let [x, size] = op.operands();
    let (&[_, height, width, _], [new_height, new_width]) = (x.dims().as_array()?, *size.ints()?.as_array()?);
    Some([[height, new_height], [width, new_width]])
}

/// For each new pixel along `axis`, the old one of its `tap`.
fn tapped<'a, const N: usize>(x: Term<'a>, axis: usize, taps: &[[(i64, f32); N]], tap: usize) -> Term<'a> {
    take(x, x.site().indices(&Vec::from_iter(taps.iter().map(|taps| taps[tap].0))), axis, 0)
}

fn nearest(op: Site<tf::ResizeNearestNeighbor>) -> Rewrite {
    let how =
        op.read(|op, ir| Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) });
    let ([x], [rows, columns]) = (op.operands(), sizes(op)?.map(|[from, to]| how.nearest_taps(from, to)));
    let (rows, columns) = (rows?, columns?);
    finish(op, &[tapped(tapped(x, 1, &rows, 0), 2, &columns, 0)])
}

fn bilinear(op: Site<tf::ResizeBilinear>) -> Rewrite {
    let how =
        op.read(|op, ir| Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) });
    let ([x], [rows, columns]) = (op.operands(), sizes(op)?.map(|[from, to]| how.linear_taps(from, to)));
    let along = [(2, columns?), (1, rows?)];
    let resized = along.iter().fold(x.converted(Type::f32()), |x, (axis, taps)| {
        let weights = taps.iter().map(|taps| f64::from(taps[1].1));
        let weights = op.constant(Dense::from_f64s(x.like(&[taps.len() as i64]), weights));
        let low = tapped(x, *axis, taps, 0);
        low + (tapped(x, *axis, taps, 1) - low) * weights.along(low, *axis)
    });
    finish(op, &[resized])
}

/// Splits the axes of an image into `parts`, and merges them in another order. Both are given for channels last.
fn rearrange(op: Site, parts: impl FnOnce([i64; 4]) -> Option<[i64; 6]>) -> Rewrite {
    let ([x], shape) = (op.operands(), op.result_type().static_shape()?);
    let is_last = channel_axis(op, x)? == 3;
    let to_last = |shape: &[i64]| if is_last { shape.to_vec() } else { pick(shape, &[0, 2, 3, 1]) };
    require(x.rank() == 4 && shape.len() == 4)?;
    let parts = parts(*to_last(x.static_dims()?).as_array()?)?;
    let x = if is_last { x } else { x.transpose(&[0, 2, 3, 1]) };
    let moved = x.reshape(&parts).transpose(&[0, 1, 3, 2, 4, 5]).reshape(&to_last(shape));
    finish(op, &[if is_last { moved } else { moved.transpose(&[0, 3, 1, 2]) }])
}

fn depth_to_space(op: Site<tf::DepthToSpace>) -> Rewrite {
    let block = op.read(tf::DepthToSpace::block_size);
    rearrange(op.untyped(), |[count, height, width, depth]| {
        let area = block.checked_mul(block)?;
        (depth % area == 0).then_some([count, height, width, block, block, depth / area])
    })
}

fn space_to_depth(op: Site<tf::SpaceToDepth>) -> Rewrite {
    let block = op.read(tf::SpaceToDepth::block_size);
    rearrange(op.untyped(), |[count, height, width, depth]| {
        (height % block == 0 && width % block == 0).then_some([
            count,
            height / block,
            block,
            width / block,
            block,
            depth,
        ])
    })
}
