//! The stamp by which lit knows a program of its own build, and so may call the tool as a function in its place.
//!
//! A file's name, folder and age prove nothing: LLVM's FileCheck or a wrapper script can have the same.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use elf::endian::NativeEndian;
use elf::file::{FileHeader, parse_ident};
use elf::segment::SegmentTable;

/// An ELF note with a digest of the tools' sources.
#[repr(C)]
pub struct Stamp {
    /// The lengths of the owner's name and of the digest, and the note's type.
    header: [u32; 3],
    text: [u8; 24],
}

impl Stamp {
    pub const fn new(digest: &str) -> Stamp {
        let mut text = *b"relit\0\0\0................";
        text.split_at_mut(8).1.copy_from_slice(digest.as_bytes());
        Stamp { header: [6, 16, 1], text }
    }

    pub fn is_in(&self, program: &Path) -> bool {
        let read = |(start, length): (u64, u64)| {
            let (mut file, mut bytes) = (File::open(program).ok()?, Vec::new());
            file.seek(SeekFrom::Start(start)).and_then(|_| file.take(length).read_to_end(&mut bytes)).ok()?;
            Some(bytes)
        };
        let parts = match cfg!(target_os = "linux") {
            true => read((0, 4096)).and_then(|start| notes(&start)).unwrap_or_default(),
            false => vec![(0, u64::MAX)],
        };
        parts.into_iter().filter_map(read).any(|bytes| memchr::memmem::find(&bytes, &self.text).is_some())
    }
}

/// The place and length of the notes of an ELF program that has this `start`. Some linkers put them far into the file.
fn notes(start: &[u8]) -> Option<Vec<(u64, u64)>> {
    let (ident, rest) = start.split_at_checked(elf::abi::EI_NIDENT)?;
    let header = FileHeader::parse_tail(parse_ident::<NativeEndian>(ident).ok()?, rest).ok()?;
    let table = SegmentTable::new(header.endianness, header.class, start.get(header.e_phoff as usize..)?);
    let segments = table.iter().take(header.e_phnum.into());
    Some(segments.filter(|it| it.p_type == elf::abi::PT_NOTE).map(|it| (it.p_offset, it.p_filesz)).collect())
}

/// Stamps the program that it stands in, and gives the [`Stamp`]. The programs' build script supplies the digest.
#[macro_export]
macro_rules! stamp {
    () => {{
        #[used]
        #[cfg_attr(target_os = "linux", unsafe(link_section = ".note.relit"))]
        static STAMP: $crate::Stamp = $crate::Stamp::new(env!("RELIT_SOURCE_DIGEST"));
        std::hint::black_box(&STAMP)
    }};
}
