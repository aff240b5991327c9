//! Reshaping, transposing, joining and splitting.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape::{axis, element_count};
use relit_ir::{compatible_dims, have_compatible_shapes};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

use super::Inferred;
use crate::tfl::{Concatenation, Pack, Reshape, Split, SplitV, Transpose, Unpack};

/// No real tensor has more dimensions, and a type that only claims them must not cost memory.
const MAX_RANK: usize = 1 << 16;

pub fn reshaped(op: Reshape, ir: &Ir) -> Inferred {
    let (input, shape) = (op.input(ir).ty(ir), op.shape(ir));
    let rank = match shape.ty(ir).shape() {
        None => None,
        Some(&[count]) => usize::try_from(count).ok().filter(|&count| count <= MAX_RANK),
        Some(other) => return Err(format!("requires 'shape' to be rank 1, but got {}", other.len())),
    };
    let sizes = match shape.ints(ir) {
        Some(sizes) => Some(resolve_sizes(sizes, input.static_shape())?),
        None => rank.map(|rank| vec![DYNAMIC; rank]),
    };
    let element = match (Quantized::of(input), input.static_shape(), &sizes) {
        (Some(quantized), Some(from), Some(to)) if quantized.is_per_axis() && !to.contains(&DYNAMIC) => {
            let axis = quantized.axis().and_then(|axis| axis_after_reshape(from, to, axis as usize));
            quantized.with_axis(axis.ok_or("cannot split or merge the quantized dimension")? as i64).ty()
        }
        _ => input.element(),
    };
    Ok(vec![Type::tensor_of(sizes.as_deref(), element)])
}

/// The axis of `to` that has the size of `axis` of `from`, and as many elements before it.
fn axis_after_reshape(from: &[i64], to: &[i64], axis: usize) -> Option<usize> {
    let wanted = (element_count(from.get(..axis)?)?, *from.get(axis)?);
    let before =
        to.iter().scan(1usize, |count, &size| Some(std::mem::replace(count, count.saturating_mul(size as usize))));
    before.zip(to.iter().copied()).position(|found| found == wanted)
}

/// Replaces the one `-1` with what the other sizes leave of `input`.
pub fn resolve_sizes(mut sizes: Vec<i64>, input: Option<&[i64]>) -> Result<Vec<i64>, String> {
    let mut unknown = None;
    for (index, &size) in sizes.iter().enumerate() {
        if size < -1 {
            return Err(format!(
                "requires 'shape' to have dimensions greater than -1, but got {size} at index {index}"
            ));
        }
        if size == -1
            && let Some(first) = unknown.replace(index)
        {
            return Err(format!(
                "requires 'shape' to have at most one dynamic dimension, but got multiple dynamic dimensions at \
                 indices {first} and {index}. You need to set up the unspecified size(s) to avoid this problem, for \
                 example,setting batch size in keras model or setting unspecified input size(s) with fixed ones."
            ));
        }
    }
    let Some(unknown) = unknown else { return Ok(sizes) };
    sizes[unknown] = DYNAMIC;
    let Some(input) = input else { return Ok(sizes) };
    // Zeros on both sides cancel.
    let least = i64::from(sizes.contains(&0));
    let product = |sizes: &[i64], least| {
        sizes.iter().filter(|&&size| size >= least).try_fold(1i64, |all, &size| all.checked_mul(size))
    };
    if let (Some(count), Some(known)) = (product(input, least), product(&sizes, 1)) {
        if count % known != 0 {
            return Err(format!("requires 'input' number of elements be a multiple of {known}, but got {count}"));
        }
        sizes[unknown] = count / known;
    }
    Ok(sizes)
}

pub fn reshape(op: Reshape, ir: &Ir) -> Verdict {
    let (expected, output) = (reshaped(op, ir).map_err(|message| op.error(ir, message))?[0], op.result_type(ir));
    if let (Some(from), Some(to)) = (op.input(ir).ty(ir).element_count(), output.element_count()) {
        ensure!(
            op,
            ir,
            from == to,
            "requires 'output' number of elements to match 'input' number of elements, but got {to} and {from}"
        );
    }
    let fits = !output.is_ranked_tensor() || tf_type::are_cast_compatible(&[output, expected]);
    ensure!(op, ir, fits, "requires 'output' type '{output}' to be cast compatible with expected type '{expected}'");
    Ok(())
}

