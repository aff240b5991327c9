//! Which pure ops cannot fail, and so may run where they otherwise would not.

use relit_core_dialects::arith::evaluate::are_all;
use relit_core_dialects::arith::is_safe_divisor;
use relit_rewrite::prelude::*;

/// These fail on some floats, or run a function that may.
const CHECKING: &[&str] = &[
    "CheckNumerics",
    "Cholesky",
    "Eig",
    "HistogramFixedWidth",
    "Lu",
    "MatrixInverse",
    "MatrixSolve",
    "MatrixTriangularSolve",
    "Range",
    "SelfAdjointEigV2",
    "range",
];
const DIVISIONS: &[&str] =
    &["Div", "FloorDiv", "FloorMod", "Mod", "RealDiv", "TruncateDiv", "TruncateMod", "div", "floor_div", "floor_mod"];
/// These take any tensor at all.
const TOTAL: &[&str] = &["Cast", "Identity", "Rank", "Shape", "cast", "rank", "shape"];

/// A kernel fails on shapes that do not fit, on an index or size out of range, and on an integer division by zero.
/// This knows TFLite's names for the ops too.
pub fn cannot_fail(op: Op, ir: &Ir) -> bool {
    let (name, operands) = (op.def(ir).mnemonic(), op.operands(ir));
    let is_integral = |value: &Value| value.ty(ir).element().is_integer() && !value.ty(ir).element().is_int(1);
    let is_number = |value: &Value| value.ty(ir).element().as_element().is_some() || value.ty(ir).is_none();
    let is_static = |value: &Value| value.ty(ir).has_static_shape() || value.ty(ir).is_none();
    let is_scalar = |value: &Value| value.ty(ir).rank() == Some(0);
    let is_elementwise = op.has(ir, Flags::BROADCASTS) || op.is::<super::SameTypeResolvingRef>(ir);
    if CHECKING.contains(&name) || op.callee_ref(ir).is_some() || !operands.iter().all(is_number) {
        return false;
    }
    let has_valid_values = match operands {
        [_, divisor] if DIVISIONS.contains(&name) && is_integral(divisor) => is_safe_divisor(*divisor, ir, true),
        [_, power] if name.eq_ignore_ascii_case("pow") && is_integral(power) => {
            are_all(power.constant(ir), |it| !it.is_negative())
        }
        _ => is_elementwise || operands.iter().all(|it| !is_integral(it) || it.constant(ir).is_some()),
    };
    let have_valid_shapes =
        operands.iter().all(is_static) || is_elementwise && operands.iter().filter(|it| !is_scalar(it)).count() < 2;
    TOTAL.contains(&name) || has_valid_values && have_valid_shapes
}
