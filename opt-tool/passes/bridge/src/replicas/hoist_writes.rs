//! Where every replica ends by writing one variable from outside, writes the first replica's value once, afterwards.
//! Replicas run side by side, so any one's value could have been the last.

use relit_analysis::SideEffects;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Replicate;

use crate::wrappers;

pub static PASS: Pass = pass!(
    "tf-hoist-replicate-invariant-resource-writes",
    "Write a variable that all replicas share once, after them",
    run
);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut effects = None;
    for replicate in function.walk::<Replicate>(ir) {
        let mut writes: Vec<tf::AssignVariableOp> = replicate.body_block(ir).ops_of(ir);
        writes.retain(|write| {
            !replicate.body(ir).defines(ir, write.resource(ir))
                && effects.get_or_insert_with(|| SideEffects::new(ir, function)).successors(**write).is_empty()
        });
        if !writes.is_empty() {
            hoist(replicate, &writes, ir);
        }
    }
    Ok(())
}

fn hoist(replicate: Replicate, writes: &[tf::AssignVariableOp], ir: &mut Ir) {
    let (replicas, old) = (replicate.replicas(ir), replicate.results(ir).len());
    let written = writes.iter().map(|write| write.value(ir));
    let returned: Vec<Value> = replicate.return_op(ir).values(ir).iter().copied().chain(written).collect();
    let new = wrappers::returning(*replicate, &returned, ir);
    for (index, &write) in writes.iter().enumerate() {
        write.set_value(ir, new.results(ir)[old + index * replicas]);
        ir.insert(*write);
    }
    ir.replace(replicate, Vec::from(&new.results(ir)[..old]));
}
