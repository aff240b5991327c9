//! The four programs, each a [`Tool`](relit_support::Tool) that `main` and lit both call.

mod command_line;
mod count;
mod file_check;
mod file_check_args;
mod not;
mod split_file;

pub use command_line::EarlyExit;
pub use count::count;
pub use file_check::{GAVE_UP, file_check};
pub use file_check_args::FileCheckArgs;
pub use not::{Ending, Negation, not};
pub use split_file::{Part, split_file, split_parts};
