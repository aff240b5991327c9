//! The one rule by which every program writes a user's file.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::os::fd::{BorrowedFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Gives `path` the content that `write` produces. If `write` fails or a signal comes, a file stays as it was.
///
/// | `path` leads to | It is |
/// |---|---|
/// | nothing, or a plain file that can be swapped for its like | replaced by rename |
/// | any other plain file, as with more hard links or an owner that we cannot give | overwritten, once all is ready |
/// | a read-only file | refused, even to root |
/// | a descriptor such as `/dev/stdout`, a device or a pipe | written as a stream |
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let target = match follow_links(path) {
        Target::Path(target) => target,
        // SAFETY: the descriptor is only duplicated, and that fails harmlessly if it is not open.
        Target::Descriptor(fd) => {
            return write(&mut File::from(unsafe { BorrowedFd::borrow_raw(fd) }.try_clone_to_owned()?));
        }
    };
    let old = match File::options().write(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound && target.file_name().is_some() => None,
        Err(error) => return Err(error),
    };
    let folder = folder_of(&target);
    match old {
        None => {
            folder.metadata()?;
            let mut draft = Draft::write(folder, write)?;
            draft.link(&target).or_else(|_| without_signals(|| draft.rename_to(&target, None)))
        }
        Some((metadata, mut file)) if !metadata.is_file() => write(&mut file),
        Some((metadata, _)) if metadata.permissions().readonly() => Err(rustix::io::Errno::ACCESS.into()),
        Some((metadata, mut file)) => {
            let mut draft = Draft::write(folder, write)?;
            without_signals(|| {
                let is_renamed = metadata.nlink() == 1 && draft.rename_to(&target, Some(&file)).is_ok();
                if is_renamed { Ok(()) } else { draft.overwrite(&mut file) }
            })
        }
    }
}

/// The descriptor of this process that `path` stands for, as `/dev/stdout`, `/dev/fd/1` and links to them do for 1.
pub fn descriptor_named(path: &Path) -> Option<RawFd> {
    match follow_links(path) {
        Target::Descriptor(fd) => Some(fd),
        Target::Path(_) => None,
    }
}

/// Whether both paths lead to one plain file, or would if it were made.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |file: Metadata| (file.dev(), file.ino());
    match (one.metadata(), other.metadata()) {
        (Ok(one), Ok(other)) => one.is_file() && identity(one) == identity(other),
        (Err(_), Err(_)) => {
            let folder = |path| folder_of(path).metadata().ok().map(identity);
            one.file_name() == other.file_name() && folder(one).is_some_and(|it| Some(it) == folder(other))
        }
        _ => false,
    }
}

/// Whether `path` is a lit test by its content. Reports may quote `RUN:` lines, but start as JSON or markup does.
pub fn is_test_file(path: &Path) -> bool {
    let is_plain = path.is_file() && descriptor_named(path).is_none();
    is_plain
        && fs::read(path).is_ok_and(|text| {
            !matches!(text.first(), Some(b'{' | b'<')) && memchr::memmem::find(&text, b"RUN:").is_some()
        })
}

enum Target {
    /// No link, and perhaps nothing yet.
    Path(PathBuf),
    Descriptor(RawFd),
}

fn follow_links(path: &Path) -> Target {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let number = path.file_name().and_then(|name| name.to_str()?.parse::<u16>().ok());
        if let Some(number) = number.filter(|_| lists_own_descriptors(folder_of(&path))) {
            return Target::Descriptor(number.into());
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => break,
        }
    }
    Target::Path(path)
}

