//! A short text that a forked child writes and its parent can read, even once the child is dead.

use std::io;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};

#[derive(Clone, Copy)]
pub struct SharedNote(&'static [AtomicU8]);

impl SharedNote {
    const SIZE: usize = 8192;

    pub fn new() -> io::Result<Self> {
        // SAFETY: the mapping is zeroed, never unmapped, and only reached through atomics.
        unsafe {
            let start =
                mmap_anonymous(std::ptr::null_mut(), Self::SIZE, ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED)?;
            Ok(SharedNote(std::slice::from_raw_parts(start.cast(), Self::SIZE)))
        }
    }

    pub fn set(self, text: &str) {
        self.0.iter().zip(text.bytes().chain([0])).for_each(|(cell, byte)| cell.store(byte, Relaxed));
    }

    pub fn get(self) -> String {
        let bytes: Vec<u8> = self.0.iter().map(|cell| cell.load(Relaxed)).take_while(|&byte| byte != 0).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
