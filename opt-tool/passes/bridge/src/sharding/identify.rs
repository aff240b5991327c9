//! Notes on each `tf_device.cluster_func`, and on its function, how every argument and result is sharded.
//!
//! The ops that join or split a value outside the cluster say so, or else the ops inside it. If one program cannot
//! serve all cores with those shardings, each core gets its own, and only the outside counts.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_sharding::Sharding;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::ClusterFunc;
use relit_tpu::metadata::{INPUT_SHARDINGS, OUTPUT_SHARDINGS, USES_SPMD};

use super::search::{Search, core_of};
use super::stated;
use crate::marks::{self, ALIASED_RESULT, PROGRAM_SHARDING, SHARDING, SHARDING_V2};
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-tpu-sharding-identification", "Work out the sharding of each input and output of a cluster", run);

/// For each argument of a program and then each result, its sharding if that is known.
type Shardings = Vec<Option<Name>>;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.walk::<Op>(ir) {
        let whole = op.cast::<tf::TPUPartitionedInputV2>(ir).map(|op| op.output(ir));
        if let Some(whole) = whole.or_else(|| Some(op.cast::<tf::TPUPartitionedOutputV2>(ir)?.inputs(ir))) {
            let ty = super::content_type(whole.ty(ir));
            let fits = stated(op, ir).is_none_or(|sharding| fits_rank(sharding, ty));
            ensure!(op, ir, fits, "has a sharding with more dimensions than the rank of '{ty}'");
        }
    }
    module.walk::<ClusterFunc>(ir).into_iter().try_for_each(|cluster| identify(cluster, ir))
}

fn fits_rank(sharding: Name, ty: Type) -> bool {
    match (Sharding::parse(sharding.as_bytes()), ty.rank()) {
        (Ok(Sharding::Tiled(tiling)), Some(rank)) => tiling.splits.len() <= rank,
        _ => true,
    }
}

fn identify(cluster: ClusterFunc, ir: &mut Ir) -> Verdict {
    let cores = relit_tpu::cores_per_replica(*cluster, ir)?;
    let program = wrappers::program_of(cluster, ir)?;
    let outer = from_outside(cluster, ir)?;
    let mut shardings = with_inside(cluster, program, outer.clone(), cores, ir)?;
    let mut uses_spmd = cluster.read(ir, USES_SPMD) == Some(true);
    let is_maximal = |sharding: &Name| matches!(Sharding::parse(sharding.as_bytes()), Ok(Sharding::Maximal(_)));
    let types = program.inputs(ir).iter().chain(program.outputs(ir)).map(|&ty| super::content_type(ty));
    let all_fit = shardings.iter().zip(types).all(|(sharding, ty)| sharding.is_none_or(|it| fits_rank(it, ty)));
    if !all_fit || uses_spmd && shardings.iter().flatten().any(is_maximal) {
        (shardings, uses_spmd) = (outer, false);
        ir.set_attr(cluster, USES_SPMD, false);
    }
    share_with_aliases(program, &mut shardings, ir);

    let default = Name::new(if uses_spmd { Vec::new() } else { relit_sharding::on_device(0) });
    let all: Vec<Attr> = shardings.into_iter().map(|sharding| Attr::string(sharding.unwrap_or(default))).collect();
    let (inputs, outputs) = all.split_at(cluster.args(ir).len());
    ir.set_attr(cluster, INPUT_SHARDINGS, Attr::array(inputs.to_vec()));
    ir.set_attr(cluster, OUTPUT_SHARDINGS, Attr::array(outputs.to_vec()));
    marks::set_on_args(program, PROGRAM_SHARDING, inputs.iter().copied().map(Some).enumerate(), ir);
    marks::set_on_results(program, PROGRAM_SHARDING, outputs.iter().copied().map(Some).enumerate(), ir);
    Ok(())
}

/// The sharding that `op` states, which must be well formed.
fn checked(op: Op, ir: &Ir) -> Result<Option<Name>, Diagnostic> {
    let Some(sharding) = stated(op, ir) else { return Ok(None) };
    match Sharding::parse(sharding.as_bytes()) {
        Err(why) if !upstream_fault!(ir, "malformed-sharding", "Any string is handed on as a sharding") => {
            Err(op.error(ir, format_args!("has a malformed sharding: {why}")))
        }
        _ => Ok(Some(sharding)),
    }
}

fn from_outside(cluster: ClusterFunc, ir: &Ir) -> Result<Shardings, Diagnostic> {
    let joiner = |value: Value| ir.producer::<tf::TPUPartitionedInputV2>(value).map(View::op);
    let of_operand =
        |&operand: &Value| joiner(ir.producer::<tf::ReadVariableOp>(operand).map_or(operand, |it| it.resource(ir)));
    let of_result = |result: Option<Value>| match result?.only_user::<tf::AssignVariableOp>(ir) {
        Some(write) => joiner(write.resource(ir)),
        None => result?.only_user::<tf::TPUPartitionedOutputV2>(ir).map(View::op),
    };
    let results = wrappers::anchor_results(*cluster, ir).into_iter().map(of_result);
    cluster.args(ir).iter().map(of_operand).chain(results).map(|op| op.map_or(Ok(None), |op| checked(op, ir))).collect()
}

/// Fills in what the ops of `program` say.
fn with_inside(
    cluster: ClusterFunc,
    program: Function,
    mut shardings: Shardings,
    cores: usize,
    ir: &Ir,
) -> Result<Shardings, Diagnostic> {
    let Some(end) = program.returns(ir).pop() else { return Ok(shardings) };
    let (inputs, outputs) = shardings.split_at_mut(program.args(ir).len());
    let sides = [(Search::forwards(), inputs, program.args(ir)), (Search::backwards(), outputs, end.operands(ir))];
    for (mut search, shardings, values) in sides {
        for (sharding, &value) in shardings.iter_mut().zip(values).filter(|(sharding, _)| sharding.is_none()) {
            let Some(source) = search.source(value, ir) else { continue };
            check_versions_agree(source, cluster, ir)?;
            *sharding = checked(source, ir)?;
            if let Some(core) = core_of(source, ir).filter(|_| sharding.is_none()) {
                ensure!(source, ir, (core as usize) < cores, "is placed on core {core}, but a replica has {cores}");
                *sharding = Some(Name::new(relit_sharding::on_device(core.into())));
            }
        }
    }
    Ok(shardings)
}

fn check_versions_agree(op: Op, cluster: ClusterFunc, ir: &Ir) -> Verdict {
    let Some((old, new)) = marks::text(op, SHARDING, ir).zip(marks::text(op, SHARDING_V2, ir)) else { return Ok(()) };
    let spelled = |sharding: Name| relit_sharding::text(sharding.as_bytes()).unwrap_or_else(|| sharding.to_string());
    let agree = Sharding::parse(old.as_bytes()) == Sharding::parse(new.as_bytes());
    ensure!(cluster, ir, agree, "{SHARDING_V2} is not equivalent to {SHARDING}: {} vs {}", spelled(new), spelled(old));
    Ok(())
}

/// An argument and the result that reuses its memory are sharded alike.
fn share_with_aliases(program: Function, shardings: &mut Shardings, ir: &Ir) {
    let (inputs, outputs) = shardings.split_at_mut(program.inputs(ir).len());
    for (index, input) in inputs.iter_mut().enumerate() {
        let result = program.arg_attr(ir, index, ALIASED_RESULT).and_then(Attr::as_i64);
        if let Some(output) = result.and_then(|result| outputs.get_mut(usize::try_from(result).ok()?)) {
            (*input, *output) = (input.or(*output), output.or(*input));
        }
    }
}
