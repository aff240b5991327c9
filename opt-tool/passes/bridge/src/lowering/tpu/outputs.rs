//! Putting a cluster's results together from what the cores give.

use relit_rewrite::prelude::*;
use relit_sharding::{Sharding, Tiling};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::ClusterFunc;

use super::inputs::{part_size, resized};

/// Which core gives what.
pub struct Layout {
    shardings: Vec<Sharding>,
    /// The result types of each core.
    types: Vec<Vec<Type>>,
    /// For each result of the cluster, the cores that have a part in the order of the tiles, each with the position of
    /// that part among its results.
    parts: Vec<Vec<(usize, usize)>>,
}

impl Layout {
    pub fn new(cluster: ClusterFunc, shardings: Vec<Sharding>, cores: usize, ir: &Ir) -> Result<Layout, Diagnostic> {
        let refuse =
            |why: String| cluster.plain_error(ir, format_args!("incorrect sharding format for outputs. {why}"));
        let (mut types, mut parts) = (vec![Vec::new(); cores], Vec::new());
        for (index, (sharding, ty)) in shardings.iter().zip(cluster.result_types(ir)).enumerate() {
            let (devices, ty) = match sharding {
                Sharding::Replicated => ((0..cores as i64).collect(), ty),
                &Sharding::Maximal(core) => (vec![core], ty),
                Sharding::Tiled(tiling) if tiling.devices.len() != cores => {
                    let count = tiling.devices.len();
                    return Err(refuse(format!(
                        "Number of tiled outputs({count}) must match the number of logical devices({cores})"
                    )));
                }
                Sharding::Tiled(tiling) => {
                    let tile = tile_type(ty, tiling).ok_or_else(|| refuse(format!("A {ty} has too few dimensions")))?;
                    (tiling.devices.clone(), tile)
                }
                _ => {
                    let message = format!(
                        "Attempted to map cluster_func output index {index} to program assigned to core 0. \
                         The tensor at this output index was not assigned or sharded to this core."
                    );
                    return Err(cluster.plain_error(ir, message));
                }
            };
            if let Some(core) = devices.iter().find(|core| !(0..cores as i64).contains(core)) {
                return Err(refuse(format!("A device id must be in range [0, {cores}). Currently assigned to {core}")));
            }
            parts.push(devices.iter().map(|&core| (core as usize, types[core as usize].len())).collect());
            devices.into_iter().for_each(|core| types[core as usize].push(ty));
        }
        Ok(Layout { shardings, types, parts })
    }

    pub fn types_on(&self, core: usize) -> &[Type] {
        &self.types[core]
    }

    /// Replaces the cluster's `results`. `given` starts with the first core's results, then has the second's, and so on.
    pub fn gather(&self, cluster: ClusterFunc, results: &[Value], given: &[Value], ir: &mut Ir) -> Verdict {
        let starts: Vec<usize> =
            self.types.iter().scan(0, |next, own| Some(std::mem::replace(next, *next + own.len()))).collect();
        for (index, (&result, sharding)) in results.iter().zip(&self.shardings).enumerate() {
            let parts: Vec<Value> = self.parts[index].iter().map(|&(core, at)| given[starts[core] + at]).collect();
            let splitter = result.users(ir).find(|user| user.is::<tf::TPUPartitionedOutputV2>(ir));
            if let Some(splitter) = splitter {
                ensure!(splitter, ir, result.has_one_use(ir), "must be a unique user of TPU Cluster output {index}");
                let is_on_all = !matches!(sharding, Sharding::Maximal(_));
                ensure!(
                    cluster,
                    ir,
                    is_on_all,
                    "unsupported output sharding type {} for {index}-th output",
                    sharding.kind()
                );
                ensure!(splitter, ir, splitter.results(ir).len() == parts.len(), "requires {} results", parts.len());
                ir.replace(splitter, parts);
            } else {
                let whole = match sharding {
                    Sharding::Tiled(tiling) => join(&parts, tiling, result.ty(ir), ir),
                    _ => parts[0],
                };
                ir.replace_all_uses(result, whole);
            }
        }
        Ok(())
    }
}

fn split_axes(tiling: &Tiling) -> impl DoubleEndedIterator<Item = (usize, i64)> {
    tiling.splits.iter().copied().enumerate().filter(|&(_, count)| count > 1)
}

fn tile_type(whole: Type, tiling: &Tiling) -> Option<Type> {
    let halve = |ty: Type, (axis, count)| {
        ty.rank().is_none_or(|rank| axis < rank).then(|| resized(ty, axis, |size| part_size(size, count)))
    };
    split_axes(tiling).try_fold(whole, halve)
}

/// Concatenates one copy of each tile, and cuts off what made the tiles equal.
fn join(parts: &[Value], tiling: &Tiling, ty: Type, ir: &mut Ir) -> Value {
    let mut tiles: Vec<Value> = parts.iter().copied().step_by(tiling.copies).collect();
    for (axis, count) in split_axes(tiling).rev() {
        let concatenate = |row: &[Value]| {
            let joined = resized(row[0].ty(ir), axis, |size| size.saturating_mul(count));
            tf::Concat::new(tf::constant(ir, Attr::i32(axis as i64)), row).result(joined).value(ir)
        };
        tiles = tiles.chunks(count as usize).map(concatenate).collect();
    }
    let Some(shape) = ty.shape().filter(|_| tiles[0].ty(ir) != ty) else { return tiles[0] };
    let begin = tf::Const::i64s(ir, &vec![0; shape.len()]);
    // A size of -1 takes all that there is.
    let sizes = tf::Const::i64s(ir, &Vec::from_iter(shape.iter().map(|&size| size.max(-1))));
    tf::Slice::new(tiles[0], begin, sizes).result(ty).value(ir)
}
