//! Small operations on paths.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

/// `path` without `.` and `..`. Links are not followed, so a test keeps the name that it was given.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

pub fn absolute(path: &Path) -> PathBuf {
    normalize(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

/// `folder` and then `relative`, with no slash at the end if that is empty.
pub fn join(folder: &Path, relative: &Path) -> PathBuf {
    if relative.as_os_str().is_empty() { folder.to_owned() } else { folder.join(relative) }
}

/// `path` from the working folder if it lies within, for showing to the user.
pub fn shorten(path: &Path) -> &Path {
    std::env::current_dir().ok().and_then(|cwd| path.strip_prefix(cwd).ok()).unwrap_or(path)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The executable file that a shell in `cwd` would run for `name`.
pub fn find_program(name: &OsStr, search_path: &OsStr, cwd: &Path) -> Option<(PathBuf, Metadata)> {
    let executable = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)?;
        Some((path, metadata))
    };
    if name.as_bytes().contains(&b'/') {
        return executable(cwd.join(name));
    }
    std::env::split_paths(search_path).find_map(|folder| executable(cwd.join(folder).join(name)))
}
