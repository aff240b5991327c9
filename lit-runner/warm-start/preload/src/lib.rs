//! The library that lit preloads into a program, to stop it just before `main` and fork it on request.
//!
//! It is compiled twice. The build script of `relit-warm-start` makes the shared library of it. Cargo makes an ordinary
//! crate, which exports no symbol, so that lit has the [`protocol`] and the linters see all of it.
//!
//! It lives in someone else's process, so it uses neither `std` nor the heap, and needs only glibc.

#![no_std]
#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg_attr(not(as_library), allow(dead_code))]

mod child;
mod entry;
mod parent;
pub mod protocol;
mod sys;

#[cfg(as_library)]
#[panic_handler]
fn give_up(_: &core::panic::PanicInfo) -> ! {
    sys::_exit(1)
}
