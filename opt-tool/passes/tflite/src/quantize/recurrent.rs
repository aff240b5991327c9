//! The part of `--tfl-prepare-quantize` for recurrent ops, whose integer kernels fix the form of each operand.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_quantization::rules::{float_constant, is_state, keeps_scales};
use relit_quantization::statistics::layer_range;
use relit_quantization::{Casts, Range, Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::Stats;
use relit_tflite_dialects::tfl::IntegerLstm;
use relit_tflite_dialects::tfl::quantization::lstm::{
    CELL_BITS, FORGET_GATE_NORMALIZATION, INPUT_GATE_WEIGHTS, OUTPUT_STATE, PROJECTION_WEIGHTS,
};
use relit_tflite_dialects::tfl::quantization::{FixedOutputRange, KernelOperands, LSTM_INTERMEDIATES, Precision};

use super::{CASTS, quantized};

/// An LSTM's output is its next state, so the statistics of both become their union.
pub(super) fn share_state_range(op: IntegerLstm, ir: &mut Ir) -> Rewrite {
    let output = CASTS.stats(op.result(ir).only_user(ir)?, ir)?;
    let state = CASTS.stats_before(op.operand(ir, OUTPUT_STATE), ir)?;
    let (before, after) = (layer_range(state, ir)?, layer_range(output, ir)?);
    let both = before.union(after);
    require(before != after && !both.width().is_nan())?;
    for stats in [state, output].map(|stats| Stats::wrap(*stats)) {
        stats.set_layer_stats(ir, Dense::from_f64s(Type::tensor(&[2], Type::f32()), [both.min, both.max]));
        ir.remove_attr(stats, "axisStats");
        ir.remove_attr(stats, "axis");
    }
    Some(())
}

/// Refuses a recurrent op whose input is calibrated, if something else that its kernel needs is not.
pub(super) fn check_calibration(op: Op, ir: &Ir) -> Verdict {
    if op.interface::<KernelOperands>(ir).is_none() || CASTS.stats_before(op.operand(ir, 0), ir).is_none() {
        return Ok(());
    }
    for (index, &state) in op.operands(ir).iter().enumerate().filter(|&(index, _)| is_state(op, index, ir)) {
        let range = CASTS.stats_before(state, ir).and_then(|stats| layer_range(stats, ir));
        let is_known = range.is_some_and(|range| range.width().is_finite()) || CASTS.source(state, ir).is_some();
        ensure!(op, ir, is_known, "cannot be quantized: the state in operand {index} has no range");
    }
    let has_range = |name| op.read(ir, name).and_then(Quantized::of).is_some();
    let unknown = needed_intermediates(op, ir).into_iter().find(|name| !has_range(name));
    unknown.map_or(Ok(()), |name| Err(op.error(ir, format_args!("cannot be quantized: {name} has no range"))))
}

/// The constants and statistics that a recurrent op takes become casts to the types that its kernel needs.
pub(super) fn mark(op: Op, activations: Scheme, ir: &mut Ir) -> Rewrite {
    let (KernelOperands(groups), revision) = (op.interface(ir)?, ir.revision());
    let mut operands: Vec<_> = groups.iter().flat_map(|&(all, form)| all.iter().map(move |&at| (at, form))).collect();
    operands.sort_by_key(|&(index, _)| index);
    if quantize_intermediates(op, activations, ir).is_some() {
        operands.into_iter().try_for_each(|(index, form)| mark_operand(op, index, form, activations, ir));
    }
    require(ir.revision() != revision)
}

/// `None` if the operand cannot have its form, so that the op stays float.
fn mark_operand(op: Op, index: usize, form: Precision, activations: Scheme, ir: &mut Ir) -> Option<()> {
    let operand = op.operand(ir, index);
    let Some(producer) = operand.defining_op(ir).filter(|_| !operand.ty(ir).is_none()) else { return Some(()) };
    let marked = |value: Value, form, range: Range, is_weights, ir: &mut Ir| {
        let ty = kernel_type(form, range, is_weights, operand.ty(ir).element(), activations)?;
        Casts::cursor_after(ir, operand);
        Some(CASTS.round_trip(ir, value, ty, None))
    };
    if let Some(values) = float_constant(operand, ir) {
        let range = weights::ranges(values, None)?[0].symmetric();
        let range = if matches!(form, Precision::Headroom(_)) && range.bound() > 0.0 { range } else { range.widened() };
        let form = if form == Precision::PowerOfTwo { Precision::Bits(16) } else { form };
        let marked = marked(operand, form, range, true, ir)?;
        ir.set_operand(op, index, marked);
    } else if let Some(stats) = CASTS.stats(producer, ir) {
        let mut range = layer_range(stats, ir)?.with_zero().widened();
        if form == Precision::PowerOfTwo {
            range = range.union(Range::around_zero(CELL_BITS.start().exp2()));
        }
        let marked = marked(stats.arg(ir), form, range, false, ir)?;
        ir.replace(stats, [marked]);
    } else {
        let has_fixed_range = producer.interface::<FixedOutputRange>(ir).is_some();
        require(CASTS.is_dequantize(producer, ir) || keeps_scales(producer, ir) || has_fixed_range)?;
    }
    Some(())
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

/// The inner values of an LSTM whose ranges its kernel needs: those of normalized gates, and what it projects.
fn needed_intermediates(op: Op, ir: &Ir) -> Vec<&'static str> {
    let [gates @ .., hidden] = LSTM_INTERMEDIATES;
    let has = |operand| op.is::<IntegerLstm>(ir) && !op.operand(ir, operand).ty(ir).is_none();
    let gates = gates.into_iter().skip(usize::from(!has(INPUT_GATE_WEIGHTS)));
    gates.filter(|_| has(FORGET_GATE_NORMALIZATION)).chain(has(PROJECTION_WEIGHTS).then_some(hidden)).collect()
}

/// Gives parameters to the calibrated inner values of an LSTM. `None` if one that is needed has no range.
fn quantize_intermediates(op: Op, activations: Scheme, ir: &mut Ir) -> Option<()> {
    let (needed, hidden) = (needed_intermediates(op, ir), LSTM_INTERMEDIATES[4]);
    for name in LSTM_INTERMEDIATES.into_iter().filter(|name| needed.contains(name) || *name == hidden) {
        let container = op.read::<Type>(ir, name);
        let Some((container, calibrated)) = container.zip(container.and_then(Quantized::of)) else {
            return require(!needed.contains(&name));
        };
        let Some(((min, max), expressed)) = calibrated.calibrated_range().zip(calibrated.expressed()) else { continue };
        let range = Range { min, max };
        let ty = match name == hidden {
            true => Scheme { storage: Storage::new(8, activations.storage.is_signed), ..activations }
                .per_tensor(expressed, range),
            false => Scheme::new(16, true).narrowed().per_tensor(expressed, range.symmetric()),
        };
        ir.set_attr(op, name, container.with_element(ty?.ty()));
    }
    Some(())
}

/// Gives a marked LSTM the intermediates that its kernel reads although calibration has nothing to say of them.
pub(super) fn complete_intermediates(op: IntegerLstm, ir: &mut Ir) -> Option<()> {
    let output = quantized(CASTS.only_quantized(op.result(ir), ir)?, ir)?;
    let [gates @ .., hidden] = LSTM_INTERMEDIATES;
    let lacks = |operand| op.operand(ir, operand).ty(ir).is_none();
    let (is_coupled, is_projected) = (lacks(INPUT_GATE_WEIGHTS), !lacks(PROJECTION_WEIGHTS));
    // The kernel copies the hidden state to the result.
    if !is_projected {
        ir.set_attr(op, hidden, Type::tensor(&[0], output.ty()));
    }
    // It looks up the scale of the input gate even if there is none.
    if let Some(forget_gate) = op.attr(ir, gates[1]).filter(|_| is_coupled) {
        ir.set_attr(op, gates[0], forget_gate);
    }
    // A model file holds all five or none.
    for gate in gates.into_iter().filter(|gate| !op.has_attr(ir, gate)).collect::<Vec<_>>() {
        ir.set_attr(op, gate, Type::tensor(&[0], Type::f32()));
    }
    Some(())
}
