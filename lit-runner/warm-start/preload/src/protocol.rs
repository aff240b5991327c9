//! What lit and a parent say to each other, over a socket that keeps the bounds of messages.
//!
//! The parent gets the socket as its standard input. Just before `main` it sends the path of each library that it has
//! loaded, and then [`READY`]. From there on it serves each [`Request`], and it ends when the socket closes.

/// No path is this.
pub const READY: &[u8] = b"\0";

/// With this value, `LD_BIND_NOW` is lit's own, and the program must not see it.
pub const OUR_BIND_NOW: &str = "lit-warm-start";

/// The most bytes of arguments and variables in a request.
pub const MAX_TEXT: usize = 128 << 10;
/// The most arguments and variables in a request.
pub const MAX_WORDS: usize = 8 << 10;
/// In place of a umask, to keep the parent's.
pub const SAME_UMASK: u64 = u64::MAX;

/// The start of each of lit's messages.
#[derive(Clone, Copy)]
#[repr(C, u64)]
pub enum Request {
    /// The arguments and then the variables follow, each ended by a zero. The three streams and the working folder are
    /// attached. The child answers with its process id before it runs anything, or with 0 if it will not.
    Fork(Fork),
    /// The file to map is attached. There is no answer.
    Remap(Remap),
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fork {
    pub arguments: u64,
    pub variables: u64,
    pub umask: u64,
    pub layout: Layout,
}

/// Where the parent's parts are, as `/proc/PID/stat` tells. The kernel wants these with the place of new arguments.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layout {
    pub code: [u64; 2],
    pub data: [u64; 2],
    pub heap_start: u64,
    pub stack_start: u64,
}

/// Replaces memory that cannot be written with a part of a file that holds the same bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Remap {
    pub address: u64,
    pub length: u64,
    pub offset: u64,
    pub protection: u64,
}

impl Request {
    /// The bytes to send. The variant's own are all that the receiver reads.
    pub fn as_bytes(&self) -> &[u8] {
        let size = match self {
            Request::Fork(fork) => size_of_val(fork),
            Request::Remap(remap) => size_of_val(remap),
        };
        // SAFETY: the tag and the variant's fields are all `u64`, so there is no padding among them.
        unsafe { core::slice::from_raw_parts((&raw const *self).cast(), size_of::<u64>() + size) }
    }
}
