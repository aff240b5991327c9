//! The names of other tools that opt-tool answers to.

use std::io;
use std::path::Path;

/// The tools that test suites call. Under each name the tool behaves the same, unless the name implies a translation.
pub const ALIASES: &[&str] = &[
    "flatbuffer_to_string",
    "flatbuffer_translate",
    "json_to_flatbuffer",
    "kernel-gen-opt",
    "litert-opt",
    "mlir-hlo-opt",
    "mlir-opt",
    "odml-to-stablehlo-opt",
    "stablehlo-opt",
    "stablehlo-quant-opt",
    "stablehlo-translate",
    "tac-opt-all-backends",
    "tf-mlir-translate",
    "tf-opt",
    "tf-quant-opt",
    "tf-tfrt-opt",
    "tf-tosa-opt",
    "tfr-opt",
];

/// Fills `folder` with links to opt-tool. It replaces links to an opt-tool, but never anything else.
pub fn link_aliases(folder: &Path) -> io::Result<()> {
    // When lit runs the tool as a function, this process is lit, which is installed beside it.
    let program = std::env::current_exe()?.with_file_name("opt-tool");
    let is_ours = |link: &Path| std::fs::read_link(link).is_ok_and(|target| target.ends_with("opt-tool"));
    let links: Vec<_> = ALIASES.iter().map(|name| folder.join(name)).collect();
    if let Some(other) = links.iter().find(|link| link.symlink_metadata().is_ok() && !is_ours(link)) {
        return Err(io::Error::other(format!("'{}' exists and is not a link to opt-tool", other.display())));
    }
    std::fs::create_dir_all(folder)?;
    for link in links {
        if is_ours(&link) {
            std::fs::remove_file(&link)?;
        }
        std::os::unix::fs::symlink(&program, link)?;
    }
    Ok(())
}
