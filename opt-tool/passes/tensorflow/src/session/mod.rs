//! Passes that take the values of variables from a running TensorFlow session.
//!
//! There is no such session here: a SavedModel's variables are read from its checkpoint as it is imported. These passes
//! run on the sample session that TensorFlow's own test passes have, so that suites which use them give the same results.

pub mod freeze;
pub mod initialize;
pub mod lift;
pub mod mark;

use relit_rewrite::prelude::*;

/// The variables of a session by name. One that was never initialized has no value.
struct Session(Map<&'static str, Option<Dense>>);

impl Session {
    fn sample() -> Session {
        let zeros = |shape: &[i64]| relit_tensorflow_dialects::tf::splat(Type::tensor(shape, Type::f32()), 0);
        Session(Map::from_iter([
            ("var1", zeros(&[0])),
            ("var2", zeros(&[0])),
            ("dense/kernel", zeros(&[100, 50])),
            ("dense/bias", zeros(&[50])),
            ("invalid_var", None),
        ]))
    }

    fn value(&self, name: &str) -> Option<Dense> {
        *self.0.get(name)?
    }

    /// Like [`Session::value`], but a variable that is not there at all is an error of `op`.
    fn fetch(&self, name: &str, op: Op, ir: &Ir) -> Result<Option<Dense>, Diagnostic> {
        self.0.get(name).copied().ok_or_else(|| op.plain_error(ir, format!("Can't find variable {name} in session")))
    }
}
