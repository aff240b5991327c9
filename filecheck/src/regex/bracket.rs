//! POSIX bracket expressions: ranges, `[:classes:]`, `[.names.]` and `[=equivalents=]`.

use super::ByteSet;
use crate::cursor::{Cursor, is_blank};

const UNBALANCED: &str = "brackets ([ ]) not balanced";
const BAD_RANGE: &str = "invalid character range";
const BAD_CLASS: &str = "invalid character class";
const BAD_ELEMENT: &str = "invalid collating element";

/// POSIX's names for characters: runs of consecutive codes, each with its first code. `/` joins synonyms.
const CHARACTER_NAMES: [(u8, &str); 4] = [
    (
        0,
        "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab FF/form-feed \
         CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US space \
         exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis \
         right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two \
         three four five six seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign \
         question-mark commercial-at",
    ),
    (b'[', "left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent"),
    (b'_', "underscore/low-line grave-accent"),
    (b'{', "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL"),
];

/// Reads from just after `[` through the closing `]`.
pub(super) fn parse(cursor: &mut Cursor, ignore_case: bool) -> Result<ByteSet, &'static str> {
    let negated = cursor.eat("^");
    let mut set = ByteSet::default();
    if cursor.sees("]") || cursor.sees("-") {
        set = ByteSet::of(cursor.bump());
    }
    while !cursor.is_empty() && !cursor.sees("]") && !cursor.sees("-]") {
        set = set.union(term(cursor)?);
    }
    if cursor.eat("-") {
        set.insert(b'-');
    }
    if !cursor.eat("]") {
        return Err(UNBALANCED);
    }
    if ignore_case {
        set = set.with_both_cases();
    }
    Ok(if negated { set.negated() } else { set })
}

fn term(cursor: &mut Cursor) -> Result<ByteSet, &'static str> {
    if cursor.sees("-") {
        return Err(BAD_RANGE);
    }
    if cursor.eat("[:") {
        cursor.peek().ok_or(UNBALANCED)?;
        let set = class(cursor.take_while(|byte| byte.is_ascii_alphabetic())).ok_or(BAD_CLASS)?;
        cursor.peek().ok_or(UNBALANCED)?;
        return if cursor.eat(":]") { Ok(set) } else { Err(BAD_CLASS) };
    }
    if cursor.eat("[=") {
        if cursor.sees("-") || cursor.sees("]") {
            return Err(BAD_ELEMENT);
        }
        return Ok(ByteSet::of([named_character(cursor, "=]")?]));
    }
    let first = symbol(cursor)?;
    let mut last = first;
    if cursor.peek_at(1).is_some_and(|byte| byte != b']') && cursor.eat("-") {
        last = symbol(cursor)?;
    }
    // LLVM orders bytes as signed characters.
    let range = first.cast_signed()..=last.cast_signed();
    if range.is_empty() { Err(BAD_RANGE) } else { Ok(ByteSet::of(range.map(i8::cast_unsigned))) }
}

fn symbol(cursor: &mut Cursor) -> Result<u8, &'static str> {
    if cursor.eat("[.") { named_character(cursor, ".]") } else { cursor.bump().ok_or(UNBALANCED) }
}

fn named_character(cursor: &mut Cursor, closer: &str) -> Result<u8, &'static str> {
    let name = cursor.take(memchr::memmem::find(cursor.rest(), closer.as_bytes()).ok_or(UNBALANCED)?).rest();
    cursor.eat(closer);
    if let [itself] = name {
        return Ok(*itself);
    }
    let mut characters = CHARACTER_NAMES.iter().flat_map(|&(first, names)| names.split(' ').zip(first..));
    let named = characters.find(|(synonyms, _)| synonyms.split('/').any(|synonym| synonym.as_bytes() == name));
    named.map(|(_, code)| code).ok_or(BAD_ELEMENT)
}

fn class(name: &[u8]) -> Option<ByteSet> {
    let is_member: fn(&u8) -> bool = match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |&byte| is_blank(byte),
        b"cntrl" => |&byte| byte != 0 && byte.is_ascii_control(),
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |&byte| byte == b' ' || byte.is_ascii_graphic(),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |&byte| byte == 0x0b || byte.is_ascii_whitespace(),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    };
    Some(ByteSet::of((0..128).filter(is_member)))
}
