//! Mapped files whose large constants are used where they lie.

use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::sync::{Mutex, MutexGuard};

use memmap2::Mmap;

use super::{huge_pages, large};

/// The addresses of each open [`LentFile`], and whether anything has been borrowed from it.
static OPEN: Mutex<Vec<(Range<usize>, bool)>> = Mutex::new(Vec::new());

fn open() -> MutexGuard<'static, Vec<(Range<usize>, bool)>> {
    OPEN.lock().expect("lending does not panic")
}

pub(super) fn addresses(bytes: &[u8]) -> Range<usize> {
    bytes.as_ptr().addr()..bytes.as_ptr().addr() + bytes.len()
}

/// While this lives, [`Dense::from_slice`](crate::Dense::from_slice) and [`Blob::new`](crate::Blob::new) do not copy
/// large parts of it. Such a constant dies with it: reading one later crashes, and cannot give a wrong number.
pub struct LentFile(Option<Mmap>);

impl LentFile {
    pub fn new(map: Mmap) -> LentFile {
        open().push((addresses(&map), false));
        LentFile(Some(map))
    }
}

impl Deref for LentFile {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Drop for LentFile {
    fn drop(&mut self) {
        let own = addresses(self);
        let was_borrowed = open().extract_if(.., |(range, _)| *range == own).any(|(_, was_borrowed)| was_borrowed);
        if was_borrowed {
            large::forget_within(own);
            large::return_pages(self);
            std::mem::forget(self.0.take());
        }
    }
}

pub(super) fn is_lent(bytes: &[u8]) -> bool {
    open().iter().any(|(range, _)| range.contains(&bytes.as_ptr().addr()))
}

/// `bytes` themselves, if they are many and lie in a [`LentFile`].
pub(super) fn borrow(bytes: &[u8]) -> Option<Cow<'static, [u8]>> {
    crate::require(bytes.len() >= huge_pages::SMALLEST)?;
    open().iter_mut().find(|(range, _)| range.contains(&bytes.as_ptr().addr()))?.1 = true;
    // SAFETY: the file is now never unmapped, so these addresses hold these bytes or else fault.
    Some(Cow::Borrowed(unsafe { std::slice::from_raw_parts(bytes.as_ptr(), bytes.len()) }))
}

#[test]
fn a_constant_lies_in_its_file_and_is_forgotten_with_it() {
    use crate::{Dense, Type};
    let bytes = Vec::from_iter((0..huge_pages::SMALLEST).map(|at| (at % 251) as u8));
    let mut map = memmap2::MmapMut::map_anon(bytes.len()).unwrap();
    map.copy_from_slice(&bytes);
    let (file, ty) = (LentFile::new(map.make_read_only().unwrap()), Type::tensor(&[bytes.len() as i64], Type::i8()));
    assert_eq!(Dense::from_slice(ty, &file).bytes().as_ptr(), file.as_ptr());
    drop(file);
    assert_eq!(Dense::from_slice(ty, &bytes).bytes(), bytes);
}
