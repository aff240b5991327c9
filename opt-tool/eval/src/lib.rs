//! Runs IR. This crate knows no dialect: each op brings its own [`Kernel`], from a line of its definition file.
//!
//! ```text
//! extend add
//!   kernel kernels::binary(BinaryOp::Add)
//! extend if
//!   control kernels::conditional
//! ```
//!
//! ```text
//! fn binary(op: Add, ir: &Ir, args: &mut Operands, function: BinaryOp) -> Result<Tensor<'static>> {
//!     args.tensor(op.lhs(ir))?.binary(function, args.tensor(op.rhs(ir))?).valid()
//! }
//!
//! fn conditional(op: If, ir: &Ir, args: &mut Operands, machine: &mut Machine) -> Result<Vec<Datum>> {
//!     let branch = if args.bool(op.condition(ir))? { op.then_branch(ir) } else { op.else_branch(ir) };
//!     machine.run_region(branch, Vec::new())
//! }
//! ```
//!
//! A `kernel` sees only its operands, so [`fold`] can call it too. A `control` kernel also gets the [`Machine`], to
//! run regions, call functions and reach variables. Either returns a `Result` of anything that is [`IntoResults`].
//!
//! Constants, terminators that only hand on their operands, and branches with one successor need no kernel.
//! The machine holds every result to its type, so a kernel need not check that, nor mind the signedness of its results.

mod constants;
mod datum;
mod fault;
mod kernel;
mod lifting;
mod machine;
mod operands;
mod plan;
pub mod strings;
pub mod text;
pub mod types;

pub use constants::{attr_of, datum_of, fold};
pub use datum::{Custom, Datum, Variable};
pub use fault::{Fault, FaultKind, OrFault, Result};
pub use kernel::{ChoosesSuccessor, IntoResults, Kernel, Lifts, OnRealValues, Results};
pub use machine::{Effect, External, Host, Limits, Machine};
pub use operands::Operands;
