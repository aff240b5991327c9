//! Finds a substituted path that the shell would cut in two, as at a space.
//!
//! The first piece names some other file. Any command may remove or overwrite that, and one that only reads fails in a
//! way that `not` accepts. So such a script does not run.

use std::fmt::{self, Display};
use std::path::Path;

use crate::names;
use crate::script::CommandLine;
use crate::shell::Dialect;

/// The commands whose arguments are only text.
const PRINTERS: [&str; 4] = ["echo", "printf", ":", "true"];

#[derive(Debug)]
pub struct SplitPath {
    path: String,
    /// Where it is cut.
    at: usize,
}

impl Display for SplitPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (piece, rest) = self.path.split_at(self.at);
        let sign = if rest.starts_with(char::is_whitespace) { "a space".into() } else { format!("'{}'", &rest[..1]) };
        let path = &self.path;
        write!(
            f,
            "the path '{path}' holds {sign}, so a RUN line reads it as '{piece}'; write \"%s\" and \"%t\" in quotes"
        )
    }
}

pub fn find(lines: &[CommandLine], dialect: Dialect, paths: [&Path; 2]) -> Option<SplitPath> {
    paths.into_iter().find_map(|path| {
        let path = names::encode(path);
        let at = path.find(|c| ends_word(c, dialect))?;
        // Up to the end of the name that is cut, which `%S` and `%T` share with `%s` and `%t`.
        let start = &path[..path[at..].find('/').map_or(path.len(), |length| at + length)];
        let is_cut = lines.iter().any(|line| line.text.contains(start) && is_cut(&line.text, start, dialect));
        is_cut.then_some(SplitPath { path, at })
    })
}

fn ends_word(c: char, dialect: Dialect) -> bool {
    ";&|<> \t\n".contains(c) || (dialect == Dialect::Lit && c.is_whitespace())
}

/// Whether `path` stands in `text` outside quotes. This reads any shell's line, where our parser knows only its own.
fn is_cut(text: &str, path: &str, dialect: Dialect) -> bool {
    let (mut words, mut word) = (Vec::<String>::new(), String::new());
    let (mut quote, mut is_target) = (None, false);
    // The quote around each open `$(` or backquote, and the sign that closes that.
    let mut nested = Vec::new();
    let mut chars = text.char_indices().chain([(text.len(), ' ')]);
    while let Some((at, c)) = chars.next() {
        let only_prints = words.first().is_some_and(|program| PRINTERS.contains(&&**program)) && nested.is_empty();
        if quote.is_none() && text[at..].starts_with(path) && (is_target || !only_prints) {
            return true;
        }
        let expands = dialect == Dialect::Bash && quote != Some('\'');
        match c {
            '\\' if quote != Some('\'') => word.extend(chars.next().map(|(_, escaped)| escaped)),
            _ if quote == Some(c) => quote = None,
            _ if quote.is_none() && nested.last().is_some_and(|&(_, closer)| closer == c) => {
                quote = nested.pop().and_then(|(outer, _)| outer);
            }
            '`' if expands => nested.push((quote.take(), '`')),
            '(' if expands && word.ends_with('$') => nested.push((quote.take(), ')')),
            '\'' | '"' if quote.is_none() => quote = Some(c),
            _ if quote.is_some() || !ends_word(c, dialect) => word.push(c),
            _ => {
                if is_script(&words) && is_cut(&word, path, Dialect::Bash) {
                    return true;
                }
                is_target = matches!(c, '<' | '>') || (is_target && word.is_empty());
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                if matches!(c, ';' | '&' | '|' | '\n') {
                    words.clear();
                }
            }
        }
    }
    false
}

/// Whether the word after `words` is read by a shell once more.
fn is_script(words: &[String]) -> bool {
    let is_shell = |word: &String| matches!(word.rsplit('/').next(), Some("sh" | "bash" | "dash" | "zsh" | "ksh"));
    let takes_command = |flag: &String| flag.starts_with('-') && flag.ends_with('c');
    words.first().is_some_and(|program| program == "eval")
        || (words.iter().any(is_shell) && words.last().is_some_and(takes_command))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(line: &str, path: &str) -> bool {
        let lines = [CommandLine::unlabelled(&line.replace("%t", path))];
        find(&lines, Dialect::Bash, [path.as_ref(), "/src/a.test".as_ref()]).is_some()
    }

    #[test]
    fn every_unquoted_use_is_refused() {
        let lines = [
            "echo a | tee %t",
            "echo a > %t",
            "dd of=%t",
            "not grep a %t",
            "echo; cp a %t",
            "for i in 1; do mv a %t; done",
            "sh -ec 'rm -rf %t'",
            "echo \"$(rm %t)\"",
            "echo `rm %t`",
        ];
        for (line, path) in lines.iter().flat_map(|line| [(line, "/a b/t"), (line, "/a&b/t"), (line, "/a/b\tc")]) {
            assert!(is_refused(line, path), "{line} in {path}");
        }
    }

    #[test]
    fn quoted_and_printed_paths_are_safe() {
        for line in
            ["tee \"%t\"", "rm '%t'/*", "echo %t | cat", "sh -c 'rm \"%t\"'", "cat \"$(ls \"%t\")\" \"%t\"", "ls /a"]
        {
            assert!(!is_refused(line, "/a b/t"), "{line}");
        }
    }
}
