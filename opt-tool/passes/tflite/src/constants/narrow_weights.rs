//! Stores `i8` weights as `i4` if they all fit.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::WeightedSum;

pub static PASS: Pass = pass!("tfl-reduce-type-precision", "Store 8-bit weights in 4 bits if they fit", run);

patterns! {
    static PATTERNS = [narrow];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn narrow(op: Constant, ir: &mut Ir) -> Rewrite {
    let (value, numbers) = (op.result(ir), op.value(ir).as_dense()?);
    require(numbers.element_type() == Type::int(8) && numbers.i64s().all(|number| (-8..8).contains(&number)))?;
    let takes_as_weights =
        |user: Op| user.cast::<WeightedSum>(ir).is_some_and(|it| it.input(ir) != value && it.bias(ir) != value);
    let is_weights = value.users(ir).all(takes_as_weights);
    require(is_weights || upstream_fault!(ir, "narrowed-operand", "a constant becomes i4 for a user that needs i8"))?;
    let narrow = Constant::make(ir, Dense::from_i64s(numbers.ty().with_element(Type::int(4)), numbers.i64s()));
    ir.replace(op, [narrow])
}
