//! The checks and result types that a definition cannot state by itself.

mod indexing;
mod layout;
mod network;
mod recurrent;

pub(super) use indexing::*;
pub(super) use layout::*;
pub(super) use network::*;
pub(super) use recurrent::*;
use relit_ir::have_compatible_shapes;
use relit_ir::interfaces::CompatibleResults;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type::drop_ref;

use super::Bitcast;

type Inferred = Result<Vec<Type>, String>;

/// Inferred types settle only the shapes, since quantization changes the elements.
pub(super) const COMPATIBLE_SHAPES: CompatibleResults = CompatibleResults(|inferred, actual| {
    inferred.len() == actual.len() && inferred.iter().zip(actual).all(|(&a, &b)| have_compatible_shapes(&[a, b]))
});

/// The elements of a constant list of integers.
pub(super) fn constant_ints(value: Value, ir: &Ir) -> Option<Vec<i64>> {
    value.dense(ir).filter(|dense| dense.has_ints())?.tensor()?.to_i64s()
}

pub(super) fn like_operand(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![op.operand(ir, 0).ty(ir)])
}

pub(super) fn same_elements_without_refs(op: Op, ir: &Ir) -> Verdict {
    let [input, output] = [op.operand(ir, 0), op.result(ir)].map(|value| drop_ref(value.ty(ir)).element());
    ensure!(op, ir, input == output, "requires compatible element types for all operands and results");
    Ok(())
}

/// The bits of the last dimension are split or joined where the widths differ.
pub(super) fn bitcast(op: Bitcast, ir: &Ir) -> Verdict {
    let (input, output) = (op.input(ir).ty(ir), op.result_type(ir));
    let (Some(from), Some(to)) = (input.element().bit_width(), output.element().bit_width()) else { return Ok(()) };
    let (Some(input), Some(output)) = (input.static_shape(), output.static_shape()) else { return Ok(()) };
    if from == to {
        ensure!(op, ir, input == output, "output tensor shape is not equal to input tensor shape");
        return Ok(());
    }
    let (wide, narrow) = (from.max(to), from.min(to));
    let [wide_name, narrow_name] = if from < to { ["output", "input"] } else { ["input", "output"] };
    ensure!(
        op,
        ir,
        narrow > 0 && wide % narrow == 0,
        "{wide_name} element bitwidth is not multiple of {narrow_name} element bitwidth"
    );
    let ratio = [i64::from(wide / narrow)];
    if from < to {
        ensure!(
            op,
            ir,
            input.ends_with(&ratio),
            "input rightmost dimension size is not equal to the divisor. the last dimension of input is expected to be {}",
            ratio[0]
        );
        ensure!(op, ir, input[..input.len() - 1] == *output, "invalid output shape");
    } else {
        ensure!(
            op,
            ir,
            output.ends_with(&ratio),
            "output rightmost dimension size is not equal to the divisor. the last dimension of output is expected to be {}",
            ratio[0]
        );
        ensure!(op, ir, output[..output.len() - 1] == *input, "invalid output shape");
    }
    Ok(())
}
