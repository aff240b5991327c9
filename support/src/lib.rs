//! What relit's tools share: the calling convention, LLVM-style flags, safe file output, the programs' stamp and the
//! form of `expected-error` comments.
//!
//! This crate depends on no other crate of the workspace, and knows nothing of any one tool.

pub mod expectation;
pub mod flags;
mod heap;
mod invocation;
mod io_error;
mod output;
mod stamp;
mod suggest;

pub use heap::grow_heap_in_large_steps;
pub use invocation::{Environment, Invocation, Tool, run_as_process};
pub use io_error::{cannot, crash_if_out_of_memory, describe_io_error};
pub use output::{descriptor_named, is_same_file, is_test_file, replace_file};
pub use stamp::Stamp;
pub use suggest::nearest_name;
