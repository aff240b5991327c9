//! The checks and result types that a definition cannot state by itself.

mod indexing;
mod layout;
mod network;
mod recurrent;

pub(super) use indexing::*;
pub(super) use layout::*;
pub(super) use network::*;
pub(super) use recurrent::*;
use relit_core_dialects::quant::Quantized;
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

pub(super) fn like_operand(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![op.operand(ir, 0).ty(ir)])
}

pub(super) fn same_elements_without_refs(op: Op, ir: &Ir) -> Verdict {
    let [input, output] = [op.operand(ir, 0), op.result(ir)].map(|value| drop_ref(value.ty(ir)).element());
    ensure!(op, ir, input == output, "requires compatible element types for all operands and results");
    Ok(())
}

/// Narrow elements are joined along the last dimension.
pub(super) fn bitcast(op: Bitcast, ir: &Ir) -> Verdict {
    let (input, output) = (op.input(ir).ty(ir), op.result_type(ir));
    if !input.has_static_shape() {
        return Ok(());
    }
    let (Some(from), Some(to)) = (bits(input.element()), bits(output.element())) else {
        return Err(op.error(ir, "Unsupported element type."));
    };
    if from >= to {
        ensure!(op, ir, from % to == 0, "input element bitwidth is not multiple of output element bitwidth");
        return Ok(());
    }
    ensure!(op, ir, to % from == 0, "output element bitwidth is not multiple of input element bitwidth");
    let divides = input.shape().and_then(<[i64]>::last).is_some_and(|last| last % i64::from(to / from) == 0);
    ensure!(op, ir, divides, "input rightmost dimension size is not multiple of the divisor");
    Ok(())
}

/// A bool is stored in a byte.
fn bits(element: Type) -> Option<u32> {
    let bits = Quantized::to_storage_type(element).unwrap_or(element).bit_width();
    bits.filter(|&bits| bits > 0).map(|bits| if bits == 1 { 8 } else { bits })
}
