//! Splits a line into the words that carry meaning, and says what each is.

use std::borrow::Cow;
use std::ops::Range;

use super::{Language, decoded_shuffle};

const PREDICATES: [&str; 22] = [
    "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge", "oeq", "one", "olt", "ole", "ogt", "oge",
    "ueq", "une", "ord", "uno", "lt", "gt",
];
const NAMED_CONSTANTS: [&str; 6] = ["true", "false", "null", "undef", "poison", "zeroinitializer"];
const NAMED_TYPES: [&str; 8] = ["index", "ptr", "void", "half", "bfloat", "float", "double", "bf16"];
const NAMED_REGISTERS: [&str; 27] = [
    "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "rsp", "eax", "ebx", "ecx", "edx", "esi", "edi", "ebp", "esp",
    "al", "bl", "cl", "dl", "sp", "lr", "fp", "ra", "zero", "xzr", "wzr",
];
/// Words that stand in front of an opcode.
const OPCODE_PREFIXES: [&str; 5] = ["tail", "musttail", "notail", "lock", "rep"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Opcode,
    Predicate,
    Type,
    /// A number, a string, or a word such as `true`.
    Constant,
    /// Where a value is defined.
    Definition,
    /// A use of a value.
    Value,
    /// Where a block starts.
    Label,
    /// A use of a block.
    Target,
    Register,
    Symbol,
    /// A name that the printer made up for something outside the function: `#0`, `!3`, `@1` or `#map`.
    Alias,
    Word,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub role: Role,
    /// With its sigil, if it has one.
    pub range: Range<usize>,
}

impl Token {
    pub fn text<'a>(&self, line: &'a str) -> &'a str {
        &line[self.range.clone()]
    }

    /// Whether it names a value or a block.
    pub fn is_local(&self) -> bool {
        matches!(self.role, Role::Definition | Role::Value | Role::Label | Role::Target)
    }

    pub fn is_definition(&self) -> bool {
        matches!(self.role, Role::Definition | Role::Label)
    }

    /// Its text as a use spells it. LLVM IR starts the block `%next` with `next:`.
    pub fn key<'a>(&self, line: &'a str) -> Cow<'a, str> {
        match self.text(line) {
            text if self.role == Role::Label && !text.starts_with('^') => format!("%{text}").into(),
            text => text.into(),
        }
    }
}

/// Just past the string that starts at `start`.
pub(super) fn string_end(line: &str, start: usize) -> usize {
    let mut bytes = line.bytes().enumerate().skip(start + 1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return at + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    line.len()
}

impl Language {
    /// The tokens of `line`, in order. Punctuation and comments have none.
    pub fn tokens(self, line: &str) -> Vec<Token> {
        let code = self.code(line);
        let mut lexer = Lexer { language: self, line: &line[..code.end], start: code.start, tokens: Vec::new() };
        lexer.read(code.start);
        if let Some(comment) = decoded_shuffle(line).filter(|_| self == Language::Assembly) {
            lexer.tokens.truncate(1);
            lexer.line = line;
            lexer.read(comment);
        }
        lexer.tokens
    }
}

struct Lexer<'a> {
    language: Language,
    line: &'a str,
    /// Where its code starts.
    start: usize,
    tokens: Vec<Token>,
}

