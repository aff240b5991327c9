//! Ops on numbers that share a scale in each block along the last axis.

use super::*;
use crate::shapes::dims;
use crate::*;

/// The one size that `block_size` can name.
const BLOCK: i64 = 32;

/// `scales`, which messages call `name`, has one element for each block of the data.
fn cast(op: Op, ir: &Ir, name: &str, scales: Type) -> Verdict {
    let (input, output) = (op.operand(ir, 0).ty(ir), op.result_type(ir));
    let are_alike = relit_ir::have_compatible_shapes(&[input, output]);
    ensure!(op, ir, are_alike, "require compatible shapes for input_data ('{input}') and output_data ('{output}')");
    let Some((&last, outer)) = input.shape().and_then(<[i64]>::split_last) else { return Ok(()) };
    let has_whole_blocks = last == DYNAMIC || last % BLOCK == 0;
    ensure!(
        op,
        ir,
        has_whole_blocks,
        "expect last dimension of input_data ({last}) to be divisible by block_size ({BLOCK})"
    );
    let Some((&count, others)) = scales.shape().and_then(<[i64]>::split_last) else { return Ok(()) };
    ensure!(
        op,
        ir,
        relit_ir::compatible_shapes(outer, others),
        "require compatible shapes for {name}_data ('{input}') and {name}_scale ('{scales}') except for the last dimension"
    );
    ensure!(
        op,
        ir,
        last == DYNAMIC || !differ(count, last / BLOCK),
        "expect last dimension of {name}_scale ({count}) to be equal to last dimension of {name}_data / block_size ({})",
        last / BLOCK
    );
    Ok(())
}

pub fn cast_from_blocks(op: CastFromBlockScaled, ir: &Ir) -> Verdict {
    cast(*op, ir, "input", op.input_scale(ir).ty(ir))
}

pub fn cast_to_blocks(op: CastToBlockScaled, ir: &Ir) -> Verdict {
    cast(*op, ir, "output", op.output_scale(ir).ty(ir))
}

pub fn matmul_in_blocks(op: MatmulTBlockScaled, ir: &Ir) -> Verdict {
    let (left, right) = (op.a_data(ir).ty(ir).element(), op.b_data(ir).ty(ir).element());
    ensure!(op, ir, left == right, "expect A_data and B_data to have same element type, got '{left}' and '{right}'");
    let [a, a_scale, b, b_scale, output] =
        [op.a_data(ir), op.a_scale(ir), op.b_data(ir), op.b_scale(ir), op.output_data(ir)]
            .map(|value| dims(value, 3, ir));
    let agree = |what: &str, of: &str, given: i64, wanted: i64| {
        ensure!(op, ir, !differ(given, wanted), "expected {what} of {of} to match size {wanted}, got {given}");
        Ok(given.max(wanted))
    };
    let (batch, height) = (agree("batch", "a_scale", a_scale[0], a[0])?, agree("height", "a_scale", a_scale[1], a[1])?);
    let channels = agree("channels", "b_data", b[2], a[2])?;
    let (other_batch, width) =
        (agree("batch", "b_scale", b_scale[0], b[0])?, agree("width", "b_scale", b_scale[1], b[1])?);
    let blocks = agree("C/block_size", "b_scale", b_scale[2], a_scale[2])?;
    let broadcasts = other_batch == 1 || !differ(other_batch, batch);
    ensure!(
        op,
        ir,
        broadcasts,
        "expect B matrix batch size to be broadcast compatible with A, got D={other_batch} vs N={batch}"
    );
    if channels != DYNAMIC {
        ensure!(
            op,
            ir,
            channels % BLOCK == 0,
            "expect C to be a multiple of block size, got C={channels}, block_size={BLOCK}"
        );
        let fits = !differ(blocks, channels / BLOCK);
        ensure!(
            op,
            ir,
            fits,
            "expect scale operands dimension 2 to equal C/block_size ({channels}/{BLOCK}), got {blocks}"
        );
    }
    let wanted = [batch, height, width];
    let fits = relit_ir::compatible_shapes(&output, &wanted);
    ensure!(
        op,
        ir,
        fits,
        "expected output shape {} to be compatible with expected output shape {}",
        listed(&output),
        listed(&wanted)
    );
    Ok(())
}
