//! Overrides how each `tf.BatchFunction` forms its batches. An option that is 0 or empty changes nothing.
//!
//! The minimums apply first, then the exact values, and last the global prioritization.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{BatchFunction, BatchPaddingPolicy, MixedPriorityPolicy};

pub static PASS: Pass<Options> = pass!("tfrt-reconfig-batch-op", "Override the settings of tf.BatchFunction ops", run);

options! {
    pub struct Options {
        /// The fewest threads that a batch op may have
        min_threads as "tfrt-min-num-batch-threads": i64,
        /// The lowest limit that a batch op may have on the batches that wait
        min_enqueued as "tfrt-min-max-enqueued-batches": i64,
        /// The number of threads
        threads as "tfrt-num-batch-threads": i64,
        /// The size of the largest batch
        max_size as "tfrt-max-batch-size": i64,
        /// How long a batch waits to be filled
        timeout as "tfrt-batch-timeout-micros": i64,
        /// The sizes to which batches are padded, in increasing order
        sizes as "tfrt-allowed-batch-sizes": Vec<i64>,
        /// The limit on the batches that wait
        enqueued as "tfrt-max-enqueued-batches": i64,
        /// How a batch gets to an allowed size
        padding as "tfrt-batch-padding-policy": Padding,
        /// Merge the priorities of all requests, on this many threads
        prioritized_threads as "tfrt-batch-queue-global-prioritization-num-threads": i64,
    }
}

choices! {
    pub enum Padding {
        Unchanged = "",
        Up = "PAD_UP",
        Down = "BATCH_DOWN",
        Cheapest = "MINIMIZE_TPU_COST_PER_REQUEST",
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let numbers = [cx.min_threads, cx.min_enqueued, cx.threads, cx.max_size, cx.timeout, cx.enqueued];
    let is_natural = numbers.into_iter().chain([cx.prioritized_threads]).all(|number| number >= 0);
    ensure!(module, ir, is_natural, "cannot give its batches a negative setting");
    let increases = [&[0], &cx.sizes[..]].concat().is_sorted_by(|a, b| a < b);
    ensure!(module, ir, increases, "needs allowed batch sizes that are positive and increase");
    for op in module.walk::<BatchFunction>(ir) {
        configure(op, cx, ir);
        if cx.prioritized_threads > 0 {
            prioritize(op, cx.prioritized_threads, ir);
        }
    }
    Ok(())
}

fn configure(op: BatchFunction, options: &Options, ir: &mut Ir) {
    let setting = |exact: i64, least: i64, old: i64| match exact {
        0 => (old < least).then_some(least),
        _ => Some(exact),
    };
    if let Some(threads) = setting(options.threads, options.min_threads, op.num_batch_threads(ir).max(0)) {
        op.set_num_batch_threads(ir, threads);
    }
    if let Some(enqueued) = setting(options.enqueued, options.min_enqueued, op.max_enqueued_batches(ir).max(0)) {
        op.set_max_enqueued_batches(ir, enqueued);
    }
    if options.max_size > 0 {
        op.set_max_batch_size(ir, options.max_size);
    }
    if options.timeout > 0 {
        op.set_batch_timeout_micros(ir, options.timeout);
    }
    if !options.sizes.is_empty() {
        op.set_allowed_batch_sizes(ir, &options.sizes);
    }
    match options.padding {
        Padding::Unchanged => {}
        Padding::Up => op.set_batch_padding_policy(ir, BatchPaddingPolicy::PadUp),
        Padding::Down => op.set_batch_padding_policy(ir, BatchPaddingPolicy::BatchDown),
        Padding::Cheapest => op.set_batch_padding_policy(ir, BatchPaddingPolicy::MinimizeTpuCostPerRequest),
    }
}

/// Requests of low priority get the settings of the others, unless the op has settings for them.
fn prioritize(op: BatchFunction, threads: i64, ir: &mut Ir) {
    op.set_num_batch_threads(ir, threads);
    op.set_mixed_priority_policy(ir, MixedPriorityPolicy::PriorityMerge);
    if op.low_priority_max_batch_size(ir) == 0 {
        op.set_low_priority_max_batch_size(ir, op.max_batch_size(ir));
        if op.low_priority_allowed_batch_sizes(ir).is_empty() {
            op.set_low_priority_allowed_batch_sizes(ir, &op.allowed_batch_sizes(ir));
        }
    }
    if op.low_priority_batch_timeout_micros(ir) == 0 {
        op.set_low_priority_batch_timeout_micros(ir, op.batch_timeout_micros(ir));
    }
    if op.low_priority_max_enqueued_batches(ir) == 0 {
        op.set_low_priority_max_enqueued_batches(ir, op.max_enqueued_batches(ir));
    }
}
