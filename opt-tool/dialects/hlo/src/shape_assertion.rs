//! The custom call with which JAX asserts something about sizes. Its first operand must be true, and the others are
//! numbers for its message.

use relit_rewrite::prelude::*;

use crate::stablehlo::{ApiVersion, CustomCall};

pub const TARGET: &str = "shape_assertion";
const MESSAGE: &str = "error_message";

/// Makes an assertion at the cursor.
pub fn insert(ir: &mut Ir, holds: Value, message: &str) {
    let call = CustomCall::new([holds]).call_target_name(TARGET).has_side_effect(true);
    call.api_version(ApiVersion::ApiVersionStatusReturning).annotate(MESSAGE, Attr::string(message)).insert(ir);
}

/// The message of an assertion, with those of its `numbers` that are known in place of `{0}`, `{1}` and so on.
pub fn message(op: CustomCall, numbers: &[Option<i64>], ir: &Ir) -> String {
    let mut text = op.read(ir, MESSAGE).unwrap_or("a shape assertion does not hold").to_owned();
    for (at, number) in numbers.iter().enumerate() {
        if let Some(number) = number {
            text = text.replace(&format!("{{{at}}}"), &number.to_string());
        }
    }
    text
}
