//! Handing each core its part of a cluster's inputs.

use relit_rewrite::prelude::*;
use relit_sharding::{Sharding, Tiling};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::ClusterFunc;

use crate::marks::WEIGHT_DISTRIBUTION;

/// The inputs of each core. Any ops that split them are made at the cursor.
pub fn for_each_core(
    cluster: ClusterFunc,
    shardings: &[Sharding],
    cores: usize,
    ir: &mut Ir,
) -> Result<Vec<Vec<Value>>, Diagnostic> {
    let mut inputs = vec![Vec::new(); cores];
    for (index, sharding) in shardings.iter().enumerate() {
        let input = cluster.args(ir)[index];
        let joiner = ir.producer::<tf::TPUPartitionedInputV2>(input);
        let (devices, parts): (Vec<i64>, Vec<Value>) = match (sharding, joiner) {
            (Sharding::Replicated, Some(joiner)) => ((0..cores as i64).collect(), parts_of(joiner, cores, ir)),
            (Sharding::Tiled(tiling), Some(joiner)) => (tiling.devices.clone(), parts_of(joiner, cores, ir)),
            (Sharding::Replicated, None) => ((0..cores as i64).collect(), vec![input; cores]),
            (Sharding::Tiled(tiling), None) => (tiling.devices.clone(), tiles(input, tiling, cluster, ir)?),
            (&Sharding::Maximal(core), None) => (vec![core], vec![input]),
            _ => {
                let kind = sharding.kind();
                return Err(
                    cluster.error(ir, format_args!("unsupported input sharding type {kind} for {index}-th input"))
                );
            }
        };
        let covers_all = matches!(sharding, Sharding::Maximal(_)) || devices.len() == cores;
        if !covers_all || parts.len() != devices.len() || devices.iter().any(|core| !(0..cores as i64).contains(core)) {
            let message =
                format!("incorrect sharding format for inputs. Input {index} does not fit {cores} logical devices");
            return Err(cluster.plain_error(ir, message));
        }
        devices.into_iter().zip(parts).for_each(|(core, part)| inputs[core as usize].push(part));
    }
    Ok(inputs)
}

fn parts_of(joiner: tf::TPUPartitionedInputV2, cores: usize, ir: &Ir) -> Vec<Value> {
    joiner.inputs(ir).repeat(if joiner.is_packed(ir) { cores } else { 1 })
}

/// The tile of `input` for each device of `tiling`.
fn tiles(input: Value, tiling: &Tiling, cluster: ClusterFunc, ir: &mut Ir) -> Result<Vec<Value>, Diagnostic> {
    let mark = input.defining_op(ir).and_then(|producer| producer.attr(ir, WEIGHT_DISTRIBUTION));
    let marks = Vec::from_iter(mark.map(|mark| NamedAttr::new(WEIGHT_DISTRIBUTION, mark)));
    let mut tiles = vec![input];
    for (axis, &count) in tiling.splits.iter().enumerate().filter(|&(_, &count)| count > 1) {
        let ty = input.ty(ir);
        let refuse = |why: String| {
            cluster.plain_error(
                ir,
                format_args!("incorrect input sharding configuration received. {axis}-th dimension {why}"),
            )
        };
        if ty.rank().is_some_and(|rank| rank <= axis) {
            return Err(refuse(format!("is split, but the input is a {ty}")));
        }
        if ty.dim(axis).is_some_and(|size| size % count != 0) && !ty.has_static_shape() {
            return Err(refuse(format!("of the input must be evenly divisible by {count}")));
        }
        tiles = tiles.into_iter().flat_map(|tile| split(tile, axis, count, &marks, ir)).collect();
    }
    Ok(tiles.into_iter().flat_map(|tile| std::iter::repeat_n(tile, tiling.copies)).collect())
}

/// `ty` with another size along `axis`, if that is known.
pub fn resized(ty: Type, axis: usize, size: impl Fn(i64) -> i64) -> Type {
    let Some((shape, old)) = ty.shape().zip(ty.dim(axis)) else { return ty };
    ty.with_shape(&[&shape[..axis], &[size(old)], &shape[axis + 1..]].concat())
}

/// The size of each of `count` equal parts that together hold `size` elements.
pub fn part_size(size: i64, count: i64) -> i64 {
    size / count + i64::from(size % count != 0)
}

/// Zeros at the end make the parts equal.
fn split(mut whole: Value, axis: usize, count: i64, marks: &[NamedAttr], ir: &mut Ir) -> Vec<Value> {
    let ty = whole.ty(ir);
    if let Some((size, rank)) = ty.dim(axis).filter(|size| size % count != 0).zip(ty.rank()) {
        let missing = count - size % count;
        let amounts = (0..rank).flat_map(|at| [0, if at == axis { missing } else { 0 }]);
        let amounts = tf::constant(ir, Dense::from_i64s(Type::tensor(&[rank as i64, 2], Type::i64()), amounts));
        whole = tf::Pad::new(whole, amounts)
            .attrs(marks)
            .result(resized(ty, axis, |size| size.saturating_add(missing)))
            .value(ir);
    }
    let parts = vec![resized(ty, axis, |size| part_size(size, count)); count as usize];
    let axis = tf::Const::of(Attr::i32(axis as i64)).attrs(marks).value(ir);
    tf::Split::new(axis, whole)
        .annotate("num_split", Attr::i32(count))
        .attrs(marks)
        .results(parts)
        .insert(ir)
        .output(ir)
        .to_vec()
}
