//! Replaces each `tf_device.cluster_func` for a TPU with a compilation on a host, and an execution on each core.

mod compile;
mod inputs;
mod outputs;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_sharding::Sharding;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Launch, ParallelExecute, Replicate};
use relit_tpu::metadata::{self, INPUT_SHARDINGS, OUTPUT_SHARDINGS};
use relit_tpu::{Assignment, Core, Devices, core_alias, host_alias};

use crate::marks::{self, CLUSTER, STATUS_OF};
use crate::wrappers;

pub static PASS: Pass<Options> = pass!("tf-tpu-rewrite", "Replace TPU clusters with compilation and execution", run);

options! {
    pub struct Options {
        /// Write the compile metadata as text
        tpu_compile_metadata_debug: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let devices = Devices::of(*module, ir)?;
    let named = |op: tf::TPUCompilationResult| Some((marks::text(*op, STATUS_OF, ir)?, op));
    let mut statuses: Map<Name, Vec<_>> =
        crate::grouped(module.walk(ir).into_iter().filter_map(named)).into_iter().collect();
    for cluster in module.walk::<ClusterFunc>(ir) {
        marks::check_cluster(*cluster, ir)?;
        if let Some(name) = marks::text(*cluster, CLUSTER, ir) {
            rewrite(cluster, &devices, &statuses.remove(&name).unwrap_or_default(), cx, ir)?;
        }
    }
    for op in module.walk::<Op>(ir) {
        if (op.is::<tf::TPUCompilationResult>(ir) || op.is::<tf::TPUPartitionedInputV2>(ir)) && op.is_unused(ir) {
            ir.erase(op);
        }
    }
    Ok(())
}

fn rewrite(
    cluster: ClusterFunc,
    devices: &Devices,
    statuses: &[tf::TPUCompilationResult],
    options: &Options,
    ir: &mut Ir,
) -> Verdict {
    let replicate = cluster.enclosing::<Replicate>(ir);
    let assignment = Assignment::of(*cluster, replicate.map_or(1, |it| it.replicas(ir)), devices, ir)?;
    let anchor = wrappers::anchor(*cluster, ir);
    check_surroundings(cluster, anchor, ir)?;
    ir.cursor_before(anchor);
    ir.set_cursor_location(cluster.location(ir));
    let compiled = compile::compile(cluster, &assignment, options, ir)?;
    compile::assert_success(compiled, statuses, ir);
    let programs = compiled.results(ir)[1..].to_vec();
    for placeholder in anchor.walk::<tf::XlaCompileMlirPlaceholderProgramKey>(ir) {
        ir.replace(placeholder, [programs[0]]);
    }
    if let Some(replicate) = replicate {
        name_devices(replicate, &assignment, ir);
    }

    let shardings = |name, count| -> Result<Vec<Sharding>, Diagnostic> {
        Ok(metadata::shardings(*cluster, name, count, ir)?.into_iter().map(|(sharding, _)| sharding).collect())
    };
    let of_inputs = shardings(INPUT_SHARDINGS, cluster.args(ir).len())?;
    let of_outputs = shardings(OUTPUT_SHARDINGS, cluster.results(ir).len())?;
    let layout = outputs::Layout::new(cluster, of_outputs, programs.len(), ir)?;
    let inputs = inputs::for_each_core(cluster, &of_inputs, programs.len(), ir)?;
    let mut launches = Vec::new();
    for (core, inputs) in inputs.into_iter().enumerate() {
        let device = replicate.map_or(assignment.replicas[0][core].device, |_| core_alias(core).into());
        let execute = tf::TPUExecute::new(inputs, programs[core]).results(layout.types_on(core)).insert(ir);
        launches.push(wrappers::launch_in_place(execute, device, ir));
    }
    run_side_by_side(cluster, anchor, &launches, &layout, ir)
}

/// The cluster's region of a `tf_device.parallel_execute` is replaced whole, and the ops that join and split its values
/// are dropped, so nothing may stand between.
fn check_surroundings(cluster: ClusterFunc, anchor: Op, ir: &Ir) -> Verdict {
    if cluster.enclosing::<ParallelExecute>(ir).is_some_and(|parallel| *parallel != anchor) {
        return Err(cluster.plain_error(ir, "The ParallelExecute ancestor of a ClusterFunc must be its direct parent."));
    }
    if anchor != *cluster {
        let returns_results =
            cluster.next(ir).is_some_and(|end| end.next(ir).is_none() && end.operands(ir) == cluster.results(ir));
        let is_alone = cluster.previous(ir).is_none() && returns_results;
        ensure!(cluster, ir, is_alone, "must be all that its region of a 'tf_device.parallel_execute' does");
    }
    let mut second_users = anchor.users(ir).collect::<Set<Op>>().into_iter().flat_map(|user| user.users(ir));
    if let Some(op) = second_users.find(|op| op.is::<tf::TPUPartitionedOutputV2>(ir)) {
        return Err(op.plain_error(ir, "Input of TPUPartitionedOutputV2 must be in tpu computation."));
    }
    let producers = cluster.args(ir).iter().filter_map(|arg| arg.defining_op(ir));
    match producers.flat_map(|op| op.operands(ir)).find_map(|&value| ir.producer::<tf::TPUPartitionedInputV2>(value)) {
        Some(op) => Err(op.plain_error(ir, "Output of TPUPartitionedInputV2 must be in tpu computation.")),
        None => Ok(()),
    }
}

/// Says what the aliases of cores and their hosts stand for in each replica.
fn name_devices(replicate: Replicate, assignment: &Assignment, ir: &mut Ir) {
    let aliases = (0..assignment.replicas[0].len()).flat_map(|core| {
        let list = |name: fn(Core) -> Name| Attr::array(assignment.replicas.iter().map(|cores| name(cores[core])));
        [NamedAttr::new(core_alias(core), list(|it| it.device)), NamedAttr::new(host_alias(core), list(|it| it.host))]
    });
    replicate.set_devices(ir, Attr::dictionary(aliases));
}

/// Replaces `anchor` with `launches`, beside whatever else it ran.
fn run_side_by_side(
    cluster: ClusterFunc,
    anchor: Op,
    launches: &[Launch],
    layout: &outputs::Layout,
    ir: &mut Ir,
) -> Verdict {
    let others = anchor.regions(ir).to_vec();
    let position = others.iter().position(|&region| Some(region) == cluster.parent_region(ir));
    let (before, after) = position.map_or((&[][..], &[][..]), |at| (&others[..at], &others[at + 1..]));
    let count_results = |regions: &[Region]| -> usize {
        regions.iter().filter_map(|region| region.terminator(ir)).map(|end| end.operands(ir).len()).sum()
    };
    let (leading, trailing) = (count_results(before), count_results(after));
    let new = match launches {
        [only] if before.is_empty() && after.is_empty() => **only,
        _ => {
            let mut regions: Vec<Region> = before.iter().map(|&region| ir.take_region(region)).collect();
            regions.extend(launches.iter().map(|launch| wrappers::region_around(**launch, ir)));
            regions.extend(after.iter().map(|&region| ir.take_region(region)));
            *wrappers::parallel(&regions, ir)
        }
    };
    let (old, new) = (anchor.results(ir).to_vec(), new.results(ir).to_vec());
    let unchanged = old.iter().zip(&new).take(leading).chain(old.iter().rev().zip(new.iter().rev()).take(trailing));
    unchanged.for_each(|(&old, &new)| ir.replace_all_uses(old, new));
    layout.gather(cluster, &old[leading..old.len() - trailing], &new[leading..], ir)?;
    ir.erase(anchor);
    Ok(())
}
