//! Formulas that read and write variables.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Term};
use relit_tensorflow_dialects::tf_type;

use crate::resources::{assign, read};

/// The variables of an op.
#[derive(Clone, Copy)]
pub struct Variables<'a> {
    site: Site<'a>,
    /// That of the last operand, which serves for numbers and for variables whose type does not say.
    element: Type,
}

/// Replaces `op`, whose last operand holds numbers, with the ops that `formula` makes from its `N` operands.
pub fn update<'a, const N: usize>(
    op: Site<'a, impl View>,
    formula: impl FnOnce(Variables<'a>, [Term<'a>; N]),
) -> Rewrite {
    let variables = Variables::of(op)?;
    variables.element.as_element()?;
    formula(variables, op.all_operands().try_into().ok()?);
    op.replace_all(&[])
}

/// What reading a resource of the type `handle` gives.
pub fn value_type(handle: Type, element: Type) -> Type {
    tf_type::only_subtype(handle).unwrap_or(Type::unranked_tensor(element))
}

impl<'a> Variables<'a> {
    pub fn of(op: Site<'a, impl View>) -> Option<Variables<'a>> {
        Some(Variables { site: op.untyped(), element: op.all_operands().last()?.element() })
    }

    pub fn number(self, number: f64) -> Term<'a> {
        self.site.scalar(self.element, number)
    }

    pub fn load(self, variable: Term) -> Term<'a> {
        let ty = value_type(variable.ty(), self.element);
        self.site.build(|ir| read(ir, *variable, ty))
    }

    pub fn store(self, variable: Term, value: Term) {
        self.site.edit(|_, ir| assign(ir, *variable, *value));
    }
}
