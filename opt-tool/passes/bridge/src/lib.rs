//! TensorFlow's bridge to TPUs and XLA: from a graph whose ops are marked for compilation, through clusters and
//! replicates, to the ops that compile and execute programs. By theme, and one file a pass.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `analysis`, formats, and the core, TensorFlow and HLO dialects.

pub mod clusters;
pub mod embedding;
pub mod graphs;
pub mod inputs;
pub mod layouts;
pub mod lowering;
mod marks;
pub mod outside;
pub mod replicas;
pub mod sharding;
mod text_module;
pub mod variables;
mod wrappers;

use std::hash::Hash;

use relit_ir::Map;
use relit_rewrite::pass::AnyPass;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &clusters::clean_up::PASS,
    &clusters::coarsen_islands::PASS,
    &clusters::constraints::PASS,
    &clusters::form_for_tpu::PASS,
    &clusters::form_for_xla::PASS,
    &clusters::inline::PASS,
    &clusters::merge_branches::PASS,
    &clusters::prune_identities::PASS,
    &clusters::split_by_host::PASS,
    &embedding::deduplicate::PASS,
    &embedding::enqueue_mode::PASS,
    &embedding::pipeline::PASS,
    &embedding::program_key::PASS,
    &embedding::sequence::PASS,
    &graphs::chain_loop_effects::PASS,
    &graphs::colocate_splits::PASS,
    &graphs::propagate_devices::PASS,
    &inputs::translate_marks::FROM_LEGACY,
    &inputs::translate_marks::TO_LEGACY,
    &inputs::validate_tpu::FOR_SESSION,
    &inputs::validate_tpu::PASS,
    &inputs::validate_xla::PASS,
    &inputs::verify::CLUSTERED,
    &inputs::verify::EXTRACTED,
    &inputs::verify::LOWERED,
    &layouts::bounded_shapes::ANNOTATE,
    &layouts::bounded_shapes::COLOCATE_COPIES,
    &layouts::bounded_shapes::EXTRACT_COPIES,
    &layouts::dynamic_layout::PASS,
    &layouts::space_to_depth::PASS,
    &lowering::compile_first::PASS,
    &lowering::tpu::PASS,
    &lowering::xla_launch::PASS,
    &outside::expand::PASS,
    &outside::export::PASS,
    &outside::extract::PASS,
    &outside::head_and_tail::PASS,
    &outside::mark::PASS,
    &replicas::annotate_shared::PASS,
    &replicas::broadcast::PASS,
    &replicas::hoist_reads::PASS,
    &replicas::hoist_writes::PASS,
    &replicas::number_devices::PASS,
    &sharding::identify::PASS,
    &sharding::partition_variables::PASS,
    &sharding::reorder_inputs::PASS,
    &sharding::upgrade_ops::PASS,
    &variables::alias_results::PASS,
    &variables::colocate::PASS,
    &variables::merge_with_execute::PASS,
    &variables::read_for_write::PASS,
    &variables::reformat::PASS,
    &variables::sink_writes::PASS,
];

/// The items of each key, with the keys in the order in which they first come.
fn grouped<K: Copy + Eq + Hash, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut positions) = (Vec::new(), Map::new());
    for (key, item) in items {
        let position = *positions.entry(key).or_insert(groups.len());
        if position == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[position].1.push(item);
    }
    groups
}
