//! The two places where this library gets control: before any other constructor, and in place of `main`.

use core::ffi::{CStr, c_int, c_void};
use core::sync::atomic::{AtomicI32, AtomicPtr, AtomicU64, Ordering::Relaxed};

use crate::parent;
use crate::protocol::OUR_BIND_NOW;
use crate::sys::{self, Strings};

type Main = unsafe extern "C" fn(c_int, Strings, Strings) -> c_int;
type StartMain = unsafe extern "C" fn(Main, c_int, Strings, usize, usize, usize, usize) -> c_int;

/// The socket waits here, out of the way of the descriptors that constructors open.
const SOCKET_NUMBER: c_int = 60;

static SOCKET: AtomicI32 = AtomicI32::new(-1);
static ENVIRONMENT_DIGEST: AtomicU64 = AtomicU64::new(0);
static PROGRAM_MAIN: AtomicPtr<c_void> = AtomicPtr::new(core::ptr::null_mut());

#[cfg(as_library)]
#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: unsafe extern "C" fn(c_int, Strings, Strings) = hide_from_program;

/// Takes the socket and our settings of the loader out of sight of the program, and so of its children.
unsafe extern "C" fn hide_from_program(_: c_int, _: Strings, variables: Strings) {
    let (mut kind, mut size) = (0, size_of::<c_int>() as _);
    // SAFETY: the loader passes the environment, and no other code is running.
    unsafe {
        sys::getsockopt(0, sys::SOL_SOCKET, sys::SO_TYPE, &mut kind, &mut size);
        if kind != sys::SOCK_SEQPACKET {
            return;
        }
        match sys::fcntl(0, sys::F_DUPFD_CLOEXEC, SOCKET_NUMBER) {
            -1 => sys::_exit(1),
            socket => SOCKET.store(socket, Relaxed),
        }
        sys::dup2(1, 0);

        let mut end = variables;
        for variable in strings(variables).filter(|variable| !is_ours(variable.to_bytes())) {
            *end = variable.as_ptr().cast_mut();
            end = end.add(1);
        }
        *end = core::ptr::null_mut();
        ENVIRONMENT_DIGEST.store(digest(variables), Relaxed);
    }
}

fn is_ours(variable: &[u8]) -> bool {
    variable.starts_with(b"LD_PRELOAD=") || variable.strip_prefix(b"LD_BIND_NOW=") == Some(OUR_BIND_NOW.as_bytes())
}

/// Every program linked with glibc calls this, to have its constructors and then `main` run.
#[cfg_attr(as_library, unsafe(no_mangle))]
unsafe extern "C" fn __libc_start_main(
    mut main: Main,
    count: c_int,
    arguments: Strings,
    init: usize,
    fini: usize,
    loader_fini: usize,
    stack_end: usize,
) -> c_int {
    if SOCKET.load(Relaxed) >= 0 {
        PROGRAM_MAIN.store(main as *mut c_void, Relaxed);
        main = serve_then_run_main;
    }
    // SAFETY: the next definition is glibc's, which has this type.
    unsafe {
        let symbol = sys::dlsym(sys::RTLD_NEXT, c"__libc_start_main".as_ptr());
        core::mem::transmute::<*mut c_void, StartMain>(symbol)(
            main,
            count,
            arguments,
            init,
            fini,
            loader_fini,
            stack_end,
        )
    }
}

unsafe extern "C" fn serve_then_run_main(_: c_int, _: Strings, _: Strings) -> c_int {
    // SAFETY: `environ` is an array of strings, and `PROGRAM_MAIN` was stored from a `Main`.
    unsafe {
        // A child gets its command's environment, which would undo the constructors' change.
        if digest(sys::environ) != ENVIRONMENT_DIGEST.load(Relaxed) {
            sys::_exit(1);
        }
        let (count, arguments) = parent::serve(SOCKET.load(Relaxed));
        // This is a tail call, so a backtrace shows no frame of ours.
        core::mem::transmute::<*mut c_void, Main>(PROGRAM_MAIN.load(Relaxed))(count, arguments, sys::environ)
    }
}

/// # Safety
/// `array` is null, or an array of strings with a null pointer at its end.
unsafe fn strings(array: Strings) -> impl Iterator<Item = &'static CStr> {
    // SAFETY: no place past the null pointer is read.
    let pointers = (0..).take_while(move |_| !array.is_null()).map(move |index| unsafe { *array.add(index) });
    pointers.take_while(|string| !string.is_null()).map(|string| unsafe { CStr::from_ptr(string) })
}

/// FNV-1a.
///
/// # Safety
/// As for [`strings`].
unsafe fn digest(array: Strings) -> u64 {
    let bytes = unsafe { strings(array) }.flat_map(CStr::to_bytes_with_nul);
    bytes.fold(0xcbf2_9ce4_8422_2325, |digest, &byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
