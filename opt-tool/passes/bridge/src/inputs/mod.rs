//! Passes at the ends of the bridge: they check a module, and translate the marks on its ops.

pub mod translate_marks;
pub mod validate_tpu;
pub mod validate_xla;
pub mod verify;