fn lists_own_descriptors(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    let own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    own.iter().any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// New content that has no name yet, so that nothing is left of it however the process ends.
enum Draft {
    Unnamed(File),
    /// For a folder that cannot hold an unnamed file.
    InMemory(Vec<u8>),
}

impl Draft {
    fn write(folder: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Draft> {
        let mut draft = system::create_unnamed(folder).map_or(Draft::InMemory(Vec::new()), Draft::Unnamed);
        match &mut draft {
            Draft::Unnamed(file) => write(file),
            Draft::InMemory(bytes) => write(bytes),
        }?;
        Ok(draft)
    }

    fn link(&self, name: &Path) -> io::Result<()> {
        match self {
            Draft::Unnamed(file) => system::link(file, name),
            Draft::InMemory(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Fails, and leaves nothing, if the new file cannot be made like the `old`.
    fn rename_to(&mut self, target: &Path, old: Option<&File>) -> io::Result<()> {
        let (names, folder) = (tempfile::Builder::new(), folder_of(target));
        let imitate = |new: &File| old.map_or(Ok(()), |old| copy_attributes(old, new));
        if let Draft::Unnamed(file) = self {
            imitate(file)?;
        }
        let named = match names.make_in(folder, |name| self.link(name)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                let mut copy = names.make_in(folder, |name| File::create_new(name))?;
                imitate(copy.as_file())?;
                self.overwrite(copy.as_file_mut())?;
                copy.into_temp_path()
            }
        };
        named.persist(target).map_err(|failure| failure.error)
    }

    fn overwrite(&mut self, file: &mut File) -> io::Result<()> {
        let (length, mut content): (u64, Box<dyn Read>) = match self {
            Draft::Unnamed(draft) => (draft.rewind().and_then(|()| draft.metadata())?.len(), Box::new(draft)),
            Draft::InMemory(bytes) => (bytes.len() as u64, Box::new(&bytes[..])),
        };
        system::reserve(file, length)?;
        io::copy(&mut content, file)?;
        file.set_len(length)
    }
}

fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let (wanted, made) = (old.metadata()?, new.metadata()?);
    if (wanted.uid(), wanted.gid()) != (made.uid(), made.gid()) {
        std::os::unix::fs::fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    system::copy_extended_attributes(old, new)?;
    new.set_permissions(wanted.permissions())
}

/// Holds back this thread's signals during the few calls in which a temporary name or a half-written file exists.
fn without_signals<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: signal sets are plain data, and both outlive the calls. rustix leaves signal masks to libc.
    let before = unsafe {
        let (mut all, mut before) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut before);
        before
    };
    let result = work();
    // SAFETY: as above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut()) };
    result
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;

    use rustix::fs::{self, AtFlags, CWD, FallocateFlags, Mode, OFlags, XattrFlags};
    use rustix::io::Errno;

    use super::{File, Path, io};

    pub fn create_unnamed(folder: &Path) -> io::Result<File> {
        Ok(fs::open(folder, OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC, Mode::from(0o666))?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(fs::linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    /// Meets a full disk before the old content is touched.
    pub fn reserve(file: &File, length: u64) -> io::Result<()> {
        match fs::fallocate(file, FallocateFlags::KEEP_SIZE, 0, length) {
            Err(error @ (Errno::NOSPC | Errno::DQUOT | Errno::FBIG)) => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Access control lists are among them.
    pub fn copy_extended_attributes(old: &File, new: &File) -> io::Result<()> {
        let (mut names, mut value) = ([0; 4096], [0; 4096]);
        let length = match fs::flistxattr(old, &mut names) {
            Err(Errno::NOTSUP) => 0,
            listed => listed?,
        };
        for name in names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
            let length = fs::fgetxattr(old, name, &mut value)?;
            fs::fsetxattr(new, name, &value[..length], XattrFlags::empty())?;
        }
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{File, Path, io};

    pub fn create_unnamed(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn reserve(_: &File, _: u64) -> io::Result<()> {
        Ok(())
    }

    pub fn copy_extended_attributes(_: &File, _: &File) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn put(path: &Path, text: &str) -> io::Result<()> {
        replace_file(path, |out| out.write_all(text.as_bytes()))
    }

    fn folder_with_old_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        put(&path, "the old text").unwrap();
        (folder, path)
    }

    #[test]
    fn nothing_changes_until_the_content_is_whole() {
        let (folder, path) = folder_with_old_file();
        for links in [1, 2] {
            let failed = replace_file(&path, |out| {
                out.write_all(b"half")?;
                assert_eq!(fs::read_dir(folder.path())?.count(), links, "a signal now would leave a file behind");
                Err(io::ErrorKind::StorageFull.into())
            });
            assert!(failed.is_err());
            assert_eq!(fs::read(&path).unwrap(), b"the old text");
            fs::hard_link(&path, folder.path().join(links.to_string())).unwrap();
        }
    }

    #[test]
    fn a_plain_file_is_swapped_and_keeps_its_mode() {
        let (_folder, path) = folder_with_old_file();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o750)).unwrap();
        let reader = File::open(&path).unwrap();
        put(&path, "new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "the old text");
        assert_eq!((fs::read(&path).unwrap(), path.metadata().unwrap().mode() & 0o777), (b"new".into(), 0o750));
    }

    #[test]
    fn a_draft_in_memory_is_swapped_in_too() {
        let (folder, path) = folder_with_old_file();
        Draft::InMemory(b"new".into()).rename_to(&path, Some(&File::open(&path).unwrap())).unwrap();
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (b"new".into(), 1));
    }

    #[test]
    fn links_are_kept() {
        let (folder, path) = folder_with_old_file();
        let [twin, link, target] = ["twin", "link", "target"].map(|name| folder.path().join(name));
        fs::hard_link(&path, &twin).unwrap();
        put(&path, "new").unwrap();
        assert_eq!(fs::read(twin).unwrap(), b"new");
        symlink("target", &link).unwrap();
        put(&link, "made").unwrap();
        assert_eq!((link.is_symlink(), fs::read(target).unwrap()), (true, b"made".into()));
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let (_folder, path) = folder_with_old_file();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        assert_eq!(put(&path, "new").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&path).unwrap(), b"the old text");
    }

    #[test]
    fn a_descriptor_is_a_stream() {
        let (_folder, path) = folder_with_old_file();
        let mut log = File::create(&path).unwrap();
        log.write_all(b"1").unwrap();
        put(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), "2").unwrap();
        log.write_all(b"3").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"123");
        assert_eq!(descriptor_named("/dev/stderr".as_ref()), Some(2));
    }
}
