//! Splits MLIR text into tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    End,
    /// Text that is no token. `Lexer::problem` says why.
    Invalid,
    /// A keyword or other bare identifier.
    Word,
    /// `@name` or `@"name"`.
    Symbol,
    /// `#name`.
    Hash,
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `!name`.
    Bang,
    Integer,
    Float,
    String,
    Punctuation,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

pub struct Lexer<'a> {
    pub text: &'a [u8],
    pub problem: &'static str,
}

const WORD: u8 = 1;
/// What may follow `%`, `^`, `#` or `!`: a word's characters, and `-`.
const SUFFIX: u8 = 2;
const DIGIT: u8 = 4;
const HEX: u8 = 8;
/// Punctuation that starts no longer token.
const SINGLE: u8 = 16;

const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128u8 {
        let is_word = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        classes[byte as usize] = (is_word as u8 * WORD)
            | ((is_word || byte == b'-') as u8 * SUFFIX)
            | (byte.is_ascii_digit() as u8 * DIGIT)
            | (byte.is_ascii_hexdigit() as u8 * HEX)
            | (matches!(byte, b':' | b',' | b'(' | b')' | b'}' | b'[' | b']' | b'<' | b'>' | b'=') as u8 * SINGLE);
        byte += 1;
    }
    classes
};

impl Lexer<'_> {
    /// The byte at `at`, or 0 past the end.
    #[inline]
    pub fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn is(&self, at: usize, class: u8) -> bool {
        CLASSES[usize::from(self.byte(at))] & class != 0
    }

    #[inline]
    fn skip(&self, mut at: usize, class: u8) -> usize {
        while self.is(at, class) {
            at += 1;
        }
        at
    }

    /// The first token at or after `start`.
    #[inline]
    pub fn token_at(&mut self, start: usize) -> Token {
        // Half of all tokens are one character after at most one space.
        let start = start + usize::from(self.byte(start) == b' ');
        if self.is(start, SINGLE) {
            Token { kind: TokenKind::Punctuation, start, end: start + 1 }
        } else {
            self.longer_token_at(start)
        }
    }

    fn longer_token_at(&mut self, mut start: usize) -> Token {
        let (kind, end) = loop {
            let Some(&first) = self.text.get(start) else { break (TokenKind::End, start) };
            let next = start + 1;
            break match first {
                b' ' | b'\n' | b'\t' | b'\r' | 0 => {
                    start = next;
                    continue;
                }
                b'/' if self.byte(next) == b'/' => {
                    start =
                        memchr::memchr2(b'\n', b'\r', &self.text[start..]).map_or(self.text.len(), |len| start + len);
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => (TokenKind::Word, self.skip(next, WORD)),
                b'0'..=b'9' => self.number(start),
                b'"' => return self.string(start, next, TokenKind::String),
                b'@' if self.byte(next) == b'"' => return self.string(start, next + 1, TokenKind::Symbol),
                b'@' if self.byte(next).is_ascii_alphabetic() || self.byte(next) == b'_' => {
                    (TokenKind::Symbol, self.skip(next, WORD))
                }
                b'@' => return self.invalid(next, "@ identifier expected to start with letter or '_'"),
                b'#' if self.text[next..].starts_with(b"-}") => (TokenKind::Punctuation, start + 3),
                b'{' if self.text[next..].starts_with(b"-#") => (TokenKind::Punctuation, start + 3),
                b'.' if self.text[next..].starts_with(b"..") => (TokenKind::Punctuation, start + 3),
                b'-' if self.byte(next) == b'>' => (TokenKind::Punctuation, start + 2),
                b'%' => return self.prefixed(start, TokenKind::Value, "invalid SSA name"),
                b'^' => return self.prefixed(start, TokenKind::Block, "invalid block name"),
                b'#' => return self.prefixed(start, TokenKind::Hash, "invalid attribute name"),
                b'!' => return self.prefixed(start, TokenKind::Bang, "invalid type identifier"),
                b':' | b',' | b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'<' | b'>' | b'=' | b'+' | b'*' | b'-'
                | b'?' | b'|' | b'/' => (TokenKind::Punctuation, next),
                b'.' => return self.invalid(next, "expected three consecutive dots for an ellipsis"),
                0x80.. => {
                    return self.invalid(start, "unexpected character: only strings and comments may be non-ASCII");
                }
                _ => return self.invalid(start, "unexpected character"),
            };
        };
        Token { kind, start, end }
    }

    #[cold]
    fn invalid(&mut self, at: usize, problem: &'static str) -> Token {
        self.problem = problem;
        let at = at.min(self.text.len());
        Token { kind: TokenKind::Invalid, start: at, end: at }
    }

    #[inline]
    fn prefixed(&mut self, start: usize, kind: TokenKind, problem: &'static str) -> Token {
        let end = self.skip(start + 1, if self.is(start + 1, DIGIT) { DIGIT } else { SUFFIX });
        if end == start + 1 { self.invalid(start, problem) } else { Token { kind, start, end } }
    }

    #[inline]
    fn number(&self, start: usize) -> (TokenKind, usize) {
        if self.byte(start) == b'0' && self.byte(start + 1) == b'x' && self.is(start + 2, HEX) {
            return (TokenKind::Integer, self.skip(start + 2, HEX));
        }
        let mut end = self.skip(start, DIGIT);
        if self.byte(end) != b'.' {
            return (TokenKind::Integer, end);
        }
        end = self.skip(end + 1, DIGIT);
        if matches!(self.byte(end), b'e' | b'E') {
            let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'-' | b'+'));
            if self.is(digits, DIGIT) {
                end = self.skip(digits, DIGIT);
            }
        }
        (TokenKind::Float, end)
    }

    fn string(&mut self, start: usize, mut at: usize, kind: TokenKind) -> Token {
        loop {
            at = memchr::memchr3(b'"', b'\\', b'\n', &self.text[at..]).map_or(self.text.len(), |len| at + len);
            at += match (self.byte(at), self.byte(at + 1)) {
                (b'"', _) => return Token { kind, start, end: at + 1 },
                (b'\\', b'"' | b'\\' | b'n' | b't') => 2,
                (b'\\', _) if self.is(at + 1, HEX) && self.is(at + 2, HEX) => 3,
                (b'\\', _) => return self.invalid(at, "unknown escape in string literal"),
                _ => return self.invalid(at, "expected '\"' in string literal"),
            };
        }
    }
}

