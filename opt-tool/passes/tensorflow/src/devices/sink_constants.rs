//! Copies into each cluster the constants that it uses, and erases originals that are left unused.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;

pub static PASS: Pass = pass!("tf-device-constant-sinking", "Copy constants into the clusters that use them", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in function.walk::<Cluster>(ir) {
        let mut copies = Map::new();
        for operand in
            cluster.body(ir).walk::<Op>(ir).into_iter().flat_map(|op| op.operand_uses(ir)).collect::<Vec<_>>()
        {
            let Some(constant) = ir.producer::<tf::Const>(operand.value(ir)).filter(|it| !cluster.contains(ir, **it))
            else {
                continue;
            };
            ir.set_cursor(Place::Start(cluster.body_block(ir)));
            let copy =
                *copies.entry(*constant).or_insert_with(|| ir.clone_op(constant, &mut Mapping::new()).result(ir));
            ir.set_use(operand, copy);
            if constant.is_unused(ir) {
                ir.erase(constant);
            }
        }
    }
    Ok(())
}
