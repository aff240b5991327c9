//! FlexBuffers, in which custom and composite ops keep their attributes: numbers, strings, arrays and dictionaries.

mod read;
pub mod tensors;
mod write;

pub use read::{decode, flex_node};
pub use write::{Lists, custom_options, encode};

/// The attributes of a composite or custom call, as they would be written once they have been read.
pub fn reencode(bytes: &[u8]) -> crate::Fallible<Vec<u8>> {
    encode(decode(bytes)?, Lists::Untyped)
}

/// The same dictionary with another number under `key`, in place. `None` if that is too wide for its slot.
pub fn with_number(bytes: &[u8], key: &str, number: u64) -> Option<Vec<u8>> {
    let index = decode(bytes).ok()?.as_dictionary()?.iter().position(|entry| entry.name == key)?;
    let (rest, &[tag, root_width]) = bytes.split_last_chunk()?;
    let (values, root) = rest.split_at_checked(rest.len().checked_sub(root_width.into())?)?;
    let back = root.iter().rfold(0usize, |offset, &byte| offset << 8 | usize::from(byte));
    let (number, width) = (number.to_le_bytes(), 1 << (tag & 3));
    let (mut changed, at) = (bytes.to_vec(), values.len().checked_sub(back)? + index * width);
    changed.get_mut(at..at + width)?.copy_from_slice(&number[..width]);
    number[width..].iter().all(|&byte| byte == 0).then_some(changed)
}
