//! Moves the host's ops out of the middle of each cluster into a launch that runs beside it. Values cross by transfers,
//! and the host repeats each branch and loop that has ops for it.

mod channels;
mod control_flow;
mod groups;
mod mapped;

use channels::Channels;
use relit_analysis::{Origins, ResourceAliases, ResourceId};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{Cluster, Launch, Return};
use relit_tensorflow_dialects::tf_type;
use relit_tpu::Devices;

use crate::marks::{ON_HOST, is_on_host};
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-extract-outside-compilation", "Run the host's ops beside their cluster, with transfers", run);

/// The state of the work on one cluster.
struct Extraction {
    cluster: Cluster,
    channels: Channels,
    /// The host's ops that share a variable with the device, and so must keep their turn even without a transfer.
    in_lockstep: Set<Op>,
    /// The cores, if each has its own host that works on its part of the values.
    mapped_cores: Option<usize>,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let marked: Vec<Op> = module.walk::<Op>(ir).into_iter().filter(|op| op.has_attr(ir, ON_HOST)).collect();
    let in_clusters = crate::grouped(marked.iter().filter_map(|&op| Some((*op.enclosing::<Cluster>(ir)?, op))));
    for &op in in_clusters.iter().flat_map(|(_, ops)| ops) {
        let is_nested = op.parent(ir).is_some_and(|parent| is_on_host(parent, ir));
        ensure!(op, ir, !is_nested, "is marked for the host and has an ancestor marked for outside compilation.");
    }
    let devices = Devices::of(*module, ir)?;
    let in_lockstep = sharing_variables(module, &in_clusters, ir);
    for ((cluster, ops), in_lockstep) in in_clusters.into_iter().zip(in_lockstep) {
        extract(Cluster::wrap(cluster), &ops, in_lockstep, &devices, ir)?;
    }
    module.walk::<Op>(ir).into_iter().for_each(|op| _ = ir.remove_attr(op, ON_HOST));
    for cluster in module.walk::<Cluster>(ir) {
        if let Some(ty) = cluster.result_types(ir).into_iter().find(|&ty| !wrappers::fits_xla(ty)) {
            return Err(cluster.error(ir, format_args!("has a result with a non-XLA type: {ty}")));
        }
    }
    Ok(())
}

/// For each cluster, the host's ops that may touch a resource which the device touches too.
fn sharing_variables(module: Module, clusters: &[(Op, Vec<Op>)], ir: &Ir) -> Vec<Set<Op>> {
    let handles = |op: Op| op.operands(ir).iter().copied().filter(|operand| tf_type::is_resource(operand.ty(ir)));
    let (mut origins, mut known) = (None, Map::new());
    let sharing = |(cluster, marked): &(Op, Vec<Op>)| {
        let on_device: Vec<Value> =
            cluster.walk(ir).into_iter().filter(|&op| !is_on_host(op, ir)).flat_map(handles).collect();
        let Some(function) = cluster.enclosing::<Function>(ir).filter(|_| !on_device.is_empty()) else {
            return Set::new();
        };
        let origins = origins.get_or_insert_with(|| Origins::with_calls(ir, *module));
        let aliases = &*known.entry(function).or_insert_with(|| ResourceAliases::new(ir, function, origins));
        let touched: Set<ResourceId> =
            on_device.into_iter().flat_map(|handle| aliases.resources(handle)).copied().collect();
        let is_shared = |id: &ResourceId| {
            *id == ResourceId::UNKNOWN || touched.contains(id) || touched.contains(&ResourceId::UNKNOWN)
        };
        let shares =
            |op: &Op| op.walk(ir).into_iter().flat_map(handles).flat_map(|it| aliases.resources(it)).any(is_shared);
        marked.iter().copied().filter(shares).collect()
    };
    clusters.iter().map(sharing).collect()
}

fn extract(cluster: Cluster, marked: &[Op], in_lockstep: Set<Op>, devices: &Devices, ir: &mut Ir) -> Verdict {
    crate::clusters::check_results(*cluster, ir)?;
    let mapped_cores = mapped::cores(cluster, marked, ir)?;
    let hosts = super::hosts(cluster, mapped_cores.unwrap_or(1), devices, ir)?;
    ir.cursor_before(cluster);
    let launch = Launch::create(ir, hosts[0], &[]);
    ir.set_cursor(Place::End(launch.body_block(ir)));
    let channels = Channels::open(cluster, ir);
    let end = *Return::new([]).insert(ir);

    let mut extraction = Extraction { cluster, channels, in_lockstep, mapped_cores };
    extraction.repeat_control_flow(cluster.body_block(ir), ir)?;
    extraction.move_to_host(cluster.body_block(ir), end, ir)?;
    extraction.channels.close(ir);
    check_separate(*launch, *cluster, ir)?;
    run_side_by_side(cluster, launch, &hosts[1..], ir);
    Ok(())
}

/// Neither side may be left with a value of the other, which happens where its type cannot be sent.
fn check_separate(host: Op, device: Op, ir: &Ir) -> Verdict {
    for (side, other) in [(host, device), (device, host)] {
        for op in side.walk::<Op>(ir).into_iter().filter(|&op| Some(op) != device.region(ir, 0).terminator(ir)) {
            if let Some(value) = op.operands(ir).iter().find(|&&value| other.region(ir, 0).defines(ir, value)) {
                let ty = value.ty(ir);
                return Err(op.error(ir, format_args!("needs a {ty}, which cannot pass between host and device")));
            }
        }
    }
    Ok(())
}

/// Replaces the cluster with a `tf_device.parallel_execute`, in which each side returns the results that it computes.
fn run_side_by_side(cluster: Cluster, launch: Launch, other_hosts: &[Name], ir: &mut Ir) {
    let returned = cluster.return_op(ir).values(ir).to_vec();
    let (mut of_host, of_device): (Vec<usize>, Vec<usize>) =
        (0..returned.len()).partition(|&index| launch.body(ir).defines(ir, returned[index]));
    let position: Map<Value, usize> = launch.children(ir).flat_map(|op| op.results(ir)).copied().zip(0..).collect();
    of_host.sort_by_key(|&index| position.get(&returned[index]));
    let values = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&index| returned[index]));

    let host = wrappers::returning(*launch, &values(&of_host), ir);
    ir.erase(launch);
    let mut sides = vec![host];
    sides.extend(other_hosts.iter().zip(1..).map(|(&name, core)| mapped::host_of_core(host, name, core, ir)));
    sides.push(wrappers::returning(*cluster, &values(&of_device), ir));
    let regions: Vec<Region> = sides.into_iter().map(|side| wrappers::region_around(side, ir)).collect();
    let parallel = wrappers::parallel(&regions, ir);
    for (at, index) in of_host.into_iter().chain(of_device).enumerate() {
        ir.replace_all_uses(cluster.results(ir)[index], parallel.execute_outputs(ir)[at]);
    }
    ir.erase(cluster);
}
