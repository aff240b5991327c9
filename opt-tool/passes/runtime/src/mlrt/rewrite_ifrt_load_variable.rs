//! Gives the tensor of each `tf.IfrtLoadVariable` as a future, which is awaited just before its first use.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt};
use relit_tensorflow_dialects::tf;

use super::awaits::replace_with_await;

pub static PASS: Pass = pass!("tf-mlrt-rewrite-ifrt-load-variable", "Await loaded variables at their first use", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<tf::IfrtLoadVariable>(ir) {
        ir.cursor_before(op);
        let key = op.array_key(ir);
        let new = tf_mlrt::TfIfrtLoadVariable::new(op.variable(ir)).used_by_host(op.used_by_host(ir));
        let new = new.results([key.ty(ir), mlrt::future()]).insert(ir);
        ir.replace_all_uses(key, new.array_key(ir));
        replace_with_await(op.tensor_future(ir), new.tensor_future(ir), None, ir);
        ir.erase(op);
    }
    Ok(())
}
