//! The `tf_device` dialect: which ops run together, on which devices, and how often.

mod kernels;
mod replicate;

use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;

use crate::regions::{bypass_results, lone_terminator, terminator_of, wrapped_op};

relit_ir::include_ops!("tf_device");

/// The helpers of the ops that have one block, which ends in a [`Return`].
macro_rules! with_one_block {
    ($($view:ty),*) => {$(
        impl $view {
            pub fn body_block(self, ir: &Ir) -> Block {
                self.body(ir).entry(ir).expect("the op has a block")
            }

            pub fn return_op(self, ir: &Ir) -> Return {
                terminator_of(*self, ir, 0)
            }

            /// The one op inside, if just its results are returned.
            pub fn wrapped_op(self, ir: &Ir) -> Option<Op> {
                wrapped_op(ir, self.body(ir))
            }
        }
    )*};
}

with_one_block!(Wrapper, Launch, Cluster, Replicate);

impl Launch {
    /// Makes a launch at the cursor. Its block is empty: the caller ends it with a [`Return`].
    pub fn create(ir: &mut Ir, device: impl Into<Name>, results: &[Type]) -> Launch {
        let launch = Launch::new().device(device).results(results).insert(ir);
        ir.add_block(launch.body(ir), &[]);
        launch
    }
}

impl Cluster {
    /// Makes a cluster at the cursor. Its block is empty: the caller ends it with a [`Return`].
    pub fn create(ir: &mut Ir, results: &[Type]) -> Cluster {
        let cluster = Cluster::new().results(results).insert(ir);
        ir.add_block(cluster.body(ir), &[]);
        cluster
    }
}

impl ParallelExecute {
    pub fn return_op(self, ir: &Ir, region: usize) -> Return {
        terminator_of(*self, ir, region)
    }
}

fn verify_cluster_function(op: ClusterFunc, ir: &Ir) -> Verdict {
    let is_defined = ir.find_symbol::<relit_core_dialects::func::Func>(op, op.func(ir)).is_some();
    ensure_plain!(op, ir, is_defined, "'func' attribute refers to an undefined function: {}", op.func(ir));
    Ok(())
}

fn verify_parallel_execute(op: ParallelExecute, ir: &Ir) -> Verdict {
    ensure!(op, ir, !op.regions(ir).is_empty(), "must have at least one region.");
    let terminators = op.regions(ir).iter().filter_map(|region| region.terminator(ir));
    let (returned, results): (Vec<Type>, _) =
        (terminators.flat_map(|it| it.operand_types(ir)).collect(), op.result_types(ir));
    let agree = returned.iter().zip(&results).all(|(returned, result)| returned == result);
    ensure!(op, ir, agree, "output types must be a concatenated list of output types for each regions.");
    ensure!(
        op,
        ir,
        returned.len() == results.len(),
        "number of output types ({}) must match the total number of outputs from all regions ({}).",
        results.len(),
        returned.len()
    );
    Ok(())
}

/// A launch of nothing is what it returns.
fn empty_launch(op: Launch, ir: &mut Ir) -> Rewrite {
    let returned = lone_terminator(ir, op.body(ir))?.operands(ir).to_vec();
    let fits = |(&value, &result): (&Value, &Value)| crate::tf::can_stand_for(ir, result, value);
    (returned.len() == op.results(ir).len() && returned.iter().zip(op.results(ir)).all(fits))
        .then(|| ir.replace(op, returned))?
}

/// A string from outside, which a TPU could not hold, goes around the cluster, unless it is assigned to a variable.
fn strings_passed_through(op: Cluster, ir: &mut Ir) -> Rewrite {
    let bypass = |(&value, &result): (&Value, &Value)| {
        let is_assigned = result.users(ir).any(|user| user.is::<crate::tf::AssignVariableOp>(ir));
        let is_string = crate::tf_type::is_string(value.ty(ir)) && value.ty(ir) == result.ty(ir);
        (is_string && value.block(ir) != Some(op.body_block(ir)) && !is_assigned).then_some(value)
    };
    let returned = Some(op.return_op(ir).values(ir)).filter(|returned| returned.len() == op.results(ir).len())?;
    let bypasses: Vec<_> = returned.iter().zip(op.results(ir)).map(bypass).collect();
    bypass_results(ir, *op, &bypasses)
}
