//! The build script of the six programs.
//!
//! Loading `libgcc_s` takes a fifth of a typical FileCheck run, so its static twin is linked instead. The op tables
//! hold tens of thousands of pointers, which a fixed address saves the loader from relocating.

fn main() {
    println!("cargo::rerun-if-changed=support/link_programs.rs");
    let is =
        |setting: &str, value: &str| std::env::var(format!("CARGO_CFG_TARGET_{setting}")).is_ok_and(|it| it == value);
    if is("OS", "linux") && is("ENV", "gnu") {
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