pub fn transpose(op: Transpose, ir: &Ir) -> Verdict {
    let (input, output) = (op.input(ir).ty(ir), op.result_type(ir));
    if let (Some(shape), Some(count)) = (input.static_shape(), op.perm(ir).ty(ir).element_count()) {
        ensure!(op, ir, count == shape.len() as i64, "perm tensor elements size is not equal to input tensor rank");
    }
    let Some(perm) = op.perm(ir).ints(ir) else { return Ok(()) };
    let (rank, mut axes, mut seen) = (input.rank().unwrap_or(perm.len()), Vec::new(), Set::new());
    for (index, &entry) in perm.iter().enumerate() {
        let out_of_range = || op.error(ir, format_args!("perm[{index}] must be in [-rank, rank)"));
        let axis = axis(entry, rank).ok_or_else(out_of_range)?;
        ensure!(op, ir, seen.insert(axis), "perm[{index}] cannot have duplicated axis");
        axes.push(axis);
    }
    if let Some(shape) = input.static_shape().filter(|_| output.has_static_shape()) {
        let expected = input.with_shape(&axes.iter().map(|&axis| shape[axis]).collect::<Vec<_>>());
        ensure!(op, ir, expected.shape() == output.shape(), "expect output type {expected}, got {output}");
    }
    if let [Some(from), Some(to)] = [input, output].map(|ty| Quantized::of(ty)?.axis()) {
        let follows = axes.get(to as usize) == Some(&(from as usize));
        ensure!(op, ir, follows, "has mismatched quantized axes of input and output");
    }
    Ok(())
}

pub fn concatenation(op: Concatenation, ir: &Ir) -> Verdict {
    let Some(output) = op.result_type(ir).shape() else { return Ok(()) };
    let rank = output.len();
    let axis =
        axis(op.axis(ir), rank).ok_or_else(|| op.error(ir, "concatenation dimension must be in [-rank, rank)"))?;
    // Each size, with the operand that first gave it.
    let mut known: Vec<(i64, Option<usize>)> = output.iter().map(|&size| (size, None)).collect();
    let mut total = Some(0i64);
    for (index, operand) in op.operands(ir).iter().enumerate() {
        let Some(shape) = operand.ty(ir).shape() else {
            total = None;
            continue;
        };
        let found = shape.len();
        ensure!(
            op,
            ir,
            found == rank,
            "rank of operand #{index} must be equal to rank of output, expected {rank}, got {found}"
        );
        total = total.filter(|_| shape[axis] != DYNAMIC).map(|total| total.saturating_add(shape[axis]));
        for (dim, &size) in shape.iter().enumerate().filter(|&(dim, &size)| dim != axis && size != DYNAMIC) {
            match known[dim] {
                (DYNAMIC, _) => known[dim] = (size, Some(index)),
                (expected, source) => {
                    let source = || source.map_or("output".to_owned(), |other| format!("operand #{other}"));
                    ensure!(
                        op,
                        ir,
                        size == expected,
                        "dimension size of dimension #{dim} of operand #{index} must be equal to dimension size of \
                         dimension #{dim} of {}, expected {expected}, got {size}",
                        source()
                    );
                }
            }
        }
    }
    let (total, size) = (total.unwrap_or(DYNAMIC), output[axis]);
    ensure!(
        op,
        ir,
        compatible_dims(total, size),
        "dimension size of dimension #{axis} of output must be equal to the sum of dimension sizes of dimension \
         #{axis}, expected {total}, got {size}"
    );
    Ok(())
}

pub fn pack(op: Pack, ir: &Ir) -> Verdict {
    let values = op.values(ir);
    ensure!(op, ir, values.len() as i64 == op.values_count(ir), "input count should match 'values_count' attribute");
    let (first, position) = (values[0].ty(ir), op.axis(ir));
    if let Some(rank) = first.rank() {
        let fits = axis(position, rank + 1).is_some();
        ensure!(
            op,
            ir,
            fits,
            "op attribute 'axis' should be in range [-rank - 1, rank + 1), got rank = {rank}, and axis = {position}"
        );
    }
    for ty in values.iter().map(|value| value.ty(ir)) {
        ensure!(
            op,
            ir,
            have_compatible_shapes(&[first, ty]),
            "operands should be of the same type. got '{first}', '{ty}'"
        );
    }
    Ok(())
}

