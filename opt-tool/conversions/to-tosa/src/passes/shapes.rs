//! Making types as precise as the ops allow.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_core_dialects::tensor;

use crate::build::*;

pub static INFER: Pass =
    pass!("tosa-infer-shapes", "Give TOSA's results the shapes that follow from their operands", infer);
pub static REFINE_SIGNATURES: Pass = pass!(
    "tosa-refine-signatures",
    "Let functions that nothing calls return the shapes that they know",
    refine_signatures
);

fn infer(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk_preorder::<Op>(ir) {
        let Some(inferred) = tosa::shapes::infer(op, ir) else { continue };
        for result in op.results(ir).to_vec() {
            let declared = result.ty(ir);
            let known = declared.shape().map_or(Some(inferred.clone()), |shape| tosa::shapes::merge(shape, &inferred));
            if let Some(known) = known.filter(|known| declared.shape() != Some(known) && !known.contains(&0)) {
                refine(result, Type::tensor(&known, declared.element()), op, ir);
            }
        }
    }
    Ok(())
}

/// The ops of other dialects keep seeing the type that the result had.
fn refine(result: Value, ty: Type, op: Op, ir: &mut Ir) {
    let (declared, is_foreign) = (result.ty(ir), |user: Op, ir: &Ir| user.dialect_name(ir) != "tosa");
    ir.set_type(result, ty);
    if result.users(ir).any(|user| is_foreign(user, ir)) {
        ir.cursor_after(op);
        let cast = tensor::Cast::new(result).result(declared).insert(ir);
        ir.replace_uses_if(result, cast.result(ir), |operand, ir| {
            operand.user(ir) != *cast && is_foreign(operand.user(ir), ir)
        });
    }
}

fn refine_signatures(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(uses) = module.symbol_uses(ir) else { return Ok(()) };
    let called: Set<Op> = uses.iter().filter_map(|it| ir.resolve_symbol(it.user, it.reference)).collect();
    let functions: Vec<Func> =
        module.children(ir).filter(|op| !called.contains(op)).filter_map(|op| op.cast(ir)).collect();
    for function in functions {
        let [end] = function.function().returns(ir)[..] else { continue };
        let declared = end.operands(ir).to_vec();
        let known: Vec<Value> = declared.iter().map(|&value| crate::driver::uncast(value, ir)).collect();
        if end.is::<Return>(ir) && known != declared {
            ir.set_operands(end, known);
            function.function().update_signature(ir);
            for cast in declared.into_iter().filter_map(|value| ir.producer::<tensor::Cast>(value)).collect::<Vec<_>>()
            {
                if !cast.is_erased(ir) && cast.is_unused(ir) {
                    ir.erase(cast);
                }
            }
        }
    }
    Ok(())
}
