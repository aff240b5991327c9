//! TensorFlow Lite as a target.

use relit_core_dialects::func::Func;
use relit_core_passes::cse;
use relit_ir::{Diagnostic, Flags, Ir, Op, Value, Verdict};
use relit_quantization::{Range, rules};
use relit_rewrite::pass::{PassDef, Pipeline};
use relit_tensorflow_dialects::{tf, tf_executor, tf_type};
use relit_tflite_dialects::tfl;
use relit_tflite_passes::optimize_op_order;
use relit_tflite_passes::quantize::prepare::Bits;
use relit_tflite_passes::quantize::{apply, import_stats, io_types, post, prepare, prepare_dynamic_range, variables};

use super::quantize::{Mode, Quantization, Quantizer};
use super::{Target, describe};
use crate::cli::Settings;
use crate::flag::switch;
use crate::pipelines::{hlo_to_tfl, tf_to_tfl};

pub const TARGET: Target = Target {
    name: "tflite",
    extension: "tflite",
    is_source: |root, ir| is_tensorflow_model(root, ir) || is_hlo_model(root, ir),
    options: || {
        vec![
            switch(UNFOLD, "Unroll batch matrix products into layers"),
            switch(KEEP, "Do not move constants into the functions of branches and loops"),
            switch(COMPOSITES, "Leave the composites of a StableHLO model for a delegate to recognize"),
        ]
    },
    refuse_source,
    pipeline: |settings, root, ir| {
        let is_hlo = is_hlo_model(root, ir);
        let pass: &PassDef = if is_hlo { &hlo_to_tfl::PASS } else { &tf_to_tfl::PASS };
        let given = [UNFOLD, KEEP, COMPOSITES].into_iter().filter(|flag| settings.is_on(flag));
        let has_programs = !is_hlo && !root.walk::<tf::XlaCallModule>(ir).is_empty();
        let given = given.chain(has_programs.then_some("with-stablehlo"));
        (pass, given.map(|flag| format!("{flag}=true")).collect::<Vec<_>>().join(" "))
    },
    refuse_leftovers,
    quantizer: Some(Quantizer {
        has_ranges: |root, ir| !root.walk::<tfl::Quantize>(ir).is_empty(),
        lacks: |_| None,
        before: |_, _| {},
        note_range,
        stages,
        after: |_| {},
    }),
};

const UNFOLD: &str = "unfold_batchmatmul";
const KEEP: &str = "keep-branches";
const COMPOSITES: &str = "keep-composites";

/// A module with any `tfl` op has been converted, and its TensorFlow ops are meant to stay.
fn is_tensorflow_model(root: Op, ir: &Ir) -> bool {
    let dialects: Vec<&str> = root.walk::<Op>(ir).into_iter().map(|op| op.dialect_name(ir)).collect();
    !dialects.contains(&"tfl")
        && dialects.iter().any(|dialect| ["tf", "tf_executor", "tf_saved_model"].contains(dialect))
}

/// A module that was read from a model file, or has any of TensorFlow's or TFLite's ops, is meant to keep its HLO.
fn is_hlo_model(root: Op, ir: &Ir) -> bool {
    let ops = root.walk::<Op>(ir);
    !root.attrs(ir).iter().any(|attr| attr.name.starts_with("tfl."))
        && !ops.iter().any(|op| op.dialect_name(ir).starts_with("tf"))
        && ops.iter().any(|op| ["stablehlo", "mhlo", "chlo"].contains(&op.dialect_name(ir)))
}

/// The messages are TensorFlow's, which scripts look for.
fn refuse_source(settings: &Settings, root: Op, ir: &Ir) -> Verdict {
    let refuse = |op: Op, message: &str| {
        Err(Diagnostic::error(root.location(ir), message).note(format!("see {}", describe(op, ir))))
    };
    let keeps_legacy = settings.is_given("tf-upgrade-legacy") && !settings.is_on("tf-upgrade-legacy");
    if let Some(op) = root.walk::<tf_executor::Switch>(ir).first().filter(|_| keeps_legacy) {
        let message = "The graph has Control Flow V1 ops. TFLite converter doesn't support Control Flow V1 ops. \
            Consider using Control Flow V2 ops instead.";
        return refuse(**op, message);
    }
    let is_foreign = |&value: &Value| {
        let island = ir.producer::<tf_executor::Island>(value);
        let is_argument = |it: tf_executor::Island| it.walk::<Op>(ir).iter().any(|op| op.name(ir) == "tf._Arg");
        tf_type::is_resource(value.ty(ir)) && island.is_some_and(is_argument)
    };
    let mut calls = root.walk::<tf::StatefulPartitionedCall>(ir).into_iter();
    calls.find(|call| call.operands(ir).iter().any(is_foreign)).map_or(Ok(()), |call| {
        refuse(
            *call,
            "The Graph contains unsupported `StatefulPartionedCallOp`(s), on a resource from outside the model",
        )
    })
}

