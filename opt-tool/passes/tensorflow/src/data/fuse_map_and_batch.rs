//! Fuses a `tf.BatchDatasetV2` with the map before it into a `tf.MapAndBatchDataset`.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, BatchDatasetV2, Heir, MapAndBatchDataset, MapDataset, ParallelMapDataset};

pub static PASS: Pass = pass!("tf-data-optimization", "Fuse the mapping and batching of datasets", run);

patterns! {
    static PATTERNS = [fuse_map, fuse_parallel_map];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn fuse_map(batch: BatchDatasetV2, ir: &mut Ir) -> Rewrite {
    let map = ir.producer::<MapDataset>(batch.input_dataset(ir))?;
    let (input, captured) = (map.input_dataset(ir), map.other_arguments(ir).to_vec());
    let calls = tf::constant(ir, Dense::from_i64s(Type::tensor(&[], Type::i64()), [1]));
    fuse(batch, *map, input, &captured, calls, ir)
}

fn fuse_parallel_map(batch: BatchDatasetV2, ir: &mut Ir) -> Rewrite {
    let map = ir.producer::<ParallelMapDataset>(batch.input_dataset(ir))?;
    let (input, captured) = (map.input_dataset(ir), map.other_arguments(ir).to_vec());
    let calls = tf::cast(ir, map.num_parallel_calls(ir), Type::unranked_tensor(Type::i64()));
    fuse(batch, *map, input, &captured, calls, ir)
}

/// The function comes from the map, and what describes the elements from the batch.
fn fuse(batch: BatchDatasetV2, map: Op, input: Value, captured: &[Value], calls: Value, ir: &mut Ir) -> Rewrite {
    MapAndBatchDataset::new(input, captured, batch.batch_size(ir), calls, batch.drop_remainder(ir))
        .inherit_with_defaults(map, ir)
        .inherit_with_defaults(batch, ir)
        .result(batch.result_type(ir))
        .replace(batch, ir)
}
