//! Between `stablehlo` and `mhlo`.

use relit_core_dialects::builtin::Module;
use relit_hlo::twins;
use relit_rewrite::prelude::*;

pub static TO_MHLO: Pass = pass!("stablehlo-legalize-to-hlo", "Turn stablehlo ops and types into mhlo's", to_mhlo);
pub static FROM_MHLO: Pass = pass!("hlo-legalize-to-stablehlo", "Turn mhlo ops and types into stablehlo's", from_mhlo);

fn to_mhlo(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    twins::to_mhlo(ir, module)
}

fn from_mhlo(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    twins::to_stablehlo(ir, module)
}
