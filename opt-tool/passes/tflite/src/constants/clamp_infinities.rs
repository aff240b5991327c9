//! Replaces the infinities in constants by the greatest finite numbers, for delegates that have none.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tfl-canonicalize-boundary-value", "Make the infinities in constants finite", run);

patterns! {
    static PATTERNS = [clamp];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, module)
}

fn greatest(element: Type) -> Option<f64> {
    let known = [
        (Type::f16(), 65504.0),
        (Type::bf16(), f32::from_bits(0x7f7f_0000).into()),
        (Type::f32(), f32::MAX.into()),
        (Type::f64(), f64::MAX),
    ];
    known.into_iter().find(|(ty, _)| *ty == element).map(|(_, number)| number)
}

/// Each dialect's constant op has its numbers in `value`.
fn clamp(op: Op, ir: &mut Ir) -> Rewrite {
    let value = op.constant(ir).filter(|&value| op.attr(ir, "value") == Some(value))?;
    let (ty, bound) = (value.ty()?, greatest(value.ty()?.element())?);
    let numbers = value.as_dense().or_else(|| Dense::from_elements(Type::tensor(&[], ty), [value]))?;
    let stored = numbers.f64s().take(if numbers.is_splat() { 1 } else { usize::MAX });
    require(stored.clone().any(f64::is_infinite))?;
    let finite = Dense::from_f64s(numbers.ty(), stored.map(|number| number.clamp(-bound, bound)));
    ir.set_attr(op, "value", if ty.is_shaped() { finite.attr() } else { finite.splat_value()? });
    Some(())
}
