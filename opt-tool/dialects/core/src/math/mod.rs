//! The `math` dialect: elementary functions, rounding and bit counting.

use crate::arith::{FAST_MATH_ENUM, FastMath, bools_like};

relit_ir::include_ops!("math");
