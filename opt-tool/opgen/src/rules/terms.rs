//! The pieces of text that patterns and results are both made of.

use crate::source::{split, split_first};

/// `head(operands) {attrs}`, where both lists are optional.
pub struct Application<'a> {
    pub head: &'a str,
    pub operands: Option<Vec<&'a str>>,
    pub attrs: Option<Vec<&'a str>>,
}

impl Application<'_> {
    /// `None` if the text has another form, as other Rust does.
    pub fn parse(text: &str) -> Option<Application<'_>> {
        let (head, rest) =
            text.split_at(text.find(|next| !is_word(next) && next != '.' && next != ':').unwrap_or(text.len()));
        let (operands, rest) = leading_list(rest, '(');
        let (attrs, rest) = leading_list(rest, '{');
        (!head.is_empty() && rest.is_empty()).then_some(Application { head, operands, attrs })
    }
}

/// The members of the list that `text` starts with, if that opens with `bracket`, and the rest of the text.
pub fn leading_list(text: &str, bracket: char) -> (Option<Vec<&str>>, &str) {
    let text = text.trim_start();
    let closing = text.starts_with(bracket).then(|| outside_brackets(text).find(|&at| at > 0)).flatten();
    match closing {
        Some(end) => (Some(split(&text[1..end], ',')), text[end + 1..].trim_start()),
        None => (None, text),
    }
}

/// The members of `text`, if all of it is one list that opens with `bracket`.
pub fn whole_list(text: &str, bracket: char) -> Option<Vec<&str>> {
    let (members, rest) = leading_list(text, bracket);
    members.filter(|_| rest.is_empty())
}

/// The offset of each character that is in no brackets or quotes. The outermost brackets themselves count.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut in_quotes) = (0, false);
    text.char_indices().filter_map(move |(at, next)| {
        in_quotes ^= next == '"';
        depth -= i32::from(!in_quotes && ")]}".contains(next));
        let is_outside = depth == 0 && !in_quotes;
        depth += i32::from(!in_quotes && "([{".contains(next));
        is_outside.then_some(at)
    })
}

/// The text before and after the first `separator` that is outside brackets and quotes.
pub fn split_at<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let at = outside_brackets(text).find(|&at| text[at..].starts_with(separator))?;
    Some((text[..at].trim(), text[at + separator.len()..].trim()))
}

/// A term, and what follows its colon.
pub fn split_type(text: &str) -> (&str, Option<&str>) {
    split_at(text, ": ").map_or((text, None), |(term, ty)| (term, Some(ty)))
}

/// The name and value of `name: value`. A name alone stands for both.
pub fn attr_entry(text: &str) -> (&str, &str) {
    let (name, value) = split_first(text, ':');
    (name, if value.is_empty() { name } else { value })
}

pub fn is_word(next: char) -> bool {
    next.is_alphanumeric() || next == '_'
}

/// Whether `text` could be the name of a Rust variable.
pub fn is_variable(text: &str) -> bool {
    text.starts_with(char::is_lowercase) && text.chars().all(is_word) && !["true", "false"].contains(&text)
}
