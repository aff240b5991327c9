//! Rewrites a regex of Python's for `fancy_regex`. The two look alike, and read many of the same signs otherwise.

/// What is wrong with a pattern.
type Problem = &'static str;

const ASCII_WORD: &str = "[0-9A-Za-z_]";

pub struct Translation {
    pub regex: String,
    /// Groups are all numbered, since `fancy_regex` refuses `\2` beside a name.
    pub names: Vec<(String, usize)>,
}

/// The flags that the translation carries out. `fancy_regex` is given the others.
#[derive(Clone, Copy, Default)]
struct Flags {
    ascii: bool,
    multiline: bool,
    verbose: bool,
}

enum Atom {
    Character(char),
    /// Such as `\d`, translated.
    Class(&'static str),
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
    flags: Flags,
    /// Those around each open group.
    outer_flags: Vec<Flags>,
    groups: usize,
    names: Vec<(String, usize)>,
}

pub fn translate(pattern: &str) -> Result<Translation, Problem> {
    let (out, flags) = (String::with_capacity(2 * pattern.len()), Flags::default());
    let mut it = Translator { rest: pattern, out, flags, outer_flags: Vec::new(), groups: 0, names: Vec::new() };
    while let Some(c) = it.next() {
        match c {
            '\\' => it.escape()?,
            '[' => it.class()?,
            '(' => it.group()?,
            ')' => {
                it.flags = it.outer_flags.pop().ok_or("unbalanced parenthesis")?;
                it.out.push(c);
            }
            '{' if let Some(bounds) = repetition(it.rest) => {
                it.out.extend(["{", if bounds.starts_with(',') { "0" } else { "" }, bounds, "}"]);
                it.rest = &it.rest[bounds.len() + 1..];
            }
            '{' | '}' | ']' => it.character(c),
            '$' if !it.flags.multiline => it.out += r"(?=\n?\z)",
            '#' if it.flags.verbose => it.rest = it.rest.split_once('\n').unwrap_or_default().1,
            ' ' | '\t'..='\r' if it.flags.verbose => {}
            _ => it.out.push(c),
        }
    }
    Ok(Translation { regex: it.out, names: it.names })
}

/// The `m,n` of a repetition, if the text after a `{` is one.
pub fn repetition(rest: &str) -> Option<&str> {
    let (bounds, _) = rest.split_once('}')?;
    let is_valid = bounds.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') && bounds.matches(',').count() < 2;
    (is_valid && !bounds.is_empty()).then_some(bounds)
}

/// What `\n` and its kin stand for.
pub fn control_character(letter: char) -> Option<char> {
    "abfnrtv".find(letter).map(|at| char::from(b"\x07\x08\x0c\n\r\t\x0b"[at]))
}

/// The character of an octal escape after its backslash, and the rest. Outside a class, `\1` to `\99` are groups.
pub fn split_octal(text: &str, is_in_class: bool) -> Option<(char, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count());
    let value = u8::from_str_radix(digits, 8).ok()?;
    (is_in_class || digits.len() == 3 || digits.starts_with('0')).then_some((value.into(), rest))
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Result<&'a str, Problem> {
        let text;
        (text, self.rest) = self.rest.split_once(end).ok_or("a group or its name is not closed")?;
        Ok(text)
    }

    fn character(&mut self, c: char) {
        if c.is_ascii_alphanumeric() { self.out.push(c) } else { self.out += &format!(r"\x{{{:x}}}", u32::from(c)) }
    }

    fn push(&mut self, atom: Atom) {
        match atom {
            Atom::Character(c) => self.character(c),
            Atom::Class(class) => self.out += class,
        }
    }

    fn group_number(&self, reference: &str) -> Result<usize, Problem> {
        let named = || self.names.iter().find(|(name, _)| name == reference).map(|&(_, number)| number);
        reference.parse().ok().or_else(named).filter(|&number| number <= self.groups).ok_or("invalid group reference")
    }

    fn back_reference(&mut self, reference: &str) -> Result<(), Problem> {
        self.out += &format!(r"(?:\{})", self.group_number(reference)?);
        Ok(())
    }

    /// After a backslash outside a class.
    fn escape(&mut self) -> Result<(), Problem> {
        let digits = self.rest.bytes().take(2).take_while(u8::is_ascii_digit).count();
        if digits > 0 && split_octal(self.rest, false).is_none() {
            let reference;
            (reference, self.rest) = self.rest.split_at(digits);
            return self.back_reference(reference);
        }
        let word = ASCII_WORD;
        self.out += &match self.rest.as_bytes().first() {
            Some(b'A') => r"\A".into(),
            Some(b'Z' | b'z') => r"\z".into(),
            Some(b'b') if self.flags.ascii => format!("(?:(?<={word})(?!{word})|(?<!{word})(?={word}))"),
            Some(b'B') if self.flags.ascii => format!("(?:(?<={word})(?={word})|(?<!{word})(?!{word}))"),
            Some(b'b') => r"\b".into(),
            Some(b'B') => r"\B".into(),
            _ => return self.escaped_atom().map(|atom| self.push(atom)),
        };
        self.next();
        Ok(())
    }

    fn escaped_atom(&mut self) -> Result<Atom, Problem> {
        if let Some((character, rest)) = split_octal(self.rest, true) {
            self.rest = rest;
            return Ok(Atom::Character(character));
        }
        let letter = self.next().ok_or("a backslash ends it")?;
        let class = |ascii, unicode| Atom::Class(if self.flags.ascii { ascii } else { unicode });
        Ok(match letter {
            'd' => class("[0-9]", r"\d"),
            'D' => class("[^0-9]", r"\D"),
            'w' => class(ASCII_WORD, r"\w"),
            'W' => class("[^0-9A-Za-z_]", r"\W"),
            's' => class(r"[\x09-\x0d\x20]", r"[\s\x1c-\x1f]"),
            'S' => class(r"[^\x09-\x0d\x20]", r"[^\s\x1c-\x1f]"),
            'x' => self.hexadecimal(2)?,
            'u' => self.hexadecimal(4)?,
            'U' => self.hexadecimal(8)?,
            'N' => return Err(r"\N{...} is not supported; write the character itself"),
            _ if letter.is_ascii_alphanumeric() => Atom::Character(control_character(letter).ok_or("bad escape")?),
            _ => Atom::Character(letter),
        })
    }

    fn hexadecimal(&mut self, length: usize) -> Result<Atom, Problem> {
        let digits;
        (digits, self.rest) = self.rest.split_at_checked(length).ok_or("incomplete escape")?;
        u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).map(Atom::Character).ok_or("incomplete escape")
    }

    fn member(&mut self) -> Result<Atom, Problem> {
        match self.next().ok_or("unterminated character set")? {
            '\\' => self.escaped_atom(),
            c => Ok(Atom::Character(c)),
        }
    }

    /// After a `[`. Python has no `--`, `&&` or `[:alpha:]` there, so every sign is escaped.
    fn class(&mut self) -> Result<(), Problem> {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out += opening;
        loop {
            let first = self.member()?;
            if !self.rest.starts_with("-]") && self.eat("-") {
                let (Atom::Character(first), Atom::Character(last)) = (first, self.member()?) else {
                    return Err("bad character range");
                };
                self.character(first);
                self.out.push('-');
                self.character(last);
            } else {
                self.push(first);
            }
            if self.eat("]") {
                self.out.push(']');
                return Ok(());
            }
        }
    }

    /// After a `(`.
    fn group(&mut self) -> Result<(), Problem> {
        if self.eat("?#") {
            return self.until(')').map(drop);
        } else if self.eat("?P=") {
            return self.until(')').and_then(|name| self.back_reference(name));
        }
        self.outer_flags.push(self.flags);
        if let Some(kind) = ["?:", "?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|kind| self.eat(kind)) {
            self.out.extend(["(", kind]);
        } else if self.eat("?(") {
            let number = self.until(')').and_then(|reference| self.group_number(reference))?;
            self.out += &format!("(?({number})");
        } else if self.eat("?P<") {
            let name = self.until('>')?;
            self.groups += 1;
            self.names.push((name.into(), self.groups));
            self.out.push('(');
        } else if self.eat("?") {
            return self.inline_flags();
        } else {
            self.groups += 1;
            self.out.push('(');
        }
        Ok(())
    }

    /// After the `(?` of `(?im)` or `(?i-m:`.
    fn inline_flags(&mut self) -> Result<(), Problem> {
        let (mut passed_on, mut is_on) = (String::new(), true);
        loop {
            match self.next().ok_or("a group is not closed")? {
                'a' => self.flags.ascii = true,
                'u' => self.flags.ascii = false,
                'x' => self.flags.verbose = is_on,
                '-' => is_on = false,
                flag @ ('i' | 'm' | 's') => {
                    self.flags.multiline = if flag == 'm' { is_on } else { self.flags.multiline };
                    passed_on += &format!("(?{}{flag})", if is_on { "" } else { "-" });
                }
                ':' => {
                    self.out += "(?:";
                    break;
                }
                ')' => {
                    self.outer_flags.pop();
                    break;
                }
                _ => return Err("unknown extension"),
            }
        }
        self.out += &passed_on;
        Ok(())
    }
}
