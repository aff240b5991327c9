//! Writing users' files, and saying why it failed.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Gives `path` the content that `write` produces, all at once or not at all.
///
/// A link is followed and an existing file keeps its permissions. A device or a pipe is written in place.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return write(&mut File::options().write(true).open(path)?);
    }
    let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |name| File::options().write(true).create_new(true).open(name))?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(Permissions::from_mode(metadata.permissions().mode()))?;
    }
    write(temporary.as_file_mut())?;
    temporary.persist(&target)?;
    Ok(())
}

/// The system's words for an error, as LLVM prints them: without Rust's `(os error 2)`.
pub fn describe_io_error(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(text.as_str(), |(words, _)| words).to_owned()
}

/// A message such as `cannot read 'a.txt': Permission denied`.
pub fn cannot(verb: &str, path: impl AsRef<Path>, error: &io::Error) -> String {
    format!("cannot {verb} '{}': {}", path.as_ref().display(), describe_io_error(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_content() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        replace_file(&path, |out| out.write_all(b"old")).unwrap();
        let failed = replace_file(&path, |out| out.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
