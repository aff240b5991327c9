//! Puts each `tf.Split` without a device where its input is, so that only the parts have to travel.

use relit_analysis::placement::device_of;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::Island;

use crate::clusters::clean_up::COLOCATION;

pub static PASS: Pass = pass!("tf-tpu-colocate-splits", "Colocate each split with the op that gives its input", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for split in function.walk::<tf::Split>(ir) {
        let producer = ir.producer::<Island>(split.value(ir)).and_then(|island| island.wrapped_op(ir));
        let is_free = device_of(*split, ir).is_none() && !split.has_attr(ir, COLOCATION);
        if let Some(class) = producer.and_then(|producer| producer.attr(ir, COLOCATION)).filter(|_| is_free) {
            ir.set_attr(split, COLOCATION, class);
        }
    }
    Ok(())
}
