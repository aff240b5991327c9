//! The `split-file` program.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use clap::Arg;
use clap::builder::ValueParser;
use hashbrown::HashSet;
use relit_support::{Invocation, describe_io_error, is_same_file, is_test_file, replace_file};

use super::command_line::{self, switch};
use super::file_check::display_name;

const HELP: &str = "\
OVERVIEW: Split input into files. A line that matches '^(.|//)--- <part>' starts the file <part>.

USAGE: split-file [options] filename directory

Generic Options:

  --help             - Show this text
  --version          - Show the version

split-file Options:

  --leading-lines    - Start each part with empty lines, so that its lines keep their numbers
  --no-leading-lines - Do not (the default)
";

/// One part of a text that `split-file` can split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part<'a> {
    pub name: &'a OsStr,
    /// The line of its separator, from 1.
    pub line: usize,
    /// From the line after its separator up to the next separator.
    pub content: Range<usize>,
}

/// The parts of `text`, or each bad separator's line and what is wrong with it.
pub fn split_parts(text: &[u8]) -> Result<Vec<Part<'_>>, Vec<(usize, String)>> {
    let (mut parts, mut problems) = (Vec::<Part>::new(), Vec::new());
    let mut names = HashSet::new();
    let mut start = if text.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    let line_ends = memchr::memchr_iter(b'\n', text).map(|newline| newline + 1).chain([text.len()]);
    for (end, number) in line_ends.zip(1..) {
        let line = &text[start..end];
        let line = line.strip_suffix(b"\n").map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line));
        if let Some(name) = line.strip_prefix(b"//").or(line.get(1..)).and_then(|rest| rest.strip_prefix(b"--- ")) {
            if let Some(previous) = parts.last_mut() {
                previous.content.end = start;
            }
            parts.push(Part { name: OsStr::from_bytes(name), line: number, content: end..text.len() });
            let is_new = names.insert(name);
            let repeated = || format!("'{}' occurs more than once", String::from_utf8_lossy(line));
            problems.extend(name_problem(name).or_else(|| (!is_new).then(repeated)).map(|problem| (number, problem)));
        }
        start = end;
    }
    if problems.is_empty() { Ok(parts) } else { Err(problems) }
}

fn name_problem(name: &[u8]) -> Option<String> {
    if name.is_empty() {
        return Some("empty part name".into());
    }
    if name.trim_ascii() != name {
        return Some("part name cannot have leading or trailing space".into());
    }
    let escapes = Path::new(OsStr::from_bytes(name)).components().any(|step| step == Component::ParentDir);
    escapes.then(|| "part name cannot contain '..', which could lead out of the output directory".into())
}

/// `split-file [options] <file> <directory>`
pub fn split_file(invocation: &mut Invocation) -> u8 {
    let command = command_line::command("split-file")
        .override_help(HELP)
        .arg(Arg::new("filename").value_parser(ValueParser::os_string()))
        .arg(Arg::new("directory").value_parser(ValueParser::os_string()))
        .arg(switch("leading-lines", ""))
        .arg(switch("no-leading-lines", ""));
    let matches = match command_line::parse(command, command_line::expand_response_files(invocation)) {
        Ok(matches) => matches,
        Err(exit) => return exit.report(invocation),
    };
    let path = |id| matches.get_one::<OsString>(id).filter(|path| !path.is_empty()).map(Path::new);
    let result = match (path("filename"), path("directory")) {
        (None, _) => Err("split-file: error: input filename is not specified".into()),
        (_, None) => Err("split-file: error: output directory is not specified".into()),
        (Some(input), Some(output)) => {
            split(invocation, input, output, matches.get_one("leading-lines") == Some(&true))
        }
    };
    result.map_or_else(|complaint| writeln!(invocation.stderr, "{complaint}").map_or(1, |()| 1), |()| 0)
}

