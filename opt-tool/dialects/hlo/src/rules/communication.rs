//! Tokens, transfers and collectives.

use super::prelude::*;
use super::reduction;
use crate::stablehlo::{
    AllGather, AllReduce, AllToAll, CollectiveBroadcast, CollectivePermute, Infeed, ReduceScatter, Send,
};

const BETWEEN_DEVICES: i64 = 1;

fn token_type(op: Op, ir: &Ir) -> Type {
    let is_mhlo = op.def(ir).dialect == Some(&crate::mhlo::DIALECT);
    Type::dialect(if is_mhlo { &crate::mhlo::TOKEN_TYPE } else { &crate::stablehlo::TOKEN_TYPE }, [])
}

pub fn token(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![token_type(op, ir)])
}

pub fn process_id(_: Op, _: &Ir) -> Inferred {
    Ok(vec![Type::tensor(&[], Type::integer(32, relit_ir::Sign::Unsigned))])
}

/// `with_host` is the kind of channel for a transfer to or from the host.
fn check_channel(op: Send, ir: &Ir, with_host: (i64, &str)) -> Check {
    let is_host = op.is_host_transfer(ir);
    let (kind, name) = if is_host { with_host } else { (BETWEEN_DEVICES, "DEVICE_TO_DEVICE") };
    demand!(op.channel_handle(ir).r#type == kind, "channel_type should be {name} when is_host_transfer is {is_host}");
    Ok(())
}

pub fn send(op: Send, ir: &Ir) -> Inferred {
    check_channel(op, ir, (2, "DEVICE_TO_HOST"))?;
    token(*op, ir)
}

/// The results are tensors and then a token. Returns the number of tensors, which messages call `leading`.
fn check_received(op: impl View, ir: &Ir, leading: &str) -> Check<usize> {
    let op = op.op();
    let results = op.result_types(ir);
    let (&last, tensors) = results.split_last().ok_or("result is expected to be at least of size 1, but got 0")?;
    if let Some(other) = tensors.iter().find(|ty| !ty.is_tensor()) {
        return Err(format!("{leading} expected to be of tensor type, but got '{other}'"));
    }
    demand!(
        last == token_type(op, ir),
        "last element of result types is expected to be of token type, but got '{last}'"
    );
    Ok(tensors.len())
}

pub fn verify_recv(op: Send, ir: &Ir) -> Check {
    check_channel(op, ir, (3, "HOST_TO_DEVICE"))?;
    check_received(op, ir, "everything but the last element of result types is").map(drop)
}

pub fn verify_infeed(op: Infeed, ir: &Ir) -> Check {
    let count = check_received(op, ir, "all elements of result types, except the last element, are")?;
    let Some(layouts) = op.layout(ir) else { return Ok(()) };
    demand!(
        layouts.len() == count,
        "layout-attribute size must be {count} (which is the number of op-results - 1 (for token result)), but got {}",
        layouts.len()
    );
    for layout in layouts {
        let axes = layout
            .as_array()
            .ok_or_else(|| format!("layout-attribute expected to have elements of type array, but got {layout}"))?;
        if let Some(axis) = axes.iter().find(|axis| axis.as_int().is_none()) {
            return Err(format!("layout-attribute's leaf elements are expected to be of type integer, but got {axis}"));
        }
    }
    Ok(())
}

/// The groups hold each replica from 0 on just once. If they may differ in size, -1 pads them.
fn check_groups(op: impl View, ir: &Ir, may_differ: bool) -> Check {
    let op = op.op();
    let groups = AllGather::wrap(op).replica_groups(ir);
    demand!(dims(groups.ty()).len() == 2, "replica groups should be a rank 2 tensor");
    demand!(
        !groups.is_empty() || !op.has_attr(ir, "use_global_device_ids"),
        "if `use_global_device_ids` is set, the replica groups cannot be empty"
    );
    let ids: Vec<_> = groups.i64s().filter(|&id| id != -1 || !may_differ).collect();
    demand!(!ids.contains(&-1), "Invalid replica id -1");
    if let Some(id) = first_repeat(&ids) {
        return Err(format!("replica id #{id} seen more than once"));
    }
    let missing = |id| Err(format!("replica id #{id} not seen in replica groups"));
    types::other_axes(ids.len(), &[&ids]).first().map_or(Ok(()), missing)
}

/// The channel of an op that uses global device ids.
fn global_channel(op: impl View, ir: &Ir) -> Option<i64> {
    let op = op.op();
    let op = AllGather::wrap(op);
    op.use_global_device_ids(ir).then(|| op.channel_handle(ir).unwrap_or_default().handle)
}

pub fn verify_all_gather(op: AllGather, ir: &Ir) -> Check {
    let axis = op.all_gather_dim(ir) as usize;
    for (&input, &output) in op.inputs(ir).iter().zip(op.outputs(ir)) {
        let (from, to) = (dims_of(input, ir), dims_of(output, ir));
        demand!(axis < from.len(), "all_gather_dim must be a valid index of operand");
        demand!(from[axis] != 0, "dimension size of operand at 'all_gather_dim' cannot be zero");
        check_groups(op, ir, false)?;
        demand!(
            global_channel(op, ir).is_none_or(|id| id >= 0),
            "channel_id cannot be negative when useGlobalDeviceIds is set"
        );
        demand!(from.len() == to.len(), "operand and result must have the same rank");
        demand!(
            (0..from.len()).all(|at| at == axis || compatible_dims(from[at], to[at])),
            "operand and result should have the same shape except for the dimension size at 'all_gather_dim'"
        );
        let (part, whole) = (from[axis], to[axis]);
        demand!(
            part == DYNAMIC || whole == DYNAMIC || whole % part == 0,
            "result gather dimension has size {whole}, expected to be a multiple of operand gather dimension size \
             {part}"
        );
    }
    Ok(())
}

/// What `all_reduce` and `reduce_scatter` both ask of their groups, channel and region.
fn check_reduction(op: impl View, ir: &Ir, may_differ: bool) -> Check {
    let op = op.op();
    check_groups(op, ir, may_differ)?;
    if let Some(id) = global_channel(op, ir) {
        demand!(id > 0, "channel_id must be positive when useGlobalDeviceIds is set but got: {id}");
    }
    op.operand_types(ir).into_iter().try_for_each(|operand| {
        reduction::check_reducer(op.region(ir, 0), ir, &[operand], &[Type::tensor(&[], operand.element())], &[])
    })
}

pub fn verify_all_reduce(op: Op, ir: &Ir) -> Check {
    check_reduction(op, ir, true)
}

pub fn all_reduce(op: AllReduce, ir: &Ir) -> Inferred {
    let accumulator = returned(op.computation(ir), ir).first().map(|ty| ty.element());
    Ok(op.operand_types(ir).into_iter().map(|ty| ty.with_element(accumulator.unwrap_or(ty.element()))).collect())
}

pub fn verify_reduce_scatter(op: ReduceScatter, ir: &Ir) -> Check {
    check_reduction(op, ir, false)?;
    let (from, to, axis) = (dims_of(op.operand(ir), ir), dims(op.result_type(ir)), op.scatter_dimension(ir) as usize);
    demand!(from.len() == to.len(), "operand and result should have same rank");
    demand!(axis < from.len(), "scatter dim should be less than operand/result rank");
    let (whole, part) = (from[axis], to[axis]);
    if whole != DYNAMIC && part != DYNAMIC {
        demand!(whole != 0, "operand dimension size at scatter_dimension cannot be zero");
        demand!(part != 0, "result dimension size at scatter_dimension cannot be zero");
        demand!(
            whole % part == 0,
            "operand scatter dimension has size {whole}, expected to be a multiple of result scatter dimension size \
             {part}"
        );
    }
    for (at, (&old, &new)) in from.iter().zip(to).enumerate() {
        demand!(
            at == axis || compatible_dims(old, new),
            "non scatter dimensions should be same for operand ({old}) and result ({new})"
        );
    }
    let (expected, actual) = (returned(op.computation(ir), ir)[0].element(), op.result_type(ir).element());
    demand!(expected == actual, "result element-type is expected to be '{expected}', but got '{actual}'");
    Ok(())
}

pub fn all_to_all(op: AllToAll, ir: &Ir) -> Inferred {
    // Without these, mhlo exchanges whole operands.
    let [split, concat, count] =
        match ["split_dimension", "concat_dimension", "split_count"].map(|it| op.read::<i64>(ir, it)) {
            [Some(split), Some(concat), Some(count)] => [split, concat, count],
            [None, None, None] => return Ok(op.operand_types(ir)),
            _ => {
                return Err(
                    "ArrayAllToAll should have split_dimension, concat_dimension and split_count attributes".to_owned()
                );
            }
        };
    check_groups(op, ir, false)?;
    let groups = op.replica_groups(ir);
    demand!(groups.is_empty() || dims(groups.ty())[1] == count, "group size of replica_groups must be {count}");
    let exchange = |operand: Type| {
        let mut shape = extents(operand);
        for (name, axis) in [("split", split), ("concat", concat)] {
            demand!(
                is_axis(axis, shape.len()),
                "AllToAll {name}_dimension {axis} is out-of-bounds for input rank {}",
                shape.len()
            );
        }
        let (split, concat) = (split as usize, concat as usize);
        let size = shape[split].size;
        demand!(
            size == DYNAMIC || size % count == 0,
            "split dimension has size {size}, expected to be a multiple of split_count {count}"
        );
        shape[split] = shape[split].with_limit(shape[split].limit().unwrap_or(0) / count);
        shape[concat] = shape[concat].with_limit(shape[concat].limit().unwrap_or(0).saturating_mul(count));
        Ok(types::tensor(&shape, operand.element(), operand))
    };
    op.operand_types(ir).into_iter().map(exchange).collect()
}

pub fn verify_collective_broadcast(op: CollectiveBroadcast, ir: &Ir) -> Check {
    let groups = op.replica_groups(ir);
    demand!(
        dims(groups.ty()).len() == 2,
        "replica groups should be a rank 2 tensor, but instead it is of rank {}",
        dims(groups.ty()).len()
    );
    let ids: Vec<_> = groups.i64s().collect();
    demand!(ids.iter().all(|&id| id >= 0), "replica_groups values must be positive");
    first_repeat(&ids).map_or(Ok(()), |id| Err(format!("replica id #{id} seen more than once")))
}

pub fn verify_collective_permute(op: CollectivePermute, ir: &Ir) -> Check {
    let pairs = op.source_target_pairs(ir);
    let shape = dims(pairs.ty());
    demand!(shape.len() == 2, "expect source_target_pairs attribute to be of rank 2, but got rank {}", shape.len());
    demand!(shape[1] == 2, "expect source_target_pairs attribute of shape (N, 2), but got ({})", comma_list(shape));
    let ids: Vec<_> = pairs.i64s().collect();
    demand!(ids.iter().all(|&id| id >= 0), "replica ids in source_target_pairs must be >= 0.");
    for (column, name) in ["sources", "targets"].into_iter().enumerate() {
        demand!(first_repeat(ids.iter().skip(column).step_by(2)).is_none(), "duplicate {name} not allowed.");
    }
    Ok(())
}
