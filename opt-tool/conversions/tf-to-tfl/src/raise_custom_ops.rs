//! Wraps TensorFlow ops in `tfl.custom_tf`, where no pass folds or rewrites them.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{CustomTf, Yield};

pub static PASS: Pass<Options> = pass!("tfl-raise-custom-ops", "Wrap unknown TensorFlow ops in tfl.custom_tf", run);

options! {
    pub struct Options {
        /// The names of the ops to wrap, in place of the unknown ones
        targets as "test-raise-tf-targets": Vec<String>,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for op in function.walk::<Op>(ir) {
        let is_target = cx.targets.iter().any(|name| name == op.name(ir));
        let is_unknown = tf::is_tf_op(op, ir) && !relit_tflite_format::is_tensorflow_op(op, ir);
        let is_wrapped = op.enclosing::<CustomTf>(ir).is_some();
        if (is_target || cx.targets.is_empty() && is_unknown) && !is_wrapped && op.regions(ir).is_empty() {
            wrap(op, ir);
        }
    }
    Ok(())
}

fn wrap(op: Op, ir: &mut Ir) {
    let region = ir.new_region();
    let block = ir.add_block(region, &op.operand_types(ir));
    ir.cursor_before(op);
    let wrapper = CustomTf::new(op.operands(ir)).attrs(op.attrs(ir)).results(op.result_types(ir));
    let wrapper = wrapper.regions([region]).insert(ir);
    for (old, new) in op.results(ir).to_vec().into_iter().zip(wrapper.results(ir).to_vec()) {
        ir.replace_all_uses(old, new);
    }
    ir.move_op(op, Place::End(block));
    ir.set_operands(op, Vec::from(block.args(ir)));
    ir.at(Place::End(block), |ir| Yield::new(op.results(ir)).insert(ir));
}

/// Undoes the wrapping of one op.
pub(crate) fn unwrap(wrapper: CustomTf, ir: &mut Ir) -> Rewrite {
    let inner = wrapper.wrapped(ir)?;
    ir.cursor_before(wrapper);
    NewOp::new(inner.def(ir)).operands(wrapper.input(ir)).attrs(inner.attrs(ir)).replace(wrapper, ir)
}
