//! Gives a function tensors of pairs in the place of complex arguments and results.

use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_core_dialects::func::Func;
use relit_rewrite::conversion::reconcile_casts;

use crate::build::*;
use crate::lower::{as_pairs, reinterpret};

pub static PASS: Pass = pass!("tosa-lower-complex-types", "Pass complex tensors as pairs along a last axis", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let function = function.function();
    let has_complex = function.inputs(ir).iter().chain(function.outputs(ir)).any(|&ty| as_pairs(ty).is_some());
    if let Some(entry) = function.entry(ir).filter(|_| has_complex && !is_called(function, ir)) {
        ir.set_cursor(Place::Start(entry));
        ir.set_cursor_location(function.location(ir));
        for arg in entry.args(ir).to_vec() {
            let declared = arg.ty(ir);
            let Some(pairs) = as_pairs(declared) else { continue };
            ir.set_type(arg, pairs);
            let complex = reinterpret(arg, declared, ir);
            ir.replace_uses_if(arg, complex, |operand, ir| Some(operand.user(ir)) != complex.defining_op(ir));
        }
        for end in function.returns(ir) {
            ir.cursor_before(end);
            let results = end.operands(ir).to_vec().into_iter();
            let results: Vec<Value> =
                results.map(|it| as_pairs(it.ty(ir)).map_or(it, |pairs| reinterpret(it, pairs, ir))).collect();
            ir.set_operands(end, results);
        }
        function.update_signature(ir);
    }
    let casts: Vec<Op> = function.walk::<UnrealizedConversionCast>(ir).into_iter().map(View::op).collect();
    reconcile_casts(ir, &casts);
    Ok(())
}

/// Its callers would not fit another signature.
fn is_called(function: Function, ir: &Ir) -> bool {
    let Some(table) = function.parent(ir) else { return false };
    table
        .symbol_uses(ir)
        .is_none_or(|uses| uses.iter().any(|it| it.reference.as_symbol() == Some(function.sym_name(ir))))
}
