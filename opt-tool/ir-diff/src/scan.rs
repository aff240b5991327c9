//! The little lexing that a line of IR needs.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// A value or a block.
    Name,
    /// `#name` or `!name`, which may be an alias.
    Alias,
    Open,
    Close,
    /// Runs to the end of the line.
    Comment,
    /// The bytes of a constant, as a string of hexadecimal digits.
    Bytes,
    /// The braces of a quantized type, and the scales in them.
    Scales,
}

fn name_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.' | b'-')).count()
}

/// The length of the string literal that `bytes` starts with.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// Whether the brace at `start` is the one in `!quant.uniform<i8:f32:0, {`.
fn starts_scales(line: &str, start: usize) -> bool {
    const LONGEST_PREFIX: usize = 128;
    let before = &line[line.ceil_char_boundary(start.saturating_sub(LONGEST_PREFIX))..start];
    let parameters = before.rsplit_once("!quant.uniform<").map(|(_, parameters)| parameters);
    before.ends_with(", ") && parameters.is_some_and(|it| it.matches('<').count() == it.matches('>').count())
}

/// The length of the braces that `bytes` starts with, and what is in them.
fn group_length(bytes: &[u8]) -> usize {
    let mut depth = 0;
    let is_last = |&byte: &u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    bytes.iter().position(is_last).map_or(bytes.len(), |last| last + 1)
}

/// The tokens of `line` that matter to a diff. Strings are skipped.
pub fn tokens(line: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let bytes = line.as_bytes();
    let (mut at, mut open_angles) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (start, byte) = (at, *bytes.get(at)?);
            at += 1;
            let token = match byte {
                b'{' if open_angles > 0 && starts_scales(line, start) => {
                    at = start + group_length(&bytes[start..]);
                    Token::Scales
                }
                b'{' => Token::Open,
                b'}' => Token::Close,
                b'%' | b'^' | b'#' | b'!' => {
                    at += name_length(&bytes[at..]);
                    match byte {
                        _ if at == start + 1 => continue,
                        b'%' | b'^' => Token::Name,
                        _ if bytes.get(at) == Some(&b'<') => continue,
                        _ => Token::Alias,
                    }
                }
                b'"' if bytes[at..].starts_with(b"0x") && line[..start].ends_with(['<', ' ']) => {
                    at = line[at..].find('"').map_or(bytes.len(), |length| at + length + 1);
                    Token::Bytes
                }
                // Inside the angle brackets of a dialect's attribute, `//` is part of the attribute.
                b'/' if open_angles <= 0 && bytes.get(at) == Some(&b'/') => {
                    at = bytes.len();
                    Token::Comment
                }
                _ => {
                    match byte {
                        b'"' => at = start + string_length(&bytes[start..]),
                        b'<' => open_angles += 1,
                        b'-' if bytes.get(at) == Some(&b'>') => at += 1,
                        b'>' if open_angles > 0 && bytes.get(at) != Some(&b'=') => open_angles -= 1,
                        _ => {}
                    }
                    continue;
                }
            };
            return Some((token, start..at));
        }
    })
}

/// How many regions a line closes, and how many it then opens.
#[derive(Clone, Copy, Default)]
pub struct Braces {
    pub closes: usize,
    pub opens: usize,
}

impl Braces {
    pub fn of(line: &str) -> Braces {
        let mut braces = Braces::default();
        tokens(line).for_each(|(token, _)| braces.count(token));
        braces
    }

    pub fn count(&mut self, token: Token) {
        match token {
            Token::Open => self.opens += 1,
            Token::Close if self.opens > 0 => self.opens -= 1,
            Token::Close => self.closes += 1,
            _ => {}
        }
    }

    pub fn depth_after(self, depth: usize) -> usize {
        depth.saturating_sub(self.closes) + self.opens
    }
}

/// Splits `#name = value`.
pub fn alias_definition(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_at(1 + name_length(line.strip_prefix(['#', '!'])?.as_bytes()));
    Some((name, rest.strip_prefix(" = ")?))
}

/// The length of the line up to its op: the indentation, and any `%a, %b:2 = `.
pub fn results_length(line: &str) -> usize {
    let code = line.trim_start();
    let is_list = |list: &&str| list.split(", ").all(|result| result.starts_with('%') && !result.contains(' '));
    let results = code.starts_with('%').then(|| code.split_once(" = ")).flatten().map(|(list, _)| list);
    line.len() - code.len() + results.filter(is_list).map_or(0, |list| list.len() + " = ".len())
}

/// What identifies an op from one dump to the next, in custom or generic form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Head<'a> {
    /// Empty if the line starts with no op.
    pub op: &'a str,
    /// The symbol that the op defines or calls, if any.
    pub symbol: &'a str,
}

impl<'a> Head<'a> {
    pub fn of(line: &'a str) -> Head<'a> {
        let (op, rest) = split_word(&line[results_length(line)..]);
        let symbol = if op == "define" || op == "declare" {
            rest.split_once('@').map(|(_, name)| name)
        } else if rest.starts_with('(') {
            rest.split_once("sym_name = ").map(|(_, name)| name)
        } else {
            [" @", " private @", " public @", " nested @"].into_iter().find_map(|prefix| rest.strip_prefix(prefix))
        };
        Head { op: op.strip_prefix("builtin.").unwrap_or(op), symbol: symbol.map_or("", |name| split_word(name).0) }
    }

    pub fn is_function(self) -> bool {
        let kind = self.op.rsplit('.').next().unwrap_or_default();
        !self.symbol.is_empty()
            && (kind == "func" || kind.starts_with("func_v") || ["define", "declare"].contains(&kind))
    }

    /// Goes by the name, as in `arith.constant`, `tf.Const` and `tfl.pseudo_qconst`.
    pub fn is_constant(self) -> bool {
        [".constant", ".Const", ".const", "_const", "_qconst", ".const_shape", ".no_value"]
            .iter()
            .any(|end| self.op.ends_with(end))
    }
}

/// Splits off a leading name or string, and drops its quotes.
fn split_word(text: &str) -> (&str, &str) {
    let length = if text.starts_with('"') { string_length } else { name_length };
    let (word, rest) = text.split_at(length(text.as_bytes()));
    (word.trim_matches('"'), rest)
}
