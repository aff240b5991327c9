//! Ops that join tensors, or split one.

use relit_ir::text::comma_list;
use relit_ir::{compatible_dims, compatible_shapes, have_compatible_shapes};

use super::*;
use crate::tf::{ConcatOffset, DynamicStitch, Pack, Split, SplitV, Unpack};
use crate::tf_type::are_cast_compatible;

/// The values have one shape, but for one dimension if they `may_differ`.
fn alike(op: Op, ir: &Ir, values: &[Value], may_differ: bool) -> Verdict {
    let (mut common, mut free): (Option<Vec<i64>>, _) = (None, None);
    for ty in ir.types_of(values) {
        let Some(shape) = ty.shape() else { continue };
        let common = common.get_or_insert_with(|| shape.to_vec());
        let unlike = format_args!("operand type '{ty}' is not compatible with preceding operands");
        ensure!(op, ir, shape.len() == common.len(), "{unlike}; expected rank: {}", common.len());
        for (axis, (known, &size)) in common.iter_mut().zip(shape).enumerate() {
            if compatible_dims(*known, size) {
                *known = size.max(*known);
            } else {
                ensure!(
                    op,
                    ir,
                    may_differ && *free.get_or_insert(axis) == axis,
                    "{unlike}; expected dimension at index {axis}: {known}"
                );
            }
        }
    }
    Ok(())
}

pub fn concat(op: Op, ir: &Ir, values: Slot, axis: Slot) -> Verdict {
    rank_in(op, ir, axis, ..=1, "requires axis to be of scalar type (or vector type for older versions)")?;
    alike(op, ir, op.values(ir, values), true)
}

pub fn concat_offset(op: ConcatOffset, ir: &Ir) -> Verdict {
    let (shapes, offsets) = (ir.types_of(op.shape(ir)), op.result_types(ir));
    let (count, results, rank) = (shapes.len(), offsets.len(), op.concat_dim(ir).ty(ir).rank().unwrap_or(0));
    ensure!(op, ir, count >= 2, "requires N to be at least 2, got {count}");
    ensure!(
        op,
        ir,
        count == results,
        "requires sizes of shapes and offsets to be the same, got sizes {count} and {results}"
    );
    ensure!(op, ir, rank == 0, "requires concat_dim to be a scalar, got tensor of rank {rank}");
    let mut common = None;
    for (index, (shape, offset)) in shapes.into_iter().zip(offsets).enumerate() {
        let rank = shape.rank().unwrap_or(1);
        ensure!(
            op,
            ir,
            have_compatible_shapes(&[shape, offset]),
            "requires operand and result {index} to have compatible shapes"
        );
        ensure!(op, ir, rank == 1, "requires shape tensor operand {index} to be of rank 1, got tensor of rank {rank}");
        let Some(length) = shape.dim(0) else { continue };
        let wanted = *common.get_or_insert(length);
        ensure!(
            op,
            ir,
            length == wanted,
            "requires shape tensor (rank 1) operand {index} to be of length {wanted}, got tensor (rank 1) of \
             length {length}"
        );
    }
    Ok(())
}

pub fn pack(op: Pack, ir: &Ir) -> Verdict {
    alike(*op, ir, op.operands(ir), false)?;
    let Some(rank) = op.operands(ir).iter().find_map(|value| value.ty(ir).rank()) else { return Ok(()) };
    let (axis, rank) = (op.axis(ir), rank + 1);
    ensure!(
        op,
        ir,
        is_axis(axis, rank),
        "attribute 'axis' should be within range [-{rank}, {rank}); actual value: {axis}"
    );
    Ok(())
}

pub fn unpack(op: Unpack, ir: &Ir) -> Verdict {
    let Some(shape) = shape_of(op.value(ir), ir) else { return Ok(()) };
    let (axis, rank) = (op.axis(ir), shape.len());
    ensure!(op, ir, is_axis(axis, rank), "axis attribute must be in the range of [-{rank}, {rank})");
    let size = shape[position_of(axis, rank)];
    ensure!(op, ir, compatible_dims(size, op.results(ir).len() as i64), "result count must be equal to {size}");
    Ok(())
}

