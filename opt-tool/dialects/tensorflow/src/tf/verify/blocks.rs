//! Ops that move blocks between the batch and the spatial dimensions.

use relit_ir::compatible_shapes;

use super::*;
use crate::tf::{BatchToSpace, BatchToSpaceND, SpaceToBatchND};

pub fn batch_to_space(op: BatchToSpace, ir: &Ir) -> Verdict {
    let image = |name: &str, ty: Type| match ty.shape() {
        Some(shape) => <[i64; 4]>::try_from(shape)
            .map_err(|_| op.error(ir, format_args!("requires {name} to be a 4D tensor, but got '{ty}'"))),
        None => Ok([DYNAMIC; 4]),
    };
    let (block, input) = (op.block_size(ir), image("input", op.input(ir).ty(ir))?);
    let area = block.saturating_mul(block);
    ensure!(
        op,
        ir,
        !is_known(input[0]) || input[0] % area == 0,
        "requires input batch (dimension 0) to be evenly divisible by (block_size * block_size), but got input \
         batch {} \
         and block_size {block}",
        input[0]
    );
    let crops = crops(op, ir)?;
    let output = image("output", op.result_type(ir))?;
    let known = |axis: usize| Some((input[axis], output[axis])).filter(|&(from, to)| is_known(from) && is_known(to));
    if let Some((from, to)) = known(0) {
        ensure!(
            op,
            ir,
            from / area == to,
            "requires output batch (dimension 0) to be equal to input batch (dimension 0) / (block_size * block_size), \
             but got output batch {to}, input batch {from}, and block_size {block}"
        );
    }
    for (axis, name, start, end) in [(1, "height", "crop_top", "crop_bottom"), (2, "width", "crop_left", "crop_right")]
    {
        let Some((from, to)) = known(axis) else { continue };
        let (whole, subject) = (from.saturating_mul(block), format!("requires output {name} (dimension {axis}) to be"));
        let rule = format!("input {name} (dimension {axis}) * block_size");
        let found = format!("but got output {name} {to}, input {name} {from}");
        let Some(&[before, after]) = crops.get(2 * axis - 2..2 * axis) else {
            ensure!(op, ir, to <= whole, "{subject} less than or equal to {rule}, {found}, and block_size {block}");
            continue;
        };
        ensure!(
            op,
            ir,
            to == whole.saturating_sub(before).saturating_sub(after),
            "{subject} equal to {rule} - {start} - {end}, {found}, {start} {before}, {end} {after}, and \
             block_size {block}"
        );
    }
    if let Some((from, to)) = known(3) {
        ensure!(
            op,
            ir,
            from == to,
            "requires output depth (dimension 3) to be equal to input depth (dimension 3), but got output depth \
             {to} and \
             input depth {from}"
        );
    }
    Ok(())
}

/// The four crops, or none if they are not constant.
fn crops(op: BatchToSpace, ir: &Ir) -> Result<Vec<i64>, Diagnostic> {
    let (value, ty) = (op.crops(ir), op.crops(ir).ty(ir));
    ensure!(op, ir, may_have_rank(value, ir, 2..=2), "requires crops to be a 2D tensor, but got '{ty}'");
    let is_square = ty.shape().is_none_or(|shape| compatible_shapes(shape, &[2, 2]));
    ensure!(op, ir, is_square, "requires crops to be a tensor<2x2>, but got '{ty}'");
    let (Some(constant), Some(crops)) = (value.constant(ir), value.ints(ir)) else { return Ok(Vec::new()) };
    ensure!(
        op,
        ir,
        crops.iter().all(|&crop| crop >= 0),
        "requires all crop values to be nonnegative, but got {constant}"
    );
    Ok(crops)
}

pub fn batch_to_space_nd(op: BatchToSpaceND, ir: &Ir) -> Verdict {
    let (block, crops) = (op.block_shape(ir).ty(ir).static_shape(), op.crops(ir).ty(ir).static_shape());
    let (Some(&[rank, ..]), Some(crops)) = (block, crops) else { return Ok(()) };
    ensure!(
        op,
        ir,
        crops == [rank, 2],
        "crops should have shape [{rank}, 2]; got {}",
        relit_ir::text::comma_list(crops)
    );
    Ok(())
}

pub fn space_to_batch(op: SpaceToBatchND, ir: &Ir) -> Verdict {
    let (input, block, paddings) = (op.input(ir).ty(ir), op.block_shape(ir).ty(ir), op.paddings(ir).ty(ir));
    let (block_rank, paddings_rank, columns) =
        (block.rank().unwrap_or(1), paddings.rank().unwrap_or(2), paddings.dim(1).unwrap_or(2));
    ensure!(op, ir, block_rank == 1, "requires rank of block_shape = 1; got {block_rank}");
    ensure!(op, ir, paddings_rank == 2, "requires rank of paddings = 2; got {paddings_rank}");
    ensure!(op, ir, columns == 2, "requires paddings.shape[1] to be 2; got {columns}");
    let agree = block.dim(0).zip(paddings.dim(0)).is_none_or(|(sizes, rows)| sizes == rows);
    ensure!(op, ir, agree, "requires block_shape.shape[0] must equal paddings.shape[0]");
    let has_room =
        block.dim(0).or(paddings.dim(0)).zip(input.rank()).is_none_or(|(blocked, rank)| blocked < rank as i64);
    ensure!(op, ir, has_room, "requires rank of input >= 1 + rank of block");

    let [sizes, paddings] = [op.block_shape(ir), op.paddings(ir)].map(|it| it.ints(ir).unwrap_or_default());
    for (axis, &size) in sizes.iter().enumerate() {
        ensure!(op, ir, size >= 1, "requires all values of block_shape to be >= 1; failed for dimension {axis}");
    }
    for (at, &padding) in paddings.iter().enumerate() {
        ensure!(op, ir, padding >= 0, "requires all values of paddings to be >= 0; failed for dimension {}", at / 2);
    }
    let Some([_, spatial @ ..]) = input.static_shape() else { return Ok(()) };
    for (axis, ((&size, &extent), sides)) in sizes.iter().zip(spatial).zip(paddings.chunks(2)).enumerate() {
        ensure!(
            op,
            ir,
            sides.iter().fold(extent, |padded, &side| padded.saturating_add(side)) % size == 0,
            "requires block_shape[i] divides input_shape[i + 1] + paddings[i, 0] + paddings[i, 1]; failed for i={axis}"
        );
    }
    Ok(())
}
