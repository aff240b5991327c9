//! Inputs of which only a part is in use. `tf.TPUCopyWithDynamicShape` copies just that part, and the program takes a
//! tensor whose static size is a bound.

use relit_analysis::{outline, placement};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_hlo::mhlo;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUAnnotateTensorsWithDynamicShape, TPUCopyWithDynamicShape};
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Launch};
use relit_tpu::Devices;
use relit_tpu::metadata::BOUNDED_ARGS;

use crate::wrappers;

pub static ANNOTATE: Pass =
    pass!("tf-tpu-annotate-dynamic-shape-inputs", "Give a program bounded sizes for its marked inputs", annotate);
pub static EXTRACT_COPIES: Pass = pass!(
    "tf-extract-tpu-copy-with-dynamic-shape-op",
    "Move TPUCopyWithDynamicShape from the host's launch to the device",
    extract_copies
);
pub static COLOCATE_COPIES: Pass = pass!(
    "tf-colocate-tpu-copy-with-dynamic-shape",
    "Put TPUCopyWithDynamicShape on the device that uses its results",
    colocate_copies
);

fn annotate(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in module.walk::<ClusterFunc>(ir) {
        if !cluster.has_attr(ir, crate::marks::CLUSTER) {
            continue;
        }
        let is_marked = |arg: Value| {
            let launched =
                ir.producer::<Launch>(arg).and_then(|it| it.return_op(ir).values(ir).get(arg.index(ir)).copied());
            launched.is_some_and(|value| ir.producer::<TPUAnnotateTensorsWithDynamicShape>(value).is_some())
        };
        let marked: Vec<i64> = (0..).zip(cluster.args(ir)).filter(|(_, arg)| is_marked(**arg)).map(|it| it.0).collect();
        ir.set_attr(cluster, BOUNDED_ARGS, Attr::i32_list(&marked));
        if !marked.is_empty() {
            bound_arguments(wrappers::program_of(cluster, ir)?, &marked, ir);
        }
    }
    for op in module.walk::<TPUAnnotateTensorsWithDynamicShape>(ir) {
        ensure!(op, ir, op.tensors(ir).len() == op.tpu_tensors(ir).len(), "must have a result for each operand");
        let launch = op.parent(ir).and_then(|parent| parent.cast::<Launch>(ir));
        ir.replace(op, Vec::from(op.tensors(ir)));
        if let Some(empty) = launch.filter(|launch| launch.children(ir).nth(1).is_none()) {
            ir.replace(empty, Vec::from(empty.return_op(ir).values(ir)));
        }
    }
    Ok(())
}

/// The first size of each becomes its bound.
fn bound_arguments(program: Function, indices: &[i64], ir: &mut Ir) {
    for arg in indices.iter().filter_map(|&index| program.args(ir).get(index as usize).copied()).collect::<Vec<_>>() {
        let Some((&rows, rest)) = arg.ty(ir).static_shape().and_then(<[i64]>::split_first) else { continue };
        let bounds: Vec<i64> = [rows].into_iter().chain(rest.iter().map(|_| DYNAMIC)).collect();
        let encoding = Attr::dialect(&mhlo::TYPE_EXTENSIONS_ATTR, [Attr::i64_array(&bounds)]);
        ir.set_type(arg, arg.ty(ir).with_shape(&[&[DYNAMIC], rest].concat()).with_encoding(Some(encoding)));
    }
    program.update_signature(ir);
}

fn extract_copies(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for copy in function.walk::<TPUCopyWithDynamicShape>(ir) {
        let Some(launch) = copy.parent(ir).and_then(|parent| parent.cast::<Launch>(ir)) else { continue };
        if copy.users(ir).all(|user| user == *launch.return_op(ir)) {
            crate::clusters::check_results(*launch, ir)?;
            extract(copy, launch, first_core(copy, launch.device(ir), ir)?, ir);
        }
    }
    Ok(())
}

/// The core that belongs to `host`, which must be the first host.
fn first_core(copy: TPUCopyWithDynamicShape, host: &str, ir: &Ir) -> Result<Name, Diagnostic> {
    if host == relit_tpu::host_alias(0) {
        return Ok(relit_tpu::core_alias(0).into());
    }
    let devices = copy.enclosing::<Module>(ir).map(|module| Devices::of(*module, ir)).transpose()?;
    let first = devices.and_then(|devices| devices.tpu_tasks().ok()).map(|mut tasks| tasks.swap_remove(0));
    let core = first.filter(|task| task.host == host).and_then(|task| task.cores.first().copied());
    core.ok_or_else(|| {
        copy.plain_error(ir, format_args!("TPUCopyWithDynamicShapeOp's device is not a recognized host 0: {host}"))
    })
}

fn extract(copy: TPUCopyWithDynamicShape, launch: Launch, core: Name, ir: &mut Ir) {
    let old = launch.return_op(ir).values(ir).to_vec();
    let inputs = outline::inputs_of(&[*copy], ir).into_iter().filter(|&input| launch.body(ir).defines(ir, input));
    let returned: Vec<Value> =
        old.iter().copied().filter(|it| it.defining_op(ir) != Some(*copy)).chain(inputs).collect();
    let host = wrappers::returning(*launch, &returned, ir);
    let (results, mut outside) = (copy.results(ir).to_vec(), Mapping::new());
    outside.insert_all(&returned, host.results(ir));
    ir.set_operands(copy, outside.values(copy.operands(ir)));
    let device = placement::launch(&[*copy], &results, core, ir);
    outside.insert_all(&results, device.results(ir));
    ir.replace(launch, outside.values(&old));
}

fn colocate_copies(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for execute in module.walk::<Op>(ir) {
        let is_execute = execute.is::<tf::TPUExecute>(ir) || execute.is::<tf::TPUExecuteAndUpdateVariables>(ir);
        let Some(device) = execute.attr(ir, tf::DEVICE).filter(|_| is_execute) else { continue };
        for arg in execute.operands(ir).to_vec() {
            let earlier = |&value: &Value| Some(ir.producer::<tf::Identity>(value)?.input(ir));
            let source = std::iter::successors(Some(arg), earlier).last();
            if let Some(copy) = source.and_then(|source| ir.producer::<TPUCopyWithDynamicShape>(source)) {
                ir.set_attr(copy, tf::DEVICE, device);
            }
        }
    }
    Ok(())
}
