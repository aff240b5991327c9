//! Branches and loops with regions, which TOSA has in the same form.

use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

use crate::build::*;

/// Makes `op` one of TOSA's in place, if it is a branch or a loop and is valid as that.
pub fn convert(op: Op, ir: &mut Ir) -> Option<()> {
    let def = match () {
        () if op.is::<tfl::While>(ir) || op.is::<tf::WhileRegion>(ir) => tosa::While::DEF,
        () if op.is::<tfl::If>(ir) || op.is::<tf::IfRegion>(ir) => tosa::If::DEF,
        () => return None,
    };
    let ends =
        op.regions(ir).iter().map(|region| region.only_block(ir)?.terminator(ir)).collect::<Option<Vec<Op>>>()?;
    let all: Vec<Op> = ends.into_iter().chain([op]).collect();
    let before: Vec<_> = all.iter().map(|op| (op.def(ir), op.attrs(ir).to_vec())).collect();
    for &part in &all {
        ir.redefine(part, if part == op { def } else { tosa::Yield::DEF }, &[]);
    }
    if all.iter().any(|&part| relit_ir::verify::verify_shell(ir, part).is_err()) {
        all.iter().zip(before).for_each(|(&part, (def, attrs))| ir.redefine(part, def, &attrs));
    }
    Some(())
}
