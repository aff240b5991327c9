//! Ops that move elements.

use relit_ir::tensor::{permutation, shape};

use super::*;
use crate::shapes::dims;
use crate::types::shape_rank;
use crate::*;

pub fn concat(op: Concat, ir: &Ir) -> Verdict {
    let (parts, axis) = (op.input1(ir), op.axis(ir));
    ensure!(op, ir, !parts.is_empty(), "expect at least one input");
    parts.iter().try_for_each(|&part| same_elements(*op, ir, part, op.output(ir)))?;
    let Some(first) = parts.iter().find_map(|part| part.ty(ir).shape()) else { return Ok(()) };
    let rank = first.len();
    let has_axis = (0..rank as i64).contains(&axis);
    ensure!(
        op,
        ir,
        has_axis,
        "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {axis}"
    );
    for (at, part) in parts.iter().enumerate() {
        let Some(shape) = part.ty(ir).shape() else { continue };
        let own = shape.len();
        ensure!(
            op,
            ir,
            own == rank,
            "expect all operands to have the same rank, but got {rank} vs {own} on operands 0 and {at}"
        );
        for (index, (&size, &other)) in shape.iter().zip(first).enumerate() {
            ensure!(
                op,
                ir,
                index as i64 == axis || !differ(size, other),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got {size} vs {other} at index \
                 {index} on operands 0 and {at}"
            );
        }
    }
    let Some((given, inferred)) = op.result_type(ir).shape().zip(shapes::concat(op, ir)) else { return Ok(()) };
    ensure!(op, ir, given.len() == rank, "expect output rank to match inputs rank, got {} vs {rank}", given.len());
    let (sum, size) = (inferred[axis as usize], given[axis as usize]);
    ensure!(
        op,
        ir,
        !differ(sum, size),
        "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and {size}"
    );
    matches_inferred(*op, ir)
}

pub fn pad(op: Pad, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    let (filler, stored) = (stored_type(op.pad_const(ir).ty(ir)), stored_type(op.result_type(ir)));
    ensure!(
        op,
        ir,
        filler == stored,
        "expect input and output to have same element type, got '{filler}' and '{stored}'"
    );
    let Some((input, output)) = op.input1(ir).ty(ir).shape().zip(op.result_type(ir).shape()) else { return Ok(()) };
    let (rank, own) = (input.len(), output.len());
    ensure!(
        op,
        ir,
        rank == own,
        "expect same input and output tensor rank, but got inputRank: {rank}, outputRank: {own}"
    );
    let Some(pads) = op.padding(ir).ints(ir) else { return Ok(()) };
    let (wanted, count) = (2 * rank, pads.len());
    ensure!(op, ir, count == wanted, "padding tensor must have {rank} * 2 = {wanted} elements, but got {count}");
    let inferred = shapes::pad(op, ir).unwrap_or_default();
    for (axis, (&[low, high], &padded)) in pads.as_chunks().0.iter().zip(&inferred).enumerate() {
        ensure!(
            op,
            ir,
            low.min(high) >= -1,
            "invalid padding values at dimension {axis}: values must be non-negative or -1 for dynamic padding, got [{low}, {high}]"
        );
        let (size, given) = (input[axis], output[axis]);
        ensure!(
            op,
            ir,
            !differ(padded, given),
            "mismatch in output shape at dimension {axis}: expected {size} + {low} + {high} = {padded}, but got {given}"
        );
    }
    Ok(())
}

pub fn reshape(op: Reshape, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    let Some(mut sizes) = op.shape(ir).ints(ir) else { return Ok(()) };
    sizes.truncate(shape_rank(op.shape(ir).ty(ir)).unwrap_or(0));
    let open = sizes.iter().filter(|&&size| size == -1).count();
    ensure!(op, ir, open <= 1, "expected at most one target dimension to be -1");
    let Some(output) = op.result_type(ir).shape() else { return Ok(()) };
    ensure!(op, ir, sizes.len() == output.len(), "new shape does not match result rank");
    for (&size, &own) in sizes.iter().zip(output) {
        ensure!(op, ir, size == -1 || !differ(size, own), "new shape is inconsistent with result shape");
        ensure!(op, ir, size >= -1, "new shape has invalid tensor dimension size {size}");
    }
    let Some(count) = op.input1(ir).ty(ir).element_count() else { return Ok(()) };
    let made = op.result_type(ir).element_count().unwrap_or(count);
    ensure!(op, ir, made == count, "cannot reshape {count} elements into {made}");
    sizes.retain(|&size| size > 0);
    let given = shape::product(&sizes);
    ensure!(
        op,
        ir,
        if open == 0 { given == count } else { given <= count },
        "cannot reshape {count} elements into {given}"
    );
    Ok(())
}

