//! Sends a value that all replicas of a cluster use to the first alone. The others get zeros, and a sum over the
//! replicas hands the value on through the TPUs' own links, which are faster than the hosts'.

use relit_analysis::outline::remap_operands;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, ReduceMode, ReduceOp};
use relit_tensorflow_dialects::tf_device::{Cluster, ParallelExecute, Replicate};
use relit_tensorflow_dialects::tf_type::ShapeAttr;
use relit_tpu::{Assignment, Devices};

use crate::marks::WEIGHT_DISTRIBUTION;
use crate::wrappers;

pub static PASS: Pass = pass!("tf-xla-broadcast", "Hand shared inputs from the first replica to the others", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in function.walk::<Cluster>(ir) {
        let Some((replicate, module)) = cluster.enclosing::<Replicate>(ir).zip(function.enclosing::<Module>(ir)) else {
            continue;
        };
        let mut shared = cluster.captures(ir);
        shared.retain(|&value| !replicate.body(ir).defines(ir, value) && has_dummy(value.ty(ir)));
        if shared.is_empty() || cluster.enclosing::<ParallelExecute>(ir).is_some() {
            continue;
        }
        let assignment = Assignment::of(*cluster, replicate.replicas(ir), &Devices::of(*module, ir)?, ir)?;
        ir.cursor_before(replicate);
        let inputs: Vec<Vec<Value>> = shared.iter().map(|&value| with_dummies(value, &assignment, ir)).collect();
        let args = wrappers::add_replicated_inputs(replicate, &inputs, ir);
        sum_over_replicas(cluster, &shared, &args, replicate.replicas(ir), ir);
    }
    Ok(())
}

/// Whether `tf.TPUDummyInput` can give the type.
fn has_dummy(ty: Type) -> bool {
    ty.has_static_shape() && [Type::f32(), Type::bf16()].contains(&ty.element())
}

/// `value` for the first replica, and for the others one tensor of zeros on each host.
fn with_dummies(value: Value, assignment: &Assignment, ir: &mut Ir) -> Vec<Value> {
    let (ty, mut dummies) = (value.ty(ir), Map::new());
    let dummy =
        || tf::TPUDummyInput::new().shape(ShapeAttr::new(ty.shape())).annotate(WEIGHT_DISTRIBUTION, true).result(ty);
    let others =
        assignment.replicas[1..].iter().map(|cores| *dummies.entry(cores[0].host).or_insert_with(|| dummy().value(ir)));
    std::iter::once(value).chain(others).collect()
}

fn sum_over_replicas(cluster: Cluster, shared: &[Value], args: &[Value], replicas: usize, ir: &mut Ir) {
    let everyone = Dense::from_i64s(Type::tensor(&[1, replicas as i64], Type::i32()), 0..replicas as i64);
    let (start, mut sums) = (cluster.children(ir).next().expect("a cluster has a return"), Mapping::new());
    for (&value, &arg) in shared.iter().zip(args) {
        ir.cursor_before(cluster);
        ir.set_cursor_location(value.location(ir));
        let identity = tf::Identity::new(arg).annotate(WEIGHT_DISTRIBUTION, true).result(arg.ty(ir)).insert(ir);
        let launch = wrappers::launch_in_place(identity, relit_tpu::host_alias(0), ir);
        ir.set_attr(launch, WEIGHT_DISTRIBUTION, true);
        ir.set_cursor(Place::Before(start));
        let group = tf::constant(ir, everyone);
        let sum =
            tf::XlaAllReduce::new(launch.result(ir), group).reduce_op(ReduceOp::Add).mode(ReduceMode::CrossReplica);
        sums.insert(value, sum.result(arg.ty(ir)).value(ir));
    }
    remap_operands(ir, cluster.body(ir), &sums);
}
