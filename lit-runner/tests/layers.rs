//! Holds lit's imports to one direction.

use std::path::Path;

/// From the top. A module may use only those that come after it.
const LAYERS: [&[&str]; 6] = [
    &["cli"],
    &["session"],
    &["assist", "report", "pool", "selection", "timing", "discovery"],
    &["python", "execute", "runtime", "interpreter", "suite", "config"],
    &["shell", "script", "tools", "warm", "reason"],
    &["options", "outcome", "console", "text_file", "error", "pattern", "paths", "names", "os"],
];

/// The first name of each path that follows `root` in `code`, also within `{...}`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let name = |path: &'a str| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list[..list.find(';').unwrap()].split(',').filter_map(name)),
            None => names.extend(name(rest)),
        }
    }
    names
}

#[test]
fn imports_run_one_way() {
    let (sources, order) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), LAYERS.concat());
    let rank = |name: &str| order.iter().position(|module| *module == name);
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&sources) {
        let path = entry.unwrap().into_path();
        let file = path.strip_prefix(&sources).unwrap().to_str().unwrap();
        let Some(steps) = file.strip_suffix(".rs").filter(|name| *name != "lib") else { continue };
        let steps: Vec<&str> = steps.trim_end_matches("/mod").split('/').collect();
        let own = rank(steps[0]).unwrap_or_else(|| panic!("give '{}' a place in LAYERS", steps[0]));
        let code = std::fs::read_to_string(&path).unwrap();
        for used in [names_after("crate::", &code), names_after(&"super::".repeat(steps.len()), &code)].concat() {
            assert!(rank(used).is_none_or(|rank| rank >= own), "{file} uses '{used}', which lies above it");
            imports += 1;
        }
    }
    assert!(imports > order.len(), "the search for imports is broken");
}
