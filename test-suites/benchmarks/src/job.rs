//! How a case describes its inputs and its command.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub struct Case {
    /// `tool/what-it-measures`.
    pub name: &'static str,
    /// Writes the inputs, and says what to run on them.
    pub prepare: fn(&Folder) -> io::Result<Job>,
}

/// Where a case's inputs go. Both programs run in it.
pub struct Folder(PathBuf);

impl Folder {
    pub fn create(path: PathBuf) -> io::Result<Folder> {
        fs::create_dir_all(&path)?;
        Ok(Folder(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes each item of `lines` with a line break after it. `name` may lead into new subfolders.
    pub fn write(&self, name: impl AsRef<Path>, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        let mut file = BufWriter::new(File::create(path)?);
        lines.into_iter().try_for_each(|line| writeln!(file, "{line}"))?;
        file.flush()
    }
}

/// A command that runs once with our program and once with the peer. Each has its own tools first on `PATH`.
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
