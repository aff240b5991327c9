//! Makes the location of every op and block argument unknown.

use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("strip-debuginfo", "Forget all locations", run).titled("StripDebugInfo");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in root.walk::<Op>(ir) {
        ir.set_location(op, Location::unknown());
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for arg in blocks.flat_map(|block| block.args(ir)).copied().collect::<Vec<_>>() {
            ir.set_arg_location(arg, Location::unknown());
        }
    }
    Ok(())
}
