//! FlexBuffers, in which custom and composite ops keep their attributes: numbers, strings, arrays and dictionaries.

mod read;
mod write;

pub use read::decode;
pub use write::{Lists, encode};

/// The attributes of a composite or custom call, as they would be written once they have been read.
pub fn reencode(bytes: &[u8]) -> crate::Fallible<Vec<u8>> {
    encode(decode(bytes)?, Lists::Untyped)
}
