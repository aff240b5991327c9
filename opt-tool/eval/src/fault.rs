//! Why a run has no result.

use std::fmt::{self, Display};

use relit_ir::{Diagnostic, Ir, Op};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The program stops with an error, as on a failed assertion or on shapes that do not fit.
    Trap,
    /// The program may do anything, as on an index out of bounds.
    Undefined,
    /// The op's results are poison. The machine goes on, until an op that cannot be speculated reads them.
    Poison,
    /// The program may be fine, but no kernel covers this op or this use of it.
    Unsupported,
    /// The run passed its limit of steps, and may never end.
    OutOfSteps,
    /// The run passed a limit on memory or depth.
    Limit,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// The innermost op that was running. The machine fills it in.
    pub op: Option<Op>,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Display) -> Fault {
        Fault { kind, message: message.to_string(), op: None }
    }

    pub fn trap(message: impl Display) -> Fault {
        Fault::new(FaultKind::Trap, message)
    }

    pub fn undefined(message: impl Display) -> Fault {
        Fault::new(FaultKind::Undefined, message)
    }

    pub fn poison(message: impl Display) -> Fault {
        Fault::new(FaultKind::Poison, message)
    }

    /// `what` completes "has no kernel for".
    pub fn unsupported(what: impl Display) -> Fault {
        Fault::new(FaultKind::Unsupported, format_args!("has no kernel for {what}"))
    }

    pub fn at(mut self, op: Op) -> Fault {
        self.op.get_or_insert(op);
        self
    }

    /// Whether this is the program's own doing, rather than a shortcoming of the run.
    pub fn is_of_program(&self) -> bool {
        matches!(self.kind, FaultKind::Trap | FaultKind::Undefined | FaultKind::Poison)
    }

    /// An error at the op that was running, or else at `fallback`.
    pub fn diagnostic(&self, ir: &Ir, fallback: Op) -> Diagnostic {
        self.op.unwrap_or(fallback).error(ir, self)
    }
}

/// Reads on from the name of the op.
impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lead = match self.kind {
            FaultKind::Trap => "failed: ",
            FaultKind::Undefined => "has undefined behavior: ",
            FaultKind::Poison => "gives poison: ",
            FaultKind::Unsupported | FaultKind::OutOfSteps | FaultKind::Limit => "",
        };
        write!(out, "{lead}{}", self.message)
    }
}

/// Says what it means that an `Option` is `None`, or that a condition is false.
pub trait OrFault: Sized {
    type Value;

    fn or_fault(self, fault: impl FnOnce() -> Fault) -> Result<Self::Value>;

    /// For the `None` of a tensor operation that refuses its arguments.
    fn valid(self) -> Result<Self::Value> {
        self.or_trap("it has no result for these operands")
    }

    fn or_trap(self, message: impl Display) -> Result<Self::Value> {
        self.or_fault(|| Fault::trap(message))
    }

    fn or_undefined(self, message: impl Display) -> Result<Self::Value> {
        self.or_fault(|| Fault::undefined(message))
    }

    fn or_poison(self, message: impl Display) -> Result<Self::Value> {
        self.or_fault(|| Fault::poison(message))
    }

    /// `what` completes "has no kernel for".
    fn or_unsupported(self, what: impl Display) -> Result<Self::Value> {
        self.or_fault(|| Fault::unsupported(what))
    }
}

impl<T> OrFault for Option<T> {
    type Value = T;

    fn or_fault(self, fault: impl FnOnce() -> Fault) -> Result<T> {
        self.ok_or_else(fault)
    }
}

impl OrFault for bool {
    type Value = ();

    fn or_fault(self, fault: impl FnOnce() -> Fault) -> Result<()> {
        if self { Ok(()) } else { Err(fault()) }
    }
}
