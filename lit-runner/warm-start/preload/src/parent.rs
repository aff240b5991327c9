//! The program as it waits before `main`. Whatever goes wrong, it exits, and lit starts the program cold.

use core::ffi::{CStr, c_char, c_int, c_long};
use core::mem::MaybeUninit;
use core::ptr::null_mut;

use crate::child;
use crate::protocol::{MAX_TEXT, MAX_WORDS, READY, Remap, Request};
use crate::sys::{self, Strings};

/// Where requests arrive. In a child it holds the arguments and the environment for good.
#[repr(C)]
pub struct Inbox {
    request: MaybeUninit<Request>,
    pub text: [c_char; MAX_TEXT],
    /// With room for the null pointers that end the arguments, the environment and an empty auxiliary vector.
    pub words: [*mut c_char; MAX_WORDS + 4],
}

/// Serves lit's requests. It returns only in a child, with the arguments for `main`.
///
/// # Safety
/// `socket` leads to lit, and `main` has not begun.
#[inline(never)]
pub unsafe fn serve(socket: c_int) -> (c_int, Strings) {
    // SAFETY: each pointer outlives its call. The new mapping is zeroed, and only we know of it.
    unsafe {
        let errno = *sys::__errno_location();
        // A signal to a test's process group must neither end us nor run one of the program's handlers.
        let mut signal_mask = [0; _];
        sys::sigprocmask(sys::SIG_SETMASK, &[u64::MAX; _], Some(&mut signal_mask));
        let flags = sys::MAP_PRIVATE | sys::MAP_ANONYMOUS;
        let inbox = sys::mmap(null_mut(), size_of::<Inbox>(), sys::PROT_READ_WRITE, flags, -1, 0);
        let Some(thread) = Thread::current() else { sys::_exit(1) };
        if inbox == sys::MAP_FAILED || has_timer() {
            sys::_exit(1);
        }
        let inbox = &mut *inbox.cast::<Inbox>();
        sys::dl_iterate_phdr(name_library, &socket);
        sys::tell(socket, READY);

        loop {
            let (request, files) = receive(socket, inbox);
            match request {
                Request::Remap(remap) => map_over(remap, files[0]),
                Request::Fork(fork) if thread.fork() => {
                    let arguments = child::take_over(socket, &fork, inbox, files, thread.process);
                    sys::sigprocmask(sys::SIG_SETMASK, &signal_mask, None);
                    *sys::__errno_location() = errno;
                    return (fork.arguments as c_int, arguments);
                }
                Request::Fork(_) => {}
            }
            for file in files.into_iter().filter(|&file| file >= 0) {
                sys::close(file);
            }
        }
    }
}

/// A child does not inherit what `alarm` and `setitimer` set.
fn has_timer() -> bool {
    (0..3).any(|which| {
        let mut timer = [0; _];
        // SAFETY: the array is as large as an `itimerval`.
        unsafe { sys::getitimer(which, &mut timer) };
        timer != [0; _]
    })
}

extern "C" fn name_library(object: &sys::LoadedObject, _: usize, &socket: &c_int) -> c_int {
    // SAFETY: the loader gives each object a name.
    let path = unsafe { CStr::from_ptr(object.path) }.to_bytes();
    // The program's own is empty.
    if !path.is_empty() {
        sys::tell(socket, path);
    }
    0
}

/// The next request, and the descriptors that came with it; the others are -1.
fn receive(socket: c_int, inbox: &mut Inbox) -> (Request, [c_int; 4]) {
    let mut attachment = sys::Attachment { header: [0; _], files: [-1; _] };
    let mut buffer = sys::Buffer { start: (&raw mut *inbox).cast(), length: size_of::<Request>() + MAX_TEXT };
    let mut message = sys::Message {
        name: null_mut(),
        name_length: 0,
        buffers: &mut buffer,
        buffer_count: 1,
        attachment: &mut attachment,
        attachment_size: size_of::<sys::Attachment>(),
        flags: 0,
    };
    // SAFETY: the message describes memory of ours, and what lit sends starts with a `Request`.
    unsafe {
        // A flag means that something was cut off.
        if sys::recvmsg(socket, &mut message, 0) <= 0 || message.flags != 0 {
            sys::_exit(0);
        }
        (inbox.request.assume_init(), attachment.files)
    }
}

/// # Safety
/// The file holds the same bytes as the memory that it replaces.
unsafe fn map_over(Remap { address, length, offset, protection }: Remap, file: c_int) {
    let flags = sys::MAP_PRIVATE | sys::MAP_FIXED;
    if unsafe { sys::mmap(address as _, length as _, protection as _, flags, file, offset) } == sys::MAP_FAILED {
        sys::_exit(1);
    }
}

/// What glibc has told the kernel about the only thread, and a child must tell it again.
struct Thread {
    process: c_int,
    /// Where glibc keeps the thread's id.
    id: *mut c_int,
    robust_list: (usize, usize),
}

impl Thread {
    fn current() -> Option<Thread> {
        let (mut id, mut head, mut size) = (null_mut::<c_int>(), 0usize, 0usize);
        // SAFETY: both calls only fill in these variables.
        let is_known = unsafe {
            sys::prctl(sys::PR_GET_TID_ADDRESS, &raw mut id) == 0
                && sys::syscall(sys::SYS_GET_ROBUST_LIST, 0usize, &raw mut head, &raw mut size) == 0
        };
        is_known.then_some(Thread { process: sys::getpid(), id, robust_list: (head, size) })
    }

    /// Like `fork`, but the new process is our sibling. So lit waits for it, and sees it end, as after a cold start.
    /// Gives `true` in that process.
    ///
    /// # Safety
    /// There is no other thread.
    unsafe fn fork(&self) -> bool {
        let flags = sys::CLONE_PARENT | sys::CLONE_CHILD_SETTID | sys::CLONE_CHILD_CLEARTID | sys::SIGCHLD;
        // Architectures differ in which of the last two is the id's place. The other is unused with these flags.
        let pid: c_long = unsafe { sys::syscall(sys::SYS_CLONE, flags, 0usize, 0usize, self.id, self.id) };
        match pid {
            ..0 => sys::_exit(1),
            0 => _ = unsafe { sys::syscall(sys::SYS_SET_ROBUST_LIST, self.robust_list.0, self.robust_list.1) },
            1.. => {}
        }
        pid == 0
    }
}
