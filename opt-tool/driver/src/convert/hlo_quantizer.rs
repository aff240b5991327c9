//! `--quantize` for StableHLO. Layers are lifted, calibrated and quantized as functions, and inlined in the end.

use relit_core_dialects::func::Func;
use relit_core_passes::{cse, inline, symbol_dce};
use relit_ir::{Ir, Op, Value};
use relit_layers::Method;
use relit_lite_hlo_passes::batch_norm;
use relit_quantization::Range;
use relit_rewrite::pass::Pipeline;
use relit_stablehlo_passes::{expand, optimize};
use relit_stablehlo_quantization_passes::lift::model;
use relit_stablehlo_quantization_passes::{composites, half_weights, lift};

use super::quantize::{FLOAT, Mode, Quantization, Quantizer};

pub const QUANTIZER: Quantizer = Quantizer { has_ranges: |_, _| false, lacks, before, note_range, stages, after };

fn lacks(settings: &Quantization) -> Option<&'static str> {
    let asked = [
        (settings.mode == Mode::Integers(16), "--quantize=int16x8"),
        (settings.input_ranges.is_some(), "--input-ranges"),
        (settings.statistics_file.is_some(), "--quant-stats"),
        (settings.outer_types[0] != FLOAT, "--inference-input-type"),
        (settings.outer_types[1] != FLOAT, "--inference-output-type"),
    ];
    asked.into_iter().find_map(|(is_asked, flag)| is_asked.then_some(flag))
}

fn before(settings: &Quantization, pipeline: &mut Pipeline) {
    if settings.mode == Mode::Half {
        return;
    }
    pipeline.add(&inline::PASS).add(&symbol_dce::PASS);
    let functions = pipeline.on_each::<Func>().add(&expand::deprecated::PASS).add(&batch_norm::IN_STABLEHLO);
    functions.add(&optimize::BOTH).add(&lift::tidy::PASS);
    let options = model::Options { weight_only: settings.mode == Mode::Dynamic, per_channel: settings.per_channel };
    pipeline.add_with(&model::PASS, options);
}

/// Only what a layer takes or gives is quantized.
fn note_range(value: Value, range: Range, ir: &mut Ir) {
    let is_layer = |op: Op| Method::of(op, ir) == Method::StaticRange;
    if value.users(ir).chain(value.defining_op(ir)).any(is_layer) {
        relit_layers::marks::note_range(value, range, ir);
    }
}

fn stages(settings: &Quantization, pipeline: &mut Pipeline) {
    if settings.mode == Mode::Half {
        pipeline.on_each::<Func>().add(&half_weights::PASS);
    } else {
        let options = composites::Options { per_channel: settings.per_channel, ..Default::default() };
        pipeline.add_with(&composites::PASS, options);
    }
}

fn after(pipeline: &mut Pipeline) {
    pipeline.add(&inline::PASS).add(&symbol_dce::PASS).on_each::<Func>().add(&cse::PASS);
}
