//! What compilers print, known by the look of its lines, so that it works for any dialect, target and tool.

mod functions;
mod tokens;

use std::ops::Range;

pub use functions::{Function, leading_symbol};
pub use tokens::{Role, Token};

/// How many lines decide the language of a text.
const SAMPLE: usize = 5000;

/// Assembler directives that say where code goes or what made it, and not what it does.
const BOOKKEEPING: [&str; 21] = [
    ".addrsig",
    ".align",
    ".att_syntax",
    ".attribute",
    ".bss",
    ".build_version",
    ".cfi_",
    ".data",
    ".file",
    ".globl",
    ".ident",
    ".intel_syntax",
    ".Lfunc_",
    ".loc",
    ".p2align",
    ".prefalign",
    ".section",
    ".size",
    ".subsections_via_symbols",
    ".text",
    ".type",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Mlir,
    LlvmIr,
    /// LLVM's machine IR: assembly with virtual registers.
    MachineIr,
    Assembly,
    /// Anything else: words and numbers.
    Text,
}

impl Language {
    pub fn of(lines: &[&str]) -> Language {
        let sample = || lines.iter().take(SAMPLE).map(|line| line.trim());
        // Machine IR starts with the LLVM IR that it was made from, however long that is.
        if lines.iter().any(|line| line.starts_with("body:") && line.ends_with('|')) {
            return Language::MachineIr;
        }
        sample().find_map(Language::shown_by).unwrap_or_else(|| {
            let is_label = |line: &str| line.ends_with(':') && !line.contains([' ', '\t']);
            let is_instruction = |line: &str| {
                let tokens = Language::Assembly.tokens(line);
                tokens.len() <= 8 && tokens.iter().any(|token| token.role == Role::Register)
            };
            let has_operands = |line: &str| line.contains(',') || line.contains('%');
            let is_code =
                |line: &str| is_instruction(line) && (has_operands(line) && line.starts_with(char::is_lowercase));
            let is_listing = sample().any(is_label) && sample().any(is_instruction);
            if is_listing || sample().any(is_code) { Language::Assembly } else { Language::Text }
        })
    }

    /// The language that a line without its indentation can only be in.
    fn shown_by(line: &str) -> Option<Language> {
        let starts = |words: &[&str]| words.iter().any(|word| line.starts_with(word));
        let op = line.strip_prefix('%').and_then(|rest| rest.split_once(" = ")).map(|(_, op)| op);
        if starts(&["; ModuleID", "source_filename = ", "target datalayout", "target triple"])
            || (starts(&["define ", "declare "]) && line.contains('@') && line.contains('('))
        {
            Some(Language::LlvmIr)
        } else if starts(&["module {", "module @", "module attributes", "\"builtin.module\"", "^bb"])
            || Language::Mlir.function_name(line).is_some()
        {
            Some(Language::Mlir)
        } else if let Some(op) = op {
            let has_dialect = op.split([' ', '(']).next().is_some_and(|name| name.contains('.')) || op.contains(" : ");
            Some(if has_dialect { Language::Mlir } else { Language::LlvmIr })
        } else {
            starts(&BOOKKEEPING).then_some(Language::Assembly)
        }
    }

    /// The part of `line` without its indentation and its comment.
    pub fn code(self, line: &str) -> Range<usize> {
        let (bytes, start) = (line.as_bytes(), indent_of(line).len());
        let mut at = start;
        while at < bytes.len() {
            let stands_alone = || {
                let is_blank = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
                (at == start || is_blank(bytes.get(at - 1)))
                    && (is_blank(bytes.get(at + 1)) || bytes[at + 1] == bytes[at])
            };
            match (self, bytes[at]) {
                (Language::Text, _) => at = bytes.len() - 1,
                (_, b'"') => at = tokens::string_end(line, at) - 1,
                (Language::Mlir | Language::Assembly, b'/') if bytes.get(at + 1) == Some(&b'/') => break,
                (Language::LlvmIr | Language::MachineIr | Language::Assembly, b';') => break,
                (Language::Assembly | Language::MachineIr, b'#') if at == start || stands_alone() => break,
                (Language::Assembly, b'@') if stands_alone() => break,
                _ => {}
            }
            at += 1;
        }
        start..start + line[start..at].trim_end().len()
    }

    /// Whether `line` says nothing about what the program does. No mutant touches it, and no new check pins it.
    pub fn is_noise(self, line: &str) -> bool {
        let code = &line[self.code(line)];
        let starts = |words: &[&str]| words.iter().any(|word| code.starts_with(word));
        code.is_empty()
            || match self {
                Language::Mlir => code == "module {" || starts(&["#loc"]),
                Language::LlvmIr => starts(&["source_filename", "target ", "!llvm.ident"]),
                Language::Assembly => starts(&BOOKKEEPING),
                Language::MachineIr | Language::Text => false,
            }
    }

    /// Whether the names of values are the printer's choice, so that a check should capture them.
    pub fn has_values(self) -> bool {
        !matches!(self, Language::Assembly | Language::Text)
    }
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// In `vpshufd $1, %xmm0, %xmm1 # xmm1 = xmm0[1,0,0,0]`, where the comment's text starts. It says the same as the
/// operands, and is what tests check.
pub fn decoded_shuffle(line: &str) -> Option<usize> {
    let code = Language::Assembly.code(line);
    let comment = line[code.end..].trim_start().strip_prefix('#')?.trim_start_matches(['#', ' ']);
    let destination = comment.split_once(" = ")?.0.split(' ').next()?;
    let is_vector = destination == "mem" || ["xmm", "ymm", "zmm"].iter().any(|bank| destination.starts_with(bank));
    (is_vector && line[code].contains([' ', '\t'])).then_some(line.len() - comment.len())
}

#[cfg(test)]
mod tests;
