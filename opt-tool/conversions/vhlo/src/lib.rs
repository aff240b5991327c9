//! Conversions between StableHLO and its versioned form. The work is in `relit_hlo::vhlo`, as file formats need it too.

use relit_core_dialects::builtin::Module;
use relit_hlo::vhlo::{self, Foreign, Version};
use relit_rewrite::prelude::*;

pub static PASSES: &[&AnyPass] = &[&TO_VHLO, &TO_VERSION, &TO_STABLEHLO, &DESERIALIZE, &FOR_LITE, &FROM_LITE];

static TO_VHLO: Pass<ToVhlo> = pass!("stablehlo-legalize-to-vhlo", "Turn stablehlo and func ops into vhlo", to_vhlo);
static TO_VERSION: Pass<ToVersion> =
    pass!("vhlo-to-version", "Rewrite vhlo ops for one release of StableHLO", to_version);
static TO_STABLEHLO: Pass =
    pass!("vhlo-legalize-to-stablehlo", "Turn vhlo ops of any release into stablehlo", to_stablehlo);
static DESERIALIZE: Pass = pass!("stablehlo-deserialize", "The same as --vhlo-legalize-to-stablehlo", to_stablehlo);
pub static FOR_LITE: Pass =
    pass!("stablehlo-legalize-vhlo", "Turn stablehlo ops into the vhlo of a TensorFlow Lite model", for_lite);
static FROM_LITE: Pass = pass!("vhlo-legalize-stablehlo", "The same as --vhlo-legalize-to-stablehlo", to_stablehlo);

/// The release of StableHLO whose ops TensorFlow Lite's operators are.
const LITE_RELEASE: &str = "1.0.0";

options! {
    pub struct ToVhlo {
        /// Keep the ops and attributes that vhlo lacks
        allow_other_dialects: bool,
    }
}

options! {
    pub struct ToVersion {
        /// The release, as in 1.0.0, or `current`
        target: String,
    }
}

fn to_vhlo(module: Module, ir: &mut Ir, cx: &PassContext<ToVhlo>) -> Verdict {
    vhlo::from_stablehlo(ir, *module, if cx.allow_other_dialects { Foreign::Kept } else { Foreign::Refused })
}

fn to_version(module: Module, ir: &mut Ir, cx: &PassContext<ToVersion>) -> Verdict {
    let target = Version::target(&cx.target).map_err(|problem| Diagnostic::error(module.location(ir), problem))?;
    vhlo::to_version(ir, *module, target)
}

fn for_lite(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    vhlo::from_stablehlo_ops(ir, *module)?;
    vhlo::to_version(ir, *module, Version::target(LITE_RELEASE).expect("it is a release"))
}

fn to_stablehlo(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    vhlo::to_stablehlo(ir, *module)
}
