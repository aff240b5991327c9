//! Moves each compilation that needs no value to the start of its block, so that all begin as early as they can.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Launch;

pub static PASS: Pass = pass!("tf-move-tpu-compile-to-front", "Move compilations to the start of their block", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let compiles = module.walk::<tf::TPUCompileMlir>(ir).into_iter().map(View::op);
    let (mut bare, mut launches) = (Vec::new(), Vec::new());
    for compile in compiles.filter(|compile| compile.operands(ir).is_empty()) {
        match compile.parent(ir).filter(|parent| parent.is::<Launch>(ir)) {
            Some(launch) if launch.children(ir).nth(2).is_none() && launch.captures(ir).is_empty() => {
                launches.push(launch)
            }
            _ => bare.push(compile),
        }
    }
    for op in bare.into_iter().chain(launches).rev() {
        ir.move_op(op, Place::Start(op.block(ir).expect("the op is in a module")));
    }
    Ok(())
}
