//! The `math` dialect: elementary functions, rounding and bit counting.

mod fold;
mod kernels;

use relit_ir::{Float, Int, Rounding};

use crate::arith::{FAST_MATH_ENUM, FastMath, bools_like};

use crate::arith::{FloatBinary, IntBinary};

relit_ir::include_ops!("math");
