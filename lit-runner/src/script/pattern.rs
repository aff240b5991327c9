//! Python's regular expressions and replacement templates, in which configs and flags are written.

use fancy_regex::{Captures, Expr, Regex};

pub fn compile(pattern: &str) -> Result<Regex, String> {
    Regex::new(&translate(pattern)).map_err(|error| format!("invalid regular expression '{pattern}': {error}"))
}

/// Rewrites what Python reads as a plain character and `fancy_regex` does not.
fn translate(pattern: &str) -> String {
    let mut translated = String::new();
    // Where the members of the open character class start.
    let mut class_start = None;
    let mut chars = pattern.char_indices();
    while let Some((at, c)) = chars.next() {
        let rest = &pattern[at + c.len_utf8()..];
        match (c, class_start) {
            ('\\', _) => match chars.next() {
                Some((_, 'Z')) => translated += r"\z",
                Some((_, c)) if c.is_ascii_alphanumeric() => translated.extend(['\\', c]),
                Some((_, c)) => translated += &format!(r"\x{{{:x}}}", u32::from(c)),
                None => translated.push('\\'),
            },
            ('[', None) => {
                class_start = Some(at + 1 + usize::from(rest.starts_with('^')));
                translated.push(c);
            }
            (']', Some(start)) if at > start => {
                class_start = None;
                translated.push(c);
            }
            ('[' | ']' | '&' | '~', Some(_)) | ('}', None) => translated.extend(['\\', c]),
            ('{', None) => match repetition(rest) {
                Some(bounds) => {
                    translated += &format!("{{{}{bounds}}}", if bounds.starts_with(',') { "0" } else { "" });
                    chars.nth(bounds.len());
                }
                None => translated += r"\{",
            },
            _ => translated.push(c),
        }
    }
    translated
}

/// The `m,n` of a repetition, if the text after a `{` is one.
fn repetition(rest: &str) -> Option<&str> {
    let (bounds, _) = rest.split_once('}')?;
    let is_valid = bounds.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') && bounds.matches(',').count() < 2;
    (is_valid && !bounds.is_empty()).then_some(bounds)
}

/// Whether `pattern` matches only its own text.
pub fn is_literal(pattern: &str) -> bool {
    !pattern.is_empty()
        && !pattern.contains(['\\', '.', '^', '$', '*', '+', '?', '(', ')', '[', '|'])
        && pattern.split('{').skip(1).all(|rest| repetition(rest).is_none())
}

/// A text that every match of `pattern` contains, perhaps an empty one. A config has hundreds of patterns, and this
/// spares compiling those that a command line cannot match.
pub fn required_text(pattern: &str) -> Result<String, String> {
    fn walk(expression: &Expr, runs: &mut Vec<String>) {
        match expression {
            Expr::Literal { val, casei: false } => runs.last_mut().into_iter().for_each(|run| run.push_str(val)),
            Expr::Concat(parts) => parts.iter().for_each(|part| walk(part, runs)),
            Expr::Group(inner) => walk(inner, runs),
            _ => runs.push(String::new()),
        }
    }
    let tree = Expr::parse_tree(&translate(pattern))
        .map_err(|error| format!("invalid regular expression '{pattern}': {error}"))?;
    let mut runs = vec![String::new()];
    walk(&tree.expr, &mut runs);
    Ok(runs.into_iter().max_by_key(String::len).unwrap_or_default())
}

/// Appends `template` to `out`, with `\1`, `\g<name>` and the character escapes replaced.
pub fn expand_template(template: &str, captures: &Captures, out: &mut String) -> Result<(), String> {
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('\\') {
        out.push_str(before);
        let digits = after.bytes().take(2).take_while(u8::is_ascii_digit).count();
        let named = after.strip_prefix("g<").and_then(|after| after.split_once('>'));
        if let Some((group, after)) = named.or((digits > 0).then(|| after.split_at(digits))) {
            let found = match group.parse::<usize>() {
                Ok(index) if index >= captures.len() => {
                    return Err(format!("invalid group reference {index} in '{template}'"));
                }
                Ok(index) => captures.get(index),
                Err(_) => captures.name(group),
            };
            out.push_str(found.map_or("", |found| found.as_str()));
            rest = after;
            continue;
        }
        let letter = after.chars().next().ok_or(format!("a backslash ends the replacement '{template}'"))?;
        match "abfnrtv\\".find(letter) {
            Some(at) => out.push(char::from(b"\x07\x08\x0c\n\r\t\x0b\\"[at])),
            None if letter.is_ascii_alphabetic() => return Err(format!("bad escape \\{letter} in '{template}'")),
            None => out.extend(['\\', letter]),
        }
        rest = &after[letter.len_utf8()..];
    }
    out.push_str(rest);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_spellings_match() {
        let cases = [
            (r"%{a.b}", "%{a-b}", "%{a"),
            (r"(?<!(\.|\-|/|\<))\bopt\b(?!(\-|\.))", "x | opt -O2", "opt"),
            (r"a{,2}b\Z", "aab", "b"),
            (r"[[&\]]\ x", "& x", " x"),
            (r"ab|cd", "cd", ""),
            (r"(?i)abc", "ABC", ""),
        ];
        for (pattern, text, required) in cases {
            assert!(compile(pattern).unwrap().is_match(text).unwrap(), "{pattern}");
            assert_eq!(required_text(pattern).unwrap(), required, "{pattern}");
        }
    }
}
