//! Moves the host's ops out of the middle of each cluster into a launch that runs beside it. Values cross by transfers,
//! and the host repeats each branch and loop that has ops for it.

mod channels;
mod control_flow;
mod groups;
mod mapped;

use channels::Channels;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{Cluster, Launch, Return};
use relit_tpu::Devices;

use crate::marks::{ON_HOST, is_on_host};
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-extract-outside-compilation", "Run the host's ops beside their cluster, with transfers", run);

/// The state of the work on one cluster.
struct Extraction {
    cluster: Cluster,
    channels: Channels,
    /// The host's ops that must keep their turn among the device's effects, and so always exchange something.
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
    Diagnostic::all(in_clusters.into_iter().map(|(cluster, ops)| extract(Cluster::wrap(cluster), &ops, &devices, ir)))?;
    module.walk::<Op>(ir).into_iter().for_each(|op| _ = ir.remove_attr(op, ON_HOST));
    for cluster in module.walk::<Cluster>(ir) {
        if let Some(ty) = cluster.result_types(ir).into_iter().find(|&ty| !wrappers::fits_xla(ty)) {
            return Err(cluster.error(ir, format_args!("has a result with a non-XLA type: {ty}")));
        }
    }
    Ok(())
}

/// The host's ops with effects, if the device has effects too that they could overtake.
fn in_lockstep(cluster: Cluster, marked: &[Op], ir: &Ir) -> Set<Op> {
    let has_effects =
        |op: Op| op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR) && tf::may_have_side_effects(op, ir);
    let is_needed = cluster.walk(ir).into_iter().any(|op| !is_on_host(op, ir) && has_effects(op))
        && !upstream_fault!(
            ir,
            "host-overtakes-device",
            "A host's op that needs no transfer is not ordered with the device's effects"
        );
    marked.iter().copied().filter(|op| is_needed && op.walk(ir).into_iter().any(has_effects)).collect()
}

fn extract(cluster: Cluster, marked: &[Op], devices: &Devices, ir: &mut Ir) -> Verdict {
    crate::clusters::check_results(*cluster, ir)?;
    let mapped_cores = mapped::cores(cluster, marked, ir)?;
    let hosts = super::hosts(cluster, relit_tpu::cores_per_replica(*cluster, ir).unwrap_or(1), devices, ir)?;
    ir.cursor_before(cluster);
    let launch = Launch::create(ir, hosts[0], &[]);
    ir.set_cursor(Place::End(launch.body_block(ir)));
    let channels = Channels::open(cluster, ir);
    let end = *Return::new([]).insert(ir);

    let in_lockstep = in_lockstep(cluster, marked, ir);
    let mut extraction = Extraction { cluster, channels, in_lockstep, mapped_cores };
    extraction.repeat_control_flow(cluster.body_block(ir), ir)?;
    extraction.move_to_host(cluster.body_block(ir), end, ir)?;
    extraction.channels.close(ir);
    check_separate(*launch, *cluster, ir)?;
    run_side_by_side(cluster, launch, &hosts[1..], mapped_cores.is_some(), ir);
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

fn idle_host(name: Name, ir: &mut Ir) -> Op {
    let launch = Launch::create(ir, name, &[]);
    ir.at(Place::End(launch.body_block(ir)), |ir| Return::new([]).insert(ir));
    *launch
}

/// Replaces the cluster with a `tf_device.parallel_execute`, in which each side returns the results that it computes.
fn run_side_by_side(cluster: Cluster, launch: Launch, other_hosts: &[Name], is_mapped: bool, ir: &mut Ir) {
    let returned = cluster.return_op(ir).values(ir).to_vec();
    let (mut of_host, of_device): (Vec<usize>, Vec<usize>) =
        (0..returned.len()).partition(|&index| launch.body(ir).defines(ir, returned[index]));
    let position: Map<Value, usize> = launch.children(ir).flat_map(|op| op.results(ir)).copied().zip(0..).collect();
    of_host.sort_by_key(|&index| position.get(&returned[index]));
    let values = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&index| returned[index]));

    let host = wrappers::returning(*launch, &values(&of_host), ir);
    ir.erase(launch);
    let mut sides = vec![host];
    for (&name, core) in other_hosts.iter().zip(1..) {
        sides.push(if is_mapped { mapped::host_of_core(host, name, core, ir) } else { idle_host(name, ir) });
    }
    sides.push(wrappers::returning(*cluster, &values(&of_device), ir));
    let regions: Vec<Region> = sides.into_iter().map(|side| wrappers::region_around(side, ir)).collect();
    let parallel = wrappers::parallel(&regions, ir);
    for (at, index) in of_host.into_iter().chain(of_device).enumerate() {
        ir.replace_all_uses(cluster.results(ir)[index], parallel.execute_outputs(ir)[at]);
    }
    ir.erase(cluster);
}