fn split(invocation: &mut Invocation, input: &Path, output: &Path, keeps_line_numbers: bool) -> Result<(), String> {
    let complain = |path: &Path, problem: &str| format!("split-file: error: {}: {problem}", display_name(path));
    let text = invocation.read_input(input).map_err(|error| complain(input, &describe_io_error(&error)))?;
    let folder = invocation.resolve(output);
    let existing = fs::metadata(&folder).ok();
    if existing.as_ref().is_some_and(|it| !it.is_dir() && !it.is_file()) {
        return Err(complain(output, "output cannot be a special file"));
    }
    let parts = split_parts(&text).map_err(|problems| {
        let lines = problems.iter().map(|(line, problem)| format!("{}:{line}: error: {problem}", display_name(input)));
        lines.collect::<Vec<_>>().join("\n")
    })?;
    if parts.is_empty() {
        return Err(complain(input, "no part separator was found"));
    }
    let input_file = invocation.resolve(input);
    if let Some(existing) = existing.filter(|it| it.is_file()) {
        if let Some(problem) = reason_to_keep(&folder, &existing, &input_file) {
            return Err(complain(output, problem));
        }
        fs::remove_file(&folder).map_err(|error| complain(output, &describe_io_error(&error)))?;
    }
    let cannot_write = |part: &Part, cause: &str| {
        format!("{}:{}: error: cannot write part '{}': {cause}", display_name(input), part.line, part.name.display())
    };
    let is_input = |part: &&Part| {
        let path = folder.join(Path::new(part.name).strip_prefix("/").unwrap_or(part.name.as_ref()));
        path.exists() && is_same_file(&path, &input_file)
    };
    if let Some(part) = parts.iter().find(is_input) {
        return Err(cannot_write(part, "it would replace the input file"));
    }
    fs::create_dir_all(&folder).map_err(|error| complain(output, &describe_io_error(&error)))?;
    let is_crlf = memchr::memchr(b'\n', &text).is_some_and(|newline| text[..newline].ends_with(b"\r"));
    let line_break = if is_crlf { "\r\n" } else { "\n" };
    parts.iter().try_for_each(|part| {
        let padding = line_break.repeat(if keeps_line_numbers { part.line } else { 0 });
        let content = [padding.as_bytes(), &text[part.content.clone()]];
        let written = make_way(&folder, Path::new(part.name)).and_then(|path| match touch_if_current(&path, content) {
            Ok(true) => Ok(()),
            _ => replace_file(&path, |file| content.iter().try_for_each(|piece| file.write_all(piece))),
        });
        written.map_err(|error| cannot_write(part, &describe_io_error(&error)))
    })
}

/// A test that runs again finds its parts as they should be, and replacing those would double the time taken.
fn touch_if_current(path: &Path, content: [&[u8]; 2]) -> io::Result<bool> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let (metadata, mut old) = (file.metadata()?, Vec::new());
    if metadata.permissions().readonly() || metadata.len() != (content[0].len() + content[1].len()) as u64 {
        return Ok(false);
    }
    file.read_to_end(&mut old)?;
    let is_current = old.strip_prefix(content[0]) == Some(content[1]);
    Ok(is_current && file.set_modified(SystemTime::now()).is_ok())
}

/// Why a file may not give way to the output directory. As in LLVM, what an earlier run left at `%t` does.
fn reason_to_keep(file: &Path, metadata: &fs::Metadata, input: &Path) -> Option<&'static str> {
    let is_scratch = file.file_name().is_some_and(|name| name.to_string_lossy().contains(".tmp"));
    if is_same_file(file, input) {
        Some("output directory cannot be the input file")
    } else if metadata.permissions().readonly() {
        Some("output directory cannot replace a read-only file")
    } else if !is_scratch && is_test_file(file) {
        Some("output directory cannot replace a test")
    } else {
        None
    }
}

/// Makes the folders of `name` below `folder`, and gives its path. It follows no link, as one might lead elsewhere.
fn make_way(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut steps = name.components().filter(|step| matches!(step, Component::Normal(_)));
    let file_name = steps.next_back().filter(|_| !name.as_os_str().as_bytes().ends_with(b"/"));
    let file_name = file_name.ok_or_else(|| io::Error::other("it does not name a file"))?;
    let mut path = folder.to_path_buf();
    for step in steps {
        path.push(step);
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => return Err(io::Error::other("its directory is a symbolic link")),
            Ok(_) => {}
            Err(_) => fs::create_dir(&path)?,
        }
    }
    path.push(file_name);
    if fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file()) {
        fs::remove_file(&path)?;
    }
    Ok(path)
}
