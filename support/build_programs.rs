//! The build script of the six programs.

use std::hash::{DefaultHasher, Hash, Hasher};

/// What decides how the tools that lit has built in behave.
const TOOL_SOURCES: [&str; 4] = ["Cargo.lock", "filecheck/src", "opt-tool", "support"];

fn main() -> std::io::Result<()> {
    link_for_quick_start();
    println!("cargo::rustc-env=RELIT_SOURCE_DIGEST={:016x}", source_digest()?);
    Ok(())
}

/// Loading `libgcc_s` takes a fifth of a typical FileCheck run, so its static twin is linked instead. The op tables
/// hold tens of thousands of pointers, which a fixed address saves the loader from relocating.
fn link_for_quick_start() {
    let is =
        |setting: &str, value: &str| std::env::var(format!("CARGO_CFG_TARGET_{setting}")).is_ok_and(|it| it == value);
    if is("OS", "linux") && is("ENV", "gnu") {
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

/// For the programs' stamp.
fn source_digest() -> std::io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for root in TOOL_SOURCES {
        println!("cargo::rerun-if-changed={root}");
        for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                (entry.path(), std::fs::read(entry.path())?).hash(&mut hasher);
            }
        }
    }
    Ok(hasher.finish())
}
