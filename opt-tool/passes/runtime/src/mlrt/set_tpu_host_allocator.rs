//! Has the kernels that compute the inputs of a `tf.IfrtCall` put them in memory that a TPU can copy from directly.
//! Variables are on the device already.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::produce_for_tpu;

pub static PASS: Pass =
    pass!("tf-mlrt-ifrt-set-tpu-host-allocator", "Compute the inputs of IFRT calls in the TPU's host memory", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for call in function.walk::<tf::IfrtCall>(ir) {
        let variables = Set::from_iter(call.variable_arg_indices(ir));
        for (input, index) in call.args(ir).to_vec().into_iter().zip(0..) {
            if !variables.contains(&index) {
                produce_for_tpu(input, ir);
            }
        }
    }
    Ok(())
}
