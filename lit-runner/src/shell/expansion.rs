//! Makes arguments of a word: globs and `%{readfile:...}`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use relit_support::describe_io_error;

use super::Misuse;
use super::syntax::Word;
use crate::names;

pub fn expand(word: &Word, cwd: &Path, args: &mut Vec<OsString>) -> Result<(), Misuse> {
    let mut matches = if word.is_glob { glob(&word.text, cwd) } else { Vec::new() };
    if !matches.is_empty() {
        matches.sort();
        args.extend(matches);
        return Ok(());
    }
    let mut text = OsString::new();
    let mut rest = word.text.as_str();
    while let Some((before, (name, after))) = split_readfile(rest) {
        let content = std::fs::read_to_string(cwd.join(names::decode(name))).map_err(|error| {
            Misuse(format!("cannot read '{name}' for %{{readfile:...}}: {}", describe_io_error(&error)))
        })?;
        text.push(names::decode(before));
        text.push(content);
        rest = after;
    }
    text.push(names::decode(rest));
    args.push(text);
    Ok(())
}

/// What comes before the first `%{readfile:NAME}`, its name, and what comes after.
pub fn split_readfile(text: &str) -> Option<(&str, (&str, &str))> {
    let (before, rest) = text.split_once("%{readfile:")?;
    Some((before, rest.split_once('}')?))
}

/// The paths that `pattern` matches. The `glob` crate's own search passes over names that are not UTF-8.
fn glob(pattern: &str, cwd: &Path) -> Vec<OsString> {
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let mut found = vec![if pattern.starts_with('/') { PathBuf::from("/") } else { cwd.to_owned() }];
    for step in pattern.split('/') {
        let mut step = step.to_owned();
        while step.contains("**") {
            step = step.replace("**", "*");
        }
        match glob::Pattern::new(&step).ok().filter(|_| step.contains(['*', '?', '['])) {
            None => found.iter_mut().for_each(|path| path.push(names::decode(&step))),
            Some(step) => {
                let entries = found.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
                let matching = entries.filter(|entry| step.matches_with(&names::encode(entry.file_name()), options));
                found = matching.map(|entry| entry.path()).collect();
            }
        }
    }
    found.into_iter().filter(|path| path.symlink_metadata().is_ok()).map(OsString::from).collect()
}
