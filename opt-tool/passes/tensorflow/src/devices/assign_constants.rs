//! Replaces a constant that has no device with a copy on each device that uses it, if all its users have one.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};

pub static PASS: Pass = pass!("constant-op-device-assignment", "Copy constants to the devices that use them", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for constant in module.walk::<tf::Const>(ir) {
        let uses = constant.result(ir).uses(ir).map(|operand| Some((operand, operand.user(ir).attr(ir, DEVICE)?)));
        let Some(uses) = uses.collect::<Option<Vec<_>>>().filter(|_| !constant.has_attr(ir, DEVICE)) else { continue };
        ir.cursor_before(constant);
        let mut copies = Map::new();
        for (operand, device) in uses {
            let copy = || NewOp::like(*constant, ir).result(constant.result_type(ir)).attr(DEVICE, device).value(ir);
            let copy = *copies.entry(device).or_insert_with(copy);
            ir.set_use(operand, copy);
        }
        ir.erase(constant);
    }
    Ok(())
}
