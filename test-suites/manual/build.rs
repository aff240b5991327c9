//! Compiles each block of the manual that is fenced as `rules NAME`, for the doctest that includes it.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let out = std::env::var("OUT_DIR").expect("cargo sets it");
    for page in ["../../docs/development/extending.md", "../../docs/development/rules.md"] {
        println!("cargo::rerun-if-changed={page}");
        for block in std::fs::read_to_string(page)?.split("```").filter_map(|block| block.strip_prefix("rules ")) {
            let (name, rules) = block.split_once('\n').expect("a block has lines");
            let file = Path::new(&out).join(name).with_extension("rules");
            // The file is watched too, so writing it each time would rerun this script each time.
            if !std::fs::read_to_string(&file).is_ok_and(|old| old == rules) {
                std::fs::write(&file, rules)?;
            }
            relit_opgen::generate(&[&file.to_string_lossy()]);
        }
    }
    Ok(())
}