/// The bytes that the inside of a well-formed string literal stands for.
pub fn unescape(mut text: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let byte;
        (byte, text) = match text {
            [b'\\', b'n', rest @ ..] => (b'\n', rest),
            [b'\\', b't', rest @ ..] => (b'\t', rest),
            [b'\\', escaped @ (b'"' | b'\\'), rest @ ..] => (*escaped, rest),
            [b'\\', high, low, rest @ ..] => (hex_byte([*high, *low]), rest),
            [plain, rest @ ..] => (*plain, rest),
            [] => return bytes.into(),
        };
        bytes.push(byte);
    }
}

/// Without a table or a branch, so that loops over it vectorize.
#[inline]
fn hex_byte(digits: [u8; 2]) -> u8 {
    let [high, low] = digits.map(|digit| (digit & 15) + 9 * (digit >> 6));
    high << 4 | low
}

/// The bytes of `0x` and an even number of hex digits.
pub fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    let digits = text.strip_prefix(b"0x")?;
    let (pairs, []) = digits.as_chunks::<2>() else { return None };
    // A fold, unlike `all`, vectorizes.
    let is_hex = digits
        .iter()
        .fold(true, |all, &digit| all & ((digit.wrapping_sub(b'0') < 10) | ((digit | 32).wrapping_sub(b'a') < 6)));
    is_hex.then(|| pairs.iter().map(|&pair| hex_byte(pair)).collect())
}
