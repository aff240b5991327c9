//! The result types of a new op that was given none.

use relit_core_dialects::quant::Quantized;
use relit_ir::def::{Arity, Slot, TypeConstraint, ValueDef};
use relit_ir::interfaces::ResultRules;

use super::*;
use crate::tf::{Derivation, DerivedAttr};
use crate::tf_type;

/// For a dialect whose ops have [`ShapeRule`]s.
pub const FOR_BUILDERS: ResultRules =
    ResultRules { unranked: unranked_types, shapes: |op, ir| shapes(Node { op, ir, facts: &PlainFacts }) };

struct PlainFacts;

impl Facts for PlainFacts {}

fn unranked_types(op: Op, ir: &Ir, given: Option<Type>) -> Result<Vec<Type>, Diagnostic> {
    let groups = op.def(ir).results;
    match op.interface::<ShapeRule>(ir) {
        Some(ShapeRule::One(_)) if groups.len() == 1 => {}
        Some(_) if groups.iter().all(|group| group.arity == Arity::One) => {}
        _ => return Ok(Vec::new()),
    }
    let unranked = |(index, group): (usize, &ValueDef)| {
        let element = given.filter(|_| groups.len() == 1).or_else(|| implied_element(op, ir, index)).or(given);
        let unknown = || op.error(ir, format_args!("was made without the element type of `{}`", group.name));
        element.map(Type::unranked_tensor).ok_or_else(unknown)
    };
    groups.iter().enumerate().map(unranked).collect()
}

fn strictest(group: &ValueDef) -> &TypeConstraint {
    group.constraint.strict.unwrap_or(group.constraint)
}

/// The only element type that a result can have, or else that of the operand which it goes with.
/// Scales are never guessed, nor a type that is an attribute of its own in a GraphDef.
fn implied_element(op: Op, ir: &Ir, index: usize) -> Option<Type> {
    let (def, wanted) = (op.def(ir), strictest(&op.def(ir).results[index]));
    let fits = |element: &Type| (wanted.accepts)(Type::unranked_tensor(*element));
    let common =
        [Type::i1(), Type::i32(), Type::i64(), Type::f32(), Type::f64(), tf_type::string(), tf_type::variant(&[])];
    if let [only] = common.into_iter().filter(fits).collect::<Vec<_>>()[..] {
        // Where floats fit, so may quantized types.
        let takes_quantized = op.operands(ir).iter().any(|operand| Quantized::of(operand.ty(ir)).is_some());
        return (!only.is_float() || !takes_quantized).then_some(only);
    }
    let derived = || def.interfaces.all::<DerivedAttr>().filter(|it| matches!(it.1, Derivation::Type));
    require(derived().all(|DerivedAttr(_, _, slot)| *slot != Slot::Result(index)))?;
    let alike = def.operands.iter().position(|group| strictest(group).summary == wanted.summary).map(Slot::Operand);
    let source = alike.or_else(|| derived().find(|it| it.0 == "T").map(|it| it.2)).unwrap_or(Slot::Operand(0));
    require(!def.operands.is_empty())?;
    let element = tf_type::drop_ref(op.slot_types(ir, source).next()?).element();
    (fits(&element) && Quantized::new(element).is_none()).then_some(element)
}
