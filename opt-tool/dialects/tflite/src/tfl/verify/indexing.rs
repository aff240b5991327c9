//! Slices, gathers and scatters.

use relit_ir::text::comma_list;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

use crate::tfl::{Gather, ScatterNd, Slice, StridedSlice};

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message()) }
}

pub fn slice(op: Slice, ir: &Ir) -> Result<(), String> {
    let shape = op.input(ir).ty(ir).static_shape();
    if let (Some(shape), [Some(begins), Some(sizes)]) =
        (shape, [op.begin(ir), op.size(ir)].map(|it| it.ty(ir).element_count()))
    {
        require(begins == shape.len() as i64, || {
            "begin tensor elements size is not equal to input tensor rank".into()
        })?;
        require(sizes == shape.len() as i64, || "size tensor elements size is not equal to input tensor rank".into())?;
    }
    let [begins, sizes] = [op.begin(ir), op.size(ir)].map(|list| list.ints(ir).unwrap_or_default());
    for (axis, &begin) in begins.iter().enumerate() {
        require(begin >= 0, || format!("begin[{axis}] cannot be negative"))?;
    }
    for (axis, &size) in sizes.iter().enumerate() {
        require(size >= -1, || format!("size[{axis}] cannot be negative other than -1"))?;
    }
    for (axis, ((&begin, &size), &whole)) in begins.iter().zip(&sizes).zip(shape.unwrap_or_default()).enumerate() {
        require(begin <= whole, || format!("begin[{axis}] cannot exceed dimension length: {whole}"))?;
        require(size <= whole - begin, || {
            format!("begin[{axis}] + size[{axis}] cannot exceed dimension length: {whole}")
        })?;
    }
    Ok(())
}

pub fn strided_slice(op: StridedSlice, ir: &Ir) -> Verdict {
    let Some(rank) = op.input(ir).ty(ir).rank() else { return Ok(()) };
    for (name, list) in [("begin", op.begin(ir)), ("end", op.end(ir)), ("strides", op.strides(ir))] {
        let fits = list.ty(ir).dim(0).is_none_or(|count| count <= rank as i64);
        ensure!(op, ir, fits, "has more entries in '{name}' than its input has dimensions");
    }
    Ok(())
}

pub fn gather(op: Gather, ir: &Ir) -> Verdict {
    let params = op.params(ir).ty(ir);
    let fits = !tf_type::is_string(params) || params.rank().is_none_or(|rank| rank == 1);
    ensure!(op, ir, fits, "expect 1d input when the given type is string, got '{params}'");
    Ok(())
}

/// The last dimension of `indices` picks among the leading dimensions of the output. The updates fill the others.
pub fn scatter_nd(op: ScatterNd, ir: &Ir) -> Verdict {
    let [indices, updates, shape] = [op.indices(ir), op.updates(ir), op.shape(ir)].map(|operand| operand.ty(ir));
    let (Some((&picked, outer)), Some(updated)) =
        (indices.static_shape().and_then(<[i64]>::split_last), updates.static_shape())
    else {
        return Ok(());
    };
    for (axis, &size) in outer.iter().enumerate() {
        let other = updated.get(axis).copied().unwrap_or_default();
        ensure!(
            op,
            ir,
            updated.get(axis) == Some(&size),
            "indices.Dims({axis}) == {size}, but updates.Dims({axis}) == {other}"
        );
    }
    let (inner, output) = (&updated[outer.len()..], op.result_type(ir));
    let Some(rank) = shape.element_count() else { return Ok(()) };
    let wanted = picked.saturating_add(inner.len() as i64);
    ensure!(op, ir, rank == wanted, "shape must be a vector of length {wanted}");
    let fits = output.static_shape().is_none_or(|output| output.len() as i64 == rank);
    ensure!(op, ir, fits, "output must have the same rank with the length of shape = {rank}");
    let (Some(sizes), Some(constant)) = (op.shape(ir).ints(ir), op.shape(ir).constant(ir)) else {
        return Ok(());
    };
    ensure!(op, ir, sizes.iter().all(|&size| size > 0), "all elements of shape must be > 0");
    for (offset, (size, given)) in inner.iter().zip(sizes.iter().skip(picked as usize)).enumerate() {
        let (axis, entry) = (outer.len() + offset, picked as usize + offset);
        ensure!(op, ir, size == given, "updates.Dims({axis}) == {size}, but shape[{entry}] == {given}");
    }
    let Some(output) = output.static_shape() else { return Ok(()) };
    ensure!(
        op,
        ir,
        sizes == output,
        "output shape [{}] must be equal to the value of shape {constant}",
        comma_list(output)
    );
    Ok(())
}
