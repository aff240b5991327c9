//! Choices that depend on the device.

use std::cmp::Reverse;

use relit_core_dialects::func::Func;
use relit_hlo::mhlo;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static RANDOM_ALGORITHM: Pass<Options> =
    pass!("tfxla-device-specific-transforms", "Choose the generator of random numbers for a device", choose_algorithm);
pub static INFEED_LAYOUTS: Pass =
    pass!("infeed-ops-xla-adjust-layout", "Give each infeed without a layout one that suits a TPU", choose_layouts);

options! {
    pub struct Options {
        /// Such as XLA_CPU_JIT
        device_type: String,
    }
}

const PHILOX: i64 = 1;
const CHOSEN_BY_XLA: i64 = 3;

fn choose_algorithm(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let algorithm = if ["XLA_CPU_JIT", "XLA_GPU_JIT"].contains(&&*cx.device_type) { PHILOX } else { CHOSEN_BY_XLA };
    for op in function.walk::<tf::StatelessRandomGetAlg>(ir) {
        ir.cursor_before(op);
        tf::Const::of(Dense::from_i64s(Type::tensor(&[], Type::i32()), [algorithm])).replace(op, ir);
    }
    Ok(())
}

/// A layout lists the axes from the one that varies fastest. The longest go first, as they need the least padding.
fn choose_layouts(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<mhlo::Infeed>(ir) {
        let layout = |shape: &[i64]| {
            let mut axes: Vec<_> = (0..shape.len()).collect();
            axes.sort_by_key(|&axis| Reverse((shape[axis], axis)));
            Attr::array(axes.into_iter().map(|axis| Attr::i64(axis as i64)).collect::<Vec<_>>())
        };
        if op.layout(ir).is_none() {
            let layouts: Vec<_> = op.result_types(ir).into_iter().filter_map(Type::shape).map(layout).collect();
            ir.set_attr(op, "layout", Attr::array(layouts));
        }
    }
    Ok(())
}
