//! Where a tensor lies does not change it, so only a manual computation has to mind the mesh.

use relit_eval::{Datum, Machine, Operands, OrFault, Result, datum_of};
use relit_ir::tensor::{SliceRange, Tensor};

use super::axes::Names;
use super::mesh::Devices;
use super::sharding::{Dimension, Sharding, Shardings};
use super::*;
use crate::kernels::grid::Grid;

/// A manual computation runs once for each device, and no larger mesh would finish.
const MOST_DEVICES: i64 = 1 << 16;

pub fn constant(op: Constant, ir: &Ir, _: &Operands) -> Result<Datum> {
    datum_of(op.value(ir)).or_unsupported("this kind of constant")
}

pub fn named_computation(
    op: NamedComputation,
    ir: &Ir,
    args: &mut Operands,
    machine: &mut Machine,
) -> Result<Vec<Datum>> {
    machine.run_region(op.body(ir), args.take_all())
}

/// The manual axes of a mesh.
struct Split {
    mesh: Devices,
    manual: Vec<Name>,
}

impl Split {
    /// Which shard of a dimension a device has, and how many there are.
    fn shard(&self, dimension: &Dimension, device: i64) -> Option<(i64, i64)> {
        dimension.axes.iter().filter(|axis| self.manual.contains(&axis.name)).try_fold(
            (0, 1),
            |(index, count), axis| {
                let size = self.mesh.size_of(axis.name).filter(|_| axis.part.is_none())?;
                Some((index * size + self.mesh.coordinate(device, axis.name)?, count * size))
            },
        )
    }

    fn take(&self, whole: &Datum, sharding: &Sharding, device: i64) -> Option<Datum> {
        let Some(tensor) = whole.tensor().ok().filter(|_| !sharding.dimensions.is_empty()) else {
            return Some(whole.clone());
        };
        let range = |(dimension, &size): (&Dimension, &i64)| {
            self.shard(dimension, device).map(|(index, count)| SliceRange::new(index * (size / count), size / count))
        };
        let ranges = sharding.dimensions.iter().zip(tensor.shape()).map(range).collect::<Option<Vec<_>>>()?;
        Some(tensor.slice(&ranges)?.into())
    }

    /// Joins the shards of these devices along the dimensions from `axis` on. Of replicas, the first counts.
    fn join(&self, shards: &[(i64, &Datum)], sharding: &Sharding, axis: usize) -> Option<Datum> {
        let &(first, shard) = shards.first()?;
        let Some(dimension) = sharding.dimensions.get(axis) else { return Some(shard.clone()) };
        let mut groups = vec![Vec::new(); self.shard(dimension, first)?.1 as usize];
        for &(device, shard) in shards {
            groups[self.shard(dimension, device)?.0 as usize].push((device, shard));
        }
        let parts = groups.iter().map(|group| self.join(group, sharding, axis + 1)?.into_tensor().ok());
        Some(Tensor::concat(&parts.collect::<Option<Vec<_>>>()?, axis)?.into())
    }
}

/// Each device is a partition, and runs the body on its shards.
pub fn manual_computation(
    op: ManualComputation,
    ir: &Ir,
    args: &mut Operands,
    machine: &mut Machine,
) -> Result<Vec<Datum>> {
    let (inputs, outputs) =
        (Shardings::of(op.in_shardings(ir)).valid()?.0, Shardings::of(op.out_shardings(ir)).valid()?.0);
    let manual = Names::of(op.manual_axes(ir)).valid()?.0;
    let Some(any) = inputs.iter().chain(&outputs).next().filter(|_| !manual.is_empty()) else {
        return machine.run_region(op.body(ir), args.take_all());
    };
    let split = Split { mesh: Devices::find(any.mesh, *op, ir).valid()?, manual };
    let devices = split.mesh.count().filter(|&count| count <= MOST_DEVICES).or_unsupported("a mesh this large")?;
    (machine.state::<Grid>().size == [1, 1]).or_unsupported("a manual computation inside a parallel run")?;
    outputs.iter().all(|sharding| sharding.unreduced.is_empty()).or_unsupported("an unreduced result")?;

    const PARTS: &str = "a part of a manual axis";
    let results = Grid::new([1, devices]).run_all(machine, |device, machine| {
        let shards = args.all().iter().zip(&inputs).map(|(whole, sharding)| split.take(whole, sharding, device as i64));
        machine.run_region(op.body(ir), shards.collect::<Option<_>>().or_unsupported(PARTS)?)
    })?;
    let joined = |(at, sharding)| {
        let shards: Vec<_> = (0..).zip(results.iter().skip(at).step_by(outputs.len())).collect();
        split.join(&shards, sharding, 0).or_unsupported(PARTS)
    };
    outputs.iter().take(op.results(ir).len()).enumerate().map(joined).collect()
}
