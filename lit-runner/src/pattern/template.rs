//! The replacement of Python's `re.sub`.

use fancy_regex::Captures;

use super::PatternError;
use super::translate::{control_character, split_octal};

/// Appends `template` to `out`, with `\1`, `\g<name>` and the character escapes replaced.
pub fn expand(
    template: &str,
    captures: &Captures,
    names: &[(String, usize)],
    out: &mut String,
) -> Result<(), PatternError> {
    let invalid = |problem: String| PatternError::Template { template: template.into(), problem };
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('\\') {
        out.push_str(before);
        let digits = after.bytes().take(2).take_while(u8::is_ascii_digit).count();
        let named = after.strip_prefix("g<").and_then(|after| after.split_once('>'));
        rest = if let Some((character, after)) = split_octal(after, false) {
            out.push(character);
            after
        } else if let Some((group, after)) = named.or((digits > 0).then(|| after.split_at(digits))) {
            let number = group.parse().ok().or_else(|| names.iter().find(|(name, _)| name == group).map(|it| it.1));
            let number = number.filter(|&number| number < captures.len());
            let number = number.ok_or_else(|| invalid(format!("invalid group reference {group}")))?;
            out.push_str(captures.get(number).map_or("", |found| found.as_str()));
            after
        } else {
            let letter = after.chars().next().ok_or_else(|| invalid("a backslash ends the replacement".into()))?;
            match control_character(letter) {
                Some(character) => out.push(character),
                None if letter == '\\' => out.push(letter),
                None if letter.is_ascii_alphabetic() => return Err(invalid(format!("bad escape \\{letter}"))),
                None => out.extend(['\\', letter]),
            }
            &after[letter.len_utf8()..]
        };
    }
    out.push_str(rest);
    Ok(())
}
