//! Replaces each anonymous iterator with an iterator that has a name of its own.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("tf-name-anonymous-iterators", "Give anonymous iterators names", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let kinds = [tf::AnonymousIterator::DEF, tf::AnonymousIteratorV2::DEF, tf::AnonymousIteratorV3::DEF];
    let mut anonymous = module.walk::<Op>(ir);
    anonymous.retain(|op| kinds.contains(&op.def(ir)));
    anonymous.sort_by_key(|op| kinds.iter().position(|&kind| kind == op.def(ir)));
    for (number, op) in (1..).zip(anonymous) {
        ir.cursor_before(op);
        let named = tf::IteratorOp::new().shared_name(format!("_iterator{number}")).container("").inherit(op, ir);
        let handle = named.result(op.result_type(ir)).value(ir);
        ir.replace_all_uses(op.result(ir), handle);
        // One whose deleter is used has to stay.
        if op.is_unused(ir) {
            ir.erase(op);
        }
    }
    Ok(())
}
