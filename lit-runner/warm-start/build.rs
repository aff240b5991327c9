//! Compiles `preload/` to the shared library that this crate carries. Cargo cannot yet depend on such a library.

use std::env::var;
use std::error::Error;
use std::process::Command;

/// Those whose system calls `preload/src/sys.rs` knows.
const ARCHITECTURES: [&str; 3] = ["x86_64", "aarch64", "riscv64"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=preload/src");
    println!("cargo::rustc-check-cfg=cfg(can_start_warm)");
    let target = |setting| var(format!("CARGO_CFG_TARGET_{setting}")).unwrap_or_default();
    if [target("OS"), target("ENV"), target("POINTER_WIDTH")] != ["linux", "gnu", "64"]
        || !ARCHITECTURES.contains(&&*target("ARCH"))
    {
        return Ok(());
    }

    let mut rustc = Command::new(var("RUSTC")?);
    rustc.args(["preload/src/lib.rs", "--crate-name=preload", "--crate-type=cdylib", "--edition=2024"]);
    rustc.args(["--cfg=as_library", "-Copt-level=2", "-Cpanic=abort", "-Clto", "-Cstrip=symbols"]);
    // Our constructor must run before those of the program's libraries.
    rustc.arg("-Clink-arg=-Wl,-z,initfirst");
    rustc.args(["--target", &var("TARGET")?, "--out-dir", &var("OUT_DIR")?]);
    rustc.args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    // A cross build may have a linker that needs more flags than these. It still gets a lit that works.
    let compiled = rustc.output()?;
    if compiled.status.success() {
        println!("cargo::rustc-cfg=can_start_warm");
    } else {
        println!("cargo::warning=lit will have no warm start, since its preloaded library does not compile:");
        String::from_utf8_lossy(&compiled.stderr).lines().for_each(|line| println!("cargo::warning={line}"));
    }
    Ok(())
}
