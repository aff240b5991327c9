//! From any imported model to plain functions: no graphs, no calls, and constants for the variables that nothing writes.

use relit_core_dialects::func::Func;
use relit_core_passes::canonicalize;
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_tensorflow_passes::control_flow::one_use_per_function;
use relit_tensorflow_passes::executor::{functionalize, prune_graph, to_functional};
use relit_tensorflow_passes::saved_model::{freeze_global_tensors, optimize_global_tensors};

use super::tf_standard;

pub static PASS: Pass =
    relit_rewrite::pipeline!("tf-freeze-pipeline", "Turn an imported model into plain functions of constants", stages);

fn stages(_: &(), pipeline: &mut Pipeline) {
    let inlining = || tf_standard::Options { enable_inliner: true, ..Default::default() };
    pipeline.add(&functionalize::PASS).on_each::<Func>().add(&prune_graph::PASS).add(&to_functional::PASS);
    pipeline
        .add(&one_use_per_function::PASS)
        .add_with(&tf_standard::PASS, inlining())
        .add(&optimize_global_tensors::PASS)
        .add_with(&freeze_global_tensors::PASS, freeze_global_tensors::Options { allow_mutable_tensors: true })
        .add_with(&tf_standard::PASS, inlining())
        .add(&canonicalize::PASS);
}
