//! Notices when a cold start would load other files than a parent did.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Refusal;
use super::elf_file::Program;
use crate::Launch;

pub const CHANGED: &str = "it, or one of its libraries, changed during this run";

/// Differs after any change to a file's content or mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    device: u64,
    pub inode: u64,
    size: u64,
    changed: Duration,
}

impl Version {
    pub fn new(file: &Metadata) -> Version {
        let changed = Duration::new(file.ctime().try_into().unwrap_or_default(), file.ctime_nsec() as u32);
        Version { device: file.dev(), inode: file.ino(), size: file.len(), changed }
    }

    pub fn of(path: &Path) -> Option<Version> {
        path.metadata().ok().as_ref().map(Version::new)
    }

    /// A file that a test made may be made again, which a parent that runs it would prevent.
    pub fn check_older_than(self, began: SystemTime) -> Result<(), Refusal> {
        if SystemTime::UNIX_EPOCH + self.changed < began { Ok(()) } else { Err(CHANGED.into()) }
    }
}

/// The program, its libraries, and the places where the loader would find another of their names first.
pub struct Watchlist(Vec<(PathBuf, Option<Version>)>);

impl Watchlist {
    pub fn new(launch: &Launch, program: &Program, libraries: &[PathBuf], began: SystemTime) -> Result<Self, Refusal> {
        let from_variable = launch.env.get(OsStr::new("LD_LIBRARY_PATH")).into_iter().flat_map(std::env::split_paths);
        let mut paths = libraries.to_vec();
        for folder in from_variable.chain(program.library_folders.iter().cloned()) {
            paths.extend(libraries.iter().filter_map(|library| Some(folder.join(library.file_name()?))));
        }
        paths.sort();
        paths.dedup();
        let mut files = vec![(launch.program.to_owned(), Some(program.version))];
        for path in paths {
            let version = Version::of(&launch.folder.join(&path));
            version.map(|version| version.check_older_than(began)).transpose()?;
            files.push((path, version));
        }
        Ok(Watchlist(files))
    }

    /// Relative paths start from the command's `folder`, as they do for the loader.
    pub fn is_unchanged(&self, folder: &Path) -> bool {
        self.0.iter().all(|(path, version)| Version::of(&folder.join(path)) == *version)
    }
}
