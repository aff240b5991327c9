//! Makes a fresh fork into the process that a cold start would have given.

use core::ffi::{CStr, c_int};
use core::ptr::null_mut;

use crate::parent::Inbox;
use crate::protocol::{Fork, Layout, SAME_UMASK};
use crate::sys::{self, Strings};

/// Takes on the request's folder, streams, umask, arguments and environment, and answers lit. Gives `argv`.
///
/// # Safety
/// `inbox` holds the text of `request`, `files` came with it, and no other thread is running.
pub unsafe fn take_over(socket: c_int, request: &Fork, inbox: &mut Inbox, files: [c_int; 4], parent: c_int) -> Strings {
    let [stdin, stdout, stderr, folder] = files;
    // SAFETY: lit keeps to `MAX_WORDS`, and ends each word with a zero.
    unsafe {
        // As on a new process's stack, the environment follows the arguments.
        let arguments = inbox.words.as_mut_ptr();
        let (mut word, mut text) = (arguments, inbox.text.as_mut_ptr());
        let [argument_text, variable_text] = [request.arguments, request.variables].map(|count| {
            let start = text as u64;
            for _ in 0..count {
                *word = text;
                (word, text) = (word.add(1), text.add(CStr::from_ptr(text).count_bytes() + 1));
            }
            *word = null_mut();
            word = word.add(1);
            [start, text as u64]
        });
        sys::environ = arguments.add(request.arguments as usize + 1);
        if request.umask != SAME_UMASK {
            sys::umask(request.umask as _);
        }

        let pid = sys::getpid();
        // Before 2.25 glibc remembers the process id, so it would give the parent's.
        let is_ready = pid != parent
            && sys::fchdir(folder) == 0
            && [stdin, stdout, stderr].into_iter().zip(0..).all(|(file, stream)| sys::dup2(file, stream) == stream)
            && show_in_proc(request.layout, argument_text, variable_text);
        if !is_ready {
            sys::tell(socket, &c_int::to_ne_bytes(0));
            sys::_exit(1);
        }
        sys::tell(socket, &pid.to_ne_bytes());
        for file in files.into_iter().chain([socket]) {
            sys::close(file);
        }
        arguments
    }
}

/// Points `/proc/self/cmdline` and `/proc/self/environ`, and so `ps`, at these ranges.
fn show_in_proc(
    Layout { code, data, heap_start, stack_start }: Layout,
    arguments: [u64; 2],
    variables: [u64; 2],
) -> bool {
    // SAFETY: all else in the map stays as it is, and the map outlives the call.
    unsafe {
        let map = sys::MemoryMap {
            code,
            data,
            heap: [heap_start, sys::sbrk(0) as u64],
            stack_start,
            arguments,
            variables,
            auxiliary_vector: 0,
            auxiliary_size: 0,
            program_file: -1,
        };
        sys::prctl(sys::PR_SET_MM, sys::PR_SET_MM_MAP, &raw const map, size_of_val(&map), 0usize) == 0
    }
}