/// The position and size of the dimension that is split, if both are known.
fn split_dimension(op: Op, ir: &Ir, value: Value, axis: Value) -> Result<Option<(usize, i64)>, Diagnostic> {
    ensure!(op, ir, may_have_rank(axis, ir, 0..=0), "split dimension should be an integer scalar tensor");
    ensure!(op, ir, may_have_rank(value, ir, 1..), "cannot split scalar input tensor");
    let (Some(rank), Some(axis)) = (value.ty(ir).rank(), axis.single_int(ir)) else { return Ok(None) };
    ensure!(op, ir, is_axis(axis, rank), "split dimension must be in range [-{rank}, {rank})");
    let axis = position_of(axis, rank);
    Ok(value.ty(ir).dim(axis).map(|size| (axis, size)))
}

pub fn split(op: Split, ir: &Ir) -> Verdict {
    let Some((axis, size)) = split_dimension(*op, ir, op.value(ir), op.split_dim(ir))? else { return Ok(()) };
    let divides = size.checked_rem(op.results(ir).len() as i64) == Some(0);
    ensure!(op, ir, divides, "dimension #{axis} not divisible by the number of result tensors");
    Ok(())
}

pub fn split_v(op: SplitV, ir: &Ir) -> Verdict {
    let (dimension, count) = (split_dimension(*op, ir, op.value(ir), op.split_dim(ir))?, op.results(ir).len());
    let is_listed = shape_of(op.size_splits(ir), ir).is_none_or(|shape| compatible_shapes(shape, &[count as i64]));
    ensure!(op, ir, is_listed, "split sizes should be a 1D tensor of {count} elements");
    let (Some((_, size)), Some(sizes)) = (dimension, op.size_splits(ir).ints(ir)) else { return Ok(()) };
    let open = sizes.iter().filter(|&&size| size == -1).count();
    let total = sizes.iter().filter(|&&size| size != -1).fold(0i64, |total, &size| total.saturating_add(size));
    ensure!(op, ir, open <= 1, "cannot have more than one dynamic dimension in split sizes");
    let (fits, bound) = if open == 0 { (total == size, "") } else { (total <= size, "be less than or equal to ") };
    ensure!(
        op,
        ir,
        fits,
        "split sizes must sum up to {bound}the dimension size along split dimension, found {total} vs {size}"
    );
    Ok(())
}

pub fn dynamic_stitch(op: DynamicStitch, ir: &Ir) -> Verdict {
    ensure!(op, ir, !op.indices(ir).is_empty(), "requires attribute N with value >= 1");
    ensure!(op, ir, may_have_rank(op.merged(ir), ir, 1..), "requires non scalar output");
    let (mut named, mut all_constant, mut item): (Set<i64>, _, Option<Vec<i64>>) = (Set::new(), true, None);
    for (&indices, &data) in op.indices(ir).iter().zip(op.data(ir)) {
        let values = indices.ints(ir);
        all_constant &= values.is_some();
        for index in values.unwrap_or_default() {
            ensure!(op, ir, index >= 0, "requires non-negative index values; found {index}");
            named.insert(index);
        }
        let (Some(prefix), Some(shape)) = (shape_of(indices, ir), shape_of(data, ir)) else { continue };
        ensure!(
            op,
            ir,
            shape.get(..prefix.len()).is_some_and(|start| compatible_shapes(start, prefix)),
            "requires shape of data with type '{}' to have prefix matching with shape of the corresponding \
             index type '{}'",
            data.ty(ir),
            indices.ty(ir)
        );
        let own = &shape[prefix.len()..];
        let item = item.get_or_insert_with(|| own.to_vec());
        ensure!(
            op,
            ir,
            compatible_shapes(item, own),
            "inconsistent shaped data and index pairs; inferred item shapes [{}] and [{}] don't match",
            comma_list(&*item),
            comma_list(own)
        );
        item.iter_mut().zip(own).for_each(|(known, &size)| *known = size.max(*known));
    }
    let count = named.len() as i64;
    if !all_constant {
        return Ok(());
    }
    if let Some(missing) = (0..count).find(|index| !named.contains(index)) {
        return Err(op.error(ir, format_args!("missing index {missing}")));
    }
    let Some(item) = item else { return Ok(()) };
    let (actual, shape) = (op.result_type(ir), [&[count], &item[..]].concat());
    let expected = actual.with_shape(&shape);
    ensure!(
        op,
        ir,
        are_cast_compatible(&[actual, expected]),
        "has invalid output type; should be compatible with inferred type '{expected}'"
    );
    Ok(())
}
