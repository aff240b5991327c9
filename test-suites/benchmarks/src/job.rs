//! How a case describes its inputs and its command.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub struct Case {
    /// `tool/what-it-measures`.
    pub name: &'static str,
    /// Writes the inputs, and says what to run on them. With [`io::ErrorKind::Unsupported`] the case is passed over.
    pub prepare: fn(&Folder) -> io::Result<Job>,
}

/// Where a case's inputs go. Both programs run in it.
pub struct Folder {
    path: PathBuf,
    pub outside: Outside,
}

/// What a case may need that it cannot generate.
#[derive(Clone)]
pub struct Outside {
    /// The folder of the peers.
    pub peers: PathBuf,
    /// The folder of LLVM's suites.
    pub corpus: Option<PathBuf>,
}

impl Folder {
    pub fn create(path: PathBuf, outside: Outside) -> io::Result<Folder> {
        fs::create_dir_all(&path)?;
        Ok(Folder { path, outside })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `tools`, the peers, and then our own `PATH`.
    pub fn search_path(&self, tools: &Path) -> io::Result<OsString> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = [tools.to_owned(), self.outside.peers.clone()].into_iter();
        std::env::join_paths(folders.chain(std::env::split_paths(&inherited))).map_err(io::Error::other)
    }

    /// Writes each item of `lines` with a line break after it. `name` may lead into new subfolders.
    pub fn write(&self, name: impl AsRef<Path>, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        let mut file = BufWriter::new(File::create(path)?);
        lines.into_iter().try_for_each(|line| writeln!(file, "{line}"))?;
        file.flush()
    }
}

/// A command that runs once with our program and once with the peer. Each has its own tools first on `PATH`, and
/// then the peers.
pub struct Job {
    pub program: &'static str,
    /// A name in the folder of the peers, or an absolute path.
    pub peer: PathBuf,
    pub args: Vec<String>,
    pub env: Vec<(&'static str, &'static str)>,
    /// A file in the case's folder.
    pub stdin: Option<&'static str>,
    /// What both must exit with, so that a quick failure is not taken for speed.
    pub exit_code: i32,
}

impl Job {
    /// A job whose peer has the same name, that reads no standard input, and that succeeds.
    pub fn new(program: &'static str, args: impl IntoIterator<Item = impl Into<String>>) -> Job {
        Job {
            program,
            peer: program.into(),
            args: args.into_iter().map(Into::into).collect(),
            env: Vec::new(),
            stdin: None,
            exit_code: 0,
        }
    }

    /// Puts a program that does nothing in the peer's place.
    pub fn beside_empty_program(self) -> io::Result<Job> {
        Ok(Job { peer: std::env::current_exe()?.with_file_name("empty-program"), ..self })
    }
}
