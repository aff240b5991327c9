//! The bytes that follow a model in its file. They are usually a ZIP archive of files such as labels, whose directory
//! counts from the start of the whole file.

use crate::Fallible;
use relit_ir::require;

const END_MARK: &[u8] = b"PK\x05\x06";
const END_SIZE: usize = 22;
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
const ENTRY_SIZE: usize = 46;

/// The appendix as it must be to start at `position` in a file.
pub fn moved_to(position: usize, appendix: &[u8]) -> Fallible<Vec<u8>> {
    let mut bytes = appendix.to_vec();
    // An archive ends with a record and a comment, whose length the record gives.
    let is_end = |&at: &usize| {
        bytes[at..].starts_with(END_MARK) && number(&bytes, at + 20, 2) == Some(bytes.len() - at - END_SIZE)
    };
    if let Some(end) = (0..(bytes.len() + 1).saturating_sub(END_SIZE)).rev().take(1 << 16).find(is_end) {
        move_archive(&mut bytes, end, position)
            .ok_or("the ZIP archive after the model is corrupt, or needs offsets of 64 bits")?;
    }
    Ok(bytes)
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(bytes.get(at..at + size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn move_archive(bytes: &mut [u8], end: usize, position: usize) -> Option<()> {
    let mut entry = end.checked_sub(number(bytes, end + 12, 4)?)?;
    let (old, new) = (number(bytes, end + 16, 4)?, position + entry);
    let mut offsets = vec![end + 16];
    while entry < end {
        require(bytes[entry..].starts_with(ENTRY_MARK))?;
        offsets.push(entry + 42);
        // A name, extra fields and a comment follow.
        entry += ENTRY_SIZE + [28, 30, 32].map(|at| number(bytes, entry + at, 2)).into_iter().sum::<Option<usize>>()?;
    }
    for at in offsets {
        let offset = u32::try_from((number(bytes, at, 4)? + new).checked_sub(old)?).ok()?;
        bytes[at..at + 4].copy_from_slice(&offset.to_le_bytes());
    }
    Some(())
}

#[test]
fn the_offsets_of_an_archive_follow_it() {
    let entry = |offset: u32| [ENTRY_MARK, &[0; 24], &[1, 0], &[0; 12], &offset.to_le_bytes(), b"n"].concat();
    let end = |offset: u32| [END_MARK, &[0; 8], &47u32.to_le_bytes(), &offset.to_le_bytes(), &[0, 0]].concat();
    let archive = |start: u32| [b"files".to_vec(), entry(start), end(start + 5)].concat();
    assert_eq!(moved_to(1000, &archive(64)), Ok(archive(1000)));
    assert!(moved_to(1 << 32, &archive(0)).is_err());
    assert_eq!(moved_to(1000, b"no archive").unwrap(), b"no archive");
}
