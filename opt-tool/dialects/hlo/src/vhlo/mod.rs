//! The `vhlo` dialect: stablehlo with a version on every op, type and attribute, in which programs are stored.

mod function;
mod params;

use crate::{attributes, syntax};

relit_ir::include_ops!("vhlo");
