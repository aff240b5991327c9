//! One copy of the compilers' code in huge pages, for all parents of all workers.
//!
//! A fork does not inherit the page tables of mapped files. Each child faults in thousands of pages of `libLLVM` again,
//! and unmaps them when it exits, which is a third of its time. In pages of 2 MiB the same code takes a few dozen faults.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use relit_warm_preload::protocol::Remap;
use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::mm::{MapFlags, ProtFlags, mmap, mmap_anonymous, munmap};

use super::elf_file::is_llvm_library;
use super::files::Version;
use super::proc::{self, Mapping};
use super::{MEMORY_SHARES, memory_file};

const PAGE: u64 = 2 << 20;
const MAX_MEMORY: u64 = 512 << 20;

/// Whole huge pages of a parent's addresses that show a file and cannot be written.
pub struct Code {
    path: PathBuf,
    version: Version,
    file_offset: u64,
    address: u64,
    length: u64,
    protection: ProtFlags,
}

/// The parts of `program`, and of LLVM's libraries, that are worth moving. Other large libraries are hardly used.
pub fn movable_code(mappings: &[Mapping], program: Option<&Path>) -> Vec<Code> {
    let movable = |mapping: &Mapping| {
        let protection = match &*mapping.permissions {
            "r--p" => ProtFlags::READ,
            "r-xp" => ProtFlags::READ | ProtFlags::EXEC,
            _ => return None,
        };
        let address = mapping.addresses.start.next_multiple_of(PAGE);
        let length = (mapping.addresses.end / PAGE * PAGE).checked_sub(address).filter(|&length| length > 0)?;
        let is_wanted = Some(&*mapping.path) == program || is_llvm_library(&mapping.path);
        // Only a file that starts at a huge page is cut at the same places in every parent.
        let is_aligned = mappings.iter().find(|first| first.path == mapping.path)?.addresses.start % PAGE == 0;
        let version = Version::of(&mapping.path).filter(|version| version.inode == mapping.inode)?;
        let file_offset = mapping.file_offset + (address - mapping.addresses.start);
        let code = Code { path: mapping.path.clone(), version, file_offset, address, length, protection };
        (is_wanted && is_aligned && mapping.private_memory == 0).then_some(code)
    };
    mappings.iter().filter_map(movable).collect()
}

pub struct HugePages {
    pages: File,
    /// A line for each [`Code`] that was tried: what it is, and its offset in `pages` if that worked.
    index: File,
}

impl HugePages {
    pub fn new() -> io::Result<HugePages> {
        Ok(HugePages { pages: memory_file("lit-warm-code")?, index: memory_file("lit-warm-index")? })
    }

    /// The lock is a process's own, and is released if that is killed.
    pub fn try_lock(&self) -> Option<Locked<'_>> {
        fcntl_lock(&self.index, FlockOperation::NonBlockingLockExclusive).ok().map(|()| Locked(self))
    }
}

impl AsFd for HugePages {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pages.as_fd()
    }
}

pub struct Locked<'a>(&'a HugePages);

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        let _ = fcntl_lock(&self.0.index, FlockOperation::Unlock);
    }
}

impl Locked<'_> {
    /// Makes the copy, unless there is one.
    pub fn copy_of(&self, code: &Code) -> io::Result<Remap> {
        let mut index = &self.0.index;
        let name = format!("{:?} {} {} at ", code.version, code.file_offset, code.length);
        let mut lines = vec![0; index.metadata()?.len() as usize];
        index.read_exact_at(&mut lines, 0)?;
        let offset = match String::from_utf8_lossy(&lines).lines().find_map(|line| line.strip_prefix(&name)) {
            Some(offset) => offset.parse().map_err(io::Error::other)?,
            None => {
                let end = self.0.pages.metadata()?.len();
                let copied = self.append(code, end);
                let place = if copied.is_ok() { end.to_string() } else { "no place".into() };
                index.write_all(format!("{name}{place}\n").as_bytes())?;
                copied.or_else(|error| self.0.pages.set_len(end).and(Err(error)))?;
                end
            }
        };
        Ok(Remap { address: code.address, length: code.length, offset, protection: code.protection.bits().into() })
    }

    fn append(&self, code: &Code, end: u64) -> io::Result<()> {
        if end + code.length > MAX_MEMORY.min(proc::memory_limit() / MEMORY_SHARES) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let source = File::open(&code.path)?;
        self.0.pages.set_len(end + code.length)?;
        for offset in (0..code.length).step_by(PAGE as usize) {
            fill_huge_page(&self.0.pages, end + offset, |page| source.read_exact_at(page, code.file_offset + offset))?;
        }
        if Version::new(&source.metadata()?) == code.version { Ok(()) } else { Err(io::Error::other("it changed")) }
    }
}

/// Makes one huge page of `file`, at `offset`, and has `fill` write it. This needs Linux 6.1.
fn fill_huge_page(file: &File, offset: u64, fill: impl FnOnce(&mut [u8]) -> io::Result<()>) -> io::Result<()> {
    const SIZE: usize = PAGE as usize;
    // The kernel only collapses a range that has something in it.
    file.write_all_at(&[0], offset)?;
    // SAFETY: the file is mapped within addresses that are reserved here, and nobody else uses this part of it yet.
    unsafe {
        let room = mmap_anonymous(std::ptr::null_mut(), 2 * SIZE, ProtFlags::empty(), MapFlags::PRIVATE)?;
        let start = room.map_addr(|address| address.next_multiple_of(SIZE));
        let (protection, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED | MapFlags::FIXED);
        let filled = mmap(start, SIZE, protection, flags, file, offset).map_err(io::Error::from).and_then(|page| {
            if libc::madvise(page, SIZE, libc::MADV_COLLAPSE) != 0 {
                return Err(io::Error::last_os_error());
            }
            fill(std::slice::from_raw_parts_mut(page.cast(), SIZE))
        });
        munmap(room, 2 * SIZE)?;
        filled
    }
}
