//! Splits a pattern into plain text, `{{regexes}}` and `[[substitutions]]`.

use memchr::{memchr_iter, memchr2_iter};

use crate::cursor::Cursor;
use crate::diagnostic::SyntaxError;

/// One part of a pattern, without its brackets.
pub(crate) enum Block<'a> {
    Text(Cursor<'a>),
    Regex(Cursor<'a>),
    Substitution(Cursor<'a>),
}

/// Reads the next block of `pattern`, which is not empty.
pub(crate) fn next_block<'a>(pattern: &mut Cursor<'a>) -> Result<Block<'a>, SyntaxError> {
    let start = pattern.pos;
    if pattern.eat("{{") {
        let rest = pattern.rest();
        let length = memchr_iter(b'}', rest).find(|&at| rest.get(at + 1) == Some(&b'}'));
        let length = length.ok_or_else(|| SyntaxError::at(start, "found start of regex string with no end '}}'"))?;
        let body = pattern.take(length);
        pattern.pos += 2;
        return Ok(Block::Regex(body));
    }
    // Of three opening brackets, the first is text.
    if !pattern.sees("[[[") && pattern.eat("[[") {
        let length = substitution_length(*pattern)?;
        let body =
            pattern.take(length.ok_or_else(|| SyntaxError::at(start, "Invalid substitution block, no ]] found"))?);
        pattern.pos += 2;
        return Ok(Block::Substitution(body));
    }
    let rest = pattern.rest();
    let opener = memchr2_iter(b'{', b'[', rest).find(|&at| at > 0 && rest.get(at + 1) == Some(&rest[at]));
    Ok(Block::Text(pattern.take(opener.unwrap_or(rest.len()))))
}

/// What [`next_block`] says of a `]` that closes nothing. LLVM exits with 1 on this error, and with 2 on all others.
pub(crate) const STRAY_BRACKET: &str = "missing closing \"]\" for regex variable";

/// How far it is to the `]]` that is not part of a bracket expression.
fn substitution_length(body: Cursor) -> Result<Option<usize>, SyntaxError> {
    let text = body.rest();
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\\' => at += 1,
            b'[' => depth += 1,
            b']' if depth > 0 => depth -= 1,
            b']' if text.get(at + 1) == Some(&b']') => return Ok(Some(at)),
            b']' => return Err(SyntaxError::at(body.pos + at, STRAY_BRACKET)),
            _ => {}
        }
        at += 1;
    }
    Ok(None)
}
