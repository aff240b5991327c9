//! The part of `--tfl-prepare-quantize` for recurrent ops, whose integer kernels fix the form of each operand.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_quantization::rules::float_constant;
use relit_quantization::statistics::layer_range;
use relit_quantization::{Casts, Range, Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{KernelOperands, LSTM_INTERMEDIATES, Precision};
use relit_tflite_dialects::tfl::{Lstm, UnidirectionalSequenceLstm};

use super::CASTS;

const OUTPUT_STATE: usize = 18;
const FORGET_GATE_NORMALIZATION: usize = 21;

fn is_lstm(op: Op, ir: &Ir) -> bool {
    op.is::<Lstm>(ir) || op.is::<UnidirectionalSequenceLstm>(ir)
}

/// An LSTM's output is its next state, so the statistics of both become their union.
pub(super) fn share_state_range(op: Op, ir: &mut Ir) -> Rewrite {
    let output = CASTS.stats(is_lstm(op, ir).then(|| op.result(ir))?.only_use(ir)?.user(ir), ir)?;
    let state = CASTS.stats_before(op.operand(ir, OUTPUT_STATE), ir)?;
    let (before, after) = (layer_range(state, ir)?, layer_range(output, ir)?);
    let Range { min, max } = Some(before.union(after)).filter(|both| before != after && !both.width().is_nan())?;
    for stats in [state, output] {
        ir.set_attr(stats, "layerStats", Dense::from_f64s(Type::tensor(&[2], Type::f32()), [min, max]).attr());
        ir.remove_attr(stats, "axisStats");
        ir.remove_attr(stats, "axis");
    }
    Some(())
}

/// The constants and statistics that a recurrent op takes become casts to what its kernel needs.
pub(super) fn mark_operands(op: Op, activations: Scheme, ir: &mut Ir) -> Rewrite {
    let KernelOperands(groups) = op.interface(ir)?;
    let mut operands: Vec<_> = groups.iter().flat_map(|&(all, form)| all.iter().map(move |&at| (at, form))).collect();
    operands.sort_by_key(|&(index, _)| index);
    let marked = operands.into_iter().filter_map(|(index, form)| mark_operand(op, index, form, activations, ir));
    let changes = marked.count() + if is_lstm(op, ir) { quantize_intermediates(op, activations, ir) } else { 0 };
    (changes > 0).then_some(())
}

fn mark_operand(op: Op, index: usize, form: Precision, activations: Scheme, ir: &mut Ir) -> Rewrite {
    let operand = op.operand(ir, index);
    let expressed = operand.ty(ir).element();
    Casts::cursor_after(ir, operand);
    if let Some(values) = float_constant(operand, ir) {
        let range = weights::ranges(values, None)?[0].symmetric().widened();
        let form = if form == Precision::PowerOfTwo { Precision::Bits(16) } else { form };
        let marked = CASTS.round_trip(ir, operand, kernel_type(form, range, true, expressed, activations)?, None)?;
        ir.set_operand(op, index, marked);
        return Some(());
    }
    let stats = CASTS.stats_before(operand, ir)?;
    let ty = kernel_type(form, layer_range(stats, ir)?.with_zero(), false, expressed, activations)?;
    let marked = CASTS.round_trip(ir, stats.arg(ir), ty, None)?;
    ir.replace(stats, [marked])
}

/// Weights, and all values of 16 bits, are symmetric.
fn kernel_type(form: Precision, range: Range, is_weights: bool, float: Type, activations: Scheme) -> Option<Quantized> {
    let words = Storage::new(16, true);
    let exactly = |storage, scale: f64| Quantized::per_tensor(storage, float, scale, 0).checked().ok();
    let width = match form {
        Precision::Activation => activations.storage.width(),
        Precision::Bits(width) => width,
        Precision::PowerOfTwo => return exactly(words, range.bound().log2().ceil().exp2() / -words.min as f64),
        Precision::Headroom(width) => {
            let (min, _) = Storage::limits(width, true);
            return exactly(Storage { min, max: -min, ..words }, range.bound() / -min as f64);
        }
    };
    let scheme = Scheme::new(width, true).with_single_precision(activations.single_precision);
    match is_weights || width == 16 {
        true => scheme.narrowed().per_tensor(float, range.symmetric()),
        false => scheme.per_tensor(float, range),
    }
}

/// Gives parameters to the calibrated inner values of an LSTM, and counts them. Only a normalized gate has any.
fn quantize_intermediates(op: Op, activations: Scheme, ir: &mut Ir) -> usize {
    let [gates @ .., hidden] = LSTM_INTERMEDIATES;
    let is_normalized = !op.operand(ir, FORGET_GATE_NORMALIZATION).ty(ir).is_none();
    let names = gates.into_iter().filter(|_| is_normalized).chain([hidden]);
    let quantize = |name: &str| {
        let container: Type = op.read(ir, name)?;
        let calibrated = Quantized::of(container)?;
        let (min, max) = calibrated.calibrated_range()?;
        let (range, expressed) = (Range { min, max }, calibrated.expressed()?);
        let ty = match name == hidden {
            true => Scheme { storage: Storage::new(8, activations.storage.is_signed), ..activations }
                .per_tensor(expressed, range),
            false => Scheme::new(16, true).narrowed().per_tensor(expressed, range.symmetric()),
        };
        ir.set_attr(op, name, container.with_element(ty?.ty()));
        Some(())
    };
    names.filter_map(quantize).count()
}
