//! The little of glibc and Linux that this library needs. It is compiled without Cargo, so without the `libc` crate.

use core::ffi::{c_char, c_int, c_long, c_uint, c_void};

/// An array of strings with a null pointer at its end, such as `argv`.
pub type Strings = *mut *mut c_char;
pub type SignalSet = [u64; 16];

const IS_X86: bool = cfg!(target_arch = "x86_64");
pub const SYS_CLONE: c_long = if IS_X86 { 56 } else { 220 };
pub const SYS_SET_ROBUST_LIST: c_long = if IS_X86 { 273 } else { 99 };
pub const SYS_GET_ROBUST_LIST: c_long = if IS_X86 { 274 } else { 100 };

pub const CLONE_PARENT: usize = 0x8000;
pub const CLONE_CHILD_CLEARTID: usize = 0x20_0000;
pub const CLONE_CHILD_SETTID: usize = 0x100_0000;
pub const F_DUPFD_CLOEXEC: c_int = 1030;
pub const MAP_PRIVATE: c_int = 0x2;
pub const MAP_FIXED: c_int = 0x10;
pub const MAP_ANONYMOUS: c_int = 0x20;
pub const MAP_FAILED: *mut c_void = usize::MAX as _;
pub const MSG_NOSIGNAL: c_int = 0x4000;
pub const PR_SET_MM: c_int = 35;
pub const PR_SET_MM_MAP: usize = 14;
pub const PR_GET_TID_ADDRESS: c_int = 40;
pub const PROT_READ_WRITE: c_int = 0x3;
pub const RTLD_NEXT: *mut c_void = usize::MAX as _;
pub const SIG_SETMASK: c_int = 2;
pub const SIGCHLD: usize = 17;
pub const SOCK_SEQPACKET: c_int = 5;
pub const SOL_SOCKET: c_int = 1;
pub const SO_TYPE: c_int = 3;

/// `struct iovec`.
#[repr(C)]
pub struct Buffer {
    pub start: *mut u8,
    pub length: usize,
}

/// `struct msghdr`.
#[repr(C)]
pub struct Message {
    pub name: *mut c_void,
    pub name_length: c_uint,
    pub buffers: *mut Buffer,
    pub buffer_count: usize,
    pub attachment: *mut Attachment,
    pub attachment_size: usize,
    pub flags: c_int,
}

/// `struct cmsghdr`, with room for four descriptors.
#[repr(C)]
pub struct Attachment {
    pub header: [usize; 2],
    pub files: [c_int; 4],
}

/// The start of `struct dl_phdr_info`.
#[repr(C)]
pub struct LoadedObject {
    pub address: usize,
    pub path: *const c_char,
}

/// `struct prctl_mm_map`.
#[repr(C)]
pub struct MemoryMap {
    pub code: [u64; 2],
    pub data: [u64; 2],
    pub heap: [u64; 2],
    pub stack_start: u64,
    pub arguments: [u64; 2],
    pub variables: [u64; 2],
    pub auxiliary_vector: u64,
    pub auxiliary_size: u32,
    pub program_file: c_int,
}

#[link(name = "c")]
unsafe extern "C" {
    pub static mut environ: Strings;

    pub safe fn __errno_location() -> *mut c_int;
    pub safe fn _exit(status: c_int) -> !;
    pub safe fn fchdir(folder: c_int) -> c_int;
    pub safe fn getpid() -> c_int;
    pub safe fn umask(mask: c_uint) -> c_uint;

    pub fn close(file: c_int) -> c_int;
    pub fn dl_iterate_phdr(visit: extern "C" fn(&LoadedObject, usize, &c_int) -> c_int, data: &c_int) -> c_int;
    pub fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    pub fn dup2(file: c_int, number: c_int) -> c_int;
    pub fn fcntl(file: c_int, command: c_int, ...) -> c_int;
    pub fn getitimer(which: c_int, timer: &mut [c_long; 4]) -> c_int;
    pub fn getsockopt(socket: c_int, level: c_int, name: c_int, value: &mut c_int, size: &mut c_uint) -> c_int;
    pub fn mmap(at: *mut c_void, size: usize, protection: c_int, flags: c_int, file: c_int, from: u64) -> *mut c_void;
    pub fn prctl(option: c_int, ...) -> c_int;
    pub fn recvmsg(socket: c_int, message: &mut Message, flags: c_int) -> isize;
    pub fn sbrk(increment: isize) -> *mut c_void;
    pub fn send(socket: c_int, bytes: *const c_void, length: usize, flags: c_int) -> isize;
    pub fn sigprocmask(how: c_int, new: &SignalSet, old: Option<&mut SignalSet>) -> c_int;
    pub fn syscall(number: c_long, ...) -> c_long;
}

/// Sends a message to lit. If lit has gone, nothing is left to do.
pub fn tell(socket: c_int, message: &[u8]) {
    // SAFETY: the pointer and length describe `message`.
    if unsafe { send(socket, message.as_ptr().cast(), message.len(), MSG_NOSIGNAL) } < 0 {
        _exit(1);
    }
}
