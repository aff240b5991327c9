//! The Python package `lit`, which is part of the program so that `cargo install` needs no second step.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use crate::options::path_variable;

macro_rules! modules {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../python/lit/", $path)))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "__init__.py",
    "_channel.py",
    "_host.py",
    "BooleanExpression.py",
    "LitConfig.py",
    "Test.py",
    "TestRunner.py",
    "TestingConfig.py",
    "formats/__init__.py",
    "formats/base.py",
    "formats/googletest.py",
    "formats/shtest.py",
    "llvm/__init__.py",
    "llvm/config.py",
    "llvm/subst.py",
    "llvm/toolchain.py",
    "main.py",
    "util.py",
];

/// A folder from which Python can import the package.
///
/// It is in the user's cache, where Python keeps its compiled form, under a name that follows from its content.
/// Without a cache to write to, it is in `scratch`.
pub fn install(scratch: &Path) -> io::Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    MODULES.hash(&mut hasher);
    let name = format!("python-{:016x}", hasher.finish());
    let cache = path_variable("XDG_CACHE_HOME").or_else(|| Some(path_variable("HOME")?.join(".cache")));
    let cached = cache.and_then(|cache| unpack(&crate::paths::absolute(&cache).join("relit"), &name).ok());
    cached.map_or_else(|| unpack(scratch, &name), Ok)
}

fn unpack(parent: &Path, name: &str) -> io::Result<PathBuf> {
    let root = parent.join(name);
    for (path, source) in MODULES {
        // Each file appears whole, so runs may race here, and one that a cache cleaner took is put back.
        let path = root.join("lit").join(path);
        if !path.metadata().is_ok_and(|file| file.len() == source.len() as u64) {
            std::fs::DirBuilder::new().recursive(true).mode(0o700).create(path.parent().unwrap_or(&root))?;
            relit_support::replace_file(&path, |file| file.write_all(source.as_bytes()))?;
        }
    }
    Ok(root)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_module_is_embedded() {
        let pattern = concat!(env!("CARGO_MANIFEST_DIR"), "/python/lit/**/*.py");
        assert_eq!(glob::glob(pattern).unwrap().count(), super::MODULES.len());
    }
}