pub fn reverse(op: Reverse, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    ensure!(op, ir, op.axis(ir) >= 0, "expected non-negative reverse axis");
    has_axis(*op, ir, "reverse", op.axis(ir))
}

pub fn slice(op: Slice, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    let Some(rank) = op.input1(ir).ty(ir).rank() else { return Ok(()) };
    let own = op.result_type(ir).rank().unwrap_or(rank);
    ensure!(op, ir, own == rank, "expect input1 and output to have the same ranks, got {rank} and {own}");
    for (name, sizes) in [("start", op.start(ir)), ("size", op.size(ir))] {
        ensure!(op, ir, shape_rank(sizes.ty(ir)) == Some(rank), "length of {name} is not equal to rank of input shape");
    }
    Ok(())
}

pub fn tile(op: Tile, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    let count = shape_rank(op.multiples(ir).ty(ir)).unwrap_or(0);
    let output = op.result_type(ir).rank().unwrap_or(count);
    if let Some(rank) = op.input1(ir).ty(ir).rank() {
        ensure!(op, ir, rank == count, "expect 'multiples' to have rank {rank} but got {count}.");
        ensure!(op, ir, rank == output, "expect same input and output tensor rank.");
    }
    ensure!(op, ir, output == count, "expect 'multiples' array to have length {output} but got {count}.");
    let are_valid = op.multiples(ir).ints(ir).unwrap_or_default().iter().all(|&it| it > 0 || it == -1);
    ensure!(op, ir, are_valid, "expect element of 'multiples' to be positive integer or -1.");
    Ok(())
}

pub fn transpose(op: Transpose, ir: &Ir) -> Verdict {
    let (order, input, output) = (op.perms(ir), op.input1(ir).ty(ir), op.result_type(ir));
    let count = order.len();
    for (side, ty) in [("input", input), ("output", output)] {
        let rank = ty.rank().unwrap_or(count);
        ensure!(
            op,
            ir,
            rank == count,
            "expected perms attribute to have size {rank} ({side} rank) but got size {count}"
        );
    }
    ensure!(op, ir, permutation::is_valid(&order), "expected valid permutation indices");
    if let (Some(before), Some(after)) = (input.element_count(), output.element_count()) {
        ensure!(
            op,
            ir,
            before == after,
            "expected input1 and output to have same numbers of elements, got {before} and {after}"
        );
    }
    let (input, output) = (dims(op.input1(ir), count, ir), dims(op.output(ir), count, ir));
    for (axis, (source, own)) in order.into_iter().zip(output).enumerate() {
        let size = input[source as usize];
        ensure!(
            op,
            ir,
            !differ(size, own),
            "expected output tensor dim {axis} to match input dim {source} with value of {size}"
        );
    }
    Ok(())
}

/// Checks tensors whose axes are letters: the same letter is the same size. Gives the size of each letter.
fn letters_agree(op: Op, ir: &Ir, parts: &[(&str, Value, &str)]) -> Result<Map<char, i64>, Diagnostic> {
    let mut sizes = Map::new();
    for &(name, value, letters) in parts {
        for (axis, (letter, size)) in letters.chars().zip(dims(value, letters.len(), ir)).enumerate() {
            let known = sizes.entry(letter).or_insert(DYNAMIC);
            ensure!(op, ir, !differ(*known, size), "requires {name} dimension {axis} to have size {known}, got {size}");
            *known = size.max(*known);
        }
    }
    Ok(sizes)
}

pub fn gather(op: Gather, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    let parts = [("values", op.values(ir), "NKC"), ("indices", op.indices(ir), "NW"), ("output", op.output(ir), "NWC")];
    letters_agree(*op, ir, &parts).map(drop)
}

pub fn scatter(op: Scatter, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    same_elements(*op, ir, op.input(ir), op.values_out(ir))?;
    let parts = [
        ("values_in", op.values_in(ir), "NKC"),
        ("indices", op.indices(ir), "NW"),
        ("input", op.input(ir), "NWC"),
        ("values_out", op.values_out(ir), "NKC"),
    ];
    let sizes = letters_agree(*op, ir, &parts)?;
    let (rows, updates) = (sizes[&'K'], sizes[&'W']);
    ensure!(op, ir, rows == DYNAMIC || rows >= updates, "requires dimensions K >= W, got K={rows} and W={updates}");
    Ok(())
}
