//! Errors, warnings and remarks about the IR.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use crate::{Ir, Location, Op};

/// What a check or a pass returns.
pub type Verdict = Result<(), Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Remark,
    Note,
}

/// Boxed, so that a `Result` that carries one stays small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub severity: Severity,
    pub location: Location,
    pub message: String,
    pub notes: Vec<(Location, String)>,
    /// The op that it is about, which the driver shows in a note.
    pub op: Option<Op>,
    /// Further diagnostics of the same failure.
    pub following: Vec<Diagnostic>,
    /// MLIR's own tools do not give it, so `--verify-diagnostics` lets it pass unannounced.
    pub is_advice: bool,
}

impl Diagnostic {
    #[cold]
    pub fn new(severity: Severity, location: Location, message: String) -> Diagnostic {
        Diagnostic(Box::new(Details {
            severity,
            location,
            message,
            notes: Vec::new(),
            op: None,
            following: Vec::new(),
            is_advice: false,
        }))
    }

    pub fn error(location: Location, message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Error, location, message.to_string())
    }

    /// A warning that tests written for MLIR's own tools cannot expect, and so need not.
    pub fn advice(location: Location, message: impl Display) -> Diagnostic {
        let mut warning = Diagnostic::new(Severity::Warning, location, message.to_string());
        warning.is_advice = true;
        warning
    }

    /// Adds a note at a place of its own.
    pub fn note_at(mut self, location: Location, message: impl Display) -> Diagnostic {
        self.notes.push((location, message.to_string()));
        self
    }

    pub fn note(self, message: impl Display) -> Diagnostic {
        let location = self.location;
        self.note_at(location, message)
    }

    /// This diagnostic, and then another.
    pub fn then(mut self, next: Diagnostic) -> Diagnostic {
        self.following.extend(next.into_sequence());
        self
    }

    /// This diagnostic and those that follow it.
    pub fn into_sequence(mut self) -> impl Iterator<Item = Diagnostic> {
        let following = std::mem::take(&mut self.following);
        std::iter::once(self).chain(following)
    }

    /// Succeeds if all of `verdicts` do, and otherwise fails with every one of their errors.
    pub fn all(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
        verdicts.into_iter().filter_map(Result::err).reduce(Diagnostic::then).map_or(Ok(()), Err)
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Remark => "remark",
            Severity::Note => "note",
        })
    }
}

impl Op {
    /// An error that starts with `'dialect.name' op`.
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.diagnostic(ir, Severity::Error, format!("'{}' op {message}", self.name(ir)))
    }

    /// An error that does not name the op.
    pub fn plain_error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        self.diagnostic(ir, Severity::Error, message.to_string())
    }

    pub fn diagnostic(self, ir: &Ir, severity: Severity, message: String) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, self.location(ir), message);
        diagnostic.op = Some(self);
        diagnostic
    }
}

/// Returns `op.error(ir, format!(...))` unless the condition holds: `ensure!(op, ir, rank == 2, "has rank {rank}")`.
#[macro_export]
macro_rules! ensure {
    ($op:expr, $ir:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error($ir, format_args!($($message)+)));
        }
    };
}
