//! The canonicalization patterns and rules of `patterns.ops`. A new op keeps the device, and the attributes that
//! start with `_`, of the op that it replaces.

pub mod algebra;
pub mod arrays;
pub mod control_flow;
pub mod hoisting;
pub mod upgrades;

use relit_rewrite::prelude::*;

use super::fold::{is_splat_of, splat};
use super::*;
use crate::tf;
