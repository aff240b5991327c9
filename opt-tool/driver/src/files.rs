//! The files that the command line names. `-` is standard input or output.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Deref;
use std::path::Path;

use relit_ir::{LentFile, Name};
use relit_support::{
    Invocation, cannot, crash_if_out_of_memory, descriptor_named, is_same_file, is_test_file, replace_file,
};

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Says what was being done to which file when `error` came.
pub fn in_context(doing: &str, path: &Path, error: &io::Error) -> io::Error {
    crash_if_out_of_memory(error);
    io::Error::new(error.kind(), cannot(doing, path, error))
}

/// Mapping a smaller file costs more than copying it.
const SMALLEST_MAPPED: u64 = 1 << 20;

/// Letting go of less of a mapped file is not worth a call to the system.
const SMALLEST_RELEASED: usize = 1 << 16;

pub enum Content {
    Copied(Vec<u8>),
    Mapped(memmap2::Mmap),
    /// Constants may go on lying in it.
    Lent(LentFile),
}

impl Deref for Content {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Content::Copied(bytes) => bytes,
            Content::Mapped(map) => map,
            Content::Lent(file) => file,
        }
    }
}

impl Content {
    /// Lets constants lie in a mapped file, which spares a copy of each.
    pub fn lent(self) -> Content {
        match self {
            Content::Mapped(map) => Content::Lent(LentFile::new(map)),
            other => other,
        }
    }

    /// If `part` lies in a mapped file, its pages no longer count as the process's memory. It can still be read.
    pub fn release(&self, part: &[u8]) {
        if let Content::Mapped(map) = self
            && part.len() >= SMALLEST_RELEASED
            && map.as_ptr_range().contains(&part.as_ptr())
        {
            let offset = part.as_ptr().addr() - map.as_ptr().addr();
            // SAFETY: the mapping is of a file and is never written, so a page that is read again has the same bytes.
            let _ = unsafe { map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, offset, part.len()) };
        }
    }
}

pub fn load(call: &mut Invocation, path: &Path) -> io::Result<Content> {
    let resolved = call.resolve(path);
    if is_standard(path) || resolved.metadata()?.len() < SMALLEST_MAPPED {
        return Ok(Content::Copied(call.read_input(path)?));
    }
    // SAFETY: the tool itself overwrites a file only once it has done with its input, and like any compiler assumes
    // that nothing else does so while it runs.
    let map = unsafe { memmap2::Mmap::map(&File::open(resolved)?) }?;
    let content = Content::Mapped(map);
    Ok(if relit_bytecode::is_bytecode(&content) { content.lent() } else { content })
}

/// A file's name as locations give it, and its content.
pub fn read(call: &mut Invocation, path: &Path) -> io::Result<(Name, Content)> {
    let bytes = load(call, path).map_err(|error| in_context("open input file", path, &error))?;
    let name = if is_standard(path) { "<stdin>".into() } else { Name::new(path.as_os_str().as_encoded_bytes()) };
    match bytes[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Err(io::Error::other(format!("'{name}' is UTF-16 text; save it as UTF-8")))
        }
        _ => Ok((name, bytes)),
    }
}

/// Lets `produce` write to `path` and to standard error. Unless it returns true, an existing file stays as it was.
pub fn write(
    call: &mut Invocation,
    path: &Path,
    produce: impl FnOnce(&mut dyn Write, &mut dyn Write) -> io::Result<bool>,
) -> io::Result<bool> {
    if is_standard(path) || descriptor_named(&call.resolve(path)) == Some(1) {
        let succeeded = produce(call.stdout, call.stderr)?;
        return call.stdout.flush().map(|()| succeeded);
    }
    let mut gave_up = false;
    let written = replace_file(&call.resolve(path), |out| {
        gave_up = !produce(out, call.stderr)?;
        if gave_up { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    });
    match written {
        Err(error) if !gave_up => Err(in_context("write output file", path, &error)),
        _ => Ok(!gave_up),
    }
}

/// Refuses to put a report in the place of a test, or of one of the `others` that the command line names.
pub fn check_report_path(call: &Invocation, path: &Path, others: &[&Path]) -> io::Result<()> {
    let report = call.resolve(path);
    let is_report = |other: &&&Path| !is_standard(other) && is_same_file(&report, &call.resolve(other));
    let problem = match others.iter().find(is_report) {
        _ if is_standard(path) || descriptor_named(&report).is_some() => return Ok(()),
        Some(other) => format!("it would replace '{}', which this run needs", other.display()),
        None if is_test_file(&report) => "it would replace a test".into(),
        None => return Ok(()),
    };
    Err(io::Error::other(format!("cannot write a report to '{}': {problem}", path.display())))
}

pub fn write_text(call: &mut Invocation, path: &Path, text: &str) -> io::Result<()> {
    write(call, path, |out, _| out.write_all(text.as_bytes()).map(|()| true)).map(drop)
}

/// Adds `text` in one write, so that runs side by side can share a file.
pub fn append(call: &Invocation, path: &Path, text: &str) -> io::Result<()> {
    let file = File::options().create(true).append(true).open(call.resolve(path));
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| in_context("append to", path, &error))
}
