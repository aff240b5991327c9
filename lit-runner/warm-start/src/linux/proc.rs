//! What the kernel tells about a process.

use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use relit_warm_preload::protocol::Layout;
use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};

/// A process's folder in `/proc`.
pub struct Process(PathBuf);

/// One range of a process's addresses.
pub struct Mapping {
    pub addresses: Range<u64>,
    /// Such as `r-xp`.
    pub permissions: String,
    pub file_offset: u64,
    pub inode: u64,
    pub path: PathBuf,
    /// How many bytes are the process's own, and not its file's.
    pub private_memory: u64,
    /// Whether a fork lacks it.
    pub is_left_behind: bool,
}

impl Process {
    pub fn new(pid: u32) -> Process {
        Process(format!("/proc/{pid}").into())
    }

    pub fn read(&self, name: &str) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.0.join(name))?).into_owned())
    }

    pub fn link(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        self.0.join(name).read_link().ok()
    }

    /// The names of its descriptors, such as `fd/3`.
    pub fn descriptors(&self) -> io::Result<Vec<PathBuf>> {
        self.0.join("fd").read_dir()?.map(|entry| Ok(Path::new("fd").join(entry?.file_name()))).collect()
    }

    pub fn layout(&self) -> io::Result<Layout> {
        let stat = self.read("stat")?;
        // The second field is the program's name, in parentheses, which may hold anything.
        let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let field =
            |number: usize| fields.get(number - 3).and_then(|it| it.parse().ok()).ok_or(io::ErrorKind::InvalidData);
        Ok(Layout {
            code: [field(26)?, field(27)?],
            stack_start: field(28)?,
            data: [field(45)?, field(46)?],
            heap_start: field(47)?,
        })
    }

    pub fn mappings(&self) -> io::Result<Vec<Mapping>> {
        let mut mappings: Vec<Mapping> = Vec::new();
        for line in self.read("smaps")?.lines() {
            match (line.split_once(':'), mappings.last_mut()) {
                (Some(("Anonymous", size)), Some(mapping)) => mapping.private_memory = kilobytes(size).unwrap_or(0),
                (Some(("VmFlags", flags)), Some(mapping)) => mapping.is_left_behind = flags.contains(" dc"),
                _ => mappings.extend(Mapping::parse(line)),
            }
        }
        Ok(mappings)
    }
}

impl Mapping {
    /// Reads `START-END PERMISSIONS OFFSET DEVICE INODE PATH`.
    fn parse(line: &str) -> Option<Mapping> {
        let hex = |text| u64::from_str_radix(text, 16).ok();
        let mut fields = line.splitn(6, ' ');
        let (start, end) = fields.next()?.split_once('-')?;
        Some(Mapping {
            addresses: hex(start)?..hex(end)?,
            permissions: fields.next()?.into(),
            file_offset: hex(fields.next()?)?,
            inode: fields.nth(1)?.parse().ok()?,
            path: fields.next().unwrap_or_default().trim_start().into(),
            private_memory: 0,
            is_left_behind: false,
        })
    }
}

/// What follows `name` and a colon on a line of `text`.
pub fn value<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).map(str::trim)
}

/// The bytes in a size such as `12 kB`.
fn kilobytes(size: &str) -> Option<u64> {
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// The memory of the machine or, if that has less, of the container.
pub fn memory_limit() -> u64 {
    static LIMIT: LazyLock<u64> = LazyLock::new(|| {
        let read = |path| fs::read_to_string(path).unwrap_or_default();
        let machine = value(&read("/proc/meminfo"), "MemTotal").and_then(kilobytes).unwrap_or_default();
        let container = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
        container.into_iter().filter_map(|path| read(path).trim().parse().ok()).fold(machine, u64::min)
    });
    *LIMIT
}

/// A path by which our children can open a file of ours.
pub fn path_of(file: &File) -> PathBuf {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into()
}

/// Checks that `/proc` is of our own processes, and that code may run from the file.
pub fn check_loadable(file: &File) -> io::Result<()> {
    if fs::read_link("/proc/self")? != Path::new(&std::process::id().to_string()) {
        return Err(io::Error::other("/proc is of another namespace"));
    }
    let file = File::open(path_of(file))?;
    // SAFETY: the mapping is new, and is never used.
    unsafe { Ok(munmap(mmap(std::ptr::null_mut(), 1, ProtFlags::EXEC, MapFlags::PRIVATE, &file, 0)?, 1)?) }
}
