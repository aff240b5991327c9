//! The part of `--tfl-prepare-quantize` for recurrent ops, whose integer kernels fix the form of each operand.

use std::cell::RefCell;

use relit_core_dialects::quant::{Quantized, Storage};
use relit_quantization::rules::{float_constant, keeps_scales};
use relit_quantization::statistics::layer_range;
use relit_quantization::{Casts, Range, Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::{
    FixedOutputRange, KernelOperands, LSTM_INTERMEDIATES, Precision, Stateful,
};
use relit_tflite_dialects::tfl::{Lstm, UnidirectionalSequenceLstm};

use super::CASTS;

const INPUT_GATE_WEIGHTS: usize = 1;
const PROJECTION_WEIGHTS: usize = 16;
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

/// Gives recurrent ops the types that their kernels need.
pub(super) struct Marker {
    activations: Scheme,
    warned: RefCell<Set<Op>>,
}

impl Marker {
    pub fn new(activations: Scheme) -> Marker {
        Marker { activations, warned: RefCell::default() }
    }

    /// As in TensorFlow, this stops at the first obstacle, and leaves the other operands to the general rules.
    pub fn mark(&self, op: Op, ir: &mut Ir) -> Rewrite {
        let (kernel, revision) = (op.interface::<KernelOperands>(ir)?, ir.revision());
        let Err(cause) = mark_operands(op, kernel, self.activations, ir) else {
            return (ir.revision() != revision).then_some(());
        };
        if self.warned.borrow_mut().insert(op) {
            let message = format_args!("this op does not get the types that its integer kernel needs: {cause}");
            ir.report(Diagnostic::advice(op.location(ir), message));
        }
        None
    }
}

/// The constants and statistics that a recurrent op takes become casts.
fn mark_operands(
    op: Op,
    KernelOperands(groups): &KernelOperands,
    activations: Scheme,
    ir: &mut Ir,
) -> Result<(), String> {
    if is_lstm(op, ir) {
        quantize_intermediates(op, activations, ir)?;
    }
    let mut operands: Vec<_> = groups.iter().flat_map(|&(all, form)| all.iter().map(move |&at| (at, form))).collect();
    operands.sort_by_key(|&(index, _)| index);
    operands.into_iter().try_for_each(|(index, form)| {
        mark_operand(op, index, form, activations, ir).map_err(|cause| format!("operand {index} {cause}"))
    })
}

fn mark_operand(op: Op, index: usize, form: Precision, activations: Scheme, ir: &mut Ir) -> Result<(), &'static str> {
    const NO_TYPE: &str = "has a range that gives no scale";
    let operand = op.operand(ir, index);
    let Some(producer) = operand.defining_op(ir).filter(|_| !operand.ty(ir).is_none()) else { return Ok(()) };
    let marked = |value: Value, form, range: Option<Range>, is_weights, ir: &mut Ir| {
        let ty = range.and_then(|range| kernel_type(form, range, is_weights, operand.ty(ir).element(), activations));
        Casts::cursor_after(ir, operand);
        ty.map(|ty| CASTS.round_trip(ir, value, ty, None)).ok_or(NO_TYPE)
    };
    if let Some(values) = float_constant(operand, ir) {
        let range = weights::ranges(values, None).map(|ranges| ranges[0].symmetric());
        let range = if matches!(form, Precision::Headroom(_)) { range } else { range.map(Range::widened) };
        let form = if form == Precision::PowerOfTwo { Precision::Bits(16) } else { form };
        let marked = marked(operand, form, range, true, ir)?;
        ir.set_operand(op, index, marked);
    } else if let Some(stats) = CASTS.stats(producer, ir) {
        let is_state = op.interface::<Stateful>(ir).is_some_and(|Stateful(states)| states.contains(&index));
        if is_state && !operand.has_one_use(ir) {
            return Err("is a state that other ops use too");
        }
        let marked = marked(stats.arg(ir), form, layer_range(stats, ir).map(Range::with_zero), false, ir)?;
        ir.replace(stats, [marked]);
    } else if !CASTS.is_dequantize(producer, ir)
        && !keeps_scales(producer, ir)
        && producer.interface::<FixedOutputRange>(ir).is_none()
    {
        return Err("has no statistics");
    }
    Ok(())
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

/// Gives parameters to the calibrated inner values of an LSTM. Only a normalized gate has any.
fn quantize_intermediates(op: Op, activations: Scheme, ir: &mut Ir) -> Result<(), String> {
    let [gates @ .., hidden] = LSTM_INTERMEDIATES;
    let has = |operand| !op.operand(ir, operand).ty(ir).is_none();
    let (is_normalized, is_projected) = (has(FORGET_GATE_NORMALIZATION), has(PROJECTION_WEIGHTS));
    let gates = gates.into_iter().skip(usize::from(!has(INPUT_GATE_WEIGHTS)));
    for name in gates.filter(|_| is_normalized).chain([hidden]) {
        let container = op.read::<Type>(ir, name);
        let Some((container, calibrated)) = container.zip(container.and_then(Quantized::of)) else {
            return if name == hidden && !is_projected { Ok(()) } else { Err(format!("{name} has no range")) };
        };
        let Some(((min, max), expressed)) = calibrated.calibrated_range().zip(calibrated.expressed()) else { continue };
        let range = Range { min, max };
        let ty = match name == hidden {
            true => Scheme { storage: Storage::new(8, activations.storage.is_signed), ..activations }
                .per_tensor(expressed, range),
            false => Scheme::new(16, true).narrowed().per_tensor(expressed, range.symmetric()),
        };
        let ty = ty.ok_or_else(|| format!("{name} has a range that gives no scale"))?;
        ir.set_attr(op, name, container.with_element(ty.ty()));
    }
    Ok(())
}
