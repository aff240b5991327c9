//! The passes that make, rename and undo the `tf.XlaCallModule` ops through which TensorFlow runs StableHLO.

pub mod restore_names;
pub mod unwrap;
pub mod wrap;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, ENTRY_FUNCTION, XlaCallModule};
use relit_tensorflow_dialects::tf_type;

/// The name of a layer's function, which packing it into an artifact loses.
pub const ORIGINAL_NAME: &str = "_original_entry_function";

/// On each function that belongs in an artifact.
const FROM_ARTIFACT: &str = "_from_xla_call_module";

/// The convention of the calls that we make: dynamic sizes are refined, and a choice of platforms is an argument.
const CONVENTION: i64 = 9;

/// The release that their artifacts are written for, which TensorFlow 2.21 reads.
const RELEASE: &str = "1.13.4";

/// Whether TensorFlow has the type of `value`.
pub fn can_pass(value: Value, ir: &Ir) -> bool {
    tf_type::is_valid_tensor(value.ty(ir))
}

/// Describes a call of `function`, which is marked as its program.
pub fn new_call(function: Func, arguments: &[Value], platforms: &[&str], ir: &mut Ir) -> tf::New<XlaCallModule> {
    ir.set_attr(function, FROM_ARTIFACT, Attr::unit());
    let (name, results) = (function.function().sym_name(ir), function.function().outputs(ir));
    let shapes = Attr::array(results.iter().map(|ty| tf_type::ShapeAttr::new(ty.shape())));
    let none = Attr::array::<Attr>([]);
    let call = XlaCallModule::new(arguments).version(CONVENTION).module("").sout(shapes);
    let call = call.platforms(platforms).dim_args_spec(&[]).disabled_checks(&[]).function_list(none);
    let polymorphic = Attr::dictionary([NamedAttr::new("jax.uses_shape_polymorphism", Attr::bool(true))]);
    let call = call.has_token_input_output(false).use_shardy_partitioner(false).results(results);
    let call = call.annotate(ENTRY_FUNCTION, Attr::symbol(name)).annotate("_stablehlo_version", RELEASE);
    call.annotate("_stablehlo_module_attrs", polymorphic)
}
