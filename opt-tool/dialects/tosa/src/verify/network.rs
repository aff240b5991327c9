//! Convolutions, products, pools, resizing, Fourier transforms and reductions.

use relit_core_dialects::quant::Quantized;
use relit_ir::FloatFormat;
use relit_numerics::Window;

use super::*;
use crate::shapes::dims;
use crate::*;

/// For each spatial axis: what messages call its extent, the axis itself, and its two sides.
const AXES: [[&str; 4]; 3] =
    [["depth", "d", "front", "back"], ["height", "y", "top", "bottom"], ["width", "x", "left", "right"]];

fn at_least(op: Op, ir: &Ir, name: &str, least: i64, values: &[i64]) -> Verdict {
    let are_enough = values.iter().all(|&value| value >= least);
    ensure!(op, ir, are_enough, "expect all {name} values to be >= {least}, got {}", comma_list(values));
    Ok(())
}

/// The windows must end with the padded input, and have a place for each pixel of the result.
fn windows_fit(op: Op, ir: &Ir, windows: &[Window]) -> Verdict {
    let [input, output] = [op.operand(ir, 0), op.result(ir)].map(|value| dims(value, windows.len() + 2, ir));
    for (at, (window, [extent, axis, before, after])) in windows.iter().zip(&AXES[3 - windows.len()..]).enumerate() {
        let (size, given) = (input[at + 1], output[at + 1]);
        if size == DYNAMIC || window.size == DYNAMIC {
            continue;
        }
        let Window { size: kernel, stride, low, high, dilation, .. } = *window;
        let span = (i128::from(kernel) - 1) * i128::from(dilation) + 1;
        let room = i128::from(size) + i128::from(low) + i128::from(high) - span;
        if room % i128::from(stride) != 0 {
            let pads = format!("pad_{before} + pad_{after}");
            let (formula, numbers) = match op.is::<Pooling>(ir) {
                true => (format!("+ {pads} - kernel_{axis}"), format!("+ {low} + {high} - {kernel}")),
                false => (
                    format!("- 1 + {pads} - (kernel_{extent} - 1) * dilation_{axis}"),
                    format!("- 1 + {low} + {high} - ({kernel} - 1) * {dilation}"),
                ),
            };
            let wanted = format!("expected input_{extent} {formula} to be wholly divisible by stride_{axis}");
            return Err(op.error(ir, format_args!("{wanted}, got ({size} {numbers}) / {stride}")));
        }
        has_extent(op, ir, extent, room / i128::from(stride) + 1, given)?;
    }
    Ok(())
}

fn has_extent(op: Op, ir: &Ir, extent: &str, calculated: i128, given: i64) -> Verdict {
    let fits = given == DYNAMIC || calculated == given.into();
    ensure!(
        op,
        ir,
        fits,
        "calculated output {extent} did not match expected: calculated={calculated}, expected={given}"
    );
    Ok(())
}

fn accumulator(op: Op, ir: &Ir, input: Type, accumulator: Type) -> Verdict {
    let (name, wanted, fits) = match input.as_float() {
        Some(FloatFormat::F16) => ("f16", "f16/f32", accumulator.is_float()),
        Some(FloatFormat::BF16) => ("bf16", "f32", accumulator.is_f32()),
        Some(FloatFormat::F32) => ("f32", "f32", accumulator.is_f32()),
        _ if op.is::<Pooling>(ir) => ("integer", "i32", !input.is_integer() || accumulator.is_int(32)),
        Some(format) if format.width() == 8 => ("f8", "f16", accumulator == Type::f16()),
        _ if input.is_int(8) => ("i8", "i32", accumulator.is_int(32)),
        _ => ("i16", "i48", !input.is_int(16) || accumulator.is_int(48)),
    };
    ensure!(op, ir, fits, "accumulator type for {name} tensor is not {wanted}");
    Ok(())
}

fn weighted(op: Weighted, ir: &Ir) -> Verdict {
    let [input, weight, bias, result] =
        [op.input(ir), op.weight(ir), op.bias(ir), op.output(ir)].map(|value| stored_type(value.ty(ir)));
    let fits_bias = !(bias.is_float() && result.is_float()) || bias == result;
    ensure!(op, ir, fits_bias, "expect both bias and result to have same element type, got '{bias}' and '{result}'");
    let has_bytes = [input, weight].iter().any(|ty| ty.is_float() && ty.bit_width() == Some(8));
    let got = format_args!("got '{input}' and '{weight}'");
    ensure!(op, ir, !has_bytes || input == weight, "expect both input and weight to have same element type, {got}");
    ensure!(
        op,
        ir,
        input.is_float() == weight.is_float(),
        "expect both input and weight to be float or not together, {got}"
    );
    zero_point(*op, ir, ["input", "input"], op.input(ir), op.input_zp(ir))?;
    zero_point(*op, ir, ["weight", "weight"], op.weight(ir), op.weight_zp(ir))?;
    accumulator(*op, ir, input, op.acc_type(ir))?;
    ensure!(op, ir, input.is_float() == result.is_float(), "input/output element types are incompatible.");
    Ok(())
}

