//! The ops in which the processes of a group exchange their operands.

use relit_ir::Dense;

use super::grid::{Grid, Process, Route};
use super::prelude::*;
use crate::mhlo::AllToAll;
use crate::stablehlo::{AllGather, AllReduce, CollectiveBroadcast, CollectivePermute, CrossReplicaSum, ReduceScatter};

const U32: Element = Element::Int { width: 32, signed: false };

pub fn replica_id(_: Op, _: &Ir, _: &Operands, machine: &mut Machine) -> Result<Scalar> {
    Ok(U32.of_i64(machine.state::<Grid>().running[0]))
}

pub fn partition_id(_: Op, _: &Ir, _: &Operands, machine: &mut Machine) -> Result<Scalar> {
    Ok(U32.of_i64(machine.state::<Grid>().running[1]))
}

/// What the numbers in an op's groups stand for.
#[derive(Clone, Copy)]
enum Ids {
    /// Replicas, within each partition.
    Replicas,
    /// Partitions, within each replica.
    Partitions,
    /// Replicas, with all their partitions.
    WholeReplicas,
    Processes,
}

fn channel(op: Op, ir: &Ir) -> i64 {
    AllGather::wrap(op).channel_handle(ir).map_or(0, |channel| channel.handle)
}

/// The groups that the rows of `table` stand for, of those that the running process can be in. No rows mean everyone.
fn groups(table: Dense, ids: Ids, grid: &Grid) -> Result<Vec<Vec<Process>>> {
    let ([replicas, partitions], [replica, partition]) = (grid.size, grid.running);
    let count = match ids {
        Ids::Replicas | Ids::WholeReplicas => replicas,
        Ids::Partitions => partitions,
        Ids::Processes => replicas * partitions,
    };
    let (numbers, width) = match table.ty().dim(1) {
        Some(width) if !table.is_empty() => (table.i64s().collect(), width),
        _ => (Vec::from_iter(0..count), count),
    };
    numbers.iter().all(|&id| id < count).or_unsupported("a group with more processes than are running")?;
    let group = |row: &[i64]| {
        let row = row.iter().copied().filter(|&id| id >= 0);
        match ids {
            Ids::Replicas => row.map(|id| [id, partition]).collect(),
            Ids::Partitions => row.map(|id| [replica, id]).collect(),
            Ids::WholeReplicas => {
                (0..partitions).flat_map(|partition| row.clone().map(move |id| [id, partition])).collect()
            }
            Ids::Processes => row.map(|id| [id / partitions, id % partitions]).collect(),
        }
    };
    Ok(numbers.chunks(width as usize).map(group).collect())
}

/// What the members of the running process's group bring.
struct Meeting {
    /// For each operand, that of each member.
    operands: Vec<Vec<Tensor<'static>>>,
    /// The place of the running process in the group.
    place: usize,
}

