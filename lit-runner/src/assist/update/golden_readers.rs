//! Looks for anything else that reads an expected file. Where a path cannot be followed, it may.

use std::path::{Path, PathBuf};

use relit_support::is_same_file;
use walkdir::WalkDir;

use crate::paths;
use crate::shell::Record;
use crate::suite::Test;

/// A larger file is data, and no test or config.
const MAX_SEARCHED_BYTES: u64 = 16 << 20;

/// The commands that name a folder without reading what is in it.
const FOLDER_COMMANDS: [&str; 5] = ["split-file", "mkdir", "rm", "echo", "diff"];

/// Whether `record` is given `path` or a folder around it, by itself or in a flag, as in `--input=PATH` or `-IPATH`.
pub fn is_read_by(record: &Record, path: &Path) -> bool {
    let reads_folders = !FOLDER_COMMANDS.iter().any(|name| Path::new(&record.args[0]).ends_with(name));
    let leads_there = |name: &str| {
        let named = record.resolve(name);
        named == path
            || is_same_file(&named, path)
            || (reads_folders && name.contains('/') && path.starts_with(&named) && named.parent().is_some())
    };
    let mut args = record.args.iter().map(|arg| arg.to_string_lossy());
    record.redirected_input.as_deref().is_some_and(|input| input == path || is_same_file(input, path))
        || args.any(|arg| leads_there(&arg) || words(&arg).any(leads_there))
}

/// What may be paths in `text`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "=,:;<>|&()'\"@".contains(c));
    words
        .map(|word| word.strip_prefix('-').and_then(|flag| flag.get(1..)).unwrap_or(word))
        .filter(|word| !word.is_empty())
}

/// Another file of the suite, selected or not, that names `path` or has a RUN line that takes it in.
pub fn other_reader(path: &Path, test: &Test) -> Option<PathBuf> {
    let (own, name) = (test.source_path(), path.file_name()?.to_string_lossy());
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || (entry.file_type().is_dir() && name == "Output"))
    };
    let entries =
        WalkDir::new(&test.suite.source_root).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
    let mut files = entries.map(walkdir::DirEntry::into_path).filter(|file| *file != own && file != path);
    files.find(|file| {
        let is_small = file.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SEARCHED_BYTES);
        let text = if is_small { std::fs::read(file).unwrap_or_default() } else { Vec::new() };
        let text = String::from_utf8_lossy(&text);
        // Documents and build files list a file without reading it.
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_config = file_name.starts_with("lit.");
        let may_read = |line: &&str| {
            line.contains("RUN:")
                || line.contains("DEFINE:")
                || ((is_config || line.contains("include")) && line.contains(&*name))
        };
        is_same_file(file, path) || text.lines().filter(may_read).any(|line| names(line, file, path, &name))
    })
}

/// Whether `line` of `file` may lead to `path`, whose last part is `name`.
fn names(line: &str, file: &Path, path: &Path, name: &str) -> bool {
    let folder = file.parent().unwrap_or(file);
    if name.contains(' ') && line.contains(name) {
        return true;
    }
    words(line).any(|word| {
        let placed =
            ["%S", "%p", "%/S", "%/p"].iter().find_map(|it| Some(paths::with_suffix(folder, word.strip_prefix(it)?)));
        match placed
            .or_else(|| Some(paths::with_suffix(file, word.strip_prefix("%s")?)))
            .map(|it| paths::normalize(&it))
        {
            Some(named) if !word[1..].contains(['%', '$']) => {
                let is_glob = word.contains(['*', '?'])
                    && glob::Pattern::new(&named.to_string_lossy()).is_ok_and(|it| it.matches_path(path));
                // A test's own folder is named for many reasons. One below it is named for what it holds.
                is_glob
                    || named == path
                    || is_same_file(&named, path)
                    || (path.starts_with(&named) && !folder.starts_with(&named))
            }
            _ if word.starts_with("%t") => false,
            _ if word.contains(['%', '$', '{']) => word.rsplit('/').next() == Some(name),
            _ => paths::normalize(&folder.join(word)) == path || (path.starts_with(folder) && path.ends_with(word)),
        }
    })
}
