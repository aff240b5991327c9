//! Describing custom operators.

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{ConstBytes, Custom, New};

pub fn custom(code: &str, options: &[u8], operands: &[Value]) -> New<Custom> {
    Custom::new(operands).custom_code(code).custom_option(ConstBytes(options))
}