/// `None` if the running process is in no group.
fn meet(op: Op, ids: Ids, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Option<Meeting>> {
    let grid = machine.state::<Grid>();
    let with_place = |group: Vec<Process>| Some((group.iter().position(|&member| member == grid.running)?, group));
    let own = groups(AllGather::wrap(op).replica_groups(ir), ids, grid)?.into_iter().find_map(with_place);
    let Some((place, group)) = own else { return Ok(None) };
    let route = |member| Route::Collective(group.clone(), channel(op, ir), member);
    grid.send(route(grid.running), args.all().to_vec());
    let mut operands = vec![Vec::new(); args.all().len()];
    for &member in &group {
        for (all, datum) in operands.iter_mut().zip(grid.receive(route(member))?) {
            all.push(datum.into_tensor()?);
        }
    }
    Ok(Some(Meeting { operands, place }))
}

const LEFT_OUT: &str = "the process is in no group";

/// The meeting of an op that gathers or reduces.
fn meet_widely(op: Op, ir: &Ir, args: &Operands, machine: &mut Machine) -> Result<Meeting> {
    let ids = match (AllGather::wrap(op).use_global_device_ids(ir), channel(op, ir) > 0) {
        (true, _) => Ids::Processes,
        (false, true) => Ids::WholeReplicas,
        (false, false) => Ids::Replicas,
    };
    meet(op, ids, ir, args, machine)?.or_undefined(LEFT_OUT)
}

/// What the numbers of any other op stand for.
fn narrow_ids(op: Op, ir: &Ir) -> Ids {
    if channel(op, ir) > 0 { Ids::Partitions } else { Ids::Replicas }
}

pub fn all_gather(op: AllGather, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let join = |parts: &Vec<Tensor>| Tensor::concat(parts, op.all_gather_dim(ir) as usize).or_undefined(MISFIT);
    meet_widely(*op, ir, args, machine)?.operands.iter().map(join).collect()
}

fn combined(parts: &[Tensor], operand: Value, body: Region, ir: &Ir, machine: &mut Machine) -> Computed {
    let promote = |x| promoted(x, operand.ty(ir), body.args(ir)[0].ty(ir));
    parts[1..].iter().try_fold(promote(&parts[0])?, |total, next| {
        machine.run_elementwise(body, vec![total, promote(next)?])?.pop().valid()
    })
}

pub fn all_reduce(op: AllReduce, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let operands = meet_widely(*op, ir, args, machine)?.operands;
    operands
        .iter()
        .zip(op.inputs(ir))
        .map(|(parts, &input)| combined(parts, input, op.computation(ir), ir, machine))
        .collect()
}

pub fn cross_replica_sum(op: CrossReplicaSum, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    let parts = meet_widely(*op, ir, args, machine)?.operands.concat();
    parts[1..].iter().try_fold(parts[0].clone(), |total, next| total.binary(BinaryOp::Add, next)).or_undefined(MISFIT)
}

/// Part number `place` of `count` equal ones along `axis`.
fn share(x: &Tensor, axis: i64, place: usize, count: usize) -> Computed {
    let size = x.shape()[axis as usize] / count as i64;
    part(x, axis as usize, place as i64 * size, size)
}

pub fn reduce_scatter(op: ReduceScatter, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    let Meeting { operands, place } = meet_widely(*op, ir, args, machine)?;
    let total = combined(&operands[0], op.operand(ir), op.computation(ir), ir, machine)?;
    share(&total, op.scatter_dimension(ir), place, operands[0].len())
}

/// Without dimensions, which only `mhlo` allows, there is a whole operand for each member.
pub fn all_to_all(op: AllToAll, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let Meeting { operands, place } = meet(*op, narrow_ids(*op, ir), ir, args, machine)?.or_undefined(LEFT_OUT)?;
    let Some((split, joined)) = op.split_dimension(ir).zip(op.concat_dimension(ir)) else {
        return operands.get(place).cloned().or_undefined(MISFIT);
    };
    let exchange = |parts: &Vec<Tensor>| {
        let shares = parts.iter().map(|x| share(x, split, place, parts.len())).collect::<Result<Vec<_>>>()?;
        Tensor::concat(&shares, joined as usize).or_undefined(MISFIT)
    };
    operands.iter().map(exchange).collect()
}

fn zeros_like(x: &Tensor) -> Computed {
    Tensor::splat(x.shape(), &x.element().of_i64(0)).valid()
}

pub fn collective_broadcast(op: CollectiveBroadcast, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    match meet(*op, narrow_ids(*op, ir), ir, args, machine)? {
        Some(meeting) => Ok(meeting.operands[0][0].clone()),
        None => zeros_like(args.tensor(op.operand(ir))?),
    }
}

pub fn collective_permute(op: CollectivePermute, ir: &Ir, args: &Operands, machine: &mut Machine) -> Computed {
    let (grid, table) = (machine.state::<Grid>(), op.source_target_pairs(ir));
    let (pairs, me) =
        (if table.is_empty() { Vec::new() } else { groups(table, narrow_ids(*op, ir), grid)? }, grid.running);
    let route = |pair: &Vec<Process>| Route::Collective(pair.clone(), channel(*op, ir), pair[0]);
    if let Some(pair) = pairs.iter().find(|pair| pair.first() == Some(&me)) {
        grid.send(route(pair), args.all().to_vec());
    }
    match pairs.iter().find(|pair| pair.get(1) == Some(&me)) {
        Some(pair) => grid.receive(route(pair))?.pop().valid()?.into_tensor(),
        None => zeros_like(args.tensor(op.operand(ir))?),
    }
}