impl Lexer<'_> {
    fn read(&mut self, mut at: usize) {
        let results_end = self.results_end();
        let mut wants_opcode = self.language != Language::Text && self.tokens.is_empty();
        while at < self.line.len() {
            let Some(end) = self.token_end(at) else {
                at += 1;
                continue;
            };
            let (mut range, text) = (at..end, &self.line[at..end]);
            let mut role = self.role(at..end, at < results_end);
            if wants_opcode && at >= results_end && self.may_be_opcode(text, role) {
                wants_opcode = OPCODE_PREFIXES.contains(&text);
                role = if wants_opcode { Role::Word } else { Role::Opcode };
                if text.len() > 2 && text.starts_with('"') && text.ends_with('"') {
                    range = at + 1..end - 1;
                }
            } else if at >= results_end && self.language != Language::MachineIr && role != Role::Label {
                wants_opcode = false;
            }
            self.tokens.push(Token { role, range });
            at = end;
        }
    }

    /// The results of an op stand alone in front of its `=`.
    fn results_end(&self) -> usize {
        let is_result = |result: &str| result.trim().starts_with('%') && !result.trim().contains(' ');
        let ends_results = |&end: &usize| match self.language {
            Language::MachineIr => true,
            language => language.has_values() && self.line[..end].split(',').all(is_result),
        };
        self.line.find(" = ").filter(ends_results).unwrap_or(0)
    }

    /// The end of the token that starts at `at`, if one does.
    fn token_end(&self, at: usize) -> Option<usize> {
        let bytes = self.line.as_bytes();
        let is_text = self.language == Language::Text;
        let run = |from: usize, extra: &[u8]| {
            let goes_on =
                |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii() || extra.contains(byte);
            from + bytes[from..].iter().take_while(|byte| goes_on(byte)).count()
        };
        let number = |from: usize| match run(from, b".") {
            end if bytes[end - 1] == b'.' => end - 1,
            end if matches!(bytes[end - 1..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) => run(end + 1, b""),
            end => end,
        };
        let end = match bytes[at..] {
            [b'0'..=b'9', ..] => number(at),
            _ if is_text => run(at, b""),
            [b'"', ..] => string_end(self.line, at),
            [b'%' | b'@', b'"', ..] => string_end(self.line, at + 1),
            [b'$' | b'#' | b'-', b'0'..=b'9', ..] => number(at + 1),
            [b'$' | b'#', b'-', b'0'..=b'9', ..] => number(at + 2),
            [b'%' | b'^' | b'@' | b'#' | b'!' | b'$', ..] => {
                Some(run(at + 1, if self.language.has_values() { b"$.-" } else { b"$." }))
                    .filter(|&end| end > at + 1)?
            }
            [b'.', b'.', ..] => return None,
            _ if self.language == Language::LlvmIr && at == self.start => run(at, b"$.-"),
            _ => run(at, b"$."),
        };
        (end > at).then_some(end)
    }

    fn may_be_opcode(&self, text: &str, role: Role) -> bool {
        match (self.language, role) {
            (_, Role::Label) => false,
            (Language::MachineIr, _) => text.starts_with(|c: char| c.is_ascii_uppercase()),
            (Language::Mlir, Role::Constant) => text.starts_with('"'),
            _ => text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.'),
        }
    }

    fn role(&self, range: Range<usize>, is_result: bool) -> Role {
        let (before, text, after) = (&self.line[..range.start], &self.line[range.clone()], &self.line[range.end..]);
        let starts_block = range.start == self.start && after.starts_with(':');
        let is_numbered = text.get(1..).is_some_and(|name| name.parse::<u32>().is_ok());
        let is_number = text.trim_start_matches(['$', '#', '-']).starts_with(|c: char| c.is_ascii_digit());
        match (self.language, text.as_bytes()[0]) {
            (Language::Text, _) => {
                if is_number {
                    Role::Constant
                } else {
                    Role::Word
                }
            }
            (Language::LlvmIr | Language::Assembly, _) if starts_block => Role::Label,
            (Language::Assembly, _) if is_number || text.starts_with('"') => Role::Constant,
            (Language::Assembly, b'%') if !is_relocation(text, after) => Role::Register,
            (Language::Assembly, _) if is_register(text) => Role::Register,
            (Language::Assembly, _) if is_local_label(text) => Role::Target,
            (Language::Assembly, _) if PREDICATES.contains(&text) => Role::Predicate,
            (Language::Assembly, _) => Role::Symbol,
            (Language::MachineIr, b'$') => Role::Register,
            (Language::MachineIr, b'%') if !is_numbered => Role::Symbol,
            (Language::Mlir, b'^') => {
                if range.start == self.start {
                    Role::Label
                } else {
                    Role::Target
                }
            }
            (Language::Mlir, b'%') if after.starts_with(": ") || after.starts_with(" = ") => Role::Definition,
            (Language::LlvmIr, b'%') => self.role_of_llvm_name(before, text, after, is_result),
            (_, b'%') => {
                if is_result {
                    Role::Definition
                } else {
                    Role::Value
                }
            }
            (Language::LlvmIr, b'#' | b'!' | b'@') if is_numbered => Role::Alias,
            (Language::Mlir, b'#') if !is_numbered && !text.contains('.') && !after.starts_with('<') => Role::Alias,
            (_, b'@') => Role::Symbol,
            (_, b'"') => Role::Constant,
            _ if is_type(text) => Role::Type,
            _ if is_number || NAMED_CONSTANTS.contains(&text) => Role::Constant,
            _ if PREDICATES.iter().any(|name| name.eq_ignore_ascii_case(text)) => Role::Predicate,
            _ => Role::Word,
        }
    }

    fn role_of_llvm_name(&self, before: &str, text: &str, after: &str, is_result: bool) -> Role {
        let is_header = self.line[self.start..].starts_with("define ");
        if after.starts_with(" = type ")
            || ["%struct.", "%class.", "%union.", "%\"struct.", "%\"class."].iter().any(|it| text.starts_with(it))
        {
            Role::Type
        } else if is_result || (is_header && before.ends_with(' ') && after.starts_with([',', ')'])) {
            Role::Definition
        } else if before.ends_with("label ") || (after.starts_with(" ]") && before.ends_with(", ")) {
            Role::Target
        } else {
            Role::Value
        }
    }
}

/// `i32`, `ptr`, or the inside of `tensor<4x?xf32>`.
fn is_type(word: &str) -> bool {
    let element = if word == "index" { word } else { word.rsplit_once('x').map_or(word, |(_, last)| last) };
    let width = ["i", "f", "si", "ui"].iter().find_map(|start| element.strip_prefix(start));
    let is_scalar = NAMED_TYPES.contains(&element) || width.is_some_and(|width| width.parse::<u16>().is_ok());
    let is_hexadecimal = word.starts_with("0x") && word.len() > 6;
    (is_scalar && !is_hexadecimal) || (word.ends_with("xindex") && word.starts_with(|c: char| c.is_ascii_digit()))
}

/// One of a bank, such as `x0`, `xmm12`, `$f1` or `v1.4s`, or one with a name of its own.
fn is_register(word: &str) -> bool {
    let name = word.trim_start_matches('$').split('.').next().unwrap_or_default();
    let bank = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_bank = bank.len() == 1 || ["xmm", "ymm", "zmm", "fa", "fs", "ft"].contains(&bank);
    NAMED_REGISTERS.contains(&name)
        || (is_bank && (1..=2).contains(&(name.len() - bank.len())) && bank.starts_with(char::is_lowercase))
}

/// `%hi(symbol)`, unlike x86's `%st(1)`.
fn is_relocation(word: &str, after: &str) -> bool {
    after.starts_with('(') && word != "%st"
}

fn is_local_label(word: &str) -> bool {
    word.starts_with("LBB") || word.starts_with("$BB") || (word.starts_with(".L") && !word.starts_with(".LCPI"))
}
