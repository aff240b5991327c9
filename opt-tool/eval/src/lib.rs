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
//! A `compute` line is a `kernel` that is one expression, such as `gather($params, $indices, $axis)`. Each part is read
//! as the type that its place asks for (see [`FromOperand`] and [`FromResult`]), so one plain function serves ops of
//! several dialects, whether their axis is an operand or an attribute.
//!
//! Constants, terminators that only hand on their operands, and branches with one successor need no kernel.
//! The machine holds every result to its type, so a kernel need not check that, nor mind the signedness of its results.

mod buffer;
mod constants;
mod datum;
mod entry;
mod fault;
mod heap;
mod kernel;
mod lanes;
mod lifting;
mod machine;
mod operands;
mod parts;
mod plan;
pub mod strings;
pub mod text;
pub mod types;

pub use buffer::Buffer;
pub use constants::{attr_of, datum_of, fold};
pub use datum::{Custom, Datum, Variable};
pub use entry::{Initializers, Supplies, open_inputs};
pub use fault::{Fault, FaultKind, OrFault, Result};
pub use kernel::{ChoosesSuccessor, IntoResults, Kernel, KernelsByName, Lifts, OnRealValues, Results};
pub use lanes::{JoinsLanes, Lanes};
pub use machine::{Effect, External, Host, Limits, Machine};
pub use operands::Operands;
pub use parts::{FromOperand, FromResult, Group, Outcome, Typed, UnspecifiedIf};