fn refuse_leftovers(settings: &Settings, root: Op, ir: &Ir) -> Verdict {
    let refusal = |op: Op| {
        let is_known = relit_tflite_format::is_tensorflow_op(op, ir);
        let (flag, way) = if is_known {
            ("emit-select-tf-ops", "TensorFlow's own kernel")
        } else {
            ("emit-custom-ops", "a custom kernel")
        };
        let advice = match op.dialect_name(ir) {
            "tf" if op.is::<tf::If>(ir) || settings.is_on(flag) || settings.is_on("emit-custom-ops") => return Ok(()),
            "tf" => format!("with --{flag} the model would need {way} for it"),
            "tf_executor" | "tf_device" | "tf_saved_model" => "no flag allows it".to_owned(),
            _ => return Ok(()),
        };
        let types = relit_ir::text::comma_list(op.operand_types(ir));
        let is_named = relit_graphdef::location_name(op.location(ir)).is_some();
        let subject = if is_named { describe(op, ir) } else { op.name(ir).to_owned() };
        Err(Diagnostic::error(op.location(ir), format!("cannot convert {subject} on ({types}); {advice}")))
    };
    Diagnostic::all(root.walk_preorder::<Op>(ir).into_iter().map(refusal))
}

/// A recurrent op's integer kernel also needs the ranges of values inside it, so such an op gets none, and stays float.
fn note_range(value: Value, range: Range, ir: &mut Ir) {
    let is_quantizable = |op: Op, ir: &Ir| rules::is_quantizable(op, ir) && !op.has(ir, Flags::TERMINATOR);
    let is_recurrent = |op: Op, ir: &Ir| (0..op.operands(ir).len()).any(|index| rules::is_state(op, index, ir));
    // What is float anyway reaches the ops that have no integer kernel without being rounded.
    let is_float = !value.defining_op(ir).is_some_and(|op| is_quantizable(op, ir) && !is_recurrent(op, ir));
    let needs_range = |user: Op, ir: &Ir| !is_recurrent(user, ir) && (!is_float || is_quantizable(user, ir));
    let is_in_function = value.region(ir).and_then(|region| region.parent(ir)).is_some_and(|op| op.is::<Func>(ir));
    let has_own_range =
        value.users(ir).any(|user| user.is::<tfl::Quantize>(ir)) || ir.producer::<tfl::Dequantize>(value).is_some();
    if !is_in_function || has_own_range || !value.users(ir).any(|user| needs_range(user, ir)) {
        return;
    }
    import_stats::note_range(value, range, ir, needs_range);
}

fn stages(settings: &Quantization, pipeline: &mut Pipeline) {
    let mut applied = apply::Options::default();
    if let Mode::Integers(width) = settings.mode {
        if let Some(text) = &settings.statistics {
            pipeline.on_each::<Func>().add_with(&import_stats::PASS, import_stats::Options { stats: text.clone() });
        }
        let is_calibrated = settings.is_calibrated();
        let prepared = prepare::Options {
            // Given ranges are for the unsigned kernels too. Calibration gives signed ones, with a cast at each end.
            quantize_signed: is_calibrated || settings.outer_types[0] != "uint8",
            activation_bits: if width == 16 { Bits::Word } else { Bits::Byte },
            is_calibrated,
            legacy_float_scale: is_calibrated,
            disable_per_channel: !settings.per_channel,
            leaves_arguments: !is_calibrated && settings.input_ranges.is_none(),
            input_ranges: settings.input_ranges.clone().unwrap_or_default(),
            ..Default::default()
        };
        pipeline.on_each::<Func>().add_with(&prepare::PASS, prepared);
        applied.legacy_quantize = is_calibrated;
    } else {
        let (float16, per_channel) = (settings.mode == Mode::Half, settings.per_channel);
        let prepared = prepare_dynamic_range::Options { float16, per_channel, ..Default::default() };
        pipeline.on_each::<Func>().add_with(&prepare_dynamic_range::PASS, prepared);
        (applied.dynamic_range, applied.float16) = (true, float16);
    }
    pipeline.on_each::<Func>().add_with(&apply::PASS, applied);
    if matches!(settings.mode, Mode::Integers(_)) {
        pipeline.add(&variables::PASS);
    }
    pipeline.add_with(&post::PASS, post::Options { emit_quant_adaptor_ops: true, ..Default::default() });
    let outer = io_types::Options { test_io_types: settings.outer_types.to_vec() };
    pipeline.on_each::<Func>().add(&optimize_op_order::PASS).add_with(&io_types::PASS, outer).add(&cse::PASS);
    pipeline.on_each::<Func>().add(&relit_tflite_passes::constants::split_states::PASS);
}
