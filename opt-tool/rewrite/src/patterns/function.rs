//! The forms that the function of a pattern may take.

use std::any::Any;

use relit_ir::{Diagnostic, Ir, Op, OpDef, Rewrite, View};

use crate::conversion::Converter;
use crate::formula::{self, Site};

/// What a pattern that can fail returns. `None` says that it does not match, and then it must have changed nothing.
/// An error ends the pass.
pub type Attempt = Option<Result<(), Failure>>;

/// Why a pattern that matched could not go on. `?` makes one from a diagnostic or from text.
pub enum Failure {
    /// The driver reports it at the op, and the conversion driver as the cause of its failure to legalize that.
    Reason(String),
    Error(Diagnostic),
}

impl Failure {
    pub(crate) fn at(self, op: Op, ir: &Ir) -> Diagnostic {
        match self {
            Failure::Reason(reason) => op.error(ir, reason),
            Failure::Error(error) => error,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Error(error)
    }
}

impl From<String> for Failure {
    fn from(reason: String) -> Failure {
        Failure::Reason(reason)
    }
}

impl From<&str> for Failure {
    fn from(reason: &str) -> Failure {
        Failure::Reason(reason.to_owned())
    }
}

/// A [`Rewrite`], a `Result` from a pattern that always matches, or an `Option` of a `Result`.
pub trait Outcome {
    fn into_attempt(self) -> Attempt;
}

impl Outcome for Rewrite {
    #[inline]
    fn into_attempt(self) -> Attempt {
        self.map(Ok)
    }
}

impl<E: Into<Failure>> Outcome for Result<(), E> {
    fn into_attempt(self) -> Attempt {
        Some(self.map_err(Into::into))
    }
}

impl<E: Into<Failure>> Outcome for Option<Result<(), E>> {
    fn into_attempt(self) -> Attempt {
        self?.into_attempt()
    }
}

/// A function that can be a pattern in a set with the state `S`. Its view `V` says which ops it is tried on.
///
/// | Parameters | For |
/// |---|---|
/// | `op: V, ir: &mut Ir` | Most patterns |
/// | `state: &S` or `&mut S`, then those | The pass's options or records; a method of `S` has this form |
/// | Either, then `converter: &Converter` | Types that change. Under the greedy driver none do |
/// | `op: Site<K, V>` | A [formula](crate::formula) |
///
/// `Form` only keeps the implementations apart.
pub trait PatternFn<S, Form> {
    const ROOT: Option<&'static OpDef>;

    fn call(&self, op: Op, ir: &mut Ir, state: &mut dyn Any, converter: Option<&Converter>) -> Attempt;
}

fn own<S: Any>(state: &mut dyn Any) -> &mut S {
    state.downcast_mut().expect("a set is run with its own type of state")
}

/// Implements one form from its parameter types and the arguments for them.
macro_rules! form {
    ($form:literal, ($($parameter:ty),*), |$op:ident, $ir:ident, $state:pat_param, $converter:pat_param| ($($argument:expr),*)) => {
        impl<S: Any, V: View, R: Outcome, F: Fn($($parameter),*) -> R> PatternFn<S, (V, R, [(); $form])> for F {
            const ROOT: Option<&'static OpDef> = V::ONLY;

            #[inline]
            fn call(&self, op: Op, $ir: &mut Ir, $state: &mut dyn Any, $converter: Option<&Converter>) -> Attempt {
                let $op: V = op.cast($ir)?;
                self($($argument),*).into_attempt()
            }
        }
    };
}

form!(0, (V, &mut Ir), |op, ir, _, _| (op, ir));
form!(1, (&S, V, &mut Ir), |op, ir, state, _| (own(state), op, ir));
form!(2, (&mut S, V, &mut Ir), |op, ir, state, _| (own(state), op, ir));
form!(3, (V, &mut Ir, &Converter), |op, ir, _, converter| (op, ir, converter.unwrap_or(&Converter::IDENTITY)));
form!(4, (&S, V, &mut Ir, &Converter), |op, ir, state, converter| (
    own(state),
    op,
    ir,
    converter.unwrap_or(&Converter::IDENTITY)
));
form!(5, (&mut S, V, &mut Ir, &Converter), |op, ir, state, converter| (
    own(state),
    op,
    ir,
    converter.unwrap_or(&Converter::IDENTITY)
));

impl<S, K, V: View, R: Outcome, F: Fn(Site<K, V>) -> R> PatternFn<S, (K, V, R, ())> for F {
    const ROOT: Option<&'static OpDef> = V::ONLY;

    #[inline]
    fn call(&self, op: Op, ir: &mut Ir, _: &mut dyn Any, _: Option<&Converter>) -> Attempt {
        formula::apply(self, op.cast(ir)?, ir).into_attempt()
    }
}
