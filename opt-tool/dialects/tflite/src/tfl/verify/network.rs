//! Convolutions and matrix products.

use relit_ir::tensor::shape::broadcast;
use relit_ir::{compatible_dims, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::Inferred;
use crate::tfl::{BatchMatMul, Conv2D, FullyConnected, PRelu, Padding, TransposeConv, WeightsFormat};

pub fn convolved(op: Conv2D, ir: &Ir) -> Inferred {
    let (input, filter) = (op.input(ir).ty(ir), op.filter(ir).ty(ir));
    if [input, filter].iter().any(|ty| ty.rank().is_some_and(|rank| rank != 4)) {
        return Err("Invalid ranks".to_owned());
    }
    let (Some(image), Some(kernel)) = (input.shape(), filter.shape()) else {
        return Ok(vec![Type::unranked_tensor(input.element())]);
    };
    let positions = |axis: usize, stride: i64, dilation: i64| {
        if image[axis] == DYNAMIC || kernel[axis] == DYNAMIC {
            return Ok(DYNAMIC);
        }
        if stride < 1 || dilation < 1 {
            return Err("strides and dilations must be positive".to_owned());
        }
        let window =
            if op.padding(ir) == Padding::Same { 1 } else { i128::from(kernel[axis] - 1) * i128::from(dilation) + 1 };
        let count = (i128::from(image[axis]) - window + i128::from(stride)) / i128::from(stride);
        i64::try_from(count).ok().filter(|&count| count >= 0).ok_or("the filter is larger than the input".to_owned())
    };
    let height = positions(1, op.stride_h(ir), op.dilation_h_factor(ir))?;
    let width = positions(2, op.stride_w(ir), op.dilation_w_factor(ir))?;
    Ok(vec![Type::tensor(&[image[0], height, width, kernel[0]], input.element())])
}

pub fn transpose_conv(op: TransposeConv, ir: &Ir) -> Verdict {
    let output = op.result_type(ir);
    if let (Some(rank), Some(wanted)) = (output.rank(), op.output_shape(ir).ty(ir).element_count()) {
        ensure!(op, ir, rank as i64 == wanted, "expect output type has rank = {wanted}, got output type {output}");
    }
    let Some(sizes) = op.output_shape(ir).ints(ir) else { return Ok(()) };
    let sizes: Vec<i64> = sizes.into_iter().map(|size| if size == -1 { DYNAMIC } else { size }).collect();
    let expected = Type::tensor(&sizes, output.element());
    ensure!(op, ir, have_compatible_shapes(&[expected, output]), "expect output type {expected}, got {output}");
    Ok(())
}

pub fn fully_connected(op: FullyConnected, ir: &Ir) -> Verdict {
    let (input, filter) = (op.input(ir).ty(ir), op.filter(ir).ty(ir));
    ensure!(op, ir, filter.rank().is_none_or(|rank| rank == 2), "expect 2d filter, got '{filter}'");
    let (Some(inputs), Some(&[units, depth])) = (input.element_count(), filter.static_shape()) else { return Ok(()) };
    ensure!(
        op,
        ir,
        depth == 0 || inputs % depth == 0,
        "expect 'input' num_elements % {depth} == 0, got input type '{input}'"
    );
    // Shuffled weights come with a second result for scratch space.
    let Some(output) = op.output(ir).first().filter(|_| op.weights_format(ir) == WeightsFormat::Default) else {
        return Ok(());
    };
    let output = output.ty(ir);
    let Some(outputs) = output.element_count().filter(|_| units != 0) else { return Ok(()) };
    ensure!(op, ir, outputs % units == 0, "expect 'output' num_elements % {units} == 0, got '{output}'");
    ensure!(
        op,
        ir,
        depth == 0 || inputs / depth == outputs / units,
        "num_input_elements / z_in != num_output_elements / z_out"
    );
    Ok(())
}

pub fn batch_matmul(op: BatchMatMul, ir: &Ir) -> Verdict {
    let (x, y) = (op.x(ir).ty(ir), op.y(ir).ty(ir));
    let matrices = |ty: Type| ty.shape()?.split_last_chunk::<2>();
    let (Some((x_batch, x_matrix)), Some((y_batch, y_matrix))) = (matrices(x), matrices(y)) else { return Ok(()) };
    let batch = broadcast(x_batch, y_batch).ok_or_else(|| {
        op.error(
            ir,
            format_args!("found incompatible broadcast batch dimensions for lhs shape '{x}' and rhs shape '{y}'"),
        )
    })?;
    let Some(output) = op.result_type(ir).shape() else { return Ok(()) };
    let (rank, found) = (batch.len() + 2, output.len());
    ensure!(op, ir, found == rank, "found invalid output rank, expected {rank} but got {found}");
    for (&size, &found) in batch.iter().zip(output) {
        ensure!(
            op,
            ir,
            compatible_dims(size, found),
            "has mismatching input batch dimension {size} and output batch dimension {found}"
        );
    }
    let sizes = [("row", x_matrix[usize::from(op.adj_x(ir))]), ("col", y_matrix[usize::from(!op.adj_y(ir))])];
    for ((name, size), &found) in sizes.into_iter().zip(&output[batch.len()..]) {
        ensure!(
            op,
            ir,
            compatible_dims(size, found),
            "found invalid output dimension on {name}, expected {size} but got {found}"
        );
    }
    Ok(())
}

pub fn prelu(op: PRelu, ir: &Ir) -> Verdict {
    let Some(input) = op.input(ir).ty(ir).static_shape() else { return Ok(()) };
    if let Some(alpha) = op.alpha(ir).ty(ir).static_shape() {
        ensure!(op, ir, input.len() == alpha.len() + 1, "'alpha' should have one less rank than 'input'.");
        for (axis, (&size, &whole)) in alpha.iter().zip(&input[1..]).enumerate() {
            ensure!(op, ir, size == whole || size == 1, "'alpha' is not broadcastable at dimension {axis}.");
        }
    }
    let Some(output) = op.result_type(ir).static_shape() else { return Ok(()) };
    ensure!(op, ir, input.len() == output.len(), "'input' and 'output' should have the same rank.");
    ensure!(op, ir, input == output, "'input' and 'output' should have the same shape.");
    Ok(())
}
