//! Target-aware conversion: each part of a TFLite model goes to the device that runs it at least cost.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_tflite_passes::tac::{
    Devices, alternatives, annotate, compute_cost, fold_constants, pick_subgraphs, raise_subgraphs,
};

pub static PASS: Pass<Devices> =
    relit_rewrite::pipeline!("tfl-tac-pipeline", "Pick a device for each part of a model", stages);

fn stages(devices: &Devices, pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add_with(&annotate::PASS, devices.clone());
    pipeline.add(&raise_subgraphs::PASS).add(&fold_constants::PASS);
    pipeline.add_with(&alternatives::PASS, devices.clone());
    // Some devices want what only TensorFlow's ops can say.
    pipeline.on_each::<Func>().add(&relit_tf_to_tfl::legalize::PASS).add(&canonicalize::PASS);
    pipeline.add(&compute_cost::PASS).add(&pick_subgraphs::PASS).add(&inline::PASS).add(&symbol_dce::PASS);
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);
}
