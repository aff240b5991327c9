//! `tf.XlaCallModule` holds a StableHLO program as a portable artifact. Deserialized, the program's functions stand
//! beside TensorFlow's, and the op names the first of them.

pub mod deserialize;
pub mod serialize;
pub mod to_call;

use relit_bytecode::artifact;
use relit_hlo::stablehlo::CustomCall;
use relit_hlo::vhlo::{Foreign, Version};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{ENTRY_FUNCTION, FROM_ARTIFACT, XlaCallModule};

/// On a deserialized op: the attributes of its module, and the release that that was written for.
const MODULE_ATTRS: &str = "_stablehlo_module_attrs";
const VERSION: &str = "_stablehlo_version";

/// How a program calls back into TensorFlow. In an artifact, the function is an index into the op's `function_list`.
const CONFIG: &str = "tf.backend_config";
const CALLED_FUNCTION: &str = "called_func";
const CALLED_INDEX: &str = "called_index";

/// The calls back into TensorFlow in `root`, each with its configuration.
fn callbacks(root: Op, ir: &Ir) -> Vec<(CustomCall, Attr)> {
    let calls =
        root.walk::<CustomCall>(ir).into_iter().filter(|call| call.call_target_name(ir) == "tf.call_tf_function");
    calls
        .filter_map(|call| Some((call, call.attr(ir, CONFIG).filter(|config| config.as_dictionary().is_some())?)))
        .collect()
}

/// An artifact as a module in no block, and its release.
pub(crate) fn read(artifact: Name, ir: &mut Ir) -> Result<(Op, Option<Version>), Diagnostic> {
    let bytes = artifact.as_bytes();
    Ok((artifact::deserialize(ir, "module".into(), bytes)?, artifact::version_of(bytes)))
}

/// The artifact of a module, which is of no use afterwards. Only with Shardy may it have ops of other dialects.
pub(crate) fn write(module: Op, version: Version, uses_shardy: bool, ir: &mut Ir) -> Result<Name, Diagnostic> {
    let foreign = if uses_shardy { Foreign::Kept } else { Foreign::Refused };
    Ok(Name::new(artifact::serialize(ir, module, version, foreign)?.concat()))
}

/// The bytes of the op's artifact, which are no text.
pub(crate) fn artifact_of(op: XlaCallModule, ir: &Ir) -> Option<Name> {
    op.attr(ir, "module")?.as_name().filter(|artifact| !artifact.as_bytes().is_empty())
}
