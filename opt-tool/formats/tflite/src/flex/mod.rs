//! FlexBuffers, in which custom and composite ops keep their attributes: numbers, strings, arrays and dictionaries.

mod read;
mod write;

pub use read::decode;
pub use write::{Lists, encode};
