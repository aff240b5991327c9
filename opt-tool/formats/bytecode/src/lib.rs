//! MLIR's bytecode, and the portable [`artifact`]s that StableHLO builds on it.
//!
//! A file is a header and sections: tables of strings, op names, attributes, types and properties, and the ops, which
//! refer to those by number. `read` and `write` handle that frame, and `entries` the attributes and types of each
//! dialect. Those of a dialect that has no encoding are stored as text.

pub mod artifact;
mod bytes;
mod entries;
mod layout;
mod properties;
mod read;
mod use_lists;
mod write;

pub use layout::NEWEST_VERSION;
pub use read::{is_bytecode, read};
pub use write::{Pieces, WriteOptions, stored_as_text, write};

/// What is wrong with a file.
type Fallible<T> = Result<T, String>;
