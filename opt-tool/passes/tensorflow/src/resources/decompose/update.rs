//! Formulas that read and write variables. Ops are made in the order in which Rust evaluates the expression.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::formula::{Site, Term, apply};

/// Replaces `op`, whose last operand holds numbers, with the ops that `rule` makes from its `N` operands.
pub fn update<const N: usize>(
    op: impl View,
    ir: &mut Ir,
    rule: impl for<'a> FnOnce(Site<'a>, [Term<'a>; N]),
) -> Rewrite {
    let operands: [Value; N] = op.op().operands(ir).try_into().ok()?;
    operands.last()?.ty(ir).element().as_element()?;
    let replace = |site: Site| {
        rule(site, site.operands());
        site.replace_all(&[])
    };
    apply(replace, op.op(), ir)
}

/// What reading a resource of the type `handle` gives.
pub fn value_type(handle: Type, element: Type) -> Type {
    tf_type::only_subtype(handle).unwrap_or(Type::unranked_tensor(element))
}

impl<'a> Site<'a> {
    /// The element type of the last operand, which serves for numbers and for variables whose type does not say.
    fn update_element(self) -> Type {
        self.inspect(|op, ir| op.operand(ir, op.operands(ir).len() - 1).ty(ir).element())
    }

    pub fn number(self, number: f64) -> Term<'a> {
        self.scalar(self.update_element(), number)
    }

    pub fn load(self, variable: Term<'a>) -> Term<'a> {
        self.typed::<tf::ReadVariableOp>(&[variable], value_type(variable.ty(), self.update_element()))
    }

    pub fn store(self, variable: Term<'a>, value: Term<'a>) {
        self.make_all(tf::AssignVariableOp::build().attr("validate_shape", false), &[variable, value]);
    }
}
