//! Gives each device that uses a constant without a device its own copy. The original stays for users without one.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};

pub static PASS: Pass = pass!("constant-op-device-assignment", "Copy constants to the devices that use them", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for constant in module.walk::<tf::Const>(ir) {
        if constant.has_attr(ir, DEVICE) {
            continue;
        }
        let uses = constant.result(ir).uses(ir);
        let uses: Vec<_> = uses.filter_map(|it| Some((it, it.user(ir).attr(ir, DEVICE)?.as_name()?))).collect();
        ir.cursor_before(constant);
        let mut copies = Map::new();
        for (operand, device) in uses {
            let copy = || NewOp::like(*constant, ir).result(constant.result_type(ir)).attr(DEVICE, device).value(ir);
            let copy = *copies.entry(device).or_insert_with(copy);
            ir.set_use(operand, copy);
        }
        if constant.is_unused(ir) {
            ir.erase(constant);
        }
    }
    Ok(())
}
