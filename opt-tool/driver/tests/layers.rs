//! The rules of docs/development/architecture.md on which crate may depend on which.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn manifest(folder: &Path) -> String {
    fs::read_to_string(folder.join("Cargo.toml")).unwrap()
}

/// The manifests of the crates in these folders.
fn crates_in(names: &[&str]) -> Vec<String> {
    let entries = names.iter().flat_map(|name| fs::read_dir(folder(name)).unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).map(|path| manifest(&path)).collect()
}

fn name(manifest: &str) -> &str {
    manifest.lines().find_map(|line| line.strip_prefix("name = ")).unwrap().trim_matches('"')
}

/// Those of `others` that a crate depends on in any way.
fn used<'a>(manifest: &str, others: &'a [String]) -> BTreeSet<&'a str> {
    let keys: Vec<&str> = manifest.lines().filter_map(|line| line.split(['.', ' ', '=']).next()).collect();
    others.iter().map(|other| name(other)).filter(|other| keys.contains(other)).collect()
}

#[test]
fn only_the_driver_depends_on_passes_and_conversions() {
    let passes = crates_in(&["passes", "conversions"]);
    for user in crates_in(&["passes", "conversions", "dialects", "formats"]) {
        assert_eq!(used(&user, &passes), BTreeSet::new(), "{} may not depend on these", name(&user));
    }
    assert_eq!(used(&manifest(&folder("driver")), &passes), passes.iter().map(|pass| name(pass)).collect());
}

#[test]
fn the_quantization_library_needs_only_the_core_dialects() {
    let dialects = crates_in(&["dialects"]);
    assert_eq!(used(&manifest(&folder("quantization")), &dialects), BTreeSet::from(["relit-core-dialects"]));
}
