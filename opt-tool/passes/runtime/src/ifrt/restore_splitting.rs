//! Gives each tensor of a `tf.RestoreV2` an op of its own, so that the unused ones can be pruned.
//! An op stays whole if its names or slices are not constants.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::RestoreV2;

use super::restores::{restore_anew, tensors_of};

pub static PASS: Pass = pass!("tf-restore-splitting", "Split each tf.RestoreV2 into one for each tensor", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<RestoreV2>(ir) {
        if let Some(tensors) = tensors_of(op, ir).filter(|tensors| tensors.len() > 1) {
            tensors.chunks(1).for_each(|tensor| restore_anew(tensor, op, ir));
            ir.erase(op);
        }
    }
    Ok(())
}
