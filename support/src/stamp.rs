//! The stamp by which lit knows a program of its own build, and so may call the tool as a function in its place.
//!
//! A file's name, folder and age prove nothing: LLVM's FileCheck or a wrapper script can have the same.

use std::io::Read;
use std::path::Path;

/// An ELF note with a digest of the tools' sources. The linker puts notes at the start of a program.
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
        let searched = if cfg!(target_os = "linux") { 4096 } else { u64::MAX };
        let mut start = Vec::with_capacity(4096);
        std::fs::File::open(program).and_then(|file| file.take(searched).read_to_end(&mut start)).is_ok()
            && memchr::memmem::find(&start, &self.text).is_some()
    }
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