fn bias_fits(op: Weighted, ir: &Ir) -> Verdict {
    let channels = op.result_type(ir).shape().and_then(<[i64]>::last).copied().unwrap_or(DYNAMIC);
    let count = dims(op.bias(ir), 1, ir)[0];
    let fits = count == 1 || !differ(count, channels);
    ensure!(op, ir, fits, "bias channels expected to be equal to output channels ({channels}) or 1, got {count}");
    Ok(())
}

pub fn convolution(op: Convolving, ir: &Ir) -> Verdict {
    weighted(Weighted::wrap(*op), ir)?;
    at_least(*op, ir, "padding", 0, &op.pad(ir))?;
    at_least(*op, ir, "stride", 1, &op.stride(ir))?;
    at_least(*op, ir, "dilation", 1, &op.dilation(ir))?;
    let weights = dims(op.weight(ir), op.stride(ir).len() + 2, ir);
    windows_fit(*op, ir, &shapes::convolution_windows(op, &weights, ir))?;
    bias_fits(Weighted::wrap(*op), ir)
}

pub fn transposed_convolution(op: TransposeConv2D, ir: &Ir) -> Verdict {
    weighted(Weighted::wrap(*op), ir)?;
    let (strides, pads, weights) = (op.stride(ir), op.out_pad(ir), dims(op.weight(ir), 4, ir));
    ensure!(
        op,
        ir,
        strides.iter().all(|&it| it >= 1),
        "expect all stride values to be >= 1, got [{}]",
        comma_list(&strides)
    );
    let (inferred, input, output) =
        (shapes::transposed_convolution(op, ir), dims(op.input(ir), 4, ir), dims(op.output(ir), 4, ir));
    for (axis, ([_, name, before, after], letter)) in AXES[1..].iter().zip(["H", "W"]).enumerate() {
        let (kernel, low, high) = (weights[axis + 1], pads[2 * axis], pads[2 * axis + 1]);
        for (side, pad) in [(before, low), (after, high)] {
            let fits = kernel == DYNAMIC || pad > -kernel;
            ensure!(
                op,
                ir,
                fits,
                "expected out_pad_{side} > -K{letter}, but got: out_pad_{side}={pad} and K{letter}={kernel}"
            );
        }
        let (size, given, stride) = (input[axis + 1], output[axis + 1], strides[axis]);
        ensure!(
            op,
            ir,
            inferred.as_ref().is_none_or(|dims| !differ(dims[axis + 1], given)),
            "dimension mismatch: expected O{letter} == (I{letter} - 1) * stride_{name} + out_pad_{before} + out_pad_{after} + \
             K{letter}, but got {given} != ({size} - 1) * {stride} + {low} + {high} + {kernel}"
        );
    }
    bias_fits(Weighted::wrap(*op), ir)
}

pub fn matmul(op: MatMul, ir: &Ir) -> Verdict {
    let [a, b] = [op.a(ir), op.b(ir)].map(|value| value.ty(ir).element());
    match (Quantized::new(a), Quantized::new(b)) {
        (Some(a), Some(b)) => {
            let (a, b) = (a.width(), b.width());
            ensure!(op, ir, a == b, "expect quantized operands to have same widths, got {a} and {b}");
        }
        (None, None) => {}
        _ => {
            return Err(op.error(
                ir,
                format_args!("expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"),
            ));
        }
    }
    for (name, ty, zero_point) in [("a", a, op.a_zp(ir)), ("b", b, op.b_zp(ir))] {
        let (stored, given) = (stored_type(ty), stored_type(zero_point.ty(ir)));
        ensure!(
            op,
            ir,
            stored == given,
            "expect input {name} and {name}_zp have the same element type, got '{stored}' and '{given}'"
        );
        is_zero_unless_i8(*op, ir, name, zero_point)?;
    }
    Ok(())
}

fn pool(op: Pooling, ir: &Ir) -> Verdict {
    at_least(*op, ir, "kernel", 1, &op.kernel(ir))?;
    at_least(*op, ir, "stride", 1, &op.stride(ir))?;
    at_least(*op, ir, "padding", 0, &op.pad(ir))?;
    let windows = shapes::pool_windows(op, ir);
    for (&Window { size, low, high, .. }, [extent, axis, before, after]) in windows.iter().zip(&AXES[1..]).rev() {
        ensure!(
            op,
            ir,
            low.max(high) < size,
            "expected {before}/{after} padding to be less than the {extent} of the kernel, got pad_{before}={low}, \
             pad_{after}={high}, kernel_{axis}={size}"
        );
    }
    windows_fit(*op, ir, &windows)
}

