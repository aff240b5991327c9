//! The `tf` dialect: TensorFlow's ops. An op that is not defined here is allowed, and nothing is known about it.

mod control_flow;
mod derived;
mod device_name;
pub mod edit;
mod effects;
mod fold;
pub mod formula;
mod helpers;
mod infer;
mod inlining;
pub mod kernels;
mod kit;
mod patterns;
pub mod registry;
pub mod shapes;
mod speculation;
mod strided_slice;
mod type_rules;
mod verify;

use derived::{Derivation, DerivedAttr};
pub use derived::{derived_attrs, is_derived_attr};
pub use device_name::DeviceName;
pub use effects::{can_duplicate, may_have_side_effects};
pub use fold::{evaluate, splat};
pub use helpers::*;
pub use kit::Kit;
pub use relit_numerics::EinsumLabel;
pub use speculation::cannot_fail;
pub use strided_slice::{SliceMasks, SlicePlan};

use crate::tf_type;

relit_ir::include_ops!("tf");

/// On a `tf.XlaCallModule` that has been deserialized: the function of the module that is its program.
pub const ENTRY_FUNCTION: &str = "_entry_function";

/// On each symbol that came out of the artifact of such an op.
pub const FROM_ARTIFACT: &str = "_from_xla_call_module";