pub fn unpacked(op: Unpack, ir: &Ir) -> Inferred {
    let (input, count, position) = (op.input(ir).ty(ir), op.num(ir), op.axis(ir));
    let mismatch = || "output count should match 'num' attribute".to_owned();
    let mut part = input;
    if let Some(shape) = input.shape() {
        if input.element_count() == Some(0) {
            return Err("number of elements in input should be larger than 0".to_owned());
        }
        if shape.is_empty() {
            return Err("input should be of rank larger than 0".to_owned());
        }
        let rank = shape.len();
        let axis = axis(position, rank).ok_or_else(|| {
            format!("attribute 'axis' should be in range [-rank, rank), got axis = {position}, and rank = {rank}")
        })?;
        if !compatible_dims(shape[axis], count) {
            return Err(mismatch());
        }
        part = input.with_shape(&[&shape[..axis], &shape[axis + 1..]].concat());
    }
    // The attribute alone must not decide how much is allocated.
    if count as usize > MAX_RANK.max(op.results(ir).len()) { Err(mismatch()) } else { Ok(vec![part; count as usize]) }
}

fn verify_split_count(op: impl View, ir: &Ir, count: i64) -> Verdict {
    let op = op.op();
    ensure!(op, ir, op.results(ir).len() as i64 == count, "output count should match 'num_splits' attribute");
    Ok(())
}

/// The axis that a split is along, if it and the rank of the input are known.
fn split_axis(op: impl View, ir: &Ir, input: Type, split_dim: Value) -> Result<Option<usize>, Diagnostic> {
    let op = op.op();
    let (Some(&[position]), Some(rank)) = (split_dim.ints(ir).as_deref(), input.rank()) else {
        return Ok(None);
    };
    axis(position, rank).map(Some).ok_or_else(|| op.error(ir, "'split_dim' should be in [-rank, rank)"))
}

/// Each result has the shape of `input`, with its own size along `axis`.
fn verify_parts(op: impl View, ir: &Ir, input: Type, axis: usize, sizes: impl Iterator<Item = i64>) -> Verdict {
    let op = op.op();
    let mut shape = input.shape().unwrap_or_default().to_vec();
    for (index, (result, size)) in op.results(ir).iter().zip(sizes).enumerate() {
        shape[axis] = size;
        let (expected, found) = (input.with_shape(&shape), result.ty(ir));
        ensure!(
            op,
            ir,
            have_compatible_shapes(&[expected, found]),
            "output #{index} should be '{expected}' instead got '{found}'"
        );
    }
    Ok(())
}

pub fn split(op: Split, ir: &Ir) -> Verdict {
    let (input, count) = (op.value(ir).ty(ir), op.num_splits(ir));
    verify_split_count(op, ir, count)?;
    let Some(axis) = split_axis(op, ir, input, op.split_dim(ir))? else { return Ok(()) };
    let Some(whole) = input.dim(axis).filter(|&size| size != DYNAMIC) else { return Ok(()) };
    ensure!(op, ir, whole % count == 0, "'num_splits' should evenly divide 'split_dim' axis");
    verify_parts(op, ir, input, axis, std::iter::repeat(whole / count))
}

pub fn split_v(op: SplitV, ir: &Ir) -> Verdict {
    let (input, count) = (op.value(ir).ty(ir), op.num_splits(ir));
    verify_split_count(op, ir, count)?;
    let Some(axis) = split_axis(op, ir, input, op.split_dim(ir))? else { return Ok(()) };
    let whole = input.dim(axis).filter(|&size| size != DYNAMIC);
    let (Some(whole), Some(sizes)) = (whole, op.size_splits(ir).ints(ir)) else { return Ok(()) };
    ensure!(op, ir, sizes.len() as i64 == count, "'size_splits' should be 'tensor<{count}xi32>'");
    let (mut total, mut has_rest) = (0, false);
    for &size in &sizes {
        ensure!(op, ir, size >= -1, "elements of 'size_splits' should be greater than or equal to -1");
        ensure!(op, ir, size != -1 || !std::mem::replace(&mut has_rest, true), "'size_splits' can only have one -1");
        total += size.max(0);
    }
    ensure!(
        op,
        ir,
        !has_rest || total <= whole,
        "sum of non-negative elements of 'size_splits' is greater than the dimension size of 'split_dim' axis"
    );
    ensure!(
        op,
        ir,
        has_rest || total == whole,
        "sum of 'size_splits' should match the dimension size of 'split_dim' axis"
    );
    verify_parts(op, ir, input, axis, sizes.into_iter().map(|size| if size == -1 { whole - total } else { size }))
}