pub fn average_pool(op: AvgPool2D, ir: &Ir) -> Verdict {
    pool(Pooling::wrap(*op), ir)?;
    accumulator(*op, ir, stored_type(op.input(ir).ty(ir)), op.acc_type(ir))?;
    zero_point(*op, ir, ["input", "input"], op.input(ir), op.input_zp(ir))?;
    zero_point(*op, ir, ["output", "output"], op.output(ir), op.output_zp(ir))
}

pub fn max_pool(op: Pooling, ir: &Ir) -> Verdict {
    keeps_elements(*op, ir)?;
    pool(op, ir)
}

pub fn resize(op: Resize, ir: &Ir) -> Verdict {
    let Some(scale) = op.scale(ir).ints(ir) else { return Ok(()) };
    ensure!(op, ir, scale.iter().all(|&it| it > 0), "expect all scale values to be > 0, got {}", comma_list(&scale));
    let Some((offsets, borders)) = op.offset(ir).ints(ir).zip(op.border(ir).ints(ir)) else { return Ok(()) };
    let (input, output) = (dims(op.input(ir), 4, ir), dims(op.output(ir), 4, ir));
    let axes = scale.as_chunks().0.iter().zip(offsets).zip(borders).zip(&AXES[1..]);
    for (at, (((&[numerator, denominator], offset), border), [extent, axis, ..])) in axes.enumerate() {
        // One pixel is spread over any size.
        let size = input[at + 1];
        let Some(reach) = shapes::resized_reach(size, numerator, offset, border).filter(|_| size > 1) else { continue };
        ensure!(
            op,
            ir,
            reach % denominator == 0,
            "expected (input_{extent} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to be wholly divisible by \
             scale_{axis}_d, got (({size} - 1) * {numerator} - {offset} + {border}) / {denominator}"
        );
        has_extent(*op, ir, extent, i128::from(reach / denominator) + 1, output[at + 1])?;
    }
    Ok(())
}

pub fn fourier(op: Op, ir: &Ir) -> Verdict {
    let results = op.result_types(ir);
    ensure!(op, ir, results[0].element().is_float(), "requires a floating point type");
    let are_alike = relit_ir::have_compatible_shapes(&results);
    ensure!(op, ir, are_alike, "expected output shapes to match, got {}", relit_ir::text::quoted_types(&results));
    let (input, output) = (dims(op.operand(ir, 0), 3, ir), dims(op.result(ir), 3, ir));
    for (name, size) in [("height", input[1]), ("width", input[2])] {
        ensure!(op, ir, size == DYNAMIC || size.count_ones() == 1, "expected {name} to be a power of two, got {size}");
    }
    ensure!(
        op,
        ir,
        relit_ir::compatible_shapes(&input[..2], &output[..2]),
        "expected batch and height dimensions of input/output to match, got input='{}' output='{}'",
        op.operand(ir, 0).ty(ir),
        results[0]
    );
    let fits = shapes::infer(op, ir).is_none_or(|dims| !differ(dims[2], output[2]));
    ensure!(op, ir, fits, "expected output width to be equal to input_width / 2 + 1, got {}", output[2]);
    Ok(())
}

pub fn reduction(op: Reducing, ir: &Ir) -> Verdict {
    let axis = op.axis(ir);
    ensure!(op, ir, axis >= 0, "reduce axis must not be negative");
    has_axis(*op, ir, "reduce", axis)?;
    if let Some(size) = op.result_type(ir).dim(axis as usize) {
        ensure!(op, ir, size == 1, "expect reduced dimension size to be 1, got {size}");
    }
    matches_inferred(*op, ir)
}

/// The input and the result have one rank, and this axis. `verb` is what the op does along it.
pub(super) fn has_axis(op: Op, ir: &Ir, verb: &str, axis: i64) -> Verdict {
    let [input, output] = [op.operand(ir, 0), op.result(ir)].map(|value| value.ty(ir).rank());
    for (side, rank) in [("input", input), ("output", output)] {
        let Some(rank) = rank else { continue };
        ensure!(
            op,
            ir,
            input.is_none_or(|it| it == rank),
            "expect output tensor rank to be equal to input tensor rank"
        );
        ensure!(
            op,
            ir,
            axis < rank as i64,
            "expect {side} tensor rank ({rank}) to be larger than {verb} axis ({axis})"
        );
    }
    Ok(())
}

pub fn argmax(op: ArgMax, ir: &Ir) -> Verdict {
    let result = op.result_type(ir);
    ensure!(op, ir, result.element().is_integer(), "result tensor is not of integer type");
    if op.input(ir).ty(ir).rank().is_none() {
        return Ok(());
    }
    let wanted =
        shapes::argmax(op, ir).ok_or_else(|| op.error(ir, "specified axis is outside the rank of the tensor"))?;
    let given = result.shape().unwrap_or(&wanted);
    let fits = relit_ir::compatible_shapes(&wanted, given);
    ensure!(op, ir, fits, "expected output shape '{}', got '{}'", listed(&wanted), listed(given));
    Ok(())
}
