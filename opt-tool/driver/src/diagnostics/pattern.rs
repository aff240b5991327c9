//! The text of an `expected-error-re`: literal, but for POSIX regexes between `{{` and `}}`.

use regex::bytes::{Regex, RegexBuilder};

pub fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (posix, after) = rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        pattern += &format!("{}({})", regex::escape(literal), translate(posix)?);
        text = after;
    }
    pattern += &regex::escape(text);
    let regex = RegexBuilder::new(&pattern).unicode(false).dot_matches_new_line(true).build();
    regex.map_err(|error| format!("invalid regex: {}", error.to_string().lines().last().unwrap_or_default()))
}

/// A POSIX extended regex in the `regex` crate's syntax. There `\d` is a class; here it is the letter.
fn translate(posix: &str) -> Result<String, String> {
    let (mut translated, mut open_groups) = (String::new(), 0i32);
    let mut rest = posix;
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match next {
            '\\' => {
                let escaped = rest.chars().next().ok_or("invalid regex: trailing backslash (\\)")?;
                translated += &regex::escape(&rest[..escaped.len_utf8()]);
                rest = &rest[escaped.len_utf8()..];
            }
            '[' => rest = translate_class(rest, &mut translated)?,
            '{' if !rest.starts_with(|digit: char| digit.is_ascii_digit()) => translated += "\\{",
            '?' if translated.ends_with(['(', '*', '+', '?'])
                && !translated[..translated.len() - 1].ends_with('\\') =>
            {
                return Err("invalid regex: repetition-operator operand invalid".into());
            }
            _ => {
                open_groups += i32::from(next == '(') - i32::from(next == ')');
                translated.push(next);
            }
        }
        if open_groups < 0 {
            break;
        }
    }
    if open_groups == 0 { Ok(translated) } else { Err("invalid regex: parentheses not balanced".into()) }
}

/// Translates a bracket expression after its `[`, and returns the text that follows it.
fn translate_class<'a>(text: &'a str, translated: &mut String) -> Result<&'a str, String> {
    let mut rest = text.strip_prefix('^').unwrap_or(text);
    *translated += if rest.len() < text.len() { "[^" } else { "[" };
    let first = rest.len();
    loop {
        let next = rest.chars().next().ok_or("invalid regex: brackets ([ ]) not balanced")?;
        let named = rest.starts_with("[:").then(|| rest.find(":]")).flatten().map(|end| end + 2);
        let (piece, after) = rest.split_at(named.unwrap_or(next.len_utf8()));
        let is_end = next == ']' && rest.len() < first;
        if named.is_none() && !is_end && "[]\\&~".contains(next) {
            translated.push('\\');
        }
        *translated += piece;
        rest = after;
        if is_end {
            return Ok(rest);
        }
    }
}
