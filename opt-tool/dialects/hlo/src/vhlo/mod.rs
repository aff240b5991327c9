//! The `vhlo` dialect: stablehlo with a version on every op, type and attribute, in which programs are stored.

mod function;
mod legalize;
mod params;
mod spelled_out;
mod values;
mod versions;

pub use legalize::{Foreign, from_stablehlo, from_stablehlo_ops, op_for, to_stablehlo};
pub use spelled_out::{gather, is_implied, spell_out};
pub use values::{unversioned, unversioned_type, versioned, versioned_type};
pub use versions::{Version, to_version};

use crate::{attributes, syntax};

relit_ir::include_ops!("vhlo");
