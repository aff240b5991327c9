//! Gives the arguments of a program more specific types.

use super::*;
use crate::rules::prelude::{Check, demand};

/// Each argument whose type changes is wrapped to keep its old one, which [`refine_shapes`] then removes.
pub fn refine_arguments(ir: &mut Ir, main: Func, types: &[Type]) -> Verdict {
    let function = main.function();
    let (old, count) = (function.inputs(ir), types.len());
    ensure!(
        main,
        ir,
        old.len() == count,
        "number of refinements must match number of op operands {count} vs {}",
        old.len()
    );
    for (at, (&old, &new)) in old.iter().zip(types).enumerate() {
        let complain =
            |problem| main.error(ir, format!("invalid refinement for argument {at}, {problem} in {old} -> {new}"));
        check(old, new).map_err(complain)?;
    }
    let body = function.entry(ir).ok_or_else(|| main.error(ir, "must have a body to be refined"))?;
    ir.set_cursor(Place::Start(body));
    ir.set_cursor_location(main.location(ir));
    for (at, (&old, &new)) in old.iter().zip(types).enumerate().filter(|(_, (old, new))| old != new) {
        let (argument, shape) = (body.arg(ir, at), Constant::i64s(ir, new.shape().unwrap_or_default()));
        let wrapper = CustomCall::new([argument, shape]).call_target_name(OPERAND_WRAPPER);
        let wrapper = wrapper.annotate(SHAPE_OPERANDS, Dense::int_vector(Type::i64(), &[1])).result(old).insert(ir);
        ir.replace_uses_if(argument, wrapper.result(ir), |operand, ir| operand.user(ir) != *wrapper);
        ir.set_type(argument, new);
    }
    function.set_signature(ir, types, function.outputs(ir));
    Ok(())
}

fn check(old: Type, new: Type) -> Check {
    if old == new {
        return Ok(());
    }
    demand!(old.is_tensor() && new.is_tensor(), "refinement must be a tensor");
    demand!(old.element() == new.element(), "refinement element types must match");
    let sizes = new.shape().ok_or("refinement must be ranked")?;
    let Some(known) = old.shape() else { return Ok(()) };
    demand!(known.len() == sizes.len(), "refinement rank must match operand rank");
    let keeps = |(&known, &size): (&i64, &i64)| known == DYNAMIC || known == size;
    demand!(known.iter().zip(sizes).all(keeps), "refinement dimension sizes must match for static dimensions");
    demand!(types::compatible_extents(old, new), "refinement dimension sizes must be within their bounds");
    Ok(())
}
